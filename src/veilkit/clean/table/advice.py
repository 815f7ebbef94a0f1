"""Profile a table, and say what might be done about it."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np

from veilkit.clean.columns import Positions, finite
from veilkit.clean.outlier_rules import sigma_limits
from veilkit.clean.table.cleaning import duplicated_rows, profile_columns
from veilkit.clean.table.profile import ColumnProfile
from veilkit.core.errors import InputError
from veilkit.core.wording import first_few
from veilkit.formats.tabular import Table

_SKEWED = 0.2
"""The mean is this many standard deviations from the median."""


class ColumnFacts(NamedTuple):
    name: Hashable
    role: str
    missing: int
    distinct: int
    strays: Positions
    spread: tuple[float, ...] = ()
    """The least, median and greatest of a column of numbers."""
    outliers: int = 0
    skewed: bool = False
    doubt: str = ""
    """Why its numbers or dates cannot be read without an option."""
    sentinels: Mapping[float, int] = {}
    """Numbers that seem to stand for a gap, each with its count of cells."""
    misspelt: Positions | None = None
    """The rows that spell a category in an unusual way."""


class Advice(NamedTuple):
    rows: int
    duplicates: int
    columns: list[ColumnFacts]
    suggestions: list[tuple[str, str]]
    """The arguments of `veilkit clean`, each with its reason."""


def advise(table: Table) -> Advice:
    profiles = profile_columns(table)
    duplicates = int(duplicated_rows(profiles.values()).sum())
    columns = list(map(_facts, profiles.values()))
    suggestions = [("--drop-duplicates", "some rows repeat an earlier one")] * bool(duplicates)
    if names := [column.name for column in columns if column.misspelt is not None]:
        suggestions.append(("--merge-spellings", f"one category, several spellings in {first_few(names)}"))
    if names := [column.name for column in columns if column.sentinels]:
        suggestions.append(
            ("--empty-sentinels", f"numbers that seem to stand for gaps in {first_few(names)}")
        )
    if names := [column.name for column in columns if column.outliers]:
        suggestions.append(
            ("--outliers 3sigma", f"far from the mean in {first_few(names)}; they may be real")
        )
    if gappy := [column for column in columns if column.missing and column.role == "number"]:
        how = "median" if any(column.skewed or column.outliers for column in gappy) else "mean"
        suggestions.append((f"--impute {how}", f"gaps in {first_few([column.name for column in gappy])}"))
    if names := [column.name for column in columns if column.missing and column.role == "category"]:
        suggestions.append(("--impute mode", f"gaps in {first_few(names)}"))
    return Advice(len(table.frame), duplicates, columns, suggestions)


def _facts(profile: ColumnProfile) -> ColumnFacts:
    facts = ColumnFacts(profile.name, profile.role, int(profile.gaps.sum()), profile.distinct, profile.strays)
    if profile.role == "category" and len(profile.respellings):
        return facts._replace(misspelt=profile.respellings.index.to_numpy())
    try:
        if profile.role == "date":
            profile.table.dates(profile.name)
        if profile.role != "number" or not len(values := finite(profile.numbers)):
            return facts
    except InputError as error:
        return facts._replace(doubt=str(InputError(error.cause, None, error.line)))
    sentinels = {float(code): int(np.count_nonzero(values == code)) for code in profile.sentinels}
    low, high = sigma_limits(values)
    outside = np.isinf(profile.numbers).sum()
    if profile.is_measure and low is not None and high is not None:
        is_outside = (values < low) | (values > high)
        outside += is_outside.sum() if np.ptp(values[~is_outside]) else 0
    spread = tuple(np.quantile(values, [0, 0.5, 1]))
    return facts._replace(
        spread=spread,
        sentinels=sentinels,
        outliers=int(outside),
        skewed=bool(abs(values.mean() - spread[1]) > _SKEWED * values.std()),
    )
