"""The HTML page of `risk` and of `anonymize`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from veilkit.anonymity.anonymizing import trial_job
from veilkit.anonymity.columns import Coded, Floats
from veilkit.anonymity.distributions import FEWEST_PEOPLE, bins_of
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.job import Job
from veilkit.anonymity.release import Release
from veilkit.anonymity.risk import Risk
from veilkit.anonymity.utility import Utility
from veilkit.core.errors import InputError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike
from veilkit.report import html
from veilkit.report.html import Html, section, tag
from veilkit.report.risk_text import checked, figures, model_scores, percent, roles, treatments

_SIZES = (1, 2, 5, 10, 20, 50, 100)
_CORRELATIONS_SHOWN = 10
_KS = (2, 5, 10, 20, 50, 100)
_RISK_NOTE = "Risk is the chance of picking a person's row, for someone who knows their quasi-identifiers."
_LIMITS = (
    "k holds against someone who knows no more than the quasi-identifiers. “Unique, all columns” counts the "
    "rows that the other columns would single out. No figure covers a second release about the same people."
)


def write_risk_page(exposure: Exposure, path: PathLike) -> None:
    """Write the report as HTML, with the outcome of a trial release where one is possible."""
    try:
        job = trial_job(exposure)
        findings = _comparison(job)
    except InputError as error:
        remark = tag("p", f"No trial release could be made: {error.cause}.", class_="warning")
        facts = html.table(figures(exposure.risk).items())
        charts = html.columns(
            section("Risk", _RISK_NOTE, facts), _class_sizes([exposure.risk]), _uniqueness(exposure)
        )
        findings = [
            charts,
            _distributions(exposure, [(column, None) for column in exposure.columns], FEWEST_PEOPLE),
        ]
    else:
        trial = f"“After” is a quick trial release with {job.request.model}."
        remark = tag("p", f"“Before” is the table as it stands. {trial}")
    columns = section("Columns", "", html.table(roles(exposure).items()))
    _write(path, f"Re-identification risk of {_name(exposure)}", remark, columns, *findings)


def write_release_page(job: Job, path: PathLike) -> None:
    release, method = job.release, job.request.method
    model = checked(job.request.model, release.risk)
    _write(
        path,
        f"Release of {_name(job.exposure)}",
        tag("p", f"Checked: {model}. Method: {method}. Suppressed rows: {release.suppressed:,}."),
        *(tag("p", f"Warning: {warning}.", class_="warning") for warning in release.warnings),
        section("Columns", "", html.table(treatments(release).items())),
        *_comparison(job),
    )


def _comparison(job: Job) -> list[Html]:
    exposure, recoding, release = job.exposure, job.recoding, job.release
    before, after = figures(exposure.risk), figures(release.risk)
    facts = html.table([(name, before[name], after[name]) for name in after], ("", "before", "after"))
    charts = html.columns(
        section("Risk before and after", _RISK_NOTE, facts),
        _class_sizes([exposure.risk, release.risk]),
        _column_losses(release),
        _loss_curve(job, release),
        _uniqueness(exposure),
        *_utility(release.utility),
    )
    spreads = [(one.column, one.spread(recoding.classes, recoding.rows)) for one in recoding.attributes]
    return [charts, _distributions(exposure, spreads, max(FEWEST_PEOPLE, job.request.k))]


def _utility(utility: Utility) -> Iterator[Html]:
    head = ("", "before", "after")
    if utility.means:
        means = [(name, f"{old:,.5g}", f"{new:,.5g}") for name, (old, new) in utility.means.items()]
        yield section("Means", "A range counts as its midpoint.", html.table(means, head))
    if utility.correlations:
        ranked = sorted(utility.correlations.items(), key=lambda item: -abs(item[1].after - item[1].before))
        rows = [(f"{one}, {other}", f"{old:.2f}", f"{new:.2f}") for (one, other), (old, new) in ranked]
        note = "Those of the generalised columns, with the greatest change first."
        yield section("Correlations", note, html.table(rows[:_CORRELATIONS_SHOWN], head))
    if score := utility.model:
        note = f"The {score.metric} of a random forest on the other released columns, cross-validated."
        yield section(f"Predicting {score.label}", note, html.table(model_scores(score).items()))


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
    k = job.request.k
    # A point too near the chosen one would print its label over that one's.
    others = [other for other in _KS if not 1 / 1.45 < other / k < 1.45]
    losses = {other: loss for other in others if (loss := job.estimate_loss(other)) is not None}
    note = "The grey points are at the lowest effort; more effort loses less."
    chart = html.curve(losses | {k: release.loss}, k, "k", percent)
    return section("Loss against k", "" if job.request.method == "full-domain" else note, chart)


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
