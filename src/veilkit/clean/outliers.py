"""Find outliers by a rule, and mend, flag or drop them."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.base import ADDED, Outputs, TableEstimator, TableTransformer
from veilkit.clean.columns import Columns, Mask, floats, is_flag, is_number, listed, put
from veilkit.clean.outlier_rules import Bounds, Limits, fit_rule, judge, mean_of_the_rest
from veilkit.clean.rows import RowFilter
from veilkit.core.checks import one_of, whole
from veilkit.core.errors import MethodError
from veilkit.formats.libraries import library_of
from veilkit.formats.tabular import like

RULES = ("3sigma", "iqr", "range", "cluster", "regression")
ACTIONS = ("missing", "clip", "mean", "flag")


class _Finder(TableEstimator):
    def __init__(
        self,
        rule: str = "3sigma",
        columns: Columns = None,
        *,
        threshold: float | None = None,
        limits: Mapping[Hashable, Limits] | None = None,
        on: Columns = None,
        clusters: int = 8,
        random_state: Any = 0,
    ) -> None:
        self.rule, self.columns, self.threshold, self.limits = rule, columns, threshold, limits
        self.on, self.clusters, self.random_state = on, clusters, random_state

    def find(self, X: Any) -> Any:
        """For each cell of the columns that are judged, whether it is an outlier."""
        frame = self._frame(X)
        found = pd.DataFrame(
            {name: outside for name, (outside, _) in judge(self._rule, frame).items()}, frame.index
        )
        return like(found, X) if library_of(X) else found.to_numpy()

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        numbers = [
            name for name, column in frame.items() if is_number(column) and not is_flag(floats(column))
        ]
        return numbers[-1:] if self.rule == "regression" else numbers

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        one_of("rule", self.rule, RULES)
        whole("clusters", self.clusters)
        if (self.rule == "range") != (self.limits is not None):
            raise MethodError("limits, as {column: (low, high)}, go with the rule range, which needs them")
        if self.threshold is not None and not self.threshold > 0:
            raise MethodError("threshold must be above 0")
        threshold = () if self.threshold is None else (self.threshold,)
        self._rule = fit_rule(
            self.rule,
            frame,
            self.columns_,
            *threshold,
            limits=self.limits,
            on=self.on,
            clusters=self.clusters,
            random_state=self.random_state,
        )
        if isinstance(self._rule, Bounds):
            self.limits_, self.columns_ = self._rule.limits, listed(list(self._rule.limits), frame)

    def _rows(self, frame: pd.DataFrame) -> Mask:
        found = np.zeros(len(frame), bool)
        for outside, _ in judge(self._rule, frame).values():
            found |= outside
        return found


class Outliers(_Finder, TableTransformer):
    """Make outliers missing, clip them, replace them by the mean of the rest, or flag their rows.

    >>> ages = pd.DataFrame({"age": [31, 200, 45]})
    >>> Outliers("range", limits={"age": (0, 120)}, action="mean").fit_transform(ages)["age"].tolist()
    [31, 38, 45]
    """

    def __init__(
        self,
        rule: str = "3sigma",
        columns: Columns = None,
        *,
        action: str = "missing",
        threshold: float | None = None,
        limits: Mapping[Hashable, Limits] | None = None,
        on: Columns = None,
        clusters: int = 8,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            rule,
            columns,
            threshold=threshold,
            limits=limits,
            on=on,
            clusters=clusters,
            random_state=random_state,
        )
        self.action = action

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        one_of("action", self.action, ACTIONS)
        super()._learn(frame, y)
        self.means_ = {}
        if self.action == "mean":
            for name, (outside, _) in judge(self._rule, frame).items():
                self.means_[name] = mean_of_the_rest(frame[name], outside)

    def _added(self) -> list[str]:
        return ["outlier"] if self.action == "flag" else []

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        if self.action == "flag":
            return {ADDED: [self._rows(frame)]}
        return {
            name: [
                put(
                    frame[name],
                    outside,
                    clipped[outside] if self.action == "clip" else self.means_.get(name, np.nan),
                )
            ]
            for name, (outside, clipped) in judge(self._rule, frame).items()
        }


class DropOutliers(_Finder, RowFilter):
    """Drop the rows that hold an outlier. The parameters are those of `Outliers`."""

    def _keeps(self, frame: pd.DataFrame) -> Mask:
        return ~self._rows(frame)
