"""What all the parts of one reading of a dump or a database share."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import cast

from veilkit.formats.idle_editor import IdleEditor
from veilkit.formats.relations import RowPlan, Rows, TableName
from veilkit.formats.sql.catalog import Catalog, Table
from veilkit.formats.table import Column, Editor, Options


def _ignore(rows: Rows) -> None:
    pass


@dataclass
class Reading:
    editor: Editor
    options: Options = field(default_factory=Options)
    catalog: Catalog = field(default_factory=Catalog)
    provisional: bool = True
    """Constraints may still follow the rows."""
    row_plan: RowPlan | None = None
    edits_rows: bool = True
    visited: Collection[TableName] = ()
    visit: Callable[[Rows], None] = field(default=_ignore)
    """Gets the rows of the `visited` tables, in a reading that only collects keys."""
    check_editor: Editor | None = None
    """Masks the literals in checks, where `editor` edits nothing."""
    server_checks: bool = False
    """The rows go straight into a database, which tests the checks that veilkit cannot evaluate."""
    rerouted: int = 0
    """How many statements were given a partition's parent for their table."""

    @property
    def masks(self) -> bool:
        return self.options.refit is not None

    def preliminary(self, of_input: bool = True) -> "Reading":
        """A reading that learns the tables and edits nothing. It is of the input, or of a schema file."""
        editor, check_editor = cast(Editor, IdleEditor()), self.editor if of_input else None
        return replace(self, editor=editor, check_editor=check_editor, provisional=False, edits_rows=False)

    def declare(self, table: Table) -> None:
        self.editor.declare([field.column for field in table.fields.values()])

    def start_again(self) -> None:
        self.catalog.schema = ""
        for table in self.catalog:
            table.rows = 0
            self.declare(table)
            if not table.fields and self.options.tables and self.options.tables.selects_rows:
                self.editor.declare([Column(table.name, "")])  # so that a rule for it is not taken for a typo

    def plan_rows(self, run: Callable[["Reading"], None]) -> None:
        """Work out which rows go, once the tables are known. `run` reads all the input again."""

        def read(tables: Collection[TableName], visit: Callable[[Rows], None]) -> None:
            self.catalog.schema = ""
            run(replace(self.preliminary(), visited=tables, visit=visit))

        if self.options.tables and self.options.tables.selects_rows:
            self.row_plan = self.options.tables.plan(self.catalog.relations(), read)

    def plan_for(self, table: Table) -> RowPlan | None:
        return self.row_plan if self.row_plan and self.row_plan.covers(table.full_name) else None

    def discards_unread(self, table: Table) -> bool:
        """A planner's statistics repeat the values of other tables, and the server can make them again."""
        return self.masks and self.edits_rows and table.holds_statistics

    def empties(self, table: Table) -> bool:
        return bool(self.row_plan and self.row_plan.empties(table.full_name)) or self.discards_unread(table)

    def may_remove(self, table: Table) -> bool:
        return self.empties(table) or bool(self.row_plan and self.row_plan.may_remove(table.full_name))

    def removed(self, table: Table, rows: Rows) -> Collection[int]:
        if self.empties(table):
            return range(rows.size)
        return self.row_plan.removed(rows) if self.row_plan and self.may_remove(table) else ()

    def ignores_checks(self, table: Table) -> bool:
        return bool(self.options.tables and self.options.tables.ignores_checks(table.name))
