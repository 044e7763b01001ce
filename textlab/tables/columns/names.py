"""The words that people name columns with."""

import re
import unicodedata
from collections.abc import Sequence

_LONGEST_NAME = 300


def words(name: str) -> list[str]:
    """`reviewText`, `Review text` and `review_texts` give the same words, without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_NAME])
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return [word.removesuffix("s") or word for word in re.findall(r"[^\W\d_]+|\d+", bare)]


def _vocabulary(listed: str) -> frozenset[str]:
    return frozenset(word for name in listed.split() for word in words(name))


TEXT = _vocabulary(
    "text review comment message sentence content body tweet feedback description phrase response "
    "answer question post document utterance verbatim opinion sms remark suggestion complaint "
    "observation testimonial texto comentário avaliação avaliações mensagem mensagens frase "
    "resenha opinião opiniões resposta conteúdo descrição observação observações obs sugestão "
    "sugestões reclamação reclamações depoimento relato justificativa "
    "reseña mensaje opiniones observaciones "
    "texte commentaire avis remarque kommentar kommentare anmerkungen testo commento commenti "
    "respuesta réponse antwort risposta "
    "текст отзыв 评论 文本 内容"
)
LABEL = _vocabulary(
    "label sentiment class target polarity intent liked recommend recommended rótulo sentimento "
    "emotion spam toxic sarcasm sarcastic stance emoção "
    "classe polaridade intenção recomenda recomendaria etiqueta sentimiento 标签"
)
CATEGORY = _vocabulary(
    "category categories topic tag theme categoria classificação tema tópico catégorie kategorie"
)
"""These name labels in a training set, and groups in an export."""
RATING = _vocabulary(
    "rating rate rated score star nps csat satisfaction satisfied likely overall grade scale nota "
    "escala estrela avaliação classificação pontuação satisfação satisfeito estrella "
    "puntuación calificación étoile sterne bewertung 评分"
)
RECOMMENDING = _vocabulary("recommend recomendaria indicaria")
"""In a question, these ask for a rating."""
GROUP = _vocabulary(
    "store shop branch location site hotel restaurant company brand product country region state "
    "city market language lang status priority channel source platform device version department "
    "agent assignee sender speaker author user gender age segment plan group condition wave "
    "course role teacher year month loja filial unidade empresa marca produto país região estado "
    "uf cidade idioma situação prioridade canal origem setor departamento atendente vendedor "
    "remetente autor sexo gênero idade grupo turma curso professor ano mês tienda ciudad filiale"
)
IDENTITY = _vocabulary(
    "id index key uuid name username email mail address phone zip postcode url link ip nome "
    "endereço telefone cep cpf código"
)
AMOUNT = _vocabulary(
    "count many number total amount price quantity qty like vote view helpful duration valor preço "
    "quantidade quantos quantas número curtida"
)
DATE = _vocabulary("date time timestamp created updated submitted ts data hora fecha datum")

OPINION = _vocabulary(
    "review comment feedback opinion complaint comentário avaliação resenha opinião reclamação "
    "relato depoimento text texto tweet"
)
REPLY = _vocabulary("reply response answer resposta respuesta réponse antwort risposta")
"""Beside an opinion, these name what the company wrote back."""
DESCRIPTION = _vocabulary("description descrição")
ABOUT_TEXT = _vocabulary("title título reply author language type")
"""With one of these, as in `Review title`, a word of `TEXT` names another column than the text."""
ABOUT_LABEL = _vocabulary("id index name code true gold is")
"""With these, as in `Class Index`, a word of `LABEL` still names the labels."""
LABEL_IF_ALONE = _vocabulary("class classe target")
"""In `Cabin class` and `Target market`, these name no labels."""
FIRST_PERSON = _vocabulary("i my me eu meu minha")

_VERDICTS = _vocabulary(
    "no not none nothing good great nice bad poor wrong slow fast quick excellent love loved best "
    "worst awful terrible sem não nenhum nenhuma nada bom boa ótimo ótima ruim péssimo péssima "
    "excelente rápido rápida lento lenta adorei gostei"
)
"""These make an answer of a column's name: `No comment`, `Great product`."""
_OTHER = _vocabulary(
    "title subject summary customer client guest respondent movie film type column split "
    "prediction confidence evidence note reason motivo título assunto cliente tipo coluna"
)
_NAMES = TEXT | LABEL | CATEGORY | _OTHER
_NAMES |= _vocabulary(
    "id index date time timestamp name author user product rating score star source email url "
    "data nome nota produto store country status amount loja cidade valor"
)
_QUALIFIERS = _vocabulary(
    "of the and or your any other additional further general open ended free full raw original "
    "start end do da de e ou seu sua outro outra geral gerais livre aberta adicionais del "
    "abierta ouverte offene aperta"
)
_QUESTION_START = re.compile(
    r"(please,? |por favor,? )?"
    r"(tell us|describe|explain|(share|give|provide|enter|write|rate|add|list) (us )?(your|any)|"
    r"specify|state (why|your)|"
    r"comment on|leave (a|your|any)|let us know|in your own words|"
    r"conte|descreva|explique|deixe|comente|escreva|diga|avalie|informe|cuéntenos|describa)\b",
    re.IGNORECASE,
)


