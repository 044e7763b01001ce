"""The real command, started in another folder and visited over loopback."""

import asyncio
import gzip
import json
import socket
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.classroom import servers
from benchmarks.classroom.browser import Browser
from benchmarks.classroom.requests import opening_files
from benchmarks.classroom.students import teach
from textlab.server.join_code import COOKIE, ticket_for

GRACE = 1


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return tmp_path_factory.mktemp("state")


@pytest.fixture(scope="module")
def shared(state):
    settings = {
        "TEXTLAB_CACHE": str(state),
        "TEXTLAB_JOIN_CODE": "",
        "TEXTLAB_MEMORY_MB": "30",
        "TEXTLAB_WARM_UP": "0",
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(GRACE),
    }
    with servers.textlab("--share", **settings) as server:
        yield server


def cookie_of(state, role):
    kept = json.loads((state / "join-code.json").read_text(encoding="utf-8"))
    return f"{COOKIE}={ticket_for(kept[role])}"


def request(server, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, headers=named)
        response = connection.getresponse()
        return response.status, response.read()


async def drawn(browser):
    await browser.until(lambda: browser.shows("<figure"))


async def open_invitation(browser):
    await drawn(browser)
    await browser.change("button", "Share", trigger_value=True)
    await browser.until(lambda: browser.shows("tl-qr", "bidi_component"))
    link = browser.find("code").proto.code_text
    await browser.change("button_group", "Link", string_array_value={"data": ["Join the class"]})
    await browser.until(lambda: browser.shows("?join=", "code"))
    return link


def test_every_route_is_behind_the_gate(shared):
    for path in ("/", "/media/a.csv", "/_stcore/metrics", opening_files()[3]):
        assert request(shared, path)[0] == 403
    assert request(shared, "/_stcore/upload_file/a/b", "PUT")[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        asyncio.run(Browser(shared.port).__aenter__())


def test_students_each_get_their_own_text_back(shared, state):
    lesson = asyncio.run(teach(shared.port, 3, 1.5, cookie_of(state, "code"), ["/"], arrival=0))
    assert lesson.errors == [] and len(lesson.first_charts) == 3 and lesson.edits


def test_compressed_scripts_equal_the_originals(shared, state):
    script, cookie = next(p for p in opening_files() if p.endswith(".js")), cookie_of(state, "code")
    packed = request(shared, script, cookie=cookie, accept_encoding="gzip")[1]
    assert gzip.decompress(packed) == request(shared, script, cookie=cookie)[1]


def test_a_session_survives_a_drop_with_the_theme_but_not_an_absence(shared, state):
    async def visit():
        browser, messages, sessions = Browser(shared.port, "/", cookie_of(state, "code")), [], []
        browser.on_message = messages.append
        for absence in (0, 0, 2 * GRACE):
            await asyncio.sleep(absence)
            async with browser:
                await drawn(browser)
                sessions.append(browser.session_id)
        assert sessions[0] == sessions[1] != sessions[2]
        assert b"#0a7d72" in messages[0]

    asyncio.run(visit())


def test_an_upload_past_the_budget_is_refused(shared, state):
    async def upload(megabytes):
        cookie = f"{cookie_of(state, 'code')}; textlab_workspace={megabytes}"
        async with Browser(shared.port, "/your-file", cookie) as browser:
            await browser.until(lambda: browser.find("file_uploader"))
            await browser.upload("lines.txt", b"A good film. " * (megabytes * 80_000))
            with pytest.raises(RuntimeError) as refusal:
                await browser.until(lambda: False)
        return str(refusal.value)

    assert "has a cell of more than" in asyncio.run(upload(3))
    assert "no memory left" in asyncio.run(upload(12))


def test_only_the_teacher_can_reset_and_that_ends_open_sessions(shared, state):
    async def lesson():
        old = cookie_of(state, "code")
        async with (
            Browser(shared.port, "/?text=red+cat", old) as student,
            Browser(shared.port, "/", cookie_of(state, "teacher")) as teacher,
        ):
            view = await open_invitation(student)
            assert view == f"http://127.0.0.1:{shared.port}/?text=red+cat"
            assert not student.find("button", "Reset")
            await open_invitation(teacher)
            before = teacher.find("code").proto.code_text
            await teacher.change("button", "Reset", trigger_value=True)
            await teacher.until(lambda: teacher.find("code").proto.code_text != before)
            await asyncio.wait_for(student.socket.wait_closed(), 10)
        assert request(shared, "/", cookie=old)[0] == 403
        assert request(shared, "/", cookie=cookie_of(state, "code"))[0] == 200

    asyncio.run(lesson())


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        ended = subprocess.run(
            [*servers.TEXTLAB, "--port", port], capture_output=True, text=True, timeout=60
        )
    assert ended.returncode == 1 and ended.stdout == ""
    assert ended.stderr.count("\n") == 1 and f"Port {port} is in use" in ended.stderr


def test_unshared_it_is_for_this_computer_alone(tmp_path):
    with servers.textlab(
        TEXTLAB_CACHE=str(tmp_path), TEXTLAB_JOIN_CODE="", TEXTLAB_WARM_UP="0"
    ) as server:
        assert request(server, "/", host="localhost")[0] == 200
        assert request(server, "/", host="other.example")[0] == 403
        connections = server.process.net_connections()
        assert {each.laddr.ip for each in connections} == {"127.0.0.1"}


@pytest.mark.skipif(psutil.WINDOWS, reason="Windows has no SIGTERM")
def test_stopping_ends_the_workers_too(shared):
    deadline = time.monotonic() + 120  # A worker is kept ready once there has been a job.
    while not (workers := shared.process.children()) and time.monotonic() < deadline:
        time.sleep(0.1)
    shared.process.terminate()
    assert workers and shared.process.wait(10) == 0
    for worker in psutil.wait_procs(workers, timeout=1)[1]:
        assert worker.status() == psutil.STATUS_ZOMBIE
