"""Short excerpts that are fit for a classroom's wall."""

import re

from textlab.text.cleaning import remove_markup

_EXPLICIT = re.compile(
    r"\b(?:\w*fuck\w*|\w*shit\w*|cunt\w*|bitch\w*|bastards?|ass(?:es|holes?)?|arse(?:holes?)?"
    r"|cocks?|cocksuck\w+|dick(?:s|heads?)?|puss(?:y|ies)|tits?|titties|boob\w*|breasts?|nipples?"
    r"|penis\w*|vagina\w*|genital\w*|porn\w*|whor(?:e\w*|ing)|slut\w*|hookers?|rap(?:e[ds]?|ing)"
    r"|rapists?|incest\w*|molest\w*|p(?:a)?edophil\w*|masturbat\w*|orgasm\w*|org(?:y|ies)|dildos?"
    r"|blowjobs?|erotic\w*|horny|sex(?:y|ual\w*|ploitation)?|nud(?:es?|ity)|naked|topless|anal"
    r"|sodom\w+|semen|piss\w*|wank\w*|nigg(?:er|a)\w*|fag(?:s|gots?)?|dykes?|retard\w*)\b",
    re.IGNORECASE,
)


def mask(text: str) -> str:
    """Explicit English words keep only their first letter."""
    return _EXPLICIT.sub(lambda word: word[0][0] + "•" * (len(word[0]) - 1), text)


def readable(text: str) -> str:
    """Without HTML tags and runs of white space."""
    return " ".join(remove_markup(text).split())


def find_word(word: str, text: str) -> re.Match[str] | None:
    """The first place where `word` stands in `text`, preferably as a whole word."""
    pattern = re.escape(word)
    whole = re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)
    return whole or re.search(pattern, text, re.IGNORECASE)


def excerpt(text: str, length: int, around: int = 0) -> str:
    """About `length` characters that include position `around`, cut between words."""
    if len(text) <= length:
        return text
    start = 0 if around < length * 2 // 3 else around - length // 3
    if start:
        start = text.find(" ", start, around) + 1 or start
    end = start + length
    if end < len(text):
        end = max(text.rfind(" ", start + length * 3 // 4, end), 0) or end
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
