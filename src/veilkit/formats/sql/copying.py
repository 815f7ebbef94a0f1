"""The rows that follow PostgreSQL's `COPY ... FROM stdin`."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from veilkit.formats.relations import Rows
from veilkit.formats.sql.catalog import Catalog
from veilkit.formats.sql.dialect import Dialect
from veilkit.formats.sql.escapes import PLAIN_DOUBLE_QUOTED, Escaping, copy_field
from veilkit.formats.sql.field_cells import FieldCells, is_read
from veilkit.formats.sql.literals import read_literal
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.row_edits import edit_rows
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, nest, split_at_commas, token_at
from veilkit.formats.sql.window import Window

_END_OF_ROW = "\n"


def reads_stdin(tokens: Sequence[Token]) -> bool:
    pairs = ((first.word, second.word) for first, second in pairwise(tokens))
    return token_at(tokens, 0).word == "COPY" and ("FROM", "STDIN") in pairs


class Copy:
    may_hold_code = False

    def __init__(self, tokens: Sequence[Token], window: Window, catalog: Catalog, dialect: Dialect) -> None:
        nested = nest(tokens)
        name, after = dotted_name(nested, 1)
        self.table = catalog.table(name)
        self.name_span = nested[1].start, nested[max(after - 1, 1)].end
        self.lists_columns = bool(token_at(nested, after).inner)
        self._names = [item[0].name for item in split_at_commas(token_at(nested, after).inner)]
        if not self._names and self.table.is_defined:
            self._names = [name for name in self.table.fields if name not in self.table.generated]

        stated = tokens[[token.word for token in tokens].index("STDIN") + 1 :]
        stated = [token for token in stated if token.word != "AS"]
        options = {token.word: "" for token in stated}
        for at, token in enumerate(stated):
            if token.sort is Sort.STRING and (literal := read_literal(stated, at, dialect)):
                options[stated[at - 1].word] = str(literal.value)
        self._is_csv = "CSV" in options or options.get("FORMAT") == "csv"
        self._delimiter = options.get("DELIMITER", "," if self._is_csv else "\t")
        self._null = options.get("NULL", "" if self._is_csv else "\\N")
        self._has_header = "HEADER" in options and not {"FALSE", "OFF"} & options.keys()
        is_binary = "BINARY" in options or options.get("FORMAT") == "binary"
        if (
            is_binary
            or len(self._delimiter) != 1
            or {options.get("QUOTE", '"'), options.get("ESCAPE", '"')} != {'"'}
        ):
            cause = "has a COPY in binary or with its own quote character, which veilkit cannot read"
            raise window.error(cause, tokens[0].start)

    def find_rows(self, window: Window) -> tuple[int, bool]:
        """Where the whole rows in the window end, and whether the mark that ends them all comes next."""
        text, start = window.text, window.at
        mark = re.compile(r"\n\\\.(?:\r?\n|\r?\Z)").search(text, start)
        if mark:
            return mark.start(), mark.end() < len(text) or window.final
        end = max(text.rfind("\n", start), start)
        while self._is_csv and text.count('"', start, end) % 2:
            end = max(text.rfind("\n", start, text.rfind('"', start, end)), start)
        return end, False

    def end_of_rows(self, window: Window, reading: Reading) -> int | None:
        end, is_last = self.find_rows(window)
        return None if is_last or self._has_header or not self._names else end

    def edit_rows_up_to(self, end: int, window: Window, reading: Reading, has_stray_bytes: bool) -> None:
        """Each row starts at the line end before it."""
        start = window.at + 1
        if self._has_header and start <= end:
            start, self._has_header = window.text.index("\n", start) + 1, False
        window.at = end
        is_visited = self.table.full_name in reading.visited
        if start > end or not (reading.edits_rows or is_visited):
            return
        if reading.discards_unread(self.table):
            window.splices.append((start - 1, end, ""))
            return
        text = window.text[start : end + 1]
        line_end = "\r\n" if text.endswith("\r\n") else "\n"
        raw = self._split(text, line_end, window)
        self._names = self._names or [""] * raw.index(_END_OF_ROW)
        step = len(self._names) + 1
        self._check_widths(raw, step, start, window)
        self.table.rows += len(raw) // step

        names = [name.lower() for name in self._names]
        column = cache(lambda name: self._decode(raw[names.index(name) :: step]))
        rows = Rows(self.table.full_name, len(raw) // step, names, column)
        if is_visited:
            reading.visit(rows)
            return
        by_field = []
        for offset, name in enumerate(self._names):
            field = self.table.field(name, offset + 1)
            if is_read(field, reading.editor):
                by_field.append(
                    FieldCells.of(field, self._decode(raw[offset::step]), range(offset, len(raw), step))
                )

        def line(gathered: FieldCells, at: int) -> int:
            return window.line(start) + at

        changed = edit_rows(self.table, rows, by_field, reading, line, has_stray_bytes)
        plan = reading.plan_for(self.table)
        removed, nulled = reading.removed(self.table, rows), plan.nulled(rows) if plan else {}
        escaping = self._escaping()
        for gathered, changes in changed.items():
            for at, new in changes:
                raw[gathered.places[at]] = self._encode(new, raw[gathered.places[at]], escaping)
        for name, numbers in nulled.items():
            for number in numbers:
                raw[number * step + names.index(name)] = self._null
        if changed or removed or nulled:
            window.splices.append((start - 1, end, ("\n" + self._join(raw, step, line_end, removed))[:-1]))

    def _split(self, text: str, line_end: str, window: Window) -> list[str]:
        """The fields, with `_END_OF_ROW` after each row's."""
        mark = self._delimiter
        if self._is_csv or (mark != "\t" and "\\" + mark in text):
            inner = r'"[^"]*+"' if self._is_csv else r"\\."
            field = rf"((?:[^{re.escape(mark + inner[0])}\r\n]++|{inner})*+)(?:{re.escape(mark)}|\r?(\n))"
            fields = re.split(field, text)
            if any(fields[::3]):
                raise window.error("has a quote that is not closed in the rows of a COPY", window.at)
            del fields[::3]
            return [field for field in fields if field is not None]
        return text.replace(line_end, mark + _END_OF_ROW + mark).split(mark)[:-1]

    def _join(self, raw: list[str], step: int, line_end: str, removed: Collection[int]) -> str:
        columns = [raw[offset::step] for offset in range(step - 1)]
        lines = list(map(self._delimiter.join, zip(*columns, strict=True)))
        if removed:
            lines = [line for number, line in enumerate(lines) if number not in removed]
        return line_end.join([*lines, ""])

    def _check_widths(self, raw: list[str], step: int, start: int, window: Window) -> None:
        ends = raw[step - 1 :: step]
        if len(raw) % step == 0 and ends.count(_END_OF_ROW) == len(ends) == raw.count(_END_OF_ROW):
            return
        row = 0
        while (count := raw.index(_END_OF_ROW, row * step) - row * step) == step - 1:
            row += 1
        error = window.error(f"has a row of {count} values for {step - 1} columns", start)
        error.line = window.line(start) + row
        raise error

    def _escaping(self) -> Escaping:
        return PLAIN_DOUBLE_QUOTED if self._is_csv else copy_field(self._delimiter)

    def _decode(self, raw: list[str]) -> list[Any]:
        null, decode = self._null, self._escaping().decode
        if self._is_csv:
            return [
                None if field == null else decode(field[1:-1]) if field[:1] == '"' else field for field in raw
            ]
        if null == "\\N" and "\\" not in "".join(raw):
            return raw
        return [None if field == null else decode(field) if "\\" in field else field for field in raw]

    def _encode(self, new: str | None, old: str, escaping: Escaping) -> str:
        if new is None:
            return self._null
        if not self._is_csv:
            return escaping.encode(new, old)
        needs_quotes = (
            old[:1] == '"' or new == self._null or any(mark in new for mark in f'{self._delimiter}"\r\n')
        )
        return f'"{escaping.encode(new)}"' if needs_quotes else new
