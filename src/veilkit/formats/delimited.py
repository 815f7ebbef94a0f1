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
_HAS_A_WORD = re.compile(r"[^\W\d_]{2}").search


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
            elif self._dropped and (len(row) > 1 or len(self._columns) == 1):
                self._leave_out_dropped(fields, row)
        return fields.join() if self._writes else ""

    def _edit_first(self, fields: Fields) -> int:
        """Find the header and edit the first batch. Returns how many title rows stand above the table."""
        editor, table, rows = self._editor, self._name, fields.rows()
        first = [fields.values(row) for row in rows[:HEADER_ROWS]]
        header = find_header(first, editor.is_field_name)
        if header is None:
            widths = Counter(map(len, filter(any, first)))
            usual = max(widths, key=widths.__getitem__, default=0)
            names = [""] * (max(widths) if usual > 1 else usual)
            start = next((at for at, row in enumerate(first) if len(row) >= usual), 0)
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
            self._edit(fields, self._columns, grid)
            return
        rows: list[range] = []
        totals, follows_gap = list[int](), False
        for row in fields.rows(start):
            if len(row) == width:
                rows.append(row)
            elif len(row) > 1 and _NAMES_A_TOTAL(next(filter(None, fields.values(row)), "")):
                totals += row
            elif any(map(str.strip, fields.values(row))):
                self._refuse_misfit(fields, row, follows_gap)
                rows.append(row)
            follows_gap = len(row) == 1
        short = [row for row in rows if 1 < len(row) < width]
        if len(short) == 1 and not fields.ends[short[0][-1]]:
            raise self._misfit(fields, short[0])  # the file stops in the middle of its only short row
        self._edit_as_text(fields, totals)
        unchecked = _words_among_numbers(fields, rows, width) if short else []
        with fields.empty_place() as empty:
            places = [[row[at] if at < len(row) else empty for row in rows] for at in range(width)]
            self._edit(fields, self._columns, places)
        self._edit_as_text(fields, [at for at, raw in unchecked if fields.raw[at] == raw])

    def _edit(self, fields: Fields, columns: Sequence[Column], places: Sequence[Sequence[int]]) -> None:
        cells = [fields.values(column) for column in places]

        def remove(numbers: Collection[int]) -> None:
            self._removed += (places[0][number] for number in numbers)

        batch = Batch(columns, cells, lambda column, cell: fields.line(places[column][cell]), None, remove)
        for column, new in self._editor.edit(batch).items():
            fields.replace(places[column], cells[column], new)

    def _refuse_misfit(self, fields: Fields, row: range, follows_gap: bool) -> None:
        """A row may lack its last fields, or have more that are empty.

        Any other row would put cells under the wrong names, and so would the header of a second table.
        """
        cells = fields.values(row)
        is_header = follows_gap and len(row) > 1 and any(map(self._editor.is_field_name, cells))
        if is_header or "".join(cells[len(self._columns) :]).strip():
            raise self._misfit(fields, row)

    def _misfit(self, fields: Fields, row: range) -> InputError:
        cause = (
            f"has {len(row)} fields where the table has {len(self._columns)}: the row is cut short, or a "
            "field lacks its quotes (if this is not one table, pass --input-format text)"
        )
        return InputError(cause, self._path, fields.line(row.start))

    def _leave_out_dropped(self, fields: Fields, row: range) -> None:
        line_end = fields.ends[row[-1]]
        for offset in self._dropped.intersection(range(len(row))):
            fields.raw[row[offset]] = fields.ends[row[offset]] = ""
        last = next((at for at in reversed(row) if at - row.start not in self._dropped), row[-1])
        fields.ends[last] = line_end


def _words_among_numbers(fields: Fields, rows: Sequence[range], width: int) -> list[tuple[int, str]]:
    """The place and spelling of each field of a short row that has words where no full row has any.

    That row may lack a field in its middle. A name would then stand in a column that is not searched for one.
    """
    found = []
    for offset in range(width):
        in_full_rows = "\n".join(fields.raw[row[offset]] for row in rows if len(row) >= width)
        if any(map(str.isdigit, in_full_rows)) and not _HAS_A_WORD(in_full_rows):
            places = (row[offset] for row in rows if offset < len(row) < width)
            found += [(at, fields.raw[at]) for at in places if _HAS_A_WORD(fields.raw[at])]
    return found
