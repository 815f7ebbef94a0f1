"""The HTML page of `risk` and of `anonymize`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from veilkit.anonymity.anonymizing import Job, Release
from veilkit.anonymity.columns import Coded, Floats
from veilkit.anonymity.distributions import FEWEST_PEOPLE, bins_of
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.model import Model
from veilkit.anonymity.recoding import Recoding
from veilkit.anonymity.risk import Risk
from veilkit.core.errors import InputError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike
from veilkit.report import html
from veilkit.report.html import Html, section, tag
from veilkit.report.risk_text import figures, percent, roles, treatments, warnings

_SIZES = (1, 2, 5, 10, 20, 50, 100)
_KS = (2, 5, 10, 20, 50, 100)
_RISK_NOTE = "Risk is the chance of picking a person's row, for someone who knows their quasi-identifiers."
_LIMITS = (
    "These figures hold only against someone who knows no more than the quasi-identifiers. They say "
    "nothing of other columns, of free text, or of a second release about the same people."
)


def write_risk_page(exposure: Exposure, path: PathLike) -> None:
    """With the outcome of a trial release, where one is possible."""
    try:
        job = Job(exposure, Model(), effort="low", seed=0)
        recoding = job.recode()
    except InputError as error:
        remark = tag("p", f"No trial release could be made: {error.cause}.", class_="warning")
        facts = html.table(figures(exposure.risk, exposure.person is not None).items())
        charts = html.columns(
            section("Risk", _RISK_NOTE, facts), _class_sizes([exposure.risk]), _uniqueness(exposure)
        )
        findings = [
            charts,
            _distributions(exposure, [(column, None) for column in exposure.columns], FEWEST_PEOPLE),
        ]
    else:
        remark = tag(
            "p", f"“Before” is the table as it stands. “After” is a quick trial release with {job.model}."
        )
        findings = _comparison(job, recoding, job.release(recoding))
    columns = section("Columns", "", html.table(roles(exposure).items()))
    _write(path, f"Re-identification risk of {_name(exposure)}", remark, columns, *findings)


def write_release_page(job: Job, recoding: Recoding, release: Release, path: PathLike) -> None:
    _write(
        path,
        f"Release of {_name(job.exposure)}",
        tag("p", f"Checked: {job.model}. Method: {job.method}. Suppressed rows: {release.suppressed:,}."),
        *(tag("p", f"Warning: {warning}.", class_="warning") for warning in warnings(job, release)),
        section("Columns", "", html.table(treatments(job, release).items())),
        *_comparison(job, recoding, release),
    )


def _comparison(job: Job, recoding: Recoding, release: Release) -> list[Html]:
    exposure = job.exposure
    before, after = (figures(risk, exposure.person is not None) for risk in (exposure.risk, release.risk))
    facts = html.table([(name, before[name], after[name]) for name in after], ("", "before", "after"))
    charts = html.columns(
        section("Risk before and after", _RISK_NOTE, facts),
        _class_sizes([exposure.risk, release.risk]),
        _column_losses(release),
        _loss_curve(job, release),
        _uniqueness(exposure),
    )
    spreads = [(one.column, one.spread(recoding.classes, recoding.rows)) for one in recoding.attributes]
    return [charts, _distributions(exposure, spreads, max(FEWEST_PEOPLE, job.model.k))]


def _write(path: PathLike, title: str, *body: Html) -> None:
    with open_sink(path) as sink:
        sink.write(html.page(title, *body, section("Limits", _LIMITS)).encode(errors="replace"))


def _name(exposure: Exposure) -> str:
    return PurePath(exposure.table.name or "a table").name


def _class_sizes(risks: Sequence[Risk]) -> Html:
    labels = [str(low) if high - low == 1 else f"{low} to {high - 1}" for low, high in pairwise(_SIZES)]
    series = [
        np.bincount(
            np.searchsorted(_SIZES, list(risk.class_sizes), "right") - 1,
            list(risk.class_sizes.values()),
            len(_SIZES),
        )
        / risk.rows
        for risk in risks
    ]
    return section(
        "Class sizes",
        "The share of rows in classes of each size. A class is the rows with equal quasi-identifiers.",
        *[html.legend(["before", "after"])] * (len(risks) > 1),
        html.bars([*labels, f"{_SIZES[-1]} or more"], [shares.tolist() for shares in series], percent),
    )


def _uniqueness(exposure: Exposure) -> Html:
    risk, without = exposure.risk, exposure.unique_rows_without()
    return section(
        "Unique rows without each column",
        f"Before release, {percent(risk.unique_rows / risk.rows)} of the rows are unique on all the columns.",
        html.bars(list(without), [[count / risk.rows for count in without.values()]], percent),
    )


def _column_losses(release: Release) -> Html:
    return section(
        "Loss per column",
        f"0% is the exact value and 100% is no information. The mean is {percent(release.loss)}.",
        html.bars(list(release.column_loss), [list(release.column_loss.values())], percent),
    )


def _loss_curve(job: Job, release: Release) -> Html:
    k = job.model.k
    # A point too near the chosen one would print its label over that one's.
    others = [other for other in _KS if not 1 / 1.45 < other / k < 1.45]
    losses = {other: loss for other in others if (loss := job.estimate_loss(other)) is not None}
    note = "The grey points are at the lowest effort; more effort loses less."
    chart = html.curve(losses | {k: release.loss}, k, "k", percent)
    return section("Loss against k", "" if job.method == "full-domain" else note, chart)


def _distributions(exposure: Exposure, columns: Sequence[tuple[Coded, Floats | None]], fewest: int) -> Html:
    def charts() -> Iterator[Html]:
        for column, spread in columns:
            if column.name not in exposure.risk.identifiers:
                bins = bins_of(column, exposure.person, fewest)
                shares = [bins.shares(np.bincount(column.codes))]
                if spread is not None:
                    shares.append(bins.shares(spread.round(6) + 0.0))
                labels = [label if len(label) < 40 else label[:39] + "…" for label in bins.labels]
                chart = html.bars(labels, shares, percent)
                yield tag("section", tag("h3", column.name), chart)

    note = f"Values that fewer than {fewest} people share are not named."
    if not any(spread is not None for _, spread in columns):
        return section("Distributions", note, html.columns(*charts()))
    note += " After release, a cell counts equally towards each value that it covers."
    return section("Distributions", note, html.legend(["before", "after"]), html.columns(*charts()))
