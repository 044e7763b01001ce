"""Text as people type and export it, rewritten as the plain text that they meant.

Each rule looks at one word at a time, keeps line breaks and case, and takes linear time, so
`normalize_informal` can also be a `cleaning.Step`.
"""

import re
from functools import partial


def normalize_informal(text: str) -> str:
    """Repair damaged characters, drop addresses, shorten stretched words and split hashtags."""
    text = drop_addresses(repair_escapes(repair_mojibake(text)))
    return split_hashtags(shorten_stretched(text))


def _as_read(encoding: str, codes: range | bytes) -> str:
    """What these bytes look like in `encoding`. A byte that it lacks stands for itself."""
    return "".join(bytes([code]).decode(encoding, "ignore") or chr(code) for code in codes)


def _mojibake(encoding: str) -> tuple[re.Pattern[str], dict[int, int]]:
    """The UTF-8 of Latin letters, punctuation and emoji when misread, and each character's byte."""
    two, three, four, more = (
        f"[{re.escape(_as_read(encoding, codes))}]"
        for codes in (b"\xc2\xc3", b"\xe2\xef", b"\xf0", range(0x80, 0xC0))
    )
    high = range(0x80, 0x100)
    return (
        re.compile(f"{two}{more}|{three}{more}{{2}}|{four}{more}{{3}}"),
        dict(zip(map(ord, _as_read(encoding, high)), high, strict=True)),
    )


_MISREADINGS = [_mojibake(encoding) for encoding in ("cp1252", "latin-1", "mac-roman")]
_CAPITALS_THEN_MARK = re.compile(r"(?<=[A-Z])Ã[”’…»–—\xa0](?![A-Za-z])")
"""Real Portuguese that looks like mojibake: “IRMÃ”, AMANHÃ…"""


def repair_mojibake(text: str) -> str:
    """Undo UTF-8 that was read as a Western encoding, once or twice: `isnâ€™t`, `n√£o`."""
    if text.isascii():
        return text
    for pattern, codes in _MISREADINGS:
        for _ in range(2):
            text, found = pattern.subn(partial(_decode, codes), text)
            if not found:
                break
    return text


def _decode(codes: dict[int, int], misread: re.Match[str]) -> str:
    if _CAPITALS_THEN_MARK.match(misread.string, misread.start()):
        return misread[0]
    return misread[0].translate(codes).encode("latin-1").decode(errors="ignore") or misread[0]


_ESCAPED_QUOTE = re.compile(r"\\{1,8}(?=['\"’])")
_ESCAPED_CODES = re.compile(r"(?:\\u(?!00[01])[0-9a-fA-F]{4})+")
_LOST_APOSTROPHE = re.compile(
    r"(?:''|[?\ufffd\x92]|%27|&amp;#0?39;)(?:(?<=[^\W\d_].)|(?<=[^\W\d_]'')|(?<=[7;]))"
    r"(?=(?i:t|s|m|re|ve|ll)\b(?![=-]))"
)


def repair_escapes(text: str) -> str:
    r"""`isn\'t`, `isn\u2019t`, `isn''t` and `isn?t` get their apostrophe back."""
    if "\\" in text:
        text = _ESCAPED_CODES.sub(_unescape, _ESCAPED_QUOTE.sub("", text))
    return _LOST_APOSTROPHE.sub("'", text)


def _unescape(codes: re.Match[str]) -> str:
    return bytes.fromhex(codes[0].replace("\\u", "")).decode("utf-16-be", "ignore")


