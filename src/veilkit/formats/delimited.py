"""CSV and its relatives: find the header, and edit the rows. What is not masked is written as it came."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.delimited_fields import Fields, read_fields
from veilkit.formats.header import HEADER_ROWS, find_header, whole_header
from veilkit.formats.streams import Source
from veilkit.formats.table import (
    Batch,
    Column,
    Editor,
    Kind,
    Options,
    table_name,
)

_NAMES_A_TOTAL = re.compile(r"(?i)\s*(?:(?:grand |sub-?)?totals?\b|sum\b|\w{0,4}[合总總小共][计計])").match


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    reader = TextReader(source, options.encoding)
    table = _Table(source, editor, writes=sink is not None)
    for text in chain(options.spread(table.edit, read_fields(reader, source.name)), [""]):
        if sink:
            sink.write(reader.encode(text))


class _Table:
    def __init__(self, source: Source, editor: Editor, writes: bool) -> None:
        self._path, self._name, self._editor, self._writes = source.name, table_name(source), editor, writes
        self._is_new = True

    def edit(self, fields: Fields) -> str:
        """The text of these rows, edited."""
        self._removed: list[int] = []
        """Where each row that the editor left out starts."""
        if self._is_new:
            self._is_new, titles = False, self._edit_first(fields)
        else:
            titles = 0
            self._edit_rows(fields, 0)
        removed = set(self._removed)
        for row in fields.rows()[titles:] if self._dropped or removed else ():
            if row.start in removed:
                fields.raw[row.start : row.stop] = fields.ends[row.start : row.stop] = [""] * len(row)
            elif self._dropped and len(row) >= len(self._columns):
                self._leave_out_dropped(fields, row)
        return fields.join() if self._writes else ""

    def _edit_first(self, fields: Fields) -> int:
        """Find the header and edit the first batch. Returns how many title rows stand above the table."""
        editor, table, rows = self._editor, self._name, fields.rows()
        first = [fields.values(row) for row in rows[:HEADER_ROWS]]
        header = find_header(first, editor.is_field_name)
        if header is None:
            width = Counter(map(len, filter(any, first))).most_common(1)[0][0] if any(map(any, first)) else 0
            names = [""] * width
            start = next((at for at, row in enumerate(first) if len(row) == width), 0)
        else:
            header_rows, names = whole_header(first, header, editor.is_field_name)
            header, start = header_rows.start, header_rows.stop
        self._columns = [Column(table, name.strip(), position=at) for at, name in enumerate(names, 1)]
        editor.declare(self._columns)
        self._dropped = {at for at, column in enumerate(self._columns) if editor.drops(column)}
        above = start if header is None else header

        self._edit_rows(fields, rows[start - 1].stop if start else 0)
        self._edit_as_text(fields, [at for row in rows[:above] for at in row])
        if header is not None:
            self._edit(
                fields,
                [Column(table, "", Kind.NAMES)],
                [range(rows[header].start, rows[start - 1].stop)],
                None,
            )
        return above

    def _edit_as_text(self, fields: Fields, places: Sequence[int]) -> None:
        """Fields that belong to no column: a title, or a row of totals with a width of its own."""
        texts = fields.values(places)
        fields.replace(places, texts, self._editor.edit_text(texts, lambda at: fields.line(places[at])))

    def _edit_rows(self, fields: Fields, start: int) -> None:
        width = len(self._columns)
        if fields.is_grid(start, width):
            grid = [range(start + offset, len(fields.raw), width) for offset in range(width)]
            self._edit(fields, self._columns, grid, None)
            return
        rows = []
        for row in fields.rows(start):
            if 1 < len(row) != width and _NAMES_A_TOTAL(next(filter(None, fields.values(row)), "")):
                self._edit_as_text(fields, row)
            else:
                rows.append(row)
        full = [row.start for row in rows if len(row) == width or self._is_full(fields, row)]
        places: list[Sequence[int]] = [[first + offset for first in full] for offset in range(width)]
        numbers = None
        if len(full) < len(rows):
            # A line with one field may be a footer or a row that was cut short, so it joins the first column.
            single_fields = [
                row.start for row in rows if 1 < width > len(row) and fields.raw[row.start].strip()
            ]
            if single_fields:
                places[0] = [*full, *single_fields]
                numbers = [range(len(places[0])), *[None] * (width - 1)]
        self._edit(fields, self._columns, places, numbers)

    def _edit(
        self,
        fields: Fields,
        columns: Sequence[Column],
        places: Sequence[Sequence[int]],
        rows: Sequence[Sequence[int] | None] | None,
    ) -> None:
        cells = [fields.values(column) for column in places]

        def remove(numbers: Collection[int]) -> None:
            self._removed += (places[0][number] for number in numbers)

        batch = Batch(columns, cells, lambda column, cell: fields.line(places[column][cell]), rows, remove)
        for column, new in self._editor.edit(batch).items():
            fields.replace(places[column], cells[column], new)

    def _is_full(self, fields: Fields, row: range) -> bool:
        """For a row that is not as wide as the header: True if it only has extra empty fields at its end.

        If it has other text, that is an error, as its cells may be under the wrong names.
        """
        width = len(self._columns)
        beyond = row[width:] if len(row) > width else row[1:]
        if not "".join(fields.values(beyond)).strip():
            return len(row) > width
        cause = (
            f"has {len(row)} fields where the table has {width}: the row is cut short, or a field lacks its "
            "quotes (if this is not a table, pass --input-format text)"
        )
        raise InputError(cause, self._path, fields.line(row.start))

    def _leave_out_dropped(self, fields: Fields, row: range) -> None:
        line_end = fields.ends[row[-1]]
        for offset in self._dropped:
            fields.raw[row[offset]] = fields.ends[row[offset]] = ""
        last = next((at for at in reversed(row) if at - row.start not in self._dropped), row[-1])
        fields.ends[last] = line_end
