"""Mask a table that comes in parts, as one call would mask the whole."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any, TypeVar, cast

from veilkit.core.errors import PolicyError
from veilkit.detect.scanner import Scanner
from veilkit.formats.memory import rewrite_data
from veilkit.masking.policy import Policy
from veilkit.masking.tables.survey import Identity, Survey, Verdicts, editor_by

SURVEY_ROWS = 1 << 16
"""As many as one call reads before it classifies."""

Part = TypeVar("Part")


class TableVeil:
    """Masks the parts of one table alike, in any order, thread or process. `Veil.for_table` makes one."""

    def __init__(self, policy: Policy, scanner: Scanner, verdicts: Verdicts) -> None:
        self._policy, self._scanner, self._verdicts = policy, scanner, verdicts

    def mask(self, part: Part) -> Part:
        return cast(
            Part, rewrite_data(_checked(part), editor_by(self._verdicts, self._policy, self._scanner))
        )


def classify_table(policy: Policy, scanner: Scanner, sample: Any) -> Verdicts:
    refuse_numbering(policy)
    survey = Survey(policy, scanner)
    rewrite_data(_checked(sample), survey)
    survey.planner.check_rules()
    return survey.verdicts()


def refuse_numbering(policy: Policy) -> None:
    if policy.is_numbering:
        raise PolicyError(
            "`numbered` would count from 1 in each part of the table, and give different people one tag; "
            "use `hash` or `pseudonym`"
        )


def mask_chunks(policy: Policy, scanner: Scanner, chunks: Iterable[Part]) -> Iterator[Part]:
    survey = Survey(policy, scanner)
    verdicts: dict[Identity, Any] = {}
    editor = editor_by(verdicts, policy, scanner)
    for window in _windows(chunks):
        for chunk in window:
            rewrite_data(chunk, survey)
        survey.planner.check_rules(unfinished=True)
        verdicts.update(survey.verdicts())
        for chunk in window:
            yield rewrite_data(chunk, editor)
    survey.planner.check_rules()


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
