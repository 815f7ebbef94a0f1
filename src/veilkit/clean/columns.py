"""What every method does with a single column."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from veilkit.core.errors import MethodError

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]
Columns = Hashable | Iterable[Hashable] | None
"""One name or several; positions, for an array."""


def listed(columns: Columns, frame: pd.DataFrame) -> list[Hashable]:
    if columns is None:
        return []
    names = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    for name in names:
        if name not in frame.columns:
            raise MethodError(f"the table has no column {name}")
    return list(dict.fromkeys(names))


def is_number(column: pd.Series) -> bool:
    return is_number_type(column.dtype)


def is_number_type(dtype: Any) -> bool:
    return dtype.kind in "iuf" or (dtype.kind != "b" and pd.api.types.is_numeric_dtype(dtype))


def is_date(column: pd.Series) -> bool:
    return column.dtype.kind == "M"


def is_nested(column: pd.Series) -> bool:
    """Lists and records cannot be compared or counted."""
    if isinstance(column.dtype, pd.ArrowDtype):
        return bool(column.dtype.pyarrow_dtype.num_fields)
    return column.dtype == object and not all(isinstance(cell, Hashable) for cell in column.to_numpy()[:100])


def is_category(column: pd.Series) -> bool:
    return not (is_number(column) or is_date(column) or is_nested(column))


def is_flag(values: Floats) -> bool:
    """In a column of zeros and ones, the rare value is no outlier."""
    return all(((part == 0) | (part == 1) | np.isnan(part)).all() for part in (values[:100], values))


def floats(column: pd.Series) -> Floats:
    """NaN where missing; seconds since 1970 for dates. It may be the column's own memory."""
    if is_date(column):
        moments = column.to_numpy("datetime64[us]", na_value=np.datetime64("NaT"))
        return np.asarray((moments - np.datetime64(0, "us")) / np.timedelta64(1, "s"))
    if column.dtype == np.float64:
        return column.to_numpy()
    try:
        return column.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError):
        raise MethodError(f"column {column.name} must hold numbers") from None


def matrix(frame: pd.DataFrame, names: list[Hashable]) -> Floats:
    """A row for each row, laid out so that each column is contiguous."""
    return np.array([floats(frame[name]) for name in names]).reshape(len(names), len(frame)).T


def finite(values: Floats) -> Floats:
    """What statistics are taken from."""
    usable = np.isfinite(values)
    return values if usable.all() else values[usable]


def put(column: pd.Series, where: Mask, values: Any) -> pd.Series:
    """Replace some cells, by one value or by one each. The dtype stays if it can hold them."""
    if not where.any():
        return column
    if (
        isinstance(column.dtype, np.dtype)
        and column.dtype.kind == "f"
        and np.asarray(values).dtype.kind in "iuf"
    ):
        cells = column.to_numpy(copy=True)
        cells[np.flatnonzero(where)] = values
        return pd.Series(cells, column.index, name=column.name, copy=False)
    new = pd.Series(values)
    if is_number(column) and is_number(new) and column.dtype.kind == "O":
        # Amounts that are stored as decimals stay so, rounded to their places.
        new = pd.Series(pa.array(new.astype(float)).cast(pa.array(column[:0]).type), dtype=column.dtype)
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = pd.Index(new.dropna().unique())
        column = column.cat.add_categories(levels.difference(column.cat.categories))
    if is_number(column) and is_number(new):
        whole = column.dtype.kind in "iu" and bool((new.dropna() % 1 == 0).all())
        dtypes: list[Any] = [column.dtype, "Int64"] * (whole or new.dtype == column.dtype) + [np.float64]
    else:
        # A column of nothing but gaps has its dtype by accident.
        dtypes = [column.dtype, object] if column.notna().any() or is_number(new) else [new.dtype]
    for dtype in dtypes:
        try:
            cast = new.astype(dtype)
        except (TypeError, ValueError, OverflowError):
            continue
        if dtype is np.float64 or cast.dropna().astype(object).equals(new.dropna().astype(object)):
            break
    array = column.astype(dtype).array.copy()
    array[where] = cast.array if np.ndim(values) else cast.iloc[0]
    return pd.Series(array, column.index, name=column.name, copy=False)


def count_levels(column: pd.Series) -> pd.Series:
    """How often each value occurs: the commonest first, and equals in sorted order."""
    counts = column.value_counts(sort=False)
    counts = counts[counts > 0]
    counts.index = sortable(counts.index)
    return counts.iloc[sorted_positions(counts.index)].sort_values(ascending=False, kind="stable")


def sortable(levels: pd.Index) -> pd.Index:
    return levels.astype(levels.categories.dtype) if isinstance(levels, pd.CategoricalIndex) else levels


def sorted_positions(levels: pd.Index) -> Positions:
    try:
        return levels.argsort()
    except TypeError:
        return levels.astype(str).argsort()


def level_codes(column: pd.Series, levels: pd.Index, unseen: int = -1, missing: int = -1) -> Positions:
    """Each cell's position among `levels`."""
    codes, found = column.factorize()
    positions = levels.get_indexer(sortable(pd.Index(found)))
    return np.append(np.where(positions < 0, unseen, positions), missing).take(codes)
