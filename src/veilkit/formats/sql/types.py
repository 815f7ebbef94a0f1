"""What a column's SQL type lets it hold."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from veilkit.formats.relations import Ignored
from veilkit.formats.sql.checks import VALUE, Check
from veilkit.formats.sql.dialect import MYSQL, ORACLE, POSTGRESQL, SQLITE, SQLSERVER, Dialect
from veilkit.formats.sql.tokens import Sort, Token, dotted_name
from veilkit.formats.table import CellCheck, Column, Kind


class Layout(Enum):
    """How a cell holds the values that an editor should see."""

    PLAIN = auto()
    ARRAY = auto()
    COMPOSITE = auto()
    HSTORE = auto()
    BYTES = auto()
    GEOMETRY = auto()
    HEX_POINT = auto()
    LABEL = auto()
    """One of an enum's labels."""
    LEXEMES = auto()
    """A tsvector: the words of its row's other cells, stemmed."""
    WRITTEN_DATE = auto()
    """A date that need not be written year first."""
    UNKNOWN = auto()
    UNCHECKED = auto()
    """SQLite stores any value under any type."""


WHOLE_CELLS = (Layout.PLAIN, Layout.WRITTEN_DATE, Layout.UNKNOWN, Layout.UNCHECKED)
"""The layouts in which an editor sees each cell as the table's checks do."""


class SqlType(NamedTuple):
    kind: Kind
    width: int | None = None
    maximum: int | None = None
    layout: Layout = Layout.PLAIN
    members: tuple[tuple[str, "SqlType"], ...] = ()
    """A composite's attributes, or an array's one nameless element."""
    checks: tuple[CellCheck, ...] = ()
    """Those of a domain, and what else the type asks of a value."""
    ignores: Ignored = Ignored.NOTHING
    may_be_text: bool = False
    """For BINARY and VARBINARY, in which applications often keep text."""
    labels: tuple[str, ...] = ()
    """Of an enum, or of MySQL's SET."""
    domain: str = ""
    """The name of the domain that gave it its checks."""

    @property
    def is_checked_by_editor(self) -> bool:
        """An editor sees the whole of each cell, and so can hold its replacement to the column's checks."""
        return self.may_be_text or (self.layout in WHOLE_CELLS and self.kind not in (Kind.JSON, Kind.XML))

    def distinct_label(self, old: str, new: str) -> str:
        """A masked label ends in its position, as no server takes two labels that are the same.

        >>> inbox = LABEL._replace(labels=("a@b.org", "none", "c@d.org"))
        >>> inbox.distinct_label("none,c@d.org", "none,<EMAIL>")
        'none,<EMAIL>3'
        """
        if old in self.labels:
            return new if new == old else f"{new}{self.labels.index(old) + 1}"
        olds, news = old.split(","), new.split(",")
        return ",".join(map(self.distinct_label, olds, news)) if 1 < len(olds) == len(news) else new


class Field(NamedTuple):
    column: Column
    type: SqlType

    def part(self, name: str, part_type: SqlType) -> "Field":
        """The field of something inside this one's cells or, with no name, of its cells of another type."""
        column = self.column._replace(kind=part_type.kind, width=part_type.width, maximum=part_type.maximum)
        if name:
            column = column._replace(name=f"{column.title}.{name}", unique=False, key=False, references=None)
        if self.type.may_be_text and part_type.kind is Kind.TEXT:
            column = column._replace(checks=(*part_type.checks, *(column.checks or ())))
        elif name or self.type.layout not in WHOLE_CELLS:
            column = column._replace(checks=part_type.checks, ignores=part_type.ignores)
        return Field(column, part_type)


UNKNOWN = SqlType(Kind.UNTYPED, layout=Layout.UNKNOWN)
TEXT = SqlType(Kind.TEXT)
INTEGER = SqlType(Kind.INTEGER, maximum=2**63 - 1)
DECIMAL = SqlType(Kind.DECIMAL)
BINARY = SqlType(Kind.BINARY)
BYTES = SqlType(Kind.BINARY, layout=Layout.BYTES)
LEXEMES = SqlType(Kind.FIXED, layout=Layout.LEXEMES)
LABEL = SqlType(Kind.FIXED, layout=Layout.LABEL)


def _value_check(description: str, function: str, *arguments: object) -> Check:
    cell = ("column", VALUE, Kind.TEXT, Ignored.NOTHING)
    return Check.of(description, (function, cell, *(("value", argument) for argument in arguments)))


class _SameLayout(NamedTuple):
    """For a type with a syntax of its own: only letters and digits may change."""

    description: str = "its type"

    @property
    def literals(self) -> list[str]:
        return []

    @property
    def choices(self) -> list[str]:
        return []

    def cell_test(self) -> Callable[[Any, Any], bool]:
        return lambda old, new: new is None or re.sub(r"\w+", "a", old) == re.sub(r"\w+", "a", new)


def byte_limit(width: int | None) -> tuple[Check, ...]:
    size = _value_check("", "OCTET_LENGTH").tree
    return (Check.of(f"its width of {width} bytes", ("<=", size, ("value", width))),) if width else ()


def _each(names: str, value: SqlType) -> dict[str, SqlType]:
    return dict.fromkeys(names.split(), value)


