"""Driving the app in the Chromium on PATH, for the page benchmarks and the browser tests."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
EXECUTABLE = next(filter(None, map(shutil.which, _NAMES)), None)

_SETTLED = """() => {
  const has = (selector) => document.querySelector(selector) !== null;
  const quiet = has("[data-test-script-state=notRunning]") && has(".tl-header")
    && !has("[data-testid=stSkeleton], [data-testid=stProgress], .tl-view:empty");
  window.quietSince = quiet ? window.quietSince ?? performance.now() : null;
  return quiet && performance.now() - window.quietSince > 250;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser that makes no requests of its own."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=EXECUTABLE, args=quiet)


def settle(page: Page) -> None:
    """Wait until the page is drawn, and nothing has been running for a moment."""
    page.evaluate("window.quietSince = null")
    page.wait_for_function(_SETTLED, polling=30, timeout=180_000)
