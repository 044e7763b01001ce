import os

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import EXECUTABLE, chromium, settle
from benchmarks.classroom import servers

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if EXECUTABLE is None:
        missing = pytest.fail if os.environ.get("TEXTLAB_REQUIRE_BROWSER") else pytest.skip
        missing("There is no Chromium on PATH.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def home(browser):
    with servers.textlab(TEXTLAB_WARM_UP="0") as server:
        yield f"http://localhost:{server.port}/"


@pytest.fixture
def open_page(browser, home):
    """Opens a path as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def check_host(request):
        if not request.url.startswith((home, "blob:", "data:")):
            faults.append(request.url)

    def open_page(path="", width=1366, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": 768}, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", check_host)
        page.goto(home + path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults
