"""Apply a column's plan to some of its cells: find the values, count them and replace them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from veilkit.core.errors import InputError, PolicyError
from veilkit.detect.copies.memory import Origin
from veilkit.detect.overlaps import merge_overlaps
from veilkit.formats.table import Batch, Cells, Kind
from veilkit.masking.column_rules import DROP, KEEP
from veilkit.masking.tables.binary import is_binary_key
from veilkit.masking.tables.copied_cells import add_copies, has_long_numbers
from veilkit.masking.tables.locating import Located, locate, whole_cell
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.replacer import Replacer
from veilkit.masking.tables.row_values import RowValues
from veilkit.masking.tables.state import State
from veilkit.masking.tables.tally import BINARY

_ENOUGH_CELLS = 100


class ColumnCells(NamedTuple):
    """Some cells of one column, and where they are in their batch."""

    cells: Cells
    rows: Sequence[int]
    line: Callable[[int], int]
    """From a cell's position to its line in the file."""
    batch: Batch
    row_values: RowValues

    @classmethod
    def of(cls, batch: Batch, position: int, row_values: RowValues) -> "ColumnCells":
        cells = batch.cells[position]
        return cls(cells, batch.rows_of(position), partial(batch.line, position), batch, row_values)

    def only(self, places: Sequence[int]) -> "ColumnCells":
        cells, rows = [self.cells[at] for at in places], [self.rows[at] for at in places]
        return self._replace(cells=cells, rows=rows, line=lambda at: self.line(places[at]))


def apply(plan: ColumnPlan, part: ColumnCells, state: State) -> list[Any] | None:
    """All the cells as they come out, or None where none changes."""
    if plan.action == KEEP:
        state.written[plan.column].left_some = True
        return None
    if plan.action == DROP:
        return _dropped(plan, part.cells, state)
    if plan.column.kind is Kind.BINARY:
        return _apply_to_binary(plan, part, state)
    if not plan.verdict:  # it is read only for the second look
        return _replace_copies(plan, part, state)
    located = locate(plan.verdict, part.cells, state.scanner, skips_figures=not state.policy.adds_detectors)
    if plan.verdict.looks_for_names:
        for at, findings in part.row_values.find(part.cells, part.rows, located):
            located.by_cell[at] = merge_overlaps([*located.inside.get(part.cells[at], ()), *findings])
    if state.look and not plan.type:
        add_copies(plan, part.cells, located, state.look)
    return replace(plan, part, located, state)


def replace(plan: ColumnPlan, part: ColumnCells, located: Located, state: State) -> list[Any] | None:
    """Count the values that were located and, when masking, replace them."""
    state.written[plan.column].left_some |= located.left_some
    if not located:
        return None
    if state.watch:
        state.watch(plan, part.cells, located)
    for found, count, first in located.counts(part.cells):
        state.tally.add(state.path, plan.part_of or plan.column, found, count, partial(part.line, first))
    if not state.masks:
        return None
    try:
        return Replacer(plan, state).replace(part.cells, located, _persons(plan, part))
    except InputError as error:  # from a masker, which does not know where it is
        raise InputError(f"column {state.tally.label(plan.column)}: {error.cause}", state.path) from None


def _dropped(plan: ColumnPlan, cells: Cells, state: State) -> list[Any] | None:
    if state.look and plan.verdict and plan.type:
        located = locate(plan.verdict, cells, state.scanner)
        for type_, values in located.whole.items():
            state.look.remember(values, Origin(type_, is_column=True))
        if state.watch:
            state.watch(plan, cells, located)
    return Replacer(plan, state).emptied(cells) if state.masks else None


def _replace_copies(plan: ColumnPlan, part: ColumnCells, state: State) -> list[Any] | None:
    assert state.look
    if plan.column.kind is not Kind.UUID and not has_long_numbers(part.cells):
        state.written[plan.column].has_short_numbers_only = len(part.cells) >= _ENOUGH_CELLS
        return None
    add_copies(plan, part.cells, located := Located(has_repeats=True), state.look)
    return replace(plan, part, located, state)


def _apply_to_binary(plan: ColumnPlan, part: ColumnCells, state: State) -> list[Any] | None:
    places = [at for at, cell in enumerate(part.cells) if cell]
    is_key = plan.limits.is_key or plan.limits.has_foreign_key
    stays = not plan.rule and (state.policy.keeps_binary or is_binary_key(plan.column, part.cells, is_key))
    if stays or not places:
        state.written[plan.column].left_some = True
        return None
    state.tally.add(state.path, plan.column, whole_cell(BINARY), len(places), partial(part.line, places[0]))
    if not state.masks:
        return None
    replacer = Replacer(plan, state)
    return replacer.scrambled(part.cells) if is_key else replacer.emptied(part.cells)


def _persons(plan: ColumnPlan, part: ColumnCells) -> list[str] | None:
    """For each cell, whose row it is in, where the column's masker needs to know."""
    if not (plan.rule and plan.rule.person):
        return None
    batch, wanted = part.batch, plan.rule.person.casefold()
    found = [at for at, column in enumerate(batch.columns) if column.name.casefold() == wanted]
    if not found:
        cause = f"`{plan.rule.name.text()}` has no column `{plan.rule.person}` beside it"
        raise PolicyError(cause, plan.rule.name.source, plan.rule.name.line)
    by_row: dict[int, str] = {}
    for at in found:
        by_row |= zip(batch.rows_of(at), batch.cells[at], strict=True)
    return [str(by_row.get(row) or "").strip() for row in part.rows]
