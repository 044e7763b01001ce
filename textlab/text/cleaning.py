"""Cleaning, as named steps that each turn a string into a string.

What is left after the last step is split on white space, so a step separates tokens by putting
spaces between them.
"""

import html.entities
import re
import string
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import regex

from textlab.errors import TextlabError, choose
from textlab.i18n import N_, _
from textlab.text import stemming
from textlab.text.characters import ATTACHED, beyond_ascii, compose
from textlab.text.stop_words import STOP_WORDS


@dataclass(frozen=True)
class Step:
    """One rule of a cleaner.

    A corpus is cleaned fast by cleaning each distinct word once. So a step must treat a word the
    same wherever it stands, and keep line breaks, unless it says that it `spans_words`; such steps
    come first.
    """

    name: str
    title: str
    apply: Callable[[str], str]
    spans_words: bool = False


Cleaner = str | Sequence[Step]
"""The name of a cleaner, or steps of your own."""
StopWords = str | Collection[str] | None
"""A language in `STOP_WORDS`, or words of your own."""

# Only real element names count, so that `a <b and c> d` and `I <love> it` lose no word.
_TAG = re.compile(
    r"</?(?i:br|p|a|b|i|u|s|em|strong|span|div|hr|img|ul|ol|li|h[1-6]|table|thead|tbody|t[rdh]|font"
    r"|blockquote|pre|code|su[bp]|small|big|center|html|head|body|title|meta|link|script|style)"
    r"""(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*\s*/?>"""
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|(\w{2,31};))")

_EMOJI = r"[[\p{Extended_Pictographic}\p{Emoji_Presentation}]--[©®™‼⁉]]"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]"
"""The characters of the scripts that put no spaces between words."""
_JOINER = rf"(?<={_EMOJI})\u200d(?={_EMOJI})"  # Makes one picture of several emoji.
_INVISIBLE = regex.compile(rf"(?V1)(?!{_JOINER})[\p{{Default_Ignorable_Code_Point}}--\u200b]")
_SYMBOL = regex.compile(rf"(?V1)[^\p{{L}}\p{{M}}\p{{N}}\s\u200d{_EMOJI}]\p{{M}}*|\u20e3")
_LOOSE_APOSTROPHE = re.compile(r"'(?:(?![^\W\d_])|(?<!\S')|(?<=''))")
_CHARACTER = regex.compile(  # As \X would match, but that takes quadratic time on a row of flags.
    rf"(?V1)\p{{GCB=RI}}{{1,2}}{ATTACHED}*+|(?=[{UNSPACED}{_EMOJI}])\X"
)
_COMMON_UNSPACED = re.compile(r"[\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff]+")
_FALSE_SPACE = regex.compile(rf"(?<={UNSPACED}) (?={UNSPACED})")
_VOWEL_MARK = re.compile(  # Hebrew's points; Arabic's stretching stroke and short vowels.
    r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]"
)
_TYPESET = (
    re.compile(  # Ligatures and Arabic's joined shapes; wide letters and digits; narrow kana.
        r"[\ufb00-\ufdff\ufe70-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f]"
    )
)


def _ascii_table(characters: str) -> bytes:
    return bytes.maketrans(characters.encode(), b" " * len(characters))


def _translate(text: str, table: bytes | None = None, delete: bytes = b"") -> str:
    """`str.translate` for ASCII characters, which is many times faster on bytes."""
    return text.encode(errors="replace").translate(table, delete).decode()


_CONTROLS = "".join(chr(code) for code in (*range(9), *range(14, 28), 127))
_PUNCTUATION = _ascii_table(string.punctuation.replace("'", "") + _CONTROLS)
_NOT_WORD = _ascii_table(string.punctuation.replace("_", "") + _CONTROLS)


def remove_markup(text: str) -> str:
    """HTML tags become spaces, and entities such as `&amp;` the characters that they name."""
    if "<" in text:
        plain = text.replace("<br />", " ")  # Often the only tag, and much faster to find.
        text = _TAG.sub(" ", text) if "<" in plain else plain
    return _ENTITY.sub(_unescape, text) if "&" in text else text


def _unescape(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.entities.html5.get(name, entity[0]) if name else html.unescape(entity[0])


def normalize(text: str) -> str:
    """One spelling for what looks the same: composed accents, straight apostrophes."""
    text = beyond_ascii(partial(_INVISIBLE.sub, ""), text)
    for apostrophe in "’‘ʼ´`":
        text = text.replace(apostrophe, "'")
    return compose(text)


def unify(text: str) -> str:
    """`normalize`, and one spelling for a word however it is typeset.

    Ligatures such as `ﬁ` and wide letters become plain ones, the optional marks of Arabic and
    Hebrew go, and so does the second dot that lower-casing leaves on Turkish `İ`.
    """
    text = normalize(text)
    plain = beyond_ascii(_plain_letters, text).replace("i\u0307", "i")
    return text if plain == text else compose(plain)


def _plain_letters(run: str) -> str:
    run = _TYPESET.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), run)
    return _VOWEL_MARK.sub("", run)


