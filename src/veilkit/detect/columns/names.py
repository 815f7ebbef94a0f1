"""What the name of a column or a table says, in English, Chinese or pinyin and in any case style."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from veilkit.detect.columns.vocabulary import (
    Words,
    ending,
    ends_in,
    entries_of,
    mentions,
    section,
    singulars,
    without_endings,
    word_list,
    words_of,
)
from veilkit.detect.fields import field_type
from veilkit.entities import types_where
from veilkit.text.word_lists import ordinary_words

PLACE_TYPES = types_where(lambda type: type.is_place)
"""Personal only where the place is a person's."""

_WRAPPER = re.compile(r"\.\$(?:date|number\w+)|(?:\.Id)?\.Othr\.Id$")  # MongoDB's, and ISO 20022's
_REMARK = re.compile(r"(?<=.)[(（\[【].*")
_MAX_NAME_CHARS, _LONGEST_SHORT_FORM = 64, 3
_VALUE_MARK = re.compile(r"^\W*\d|\d{3}|@|[:：]\s*\S|(?i:[a-z] (street|apartment)$)")
_ROLES = ("names", "people", "prose", "figures", "descriptions", "labels", "things")
_NUMBERS = ("no", "num", "number", "nbr", "号", "号码")
_SERIALS = ("编号", "序号", "bianhao")
_NUMBERINGS = (*_NUMBERS, "id", "code", "ref", "key", "编号", "编码")
_NUMBERED_TYPES = types_where(lambda type: type.is_number)
_DOCUMENT_TYPES = types_where(lambda type: type.is_document)
_PREPOSITIONS = ("with", "without", "including", "for", "in", "at", "on", "as", "if", "to", "used")
_KEY_ENDINGS = ("id", "ids", "key", "by")

