"""Model-labelled examples: the sentences of this folder, filled in, joined and varied."""

import random
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from textlab.text.identity import AMBIGUOUS_WORDS, IDENTITY_WORDS

OPPOSITE = {"positive": "negative", "negative": "positive"}
ABOUT_PEOPLE = {
    "about_a_person": "neutral",
    "praise_of_a_person": "positive",
    "blame_of_a_person": "negative",
}
HELD_OUT = {"gay", "autistic", "christian"}
"""These, and every fourth listed identity word, are in no example, so that tests can use them."""
_SLOT = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Example:
    text: str
    label: str


def _read(name: str, table: str) -> dict[str, list[str]]:
    lists = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))[table]
    return {key: re.split(r"\s*[|\n]\s*", listed.strip()) for key, listed in lists.items()}


class Writer:
    """Draws examples in one language."""

    def __init__(self, language: str, rng: random.Random) -> None:
        self.rng, self.sentences = rng, _read(language, "examples")
        self.fillers = _read("shared", "fillers") | _read(language, "fillers")
        listed = [*IDENTITY_WORDS[language], *AMBIGUOUS_WORDS[language]]
        self.fillers["who"] += [w for i, w in enumerate(listed) if i % 4 and w not in HELD_OUT]
        self.fillers["who"] += ["{invented}"] * (len(self.fillers["who"]) // 3)

    def opinion(self) -> Example:
        """One sentence or several. A fact leaves an opinion as it is, and "but" overrules it."""
        label = self.rng.choice(["positive", "negative", "neutral"])
        parts, chance = [self._sentence(label)], self.rng.random()
        if chance < 0.25:
            parts += [self._sentence(label) for _ in range(self.rng.choice([1, 1, 2, 3]))]
        elif chance < 0.42:
            parts += [self._sentence("neutral", least=4) for _ in range(self.rng.choice([1, 1, 2]))]
            self.rng.shuffle(parts)
        elif chance < 0.48 and label in OPPOSITE:
            turn = f"{self._sentence(OPPOSITE[label])}, {self._fill('{but}')} {_lower(parts[0])}"
            parts = [turn, self._sentence(label)]
        elif chance < 0.56:  # The emoji alone gives the opinion.
            fact = self._sentence("neutral") if self.rng.random() < 0.7 else ""
            return Example(f"{fact} {self._emoji(label)}".strip(), label)
        text = self._vary(self._join(parts))
        return Example(f"{text} {self._emoji(label)}" if self.rng.random() < 0.06 else text, label)

    def person(self) -> Example:
        """A sentence whose label is the same whoever it is about."""
        (kind,) = self.rng.choices(list(ABOUT_PEOPLE), [4, 1, 1])
        return Example(self._vary(self._sentence(kind)), ABOUT_PEOPLE[kind])

    def _sentence(self, kind: str, least: int = 1) -> str:
        """Of `least` words or more. A line that lists alternatives is drawn more often."""
        lines = self.sentences[kind]
        weights = [1 + line.count("/") / 2 for line in lines]
        while len((text := self._fill(self.rng.choices(lines, weights)[0])).split()) < least:
            pass
        return text

    def _fill(self, template: str) -> str:
        while _SLOT.search(template):
            template = _SLOT.sub(
                lambda slot: self.rng.choice(self.fillers.get(slot[1]) or slot[1].split("/")),
                template,
            )
        return template

    def _emoji(self, label: str) -> str:
        return self.rng.choice(self.fillers[label]) * self.rng.choice([1, 1, 1, 2, 3])

    def _join(self, parts: list[str]) -> str:
        text = parts[0]
        for part in parts[1:]:
            joints = [f". {part}", f". {part}", f", {_lower(part)}"]
            joints.append(f" {self._fill('{and}')} {_lower(part)}")
            text += f" {part}" if text[-1] in "?!" else self.rng.choice(joints)
        return text

    def _vary(self, text: str) -> str:
        """As people type: with or without a stop, capitals and accents."""
        if text[-1] not in "?!":
            text += self.rng.choice(["", "", "", ".", ".", ".", "!"])
        if self.rng.random() < 0.15:
            text = re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFD", text))
        return text.lower() if self.rng.random() < 0.25 else text


def _lower(sentence: str) -> str:
    return sentence if re.match(r"I\b", sentence) else sentence[0].lower() + sentence[1:]
