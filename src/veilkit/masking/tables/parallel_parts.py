"""Edit the parts of one table in several processes, with the very result that one process gives.

An editor learns as it goes: it meets columns, judges them again as their samples grow, and remembers the
replacements in a key. Workers learn nothing. They edit by what was known when the part was sent, and a
part for which that proves too little is edited again here, in its turn.
"""

import io
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from veilkit.core.errors import VeilkitError
from veilkit.core.parallel import ordered_map
from veilkit.detect.columns.classify import ColumnVerdict
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import SAMPLE_ROWS, Cells, Column
from veilkit.masking.policy import Policy
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.plans import Neighbours, Plan, Planner, Schema
from veilkit.masking.tables.replacer import Replacer
from veilkit.masking.tables.tally import Tally


class _Task(NamedTuple):
    part: Any
    work: bytes
    """Pickled without the editor, and at once, as the format's own state moves on too."""
    verdicts: dict[Column, ColumnVerdict | None]
    unsettled: set[Column]


class _Outcome(NamedTuple):
    result: Any
    tally: Tally
    samples: dict[Column, list[str]]


def spread(editor: TableEditor, jobs: int, work: Callable[[Any], Any], parts: Iterable[Any]) -> Iterator[Any]:
    parts = iter(parts)
    # The first part settles most columns. Numbered tags count through the whole file.
    yield from map(work, parts if jobs == 1 or editor.policy.is_numbering else islice(parts, 1))
    attempt = partial(_attempt, editor.policy, editor.scanner, editor.masks, editor.path)
    for task, outcome in ordered_map(attempt, (_task(editor, work, part) for part in parts), jobs):
        yield outcome.result if outcome and _adopt(editor, task, outcome) else work(task.part)


def _task(editor: TableEditor, work: Callable[[Any], Any], part: Any) -> _Task:
    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: object) -> str | None:
            return "editor" if thing is editor else None

    Pickler(pickled := io.BytesIO()).dump(work)
    plans = editor.planner.plans.values()
    verdicts = {plan.column: plan.verdict for plan in plans}
    return _Task(part, pickled.getvalue(), verdicts, {plan.column for plan in plans if not plan.settled})


def _attempt(policy: Policy, scanner: Scanner, masks: bool, path: str, task: _Task) -> _Outcome | None:
    editor = _WorkersEditor(policy, scanner, masks)
    editor.planner = planner = _WorkersPlanner(policy, scanner, editor.planner.schema, task)
    editor.path = path

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, _: str) -> TableEditor:
            return editor

    try:
        return _Outcome(Unpickler(io.BytesIO(task.work)).load()(task.part), editor.tally, planner.samples)
    except (_OutOfTurn, VeilkitError):
        return None


def _adopt(editor: TableEditor, task: _Task, outcome: _Outcome) -> bool:
    """Take over a worker's counts and samples, unless editing its part now would go another way."""
    plans = editor.planner.plans
    growing = [
        (plans[column], cells) for column, cells in outcome.samples.items() if not plans[column].settled
    ]
    if any(plans[column].verdict != verdict for column, verdict in task.verdicts.items()) or any(
        plan.is_due(len(cells)) for plan, cells in growing
    ):
        return False
    for plan, cells in growing:
        plan.sample += cells
    editor.tally.merge(outcome.tally)
    return True


class _OutOfTurn(Exception):
    """A part needs what only the parts before it can tell."""


class _WorkersPlanner(Planner):
    def __init__(self, policy: Policy, scanner: Scanner, schema: Schema, task: _Task) -> None:
        super().__init__(policy, scanner, schema)
        self._task = task
        self.samples: dict[Column, list[str]] = {}

    def plan(self, column: Column) -> Plan:
        if column not in self._task.verdicts:
            raise _OutOfTurn
        plan = super().plan(column)
        plan.verdict = self._task.verdicts[column]
        return plan

    def judge(self, plan: Plan, cells: Cells, beside: Neighbours) -> ColumnVerdict:
        if plan.verdict is None:
            raise _OutOfTurn
        if plan.column in self._task.unsettled:
            self.samples.setdefault(plan.column, []).extend(islice(filter(None, cells), SAMPLE_ROWS))
        return plan.verdict


class _WorkersEditor(TableEditor):
    def _replacer(self, plan: Plan) -> Replacer:
        replacer = super()._replacer(plan)
        if replacer.remembers:
            raise _OutOfTurn
        return replacer
