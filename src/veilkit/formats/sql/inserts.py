"""The rows of all the INSERTs that have one header, gathered into batches."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import starmap
from operator import itemgetter
from typing import Any

from veilkit.formats.relations import COMPUTED, Rows
from veilkit.formats.sql import rows
from veilkit.formats.sql.catalog import Table
from veilkit.formats.sql.code import Code
from veilkit.formats.sql.cutting import InsertCutter
from veilkit.formats.sql.dialect import SQLITE, Dialect
from veilkit.formats.sql.field_cells import CellsByField, FieldCells, is_read
from veilkit.formats.sql.headers import Header, column_names
from veilkit.formats.sql.literals import Literal, binary_value, read_literal, spell_number, string_escaping
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.row_edits import edit_rows
from veilkit.formats.sql.tokens import Sort, read_tokens
from veilkit.formats.sql.types import Field, Layout
from veilkit.formats.sql.values import cells_in, is_bare_text, number_field, string_field
from veilkit.formats.sql.window import Window
from veilkit.formats.table import SAMPLE_ROWS, Editor, Kind

_ROWS_WORTH_A_PATTERN = 30
_KEYWORD_VALUES = {"NULL": None, "TRUE": "1", "FALSE": "0", "B'1'": "1", "B'0'": "0"}


class Insert:
    def __init__(self, text: str, header: Header, table: Table, dialect: Dialect, in_routine: bool) -> None:
        self.text, self.table, self.dialect = text, table, dialect
        self._listed, self._in_routine = header.columns, in_routine
        self.allows_variables = in_routine
        self.new_header = ""
        """Set where statements are rewritten one by one, because rows may go or need another table."""
        self._shape = ""
        self._walked = 0
        self._names: dict[int, Sequence[str]] = {}
        """The columns, by how many values a row has."""
        self._is_read: dict[str, bool] = {}
        self._rows: dict[str, list[Any]] = {}
        """By their shape."""

    def learn_from(self, earlier: "Insert") -> None:
        """Take over the row shape of an earlier INSERT, as a dump of many databases repeats its tables."""
        self._shape, self._walked = earlier._shape, earlier._walked

    def match_rows(self, window: Window, reading: Reading, cutter: InsertCutter | None) -> bool:
        if not self._has_pattern:
            return False
        if not cutter and self._can_skip(reading):
            start, window.at = window.at, rows.skip_rows(window, self._shape, self.text, self.dialect)
            return window.at > start
        return self._gather(window, reading, cutter)

    def _gather(self, window: Window, reading: Reading, cutter: InsertCutter | None) -> bool:
        if found := rows.match_rows(window, self._shape, ";" if cutter else self.text, self.dialect):
            if cutter:
                self._cut(window, reading, cutter, [(self._shape, row) for row in found])
            self._rows.setdefault(self._shape, []).extend(found)
            self.table.rows += len(found)
            window.at = found[-1].end()
        return bool(found)

    @property
    def may_hold_code(self) -> bool:
        return rows.OTHER in self._shape or rows.BYTES in self._shape

    def end_of_rows(self, window: Window, reading: Reading) -> int | None:
        if not self._has_pattern or self.new_header or self._can_skip(reading):
            return None
        end = rows.skip_rows(window, self._shape, self.text, self.dialect)
        if opening := re.compile(rf"(?:,|;\s*+{re.escape(self.text)})\s*+\(").match(window.text, end):
            return None if rows.walk_row(window, opening.end() - 1, self.dialect) else end
        rest = window.text[end:].rstrip()
        is_cut_header = rest.startswith(";") and self.text.startswith(rest[1:].lstrip())
        return end if is_cut_header or rest in ("", ",") else None

    def edit_rows_up_to(self, end: int, window: Window, reading: Reading, has_stray_bytes: bool) -> None:
        code, self._rows = Code(window, reading.catalog, reading.editor), {}
        self._gather(window, reading, None)
        assert window.at == end
        self.edit(window, code, reading, has_stray_bytes)
        code.edit(has_stray_bytes)

    @property
    def _has_pattern(self) -> bool:
        return self._walked >= _ROWS_WORTH_A_PATTERN and len(self._shape) in self._names

    def add_row(self, row: rows.Row, window: Window, reading: Reading, cutter: InsertCutter | None) -> None:
        count = len(row.shape)
        if count not in self._names:
            names = column_names(self.table, self._listed, count, self.dialect)
            is_empty = count == 1 and not (row[1] or "").strip() and row.shape == rows.OTHER
            # A trigger's INSERT may list a column that has since been dropped, which is no error.
            is_code = self._in_routine or is_empty or "NEW." in (row[0] or "").upper()
            if not is_code and (names is None or (self._names and not any(names))):
                wanted = len(self._listed or self.table.fields or self._shape)
                raise window.error(f"has a row of {count} values for {wanted} columns", row.span()[0])
            self._names[count] = names or [""] * count
        self._shape = rows.widen(self._shape, row.shape) if len(self._shape) == count else row.shape
        # Rows that differ only in their nulls can be gathered as one.
        shape = "".join(
            wide if form == rows.NO_CELL and wide != rows.OTHER else form
            for form, wide in zip(row.shape, self._shape, strict=True)
        )
        self._rows.setdefault(shape, []).append(row)
        if cutter:
            self._cut(window, reading, cutter, [(shape, row)])
        self._walked += 1
        self.table.rows += 1
        window.at = row.span()[1]

    def edit(self, window: Window, code: Code, reading: Reading, has_stray_bytes: bool) -> None:
        by_shape, self._rows = dict(sorted(self._rows.items(), key=lambda item: item[1][0].span())), {}
        listed: list[tuple[str, Any]] = []
        if self.table.full_name in reading.visited or reading.plan_for(self.table) or self.table.root.checks:
            listed = (
                []
                if self._in_routine
                else [(shape, row) for shape, found in by_shape.items() for row in found]
            )
        whole = self._whole_rows(window, listed)
        if self.table.full_name in reading.visited and listed:
            reading.visit(whole)
        if (
            not reading.edits_rows
            or not by_shape
            or (reading.discards_unread(self.table) and not self._in_routine)
        ):
            return
        editor = reading.editor
        by_field, first = CellsByField(), 0
        for shape, found in by_shape.items():
            numbers = range(first, first + len(found))
            first += len(found)
            for group, (form, name) in enumerate(zip(shape, self._names[len(shape)], strict=True), 1):
                field = self.table.field(name, group)
                if form == rows.OTHER or (form == rows.BYTES and field.type.layout is not Layout.BYTES):
                    for number, row in zip(numbers, found, strict=True):
                        for part, literal in self._cells_in(window, row.span(group), field, code):
                            by_field.add((part, group), part, [literal.value], [number], [literal])
                elif self._reads(form, field, editor):
                    typed = self._cells(found, group, form, field)
                    if len(by_shape) == 1:
                        by_field[typed[0], group] = FieldCells.of(*typed, found)
                    else:
                        by_field.add((typed[0], group), *typed, numbers, found)
        groups = {gathered: group for (_, group), gathered in by_field.items()}

        def line(gathered: FieldCells, at: int) -> int:
            place = gathered.places[at]
            return window.line(place.start if isinstance(place, Literal) else place.span(groups[gathered])[0])

        edits = edit_rows(self.table, whole, list(by_field.values()), reading, line, has_stray_bytes)
        for gathered, changes in edits.items():
            self._splice(window, gathered, groups[gathered], changes)
        if listed and (plan := reading.plan_for(self.table)):
            for name, numbers_nulled in plan.nulled(whole).items():
                window.cuts += [
                    (*self._span(window, listed[n][1], whole.names.index(name)), "NULL")
                    for n in numbers_nulled
                ]

    def _cut(
        self, window: Window, reading: Reading, cutter: InsertCutter, listed: Sequence[tuple[str, Any]]
    ) -> None:
        removed, start = reading.removed(self.table, self._whole_rows(window, listed)), window.at
        for number, (_, row) in enumerate(listed):
            if number in removed or not cutter.has_rows:
                cutter.take(
                    start, rows.opening_of(row, window.text, self.text), row.span()[1], number in removed
                )
            start = row.span()[1]

    def _whole_rows(self, window: Window, listed: Sequence[tuple[str, Any]]) -> Rows:
        names = [name.lower() for name in max(self._names.values(), key=len, default=())]

        def column(name: str) -> list[Any]:
            return list(
                starmap(partial(self._value, window, names.index(name), self.table.field(name)), listed)
            )

        return Rows(self.table.full_name, len(listed), names, cache(column))

    def _span(self, window: Window, row: Any, position: int) -> tuple[int, int]:
        start, end = rows.value_spans(window, rows.opening_of(row, window.text, self.text), self.dialect)[
            position
        ]
        return end - len(window.text[start:end].lstrip()), end

    def _value(self, window: Window, position: int, field: Field, shape: str, row: Any) -> Any:
        """A cell as the server will read it. This is slower than `_cells`, which passes over '' and TRUE."""
        raw = row[position + 1] if position < len(shape) else None
        if position >= len(shape) or (raw and shape[position] == rows.NUMBER):
            return raw
        if raw and shape[position] == rows.STRING:
            return string_escaping(self.dialect).decode(raw)
        start, end = row.span(position + 1) if raw else self._span(window, row, position)
        tokens = [
            one for one in read_tokens(window.text, start, end, self.dialect) if one.sort is not Sort.COMMENT
        ]
        spelled = "".join(token.text for token in tokens).upper()
        if spelled in _KEYWORD_VALUES:
            return _KEYWORD_VALUES[spelled]
        literals = [literal.value for part, literal in cells_in(tokens, field, self.dialect) if part]
        is_plain = len(literals) == 1 and all(token.word not in ("SELECT", "CASE") for token in tokens)
        return literals[0] if is_plain else COMPUTED

    def _can_skip(self, reading: Reading) -> bool:
        if self.table.full_name in reading.visited or reading.plan_for(self.table):
            return False
        return not reading.edits_rows or (
            self.table.rows >= SAMPLE_ROWS and not self._has_cells_to_read(reading.editor)
        )

    def _has_cells_to_read(self, editor: Editor) -> bool:
        if self._shape not in self._is_read:
            columns = enumerate(zip(self._shape, self._names[len(self._shape)], strict=True), 1)
            self._is_read[self._shape] = any(
                self._reads(form, self.table.field(name, group), editor) for group, (form, name) in columns
            )
        return self._is_read[self._shape]

    def _reads(self, form: str, field: Field, editor: Editor) -> bool:
        if form == rows.STRING:
            return is_read(string_field(field, self.dialect), editor)
        if form == rows.NUMBER and field.type.kind in (Kind.INTEGER, Kind.DECIMAL):
            return is_read(field, editor)
        return form != rows.NO_CELL

    def _cells(self, found: Sequence[Any], group: int, form: str, field: Field) -> tuple[Field, list[Any]]:
        """One column's plain strings, numbers or bytes."""
        if form == rows.BYTES:
            values = [raw and binary_value(raw, self.dialect) for raw in map(itemgetter(group), found)]
            return field if field.type.may_be_text else field.part(
                "", field.type._replace(layout=Layout.PLAIN)
            ), values
        is_declared_number = field.type.kind in (Kind.INTEGER, Kind.DECIMAL)
        cells = list(map(itemgetter(group), found))
        if form == rows.NUMBER and is_declared_number and self.dialect.name != SQLITE:
            return field, cells
        joined = "".join(filter(None, cells))
        if form == rows.NUMBER:
            return number_field(field, joined.replace("-", "").isdigit() or not joined), cells
        if "'" in joined or (self.dialect.backslashes and "\\" in joined):
            decode = string_escaping(self.dialect).decode
            decoded = {cell: decode(cell) for cell in set(cells) if cell and ("'" in cell or "\\" in cell)}
            cells = list(map(decoded.get, cells, cells))
        return string_field(field, self.dialect), cells

    def _cells_in(
        self, window: Window, span: tuple[int, int], field: Field, code: Code
    ) -> list[tuple[Field, Literal]]:
        tokens = []
        for token in read_tokens(window.text, *span, self.dialect):
            if token.sort is Sort.COMMENT:
                code.add_comment(token)
            else:
                tokens.append(token)
        if len(tokens) > 2 and any(token.word in ("SELECT", "CASE") for token in tokens):
            code.add_statement(tokens, self.dialect, self.table)
            return []
        if not self.allows_variables and is_bare_text(tokens):
            raise window.error(f"has a value for {field.column.label} that lacks its quotes", span[0])
        cells = []
        for part, literal in cells_in(tokens, field, self.dialect):
            if part:
                cells.append((part, literal))
            else:
                code.add_text(literal, names=True)
        return cells

    def _splice(
        self, window: Window, gathered: FieldCells, group: int, changes: Sequence[tuple[int, Any]]
    ) -> None:
        text, encode, add = window.text, string_escaping(self.dialect).encode, window.splices.append
        places, cells = gathered.places, gathered.cells
        for at, new in changes:
            place = places[at]
            if type(cells[at]) is bytes and not isinstance(place, Literal):
                start, end = place.span(group)
                place = read_literal(list(read_tokens(text, start, end, self.dialect)), 0, self.dialect)
            if isinstance(place, Literal):
                add((place.start, place.end, "NULL" if new is None else place.spell(new)))
                continue
            start, end = place.span(group)
            if text[end] != "'":
                add((start, end, "NULL" if new is None else spell_number(new, self.dialect)))
            elif new is None:
                add((start - 1 - (text[start - 2] == "N"), end + 1, "NULL"))
            else:
                add((start, end, encode(new, text[start:end])))