_REST = r"(?:[\w.,;:!?/#%&=+~@*$-]*[\w/=])?"
_HOST = r"(?<![\w.-])[\w-]++(?:\.[\w-]++)*"
_LINK = re.compile(rf"(?i:https?://|\bwww\.|\bhttps?\b){_REST}")
# Without a path, `bom.com certeza` is more likely a missing space than a site.
_BARE_LINK = re.compile(
    rf"{_HOST}\.(?:(?:com|org|net|edu|gov|io|co|ly|be|br|pt|uk|app)/|(?:com|org|gov)\.br\b){_REST}"
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+")
_MENTION = re.compile(r"@(?<![\w*#$%]@)\w+")


def drop_addresses(text: str) -> str:
    """Links, e-mail addresses and @names become spaces: `brilliant.example` praises nothing."""
    if "@" in text:
        text = _MENTION.sub(" ", _EMAIL.sub(" ", text))
    lower = text.lower()
    if "http" in lower or "www." in lower:
        text = _LINK.sub(" ", text)
    return _BARE_LINK.sub(" ", text) if "/" in text or ".br" in text else text


_LETTER = "[a-zà-öø-ÿ]"
_RUN = re.compile(rf"({_LETTER})\1\1+", re.IGNORECASE)
_STRETCHED = re.compile(rf"(?<!{_LETTER}){_LETTER}*?({_LETTER})\1\1{_LETTER}*", re.IGNORECASE)
_REPEAT = re.compile(r"(.)\1+")
_NOT_A_WORD = re.compile(r"[IVXLC]+|(?i:x+[ls])|(?i:(.)\1++)")
"""VIII, XXXL, kkkk, zzz."""
_DOUBLED = """
all annoyed annoying appalling awfully bless blessed boo bull cheesy class cool cooler
crappy creepy disappointed disappointing disappointment dull excellent fell feel finally food
fool free freezing full funny good goodness greedy happy hell hmm hoo horrible horribly kill
less literally look mess messy miss missed need off oops piss pissed pool poor pretty really
sleep sleepy smell smooth soon sorry speed still stress success sweet terrible terribly terrific
too totally week well will woo woohoo yummy
arrasou arrependido assim carro errado horrível horrivel horror horroroso isso nossa péssima pessima
péssimo pessimo terrível terrivel
"""
_BY_SKELETON = {_REPEAT.sub(r"\1", word): word for word in _DOUBLED.split()}


def shorten_stretched(text: str) -> str:
    """Three or more of a letter become one, or two where the word has two: `baaad`, `goood`."""
    return _STRETCHED.sub(_shorten, text) if _RUN.search(text) else text


def _shorten(stretched: re.Match[str]) -> str:
    word = stretched[0]
    if _NOT_A_WORD.fullmatch(word):
        return _RUN.sub(r"\1\1\1", word)
    usual = _BY_SKELETON.get(_REPEAT.sub(r"\1", word.lower()))
    # The stretched letter must be one that is doubled: `hoooo` is `hoo`, but `ooof` is not `off`.
    if usual is None or stretched[1].lower() * 2 not in usual:
        return _RUN.sub(r"\1", word)
    return usual.upper() if word.isupper() else word[0] + usual[1:]


_HASHTAG = re.compile(r"#(?<!&#)([^\W\d_]\w*)")
_BOUNDARY = re.compile(
    r"_+|(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ\d])|(?<=[A-ZÀ-Þ])(?=[A-ZÀ-Þ][a-zß-ÿ]{2})|(?<=\d)(?=[^\W\d])"
)
_IN_HASHTAGS = """
again airline airlines all amazing angry app at awesome awful back bad be best big blessed boring
broken buy can cant care class company cool customer customers day delay delayed delivery did
disappointed do does doesnt done dont epic ever experience fail fan feeling flight fly flying food
for fun funny game get go going good great happy hate hated help here hotel im impressed in is it
job late life like lost love loved loving lovin me money more movie much must my never nice night no
not of off ok okay on out please poor product proud quality real really recommend rip rude sad
satisfied service shame sick slow so sorry still sucks support terrible thank thanks the this time
tired to too trip ugly unhappy up us useless very vibes waiting want waste way week well what win
with work working worst worth wtf yes you your
amei amo atendimento boa bom compre compro de dia do entrega eu feliz gostei lixo mais melhor muito
mundo nao não nota nunca obrigada obrigado pessimo péssimo pior produto que recomendo ruim serviço
servico super top triste vergonha
"""
_HASHTAG_WORDS = frozenset(_IN_HASHTAGS.split())
_LONGEST_HASHTAG = 40


def split_hashtags(text: str) -> str:
    """`#NeverAgain` and `#never_again` become two words, as does `#neveragain`, of common ones."""
    return _HASHTAG.sub(_split, text) if "#" in text else text


def _split(hashtag: re.Match[str]) -> str:
    parts = _BOUNDARY.split(hashtag[1])
    if len(parts) == 1 and len(parts[0]) <= _LONGEST_HASHTAG:
        parts = _common_words(parts[0])
    joined_on = hashtag.start() > 0 and not hashtag.string[hashtag.start() - 1].isspace()
    return " " * joined_on + " ".join(parts)


def _common_words(letters: str) -> list[str]:
    """`letters` cut into `_HASHTAG_WORDS`, or whole if some would be left over."""
    cuts: dict[int, list[str]] = {0: []}
    for end in range(1, len(letters) + 1):
        for start in cuts:
            if letters[start:end].lower() in _HASHTAG_WORDS:
                cuts[end] = [*cuts[start], letters[start:end]]
                break
    return cuts.get(len(letters), [letters])
