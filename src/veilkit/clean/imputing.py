"""Fill gaps from a column's own values."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import (
    Columns,
    Floats,
    Positions,
    finite,
    floats,
    is_date,
    is_nested,
    is_number,
    listed,
    put,
    sortable,
    sorted_positions,
)
from veilkit.clean.groups import Groups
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
        columns = {name: _usable(frame[name]) for name in self.columns_}
        self.values_ = {name: _typical(column, self.strategy) for name, column in columns.items()}
        if self.strategy == "random":
            self._seed = check_random_state(self.random_state).randint(2**31)
            self._donors = {name: _Donors(column, classes) for name, column in columns.items()}
        elif by:
            for name, column in columns.items():
                self._by_class[name] = _typical_by_class(column, classes, self.strategy, self.values_[name])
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


def _usable(column: pd.Series) -> pd.Series:
    """Infinity is no value to fill a gap with."""
    return put(column, np.isinf(floats(column)), np.nan) if column.dtype.kind == "f" else column


def _zero_filled(column: pd.Series) -> tuple[Floats, Positions]:
    values = floats(column).copy()
    gaps = np.flatnonzero(np.isnan(values))
    values[gaps] = 0
    return values, gaps


def _typical(column: pd.Series, strategy: str) -> Any:
    if is_number(column) and strategy == "mean":
        values, gaps = _zero_filled(column)
        typical = values.sum() / (len(values) - len(gaps)) if len(gaps) < len(values) else None
    elif is_number(column) and strategy != "mode":
        values = finite(floats(column))
        typical = np.median(values) if len(values) else None
    elif is_date(column) and strategy in ("mean", "median"):
        typical = column.agg(strategy)
    else:
        counts = column.value_counts(sort=False)
        tied = sortable(counts.index[(counts == counts.max()) & (counts > 0)])
        typical = tied[sorted_positions(tied)[0]] if len(tied) else None
    if pd.isna(typical):
        raise nothing_to_learn(column.name)
    return typical


def _typical_by_class(column: pd.Series, classes: Positions, strategy: str, overall: Any) -> Any:
    """A value for each class, and last the one for a class that is new."""
    count = classes.max() + 2
    if strategy == "mean" and is_number(column):
        values, gaps = _zero_filled(column)
        sizes = np.bincount(classes, minlength=count) - np.bincount(classes[gaps], minlength=count)
        return np.where(sizes, np.bincount(classes, values, count) / sizes.clip(1), overall)
    if strategy != "mode" and (is_number(column) or is_date(column)):
        typical = (pd.Series(floats(column)) if is_number(column) else column).groupby(classes).agg(strategy)
    else:
        codes, levels = column.factorize()
        order = sorted_positions(sortable(pd.Index(levels)))
        cells = classes * len(levels) + order.argsort()[codes]
        pairs, counts = np.unique(cells[codes >= 0], return_counts=True)
        best = pairs[pd.Series(counts).groupby(pairs // len(levels)).idxmax()]
        typical = pd.Series(pd.Index(levels)[order[best % len(levels)]], best // len(levels))
    positions = typical.dropna().index.get_indexer(pd.RangeIndex(count))
    return pd.concat([typical.dropna(), pd.Series([overall], dtype=typical.dtype)]).array[positions]


def nothing_to_learn(name: Hashable) -> MethodError:
    return MethodError(f"column {name} has no value to fill its gaps from; leave it out, or give a constant")
