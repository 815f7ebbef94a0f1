"""Risk and releases in words, for the terminal and the HTML page alike. No cell's value is shown."""

import json
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import asdict

from veilkit.anonymity.cautions import listed
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.model import Model
from veilkit.anonymity.release import Release
from veilkit.anonymity.risk import Risk
from veilkit.anonymity.utility import ModelScore
from veilkit.core.wording import counted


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


def figures(risk: Risk) -> dict[str, str]:
    shown = {
        "rows": f"{risk.rows:,}" + f" ({risk.suppressed:,} wholly *)" * bool(risk.suppressed),
        "classes": f"{risk.classes:,}",
        "k" if risk.person is None else "k (people)": f"{risk.k:,}",
        "unique rows": _share_of_rows(risk.unique_rows, risk),
        "highest risk": percent(risk.highest),
        "mean risk": percent(risk.mean),
    }
    if risk.l is not None:
        shown |= {"distinct l": f"{risk.l:,}", "entropy l": f"{risk.entropy_l:.2f}", "t": f"{risk.t:.3f}"}
    if risk.unique_on_all_columns is not None:
        shown["unique, all columns"] = _share_of_rows(risk.unique_on_all_columns, risk)
    if population := risk.population:
        shown |= {
            "population": f"{population.size:,}",
            "unique there": percent(population.unique_share),
            "highest risk there": percent(population.highest),
            "mean risk there": percent(population.mean),
            "re-identifications": f"{population.reidentifications:,.1f} expected",
        }
    return shown


def roles(exposure: Exposure) -> dict[str, str]:
    risk, people = exposure.risk, exposure.roles.person_candidates
    shown = {
        "quasi-identifiers": listed(risk.qi) + " (suggested)" * (exposure.request.qi is None),
        "also suggested": listed(name for name in risk.suggested if name not in risk.qi),
        "sensitive": listed(exposure.roles.sensitive),
        "looks sensitive": _explained(risk.looks_sensitive),
        "direct identifiers": _explained(risk.identifiers),
        "person": "" if risk.person is None else listed(people),
    }
    if len(people) > 1:
        shown["person"] = f"unclear, so k counts rows; pass --person with one of {listed(people)}"
    return {role: names for role, names in shown.items() if names}


def risk_text(exposure: Exposure) -> str:
    return "\n".join(
        f"{label:<20}{text}" for label, text in (roles(exposure) | figures(exposure.risk)).items()
    )


def risk_json(exposure: Exposure) -> str:
    return json.dumps(asdict(exposure.risk), ensure_ascii=False, indent=2)


def treatments(release: Release) -> dict[str, str]:
    """What became of each column."""
    levels = {name: f"level {level}" for name, level in release.levels.items()}
    followers = {name: f"restates {listed(sources)}" for name, sources in release.restated.items()}
    shown = {
        "generalised": _explained(levels) or listed(release.risk.qi),
        "generalised too": _explained(followers),
        "dropped": _explained(release.dropped),
        "masked": _explained({name: counted(cells, "cell") for name, cells in release.masked.items()}),
        "unchanged": listed(release.unchanged),
    }
    return {treatment: names for treatment, names in shown.items() if names}


def checked(model: Model, risk: Risk) -> str:
    return str(model) + ("" if risk.person is None else f", counting people by {listed([risk.person])}")


def release_lines(model: Model, release: Release) -> Iterator[str]:
    risk, suppressed = release.risk, f", {release.suppressed:,} suppressed" * bool(release.suppressed)
    rows = counted(risk.rows, "row")
    yield f"released {rows}{suppressed}; checked {checked(model, risk)}; loss {percent(release.loss)}"
    yield from (f"{treatment}: {names}" for treatment, names in treatments(release).items())
    if unique := risk.unique_on_all_columns:
        yield f"unique rows, to someone who knows the other columns too: {_share_of_rows(unique, risk)}"
    if population := risk.population:
        risks = f"highest risk {percent(population.highest)}, mean risk {percent(population.mean)}"
        yield f"in a population of {population.size:,}: {risks}"
    if score := release.utility.model:
        scores = ", ".join(f"{text} {when}" for when, text in model_scores(score).items())
        yield f"{score.metric} in predicting {listed([score.label])}: {scores}"
    yield from (f"warning: {warning}" for warning in release.warnings)


def model_scores(score: ModelScore) -> dict[str, str]:
    scores = {"before": score.before, "after": score.after, "by guessing": score.guess}
    return {
        when: format(value, ".1%" if score.metric == "accuracy" else ".3f") for when, value in scores.items()
    }


def _share_of_rows(rows: int, risk: Risk) -> str:
    return f"{rows:,} ({percent(rows / risk.rows)})"


def _explained(reasons: Mapping[Hashable, str]) -> str:
    return ", ".join(f"{listed([name])} ({reason})" for name, reason in reasons.items())
