"""The cells of a worksheet, read a block of rows at a time."""

import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice, spliced
from veilkit.formats.losses import Loss, note_loss
from veilkit.formats.nested.xml_tokens import attributes_of, unescape
from veilkit.formats.office.formulas import Changes, Formula, column_number
from veilkit.formats.office.grid import Cell, Grid
from veilkit.formats.office.package import PREFIX, TAG_REST
from veilkit.formats.office.strings import SharedStrings, decode, encode, rich_text, with_text
from veilkit.formats.table import MAX_FIELD_CHARS, SAMPLE_ROWS, Editor
from veilkit.formats.xlsx.numbers import Numbers

_DATA_START = re.compile(rf"<({PREFIX})sheetData(?:\s{TAG_REST})?>")
_FORMULA = re.compile(rf"<{PREFIX}f(\s{TAG_REST})?(?:/>|>(.*?)(?:</{PREFIX}f>|\Z))", re.DOTALL)
_VALUE = re.compile(rf"<{PREFIX}v(?:\s{TAG_REST})?>(.*?)(?:</{PREFIX}v>|\Z)", re.DOTALL)
_INLINE = re.compile(rf"<{PREFIX}is>(.*?)(?:</{PREFIX}is>|\Z)", re.DOTALL)
_TYPE = re.compile(r"""\st\s*=\s*["']\w*["']""")
ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,7})")
_ROW_NUMBER = re.compile(r"""\sr\s*=\s*["'](\d{1,7})""")
_FIRST_BATCH_CHARS = 1 << 24


class Book(NamedTuple):
    """What a workbook's sheets share."""

    editor: Editor
    strings: SharedStrings
    numbers: Numbers
    changes: Changes
    replaced: dict[str, str]
    """What each cell that changed became, for the copies of it elsewhere in the workbook."""
    formulas: list[Formula]


class _Stored(NamedTuple):
    """What a cell's attributes say of its value."""

    type: str
    is_date: bool


