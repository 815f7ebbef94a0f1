"""One column as a least-squares function of others, for outliers and for smoothing."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from scipy.linalg import lstsq

from veilkit.clean.columns import Columns, Floats, floats, is_number, listed, matrix
from veilkit.core.errors import MethodError


class Trend:
    """`on` names the predictors: by default the other columns of numbers."""

    def __init__(self, frame: pd.DataFrame, name: Hashable, on: Columns, degree: int = 1) -> None:
        numbers = [other for other, column in frame.items() if is_number(column) and column.notna().any()]
        self._on = [other for other in (numbers if on is None else listed(on, frame)) if other != name]
        self._degree = degree
        if not self._on:
            raise MethodError(f"a regression of column {name} needs another column of numbers (n_features=1)")
        predictors, values = matrix(frame, self._on), floats(frame[name])
        usable = np.isfinite(predictors).all(axis=1) & np.isfinite(values)
        if not usable.all():
            predictors, values = predictors[usable], values[usable]
        if len(values) < 3:
            raise MethodError(
                f"a regression of column {name} needs 3 complete rows, not n_samples={len(values)}"
            )
        self._mean, self._scale = predictors.mean(axis=0), np.ptp(predictors, axis=0)
        self._scale[self._scale == 0] = 1
        terms = self._terms(predictors)
        # The terms are centred and scaled, so the normal equations lose little, and they are far smaller.
        self._weights, _, rank, _ = lstsq(terms.T @ terms, terms.T @ values, 1e-13)
        residuals = values - terms @ self._weights
        # Rounding errors must not pass for outliers where the fit is exact.
        spread = np.sqrt(residuals @ residuals / max(len(values) - rank, 1))
        self.deviation = max(spread, 1e-9 * max(values.max(), -values.min()))

    def predict(self, frame: pd.DataFrame) -> Floats:
        """NaN where a predictor is missing or infinite."""
        with np.errstate(invalid="ignore"):
            predicted = self._terms(matrix(frame, self._on)) @ self._weights
        return np.where(np.isfinite(predicted), predicted, np.nan)

    def _terms(self, predictors: Floats) -> Floats:
        scaled = ((predictors - self._mean) / self._scale).T
        powers = (scaled**power for power in range(2, self._degree + 1))
        return np.vstack([np.ones(len(predictors)), scaled, *powers]).T
