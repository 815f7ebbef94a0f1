"""The summary of a log's sessions: in a line, as figures, and in plots."""

import json
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.wording import counted
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike
from veilkit.weblog.log import SessionLog, Tally

SUMMARY_VERSION = 1

_TOP = 10
_HOUR = 3_600_000_000
# The lower edge of each band.
_PAGES = {"1": 1, "2": 2, "3": 3, "4": 4, "5–9": 5, "10–19": 10, "20–49": 20, "50+": 50}
_DURATIONS = {
    "0": 0,
    "<10 s": 1e-6,
    "<1 min": 10,
    "<5 min": 60,
    "<15 min": 300,
    "<30 min": 900,
    "30 min+": 1800,
}
_SITE = r"^(?:[A-Za-z][\w+.-]*://)?([^/?#]*).*"


def summary_line(tally: Tally) -> str:
    """
    >>> summary_line(Tally(12, 7, {"static": 4, "robot": 1}, 2, 3))
    '12 lines: kept 7, dropped 5 (static 4, robot 1); 2 users, 3 sessions'
    """
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in tally.dropped.items())
    dropped = f"dropped {tally.lines - tally.kept:,}" + f" ({reasons})" * bool(reasons)
    found = f"{counted(tally.users, 'user')}, {counted(tally.sessions, 'session')}"
    return f"{counted(tally.lines, 'line')}: kept {tally.kept:,}, {dropped}; {found}"


def summarize(log: SessionLog) -> dict[str, Any]:
    pages, durations = np.zeros(len(_PAGES), int), np.zeros(len(_DURATIONS), int)
    tops: dict[str, Counter[Any]] = {name: Counter() for name in ("hour", "entry", "exit", "referrer")}
    seconds = 0.0
    for part in log.session_parts():
        pages += _banded(part["pages"], _PAGES)
        durations += _banded(part["duration"], _DURATIONS)
        seconds += float(part["duration"].to_numpy().sum())
        part = part.append_column("hour", pa.array(part["start"].cast(pa.int64()).to_numpy() // _HOUR))
        for name in tops.keys() & set(part.column_names):
            counts = pc.value_counts(part[name].drop_null())
            values = counts.field("values")
            if name == "referrer":
                values = pc.replace_substring_regex(values.dictionary_decode(), _SITE, r"\1")
            for value, count in zip(values.to_pylist(), counts.field("counts").to_pylist(), strict=True):
                tops[name][value] += count
    count = max(log.tally.sessions, 1)
    return {
        "version": SUMMARY_VERSION,
        **log.tally._asdict(),
        "mean_pages": round(log.tally.kept / count, 2),
        "mean_duration": round(seconds / count, 1),
        "sessions_by_pages": dict(zip(_PAGES, pages.tolist(), strict=True)),
        "sessions_by_duration": dict(zip(_DURATIONS, durations.tolist(), strict=True)),
        "sessions_by_hour": {
            f"{np.datetime64(hour, 'h')}:00Z": n for hour, n in sorted(tops["hour"].items())
        },
        "top_entries": dict(tops["entry"].most_common(_TOP)),
        "top_exits": dict(tops["exit"].most_common(_TOP)),
        "top_referrers": dict(tops["referrer"].most_common(_TOP)),
    }


def write_summary(summary: dict[str, Any], path: PathLike) -> None:
    with open_sink(path) as sink:
        sink.write(json.dumps(summary, ensure_ascii=False, indent=2).encode() + b"\n")


def plot_summary(summary: dict[str, Any], path: PathLike) -> None:
    from veilkit.report.figure import figure

    with figure(path, 12, 10) as drawing:
        nouns = (("sessions", "session"), ("users", "user"))
        found = " of ".join(counted(summary[key], noun) for key, noun in nouns)
        means = (
            f"{summary['mean_pages']:.1f} pages and {summary['mean_duration'] / 60:.1f} minutes on average"
        )
        drawing.suptitle(f"{found}; {means}")
        panels = (panel.subplots() for panel in np.ravel(np.asarray(drawing.subfigures(3, 2))))
        fate, timeline, pages, durations, entries, last = panels
        _ranked(fate, "Lines kept, and dropped by reason", {"kept": summary["kept"], **summary["dropped"]})
        _timeline(timeline, summary["sessions_by_hour"])
        for axes, name in ((pages, "pages"), (durations, "duration")):
            bands = summary[f"sessions_by_{name}"]
            axes.bar_label(axes.bar(list(bands), list(bands.values())), fmt="{:,.0f}")
            axes.set(title=f"Sessions by {name}", yticks=[])
            axes.spines["left"].set_visible(False)
        _ranked(entries, "Entry pages", summary["top_entries"])
        referrers = summary["top_referrers"]
        _ranked(
            last, *(("Referring sites", referrers) if referrers else ("Exit pages", summary["top_exits"]))
        )


def _banded(values: pa.ChunkedArray, bands: dict[str, Any]) -> Any:
    return np.bincount(np.digitize(values.to_numpy(), list(bands.values())) - 1, minlength=len(bands))


def _ranked(axes: Any, title: str, counts: dict[str, int]) -> None:
    from veilkit.report.figure import shortened

    axes.bar_label(axes.barh(range(len(counts)), list(counts.values())), fmt="{:,.0f}", padding=3)
    axes.set_yticks(range(len(counts)), [shortened(name, 38) for name in counts])
    axes.set(title=title, xticks=[], ylim=(max(len(counts), 5) - 0.5, -0.5))
    axes.margins(x=0.15)
    axes.spines["bottom"].set_visible(False)


def _timeline(axes: Any, by_hour: dict[str, int]) -> None:
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

    hours = np.array([hour.removesuffix(":00Z") for hour in by_hour], "datetime64[h]")
    span = int(np.ptp(hours.astype(int))) if len(hours) else 0
    unit, name = ("h", "hour") if span <= 24 * 14 else ("D", "day") if span <= 24 * 1000 else ("M", "month")
    axes.set_title(f"Sessions by {name} of their start (UTC)")
    if len(hours):
        steps = hours.astype(f"datetime64[{unit}]")
        counts = np.bincount((steps - steps[0]).astype(int), list(by_hour.values()))
        axes.stairs(counts, steps[0] + np.arange(len(counts) + 1), fill=True)
        axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=3))  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
        axes.yaxis.get_major_locator().set_params(integer=True)
