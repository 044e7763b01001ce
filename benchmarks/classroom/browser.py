"""What a browser says to a Streamlit server, without the drawing."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin, Subprotocol

from benchmarks.classroom.requests import Requests

_FAILURE = re.compile(rb"tl-notice problem.{0,200}", re.DOTALL)


class Element(NamedTuple):
    """Something on the screen."""

    kind: str
    proto: Any
    fragment: str
    raw: bytes


class Browser:
    """One tab. Use it in `async with`; entering it again is a reconnection."""

    def __init__(self, port: int, link: str = "/", cookie: str = "") -> None:
        self.http = Requests(port, cookie)
        self.screen: dict[tuple[int, ...], Element] = {}
        self.errors: list[str] = []
        self.session_id = ""
        self.on_message: Callable[[bytes], object] = lambda raw: None
        self._link, self._page_hash = urlsplit(link), ""
        self._states: dict[str, WidgetState] = {}
        self._cache: dict[str, ForwardMsg] = {}
        self._timers: dict[str, asyncio.Task[None]] = {}
        self._finished = asyncio.Event()
        self.socket: ClientConnection

    async def __aenter__(self) -> Self:
        protocols = ["streamlit", "PLACEHOLDER_AUTH_TOKEN", *filter(None, [self.session_id])]
        self.socket = await connect(
            f"ws://{self.http.host}/_stcore/stream",
            origin=Origin(f"http://{self.http.host}"),
            subprotocols=list(map(Subprotocol, protocols)),
            additional_headers={"Cookie": self.http.cookie},
            open_timeout=60,
            ping_interval=None,
            max_size=None,
            proxy=None,
        )
        self._reading = asyncio.create_task(self._read())
        await self._rerun()
        return self

    async def __aexit__(self, *failure: object) -> None:
        self._stop_timers()
        await self.socket.close()
        await self._reading

    def find(self, kind: str, label: str = "") -> Element | None:
        """The first element of a kind whose label starts like this."""
        for element in self.screen.values():
            if element.kind == kind and getattr(element.proto, "label", "").startswith(label):
                return element
        return None

    def shows(self, text: str, *kinds: str) -> bool:
        """Whether the text is in an element, of one of the `kinds` if any are given."""
        shown = (each for each in self.screen.values() if not kinds or each.kind in kinds)
        return any(text.encode() in element.raw for element in shown)

    async def until(self, is_there: Callable[[], object], timeout: float = 60) -> None:
        """Wait for a run to finish with something on the screen. An error there is raised."""
        async with asyncio.timeout(timeout):
            while not (self._finished.is_set() and is_there()):
                if self.errors:
                    raise RuntimeError(self.errors[0])
                if self._reading.done():
                    raise ConnectionError("the server closed the connection")
                self._finished.clear()
                await self._finished.wait()

    async def change(self, kind: str, label: str = "", **value: Any) -> None:
        """Set a widget, as in `change("text_input", string_value="Hello")`."""
        if (widget := self.find(kind, label)) is None:
            raise LookupError(f"there is no {kind} {label!r} on the screen")
        self._states[widget.proto.id] = WidgetState(id=widget.proto.id, **value)
        await self._rerun(widget.fragment)
        if "trigger_value" in value:
            del self._states[widget.proto.id]

    async def pick(self, picture: Element, value: str) -> None:
        """Press a `data-pick` button in a picture."""
        name = f"$$STREAMLIT_INTERNAL_KEY_{picture.proto.id}__events"
        events = json.dumps([{"event": "pick", "value": value}])
        self._states[name] = WidgetState(id=name, json_trigger_value=events)
        await self._rerun(picture.fragment)
        del self._states[name]

    async def upload(self, name: str, content: bytes, label: str = "") -> None:
        """Drop a file on an uploader."""
        self._upload_urls = asyncio.get_running_loop().create_future()
        request = FileURLsRequest(request_id=name, file_names=[name], session_id=self.session_id)
        await self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        urls = await asyncio.wait_for(self._upload_urls, 60)
        await self.http.put_file(urls.upload_url, name, content)
        info = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [info]}
        await self.change("file_uploader", label, file_uploader_state_value=state)

    async def _rerun(self, fragment: str = "", by_timer: bool = False) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self._link.path.strip("/"), self._link.query
        state.page_script_hash = self._page_hash
        state.fragment_id, state.is_auto_rerun = fragment, by_timer
        state.widget_states.widgets.extend(self._states.values())
        state.cached_message_hashes.extend(self._cache)
        state.context_info.locale = "en-US"
        state.context_info.url = f"http://{self.http.host}{self._link.path}"
        self._finished.clear()
        await self.socket.send(message.SerializeToString())

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for raw in self.socket:
                assert isinstance(raw, bytes)
                self.on_message(raw)
                self._handle(ForwardMsg.FromString(raw), raw)
        self._finished.set()

    def _handle(self, message: ForwardMsg, raw: bytes) -> None:
        place = tuple(message.metadata.delta_path)
        if message.metadata.cacheable:
            self._cache[message.hash] = message
        elif message.ref_hash:
            message = self._cache[message.ref_hash]
            raw = message.SerializeToString()
        match message.WhichOneof("type"):
            case "new_session":
                self._start_run(message)
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                proto = getattr(message.delta.new_element, kind)
                self._draw(place, Element(kind, proto, message.delta.fragment_id, raw))
            case "auto_rerun" if message.auto_rerun.fragment_id not in self._timers:
                timer = message.auto_rerun.fragment_id, message.auto_rerun.interval
                self._timers[timer[0]] = asyncio.create_task(self._tick(*timer))
            case "file_urls_response":
                self._upload_urls.set_result(message.file_urls_response.file_urls[0])
            case "script_finished" if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                self._finished.set()

    def _start_run(self, message: ForwardMsg) -> None:
        self.session_id = message.new_session.initialize.session_id
        self._finished.clear()
        if fragments := message.metadata.run.fragment_ids:
            kept = self.screen.items()
            self.screen = {place: each for place, each in kept if each.fragment not in fragments}
        else:
            self.screen = {}
            self._stop_timers()
        while len(self._cache) > 10:  # A browser forgets what it has not seen for a few runs.
            del self._cache[next(iter(self._cache))]

    def _draw(self, place: tuple[int, ...], element: Element) -> None:
        self.screen[place] = element
        is_alert = element.kind == "alert" and element.proto.format == element.proto.ERROR
        if is_alert or element.kind == "exception":
            self.errors.append(str(element.proto))
        elif b"<style>" not in element.raw and (failure := _FAILURE.search(element.raw)):
            self.errors.append(failure[0].decode(errors="replace"))

    async def _tick(self, fragment: str, interval: float) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(interval)
                await self._rerun(fragment, by_timer=True)

    def _stop_timers(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()
