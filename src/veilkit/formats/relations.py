"""Whole rows and the keys between tables, for the policy's rules on which rows stay and which are masked."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntFlag
from typing import Any, NamedTuple, Protocol

TableName = tuple[str, str]
"""A schema, which may be empty, and a table, in lower case. Columns are named in lower case here too."""


class Ignored(IntFlag):
    """The differences that a database overlooks when it compares two texts of a column."""

    NOTHING = 0
    CASE = 1
    PADDING = 2
    """Spaces at the end."""
    ACCENTS = 4

    def normal(self, text: str) -> str:
        """The one spelling that stands for all that are equal to this one.

        >>> (Ignored.CASE | Ignored.PADDING | Ignored.ACCENTS).normal("José  ")
        'jose'
        """
        flags = self.value
        if flags & 4 and not text.isascii():
            letters = (
                char for char in unicodedata.normalize("NFD", text) if not "\u0300" <= char <= "\u036f"
            )
            text = unicodedata.normalize("NFC", "".join(letters))
        text = text.rstrip(" ") if flags & 2 else text
        return text.lower() if flags & 1 else text


class ForeignKey(NamedTuple):
    columns: tuple[str, ...]
    parent: TableName
    parent_columns: tuple[str, ...]


class Relation(NamedTuple):
    name: TableName
    columns: Mapping[str, Ignored]
    """Empty for a table whose rows come without its definition."""
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    required: Collection[str] = ()
    """The columns that cannot be null."""
    keys: Collection[str] = ()
    """The columns that are unique, or part of a key."""
    numbers: Collection[str] = ()
    """The columns in which `1` and `1.0` are one value."""


class Rows(NamedTuple):
    """Some rows of one table, as they were before masking."""

    table: TableName
    size: int
    names: Sequence[str]
    column: Callable[[str], Sequence[Any]]
    """From one of `names`, a cell for each row: str, bytes, None, or `COMPUTED`."""


COMPUTED = Ellipsis
"""The cell of a row in which a script has an expression, such as a subquery."""

RowReader = Callable[[Collection[TableName], Callable[[Rows], None]], None]
"""Reads the input once more, and calls the function with all the rows of the tables that are named."""


class RowPlan(Protocol):
    """Says what becomes of any rows, by their values alone. Rows are numbered from 0 within `Rows`."""

    def covers(self, table: TableName) -> bool:
        """False where all of a table's rows stay and are masked, so that nothing else need be asked."""

    def may_remove(self, table: TableName) -> bool: ...

    def empties(self, table: TableName) -> bool: ...

    def removed(self, rows: Rows) -> Collection[int]: ...

    def nulled(self, rows: Rows) -> Mapping[str, Collection[int]]:
        """By column, the rows whose reference to a removed row is set to null."""

    def spared(self, rows: Rows) -> Mapping[str, Collection[int]]:
        """By column, the rows whose cell stays as it is."""

    def is_spared_key(self, table: TableName, column: str, value: Any) -> bool:
        """True for a key that a spared row keeps, and which no other may therefore be replaced with."""


class TableRules(Protocol):
    """The `tables` part of a policy."""

    @property
    def selects_rows(self) -> bool: ...

    def ignores_checks(self, table: str) -> bool: ...

    def plan(self, relations: Sequence[Relation], read: RowReader) -> RowPlan: ...