_TYPES = {
    **_each("tinyint int1", SqlType(Kind.INTEGER, maximum=2**7 - 1)),
    **_each("smallint int2 smallserial serial2", SqlType(Kind.INTEGER, maximum=2**15 - 1)),
    **_each("mediumint int3", SqlType(Kind.INTEGER, maximum=2**23 - 1)),
    **_each("int integer int4 serial serial4 oid", SqlType(Kind.INTEGER, maximum=2**31 - 1)),
    **_each("bigint int8 bigserial serial8", INTEGER),
    **_each("float float4 float8 real double numeric decimal dec number binary_float binary_double", DECIMAL),
    **_each("char character nchar national bpchar varchar nvarchar varchar2 nvarchar2 varying", TEXT),
    **_each("text mediumtext longtext ntext clob nclob long string", TEXT),
    "tinytext": SqlType(Kind.TEXT, 255),
    "name": SqlType(Kind.TEXT, 63),
    **_each("date datetime datetime2 datetimeoffset smalldatetime timestamp timestamptz", SqlType(Kind.DATE)),
    **_each("inet macaddr macaddr8 inet4 inet6", SqlType(Kind.NETWORK)),
    **_each("uuid uniqueidentifier", SqlType(Kind.UUID)),
    **_each("json jsonb", SqlType(Kind.JSON)),
    "xml": SqlType(Kind.XML),
    **_each("bytea blob tinyblob mediumblob longblob binary varbinary image raw", BYTES),
    **_each(
        """bool boolean bit varbit time timetz interval year money smallmoney pg_lsn regclass
        regconfig vector halfvec int4range int8range numrange daterange tsrange tstzrange line lseg box
        path polygon circle linestring multipoint multilinestring multipolygon
        geometrycollection geomcollection""",
        SqlType(Kind.FIXED),
    ),
    **_each("enum set", LABEL),
    **_each("point geometry geography sdo_geometry", SqlType(Kind.UNTYPED, layout=Layout.GEOMETRY)),
    "tsvector": LEXEMES,
    "citext": TEXT._replace(ignores=Ignored.CASE),
    "cidr": SqlType(Kind.NETWORK, checks=(_value_check("its type (cidr)", "IS_NETWORK"),)),
    **_each("tsquery lquery ltxtquery jsonpath", TEXT._replace(checks=(_SameLayout(),))),
    **_each("isbn isbn13 issn issn13 ismn ean13 upc cube seg", SqlType(Kind.FIXED)),
    "sysname": SqlType(Kind.TEXT, 128),
    "xmltype": SqlType(Kind.XML),
    # Older servers take no hyphen in a label, so a value gains none.
    "ltree": TEXT._replace(
        checks=tuple(_value_check("its type (ltree)", "REGEXP", form) for form in (r"^[\w.-]*$", "^[^-]*$"))
    ),
    "hstore": SqlType(Kind.UNTYPED, layout=Layout.HSTORE),
}
_PADDED = ("char", "character", "nchar", "bpchar")
_OF_AN_EXTENSION = UNKNOWN._replace(checks=(_value_check("its type", "REGEXP", "^[^<>*]*$"),))
"""A type that veilkit does not know may have a syntax of its own, in which a tag would not load."""
_EXACT_NUMBERS = ("numeric", "decimal", "dec", "number")


def read_type(tokens: Sequence[Token], dialect: Dialect, defined: Mapping[str, SqlType]) -> SqlType:
    """From the nested tokens of a type and nothing more. `defined` has the script's own types."""
    name = "".join(dotted_name(tokens, 0)[0][-1:]).lower()
    words = {token.word for token in tokens}
    group = next((token.inner for token in tokens if token.sort is Sort.GROUP), ())
    sizes = [int(token.text) for token in group if token.text.isdecimal() and len(token.text) < 10]
    found = defined.get(name) or _TYPES.get(name, UNKNOWN)
    if name in defined:
        pass
    elif found in (TEXT, BYTES) and name != "text":
        found = _with_size(found, name, words | {token.word for token in group}, sizes, dialect)
    elif found is UNKNOWN and name and dialect.name == POSTGRESQL:
        found = _OF_AN_EXTENSION
    elif name == "timestamp" and dialect.name == SQLSERVER:
        found = SqlType(Kind.FIXED)  # a row's version number
    elif name in _EXACT_NUMBERS and sizes and dialect.name != SQLITE:
        digits = sizes[0] - sum(sizes[1:2])
        is_whole = 0 < digits == sizes[0] <= 1000
        found = SqlType(Kind.INTEGER, maximum=10**digits - 1) if is_whole else DECIMAL._replace(width=digits)
    elif found.maximum and (dialect.name == SQLITE or (dialect.name == MYSQL and name == "serial")):
        found = INTEGER
    elif found.maximum and words & {"UNSIGNED", "ZEROFILL"}:
        found = found._replace(maximum=2 * found.maximum + 1)
    return array_of(found) if words & {"[", "ARRAY"} else found


def _with_size(found: SqlType, name: str, words: set[str], sizes: Sequence[int], dialect: Dialect) -> SqlType:
    found = found._replace(width=sizes[0] if sizes else None, may_be_text=name in ("binary", "varbinary"))
    if name in _PADDED and "VARYING" not in words and dialect.name in (POSTGRESQL, ORACLE):
        found = found._replace(ignores=Ignored.PADDING)
    if dialect.name == ORACLE and name in ("varchar2", "varchar") and "CHAR" not in words:
        found = found._replace(checks=byte_limit(found.width))
    return found


def array_of(element: SqlType) -> SqlType:
    return element._replace(layout=Layout.ARRAY, members=(("", element),), checks=())


def unchecked(declared: SqlType) -> SqlType:
    """The type of the strings in a column of a database that enforces no types."""
    if declared.kind is Kind.BINARY:
        return TEXT
    if declared.kind in (Kind.TEXT, Kind.UNTYPED, Kind.JSON, Kind.XML) or declared.layout is not Layout.PLAIN:
        return declared
    return declared._replace(layout=Layout.UNCHECKED)
