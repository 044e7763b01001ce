"""Words that cannot name a subject, in English and Portuguese, and a few in Chinese.

These go well beyond the stop words, which must leave a sentence its meaning. A key phrase only has
to say what texts are about, so it can also do without `very`, `get` and `ainda`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from textlab.text.stop_words import STOP_WORDS

_ENGLISH = """
able above across actually again against ago almost along already although always among another
anybody anyone anything anyway anywhere around away became become below but came come comes day days
done either else enough especially etc even ever every everybody everyone everything few get gets
getting give go goes going gone got gotten hello here's hey hi however im ive know let let's like
likely lot lots made make makes many may maybe might mine more most much must need needed needs
neither none nor nothing now often oh ok okay one ones only others per perhaps please possible
probably quite rather really said say says see seem seemed seems several since somebody someone
something sometimes still sure take tell thank thanks themselves thing things think though thought
thus today toward towards tried try trying two upon use used using ve very via want wanted wants way
well went what's whatever where's whether who's within yes yet
"""
_ENGLISH_OPENING = """
aren't can't cannot cant couldn't didn't didnt doesn't doesnt don't dont hasn't haven't isn't less
never no not too under wasn't weren't without won't wouldn't
"""
_PORTUGUESE = """
achei acho acima agora ai ainda algo algum alguma algumas alguns alguém ali além ambos antes apenas
apesar após aqui assim ate através atrás aí bastante bem cada caso coisa coisas comigo contra
contudo cá da daqui dar deixa demais desde dessa dessas desse desses desta deste dia dias disso
dizer dois duas durante dá eh embora enfim enquanto entao entretanto então esteve estive estiver etc
faz fazem fazer feito fez fica ficam ficar fico ficou fiz gostaria hoje ir ja la lo logo lá mais mas
meio menos mesma mesmas mesmos mim mt mto muita muitas muito muitos nada nela nele nenhum nenhuma
nessa nesse nesta neste ninguém obrigada obrigado onde outra outras outro outros pode podem poder
poderia poderiam pois porem porque portanto porém posso pouco pq pras pro pros quais qualquer quanto
quase quer quero realmente sei sempre sendo seria si sido sim so sob sobre somente super só tal
talvez tambem tanto tao tb tendo teria tive tiver toda todas todo todos tudo tão vai vc vcs vem vez
vezes vieram vim voce vou vão
"""
_CHINESE = """
一个 一下 一些 一点 不过 也是 什么 以为 但是 只有 可以 可能 因为 如果 就是 已经 所以 时候 来说 比较
没有 然后 结果 而且 自己 虽然 觉得 还是 还有 都是 非常
"""
_CHINESE_WORDS = frozenset(_CHINESE.split())

PARTICLES = frozenset("的了是吗呢吧啊我你您他她它们这那のはがをに")
"""Characters of Chinese and Japanese that stand between words far more often than in them."""


@dataclass(frozen=True)
class Grammar:
    """A language's function words, and those among them that a phrase may begin or end with."""

    words: frozenset[str]
    opening: frozenset[str]
    """As in `not working`, which would mean the opposite without."""
    closing: frozenset[str]
    """As in `top up`."""

    def is_content(self, word: str) -> bool:
        """Whether a word can name a subject. A number cannot, nor can a letter of an alphabet."""
        is_letter = len(word) == 1 and word.lower() != word.upper()
        return word not in self.words and not is_letter and any(map(str.isalpha, word))

    def is_phrase(self, words: Sequence[str]) -> bool:
        """Whether `words` can stand alone: `custo benefício` can, and `of the` cannot."""
        first, last = words[0], words[-1]
        if len(words) == len(first) == 1:  # One character of an unspaced script is half a word.
            return False
        if len(first) == 1 and "".join(words) in _CHINESE_WORDS:
            return False
        if first in self.opening:
            return self.is_content(last)
        return self.is_content(first) and (self.is_content(last) or last in self.closing)


def _grammar(language: str, words: str, opening: str, closing: str = "") -> Grammar:
    every = STOP_WORDS[language].union(f"{words} {opening} {closing}".split())
    return Grammar(every, frozenset(opening.split()), frozenset(closing.split()))


_EN = _grammar("english", _ENGLISH, _ENGLISH_OPENING, "back down off out over up")
_PT = _grammar("portuguese", _PORTUGUESE, "antes dentro fora não nao nem nunca sem veio")
GRAMMARS = {
    "english": _EN,
    "portuguese": _PT,
    None: Grammar(_EN.words | _PT.words, _EN.opening | _PT.opening, _EN.closing),
}
"""By `language_of`. Texts that are too terse to tell, or mixed, get both."""
