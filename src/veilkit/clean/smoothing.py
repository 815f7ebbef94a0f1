"""Take the noise out of numbers."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean import cuts
from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import Columns, Floats, finite, floats
from veilkit.clean.discretizing import bin_numbers
from veilkit.clean.regression import Trend
from veilkit.core.checks import one_of, whole

_CUTTERS = {"depth": cuts.equal_depth, "width": cuts.equal_width}


class BinSmoother(TableTransformer):
    """Replace each number by its bin's mean or median, or by the nearer of its least and greatest value.

    Gaps and infinities stay, as does a number whose bin was empty in `fit`.
    """

    def __init__(
        self, method: str = "depth", columns: Columns = None, *, bins: int = 5, by: str = "mean"
    ) -> None:
        self.method, self.columns, self.bins, self.by = method, columns, bins, by

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        one_of("method", self.method, _CUTTERS)
        one_of("by", self.by, ("mean", "median", "boundary"))
        whole("bins", self.bins)
        self._steps: dict[Hashable, tuple[Floats, Floats]] = {}
        for name in self.columns_:
            if len(values := np.sort(finite(floats(frame[name])))):
                inner = _CUTTERS[self.method](values, self.bins)
                self._steps[name] = self._summarise(inner, np.split(values, np.searchsorted(values, inner)))

    def _summarise(self, inner: Floats, bins: list[Floats]) -> tuple[Floats, Floats]:
        """A step function: where it steps, and its value before, between and after."""
        if self.by != "boundary":
            middle = np.mean if self.by == "mean" else np.median
            return inner, np.array([middle(values) if len(values) else np.nan for values in bins])
        steps, levels = [], []
        for start, values in zip([-np.inf, *inner], bins, strict=True):
            low, high = values[[0, -1]] if len(values) else (np.nan, np.nan)
            steps += [start, np.nextafter((low + high) / 2, np.inf) if len(values) else start]
            levels += [low, high]
        return np.array(steps[1:]), np.array(levels)

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        outputs = {}
        for name, (steps, levels) in self._steps.items():
            values = floats(frame[name])
            outputs[name] = [_where_known(levels[bin_numbers(values, np.pad(steps, 1))], values)]
        return outputs


class RegressionSmoother(TableTransformer):
    """Replace `columns` (the last of numbers) by a polynomial in the columns `on` (the other numbers)."""

    def __init__(self, columns: Columns = None, *, on: Columns = None, degree: int = 1) -> None:
        self.columns, self.on, self.degree = columns, on, degree

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        return super()._default_columns(frame)[-1:]

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        whole("degree", self.degree)
        self._trends = {name: Trend(frame, name, self.on, self.degree) for name in self.columns_}

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return {
            name: [_where_known(trend.predict(frame), floats(frame[name]))]
            for name, trend in self._trends.items()
        }


def _where_known(smooth: Floats, values: Floats) -> Floats:
    return np.where(np.isfinite(values) & ~np.isnan(smooth), smooth, values)
