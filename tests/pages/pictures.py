"""Pressing the buttons inside a picture, which Streamlit's test client cannot do by itself."""

import html
import json
import re

from streamlit.components.v2.bidi_component.main import _make_trigger_id


def buttons(visitor):
    """The id of the picture and the value of each `data-pick` button on the page."""
    return [
        (part.proto.id, html.unescape(value))
        for part in visitor.app.get("bidi_component")
        for value in re.findall(
            'data-pick="([^"]*)"', json.loads(part.proto.json or "{}").get("html", "")
        )
    ]


def pick(visitor, value, picture=None):
    """Send what the browser sends when that button is pressed."""
    picture = picture or next(found for found, own in buttons(visitor) if own == value)
    states = visitor.app._tree.get_widget_states()
    event = json.dumps([{"event": "pick", "value": value}])
    states.widgets.add(id=_make_trigger_id(picture, "events"), json_trigger_value=event)
    visitor.app._run(states)
    assert not visitor.app.exception, "\n".join(visitor.app.exception[0].stack_trace)
    return visitor.run()
