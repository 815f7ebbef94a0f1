"""What the name of a column or a table says, in English, Chinese or pinyin and in any case style."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from veilkit.core.config import Setting
from veilkit.core.data import CORPORA
from veilkit.detect.fields import field_type
from veilkit.detect.ner.homonyms import ordinary_words
from veilkit.entities import types_where
from veilkit.text.folding import fold
from veilkit.text.words import split_words

Words = tuple[str, ...]

PLACE_TYPES = types_where(lambda type: type.is_place)
"""Personal only where the place is a person's."""

_WRAPPER = re.compile(r"\.\$(?:date|number\w+)")  # MongoDB's
_REMARK = re.compile(r"(?<=.)[(（\[【].*")
# Any other entry counts only as a whole word: "hotel" does not end in "tel", nor "itemname" in "mname".
_MAY_BE_GLUED = re.compile(
    r"(?!.name$).{5,}|name|addr|date|time|type|code|note|pwd|mima|xm|dh|dz|je|mc|bz|sjh|sfzh|zjhm"
)
_MAX_NAME_CHARS = 64
_VALUE_MARK = re.compile(r"^\W*\d|\d{3}|@|[:：]\s*\S|(?i:[a-z] (street|apartment)$)")
_ROLES = ("names", "people", "prose", "figures", "descriptions", "labels", "things")
_NUMBERS = ("no", "num", "number", "nbr", "号", "号码")
_NUMBERINGS = (*_NUMBERS, "id", "code", "ref", "key", "编号", "编码")
_NUMBERED_TYPES = types_where(lambda type: type.is_number)
_DOCUMENT_TYPES = types_where(lambda type: type.is_document)
_PREPOSITIONS = ("with", "without", "including", "for", "in", "at", "on", "as", "if", "to", "used")
_KEY_ENDINGS = ("id", "ids", "no", "key", "by")
_ANYONES_NAME = ("fullname", "名字")
_LEADING_TYPES = types_where(lambda type: type.is_contact and not type.has_any_shape)
_MADE_UP = re.compile(r"[a-z]?|col|column|field|var|unnamed|列|字段")
_TABLE_PREFIX = re.compile(r"^(tbl?|t$)")


class Meaning(NamedTuple):
    role: str
    """`type`, one of `_ROLES`, or empty for a name that says nothing."""
    type: str | None = None
    owner: str = ""
    """`person` or `thing`, where the words before the head say whose it is; `other` for unknown words."""
    weak: bool = False
    """The name has other meanings too, so the values must bear it out."""


@lru_cache(maxsize=1 << 14)
def column_meaning(name: str) -> Meaning:
    """Judge the last part of a path, with the help of its parent.

    >>> column_meaning("homePhone2").type, column_meaning("name.first").type, column_meaning("is_mobile").type
    ('PHONE', 'PERSON', None)
    >>> column_meaning("product.name").owner, column_meaning("收货人名称").owner
    ('thing', 'person')
    """
    *parents, words = [_words(part) for part in _REMARK.sub("", _WRAPPER.sub("", name)).split(".")]
    if len(words) > 1 and (words[0] in _lists()["flags"] or words[0] + words[1] in _lists()["flags"]):
        return Meaning("labels")
    meaning = _meaning(words)
    if parents and not meaning.type:
        # Only the two together may say it, as in phone.number and Tel.No.
        joined, parent = _meaning(parents[-1] + words), _meaning(parents[-1])
        if joined.type or (not meaning.role and (parent.type or not words or joined == parent)):
            meaning, parents = joined if joined.type else parent, parents[:-1]
    if parents and not meaning.owner:
        subjects = [_subject(parent, meaning.type in PLACE_TYPES) for parent in reversed(parents) if parent]
        nearest = next(filter(None, subjects if meaning.type else subjects[:1]), "")
        return meaning._replace(owner=nearest)
    return meaning


@lru_cache(maxsize=1 << 12)
def table_subject(name: str, of_place: bool = False) -> str:
    """`person`, `thing`, or nothing where the name does not tell.

    >>> [table_subject(name) for name in ("t_user_info", "customer_types", "员工信息表", "orders")]
    ['person', 'thing', 'person', '']
    """
    return _subject(_words(name), of_place)


