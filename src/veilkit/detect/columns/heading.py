"""What is known of a column without its values: its name, its comment, its declared kind and its table."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from veilkit.detect.columns.hints import Hint, hints_in
from veilkit.detect.columns.names import Meaning, column_meaning, meaning_in, table_subject
from veilkit.detect.columns.resemblance import resembled_type
from veilkit.detect.columns.vocabulary import ends_in, singulars, word_list, words_of
from veilkit.entities import entity
from veilkit.formats.table import Column, Kind

GEOJSON_PROPERTIES = "features.properties."

_FIRST_CLAUSE = re.compile(r".*?(?=[,，;；:：。\n]|(?<=[\u3400-\u9fff])[ -]| (?:for|used|that|which) |$)")
_LAST_DIGITS = re.compile(
    r"(?i)(?:(?:^|\.|card|cc|pan|pm|acct|account|bank|number|phone|ssn)[ _-]?last[ _-]?(?:4|four)"
    r"(?:[ _-]?digits)?|后[四4]位|[卡机]号?尾号)$"
)
_NARROW_KINDS = (Kind.DATE, Kind.UUID, Kind.NETWORK, Kind.FIXED)

_Result = TypeVar("_Result")


class Heading(NamedTuple):
    column: Column
    by_name: Meaning
    comment: str
    """The first clause of the schema's comment, which is often a better name."""
    meaning: Meaning
    """What the name says or, where it says little, the comment."""
    table_subject: str
    """`person`, `thing`, or nothing where the table's name does not tell."""
    hints: tuple[Hint, ...]
    resembles: str | None
    """Where the name says nothing, the type of one that it comes close to."""

    @property
    def table_or_file(self) -> str:
        return "file" if _is_in_a_file(self.column) else "table"

    @property
    def subject(self) -> str:
        """Whose the values are. The column's own name counts before its table's."""
        return self.meaning.owner if self.meaning.owner in ("person", "thing") else self.table_subject


def once_per_column(function: Callable[[Column], _Result]) -> Callable[[Column], _Result]:
    """Remember the results, since the same columns come back with every call on a record."""
    return cast("Callable[[Column], _Result]", lru_cache(maxsize=1 << 14)(function))


@once_per_column
def heading_of(column: Column) -> Heading:
    if column.name.startswith(GEOJSON_PROPERTIES):
        # A feature is a place, unless the file's name says that it is a person.
        table = column.table if table_subject(column.table) == "person" else "features"
        column = column._replace(table=table, name=column.name.removeprefix(GEOJSON_PROPERTIES))
    if _is_in_a_file(column) and _is_any_files_name(column.table):
        column = column._replace(table="")
    by_name = _by_name(column)
    comment = str(_FIRST_CLAUSE.findall(column.comment.strip())[0]).replace(".", " ")
    meaning = _with_comment(by_name, comment, column) if comment else by_name
    if meaning.type and not can_hold(column, meaning.type):
        meaning = Meaning("labels")
    sure_type = None if meaning.weak else meaning.type
    hints = tuple(
        hint for hint in hints_in(column.name) if hint.type != sure_type and can_hold(column, hint.type)
    )
    subject = table_subject(column.table, entity(meaning.type).is_place)
    resembles = None if meaning.role else resembled_type(column.name)
    return Heading(column, by_name, comment, meaning, subject, hints, resembles)


def can_hold(column: Column, type_: str) -> bool:
    """False where a replacement of this type would not load, as a name would not in a column of dates."""
    if column.kind in (Kind.INTEGER, Kind.DECIMAL):
        return not entity(type_).is_proper_name
    return column.kind not in _NARROW_KINDS or column.kind in entity(type_).column_kinds


def is_attribute(column: Column) -> bool:
    """True for the cells of one field in a table of attributes, which are named like `value.phone`."""
    return ends_in(column.name.rpartition(".")[0], "attribute_values")


def _is_in_a_file(column: Column) -> bool:
    """Where nothing declares the columns, the table has the name of a file, which may be anything."""
    return column.kind is Kind.UNTYPED or column.position is None


def _is_any_files_name(name: str) -> bool:
    """True for `report`, `table 2` and `test_file`, which say nothing of what the rows are."""
    return all(not word_list("any_file").isdisjoint(singulars(word)) for word in words_of(name))


def _by_name(column: Column) -> Meaning:
    if _LAST_DIGITS.search(column.name):
        return Meaning("type", "RECORD_ID")
    # `devices.id` is of the same type as the columns called `device_id` that refer to it.
    as_foreign_key = column_meaning(column.table.removesuffix("s") + " id")
    if column.name.lower() == "id" and as_foreign_key.type == "DEVICE_ID":
        return Meaning("type", "DEVICE_ID")
    return meaning_in(column.table, column.name)


def _with_comment(meaning: Meaning, comment: str, column: Column) -> Meaning:
    """The comment decides where the name says little, but makes no key or link personal."""
    said = column_meaning(comment)
    if meaning.type == "ADDRESS" and (ends_in(comment, "exceptions") or said == Meaning("labels")):
        return said
    if not meaning.weak and meaning.role not in ("", "names", "people", "labels", "things"):
        is_vague = meaning.role in ("descriptions", "figures") and column.kind is Kind.TEXT
        return said if is_vague and said.type not in (None, "RECORD_ID") and not said.weak else meaning
    if (meaning.role, said.role) == ("names", "people") and meaning.owner != "thing":
        return Meaning("names", owner="person")
    # The columns that join to a key may have other comments, or none.
    is_key = meaning.role in ("labels", "things") and (
        column.kind is Kind.INTEGER or (said.type == "RECORD_ID" and ends_in(column.name, "keys"))
    )
    if is_key or (said.type == "ADDRESS" and ends_in(column.name, "links")):
        return meaning
    if said.role == meaning.role == "names" and said.owner == "other" and table_subject(column.table):
        return meaning
    says_whose = said.owner and (said.role == "names" or (said.role == "people" and meaning.role != "labels"))
    if said.type or says_whose or (said.role and not meaning.role):
        return said._replace(owner=meaning.owner or said.owner) if said.owner in ("", "other") else said
    return meaning
