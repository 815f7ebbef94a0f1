"""Edit the parts of one table in several processes, with the very result that one process gives.

Each worker applies the plan as it stood when its part was sent. The parent edits a part again, in its turn,
if that part would have changed the plan, or if its replacements depend on those of the parts before it.
"""

import io
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from veilkit.core.errors import VeilkitError
from veilkit.core.parallel import ordered_map
from veilkit.formats.table import Column
from veilkit.masking.second_look import Notes, SecondLook
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.plan import Plan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.state import State
from veilkit.masking.tables.tally import Tally


class _Task(NamedTuple):
    part: Any
    work: bytes
    """Pickled without the editor, and at once, since the format's own state moves on too."""
    plan: Plan


class _Outcome(NamedTuple):
    result: Any
    tally: Tally
    samples: dict[Column, list[str]]
    notes: Notes | None


def edit_in_parallel(editor: TableEditor, work: Callable[[Any], Any], parts: Iterable[Any]) -> Iterator[Any]:
    parts, state = iter(parts), editor.state
    # The first part decides most columns. Numbered tags count through the whole file.
    yield from map(work, parts if state.policy.is_numbering else islice(parts, 1))
    new_state = partial(State.new, state.policy, state.scanner, state.purpose)
    if state.look:
        new_state = partial(_masking_state, state.look.for_workers(), state.look.place)
    attempt = partial(_attempt, new_state, state.path)
    for task, outcome in ordered_map(attempt, (_task(editor, work, part) for part in parts), editor.jobs):
        yield outcome.result if outcome and _adopt(editor, task, outcome) else work(task.part)


def _task(editor: TableEditor, work: Callable[[Any], Any], part: Any) -> _Task:
    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: object) -> str | None:
            return "editor" if thing is editor else None

    Pickler(pickled := io.BytesIO()).dump(work)
    return _Task(part, pickled.getvalue(), editor.planner.freeze())


def _masking_state(new_look: Callable[[], SecondLook], place: int) -> State:
    look = new_look()
    look.place = place
    return State.masking(look)


def _attempt(new_state: Callable[[], State], path: str, task: _Task) -> _Outcome | None:
    """None where the parent has to edit the part itself."""
    state = new_state()
    planner = Planner(state.policy, state.scanner, given=task.plan)
    state.path, editor = path, TableEditor(planner, state)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, _: str) -> TableEditor:
            return editor

    try:
        result = Unpickler(io.BytesIO(task.work)).load()(task.part)
    except VeilkitError:
        return None
    if planner.has_added_to_given or any(written.owners != {} for written in state.written.values()):
        return None
    return _Outcome(result, state.tally, planner.samples, state.look.notes() if state.look else None)


def _adopt(editor: TableEditor, task: _Task, outcome: _Outcome) -> bool:
    """Take over a worker's counts and samples, unless editing its part now would go another way."""
    planner = editor.planner
    if any(planner.plans[sent.column].verdict != sent.verdict for sent in task.plan):
        return False
    samples = outcome.samples.items()
    if any(column not in planner.plans or planner.is_due(column, len(cells)) for column, cells in samples):
        return False
    if editor.state.look and outcome.notes and not editor.state.look.absorb(outcome.notes):
        return False
    for column, cells in samples:
        if not planner.plans[column].is_final:
            planner.samples.setdefault(column, []).extend(cells)
    editor.state.tally.merge(outcome.tally)
    return True
