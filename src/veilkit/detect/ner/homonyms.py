"""Words that the tagger takes for names, where the words around them show a thing or a function word."""

import re
from functools import cache

from veilkit.core.data import CORPORA
from veilkit.detect.fields import field_type
from veilkit.text.word_lists import ordinary_words as ordinary_words

_MODEL = CORPORA / "ner" / "model"
_NAMED_LIKE_PEOPLE = {
    *("Ada", "Alexa", "Cassandra", "Dart", "Hudson", "Hugo", "Jackson", "Jenkins"),
    *("Julia", "Kafka", "Loki", "Maven", "Pascal", "Ruby", "Siri", "Travis"),
}
_COMPUTING = re.compile(
    r"(?i)\b(?:deploy|cluster|pipeline|broker|servers?\b|services?\b|database|plugin|compil|install|upgrad|migrat"
    r"|build|api\b|sdk\b)|部署|集群|流水线|服务器|数据库"
)
_ADDRESSED = re.compile(r"(?i)(?:\b(?:ask|tell|told|thanks|cc|hi|dear|by|mrs?|ms|dr)\W{1,2}|@)$")
_CAPITALISED = re.compile(r"[A-Z][A-Za-z]+")
# Each starts with a surname.
_FUNCTION_WORDS = ("方可", "方能", "方才", "何况", "何必", "何时", "于是", "曾经", "任何", "毕竟", "尚未")
# Followed by what she owns, Wendy is a person.
_SHOP = (
    r"(?i)\b(?:(?:trader joe|papa john|papa murphy|jimmy john|jersey mike|ben (?:&|and) jerry)['’]?s"
    r"|(?:sam['’]?s club|dick['’]?s sporting|carl['’]?s jr|victoria['’]?s secret|harris teeter)\b"
    r"|(?<!is )(?<!was )(?:wendy|denny|macy|lowe|arby|kohl|mcdonald|domino|hardee|chili|applebee|zaxby"
    r"|culver|peet|dillard|cabela|sainsbury|nando)['’]s(?= ?(?:$|[,.;)#*-]|\d|pizza|restaurant|store)))"
)
_LOCALE = re.compile(r"[a-z]{2,3}[-_][A-Z]{2}")
_REACH, _SHOP_REACH = 100, 20


def is_no_person(passage: str, start: int, end: int) -> bool:
    name = passage[start:end]
    if name in _words("products.txt") or _LOCALE.fullmatch(name):
        return True
    if name.isascii() and any(
        shop.start() <= start and end <= shop.end()
        for shop in re.compile(_SHOP).finditer(passage, max(start - _SHOP_REACH, 0), end + _SHOP_REACH)
    ):
        return True
    if name in _NAMED_LIKE_PEOPLE:
        near = passage[max(start - _REACH, 0) : end + _REACH]
        others = set(_CAPITALISED.findall(near)) - {name}
        if others.isdisjoint(_NAMED_LIKE_PEOPLE) and others.isdisjoint(_words("products.txt")):
            return False
        return bool(_COMPUTING.search(near)) and not _ADDRESSED.search(passage, max(start - 9, 0), start)
    if name.startswith(_FUNCTION_WORDS):
        return passage[start + 2 : start + 4] in ordinary_words()  # 方可进入, but not 方可欣
    # A label announces somebody's data, and is not somebody: NINO, 加V信.
    could_be_label = (name.isupper() and name.isalpha()) or passage.startswith("：", end)
    return could_be_label and len(name) < 5 and field_type(name) is not None


@cache
def _words(file: str) -> frozenset[str]:
    return frozenset((_MODEL / file).read_text("utf-8").split())
