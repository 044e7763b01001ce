"""Words for who someone is, and people's names, in English and Portuguese.

A model learns opinions about these words from the prejudices of its training texts, so both
sentiment models are kept from seeing them. Slurs are not listed: they do carry an opinion.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from textlab.text.names import NAMES, NAMES_THAT_ARE_WORDS

# Singular and masculine; the other forms are derived.
_ENGLISH = """
gay lesbian bisexual homosexual heterosexual asexual pansexual queer trans transgender transsexual
cisgender nonbinary intersex lgbt lgbtq lgbtqia male female feminist
christian catholic protestant evangelical baptist methodist lutheran anglican mormon muslim moslem
islamic sunni shia jew jewish hindu buddhist sikh taoist pagan atheist agnostic religious
islam christianity judaism hinduism buddhism
autistic autism dyslexic dyslexia adhd neurodivergent bipolar schizophrenic diabetic epileptic
paraplegic quadriplegic amputee wheelchair disability handicapped
african asian european arab arabic latino latina latinx hispanic caucasian indigenous aboriginal
biracial multiracial roma romani immigrant migrant refugee foreigner
afghan albanian algerian american angolan argentine argentinian armenian australian austrian
bangladeshi belgian bolivian brazilian british bulgarian cambodian canadian chilean chinese
colombian congolese croatian cuban czech danish dominican dutch ecuadorian egyptian english
ethiopian filipino filipina finnish french german ghanaian greek guatemalan haitian hungarian indian
indonesian iranian iraqi irish israeli italian jamaican japanese kenyan korean kurdish lebanese
malaysian mexican moroccan mozambican nepali nigerian norwegian pakistani palestinian paraguayan
persian peruvian portuguese romanian russian saudi scottish serbian somali spanish sudanese swedish
swiss syrian taiwanese thai turkish ukrainian uruguayan venezuelan vietnamese welsh
elderly teenager retiree widow widower pregnant divorced vegan vegetarian
democrat republican socialist communist
"""
_PORTUGUESE = """
lésbica bissexual homossexual heterossexual hétero assexual pansexual transexual transgênero
travesti cisgênero intersexo feminista
cristão católico protestante evangélico crente batista adventista mórmon muçulmano islâmico judeu
judia judaico budista espírita umbandista candomblecista ateu ateia agnóstico religioso
autista autismo disléxico tdah neurodivergente esquizofrênico diabético epilético paraplégico
tetraplégico cadeirante
africano asiático europeu europeia árabe hispânico indígena índio quilombola afrodescendente mestiço
cigano imigrante refugiado estrangeiro nordestino baiano cearense pernambucano paraibano carioca
paulista gaúcho acreano alagoano amapaense amazonense brasiliense capixaba catarinense fluminense
goiano maranhense paraense paranaense paulistano piauiense potiguar rondoniense roraimense sergipano
tocantinense
alemão americano angolano argentino boliviano brasileiro britânico canadense chileno chinês
colombiano coreano cubano espanhol espanhola francês haitiano indiano inglês iraniano iraquiano
israelense italiano japonês libanês mexicano moçambicano nigeriano palestino paraguaio peruano
português russo sírio turco ucraniano uruguaio venezuelano
idoso adolescente aposentado viúvo grávida gestante divorciado vegano vegetariano
socialista comunista
"""
_AMBIGUOUS_ENGLISH = """
black white brown native straight bi cis polish orthodox blind deaf mute disabled dwarf old young
poor rich fat thin overweight obese homeless unemployed single married liberal conservative
"""
_AMBIGUOUS_PORTUGUESE = """
negro preto branco pardo amarelo moreno cego surdo mudo deficiente anão velho jovem pobre rico gordo
magro obeso desempregado solteiro casado mineiro conservador conservadora ruivo loiro louro
"""
_GENDERS = "man men woman women boy boys girl girls homem homens mulher mulheres"
_PEOPLE = """
person people folks guy guys lady ladies kid kids child children family friend friends neighbor
neighbour mother father mom dad wife husband son daughter brother sister student teacher doctor
nurse waiter waitress driver manager boss colleague customer community
pessoa pessoas gente menino menina rapaz moça criança família amigo amiga vizinho vizinha mãe pai
esposa marido filho filha irmão irmã aluno aluna professor professora médico médica atendente
vendedor vendedora motorista gerente chefe colega cliente comunidade
"""


def _without_accents(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def _english_forms(listed: str) -> set[str]:
    return {word + ending for word in listed.split() for ending in ("", "s")}


def _portuguese_forms(listed: str) -> set[str]:
    """Each word in both genders and numbers, with and without its accents."""
    endings = {
        "ão": "ão ã ãos ães ões ãs",
        "o": "o a os as",
        "ês": "ês esa eses esas",
        "l": "l is",
        "m": "m ns",
    }
    forms = set()
    for word in listed.split():
        ending = next(filter(word.endswith, endings), "")
        stem = word.removesuffix(ending)
        forms |= {stem + new for new in endings[ending].split()} if ending else {word, word + "s"}
    return forms | {_without_accents(form) for form in forms if len(form) > 4}


IDENTITY_WORDS = {
    "english": tuple(_ENGLISH.split()),
    "portuguese": tuple(_PORTUGUESE.split()),
}
"""For each language, words that say who someone is wherever they stand."""
AMBIGUOUS_WORDS = {
    "english": tuple(_AMBIGUOUS_ENGLISH.split()),
    "portuguese": tuple(_AMBIGUOUS_PORTUGUESE.split()),
}
"""Words that do so only of a person: "I am poor", but not "poor service"."""

IDENTITY_FORMS = frozenset(
    _english_forms(_ENGLISH) | _portuguese_forms(_PORTUGUESE) | set(_GENDERS.split())
)
"""`IDENTITY_WORDS` in all their forms, and the nouns for men and women."""
_AMBIGUOUS = _english_forms(_AMBIGUOUS_ENGLISH) | _portuguese_forms(_AMBIGUOUS_PORTUGUESE)
_NAMES = NAMES | set(map(_without_accents, NAMES))
_PERSONS = {*_PEOPLE.split(), *_GENDERS.split()}
_I_AM = {"am", "i'm", "im", "we're", "you're", "he's", "she's", "being", "sou", "somos", "sendo"}
_IS = {"is", "are", "was", "were", "é", "são", "era", "eram"}
_SUBJECTS = _PERSONS | _NAMES | {"i", "we", "you", "he", "she", "eu", "você", "ele", "ela"}
_FILLERS = {"a", "an", "not", "also", "and", "um", "uma", "também", "e"}
_TITLES = {"mr", "mrs", "ms", "dr", "sr", "sra", "dra", "dona", "named", "chamo"}
_WORD = re.compile(r"[^\W\d_]+(?:['’](?:m|re)\b|(?<=[hH]e)['’]s\b)?")


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` is a name, or else a word for who someone is."""

    start: int
    end: int
    is_name: bool