@lru_cache(maxsize=1 << 14)
def meaning_in(table: str, name: str) -> Meaning:
    """Judge a name that may start with a short form of its table's, or run two words together.

    >>> meaning_in("patient", "ptel").type, meaning_in("doctors", "docname"), meaning_in("h", "hotel").type
    ('PHONE', Meaning(role='names', type=None, owner='', weak=False), None)
    """
    meaning, words = column_meaning(name), _words(name)
    table_words = [_TABLE_PREFIX.sub("", word) for word in _words(table)]
    if table_subject(table) == "thing" and "".join(words) in [word[:1] + "name" for word in table_words]:
        return Meaning("names", owner="thing")  # in `films`, fname is no first name
    if meaning.type or not words or "." in name:
        return meaning
    if own := _meaning_by_table(table, "".join(words)):
        return own
    if len(words) > 1 and any(words[-1] in _singulars(word) for word in table_words):
        turned = _meaning((words[-1], *words[:-1]))  # in `voters`, email_voter
        if _subject(words[-1:]) == "person" and (turned.type or turned.role == "names"):
            return turned
    if table_words and words[-1] in _NUMBERS:
        joined = _meaning((table_words[-1].removesuffix("s"), *words))  # phones.number
        if joined.type in _NUMBERED_TYPES and joined.type != "RECORD_ID":
            return joined._replace(weak=True)
    if meaning.role and meaning.owner != "other":
        return meaning

    def is_short_form(start: str) -> bool:
        return any(word.startswith(start) for word in table_words)

    *before, last = words
    is_qualified = bool(before) and not _ending(words[:1], _lists()["personal_tables"])
    if is_qualified and is_short_form(before[0]) and (rest := _meaning(words[1:])).role == "names":
        return rest
    for cut in range(1, len(last) - 1) if last not in ordinary_words() else ():
        start, rest = last[:cut], _meaning((last[cut:],))
        is_own = is_short_form(start)
        if rest.role == "names" and is_own and not rest.owner:
            return rest
        if rest.type and not meaning.role:
            if is_own or _subject((start,)) == "person":
                return rest
            if cut == 1 or (cut > 2 and start in ordinary_words()):
                return rest._replace(weak=True)
    return meaning


def _meaning_by_table(table: str, name: str) -> Meaning | None:
    """Bare names that only their table explains: `api_tokens.key`, `messages.from`, `tracks.composer`."""
    lists = _lists()
    if name in lists["contents"] and column_meaning(table).type == "SECRET":
        return Meaning("type", "SECRET", weak=name != "code")
    if name in ("from", "to") and mentions(table, "correspondence"):
        return Meaning("people")
    if not lists["credits"].isdisjoint(_singulars(name)) and is_of_works(table):
        return Meaning("labels", owner="thing")
    return None


@lru_cache(maxsize=1 << 12)
def is_of_works(table: str) -> bool:
    """True for a catalogue of books, films or music, whose titles and credits are published."""
    lists = _lists()
    stems = _without_endings(_words(table), lists["table_endings"])
    found = (_ending(stem, lists["works"], glued=False) for stem, _ in stems)
    # A log book, a bug track and a photo album are none.
    return any(not front or _ending(front, lists["collections"]) for _, front in filter(None, found))


@lru_cache(maxsize=1 << 12)
def names_a_document(name: str) -> bool:
    """True for a document's name, even one that ends as a key's does.

    >>> [names_a_document(name) for name in ("doc_id", "ssn_key", "citizen_code", "user_id", "document_type")]
    [True, True, True, False, False]
    """
    words = _words(name.rpartition(".")[2])
    stem = (_ending(words, _NUMBERINGS) or ("", words))[1]
    if _ending(stem, _lists()["identity_papers"]):
        return True
    return bool(stem) and _meaning(stem).type in _DOCUMENT_TYPES


