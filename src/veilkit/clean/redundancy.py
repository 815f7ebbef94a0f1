"""Columns that say what another one says."""

from collections.abc import Hashable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc, chdtrc

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import Columns, Positions, is_category, is_nested, matrix
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import to_pandas


class Association(NamedTuple):
    first: Hashable
    second: Hashable
    test: str
    """`correlation` between numbers or dates, `chi-square` between categories."""
    statistic: float
    strength: float
    """From 0 to 1: the size of Pearson's r, or Cramér's V over the larger number of categories."""
    p_value: float


def associations(table: Any) -> list[Association]:
    """Every pair of columns of one kind, the strongest first, each from the rows that have both."""
    frame = to_pandas(table)
    categories = [name for name, column in frame.items() if is_category(column)]
    numbers = [name for name, column in frame.items() if name not in categories and not is_nested(column)]
    found = _correlations(frame, numbers)
    codes = {name: frame[name].factorize()[0] for name in categories}
    for first, second in combinations(categories, 2):
        if measures := _chi_square(codes[first], codes[second]):
            found.append(Association(first, second, "chi-square", *measures))
    return sorted(found, key=lambda pair: -pair.strength)


class DropRedundant(TableTransformer):
    """Drop each column that an earlier, kept one matches with this strength and a p-value under `alpha`.

    `redundant_` maps each dropped column to its `Association`.
    """

    def __init__(self, columns: Columns = None, *, threshold: float = 0.95, alpha: float = 0.05) -> None:
        self.columns, self.threshold, self.alpha = columns, threshold, alpha

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        return list(frame.columns)

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        if not (0 < self.threshold <= 1 and 0 < self.alpha <= 1):
            raise MethodError("threshold and alpha must be above 0 and at most 1")
        strong = [
            pair
            for pair in associations(frame[self.columns_])
            if pair.strength >= self.threshold - 1e-12 and pair.p_value <= self.alpha
        ]
        self.redundant_: dict[Hashable, Association] = {}
        for pair in sorted(strong, key=lambda pair: self.columns_.index(pair.first)):
            if pair.first not in self.redundant_:
                self.redundant_.setdefault(pair.second, pair)

    def _suffixes(self, column: Hashable) -> list[str]:
        return [] if column in self.redundant_ else [""]

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return {name: [] for name in self.redundant_}


def _correlations(frame: pd.DataFrame, names: list[Hashable]) -> list[Association]:
    values = matrix(frame, names)
    known = np.isfinite(values)
    if known.all():
        counts = np.full((len(names),) * 2, len(frame))
        with np.errstate(invalid="ignore", divide="ignore"):
            r = np.corrcoef(values - values[0], rowvar=False) if min(values.shape) > 1 else counts * np.nan
    else:
        counts, r = known.T.astype(float) @ known, pd.DataFrame(values).corr().to_numpy()
    p = betainc(np.maximum(counts - 2, 1) / 2, 0.5, (1 - r**2).clip(0))
    return [
        Association(names[i], names[j], "correlation", float(r[i, j]), abs(float(r[i, j])), float(p[i, j]))
        for i, j in combinations(range(len(names)), 2)
        if counts[i, j] > 2 and not np.isnan(r[i, j])
    ]


def _chi_square(first: Positions, second: Positions) -> tuple[float, float, float] | None:
    """Only the cells that occur are counted: SciPy's full table is quadratic for columns of identifiers."""
    both = (first >= 0) & (second >= 0)
    first, second = first[both], second[both]
    rows, columns = np.bincount(first), np.bincount(second)
    height, width = np.count_nonzero(rows), np.count_nonzero(columns)
    # Any two columns of identifiers agree perfectly, and yet neither repeats the other.
    if min(height, width) < 2 or max(height, width) > len(first) / 2:
        return None
    cells, counts = np.unique(first * len(columns) + second, return_counts=True)
    phi_squared = max(
        (counts**2 / (rows[cells // len(columns)] * columns[cells % len(columns)])).sum() - 1, 0
    )
    statistic = float(phi_squared * len(first))
    # Cramér's V usually divides by the smaller number of categories. City would then count as a copy of
    # country.
    strength = float(np.sqrt(phi_squared / (max(height, width) - 1)))
    return statistic, strength, float(chdtrc((height - 1) * (width - 1), statistic))
