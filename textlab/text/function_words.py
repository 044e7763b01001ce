"""Words that cannot name a subject, in English and Portuguese.

These go well beyond the stop words, which must leave a sentence its meaning. A key phrase only has
to say what texts are about, so it can also do without `very`, `get` and `ainda`.
"""

from collections.abc import Sequence

from textlab.text.stop_words import STOP_WORDS

_ANYWHERE = """
above across actually again against ago almost along already although always among another anybody
anyone anything anyway anywhere around away became become below but came come comes done e.g either
else enough especially etc even ever every everybody everyone everything few get gets getting give
go goes going gone got gotten hello here's hey hi however im ive know let let's like likely lot lots
made make makes many may maybe might mine more most much must need needed needs neither none nor
nothing now often oh ok okay one ones only others per perhaps please possible probably quite rather
really said say says see seem seemed seems several since somebody someone something sometimes still
sure take tell thank thanks themselves thing things think though thought thus today toward towards
tried try trying two upon ve very via want wanted wants way well went what's whatever where's
whether who's within yes yet

agora aí ai ainda além algo alguém algum alguma algumas alguns ali ambos antes apenas apesar após
aqui assim ate atrás através bastante bem cá cada caso coisa coisas comigo contra contudo dá da dar
daqui demais desde dessa dessas desse desses desta deste disso dizer dois duas durante eh embora
enfim enquanto então entao entretanto estive esteve estiver etc faz fazem fazer feito fez fica ficar
ficou fiz hoje ir ja la lá lo logo mais mas meio menos mesma mesmas mesmos mim mt mto muita muitas
muito muitos nada nela nele nenhum nenhuma nessa nesse nesta neste ninguém obrigada obrigado onde
outra outras outro outros pode podem poder poderia pois porém porem porque portanto posso pouco pq
pras pro pros quais qualquer quanto quase quer quero realmente sei sempre sendo seria si sido sim so
só sob sobre somente super tal talvez tambem tanto tão tao tb tendo teria tive tiver toda todas todo
todos tudo vai vão vc vcs vem vez vezes voce vou
"""

_OPENING = """
aren't can't cannot cant couldn't didn't didnt doesn't doesnt don't dont hasn't haven't isn't less
never no not too under wasn't weren't without won't wouldn't

antes dentro fora não nao nem nunca sem
"""

OPENING = frozenset(_OPENING.split())
"""May begin a phrase, as in `not working`, since it would mean the opposite without."""
CLOSING = frozenset({"back", "down", "off", "out", "over", "up"})
"""May end a phrase, as in `top up`."""
FUNCTION_WORDS = frozenset(_ANYWHERE.split()).union(OPENING, CLOSING, *STOP_WORDS.values())


def is_content(word: str) -> bool:
    """Whether a word can name a subject. A number cannot, nor can one letter of an alphabet."""
    is_short = len(word) == 1 and word.lower() != word.upper()
    return word not in FUNCTION_WORDS and not is_short and any(map(str.isalpha, word))


def is_phrase(words: Sequence[str]) -> bool:
    """Whether `words` can stand alone: `custo benefício` and `not working` can, `of the` cannot."""
    first, last = words[0], words[-1]
    if first in OPENING:
        return is_content(last)
    return is_content(first) and (is_content(last) or last in CLOSING)
