"""What has been decided about the columns of a table. A plan holds no values, and never changes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.copies.distinctive import TextKind
from veilkit.detect.copies.memory import Origin
from veilkit.formats.relations import Ignored
from veilkit.formats.table import CellCheck, Column, Kind
from veilkit.masking.column_rules import ColumnRule

UNNAMED_TYPE = "VALUE"
"""The type of a column to which a policy gives a masker, and which holds nothing that we know."""


class Limits(NamedTuple):
    """What the schema asks of a column's replacements, with its foreign keys taken into account."""

    width: int | None = None
    is_key: bool = False
    is_unique: bool = False
    has_foreign_key: bool = False
    """A foreign key leads from it or to it."""
    ignores: Ignored = Ignored.NOTHING
    checks: tuple[CellCheck, ...] = ()


class ColumnPlan(NamedTuple):
    column: Column
    rule: ColumnRule | None = None
    verdict: ColumnVerdict | None = None
    """None until the column has been classified, and for one that never is, such as a binary one."""
    limits: Limits = Limits()
    sample_size: int = 0
    """How many cells the verdict rests on."""
    is_final: bool = False
    """More cells would not change the verdict."""
    part_of: Column | None = None
    """Set where this is only some cells of a column: those that hold one field, or belong to one table."""
    expected_type: str | None = None
    """The `type` of an `auto` entry in the policy. It holds even where the classifier disagrees."""
    copy_of: Origin | None = None
    """Set where its values are those of another masked column, and must get the same replacements."""

    @property
    def action(self) -> str | None:
        return self.rule.action if self.rule else None

    @property
    def text_kind(self) -> TextKind:
        """It tells whether a word in the column that is somebody's name is likely to mean that person."""
        if self.verdict and self.verdict.looks_for_names:
            return TextKind.PROSE
        return TextKind.CATALOGUE if self.verdict and self.verdict.names_things else TextKind.CODES

    @property
    def type(self) -> str | None:
        """The type of every cell, or None where each cell is searched."""
        return self.verdict.type if self.verdict else None


class Plan:
    """The plans of some columns. It pickles, so that chunks, workers and Spark can follow the same one."""

    __slots__ = ("_columns",)

    def __init__(self, columns: Iterable[ColumnPlan] = ()) -> None:
        # Where two plans describe one column, the later in this order wins.
        in_order = sorted(columns, key=lambda plan: (bool(plan.type and plan.sample_size), plan.sample_size))
        self._columns = {_identity(plan.column): plan for plan in in_order}

    def __iter__(self) -> Iterator[ColumnPlan]:
        return iter(self._columns.values())

    def of(self, column: Column) -> ColumnPlan | None:
        plan = self._columns.get(_identity(column))
        return plan and plan._replace(column=column)


def _identity(column: Column) -> tuple[str, str, int | None, Kind]:
    """pandas reads whole numbers as floats in just those chunks that have a gap, so the two count as one."""
    is_of_pandas = column.kind is Kind.INTEGER and not column.table
    return column.table, column.name, column.position, Kind.DECIMAL if is_of_pandas else column.kind
