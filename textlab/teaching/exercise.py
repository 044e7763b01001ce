"""A question to predict the answer to, and then check."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from textlab.i18n import _


@dataclass(frozen=True)
class Exercise:
    """The answer is a number or, where there are `options`, the place of the right one."""

    question: str
    answer: float
    steps: str
    """The worked solution, with the live numbers."""
    options: tuple[str, ...] = ()

    def is_right(self, typed: str) -> bool | None:
        """Whether a typed number is the answer, to two digits or better; `None` if it is none."""
        tolerance = 0.0
        if self.answer != int(self.answer):
            second_digit = 10.0 ** (math.floor(math.log10(abs(self.answer))) - 1)
            tolerance = 0.6 * second_digit
        gaps = [abs(reading - self.answer) for reading in _readings(typed)]
        return min(gaps) <= tolerance if gaps else None


def _readings(typed: str) -> Iterator[float]:
    """What a student may mean: 1,500 is 1.5 or 1500, and 25% is 25 or 0.25."""
    digits = re.sub(r"[\s%]", "", typed).replace("−", "-").replace(",", ".")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", digits):
        yield float(digits.replace(".", ""))
    with suppress(ValueError):
        yield float(digits)
        if "%" in typed:
            yield float(digits) / 100


def yes_or_no(question: str, is_yes: bool, steps: str) -> Exercise:
    """A question with two options."""
    return Exercise(question, 0 if is_yes else 1, steps, (_("Yes"), _("No")))


def up_or_down(question: str, before: float, after: float, steps: str) -> Exercise:
    """A question about which way a number moves."""
    answer = 1 if math.isclose(before, after, abs_tol=1e-12) else 0 if after > before else 2
    return Exercise(question, answer, steps, (_("Up"), _("The same"), _("Down")))
