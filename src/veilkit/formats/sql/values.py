"""Find the cells in a value of a row that is more than a plain string or number."""

from collections.abc import Iterator, Sequence

from veilkit.formats.sql import types
from veilkit.formats.sql.dialect import ORACLE, SQLITE, SQLSERVER, UNKNOWN, Dialect
from veilkit.formats.sql.literals import DATE_FUNCTIONS, Literal, read_literal
from veilkit.formats.sql.tokens import Sort, Token, token_at
from veilkit.formats.sql.types import Field, Layout
from veilkit.formats.table import Kind

_TEXT_KINDS = (Kind.TEXT, Kind.JSON, Kind.XML)
_CONSTANTS = {"NULL", "N", "DEFAULT", "TRUE", "FALSE", "INF", "INFINITY", "NAN"}
_KEYWORDS = {*_CONSTANTS, "SYSDATE", "SYSTIMESTAMP", "USER", "SESSION_USER", "CASE", "NEXT", "INTERVAL"}
_PAIRING = {"JSON_OBJECT", "JSON_BUILD_OBJECT", "JSONB_BUILD_OBJECT"}
_JOINING = {
    "CONCAT",
    "CONCAT_WS",
    "COALESCE",
    "IFNULL",
    "JSON_ARRAY",
    "JSON_BUILD_ARRAY",
    "JSONB_BUILD_ARRAY",
}
_CONVERTING = {
    "",
    "CAST",
    "CONVERT",
    "JSON",
    "JSONB",
    "DATE",
    "DATETIME",
    "TIMESTAMP",
    "TO_CLOB",
    "TO_NCLOB",
    "XMLTYPE",
    "TSQL_CONVERT",
    *DATE_FUNCTIONS,
}
_VALUE_ARGUMENT = {"TSQL_CONVERT": 1, "SDO_GEOMETRY": 2}
"""The functions whose first argument is not the value."""
_DECODING = {"REPLACE", "UNISTR", "DECODE", "ST_GEOMFROMTEXT", "GEOMFROMTEXT", "ST_GEOGFROMTEXT"}


def string_field(field: Field, dialect: Dialect) -> Field:
    """The field for a column's quoted cells."""
    if dialect.name == SQLITE or (dialect.name == UNKNOWN and field.type.kind is not Kind.BINARY):
        return field.part("", types.unchecked(field.type))
    if dialect.name in (SQLSERVER, ORACLE) and field.type.kind is Kind.DATE:
        return field.part("", field.type._replace(layout=Layout.WRITTEN_DATE))
    return field


def number_field(field: Field, is_whole: bool) -> Field:
    """The field for a column's unquoted numbers."""
    kind = field.type.kind
    fits = kind in (Kind.DECIMAL, Kind.FIXED, Kind.TEXT) or (kind is Kind.INTEGER and is_whole)
    if fits and field.type.layout is Layout.PLAIN:
        return field
    return field.part("", types.INTEGER if is_whole else types.DECIMAL)


def place_literal(literal: Literal, field: Field, dialect: Dialect) -> tuple[Field, Literal]:
    if literal.is_number:
        return number_field(field, str(literal.value).lstrip("-").isdigit()), literal
    if isinstance(literal.value, str):
        return string_field(field, dialect), literal
    if field.type.kind in _TEXT_KINDS and (text := literal.as_text()):
        return field, text
    if field.type.layout in (Layout.BYTES, Layout.GEOMETRY):
        return field, literal
    # A few bytes in a column of numbers or bits are a number.
    is_bits = field.type.kind in (Kind.FIXED, Kind.INTEGER) and dialect.name != SQLITE
    if is_bits or (field.type.kind is Kind.UNTYPED and len(literal.value) == 1):
        return field.part("", types.SqlType(Kind.FIXED)), literal._replace(value=literal.value.hex())
    return field.part("", types.BINARY), literal


