"""What every structured format speaks: columns, batches of cells, and the editor that they are handed to.

A format reads its source once. It hands cells to an `Editor` a batch at a time, and splices the
cells that came back changed into what it read. With no sink, the same pass is a scan.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple, Protocol

from veilkit.core.splices import Splice
from veilkit.formats.decoding import TextReader
from veilkit.formats.relations import Ignored, TableRules
from veilkit.formats.streams import PathLike, Source

SAMPLE_ROWS = 1000
"""A column is classified on this many of its first cells, so a first batch should be no shorter."""
MAX_DEPTH = 200
MAX_FIELD_CHARS = 1 << 26
DIALECTS = ("postgres", "mysql", "sqlite", "sqlserver", "oracle")
UNMET_CHECK = (
    "has no replacement that is sure to meet {}. Give it another masker under `columns` in the policy or, "
    "if you know that the dump will load, add `tables: {{{}: {{checks: ignore}}}}`"
)

Cells = Sequence[Any]
"""One column's cells, unquoted and unescaped: str, or bytes in a binary column, or None for null."""
Edits = dict[int, list[Any]]
"""All the cells of each column that changed, by its position in the batch.

A cell that changed is unequal to the old one. A null stays null, and a cell becomes null only in a
nullable column whose kind has no empty value. A new cell is valid for its column's kind and limits.
"""


class Kind(StrEnum):
    UNTYPED = "untyped"
    """Text that may stand for anything: CSV, XML, or a dump without its schema."""
    TEXT = "text"
    INTEGER = "integer"
    DECIMAL = "decimal"
    DATE = "date"
    """A date or timestamp, written year first."""
    NETWORK = "network"
    """PostgreSQL's inet, cidr and macaddr."""
    UUID = "uuid"
    JSON = "json"
    XML = "xml"
    BINARY = "binary"
    FIXED = "fixed"
    """Booleans, enums, intervals and the like, in which no other value would load."""
    NAMES = "names"
    """A header's cells, or the keys of the objects at a path: these too can be somebody's data."""


class CellCheck(Protocol):
    """A condition of the schema on the cells of one column. It pickles, and can be hashed."""

    @property
    def description(self) -> str: ...

    @property
    def literals(self) -> list[str]:
        """All the text and numbers that it spells out."""

    @property
    def choices(self) -> list[str]:
        """The values that it lists for the column."""

    def cell_test(self) -> Callable[[Any, Any], bool]:
        """A function of a cell and its replacement, which is true where the replacement is sure to load."""


class Column(NamedTuple):
    """A column that holds several kinds, as in JSON or SQLite, is one `Column` for each kind."""

    table: str
    """Without schema or quotes. The sheet in a workbook; the file's stem for a lone table; or empty."""
    name: str
    """Empty where there is no header. Nested names are joined by dots, and lists add nothing."""
    kind: Kind = Kind.UNTYPED
    width: int | None = None
    """The most characters; for a decimal, the most digits before the point."""
    maximum: int | None = None
    """The largest value of an integer type."""
    nullable: bool = True
    unique: bool = False
    """Unique on its own, which a one-column primary key is too."""
    key: bool = False
    """Part of a primary key, or of a unique constraint over several columns."""
    references: tuple[str, str] | None = None
    """The table and column that a foreign key points to."""
    comment: str = ""
    """What the schema says of it, which often names it better than its name does."""
    position: int | None = None
    """Counted from 1. It tells apart columns whose names are empty or equal."""
    flexible: bool = False
    """The format can write text where this column had a number, as JSON can."""
    provisional: bool = False
    """Its constraints may follow its data, as in pg_dump's output, or are not known at all."""
    checks: tuple[CellCheck, ...] | None = ()
    """None for the values that a check itself lists, which are masked as cells but need not pass it."""
    ignores: Ignored = Ignored.NOTHING

    @property
    def title(self) -> str:
        """Its name or, without one, its position."""
        return self.name or f"#{self.position or 1}"

    @property
    def label(self) -> str:
        """What reports and policies call it.

        >>> Column("customer", "email").label, Column("", "", position=3).label
        ('customer.email', '#3')
        """
        return f"{self.table}.{self.title}" if self.table else self.title