_LEADING_TYPES = types_where(lambda type: type.is_contact and not type.has_any_shape)
_NUMBERED_PART = re.compile(r"(?i)(^|[\W_])(part|chunk|shard|split|batch|block|file|page)[\W_]*([mr]-)?\d.*")
_RUN_TOGETHER = re.compile(r"(.{3,})(id|date|no|num|number)")
_TABLE_PREFIX = re.compile(r"^(tbl?|t$)")
_TABLE_SUFFIX = re.compile(r"(?i)(?<=[a-z]{3})(tbl|details|master|info)$")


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
    *parents, words = [words_of(part) for part in _REMARK.sub("", _WRAPPER.sub("", name)).split(".")]
    if len(words) > 1 and (words[0] in word_list("flags") or words[0] + words[1] in word_list("flags")):
        return Meaning("labels")
    meaning = _meaning(words)
    if meaning.role in ("type", "") and (apart := _taken_apart(words)):
        # `adminid` does not end in a `nid`.
        meaning = meaning if meaning.type and _meaning(apart).type else _meaning(apart)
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
    >>> [table_subject(name) for name in ("parts", "part-00000-3fa9", "users_chunk_2")]
    ['thing', '', 'person']
    """
    return _subject(words_of(_TABLE_SUFFIX.sub("", _NUMBERED_PART.sub("", name))), of_place)


@lru_cache(maxsize=1 << 14)
def meaning_in(table: str, name: str) -> Meaning:
    """Judge a name that may start with a short form of its table's, or run two words together.

    >>> meaning_in("patient", "ptel").type, meaning_in("doctors", "docname"), meaning_in("h", "hotel").type
    ('PHONE', Meaning(role='names', type=None, owner='', weak=False), None)
    """
    meaning, words = column_meaning(name), words_of(name)
    table_words = [_TABLE_PREFIX.sub("", word) for word in words_of(table)]
    if table_subject(table) == "thing" and "".join(words) in [word[:1] + "name" for word in table_words]:
        return Meaning("names", owner="thing")  # in `films`, fname is no first name
    if meaning.type or not words or "." in name:
        return meaning
    if own := _meaning_by_table(table, "".join(words)):
        return own
    if len(words) > 1 and any(words[-1] in singulars(word) for word in table_words):
        turned = _meaning((words[-1], *words[:-1]))  # in `voters`, email_voter
        if _subject(words[-1:]) == "person" and (turned.type or turned.role == "names"):
            return turned
    if table_words and words[-1] in _NUMBERS:
        joined = _meaning((table_words[-1].removesuffix("s"), *words))  # phones.number
        if joined.type in _NUMBERED_TYPES and joined.type != "RECORD_ID":
            return joined._replace(weak=True)
    if meaning.role and meaning.owner != "other":
        return meaning
    return _meaning_after_prefix(words, table_words, meaning)


def _meaning_after_prefix(words: tuple[str, ...], table_words: list[str], meaning: Meaning) -> Meaning:
    """What a name means without a first word or first letters that only qualify it; else `meaning`."""

    def is_short_form(start: str) -> bool:
        return any(word.startswith(start) for word in table_words)

    *before, last = words
    # `stu` in `stu_name` only repeats its table, while `list` in `list_name` says what has that name.
    is_a_word = len(words[0]) > _LONGEST_SHORT_FORM and words[0] in ordinary_words()
    is_qualified = bool(before) and not (is_a_word or ending(words[:1], word_list("personal_tables")))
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
            if (cut == 1 and len(last) > _LONGEST_SHORT_FORM) or (cut > 2 and start in ordinary_words()):
                return rest._replace(weak=True)
    return meaning


def _meaning_by_table(table: str, name: str) -> Meaning | None:
    """Bare names that only their table explains: `api_tokens.key`, `messages.from`, `tracks.composer`."""
    if name in word_list("contents") and column_meaning(table).type == "SECRET":
        return Meaning("type", "SECRET", weak=name != "code")
    if name in ("from", "to") and mentions(table, "correspondence"):
        return Meaning("people")
    if not word_list("credits").isdisjoint(singulars(name)) and is_of_works(table):
        return Meaning("labels", owner="thing")
    return None


@lru_cache(maxsize=1 << 12)
def is_of_works(table: str) -> bool:
    """True for a catalogue of books, films or music, whose titles and credits are published."""
    stems = without_endings(words_of(table), word_list("table_endings"))
    found = (ending(stem, word_list("works"), glued=False) for stem, _ in stems)
    # A log book, a bug track and a photo album are none.
    return any(not front or ending(front, word_list("collections")) for _, front in filter(None, found))


@lru_cache(maxsize=1 << 12)
def names_a_document(name: str) -> bool:
    """True for a document's name, even one that ends as a key's does.

    >>> [names_a_document(name) for name in ("doc_id", "ssn_key", "citizen_code", "user_id", "document_type")]
    [True, True, True, False, False]
    """
    words = words_of(name.rpartition(".")[2])
    stem = (ending(words, _NUMBERINGS) or ("", words))[1]
    if ending(stem, word_list("identity_papers")):
        return True
    return bool(stem) and _meaning(stem).type in _DOCUMENT_TYPES


@lru_cache(maxsize=1 << 12)
def may_number_a_person(name: str) -> bool:
    """True for the name of a document, and for a number of nothing that we know.

    >>> [may_number_a_person(name) for name in ("guild_no", "licence", "room_no", "班级（文本）", "dept_id")]
    [True, True, False, False, False]
    """
    words = words_of(_REMARK.sub("", name).rpartition(".")[2])
    words = _taken_apart(words) or words
    number, before = ending(words, (*_NUMBERS, *_SERIALS)) or ("", words)
    if ending(before, word_list("documents")):
        return bool(number) or not ends_in(name, "links")
    if number in _SERIALS or _meaning(words).role not in (("", "labels", "type") if number else ("",)):
        return False
    if not before or _meaning(before).role or ending(before, word_list("numbered")):
        return False
    return bool(number) or not (words[-1] in ordinary_words() or words[-1].endswith(_KEY_ENDINGS))


@lru_cache(maxsize=1 << 12)
def is_nameless(name: str) -> bool:
    """True where there is no header, or one that says nothing of what the column holds.

    >>> [is_nameless(name) for name in ("", "Unnamed: 3", "列3", "customField_204", "fields.cf7", "value")]
    [True, True, True, True, True, False]
    """
    leaf = name.rpartition(".")[2]
    words = [word for word in words_of(leaf) if not (len(word) == 1 and word.isascii())]
    is_numbered = any(map(str.isdigit, leaf))
    if not words:
        return not column_meaning(name).type and (is_numbered or "." not in name or leaf == "*")
    stems = without_endings(tuple(words), word_list("made_up"))
    return is_numbered and any("".join(stem) in word_list("made_up") for stem, _ in stems)


def is_field_name(text: str) -> bool:
    """True for the name of a column that may be personal, and false for nearly any value."""
    if len(text) > _MAX_NAME_CHARS or _VALUE_MARK.search(text):
        return False
    meaning = column_meaning(text)
    is_person = meaning.role == "names" or (meaning.role, meaning.owner) == ("people", "person")
    return (is_person or bool(meaning.type)) and not meaning.weak


@lru_cache(maxsize=1 << 12)
def qualifier(name: str) -> Words:
    """All but the last word, which `ship_name` and `ship_phone` share."""
    return words_of(name.rpartition(".")[2])[:-1]


@lru_cache(maxsize=1 << 12)
def refers_to_person(name: str) -> bool:
    """True for a key such as `user_id`."""
    words = words_of(name)
    return words[-1:] == ("id",) and _subject(words[:-1]) == "person"


def _taken_apart(words: Words) -> Words | None:
    """The words with the last one split, if that is a known word run together with `id`, `no` or the like."""
    match = _RUN_TOGETHER.fullmatch(words[-1]) if words else None
    return (
        (*words[:-1], *match.groups())
        if match and (match[1] in ordinary_words() or match[1] in _heads())
        else None
    )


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
    for stem, last in without_endings(words, (*word_list("decorations"), *word_list("digests"))):
        digested |= last in word_list("digests")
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
    if ending(words, word_list("exceptions")):
        return Meaning("labels")
    head, before = ending(words, _heads()) or ("", words)
    role, type_ = _heads().get(head, ("", None))
    owner = _subject(before, type_ in PLACE_TYPES) or ("other" if before else "")
    if role == "names" and ending(before, word_list("personal_tables")):
        owner = "other"  # an address's name is "Home"
    elif (role, owner) == ("names", "other") and ending(before, word_list("descriptions"), glued=False):
        owner = "thing"
    labelled = None if (role, owner) == ("names", "thing") else field_type(" ".join(words))
    if labelled == "PERSON" and role in ("names", "people"):
        return Meaning(role, None, owner if head in word_list("full_names") else "person")
    # An entry that holds a label is there to overrule it: "ship address" is no IP address.
    if labelled and not (type_ and (labelled == "ACCOUNT" or field_type(head) == labelled)):
        role, type_ = "type", labelled
    if type_ == "ADDRESS" and ending(before, word_list("links")):
        return Meaning("labels")
    if head in _NUMBERS and not type_ and (numbered := _head_meaning(before)).type in _NUMBERED_TYPES:
        return numbered
    is_numbering = head in _NUMBERINGS and (not type_ or (head == "号码" and not labelled))
    if is_numbering and (owner == "thing" or ending(before, word_list("numbered"))):
        return Meaning("figures", None, owner)
    weak = (head, before) if head in word_list("weak") else ending(words, word_list("weak"), glued=False)
    # "token" may be anything, but not "access token", nor 号码 after 电话.
    is_weak = bool(
        weak
        and not (weak[1] and (field_type(" ".join(weak[1])) or ending(weak[1], word_list("secret_kinds"))))
    )
    return Meaning(role, type_, owner, is_weak)


def _subject(words: Words, of_place: bool = False) -> str:
    places = word_list("places") if of_place else frozenset()
    for stem, _ in without_endings(words, word_list("table_endings") | places):
        noun, before = ending(stem, _subjects()) or ("", ())
        if noun and noun not in places and not (before and noun in word_list("table_endings")):
            return _subjects()[noun]
    return ""


@cache
def _heads() -> dict[str, tuple[str, str | None]]:
    heads: dict[str, tuple[str, str | None]] = dict.fromkeys(word_list("links"), ("labels", None))
    heads |= {entry: (role, None) for role in reversed(_ROLES) for entry in word_list(role)}
    for type_, entries in section("words")["types"].pairs():
        heads |= dict.fromkeys(entries_of(entries), ("type", type_.text()))
    return heads


@cache
def _subjects() -> dict[str, str]:
    # A table of accounts may be a ledger's, or a list of companies.
    people = (word_list("people") | word_list("personal_tables")) - {"account"}
    return dict.fromkeys(word_list("things"), "thing") | dict.fromkeys(people, "person")
