"""Fill gaps from a column's own values."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import (
    Columns,
    Positions,
    is_date,
    is_nested,
    is_number,
    listed,
    put,
)
from veilkit.clean.groups import Groups
from veilkit.clean.typical import typical_value, typical_values_by_class, without_infinities
from veilkit.core.checks import one_of
from veilkit.core.errors import MethodError

STRATEGIES = ("mean", "median", "mode", "constant", "random")


class BaseImputer(TableTransformer):
    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        return [name for name, column in frame.items() if not is_nested(column)]


class Imputer(BaseImputer):
    """Fill gaps with the mean, median or mode, a constant `value`, or a random donor's value.

    Text gets its mode where numbers get their mean or median. With `by`, each class has its own value
    or donors, and a class that has none takes the whole column's. `value` may map columns to values.

    >>> Imputer("median").fit_transform(pd.DataFrame({"age": [20, None, 30, 70]}))["age"].tolist()
    [20.0, 30.0, 30.0, 70.0]
    """

    def __init__(
        self,
        strategy: str = "mean",
        columns: Columns = None,
        *,
        value: Any = None,
        by: Columns = None,
        random_state: Any = 0,
    ) -> None:
        self.strategy, self.columns, self.value = strategy, columns, value
        self.by, self.random_state = by, random_state

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._learn_classes(frame)

    def _learn_and_apply(self, frame: pd.DataFrame, y: Any) -> Outputs:
        return self._fill(frame, self._learn_classes(frame))

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return self._fill(frame, self._classes.find(frame))

    def _learn_classes(self, frame: pd.DataFrame) -> Positions:
        one_of("strategy", self.strategy, STRATEGIES)
        by = listed(self.by, frame)
        self.columns_ = [name for name in self.columns_ if name not in by]
        self._classes = Groups()
        classes = self._classes.learn(frame, by)
        self._donors: dict[Hashable, _Donors] = {}
        self._by_class: dict[Hashable, Any] = {}
        if self.strategy == "constant":
            self.values_ = self._constants(frame)
            return classes
        columns = {name: without_infinities(frame[name]) for name in self.columns_}
        self.values_ = {name: typical_value(column, self.strategy) for name, column in columns.items()}
        if self.strategy == "random":
            self._seed = check_random_state(self.random_state).randint(2**31)
            self._donors = {name: _Donors(column, classes) for name, column in columns.items()}
        elif by:
            for name, column in columns.items():
                self._by_class[name] = typical_values_by_class(
                    column, classes, self.strategy, self.values_[name]
                )
        return classes

    def _constants(self, frame: pd.DataFrame) -> dict[Hashable, Any]:
        if self.value is None:
            raise MethodError("the strategy constant needs a value")
        if isinstance(self.value, Mapping):
            return {name: self.value[name] for name in listed(list(self.value), frame)}
        # Unless columns are named, 0 is not meant for text, nor "unknown" for numbers.
        like_value = pd.Series([self.value])
        return {
            name: self.value
            for name in self.columns_
            if self.columns is not None
            or frame[name].isna().all()
            or all(test(frame[name]) == test(like_value) for test in (is_number, is_date))
        }

    def _fill(self, frame: pd.DataFrame, classes: Positions) -> Outputs:
        outputs = {}
        for at, (name, value) in enumerate(self.values_.items()):
            column = frame[name]
            gaps = np.asarray(pd.isna(column.array))
            if self._donors:
                value = self._donors[name].draw(
                    classes[np.flatnonzero(gaps)], np.random.default_rng([self._seed, at])
                )
            elif self._by_class:
                value = self._by_class[name][classes[np.flatnonzero(gaps)]]
            outputs[name] = [put(column, gaps, value)]
        return outputs


class _Donors:
    """A column's values, class by class. A class that has none, or is new, draws from them all."""

    def __init__(self, column: pd.Series, classes: Positions) -> None:
        known = column.notna().to_numpy()
        self._values = column.array[known][np.argsort(classes[known], kind="stable")]
        sizes = np.bincount(classes[known], minlength=classes.max() + 2)
        self._starts = np.where(sizes, np.cumsum(sizes) - sizes, 0)
        self._sizes = np.where(sizes, sizes, len(self._values))

    def draw(self, classes: Positions, random: np.random.Generator) -> Any:
        return self._values[self._starts[classes] + random.integers(self._sizes[classes])]
