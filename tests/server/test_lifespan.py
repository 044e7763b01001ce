import asyncio
import gc
import weakref
from types import SimpleNamespace

from streamlit.runtime.fragment import MemoryFragmentStorage
from streamlit.runtime.state import SessionState

from textlab.server import lifespan, streamlit_private


class Upload:
    pass


def test_a_session_is_emptied_even_if_something_still_refers_to_it(monkeypatch):
    session = SimpleNamespace(
        id="a", _session_state=SessionState(), _fragment_storage=MemoryFragmentStorage()
    )
    session._session_state["upload"] = Upload()
    upload = weakref.ref(session._session_state["upload"])
    sessions = SimpleNamespace()
    runtime = SimpleNamespace(
        _session_mgr=sessions, close_session=lambda name: sessions._session_storage.delete(name)
    )
    monkeypatch.setattr(streamlit_private.Runtime, "instance", lambda: runtime)
    monkeypatch.setattr(lifespan, "release_memory", gc.collect)
    monkeypatch.setattr(streamlit_private, "MAX_ABSENT", 0)
    monkeypatch.setattr(lifespan, "get_option", lambda name: 1)

    async def leave():
        clearing_up = asyncio.create_task(lifespan.clear_up_after_visitors(lambda: False))
        await asyncio.sleep(0)
        sessions._session_storage.save(SimpleNamespace(session=session))
        assert upload()
        async with asyncio.timeout(30):
            while sessions._session_storage.list():
                await asyncio.sleep(0.01)
        clearing_up.cancel()

    asyncio.run(leave())
    assert upload() is None
