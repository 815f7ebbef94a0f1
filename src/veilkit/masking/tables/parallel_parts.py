"""Edit the parts of one table in several processes, with the very result that one process gives.

Each worker applies the plan as it stood when its part was sent. The parent edits a part again, in its turn,
if that part would have changed the plan, or if one of its replacements was taken by a part before it.
"""

import io
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from veilkit.core.errors import VeilkitError
from veilkit.core.parallel import Workers
from veilkit.formats.table import Column
from veilkit.masking.second_look import Notes, SecondLook
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.plan import ColumnPlan, Plan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.replacer import Replacer
from veilkit.masking.tables.state import Claim, State, Written
from veilkit.masking.tables.tally import Tally


class _Task(NamedTuple):
    part: Any
    work: bytes
    """Pickled without the editor, and at once, since the format's own state moves on too."""
    plan: Plan
    written: dict[Column, Written]
    """Without their owners, which may be a million."""
    path: str


class _Outcome(NamedTuple):
    result: Any
    tally: Tally
    samples: dict[Column, list[str]]
    needed_cells: dict[Column, bool]
    """For each column of the part."""
    written: dict[Column, Written]
    claims: dict[Column, list[Claim]]
    notes: Notes | None


class ParallelParts:
    """One set of workers serves all the tables of a file."""

    def __init__(self, editor: TableEditor) -> None:
        self._editor, state = editor, editor.state
        new_state = partial(State.new, state.policy, state.scanner, state.purpose)
        if state.look:
            new_state = partial(_masking_state, state.look.for_workers(), state.look.place)
        self._workers = Workers(partial(_attempt, new_state), editor.jobs)
        self.close = self._workers.close

    def map(self, work: Callable[[Any], Any], parts: Iterable[Any]) -> Iterator[Any]:
        editor, parts = self._editor, iter(parts)
        editor.edited_tables.clear()
        # The first part decides most columns. Numbered tags count through the whole file.
        yield from map(work, parts if editor.state.policy.is_numbering else islice(parts, 1))
        for task, outcome in self._workers.map(_task(editor, work, part) for part in parts):
            yield outcome.result if outcome and _adopt(editor, task, outcome) else work(task.part)


def _task(editor: TableEditor, work: Callable[[Any], Any], part: Any) -> _Task:
    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: object) -> str | None:
            return "editor" if thing is editor else None

    Pickler(pickled := io.BytesIO()).dump(work)
    plans = [plan for plan in editor.planner.plans.values() if plan.column.table in editor.edited_tables]
    written = {
        column: replace(own, forms=set(), owners=None if own.owners is None else {})
        for column, own in editor.state.written.items()
        if column.table in editor.edited_tables
    }
    return _Task(part, pickled.getvalue(), Plan(plans), written, editor.state.path)


def _masking_state(new_look: Callable[[], SecondLook], place: int) -> State:
    look = new_look()
    look.place = place
    return State.masking(look)


def _attempt(new_state: Callable[[], State], task: _Task) -> _Outcome | None:
    """None where the parent has to edit the part itself."""
    state = new_state()
    planner = Planner(state.policy, state.scanner, given=task.plan)
    state.path, state.claims, editor = task.path, {}, TableEditor(planner, state)
    state.written.update((column, replace(own)) for column, own in task.written.items())

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, _: str) -> TableEditor:
            return editor

    try:
        result = Unpickler(io.BytesIO(task.work)).load()(task.part)
    except VeilkitError:
        return None
    if planner.has_added_to_given:
        return None
    needed_cells = {column: planner.needs_cells(column) for column in planner.plans}
    written = {column: own for column, own in state.written.items() if column in needed_cells}
    notes = state.look.notes() if state.look else None
    return _Outcome(result, state.tally, planner.samples, needed_cells, written, state.claims, notes)


def _adopt(editor: TableEditor, task: _Task, outcome: _Outcome) -> bool:
    """Take over a worker's counts, samples and claims, unless editing its part now would go another way."""
    planner, state = editor.planner, editor.state
    if not all(_is_as_sent(editor, task, *needed) for needed in outcome.needed_cells.items()):
        return False
    if any(planner.is_due(column, len(cells)) for column, cells in outcome.samples.items()):
        return False
    claimed = sum(len(claim.news) for claims in outcome.claims.values() for claim in claims)
    replacers = {column: Replacer(planner.plans[column], state) for column in outcome.claims}
    for column, claims in outcome.claims.items():
        if not replacers[column].can_grant(claims, outcome.written[column], claimed):
            return False
    if state.look and outcome.notes and not state.look.absorb(outcome.notes):
        return False
    for column, cells in outcome.samples.items():
        if not planner.plans[column].is_final:
            planner.samples.setdefault(column, []).extend(cells)
    state.tally.merge(outcome.tally)
    for column, written in outcome.written.items():
        state.written[column].absorb(written)
    for column, claims in outcome.claims.items():
        replacers[column].grant(claims)
    if state.masks:
        editor.declare([column for column in outcome.written if planner.schema.group(column)])
    return True


def _is_as_sent(editor: TableEditor, task: _Task, column: Column, needed_cells: bool) -> bool:
    def decision(plan: ColumnPlan) -> object:
        return plan.rule, plan.verdict, plan.limits, plan.copy_of

    now, sent = editor.planner.plans.get(column), task.plan.of(column)
    if not (now and sent and decision(now) == decision(sent)):
        return False
    was_skipped = task.written.get(column, Written()).has_short_numbers_only
    is_skipped = editor.state.written[column].has_short_numbers_only
    return editor.planner.needs_cells(column) == needed_cells and is_skipped == was_skipped
