"""Words that carry grammar more than meaning.

Negations (`not`, `never`, `não`, `nunca`) and contrasts (`but`, `mas`) are left out on purpose:
removing them would turn a sentence into its opposite.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

_WORD = re.compile(r"[\w']+")

_ENGLISH = """
a about after all also am an and any are as at be because been before being between both by can
could did do does doing during each for from had has have having he he'd he'll he's her here hers
herself him himself his how i i'd i'll i'm i've if in into is it it's its itself just me my myself
of on once or other our ours ourselves own same shall she she'd she'll she's should so some such
than that that's the their theirs them themselves then there there's these they they'd they'll
they're they've this those through to until us was we we'd we'll we're we've were what when where
which while who whom whose why will with would you you'd you'll you're you've your yours yourself
"""

_PORTUGUESE = """
a à ao aos aquela aquelas aquele aqueles aquilo as às até com como da das de dela delas dele deles
depois do dos e é ela elas ele eles em entre era eram essa essas esse esses esta está estamos estão
estar estas estava estavam este estes estou eu foi fomos for foram fosse fui há isso isto já lhe
lhes me mesmo meu meus minha minhas na nas no nos nós nossa nossas nosso nossos num numa o os ou
para pela pelas pelo pelos por pra qual quando que quem são se seja ser será seu seus sou sua suas
também te tem têm temos tenho ter teu teve tinha tu tua um uma umas uns você vocês
"""

STOP_WORDS = {
    "english": frozenset(_ENGLISH.split()),
    "portuguese": frozenset(_PORTUGUESE.split()),
}

_NEIGHBOURS = (
    "y el la los las del al un una es en con muy pero lo le su más está fue de que a no se por "
    "para como me te este esta",
    "le la les un une et est des du en il je ne pas pour dans très avec au ce qui de que a se me",
    "il lo la le gli un una di del della che non per con in molto ma sono è e a da se come",
    "der die das und ist nicht ein eine ich zu mit den von sehr es auf in an so was also will",
    "de het een en van ik niet dat met op voor zijn is in was we of had",
)
"""The commonest words of Spanish, French, Italian, German and Dutch, which share some of ours."""


def language_of(texts: Iterable[str]) -> str | None:
    """The language in `STOP_WORDS` that the first 500 texts are in, or `None` if it is neither.

    Stop words are at least an eighth of running text in their own language, and more than
    any neighbouring language's.
    """
    seen = Counter(
        word for text in islice(texts, 500) for word in _WORD.findall(text[:500].lower())
    )
    counts = {name: sum(seen[word] for word in known) for name, known in STOP_WORDS.items()}
    rival = max(sum(seen[word] for word in known.split()) for known in _NEIGHBOURS)
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > seen.total() / 8 and counts[best] >= rival else None
