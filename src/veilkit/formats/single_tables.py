"""Apply the policy's `tables` to tables that have no foreign keys, such as a CSV file or a DataFrame."""

from functools import cache
from typing import Any, cast

from veilkit.core.errors import InputError
from veilkit.formats.relations import Relation, RowPlan, Rows, TableRules
from veilkit.formats.table import Batch, Cells, Column, Editor, Edits, Kind


def with_row_rules(editor: Editor, tables: TableRules | None) -> Editor:
    return cast(Editor, _RowSelector(editor, tables)) if tables and tables.selects_rows else editor


class _RowSelector:
    """Keeps spared rows from the editor. Rows that go are edited, so that their copies are hidden."""

    def __init__(self, editor: Editor, tables: TableRules) -> None:
        self._editor, self._tables = editor, tables
        self._plans: dict[str, RowPlan | None] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._editor, name)

    def reads(self, column: Column) -> bool:
        return self._editor.reads(column) or bool(self._plan(column.table.lower()))

    def edit(self, batch: Batch) -> Edits:
        positions = [at for at, column in enumerate(batch.columns) if column.kind is not Kind.NAMES]
        table = batch.columns[positions[0]].table.lower() if positions else ""
        if not positions or not (plan := self._plan(table)):
            return self._editor.edit(batch)
        names = {at: batch.columns[at].title.lower() for at in positions}
        numbers = sorted({row for at in positions for row in batch.rows_of(at)})

        def column(name: str) -> list[Any]:
            own = (zip(batch.rows_of(at), batch.cells[at], strict=True) for at in names if names[at] == name)
            return list(
                map({row: cell for part in own for row, cell in part if cell is not None}.get, numbers)
            )

        rows = Rows(("", table), len(numbers), list(dict.fromkeys(names.values())), cache(column))
        if plan.may_remove(rows.table):
            if batch.remove is None:
                cause = "is in a format from which the policy's `tables` cannot take rows out"
                raise InputError(f"{cause}; use CSV, Parquet, a DataFrame, SQLite or a dump")
            batch.remove([numbers[at] for at in plan.removed(rows)])
        spared = {numbers[at] for at in plan.spared(rows).get(rows.names[0], ())}

        def merged(at: int, if_spared: Cells, otherwise: Cells) -> list[Any]:
            cells = zip(batch.rows_of(at), if_spared, otherwise, strict=True)
            return [one if row in spared and at in names else other for row, one, other in cells]

        others = [merged(at, [None] * len(cells), cells) for at, cells in enumerate(batch.cells)]
        edits = self._editor.edit(batch._replace(cells=others))
        return {at: merged(at, batch.cells[at], new) for at, new in edits.items()}

    def _plan(self, table: str) -> RowPlan | None:
        if table not in self._plans:
            plan = self._tables.plan([Relation(("", table), {})], lambda *_: None)
            self._plans[table] = plan if plan.covers(("", table)) else None
        return self._plans[table]
