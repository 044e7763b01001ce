"""How quickly the pages answer in a real browser, from a first start with empty caches."""

import statistics
import tempfile
import time

from playwright.sync_api import Page

from benchmarks.chromium import chromium, settle
from benchmarks.classroom import servers
from benchmarks.measuring import Report
from textlab.ui.shell import PAGES

TYPING_PAUSE = 0.08
WORDS = "a quiet clever film about nothing much with dull jokes great music and fine acting"

# Resolves, once the next key has been pressed and painted, with the milliseconds that it took.
_WATCH = """([selector, wanted]) => {
  window.took = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
    const look = () => {
      const parts = [...document.querySelectorAll(selector)];
      const shown = parts.some((part) => part.textContent.includes(wanted));
      if (shown && pressed) setTimeout(() => resolve(performance.now() - pressed));
      else requestAnimationFrame(look);
    };
    look();
  });
}"""


def key_to_picture(page: Page, selector: str, label: str = "Your sentence") -> float:
    """The median seconds from the end of the typing pause until the new word is painted."""
    box, times = page.get_by_label(label), []
    box.fill("the")
    for word in WORDS.split():
        page.keyboard.type(f" {word}")
        settle(page)
        page.evaluate(_WATCH, [selector, f"{word}s"])
        page.keyboard.press("s")
        times.append(page.evaluate("window.took") / 1000 - TYPING_PAUSE)
    return float(statistics.median(times))


def moving_k(page: Page) -> float:
    """The median seconds from an arrow key until the plot marks the new k."""
    times = []
    page.get_by_role("slider").focus()
    for k in range(31, 43):
        page.evaluate(_WATCH, [".tl-curves .key", f"k = {k}, with"])
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.took") / 1000)
        settle(page)
    return float(statistics.median(times))


def first_draw(page: Page, address: str) -> float:
    """The seconds from opening an address until its page is complete."""
    start = time.perf_counter()
    page.goto(address)
    settle(page)
    return time.perf_counter() - start - 0.25


def main() -> None:
    """Starts its own server."""
    report = Report()

    def at_most(name: str, seconds: float, limit: float) -> None:
        report.figure(
            name, f"{1000 * seconds:.0f} ms", f"at most {1000 * limit:.0f} ms", seconds <= limit
        )

    with chromium() as browser, tempfile.TemporaryDirectory() as empty:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        start = time.perf_counter()
        with servers.textlab(TEXTLAB_CACHE=empty, NUMBA_CACHE_DIR=empty) as server:
            home = f"http://localhost:{server.port}/"
            page.goto(home)
            page.wait_for_selector(".tl-bar")
            at_most("first start to first chart", time.perf_counter() - start, 10)
            server.wait_until_warm()
            report.figure(
                "first start to all caches filled", f"{time.perf_counter() - start:.0f} s"
            )

            for name in PAGES:
                path = "" if name == "weights" else name.replace("_", "-")
                at_most(f"first draw, {name}", first_draw(page, home + path), 2)
            new_pair = "compare?rows=tfidf-sklearn&learners=logistic"
            at_most("a pair that nobody has compared yet", first_draw(page, home + new_pair), 5)
            for name, path, selector in (
                ("key to bar, demo", "", ".tl-bar"),
                ("key to bar, IMDB", "?corpus=imdb-train", ".tl-bar"),
                ("key to verdict", "sentiment", ".tl-tinted"),
            ):
                first_draw(page, home + path)
                at_most(name, key_to_picture(page, selector), 0.1)
            first_draw(page, home + "neighbours")
            at_most("moving k", moving_k(page), 0.06)
    report.finish()


if __name__ == "__main__":
    main()