@lru_cache(maxsize=1 << 12)
def may_number_a_person(name: str) -> bool:
    """True for the name of a document, and for a number of nothing that we know.

    >>> [may_number_a_person(name) for name in ("sss_no", "licence", "room_no", "member_no", "dept_id")]
    [True, True, False, False, False]
    """
    words = _words(name.rpartition(".")[2])
    number, before = _ending(words, (*_NUMBERS, "编号", "序号")) or ("", words)
    if _ending(before, _lists()["documents"]):
        return bool(number) or not ends_in(name, "links")
    if not before or _meaning(before).role or _ending(before, _lists()["numbered"]):
        return False
    return bool(number) or not (words[-1] in ordinary_words() or words[-1].endswith(_KEY_ENDINGS))


def is_nameless(name: str) -> bool:
    """True where there is no header, or one that a program made up: `c3`, `Unnamed: 3`, `列3`."""
    return bool(_MADE_UP.fullmatch("".join(_words(name))))


def is_field_name(text: str) -> bool:
    """True for the name of a column that may be personal, and false for nearly any value."""
    if len(text) > _MAX_NAME_CHARS or _VALUE_MARK.search(text):
        return False
    meaning = column_meaning(text)
    is_person = meaning.role == "names" or (meaning.role, meaning.owner) == ("people", "person")
    return (is_person or bool(meaning.type)) and not meaning.weak


@lru_cache(maxsize=1 << 14)
def ends_in(name: str, list_name: str) -> bool:
    return _ending(_words(name), _lists()[list_name]) is not None


@lru_cache(maxsize=1 << 12)
def qualifier(name: str) -> Words:
    """All but the last word, which `ship_name` and `ship_phone` share."""
    return _words(name.rpartition(".")[2])[:-1]


@lru_cache(maxsize=1 << 12)
def mentions(name: str, list_name: str) -> bool:
    words = _words(name)
    return any(_ending(words[: end + 1], _lists()[list_name]) for end in range(len(words)))


@lru_cache(maxsize=1 << 12)
def refers_to_person(name: str) -> bool:
    """True for a key such as `user_id`."""
    words = _words(name)
    return words[-1:] == ("id",) and _subject(words[:-1]) == "person"


def _meaning(words: Words) -> Meaning:
    meaning = _phrase_meaning(words)
    joint = next((at for at in range(1, len(words) - 1) if words[at] in _PREPOSITIONS), 0)
    if joint and not meaning.type:
        # In "phone number with country code", what comes first says what it is.
        first = _phrase_meaning(words[:joint])
        is_name = first.role == "names" and meaning.role in ("", "things")
        # Any word passes for a password or a login, so the values could not bear such a name out.
        if is_name or first.type not in (None, "SECRET", "ACCOUNT"):
            return first._replace(weak=bool(first.type))
    return meaning


def _phrase_meaning(words: Words) -> Meaning:
    if "of" in words[1:-1]:
        head, owner = words[: words.index("of")], words[words.index("of") + 1 :]
        if head in (("no",), ("num",), ("number",)):
            return Meaning("figures")
        if head and (inner := _meaning(head[:-1] + owner[:1] + head[-1:])).type == "BIRTH_DATE":
            return inner  # "patient date of birth", whatever stands around it
        if head and (turned := _meaning(owner + head)).role:
            return turned
    plain = None
    digested = False
    for stem, ending in _without_endings(words, (*_lists()["decorations"], *_lists()["digests"])):
        digested |= ending in _lists()["digests"]
        meaning = _head_meaning(stem)
        if meaning.type:
            return meaning._replace(type="RECORD_ID") if digested and meaning.type != "SECRET" else meaning
        if plain is None or (not plain.role and not digested):
            plain = meaning
    if (
        len(words) > 1
        and not (plain and plain.role)
        and (first := _head_meaning(words[:1])).type in _LEADING_TYPES
    ):
        return first._replace(weak=True)  # phone_evening
    return plain or Meaning("")


