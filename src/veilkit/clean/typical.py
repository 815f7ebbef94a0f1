"""The mean, median or mode of a column, as a value to fill its gaps with."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.columns import (
    Floats,
    Positions,
    finite,
    floats,
    is_date,
    is_number,
    put,
    sortable,
    sorted_positions,
)
from veilkit.core.errors import MethodError


def without_infinities(column: pd.Series) -> pd.Series:
    """Infinity is no value to fill a gap with."""
    return put(column, np.isinf(floats(column)), np.nan) if column.dtype.kind == "f" else column


def _zero_filled(column: pd.Series) -> tuple[Floats, Positions]:
    values = floats(column).copy()
    gaps = np.flatnonzero(np.isnan(values))
    values[gaps] = 0
    return values, gaps


def typical_value(column: pd.Series, strategy: str) -> Any:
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


def typical_values_by_class(column: pd.Series, classes: Positions, strategy: str, overall: Any) -> Any:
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
