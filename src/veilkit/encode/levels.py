"""Encoders that need only a column's own values."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import (
    Columns,
    Positions,
    is_category,
    is_nested,
    level_codes,
    listed,
    sortable,
    sorted_positions,
)
from veilkit.core.errors import MethodError

UNSEEN, MISSING = -1, -2
Codes = Mapping[Hashable, Positions]


class Encoder(TableTransformer):
    """By default it takes a table's text, boolean and categorical columns, and all of an array's."""

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        takes = (lambda column: not is_nested(column)) if self._from_array else is_category
        return [name for name, column in frame.items() if takes(column)]

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._learn_codes(frame, y)

    def _learn_and_apply(self, frame: pd.DataFrame, y: Any) -> Outputs:
        return self._encode(self._learn_codes(frame, y))

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return self._encode(
            {name: level_codes(frame[name], levels, UNSEEN, MISSING) for name, levels in self.levels_.items()}
        )

    def _learn_codes(self, frame: pd.DataFrame, y: Any) -> Codes:
        self.levels_: dict[Hashable, pd.Index] = {}
        codes = {}
        for name in self.columns_:
            cells, found = frame[name].factorize()
            seen = sortable(pd.Index(found))
            self.levels_[name] = self._levels(frame[name], seen)
            codes[name] = np.append(self.levels_[name].get_indexer(seen), MISSING)[cells]
        return codes

    def _levels(self, column: pd.Series, seen: pd.Index) -> pd.Index:
        if is_ordered(column):
            return column.cat.categories
        return seen.take(sorted_positions(seen))

    def _encode(self, codes: Codes) -> Outputs:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


class OrdinalEncoder(Encoder):
    """Number the values from 0: as in `orders` or an ordered categorical, or else sorted (label encoding).

    A value that `fit` did not see becomes -1, and a gap stays NaN.

    >>> OrdinalEncoder(orders={0: ["low", "high"]}).fit_transform([["high"], ["low"]]).tolist()
    [[1.0], [0.0]]
    """

    def __init__(
        self, columns: Columns = None, *, orders: Mapping[Hashable, Sequence[Any]] | None = None
    ) -> None:
        self.columns, self.orders = columns, orders

    def _learn_codes(self, frame: pd.DataFrame, y: Any) -> Codes:
        self.columns_ = listed([*self.columns_, *(self.orders or {})], frame)
        return super()._learn_codes(frame, y)

    def _levels(self, column: pd.Series, seen: pd.Index) -> pd.Index:
        if not self.orders or column.name not in self.orders:
            return super()._levels(column, seen)
        order: pd.Index = pd.Index(self.orders[column.name])
        if order.has_duplicates:
            raise MethodError(f"the order of column {column.name} lists a value twice")
        for row in np.flatnonzero(level_codes(column, order, missing=0) < 0)[:1]:
            raise MethodError(f"row {row + 1} of column {column.name} has a value that its order lacks")
        return order

    def _encode(self, codes: Codes) -> Outputs:
        return {name: [np.where(cells == MISSING, np.nan, cells)] for name, cells in codes.items()}


class OneHotEncoder(Encoder):
    """A column of 0 and 1 for each value, and one for gaps if `fit` saw any. A new value gives zeros."""

    def __init__(self, columns: Columns = None, *, max_levels: int = 1000) -> None:
        self.columns, self.max_levels = columns, max_levels

    def _learn_codes(self, frame: pd.DataFrame, y: Any) -> Codes:
        codes = super()._learn_codes(frame, y)
        self._marked = {}
        for name, levels in self.levels_.items():
            if len(levels) > self.max_levels:
                advice = "leave it out, encode it by a target, or raise max_levels"
                raise MethodError(f"column {name} would become {len(levels):,} columns; {advice}")
            self._marked[name] = [*range(len(levels)), *[MISSING] * bool((codes[name] == MISSING).any())]
        return codes

    def _suffixes(self, column: Hashable) -> list[str]:
        names = [str(level) or "<blank>" for level in self.levels_[column]]
        return [*names, "<missing>"][: len(self._marked[column])]

    def _encode(self, codes: Codes) -> Outputs:
        return {
            name: list(
                (np.array(self._marked[name], np.int32)[:, None] == cells.astype(np.int32)).view(np.uint8)
            )
            for name, cells in codes.items()
        }

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags


class NativeCategories(Encoder):
    """Categorical columns with the categories of `fit`, for LightGBM, XGBoost or CatBoost to encode.

    A new value becomes a gap. CatBoost takes no gaps: give it a `missing` label for both.
    """

    def __init__(self, columns: Columns = None, *, missing: str | None = None) -> None:
        self.columns, self.missing = columns, missing

    def _encode(self, codes: Codes) -> Outputs:
        outputs = {}
        for name, cells in codes.items():
            levels, gap = self.levels_[name], -1
            if self.missing is not None:
                levels = levels.astype(str).append(pd.Index([self.missing])).unique()
                gap = int(levels.get_indexer(pd.Index([self.missing]))[0])
            outputs[name] = [
                pd.Categorical.from_codes(np.where(cells < 0, gap, cells), levels, validate=False)
            ]
        return outputs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags


def is_ordered(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype) and bool(column.dtype.ordered)
