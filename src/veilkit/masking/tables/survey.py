"""Classify a table's columns ahead of masking, so that all its parts are masked alike."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from veilkit.detect.columns.classify import ColumnVerdict
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import SAMPLE_ROWS, Cells, Column, Kind
from veilkit.masking.policy import Policy
from veilkit.masking.tables.documents import document_cells
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.plans import Neighbours, Plan, Planner, Schema
from veilkit.masking.tables.row_values import RowValues

Identity = tuple[str, int | None, Kind]
Verdicts = Mapping[Identity, ColumnVerdict]
"""They hold no values, so they can be sent anywhere."""


class Survey(TableEditor):
    """An editor that takes samples, and neither searches nor changes a cell."""

    def __init__(self, policy: Policy, scanner: Scanner) -> None:
        super().__init__(policy, scanner, masks=False)
        self.planner = self._sampler = _Sampler(policy, scanner, Schema())

    def verdicts(self) -> Verdicts:
        """What it has seen since the last call counts as one batch. A column without values is left out."""
        self._sampler.judge_samples()
        plans = self.planner.plans.values()
        return {_identity(plan.column): plan.verdict for plan in plans if plan.verdict and plan.judged_on}

    def _edit_cells(
        self,
        plan: Plan,
        cells: Cells,
        line: Callable[[int], int],
        known: RowValues,
        rows: Sequence[int],
        apart: dict[int, Any],
        persons: Sequence[str] | None = None,
    ) -> None:
        if documents := document_cells(plan.column, cells, skip=apart):
            self._edit_documents(plan, {at: cells[at] for at in documents}, line, known, rows)


def editor_by(verdicts: Verdicts, policy: Policy, scanner: Scanner) -> TableEditor:
    """A masking editor that classifies only the columns that `verdicts` lacks."""
    editor = TableEditor(policy, scanner, masks=True)
    editor.planner = _Follower(policy, scanner, editor.planner.schema, verdicts)
    return editor


class _Sampler(Planner):
    def __init__(self, policy: Policy, scanner: Scanner, schema: Schema) -> None:
        super().__init__(policy, scanner, schema)
        self._samples: dict[Identity, tuple[Plan, list[str], Neighbours]] = {}

    def judge(self, plan: Plan, cells: Cells, beside: Neighbours) -> ColumnVerdict:
        _, sample, _ = self._samples.setdefault(_identity(plan.column), (plan, [], beside))
        sample += islice(filter(None, cells), SAMPLE_ROWS - len(sample))
        return ColumnVerdict(None, "not judged yet")

    def judge_samples(self) -> None:
        for plan, sample, beside in self._samples.values():
            super().judge(plan, sample, beside)
        self._samples = {
            identity: (plan, [], beside) for identity, (plan, _, beside) in self._samples.items()
        }


class _Follower(Planner):
    def __init__(self, policy: Policy, scanner: Scanner, schema: Schema, verdicts: Verdicts) -> None:
        super().__init__(policy, scanner, schema)
        self._verdicts = verdicts

    def judge(self, plan: Plan, cells: Cells, beside: Neighbours) -> ColumnVerdict:
        if verdict := self._verdicts.get(_identity(plan.column)):
            plan.verdict = verdict
            return verdict
        return super().judge(plan, cells, beside)

    def plan(self, column: Column) -> Plan:
        plan = super().plan(column)
        plan.verdict = plan.verdict or self._verdicts.get(_identity(column))
        return plan


def _identity(column: Column) -> Identity:
    """pandas reads whole numbers as floats in just those chunks that have a gap."""
    return column.name, column.position, Kind.DECIMAL if column.kind is Kind.INTEGER else column.kind
