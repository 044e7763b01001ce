"""A class whose students arrive, and then each edit a sentence or label a row once a second."""

import asyncio
import html
import json
import math
import random
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from benchmarks.classroom.browser import Browser, Element
from benchmarks.classroom.requests import opening_files, scripts_for
from textlab.data.corpora import load_corpus

LINKS = ("/", "/sentiment", "/neighbours", "/?corpus=imdb-train", "/search", "/tag")
"""A sixth of the class on each. Only the first link is on the small corpus."""
MAX_STUDENTS = 400
MAX_SECONDS = 180
PATIENCE = 60

_PICTURES = ("html", "bidi_component", "plotly_chart")
_SIGNATURE = re.compile(rb"zq(\d+)x\d+q")


@dataclass
class Lesson:
    """What a class went through. Times are in seconds."""

    first_charts: list[float] = field(default_factory=list)
    edits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    last_seated: float = math.inf
    """When everyone had their first chart, by `time.perf_counter`."""

    def percentile(self, share: float) -> float:
        """Of the time from sending an edit to the end of the run that shows it."""
        return float(np.percentile(self.edits, share)) if self.edits else math.inf


async def teach(
    port: int,
    students: int,
    seconds: float,
    cookie: str = "",
    links: Sequence[str] = LINKS,
    arrival: float = 10,
    meanwhile: Callable[[], Awaitable[object]] | None = None,
) -> Lesson:
    """Students come within `arrival` seconds, with empty caches. Once all are there, they type.

    They type for `seconds`, or until `meanwhile` has ended if that is sooner.
    """
    if students > MAX_STUDENTS or seconds > MAX_SECONDS:
        raise ValueError(f"at most {MAX_STUDENTS} students for {MAX_SECONDS} s")
    lesson, seated, bell = Lesson(), asyncio.Semaphore(0), asyncio.Event()
    started, sentences = asyncio.Event(), _sentences()

    async def attend(number: int) -> None:
        dice = random.Random(number)
        browser = Browser(port, links[number % len(links)], cookie)
        browser.on_message = lambda raw: _watch_for_others(raw, number, lesson)
        await asyncio.sleep(dice.uniform(0, arrival))
        try:
            came = time.perf_counter()
            await asyncio.wait_for(browser.http.get(opening_files()), PATIENCE)
            async with browser:
                await browser.until(lambda: _has_chart(browser), PATIENCE)
                kinds = frozenset(element.kind for element in browser.screen.values())
                await asyncio.wait_for(browser.http.get(scripts_for(kinds)), PATIENCE)
                lesson.first_charts.append(time.perf_counter() - came)
                seated.release()
                await started.wait()
                await type_until_the_bell(browser, number, dice)
        except Exception as error:
            lesson.errors.append(f"student {number}: {error!r}")
            seated.release()
        lesson.errors += browser.errors

    async def type_until_the_bell(browser: Browser, number: int, dice: random.Random) -> None:
        start = time.perf_counter()
        for second in range(MAX_SECONDS):
            await asyncio.sleep(start + second + dice.random() - time.perf_counter())
            if bell.is_set():
                return
            signature = f"zq{number}x{second}q"
            sent = time.perf_counter()
            if _card(browser):
                await _label(browser, dice)
            else:
                await _edit(browser, dice.choice(sentences), signature)
            lesson.edits.append(time.perf_counter() - sent)

    everyone = asyncio.gather(*map(attend, range(students)))
    for _ in range(students):
        await seated.acquire()
    lesson.last_seated = time.perf_counter()
    started.set()
    try:
        await asyncio.wait_for(meanwhile() if meanwhile else bell.wait(), seconds)
    except TimeoutError:
        if meanwhile:
            lesson.errors.append("the heavy work did not end in time")
    finally:
        bell.set()
        await everyone
    return lesson


async def _edit(browser: Browser, sentence: str, signature: str) -> None:
    if browser.find("text_input", "Your query"):
        sentence = " ".join(sentence.split()[:5])
    await browser.change("text_input", "Your ", string_value=f"{signature} {sentence}")
    # Neighbours draws other texts, so there the sentence comes back only in its box.
    places = ("text_input",) if browser.shows("The nearest texts") else _PICTURES
    await browser.until(lambda: browser.shows(signature, *places) and _has_chart(browser), PATIENCE)


async def _label(browser: Browser, dice: random.Random) -> None:
    """Choose one of the first categories, and wait for the next row."""
    card = _card(browser)
    assert card
    choices = re.findall(r'data-pick="(.*?)"', json.loads(card.proto.json)["html"])[:6]
    await browser.pick(card, html.unescape(dice.choice(choices)))
    await browser.until(lambda: (shown := _card(browser)) and shown.raw != card.raw, PATIENCE)


def _card(browser: Browser) -> Element | None:
    """The row that the Tag page asks about."""
    pictures = (each for each in browser.screen.values() if each.kind == "bidi_component")
    return next((each for each in pictures if "tl-to-label" in each.proto.json), None)


def _has_chart(browser: Browser) -> bool:
    return browser.shows("<figure", *_PICTURES) or bool(browser.find("plotly_chart"))


def _watch_for_others(raw: bytes, number: int, lesson: Lesson) -> None:
    if others := {int(found) for found in _SIGNATURE.findall(raw)} - {number}:
        lesson.errors.append(f"student {number} saw the text of {others}")


@cache
def _sentences() -> list[str]:
    """Real sentences of about twenty words. Each edit is a new one, so no cache can help."""
    texts = load_corpus("rotten-tomatoes")["text"]
    return list(texts[texts.str.len() > 40])
