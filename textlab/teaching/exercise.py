"""A question to predict the answer to, and then check."""

import math
import re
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
        typed = re.sub(r"[\s%]", "", typed).replace("−", "-")
        if self.answer == int(self.answer):
            readings = [typed.replace(",", ".")]
            if re.fullmatch(r"\d{1,3}([.,]\d{3})+", typed):
                readings.append(re.sub("[.,]", "", typed))
            tolerance = 0.0
        else:
            readings = [typed.replace(",", ".")]
            second_digit = 10.0 ** (math.floor(math.log10(abs(self.answer))) - 1)
            tolerance = 0.6 * second_digit
        try:
            return any(abs(float(reading) - self.answer) <= tolerance for reading in readings)
        except ValueError:
            return None


def yes_or_no(question: str, is_yes: bool, steps: str) -> Exercise:
    """A question with two options."""
    return Exercise(question, 0 if is_yes else 1, steps, (_("Yes"), _("No")))


def up_or_down(question: str, before: float, after: float, steps: str) -> Exercise:
    """A question about which way a number moves."""
    answer = 1 if math.isclose(before, after, abs_tol=1e-12) else 0 if after > before else 2
    return Exercise(question, answer, steps, (_("Up"), _("The same"), _("Down")))
