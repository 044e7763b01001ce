"""The middleware, around a stand-in for Streamlit."""

import asyncio
from http.cookies import SimpleCookie
from urllib.parse import unquote

import pytest

from textlab.server.gate import Gate, OwnSiteOnly
from textlab.server.join_code import COOKIE, Classroom, ticket_for


async def inner(scope, receive, send):
    kind = "websocket.accept" if scope["type"] == "websocket" else "http.response.start"
    await send({"type": kind, "status": 200, "headers": []})


def ask(app, link="/", kind="http", client="192.0.2.7", **headers):
    """The status (101 or 403 for a WebSocket), headers and body."""
    path, _, query = link.partition("?")
    scope = {
        "type": kind,
        "scheme": "http",
        "path": unquote(path),
        "query_string": query.encode(),
        "client": (client, 1234),
        "headers": [
            (name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()
        ],
    }
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(app(scope, None, send))
    status = {"websocket.accept": 101, "websocket.close": 403}.get(sent[0]["type"])
    answered = {name.decode(): value.decode() for name, value in sent[0].get("headers", [])}
    return status or sent[0]["status"], answered, sent[-1].get("body", b"").decode()


def cookie(code):
    return f"{COOKIE}={ticket_for(code)}"


@pytest.fixture
def gate():
    return Gate(inner, Classroom("Blue-Fox"))


@pytest.mark.parametrize("client", ["127.0.0.1", "192.0.2.7"])
@pytest.mark.parametrize("held", ["", cookie("red-fox"), cookie(""), f"{COOKIE}=é"])
def test_nothing_passes_without_the_code(gate, client, held):
    for link in ("/", "/tokens", "/media/a.csv", "/_stcore/upload_file/a/b", "/static/js/a.js"):
        assert ask(gate, link, client=client, cookie=held)[0] == 403
    assert ask(gate, "/_stcore/stream", "websocket", client, cookie=held)[0] == 403


@pytest.mark.parametrize("typed", ["Blue-Fox", "bluefox", "+BLUE+FOX+"])
def test_the_code_is_swapped_for_a_cookie(gate, typed):
    status, headers, _ = ask(gate, f"/tokens?text=%C3%B3timo+a%26b&join={typed}&skip=")
    assert (status, headers["location"]) == (303, "/tokens?text=%C3%B3timo+a%26b&skip=")
    given = SimpleCookie(headers["set-cookie"])[COOKIE]
    assert given["httponly"] and given["samesite"] == "lax" and int(given["max-age"]) > 10**7
    assert ask(gate, "/media/a.csv", cookie=f"{COOKIE}={given.value}")[0] == 200
    assert ask(gate, "/_stcore/stream", "websocket", cookie=f"{COOKIE}={given.value}")[0] == 101


@pytest.mark.parametrize("path", ["//other.example", "/%5Cother.example"])
def test_joining_stays_on_this_site(gate, path):
    location = ask(gate, f"{path}?join=bluefox")[1]["location"]
    assert location[0] == "/" and location[1] not in "/\\"


def test_the_join_page_keeps_the_view_as_text(gate):
    status, headers, page = ask(gate, "/tokens?text=%22%3E%3Cb%3E&join=wrong")
    assert status == 403 and "set-cookie" not in headers
    assert 'name="text" value="&quot;&gt;&lt;b&gt;"' in page
    assert 'role="alert"' in page and 'role="alert"' not in ask(gate, "/tokens")[2]


def test_an_old_link_does_not_shut_out_someone_who_is_in(gate):
    status, headers, _ = ask(gate, "/?join=old", cookie=cookie("bluefox"))
    assert (status, headers["location"]) == (303, "/") and "set-cookie" not in headers


def test_the_teacher_stays_the_teacher_after_trying_the_students_link(tmp_path):
    room = Classroom()
    room.keep_code_in(tmp_path / "code")
    link, held = f"/?join={room.code}", cookie(room.teacher_key)
    assert "set-cookie" not in ask(Gate(inner, room), link, client="127.0.0.1", cookie=held)[1]


def test_without_a_code_there_is_no_gate():
    assert ask(Gate(inner, Classroom("  ")))[0] == 200


@pytest.mark.parametrize(
    ("kind", "headers", "status"),
    [
        ("http", {"host": "localhost:8501"}, 200),
        ("http", {"host": "other.example:8501"}, 403),
        ("http", {"host": "[broken"}, 403),
        ("websocket", {"host": "localhost:8501", "origin": "http://localhost:8501"}, 101),
        ("websocket", {"host": "localhost:8501", "origin": "https://proxy.example"}, 101),
        ("websocket", {"host": "localhost:8501", "origin": "http://other.example"}, 403),
        ("websocket", {"host": "localhost:8501", "origin": "null"}, 403),
        ("websocket", {"host": "other.example", "origin": "http://other.example"}, 403),
    ],
)
def test_other_sites_are_refused(kind, headers, status):
    guard = OwnSiteOnly(inner, ["localhost"], ["https://proxy.example"])
    assert ask(guard, "/", kind, **headers)[0] == status


def test_a_hosting_platform_reaches_the_health_check_and_the_hosts_that_it_names():
    guard = OwnSiteOnly(inner, ["localhost", "*.apps.example"], [])
    assert ask(guard, "/_stcore/health", host="probe.example")[0] == 200
    assert ask(guard, "/", host="textlab.apps.example")[0] == 200
    assert "STREAMLIT_SERVER_ALLOWED_HOSTS" in ask(guard, "/", host="probe.example")[2]


def test_the_join_page_speaks_the_language_of_the_link(gate):
    assert 'lang="pt-BR"' in ask(gate, "/?lang=pt_BR")[2]
