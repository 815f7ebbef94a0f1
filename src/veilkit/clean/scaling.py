"""Put columns of numbers on a common scale."""

from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import Columns, Floats, finite, floats
from veilkit.core.checks import one_of
from veilkit.core.errors import MethodError

METHODS = ("zscore", "minmax", "decimal")


class Rescaler(TableTransformer):
    """Z-scores with either `ddof`, min-max to `range`, or division by the power of ten that gives under 1.

    Gaps and infinities stay as they are. A constant column becomes 0, or the low end of the range.

    >>> Rescaler("decimal").fit_transform([[-986], [917]]).tolist()
    [[-0.986], [0.917]]
    """

    def __init__(
        self,
        method: str = "zscore",
        columns: Columns = None,
        *,
        ddof: int = 0,
        range: tuple[float, float] = (0, 1),
    ) -> None:
        self.method, self.columns, self.ddof, self.range = method, columns, ddof, range

    def inverse_transform(self, X: Any) -> Any:
        frame = self._frame(X)
        outputs = {
            name: [(floats(frame[name]) - self._start_at) * self.scale_[name] + self.centre_[name]]
            for name in self.columns_
        }
        return self._assemble(X, frame, outputs)

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        one_of("method", self.method, METHODS)
        one_of("ddof", self.ddof, (0, 1))
        if not self.range[0] < self.range[1]:
            raise MethodError("range must go from low to high")
        self._start_at = self.range[0] if self.method == "minmax" else 0
        self.centre_, self.scale_ = {}, {}
        for name in self.columns_:
            self.centre_[name], self.scale_[name] = self._measure(finite(floats(frame[name])))
            if np.isinf(self.scale_[name]):
                raise MethodError(f"column {name} has numbers too large to scale")

    def _measure(self, values: Floats) -> tuple[float, float]:
        low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
        if self.method == "decimal":
            return 0.0, 10.0 ** len(str(int(max(-low, high))).lstrip("0"))
        if low == high:
            return low, 1.0
        if self.method == "minmax":
            return low, (high - low) / (self.range[1] - self.range[0])
        return values.mean(), values.std(ddof=self.ddof)

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        outputs = {}
        for name in self.columns_:
            scaled = floats(frame[name]) - self.centre_[name]
            scaled /= self.scale_[name]
            outputs[name] = [scaled + self._start_at if self._start_at else scaled]
        return outputs