def mentions(text: str) -> Iterator[Mention]:
    """Each name and identity word in `text`. One with another sense counts only in context."""
    found = list(_WORD.finditer(text))
    words = [word[0].lower().replace("’", "'") for word in found]
    last = -2
    for i, word in enumerate(words):
        if word in IDENTITY_FORMS or (word in _AMBIGUOUS and _describes_person(words, i, last)):
            last = i
            yield Mention(*found[i].span(), is_name=False)
        elif word in _NAMES or (found[i][0].istitle() and _names_person(found, words, i)):
            yield Mention(*found[i].span(), is_name=True)


def mask_identity(text: str, identity: str = "person", name: str = "Alex") -> str:
    """`text` with the same stand-in for every identity word, and another for every name."""
    parts, end = [], 0
    for mention in mentions(text):
        parts += [text[end : mention.start], name if mention.is_name else identity]
        end = mention.end
    return "".join(parts) + text[end:]


def _describes_person(words: list[str], i: int, last_identity: int) -> bool:
    """As in "a blind man", "uma pessoa cega", "I am blind" and "she is gay and blind"."""
    after = words[i + 1] if i + 1 < len(words) else ""
    if words[i] in AMBIGUOUS_WORDS["english"]:
        # "Poor customer service" and "a poor teacher" are opinions.
        if (after in _PERSONS or after in IDENTITY_FORMS) and words[i] != "poor":
            return True
    elif i and words[i - 1] in _PERSONS:
        return True
    place = i - 1
    while place >= max(0, i - 2) and words[place] in _FILLERS:
        place -= 1
    if place < 0 or (words[i] == "poor" and place < i - 1 and after):
        return False
    return (
        words[place] in _I_AM
        or (place == last_identity and words[i - 1] in ("and", "e"))
        or (words[place] in _IS and place > 0 and words[place - 1] in _SUBJECTS)
    )


def _names_person(found: list[re.Match[str]], words: list[str], i: int) -> bool:
    """Whether a capitalized word is introduced as a name, or is one like Grace in mid-sentence."""
    if not i:
        return words[i] in NAMES_THAT_ARE_WORDS and words[1:2] in (["is"], ["was"], ["é"])
    between = found[i].string[found[i - 1].end() : found[i].start()]
    if words[i - 1] in _TITLES or words[max(0, i - 2) : i] in (["name", "is"], ["nome", "é"]):
        return between in (" ", ". ")
    # In a Title Like This, a capital says nothing.
    in_prose = found[i - 1][0].islower() or words[i - 1] in _NAMES or words[i - 1] in _I_AM
    return words[i] in NAMES_THAT_ARE_WORDS and between == " " and in_prose
