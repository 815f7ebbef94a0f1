"""Edit some rows of a table as wholes: spared rows stay as they are, and the others must pass its checks."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from veilkit.core.errors import OutputError
from veilkit.formats.relations import COMPUTED, RowPlan, Rows
from veilkit.formats.sql.catalog import Table
from veilkit.formats.sql.checks import Check, computed_cell
from veilkit.formats.sql.field_cells import FieldCells, edit_fields
from veilkit.formats.sql.reading import Reading
from veilkit.formats.table import UNMET_CHECK, Kind

Changes = dict[FieldCells, list[tuple[int, Any]]]
"""For each field that changed, the position and new value of each cell that did."""
Line = Callable[[FieldCells, int], int]

_LONGEST_CHAIN_OF_SPARED_KEYS = 1000


def edit_rows(
    table: Table,
    rows: Rows,
    by_field: Sequence[FieldCells],
    reading: Reading,
    line: Line,
    has_stray_bytes: bool = False,
) -> Changes:
    """`rows` may be left empty where the table has neither checks nor rules."""
    plan = reading.plan_for(table) if rows.size else None
    if plan and plan.empties(table.full_name):
        _remember(by_field, reading, line)
        return {}
    spared = plan.spared(rows) if plan else {}
    for gathered in by_field:
        if numbers := spared.get(_name_of(gathered, table)):
            gathered.cells = [
                None if gathered.row(at) in numbers else cell for at, cell in enumerate(gathered.cells)
            ]
    changes = dict(edit_fields(by_field, reading.editor, line, has_stray_bytes))
    for gathered in changes:
        table.root.masked_columns.add(_name_of(gathered, table))
        if plan:
            changes[gathered] = _apart_from_spared(table, gathered, changes[gathered], reading, plan)
    if reading.masks and rows.size and table.root.checks and not reading.ignores_checks(table):
        _RowChecker(table, rows, changes, reading).run()
    return changes


def _remember(by_field: Sequence[FieldCells], reading: Reading, line: Line) -> None:
    """The rows of an emptied table are masked and thrown away, so that copies of their values are hidden.

    A replacement that does not fit its column is no fault here, and must not stop the other columns.
    """
    readable = [gathered for gathered in by_field if gathered.field.column.kind is not Kind.BINARY]
    try:
        list(edit_fields(readable, reading.editor, line))
    except OutputError:
        for gathered in readable:
            with suppress(OutputError):
                list(edit_fields([gathered], reading.editor, line))


def _name_of(gathered: FieldCells, table: Table) -> str:
    """The column of the table, for a field that may be a part of one."""
    name = gathered.field.column.name.lower()
    return name if name in table.fields else name.partition(".")[0]


def _apart_from_spared(
    table: Table, gathered: FieldCells, changes: list[tuple[int, Any]], reading: Reading, plan: RowPlan
) -> list[tuple[int, Any]]:
    """Keep masked keys distinct from spared ones.

    A replacement that equals a spared row's key is masked once more. That gives the replacement which the
    spared row would have had, and which no row uses.
    """
    is_taken = partial(plan.is_spared_key, table.full_name, _name_of(gathered, table))

    def free(new: Any) -> Any:
        for _ in range(_LONGEST_CHAIN_OF_SPARED_KEYS):
            if not is_taken(new):
                return new
            for _, edits in edit_fields(
                [FieldCells.of(gathered.field, [new], ())], reading.editor, lambda *_: 1
            ):
                new = edits[0][1]
        cause = "is a key, and its masker gives it a value that a spared row has; choose another masker"
        raise OutputError(f"column {gathered.field.column.label} {cause}")

    return [(at, free(new)) for at, new in changes]


class _RowChecker:
    """The editor has seen to the checks on one column. This mends those on several, and tests them all."""

    def __init__(self, table: Table, rows: Rows, changes: Changes, reading: Reading) -> None:
        self._table, self._rows, self._changes, self._reading = table, rows, changes, reading
        self._checks = [
            one for one in table.root.checks.values() if one.is_understood or not reading.server_checks
        ]
        self._tests = {check: check.row_test() for check in self._checks}
        self._places: dict[str, dict[int, tuple[FieldCells, int] | None]] = {}
        """By column and row, where its change is listed; None if the cell has changes in several parts."""
        wanted = {name for check in self._checks for name in check.columns}
        for gathered, edits in changes.items():
            if (name := _name_of(gathered, table)) in wanted:
                places = self._places.setdefault(name, {})
                for position, (at, _) in enumerate(edits):
                    places[gathered.row(at)] = None if gathered.row(at) in places else (gathered, position)

    def run(self) -> None:
        due = [c for c in self._checks if c.tree != c.original or self._places.keys() & set(c.columns)]
        names = list({name: None for check in due for name in check.columns})
        if not names:
            return
        absent = [None] * self._rows.size
        olds = [self._rows.column(name) if name in self._rows.names else absent for name in names]
        tests = [
            (check, self._tests[check], set(check.columns), check.tree != check.original) for check in due
        ]
        removed: Collection[int] | None = None
        for number, cells in enumerate(zip(*olds, strict=True)):
            old = dict(zip(names, cells, strict=True))
            changed = {
                name: self._new(name, number, old[name])
                for name in names
                if number in self._places.get(name, ())
            }
            new = old | changed
            for check, test, columns, is_rewritten in tests:
                if (is_rewritten or not columns.isdisjoint(changed)) and not test(old, new):
                    removed = self._reading.removed(self._table, self._rows) if removed is None else removed
                    if number not in removed:
                        self._mend(check, number, old, new)

    def _new(self, name: str, number: int, old: Any) -> Any:
        place = self._places[name][number]
        return self._changes[place[0]][place[1]][1] if place and old is not COMPUTED else COMPUTED

    def _mend(self, check: Check, number: int, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Make the row's changes one at a time, and refit each that would break a check."""
        changed = [name for name in check.columns if number in self._places.get(name, ())]
        checks = [one for one in self._checks if not set(changed).isdisjoint(one.columns)]

        def allows(row: dict[str, Any], name: str, value: Any) -> bool:
            trial = old | row | {name: value}
            return all(self._tests[one](old, trial) for one in checks if set(one.columns) <= trial.keys())

        for name in changed:  # as in CHECK (email_key = lower(email))
            value = computed_cell(check, name, new)
            if value not in (None, old[name]) and allows(new, name, value) and self._put(name, number, value):
                new[name] = value
                return
        row = new | {name: old[name] for name in changed}
        for name in sorted(changed, key=self._is_free):
            if not allows(row, name, new[name]):
                new[name] = self._refit(name, old[name], new[name], partial(allows, row, name))
                if new[name] is None or not self._put(name, number, new[name]):
                    raise self._refusal(check, name)
            row[name] = new[name]
        if not self._tests[check](old, new):
            raise self._refusal(check, (changed or check.columns)[0])

    def _refit(self, name: str, old: Any, new: Any, allows: Callable[[Any], bool]) -> Any:
        refit = self._reading.options.refit
        if refit is None or COMPUTED in (old, new) or new is None:
            return None
        column = self._table.field(name).column._replace(checks=tuple(self._checks))
        if isinstance(old, str) and old.startswith("\\x") and new == "\\x":  # a bytea, written as text
            data = refit(column, bytes.fromhex(old[2:]), b"", allows)
            return data and "\\x" + data.hex()
        return refit(column, old, new, allows)

    def _is_free(self, name: str) -> bool:
        """Whether one row's cell may be refitted. A key must stay distinct and equal to its copies."""
        column = self._table.field(name).column
        return not (column.unique or column.key or column.references)

    def _put(self, name: str, number: int, value: Any) -> bool:
        place = self._places[name][number]
        if place is None or not self._is_free(name):
            return False
        edits = self._changes[place[0]]
        edits[place[1]] = edits[place[1]][0], value
        return True

    def _refusal(self, check: Check, name: str) -> OutputError:
        column = self._table.field(name).column
        return OutputError(f"column {column.label} " + UNMET_CHECK.format(check.description, column.table))