def space_punctuation(text: str) -> str:
    """Punctuation and symbols become spaces. An apostrophe inside a word stays, as do emoji."""
    text = beyond_ascii(partial(_SYMBOL.sub, " "), _translate(text, _PUNCTUATION))
    return _LOOSE_APOSTROPHE.sub(" ", text)


def space_characters(text: str) -> str:
    """Each emoji, and each character of a script without spaces, stands alone."""
    return beyond_ascii(_space_run, text)


def _space_run(run: str) -> str:
    if _COMMON_UNSPACED.fullmatch(run):  # Kana and ideographs, with no mark to keep beside them.
        return f" {'  '.join(run)} "
    return str(_CHARACTER.sub(r" \g<0> ", run))


def join_unspaced(term: str) -> str:
    """An n-gram as people write it: `房 间` becomes `房间`."""
    return str(_FALSE_SPACE.sub("", term))


def delete_ascii_punctuation(text: str) -> str:
    """`don't` becomes `dont`, and `good.Bad` becomes `goodBad`."""
    return _translate(text, delete=string.punctuation.encode())


def keep_word_characters(text: str) -> str:
    r"""Whatever is not `\w` becomes a space."""
    return beyond_ascii(partial(re.compile(r"[^\w\n]").sub, " "), _translate(text, _NOT_WORD))


def _replace(pattern: str, replacement: str) -> Callable[[str], str]:
    return partial(re.compile(pattern).sub, replacement)


def _remove_words(words: frozenset[str], text: str) -> str:
    return re.sub(r"\S+", lambda word: "" if word[0] in words else word[0], text)


MARKUP = Step("markup", N_("Remove HTML"), remove_markup, spans_words=True)
LOWERCASE = Step("lowercase", N_("Lower-case"), str.lower)
NORMALIZE = Step("normalize", N_("Unify accents and apostrophes"), normalize)
UNIFY = Step("normalize", NORMALIZE.title, unify)
PUNCTUATION = Step("punctuation", N_("Punctuation to spaces"), space_punctuation)
CHARACTERS = Step("characters", N_("Split emoji and unspaced scripts"), space_characters)
STOP_WORD_REMOVAL, STEM = "stop-words", "stem"
"""The names of the two steps that need a language."""

CLEANERS: dict[str, tuple[Step, ...]] = {
    "standard": (MARKUP, LOWERCASE, UNIFY, PUNCTUATION, CHARACTERS),
    "minimal": (
        LOWERCASE,
        Step("punctuation", N_("Delete ASCII punctuation"), delete_ascii_punctuation),
    ),
    "reviews": (
        Step("markup", N_("Line-break tags to spaces"), _replace(r"<(?i:br) ?/?>", " "), True),
        LOWERCASE,
        Step("digits", N_("Digits to spaces"), _replace(r"\d", " ")),
        Step(
            "punctuation",
            N_("Delete common punctuation"),
            _replace(r"""[/|+.,:;!?>=§&*()ªº%\[\]{}'"“”]""", ""),
        ),
        Step("dashes", N_("Drop lone dashes"), _replace(r"[-_](?<!\S.)(?!\S)", "")),
    ),
    "sklearn": (
        LOWERCASE,
        Step("punctuation", N_("Keep only word characters"), keep_word_characters),
        Step("short", N_("Drop single characters"), _replace(r"(?<!\S)\S(?!\S)", "")),
    ),
}


def steps_of(
    cleaner: Cleaner, stop_words: StopWords = None, stem: str | None = None
) -> tuple[Step, ...]:
    """A cleaner's steps, then one for the `stop_words` and one for the language to `stem`."""
    if isinstance(cleaner, str):
        steps = choose("cleaner", cleaner, CLEANERS)
    elif isinstance(cleaner, tuple | list) and all(isinstance(step, Step) for step in cleaner):
        steps = tuple(cleaner)
    else:
        raise TextlabError(_("cleaner must be a name, such as standard, or a list of steps."))
    if stop_words is not None:
        remove = partial(_remove_words, _stop_tokens(stop_words, steps))
        steps += (Step(STOP_WORD_REMOVAL, N_("Remove stop words"), remove),)
    if stem is not None:
        language = choose("stem", stem, stemming.LANGUAGES)
        steps += (
            Step(STEM, N_("Cut words to their stems"), partial(stemming.stem_text, language)),
        )
    return steps


def _stop_tokens(stop_words: str | Collection[str], steps: Sequence[Step]) -> frozenset[str]:
    """A language's list, or the user's own words as the cleaner spells them."""
    if isinstance(stop_words, str):
        return choose("stop_words", stop_words, STOP_WORDS)
    if not (isinstance(stop_words, Collection) and all(isinstance(w, str) for w in stop_words)):
        raise TextlabError(_("stop_words must be a language or a list of words."))
    # A word that the cleaner splits, such as `e-mail`, would take `mail` with it.
    spellings = (clean(word, steps).split() for word in stop_words)
    return frozenset(tokens[0] for tokens in spellings if len(tokens) == 1)


def clean(text: str, steps: Sequence[Step]) -> str:
    """`text` after every step."""
    for step in steps:
        text = step.apply(text)
    return text