class Batch(NamedTuple):
    """Some rows of one table, column by column. A few thousand rows, or about a megabyte, is a good size."""

    columns: Sequence[Column]
    cells: Sequence[Cells]
    """For each column. It may be empty for one that the editor does not read."""
    line: Callable[[int, int], int]
    """From a column's position and a cell's, the line (or row number) of that cell. Rarely called."""
    rows: Sequence[Sequence[int] | None] | None = None
    """For a column without exactly one cell a row (lists, absent keys): the row of each of its cells."""
    remove: Callable[[Collection[int]], None] | None = None
    """Leaves these rows out of the output. None where the format has no way to."""
    offsets: Sequence[Sequence[int]] | None = None
    """For each column, where its cells start in the text, which tells the objects of a list apart."""

    def rows_of(self, position: int) -> Sequence[int]:
        """The row of each cell of the column at this position."""
        return (self.rows and self.rows[position]) or range(len(self.cells[position]))


class Editor(Protocol):
    """The engine, as a format sees it. While scanning, every method gives its input back unchanged."""

    def declare(self, columns: Sequence[Column]) -> None:
        """Announce columns as soon as they are known, even those of an empty table.

        Call it again with the new `Column` when a constraint follows the data: that raises if what
        was written already breaks it. Columns in a batch need not have been declared.
        """

    def is_field_name(self, text: str) -> bool:
        """True for a known name of a personal field, which marks a header."""

    def reads(self, column: Column) -> bool:
        """False where the cells will not be looked at, so that the format need not make them."""

    def keeps(self, column: Column) -> bool:
        """True where the policy keeps the column, so its cells must not be handed over as text either."""

    def drops(self, column: Column) -> bool:
        """True where the policy drops the column.

        A format that can leave it out does so. Any other need not ask: `edit` empties its cells.
        """

    def edit(self, batch: Batch) -> Edits: ...

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        """Loose text outside any column, such as comments. `names=False`, for code, runs the rules alone."""

    def edit_prose(self, text: str, place: Callable[[int], tuple[int, str]]) -> list[Splice]:
        """One running text: each value's span and replacement, in order. A scan gives the values themselves.

        `place` turns an offset into a number and a label to report, such as `(3, "page 3")`.
        """

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        """Plain text of any length. The editor reads it, and writes the result through `reader.encode`."""

    def keeps_embedded(self, name: str) -> bool:
        """Count an embedded file that cannot be inspected. False means that it must be emptied."""

    def edit_file(self, source: Source, sink: BinaryIO | None) -> None:
        """A whole file inside this one, in any format, plain text included. The sink gets it uncompressed."""


class Options(NamedTuple):
    encoding: str | None = None
    schema: PathLike | None = None
    """A SQL file with the tables of a data-only dump."""
    unmasks: bool = False
    """The output holds real values, so no part of it may wait in a temporary file."""
    spread: Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]] = map
    """A `map` that may use other processes, for parts of a table that can be edited apart.

    The function may hold the editor, and it and the parts must pickle. Its own state may change only on
    the first part, and on a part that shows the editor a new column.
    """
    dialect: str | None = None
    """One of `DIALECTS`, for a SQL script that should not be left to tell its own."""
    target: PathLike | None = None
    """The file that the sink becomes. It is set only for the outermost file, and only if there is one."""
    tables: TableRules | None = None
    refit: Callable[[Column, Any, Any, Callable[[Any], bool]], Any] | None = None
    """Set while masking.

    Given a column, a cell, its replacement and a test which that replacement fails, it returns one that
    passes, or None.
    """


def table_name(source: Source) -> str:
    """What a file's lone table is called: `customers` for `out/customers.csv.gz`, nothing for a pipe."""
    return "" if source.name.startswith("<") else PurePath(source.name).name.partition(".")[0]
