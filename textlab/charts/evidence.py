"""A classifier's verdict on one text, and the pushes that add up to it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import chip, meter, note, notice, number, percent, table
from textlab.charts.markup import Content, Html, join, tag
from textlab.charts.verdict_names import verdict_name
from textlab.classifier.explanation import Explanation, TokenPush
from textlab.classifier.verdicts import Abstention
from textlab.i18n import _, figure
from textlab.models.sentiment import Deletion, SentimentExplanation
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.term_weights import TermWeight

MAX_TOKENS = 1_500
MAX_STEPS = 6
MAX_FEATURES = 40
MAX_DOTS = 25
WEAK_PUSH = 0.1
_OPPOSITES = {palette.POSITIVE: palette.NEGATIVE, palette.NEGATIVE: palette.POSITIVE}
_class_colours = lru_cache(maxsize=16)(palette.class_colours)


def signed(value: float) -> str:
    """A push, with its sign."""
    return figure(value, "+.2f").replace("-", "−")


def sides(explanation: Explanation) -> tuple[str, str]:
    """The colours of a push away from the explained class, and of one toward it."""
    colours = _colours(explanation)
    toward = colours.pop(str(explanation.toward))
    if len(colours) == 1:
        return colours.popitem()[1], toward
    if _OPPOSITES.get(toward) in colours.values():
        return _OPPOSITES[toward], toward
    return "transparent" if toward == palette.NEUTRAL else palette.NEUTRAL, toward


def _colours(explanation: Explanation) -> dict[str, str]:
    return dict(_class_colours(tuple(map(str, explanation.probabilities))))


def _chance(probability: float) -> str:
    return f"> {percent(0.999)}" if probability > 0.999 else percent(probability)


def verdict(explanation: Explanation) -> Html:
    """The class and its probability, or why the model abstains."""
    if explanation.verdict is None:
        return notice([tag("b", _("No verdict.")), " ", explanation.abstention])
    name = str(explanation.verdict)
    return tag(
        "p.tl-verdict",
        chip(verdict_name(name), "label", _colours(explanation)[name]),
        tag("span", tag("b", _chance(explanation.confidence)), " ", _("probability")),
    )


def probabilities(explanation: Explanation) -> Html:
    """A bar for each class."""
    colours = _colours(explanation)
    rows = [
        (verdict_name(str(name)), meter(chance, colours[str(name)]), _chance(chance))
        for name, chance in explanation.probabilities.items()
    ]
    return table([], rows, "meters")


def reasons(explanation: Explanation) -> Content:
    """The verdict, the tinted words, and then the arithmetic, or the probability of each class."""
    if explanation.verdict is None:
        return verdict(explanation), tinted(explanation)
    last = probabilities if isinstance(explanation, SentimentExplanation) else waterfall
    return verdict(explanation), tinted(explanation), last(explanation)


def deletion(explanation: Explanation, deleted: Deletion | None) -> Html:
    """Checks the estimated pushes by reading the text again without the strongest word."""
    if deleted is None:
        return note(_("With one word, there is nothing to delete."))
    return note(
        _(
            "Read again without its strongest word, “{word}”, {label} goes from {before} to "
            "{after}.",
            word=deleted.word,
            label=verdict_name(explanation.toward),
            before=_chance(explanation.probability),
            after=_chance(deleted.probability),
        )
    )


def disagreement(by_sentence: Explanation, by_words: Explanation) -> Html | None:
    """Why the two sentiment models can differ on this text, if they do."""
    if by_sentence.verdict == by_words.verdict or by_sentence.verdict is None:
        return None
    if by_words.reason is Abstention.NO_OPINION or by_words.reason is Abstention.NO_WORDS:
        if by_sentence.verdict == "neutral":
            return None
        why = _("No word states an opinion by itself. The sentence model finds one in the whole.")
    elif by_words.verdict is None:
        return None  # The word model has said why it has no verdict.
    elif by_sentence.verdict == "neutral":
        why = _("The word model has two classes, so it takes a side. The sentence model need not.")
    else:
        why = _(
            "The word model adds up fixed weights. The sentence model reads each word in the light "
            "of all the others. Either can be wrong: which is, here?"
        )
    return notice([tag("b", _("The models differ.")), " ", why])


def tinted(explanation: Explanation) -> Html:
    """The tokens, each tinted by its push. Negators and what they reverse are marked."""
    tokens, colours = explanation.tokens[:MAX_TOKENS], sides(explanation)
    strongest = max([5 * WEAK_PUSH, *(abs(token.push) for token in tokens)])
    negators = {token.negator for token in tokens}

    def word(place: int, token: TokenPush) -> Content:
        kinds = ".negated" * token.negated + ".negator" * (place in negators)
        unknown, tint = token.is_word and not token.known, 0.6 * abs(token.push) / strongest
        return tag(
            f"span{kinds}.unknown" if unknown else f"span{kinds}",
            token.token,
            tag("small", UNKNOWN) if unknown else None,
            style=f"--colour:{colours[token.push > 0]};--share:{tint:.0%}",
            title=signed(token.push),
        ), " "

    reversal = _("A bold negator reverses the underlined words: their weights change sign.")
    return join(
        tag(
            "p.tl-tinted.long" if len(tokens) > 30 else "p.tl-tinted",
            [word(place, token) for place, token in enumerate(tokens)],
            "…" * (len(explanation.tokens) > MAX_TOKENS),
            dir="auto",
        ),
        note(reversal) if any(token.negated for token in tokens) else None,
    )


def steps(explanation: Explanation) -> dict[str, float]:
    """The summed push of each word, in the order of the text. A negated word has its negator."""
    pushes: dict[str, float] = defaultdict(float)
    for place, token in enumerate(explanation.tokens):
        name = token.token
        if token.negator is not None:
            gap = " " if place - token.negator == 1 else " … "
            name = f"({explanation.tokens[token.negator].token}){gap}{name}"
        pushes[name] += token.push
    return pushes


def waterfall(explanation: Explanation) -> Html:
    """From the intercept, through the strongest words and then the rest, to the score."""
    pushes = steps(explanation)
    strongest = set(sorted(pushes, key=lambda name: -abs(pushes[name]))[:MAX_STEPS])
    rows = [(_("intercept"), explanation.intercept, ".aside")]
    rows += [(name, push, "") for name, push in pushes.items() if name in strongest]
    if rest := [push for name, push in pushes.items() if name not in strongest]:
        rows.append((_("{n} more", n=len(rest)), sum(rest), ".aside"))
    ends = np.cumsum([0, *(push for _name, push, _kind in rows)]).tolist()
    low, span, colours = min(ends), (max(ends) - min(ends)) or 1, sides(explanation)

    def row(name: str, start: float, push: float, kind: str) -> Html:
        left, width = (min(start, start + push) - low) / span, abs(push) / span
        bar = tag("i", style=f"left:{left:.1%};width:{width:.1%};background:{colours[push > 0]}")
        return tag(
            f"div{kind}", tag("span", name, dir="auto"), tag("div", bar), tag("span", signed(push))
        )

    toward = verdict_name(str(explanation.toward))
    ending = _("A score above 0 favours “{label}”.", label=toward)
    if len(explanation.probabilities) > 2:
        ending = _("This is the score of “{label}”, the highest.", label=toward)
    return join(
        tag(
            "div.tl-waterfall",
            [
                row(name, start, push, kind)
                for (name, push, kind), start in zip(rows, ends, strict=False)
            ],
            row(_("score"), 0, explanation.score, ".score"),
            style=f"--zero:{-low / span:.1%}",
        ),
        note(ending, " ", _logistic(explanation) if len(explanation.probabilities) == 2 else None),
    )


def _logistic(explanation: Explanation) -> Content:
    power = tag("sup", signed(-explanation.score))
    return _("Its probability is"), " 1 ÷ (1 + e", power, f") = {percent(explanation.probability)}."


def features(explanation: Explanation) -> Html:
    """The model's own terms: each feature's value times its weight."""
    listed = explanation.contributions
    rows = [
        (
            part.feature,
            number(part.factor, 2),
            number(part.value),
            number(part.weight),
            number(part.contribution),
        )
        for part in listed[:MAX_FEATURES]
    ]
    if rest := listed[MAX_FEATURES:]:
        total = sum(part.contribution for part in rest)
        rows.append((_("{n} more", n=len(rest)), "", "", "", number(total)))
    rows.append((_("intercept"), "", "", "", number(explanation.intercept)))
    rows.append((_("score"), "", "", "", number(explanation.score)))
    how = _(
        "A feature is a word or a run of words; its push is shared among those words. The value "
        "includes the factor, which is below 0 after a negator and smaller before “but”."
    )
    head = [_("feature"), _("factor"), _("value"), _("weight"), _("value × weight")]
    return join(note(how), table(head, rows, "total"))


def rarity_against_sentiment(terms: Sequence[TermWeight], explanation: Explanation) -> Html:
    """A dot for each word that both know: TF-IDF weight across, its push in the waterfall up."""
    weights = {term.token: term.weight for term in terms if term.known}
    dots = [
        (name, weights[word], push)
        for name, push in steps(explanation).items()
        if (word := name.rpartition(" ")[2]) in weights
    ]
    if not dots:
        return note(_("No word of this text is in both the corpus and the model."))
    right = 1.05 * (max(weight for _word, weight, _push in dots) or 1)
    top = 1.2 * max(1, *(abs(push) for _word, _weight, push in dots))
    dots.sort(key=lambda dot: -max(dot[1] / right, abs(dot[2]) / top))
    named: list[tuple[float, float]] = []
    marks = []
    for word, weight, push in dots[:MAX_DOTS]:
        x, y = weight / right, 0.5 - 0.5 * push / top
        outward = -0.05 if push > 0 else 0.05
        free = [
            place
            for place in (y + outward, y - outward)
            if all(abs(x - u) > 0.11 or abs(place - v) > 0.07 for u, v in named)
        ]
        named += [(x, place) for place in free[:1]]
        colour = palette.POSITIVE if push > 0 else palette.NEGATIVE
        colour = palette.NEUTRAL if abs(push) < WEAK_PUSH else colour
        style = f"--x:{x:.1%};top:{y:.1%};--colour:{colour}"
        marks.append(
            tag(
                "span.below" if free and free[0] > y else "span",
                word if free else "",
                style=style,
                title=f"{word}: {number(weight, 3)}; {signed(push)}",
            )
        )
    return tag(
        "div.tl-scatter",
        tag("div.y", signed(-top), tag("b", _("Push in this text")), signed(top)),
        tag("div.dots", marks),
        tag("div.x", "0", tag("b", _("TF-IDF weight: rarer to the right")), number(right, 2)),
    )