class Sheet:
    def __init__(self, name: str, shown: str, book: Book) -> None:
        self.name, self._shown, self._book = name, shown, book
        self.head = self.tail = self._prefix = ""
        """The markup before and after the cells."""
        self._packed: list[bytes] = []
        self._grid = Grid(name, book.editor)
        self._row = 0
        self._stored: dict[str, _Stored] = {}
        self._shared: dict[str, tuple[str, int, int]] = {}
        self._arrays: list[tuple[range, range, str]] = []
        self._masked_results: set[tuple[int, int]] = set()

    def edit(self, blocks: Iterable[str]) -> None:
        """The edited rows wait in memory, packed, until it is known which formulas' results must go."""
        pending = ""
        for block in blocks:
            pending += block
            if not self.head and (start := _DATA_START.search(pending)):
                self.head, self._prefix, pending = pending[: start.end()], start[1], pending[start.end() :]
            row_end = f"</{self._prefix}row>"
            is_short = (
                not self._packed
                and pending.count(row_end) < SAMPLE_ROWS
                and len(pending) < _FIRST_BATCH_CHARS
            )
            if self.head and not is_short and row_end in pending:
                cut = pending.rindex(row_end) + len(row_end)
                self._edit_rows(pending[:cut])
                pending = pending[cut:]
            if len(pending) > MAX_FIELD_CHARS:
                raise InputError(
                    f"has a row of more than {MAX_FIELD_CHARS:,} characters", self._shown, self._row
                )
        cut = max(pending.find(f"</{self._prefix}sheetData"), 0) if self.head else 0
        self._edit_rows(pending[:cut])
        self.tail = pending[cut:]

    def written(self, formulas: dict[str, str], stale: Collection[tuple[str, int, int]]) -> Iterator[str]:
        """`formulas` maps the old markup of each formula that changed to its new markup."""
        yield self.head
        self._row = 0
        for packed in self._packed:
            text = zlib.decompress(packed).decode()
            if stale:
                text = spliced(text, self._without_stale_results(text, stale))
            if formulas:
                text = _FORMULA.sub(
                    lambda found: found[0].replace(f">{found[2]}<", f">{formulas.get(found[2], found[2])}<"),
                    text,
                )
            yield text
        yield self.tail

    def _cells(self, text: str) -> Iterator[tuple[int, int, re.Match[str]]]:
        """The row and column of each cell that is not empty. Some writers leave them to be counted."""
        column = 0
        for match in _cell_pattern(self._prefix).finditer(text):
            letters, digits, rest, value, body, row = match.groups()
            if row is not None:
                number = _ROW_NUMBER.search(row)
                self._row, column = int(number[1]) if number else self._row + 1, 0
                continue
            if letters is None and (address := ADDRESS.fullmatch(attributes_of(rest).get("r", ""))):
                letters, digits = address.groups()
            column = column_number(letters) if letters else column + 1
            if value or body:
                yield int(digits) if digits else self._row, column, match

    def _edit_rows(self, text: str) -> None:
        rows: list[list[Cell]] = []
        shared: list[Cell] = []
        unread_strings = text.count(inline := f"<{self._prefix}is>")
        for row, column, match in self._cells(text):
            stored = self._stored.get(match[3]) or self._read_attributes(match[3])
            if unread_strings and stored.type == "inlineStr":
                unread_strings -= inline in match[0]
            raw = match[4] or self._read_body(match[5], stored, row, column)
            if self._arrays and not _FORMULA.search(match[0]):
                self._note_array_result(row, column, stored)
            if not raw or not (value := self._value(raw, stored)):
                continue
            cell = Cell(row, column, value, match)
            if stored.type == "s":
                shared.append(cell)
            if rows and rows[-1][0].row == row:
                rows[-1].append(cell)
            else:
                rows.append([cell])
        if unread_strings:
            cause = "has text that belongs to no text cell; open the workbook and save it again"
            raise InputError(cause, self._shown, self._row)
        splices = [self._change(cell, new or "") for cell, new in self._grid.edit(rows)]
        changed = {start for start, _, _ in splices}
        kept = (cell.place for cell in shared if cell.place.start() not in changed)
        self._book.strings.used.update(int(_raw_value(match)) for match in kept)
        self._packed.append(zlib.compress(spliced(text, splices).encode(), 1))

    def _read_attributes(self, text: str) -> _Stored:
        attributes = attributes_of(text)
        stored = _Stored(attributes.get("t", "n"), self._book.numbers.is_date(attributes.get("s", "0")))
        if "r" not in attributes:
            self._stored[text] = stored
        return stored

    def _read_body(self, body: str, stored: _Stored, row: int, column: int) -> str:
        if formula := _FORMULA.search(body):
            self._note_formula(attributes_of(formula[1] or ""), formula[2] or "", stored, row, column)
        found = (stored.type == "inlineStr" and _INLINE.search(body)) or _VALUE.search(body)
        return found[1] if found else ""

    def _note_formula(
        self, attributes: dict[str, str], raw: str, stored: _Stored, row: int, column: int
    ) -> None:
        text, home_row, home_column = unescape(raw), row, column
        if "si" in attributes:
            text, home_row, home_column = self._shared.setdefault(attributes["si"], (text, row, column))
        if attributes.get("t") == "array" and len(ends := ADDRESS.findall(attributes.get("ref", ""))) == 2:
            self._arrays.append(
                (range(row, int(ends[1][1]) + 1), range(column, column_number(ends[1][0]) + 1), text)
            )
        shift = (row - home_row, column - home_column)
        self._book.formulas.append(Formula(self.name, row, column, text, shift, stored.type != "n", raw))

    def _note_array_result(self, row: int, column: int, stored: _Stored) -> None:
        """Only the first cell of an array's results holds its formula."""
        self._arrays = [array for array in self._arrays if row in array[0]]
        for _, columns, text in self._arrays:
            if column in columns:
                self._book.formulas.append(
                    Formula(self.name, row, column, text, (0, 0), stored.type != "n", "")
                )

    def _value(self, raw: str, stored: _Stored) -> str:
        if stored.type == "n":
            return self._book.numbers.text(raw.strip(), stored.is_date)
        if stored.type == "s":
            try:
                return self._book.strings.texts[int(raw)]
            except (IndexError, ValueError):
                raise InputError(
                    "refers to a string that the workbook lacks", self._shown, self._row
                ) from None
        if stored.type in ("b", "e"):
            return ""
        return rich_text(raw) if stored.type == "inlineStr" and raw.lstrip().startswith("<") else decode(raw)

    def _change(self, cell: Cell, new: str) -> Splice:
        book, match, prefix = self._book, cell.place, self._prefix
        book.replaced[cell.text] = new
        book.changes.add(self.name, cell.row, cell.column)
        stored = self._stored.get(match[3]) or self._read_attributes(match[3])
        formula = match[5] and _FORMULA.search(match[5])
        if formula and not re.search(r"<[A-Z_]+[>_\d]", new):
            # The result was replaced whole, so it can stay. One with tags in it may hide more, and goes.
            self._masked_results.add((cell.row, cell.column))
        if not new:
            return self._rewritten(match, "", "")
        if stored.type == "s":
            value, kind = str(book.strings.add(new, int(_raw_value(match)))), "s"
        elif stored.type == "n" and (number := book.numbers.stored(new, stored.is_date)):
            value, kind = number, "n"
            if stored.is_date:  # Filters and charts have the day's number.
                book.replaced[_raw_value(match)] = number
        elif formula or (stored.type == "d" and re.match(r"\d{4}-\d\d-\d\d", new)):
            value, kind = encode(new), "str" if formula else "d"
        else:
            old = _INLINE.search(match[5] or "")
            return self._rewritten(
                match,
                "inlineStr",
                f"<{prefix}is>{with_text(old[1] if old else '', new, prefix)}</{prefix}is>",
            )
        if match[4] and kind == stored.type:
            return (
                match.start(),
                match.end(),
                match.string[match.start() : match.start(4)]
                + value
                + match.string[match.end(4) : match.end()],
            )
        return self._rewritten(match, kind, f"<{prefix}v>{value}</{prefix}v>")

    def _rewritten(self, match: re.Match[str], kind: str, content: str) -> Splice:
        """The cell with its address, style and formula, and other content."""
        opening = match.string[match.start() : match.start(3)] + _TYPE.sub("", match[3])
        formula = _FORMULA.search(match[5] or "")
        typed = f' t="{kind}"' if kind else ""
        return *match.span(), f"{opening}{typed}>{formula[0] if formula else ''}{content}</{self._prefix}c>"

    def _without_stale_results(self, text: str, stale: Collection[tuple[str, int, int]]) -> Iterator[Splice]:
        for row, column, match in self._cells(text):
            if (self.name, row, column) in stale and (row, column) not in self._masked_results:
                stored = self._stored.get(match[3]) or self._read_attributes(match[3])
                new = self._book.replaced.get(decode(_raw_value(match))) if stored.type == "str" else None
                if new:
                    yield self._rewritten(match, "str", f"<{self._prefix}v>{encode(new)}</{self._prefix}v>")
                else:
                    note_loss(Loss.FORMULA_RESULT, bool(_raw_value(match)))
                    yield self._rewritten(match, "", "")


def _raw_value(match: re.Match[str]) -> str:
    return match[4] or (found[1] if (found := _VALUE.search(match[5])) else "")


@cache
def _cell_pattern(prefix: str) -> re.Pattern[str]:
    """Groups: a cell's letters, digits, other attributes, lone value or other body; or a row's attributes."""
    content = rf"/>|><{prefix}v>([^<]++)</{prefix}v></{prefix}c>|>(.*?)</{prefix}c\s*>"
    cell = rf'c(?=[\s/>])(?: r="([A-Z]{{1,3}})([0-9]{{1,7}})")?+({TAG_REST})(?:{content})'
    return re.compile(rf"<{prefix}(?:{cell}|row\b({TAG_REST}))", re.DOTALL)