def field_of(name: str) -> str:
    """The telling end of a nested field's name: `text` of `item.snippet.text`."""
    if not re.fullmatch(r"[^\s.]+(\.[^\s.\d][^\s.]*)+", name[:_LONGEST_NAME]):
        return name
    *parents, last = name.split(".")
    return f"{parents[-1]} {last}" if last in ("value", "label", "name") else last


def is_column_name(cell: str) -> bool:
    """Whether `cell` is made of words that name columns, as in `Comentários do cliente`."""
    if len(cell) >= 40 or cell.rstrip().endswith((".", "!")):
        return False
    found = {word for word in words(cell) if not word.isdigit()} - _QUALIFIERS
    if re.match(r"\d+ ", cell) or (found <= RATING and re.search(r" \d", cell)):
        return False  # `5 stars` and `Nota 10` are answers; `Comment 2` is a name.
    return bool(found) and found <= _NAMES


def has_column_word(cell: str, vocabulary: frozenset[str] = _NAMES) -> bool:
    """Whether a word of `cell` names columns, and none passes a verdict."""
    return not vocabulary.isdisjoint(words(cell)) and _VERDICTS.isdisjoint(words(cell))


def names_a_text(cell: str) -> bool:
    """Whether `cell` is a name for a column of texts, as `Response` is and `Response time` not."""
    is_about_it = not (DATE | {"id"}).isdisjoint(words(cell))
    return is_column_name(cell) and has_column_word(cell, TEXT) and not is_about_it


def names_a_response(cell: str) -> bool:
    """Whether `cell` is what survey tools write under a question, as `Open-Ended Response`."""
    return names_a_text(cell) and not REPLY.isdisjoint(words(cell))


def is_identifier(cell: str) -> bool:
    """Whether `cell` is a name as programs write them: `Q1` or `open_answer`."""
    return is_placeholder(cell) or bool(re.fullmatch(r"[a-z]{1,20}(_[a-z\d]{1,20})+", cell))


def is_placeholder(cell: str) -> bool:
    """Whether `cell` only numbers a column, as `Q1`, `v2` and `column 3` do."""
    numbered = r"(?i)([qvp]|col|column|coluna|var|field|question|pergunta)[ _]?\d{1,3}([._]\w+)?"
    return len(cell) < 40 and bool(re.fullmatch(numbered, cell.strip()))


def is_question(cell: str) -> bool:
    """Whether `cell` asks for an answer, as the columns of a survey do."""
    cell = cell.strip()
    if len(cell) > _LONGEST_NAME:
        return False
    bare = re.sub(r"^\w?\d+[.):]\s*|\s*(\([^()]*\)|\[[^\[\]]*\]|\*)$", "", cell)
    return bare.endswith(("?", "？", ":")) or bool(_QUESTION_START.match(bare))


def unique_names(wanted: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """The `wanted` names, each given a suffix such as `_2` if it is already in use."""
    used = set(taken)
    reserved = set(wanted)
    copies: dict[str, int] = {}
    names = []
    for name in wanted:
        unique = name
        while unique in used or (unique != name and unique in reserved):
            copies[name] = copies.get(name, 1) + 1
            unique = f"{name}_{copies[name]}"
        used.add(unique)
        names.append(unique)
    return names
