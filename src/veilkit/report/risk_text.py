"""Risk and releases in words, for the terminal and the HTML page alike. No cell's value is shown."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import asdict

from veilkit.anonymity.anonymizing import Job, Release
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.risk import Risk
from veilkit.core.wording import counted, printable
from veilkit.detect.columns.names import refers_to_person


def percent(share: float) -> str:
    """
    >>> percent(1), percent(0.03096), percent(0.000012)
    ('100%', '3.1%', '0.0012%')
    """
    return (
        f"{share * 100:.3g}%"
        if share >= 0.01 or share <= 0
        else f"{float(f'{share * 100:.2g}'):.8f}".rstrip("0") + "%"
    )


def figures(risk: Risk, in_people: bool) -> dict[str, str]:
    shown = {
        "rows": f"{risk.rows:,}",
        "classes": f"{risk.classes:,}",
        "k (people)" if in_people else "k": f"{risk.k:,}",
        "unique rows": f"{risk.unique_rows:,} ({percent(risk.unique_rows / risk.rows)})",
        "highest risk": percent(risk.highest),
        "mean risk": percent(risk.mean),
    }
    if risk.l is not None:
        shown |= {"distinct l": f"{risk.l:,}", "entropy l": f"{risk.entropy_l:.2f}", "t": f"{risk.t:.3f}"}
    return shown


def roles(exposure: Exposure) -> dict[str, str]:
    risk = exposure.risk
    shown = {
        "quasi-identifiers": listed(risk.qi) + " (suggested)" * (exposure.qi is exposure.suggested),
        "also suggested": listed(name for name in risk.suggested if name not in risk.qi),
        "sensitive": listed(column.name for column in exposure.sensitive),
        "direct identifiers": _explained(risk.identifiers),
    }
    return {role: names for role, names in shown.items() if names}


def risk_text(exposure: Exposure) -> str:
    lines = roles(exposure) | figures(exposure.risk, exposure.person is not None)
    return "\n".join([*(f"{label:<20}{text}" for label, text in lines.items()), *_person_hints(exposure)])


def risk_json(exposure: Exposure) -> str:
    return json.dumps(asdict(exposure.risk), ensure_ascii=False, indent=2)


def treatments(job: Job, release: Release) -> dict[str, str]:
    """What became of each column."""
    levels = {name: f"level {level}" for name, level in release.levels.items()}
    shown = {
        "generalised": _explained(levels) or listed(job.exposure.qi),
        "dropped": _explained(release.dropped),
        "masked": _explained({name: counted(cells, "cell") for name, cells in release.masked.items()}),
        "unchanged": listed(release.unchanged),
    }
    return {treatment: names for treatment, names in shown.items() if names}


def warnings(job: Job, release: Release) -> Iterator[str]:
    if unprotected := [name for name in release.risk.suggested if name not in release.risk.qi]:
        yield f"not in --qi, though others may know them of a person: {listed(unprotected)}"
    table = job.exposure.table
    for name in (name for name in job.exposure.qi if name not in job.exposure.categorical):
        if len(strays := table.strays(name)):
            words = counted(len(strays), "cell")
            cause = f"words in {words} make {listed([name])} labels, not numbers; --missing makes them gaps"
            yield str(table.error(cause, strays[0]))
    if release.risk.l is not None and release.risk.l < 2:
        yield "some class has a single sensitive value, which gives it away; -l 2 prevents that"
    yield from _person_hints(job.exposure)


def release_lines(job: Job, release: Release) -> Iterator[str]:
    suppressed = f", {release.suppressed:,} suppressed" * bool(release.suppressed)
    rows = counted(release.risk.rows, "row")
    yield f"released {rows}{suppressed}; checked {job.model}; loss {percent(release.loss)}"
    yield from (f"{treatment}: {names}" for treatment, names in treatments(job, release).items())
    yield from (f"warning: {warning}" for warning in warnings(job, release))


def listed(names: Iterable[Hashable]) -> str:
    return ", ".join(printable(" ".join(str(name).split())) or '""' for name in names)


def _explained(reasons: Mapping[Hashable, str]) -> str:
    return ", ".join(f"{listed([name])} ({reason})" for name, reason in reasons.items())


def _person_hints(exposure: Exposure) -> Iterator[str]:
    for name in (
        () if exposure.person else filter(lambda name: refers_to_person(str(name)), exposure.table.frame)
    ):
        if exposure.table.frame[name][~exposure.table.missing(name)].duplicated().any():
            shown = listed([name])
            yield f"{shown} repeats, so k rows may be fewer than k people; --person {shown} counts people"
