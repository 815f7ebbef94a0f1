"""Mask a table that comes in parts, as one call would mask the whole."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar, cast

from veilkit.core.errors import PolicyError
from veilkit.detect.copies.memory import HiddenValues
from veilkit.detect.recalling import RecallingScanner
from veilkit.detect.scanner import Scanner
from veilkit.formats.libraries import library_of
from veilkit.formats.memory import rewrite_data
from veilkit.formats.memory.containers import cursor_columns
from veilkit.formats.memory.objects import rewrite_rows
from veilkit.formats.single_tables import with_row_rules
from veilkit.formats.table import SAMPLE_ROWS
from veilkit.masking.policy import Policy
from veilkit.masking.second_look import SecondLook, only_reading
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.passes import mask_data, masking_editor, new_editor, rewrite_selected
from veilkit.masking.tables.plan import Plan
from veilkit.masking.tables.state import Purpose

SURVEY_ROWS = 1 << 16
"""As many as one call reads before it classifies."""

Part = TypeVar("Part")


class TableVeil:
    """Masks the parts of one table alike, in any order, thread or process. `Veil.for_table` makes one."""

    def __init__(self, policy: Policy, scanner: Scanner, plan: Plan | None) -> None:
        self._policy, self._scanner, self._plan = policy, scanner, plan

    def mask(self, part: Part) -> Part:
        return cast(Part, mask_data(self._policy, self._scanner, _checked(part), self._plan or Plan()))


def plan_table(policy: Policy, scanner: Scanner, sample: Any) -> Plan:
    refuse_numbering(policy)
    survey = new_editor(policy, scanner, Purpose.SURVEY)
    plan = _surveyed(survey, [_checked(sample)])
    survey.planner.check_rules()
    return plan


def refuse_numbering(policy: Policy) -> None:
    if policy.is_numbering:
        raise PolicyError(
            "`numbered` would count from 1 in each part of the table, and give different people one tag; "
            "use `hash` or `pseudonym`"
        )


def mask_chunks(policy: Policy, scanner: Scanner, chunks: Iterable[Part]) -> Iterator[Part]:
    """What is hidden in one window of chunks is hidden in that window and in all later ones."""
    survey, hidden, splicer = new_editor(policy, scanner, Purpose.SURVEY), HiddenValues(), Splicer(policy)
    for window in _windows(chunks):
        plan = _surveyed(survey, window)
        survey.planner.check_rules(unfinished=True)
        look = SecondLook(policy, RecallingScanner(scanner), hidden)
        yield from look.until_no_copy_is_left(partial(_masked_window, window, plan, splicer))
    survey.planner.check_rules()


def mask_rows(policy: Policy, scanner: Scanner, stream: Iterable[Any]) -> Iterator[Any]:
    """Mask the rows of an iterator or a cursor in batches. A value is hidden from its own batch on."""
    rows = iter(stream)
    first = list(islice(rows, 1))
    if first and library_of(first[0]) and len(getattr(first[0], "shape", ())) == 2:
        yield from mask_chunks(policy, scanner, chain(first, rows))
        return
    editor = masking_editor(only_reading(policy, scanner))
    names = cursor_columns(getattr(stream, "description", None))
    yield from rewrite_rows(
        chain(first, rows), with_row_rules(editor, editor.options.tables), SAMPLE_ROWS, names
    )
    editor.planner.check_rules()


def _masked_window(window: list[Part], plan: Plan, splicer: Splicer, look: SecondLook) -> list[Part]:
    editor = masking_editor(look, given=plan)
    editor.state.splicer = splicer  # numbered tags run on through all the windows
    return [rewrite_selected(chunk, editor) for chunk in window]


def _surveyed(survey: TableEditor, parts: Iterable[Any]) -> Plan:
    for part in parts:
        rewrite_data(part, survey)
    survey.planner.decide()
    survey.planner.follow_sources_in_samples()
    return survey.planner.freeze()


def _windows(chunks: Iterable[Part]) -> Iterator[list[Part]]:
    window: list[Part] = []
    rows = 0
    for chunk in chunks:
        window.append(chunk)
        rows += len(_checked(chunk))
        if rows >= SURVEY_ROWS:
            yield window
            window, rows = [], 0
    yield window


def _checked(part: object) -> Sized:
    if isinstance(part, str | bytes | Mapping) or not isinstance(part, Sized):
        kinds = "a pandas, Polars or Arrow table or column, or a list"
        raise TypeError(f"a part of a table must be {kinds}, not a {type(part).__name__}")
    return part
