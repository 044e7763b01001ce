import html
import json
import re
from itertools import filterfalse
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from textlab.runtime.locations import APP_FOLDER
from textlab.ui.workspace import Workspace, _Visit

ADDRESS = re.compile('class="tl-address" data-view="(.*?)"')


class Visitor:
    """Someone using the app, without a browser. Any uncaught exception fails the test.

    A second visitor given the first one's `workspace` is a reload.
    """

    def __init__(self, page="weights", own=None, opened=(), workspace=None, **link):
        self.app = AppTest.from_string("from app import main; main()", default_timeout=120)
        self.opened = opened
        self.app.query_params.update(link)
        self.workspace = workspace or Workspace()
        self.app.session_state["visit"] = _Visit(self.workspace)
        if own is not None:
            self.workspace.add_corpus("own", own)
        self.run()
        if page != "weights":
            self.app.session_state["page"] = page  # As if the link had opened it.
            self.go(page)

    def go(self, page):
        self.app.switch_page(str(APP_FOLDER / "pages" / f"{page}.py"))
        return self.run()

    def run(self):
        """Run the page, and again after each background job, until none is left."""
        while True:
            for key in self.opened:
                self.app.session_state[key] = True
            self.app.run()
            assert not self.app.exception, "\n".join(self.app.exception[0].stack_trace)
            if not self.app.get("progress"):
                return self
            for slot in list(self.workspace.tasks.values()):
                assert slot.claim is None or slot.claim.job.finished.wait(300)

    def control(self, label):
        (found,) = [part for part in self.app._tree if getattr(part, "label", None) == label]
        return found

    def set(self, label, value):
        self.control(label).set_value(value)
        return self.run()

    def press(self, label):
        self.control(label).click()
        return self.run()

    def _components(self, field):
        parts = (json.loads(part.proto.json or "{}") for part in self.app.get("bidi_component"))
        return [data[field] for data in parts if field in data]

    @property
    def html(self):
        parts = (part.proto.body for part in self.app.main.html)
        return "".join([*self._components("html"), *filterfalse(ADDRESS.search, parts)])

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", self.html)).split())

    @property
    def link(self):
        found = ADDRESS.findall("".join(part.proto.body for part in self.app.main.html))
        view = json.loads(html.unescape(found[-1]))
        return dict(parse_qsl(view["query"], keep_blank_values=True))

    @property
    def bars(self):
        found = re.findall(
            r'class="tl-bar[^"]*" data-pick="([^"]*)"[^>]*><span[^>]*>([^<]*)', self.html
        )
        return {html.unescape(word): value for word, value in found}

    @property
    def heatmaps(self):
        """The cosines of each map on the Similarity page, row after row."""
        maps = [part for part in self._components("html") if "tl-heatmap" in part]
        cells = [re.findall(r'<i data-pick="[^"]*" title="([^"]*)"', part) for part in maps]
        return [[float(c.replace("–", "nan").replace("−", "-")) for c in part] for part in cells]


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr("textlab.runtime.jobs.LINGER_SECONDS", 600)  # Workers take long to start.
    return Visitor