def _head_meaning(words: Words) -> Meaning:
    if _ending(words, _lists()["exceptions"]):
        return Meaning("labels")
    head, before = _ending(words, _heads()) or ("", words)
    role, type_ = _heads().get(head, ("", None))
    owner = _subject(before, type_ in PLACE_TYPES) or ("other" if before else "")
    if role == "names" and _ending(before, _lists()["personal_tables"]):
        owner = "other"  # an address's name is "Home"
    labelled = None if (role, owner) == ("names", "thing") else field_type(" ".join(words))
    if labelled == "PERSON" and role in ("names", "people"):
        return Meaning(role, None, owner if head in _ANYONES_NAME else "person")
    # An entry that holds a label is there to overrule it: "ship address" is no IP address.
    if labelled and not (type_ and (labelled == "ACCOUNT" or field_type(head) == labelled)):
        role, type_ = "type", labelled
    if type_ == "ADDRESS" and _ending(before, _lists()["links"]):
        return Meaning("labels")
    if head in _NUMBERS and not type_ and (numbered := _head_meaning(before)).type in _NUMBERED_TYPES:
        return numbered
    is_numbering = head in _NUMBERINGS and (not type_ or (head == "号码" and not labelled))
    if is_numbering and (owner == "thing" or _ending(before, _lists()["numbered"])):
        return Meaning("figures", None, owner)
    weak = (head, before) if head in _lists()["weak"] else _ending(words, _lists()["weak"], glued=False)
    # "token" may be anything, but not "access token", nor 号码 after 电话.
    is_weak = bool(
        weak
        and not (weak[1] and (field_type(" ".join(weak[1])) or _ending(weak[1], _lists()["secret_kinds"])))
    )
    return Meaning(role, type_, owner, is_weak)


def _subject(words: Words, of_place: bool = False) -> str:
    places = _lists()["places"] if of_place else frozenset()
    for stem, _ in _without_endings(words, _lists()["table_endings"] | places):
        ending = _ending(stem, _subjects())
        if (
            ending
            and ending[0] not in places
            and (ending[0] not in _lists()["table_endings"] or not ending[1])
        ):
            return _subjects()[ending[0]]
    return ""


def _without_endings(words: Words, endings: Collection[str]) -> Iterator[tuple[Words, str]]:
    """The words, and then less and less of them, each time with the ending that was taken off."""
    yield words, ""
    while (found := _ending(words, endings, glued=False)) and found[1]:
        ending, words = found
        yield words, ending


def _ending(words: Words, entries: Collection[str], glued: bool = True) -> tuple[str, Words] | None:
    """The longest entry that the words end in, and the words before it."""
    for position, word in enumerate(words):
        rest = "".join(words[position + 1 :])
        for cut in range(len(word) if glued and not rest else 1):
            for entry in _singulars(word[cut:] + rest):
                if entry in entries and (not cut or (cut > 1 and _may_be_glued(entry, word))):
                    return entry, (*words[:position], word[:cut]) if cut else words[:position]
    return None


def _may_be_glued(entry: str, word: str) -> bool:
    """A donation is no nation, nor a transaction an action: as things, their names would go unread."""
    return bool(_MAY_BE_GLUED.fullmatch(entry)) and not (
        entry in _lists()["things"] and word in ordinary_words()
    )


def _singulars(word: str) -> tuple[str, ...]:
    if not word.endswith("s") or len(word) < 4:
        return (word,)
    return word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"


def _words(name: str) -> Words:
    return split_words(fold(name[-100:]).text)


@cache
def _vocabulary() -> dict[str, Setting]:
    return {
        key.text(): value
        for key, value in Setting.read(CORPORA / "columns" / "words.yaml", shipped=True).pairs()
    }


def _entries(setting: Setting) -> frozenset[str]:
    return frozenset(text.replace(" ", "") for text in setting.texts())


@cache
def _lists() -> dict[str, frozenset[str]]:
    return {name: _entries(setting) for name, setting in _vocabulary().items() if name != "types"}


@cache
def _heads() -> dict[str, tuple[str, str | None]]:
    heads: dict[str, tuple[str, str | None]] = dict.fromkeys(_lists()["links"], ("labels", None))
    heads |= {entry: (role, None) for role in reversed(_ROLES) for entry in _lists()[role]}
    for type_, entries in _vocabulary()["types"].pairs():
        heads |= dict.fromkeys(_entries(entries), ("type", type_.text()))
    return heads


@cache
def _subjects() -> dict[str, str]:
    # A table of accounts may be a ledger's, or a list of companies.
    people = (_lists()["people"] | _lists()["personal_tables"]) - {"account"}
    return dict.fromkeys(_lists()["things"], "thing") | dict.fromkeys(people, "person")
