"""Go through all the text of files or tables, and tell a visitor where each piece stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO, NamedTuple, Protocol

from veilkit.core.splices import Splice
from veilkit.detect.columns.names import is_field_name
from veilkit.formats.declaration import Format
from veilkit.formats.decoding import TextReader
from veilkit.formats.idle_editor import IdleEditor
from veilkit.formats.registry import format_by_signature, rewrite
from veilkit.formats.streams import Source
from veilkit.formats.table import Batch, Cells, Column, Edits, Kind, Options, table_name
from veilkit.formats.windows import Window, windows
from veilkit.masking.tables.documents import document_cells, edit_documents

Line = Callable[[int], int]
PlaceOfOffset = Callable[[int], tuple[int, str]]
"""Gives a line or page number, and a label if there is one."""

LOOSE_TEXT = Column("", "")


class File(NamedTuple):
    key: str
    """The same for a file of the original and its masked copy."""
    path: str = ""
    lone_table: str = ""
    """The name of its table, if that is taken from the file's name, which the copy need not share."""
    is_document: bool = False
    """Its tables are told from its layout, which masking may change, so their rows cannot be compared."""
    has_formulas: bool = False


class Visitor(Protocol):
    def declare(self, file: File, columns: Sequence[Column]) -> None: ...

    def batch(self, file: File, batch: Batch) -> None:
        """The rows as the format gives them. Their cells follow, and then those of the documents in them."""

    def cells(self, file: File, column: Column, cells: Cells, line: Line, documents: Sequence[int]) -> None:
        """`documents` are the positions of the cells that hold JSON, XML or the like."""

    def texts(self, file: File, texts: Sequence[str], line: Line, names: bool) -> None: ...

    def running_text(self, file: File, window: Window, place: PlaceOfOffset) -> None:
        """The next stretch of a plain text or a document."""


@dataclass
class Walker(IdleEditor):
    """Shows a visitor all that a format hands over."""

    visitor: Visitor
    file: File
    options: Options
    is_in_a_cell: bool = False
    members: int = 0

    def declare(self, columns: Sequence[Column]) -> None:
        self.visitor.declare(self.file, columns)

    def is_field_name(self, text: str) -> bool:
        return is_field_name(text)

    def reads(self, column: Column) -> bool:
        return True

    def edit(self, batch: Batch) -> Edits:
        if not self.is_in_a_cell:
            self.visitor.batch(self.file, batch)
        for at, (column, cells) in enumerate(zip(batch.columns, batch.cells, strict=True)):
            line = partial(batch.line, at)
            documents = [] if column.kind is Kind.NAMES else document_cells(column, cells, skip=())
            if len(cells):
                self.visitor.cells(self.file, column, cells, line, documents)
            if documents:
                inner = replace(self, is_in_a_cell=True)
                edit_documents([cells[at] for at in documents], inner, column, partial(_at, line, documents))
        return {}

    def edit_text(self, texts: Sequence[str], line: Line, names: bool = True) -> list[str]:
        self.visitor.texts(self.file, texts, line, names)
        return list(texts)

    def edit_prose(self, text: str, place: PlaceOfOffset) -> list[Splice]:
        self.visitor.running_text(self.file, Window(text, 0, len(text), 1, 1, last=True), place)
        return []

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        for window in windows(reader):
            self.visitor.running_text(self.file, window, partial(_line_in, window))

    def edit_file(self, source: Source, sink: BinaryIO | None, format_: Format | None = None) -> None:
        """The members of an archive are paired by their order, as their names may have been masked."""
        self.members += format_ is None
        key = self.file.key if format_ else f"{self.file.key}/{self.members}"
        known = format_ or format_by_signature(source.head, source.suffix)
        is_document, has_formulas = (known.is_document, known.has_formulas) if known else (False, False)
        file = File(key, source.name, table_name(source), is_document, has_formulas)
        walker = Walker(self.visitor, file, self.options)
        rewrite(source, None, walker, self.options, format_)


def _line_in(window: Window, offset: int) -> tuple[int, str]:
    return window.line + window.text.count("\n", window.start, offset), ""


def _at(line: Line, places: Sequence[int], position: int) -> int:
    return line(places[position])
