"""A scan's result for a person: short, and ending in what to do."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from veilkit.core.wording import by_type, counted, first_few, printable
from veilkit.hook.gate import FileOutcome, Status
from veilkit.hook.roles import Role

PLACES_PER_TYPE = 5

_MASKABLE = (Role.DATA, Role.DOCUMENT)


def finding_lines(outcome: FileOutcome, every_place: bool = False) -> Iterator[str]:
    commit = f" in commit {blob.commit}" if (blob := outcome.target.blob) and blob.commit else ""
    shown: Counter[str] = Counter()
    places: Counter[str] = Counter()
    for hit in outcome.hits:
        if hit.is_on_page or not hit.field:
            places[hit.type] += 1
            if places[hit.type] > PLACES_PER_TYPE and not every_place:
                continue
        if hit.field:
            where = "on" if hit.is_on_page else "in column"
            what = f"{hit.type} {where} {hit.field}, {counted(hit.values, 'value')}"
        else:
            what = f"{hit.type} ({hit.rule})" + f", {hit.values:,} values" * (hit.values > 1)
        shown[hit.type] += hit.values
        place = f"{hit.path}:{hit.line}" + (f":{hit.column}" if hit.column else "")
        yield printable(f"{place}: {what}{commit}")
    if rest := outcome.counts - shown:
        yield printable(f"{outcome.target.path}: and another {by_type(rest)}")


def summary_lines(outcomes: Sequence[FileOutcome], ignored: int) -> Iterator[str]:
    files = {status: [one for one in outcomes if one.status is status] for status in Status}
    read = counted(len(outcomes) - len(files[Status.SKIPPED]) - len(files[Status.FAILED]), "file")
    if total := sum((outcome.counts for outcome in outcomes), Counter[str]()):
        holding = sum(bool(outcome.counts) for outcome in outcomes)
        yield f"found {by_type(total)} in {holding:,} of {counted(len(outcomes), 'file')}"
    elif not files[Status.FAILED]:
        yield f"nothing found in {read}"
    if failed := files[Status.FAILED]:
        yield f"{counted(len(failed), 'file')} could not be read, and may hold personal data"
    if accepted := files[Status.ACCEPTED]:
        yield f"{counted(len(accepted), 'file')} accepted by the baseline or the policy"
    if skipped := files[Status.SKIPPED]:
        yield f"skipped {counted(len(skipped), 'file')} with no text that veilkit reads: {_names(skipped)}"
    for outcome in outcomes:
        if outcome.unread_cause:
            yield printable(f"{outcome.target.path} was not read whole: {outcome.unread_cause}")
    if partly := [outcome for outcome in outcomes if outcome.unread_values]:
        unread = counted(sum(outcome.unread_values for outcome in partly), "binary value")
        yield f"skipped {unread} inside {_names(partly)}"
    if ignored:
        yield f"left out {counted(ignored, 'path')} that .gitignore names"


def advice_lines(outcomes: Sequence[FileOutcome], flags: Sequence[str]) -> Iterator[str]:
    """`flags` are the scan's own options that masking needs too."""
    blocked = [outcome for outcome in outcomes if outcome.status is Status.BLOCKED]
    if any(outcome.target.blob and outcome.target.blob.commit for outcome in blocked):
        yield "These values are in the history: rewrite those commits before you push them."
        yield "If they are not personal, allow them in veilkit.yaml."
        return
    maskable = [one for one in blocked if one.role in _MASKABLE and Path(one.target.path).is_file()]
    if with_binary := [one for one in maskable if one.unread_values]:
        yield f"Masking empties binary values, so mask {_names(with_binary)} into a copy: `veilkit mask -o`."
    if data := [one.target.path for one in maskable if not one.unread_values]:
        paths = [f"./{path}" if path.startswith("-") else path for path in data]
        yield "To replace the values (this overwrites the data; copy it elsewhere first if you need it):"
        yield "  " + printable(shlex.join(["veilkit", "mask", "--accept", "--in-place", *flags, *paths]))
    if any(hit.column for outcome in blocked for hit in outcome.hits):
        yield "If a value is not personal, put `veilkit:allow` on its line, or allow it in veilkit.yaml."
    elif blocked:
        yield "If a column or a document is not personal, allow it in veilkit.yaml."


def _names(outcomes: Sequence[FileOutcome]) -> str:
    return first_few([outcome.target.path for outcome in outcomes])
