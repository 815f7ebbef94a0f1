"""What makes a value an outlier. A rule moves each one to the nearest allowed value, and leaves the rest."""

from collections.abc import Hashable, Mapping
from typing import Any, Protocol

import numpy as np
import pandas as pd

from veilkit.clean.columns import Columns, Floats, Mask, finite, floats, matrix
from veilkit.core.errors import MethodError

Limits = tuple[float | None, float | None]
_CLUSTER_ROWS = 5_000


class Rule(Protocol):
    def clip(self, frame: pd.DataFrame) -> Mapping[Hashable, Floats]: ...


def fit_rule(
    name: str,
    frame: pd.DataFrame,
    columns: list[Hashable],
    *threshold: float,
    limits: Mapping[Hashable, Limits] | None = None,
    on: Columns = None,
    clusters: int = 8,
    random_state: Any = 0,
) -> Rule:
    """Each rule has its own default `threshold`."""
    if name == "cluster":
        return Clusters(frame, columns, clusters, random_state, *threshold)
    if name == "regression":
        return Residuals(frame, columns, on, *threshold)
    if limits is None:
        limits_of = sigma_limits if name == "3sigma" else quartile_limits
        limits = {column: limits_of(floats(frame[column]), *threshold) for column in columns}
    return Bounds(limits)


def judge(rule: Rule, frame: pd.DataFrame) -> dict[Hashable, tuple[Mask, Floats]]:
    """For each column, which cells are outliers, and every cell's nearest allowed value."""
    judged = {}
    for name, clipped in rule.clip(frame).items():
        values = floats(frame[name])
        judged[name] = (clipped < values) | (clipped > values) | np.isinf(values), clipped
    return judged


def mean_of_the_rest(column: pd.Series, outside: Mask) -> float:
    usual = finite(floats(column)[~outside])
    return float(usual.mean()) if len(usual) else np.nan


class Bounds:
    def __init__(self, limits: Mapping[Hashable, Limits]) -> None:
        self.limits = {
            name: (-np.inf if low is None else float(low), np.inf if high is None else float(high))
            for name, (low, high) in limits.items()
        }
        for name, (low, high) in self.limits.items():
            if not low <= high:
                raise MethodError(f"the allowed range of column {name} must go from low to high")

    def clip(self, frame: pd.DataFrame) -> Mapping[Hashable, Floats]:
        return {name: floats(frame[name]).clip(*limits) for name, limits in self.limits.items()}


def sigma_limits(values: Floats, threshold: float = 3) -> Limits:
    values = finite(values)
    if len(values) < 2:
        return None, None
    mean = values.mean()
    centred = values - mean
    # Rounding may put the mean of a constant column a hair away from it.
    reach = max(threshold * np.sqrt(centred @ centred / (len(values) - 1)), 4 * np.spacing(abs(mean)))
    return mean - reach, mean + reach


def quartile_limits(values: Floats, threshold: float = 1.5) -> Limits:
    """Where half the values are equal, the fences would shut out all others; three sigmas serve then."""
    values = finite(values)
    low, high = np.quantile(values, [0.25, 0.75]) if len(values) else (0, 0)
    if low == high:
        return sigma_limits(values)
    return low - threshold * (high - low), high + threshold * (high - low)


class Residuals:
    def __init__(self, frame: pd.DataFrame, names: list[Hashable], on: Columns, threshold: float = 3) -> None:
        from veilkit.clean.regression import Trend  # it loads SciPy

        self._trends, self._threshold = {name: Trend(frame, name, on) for name in names}, threshold

    def clip(self, frame: pd.DataFrame) -> Mapping[Hashable, Floats]:
        clipped = {}
        for name, trend in self._trends.items():
            values, predicted = floats(frame[name]), trend.predict(frame)
            reach = self._threshold * trend.deviation
            clipped[name] = np.where(
                np.isnan(predicted), values, values.clip(predicted - reach, predicted + reach)
            )
        return clipped


class Clusters:
    """k-means on z-scores. A row is outside a cluster when it is further from the centre than is usual."""

    def __init__(
        self,
        frame: pd.DataFrame,
        names: list[Hashable],
        clusters: int,
        random_state: Any,
        threshold: float = 3,
    ) -> None:
        from sklearn.cluster import KMeans
        from sklearn.utils import check_random_state

        points = matrix(frame, names)
        points = points[np.isfinite(points).all(axis=1)]
        if len(points) < 3 or not names:
            raise MethodError(f"clusters need 3 complete rows of numbers, not n_samples={len(points)}")
        if len(points) > _CLUSTER_ROWS:
            points = points[check_random_state(random_state).randint(len(points), size=_CLUSTER_ROWS)]
        self._names, self._mean = names, points.mean(axis=0)
        self._scale = np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), 1)
        points = (points - self._mean) / self._scale
        count = min(
            clusters, max(1, len(points) // 10), len(np.unique(points @ np.arange(1, len(names) + 1)))
        )
        means = KMeans(count, random_state=random_state).fit(points)
        # Far rows attract a centre of their own, which must not count as a cluster.
        sizes = np.bincount(means.labels_, minlength=count)
        real = np.flatnonzero(sizes >= min(max(3, len(points) / count / 20), sizes.max()))
        distances = np.linalg.norm(points - means.cluster_centers_[means.labels_], axis=1)
        inside = [distances[means.labels_ == cluster] for cluster in real]
        self._centres = means.cluster_centers_[real]
        self._radii = np.array([own.mean() + threshold * own.std() + 1e-9 for own in inside])

    def clip(self, frame: pd.DataFrame) -> Mapping[Hashable, Floats]:
        values = matrix(frame, self._names)
        points = ((values - self._mean) / self._scale).clip(-1e100, 1e100)
        known, points = ~np.isnan(points), np.nan_to_num(points)
        squares = (
            (points**2).sum(axis=1)[:, None] - 2 * points @ self._centres.T + known @ (self._centres**2).T
        )
        rows = np.flatnonzero((squares > self._radii**2 + 1e-9).all(axis=1))
        nearest = (np.sqrt(squares[rows]) - self._radii).argmin(axis=1)
        centres, shrink = self._centres[nearest], self._radii[nearest] / np.sqrt(squares[rows, nearest])
        moved = (centres + (points[rows] - centres) * shrink[:, None]) * self._scale + self._mean
        values[rows] = np.where(known[rows], moved, np.nan)
        return dict(zip(self._names, values.T, strict=True))