def cells_in(
    tokens: Sequence[Token], field: Field, dialect: Dialect
) -> Iterator[tuple[Field | None, Literal]]:
    """Each literal of an expression, with its field; with None for a mere argument, such as a format."""
    calls: list[_Call] = [_Call("", field)]
    is_joined = any(token.word == "||" for token in tokens)
    for position, token in enumerate(tokens):
        call = calls[-1]
        if token.word in ("(", "["):
            calls.append(call.enter(token_at(tokens, position - 1).word, token.word, dialect))
        elif token.word in (")", "]") and len(calls) > 1:
            calls.pop()
        elif token.word == ",":
            call.argument += 1
        elif token.word in ("AS", "::", "USING"):
            call.in_type = True
        elif literal := read_literal(tokens, position, dialect):
            owner = call.field_of(literal)
            if owner is None:
                yield None, literal
            elif isinstance(literal.value, str) and (is_joined or call.is_computed(owner)):
                yield owner.part("", types.DECIMAL if literal.is_number else types.TEXT), literal
            else:
                yield place_literal(literal, owner, dialect)


class _Call:
    """A function call, constructor or pair of parentheses that is still open."""

    def __init__(self, function: str, field: Field | None) -> None:
        self.function, self.field = function, field
        self.argument, self.in_type, self._key = 0, False, "*"

    def enter(self, before: str, bracket: str, dialect: Dialect) -> "_Call":
        function = "ARRAY" if bracket == "[" else before if before.isidentifier() else ""
        field = None if self.in_type else self._argument_field()
        if field and function and dialect.name == ORACLE:
            # Oracle builds an object or a collection by calling its type.
            function = {Layout.COMPOSITE: "ROW", Layout.ARRAY: "ARRAY"}.get(field.type.layout, function)
        elif function == "CONVERT" and dialect.name == SQLSERVER:
            function = "TSQL_CONVERT"
        if field and function == "ARRAY":
            is_array = field.type.layout is Layout.ARRAY
            field = field.part("", field.type.members[0][1]) if is_array else field
        return _Call(function, field)

    def field_of(self, literal: Literal) -> Field | None:
        if self.function in _PAIRING and self.argument % 2 == 0:
            self._key = (
                literal.value if isinstance(literal.value, str) and literal.value.isidentifier() else "*"
            )
        return self._argument_field()

    def is_computed(self, field: Field) -> bool:
        """True where the column's type says nothing of the literal, as in `nextval('ids')`."""
        passes_through = self.function in _CONVERTING or self.function in _DECODING
        holds_members = self.function in ("ARRAY", "ROW", "POINT", "SDO_POINT_TYPE")
        return not passes_through and not holds_members and field.type.kind is not Kind.TEXT

    def _argument_field(self) -> Field | None:
        field = self.field
        if field is None:
            return None
        if self.function in _PAIRING:
            return field.part(self._key, types.TEXT) if self.argument % 2 else None
        if self.function in _VALUE_ARGUMENT:
            return field if self.argument == _VALUE_ARGUMENT[self.function] else None
        if self.function in ("POINT", "ST_POINT", "ST_MAKEPOINT", "SDO_POINT_TYPE") and self.argument < 2:
            return field.part(("longitude", "latitude")[self.argument], types.DECIMAL)
        if self.function == "ROW" and self.argument < len(field.type.members):
            return field.part(*field.type.members[self.argument])
        takes_many = self.function in _JOINING or self.function in ("ARRAY", "ROW", "")
        return field if takes_many or self.argument == 0 else None


def is_bare_text(tokens: Sequence[Token]) -> bool:
    """True for a value that no server would take, such as a name without its quotes."""
    if any(
        token.sort not in (Sort.WORD, Sort.MARK, Sort.NUMBER) or token.word in ("(", "[") for token in tokens
    ):
        return False
    words = [token.word for token in tokens if token.sort is Sort.WORD]
    if (
        not words
        or tokens[0].word in ("@", ":", "$", "&", "NEW", "OLD")
        or words[-1] in ("NEXTVAL", "CURRVAL")
    ):
        return False
    return not (
        words[0] in _KEYWORDS
        or words[0].startswith(("CURRENT_", "LOCAL", "UTC_", "0B"))
        or "::" in {t.word for t in tokens}
    )
