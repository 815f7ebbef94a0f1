"""Between pandas, in which the work is done, and the other kinds of table that callers hold."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.core.errors import InputError
from veilkit.formats.libraries import library_of
from veilkit.formats.tabular.text_dtype import STR


def to_pandas(data: Any) -> pd.DataFrame:
    """A pandas, Polars or Arrow table, a 2-D array, a dict of columns or a list of records."""
    if isinstance(data, pd.DataFrame):
        return data
    library = library_of(data)
    if library == "polars":
        return from_arrow((data.collect() if hasattr(data, "collect") else data).to_arrow())
    if library == "pyarrow":
        return from_arrow(pa.table(data))
    if isinstance(data, np.ndarray | dict | list | pd.Series):
        return pd.DataFrame(data)
    raise InputError(f"a {type(data).__name__} is not a table; pass a pandas, Polars or Arrow one")


def like(frame: pd.DataFrame, original: object) -> Any:
    """`frame` as a Polars or Arrow table if `original` is one. Only pandas keeps the index."""
    library = library_of(original)
    if library == "polars":
        return to_polars(frame, original)
    return to_arrow(frame) if library == "pyarrow" else frame


def to_polars(frame: pd.DataFrame, original: object) -> Any:
    """A column that was an enum in `original` stays one, unless it has gained a value."""
    import polars as pl

    table = pl.DataFrame([pl.Series(str(name), arrow_column(column)) for name, column in frame.items()])
    schema: Any = original.schema if isinstance(original, pl.DataFrame) else {}
    for name, kind in schema.items():
        if not isinstance(kind, pl.Enum) or table.schema.get(name) != pl.Categorical:
            continue
        if set(frame[name].cat.categories) <= set(kind.categories):
            table = table.cast({name: pl.String}).cast({name: kind})
    return table


def from_arrow(table: pa.Table) -> pd.DataFrame:
    """Whole numbers and booleans with gaps keep their type, where pandas would make floats and objects."""
    frame = pd.DataFrame(
        dict(enumerate(map(_cells, table.columns))), pd.RangeIndex(table.num_rows), copy=False
    )
    frame.columns = pd.Index(table.column_names)
    return frame


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    return pa.table([arrow_column(column) for _, column in frame.items()], list(map(str, frame.columns)))


def arrow_column(column: pd.Series) -> pa.Array:
    """A column of mixed Python objects becomes text."""
    try:
        array = pa.array(
            column.to_numpy() if isinstance(column.dtype, np.dtype) else column, from_pandas=True
        )
    except (pa.ArrowException, OverflowError):
        array = pa.array(column.astype(STR), from_pandas=True)
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def _cells(column: pa.ChunkedArray) -> Any:
    kind, types = column.type, pa.types
    if types.is_floating(kind) or (types.is_integer(kind) and not column.null_count):
        return column.to_numpy()
    dtype: Any = None
    if column.null_count and types.is_integer(kind):
        dtype = pd.api.types.pandas_dtype(str(kind).replace("uint", "UInt").replace("int", "Int"))
    elif column.null_count and types.is_boolean(kind):
        dtype = pd.BooleanDtype()
    elif types.is_nested(kind) or types.is_decimal(kind) or types.is_date(kind) or types.is_time(kind):
        dtype = pd.ArrowDtype(kind)
    elif types.is_dictionary(kind):
        column = column.cast(pa.dictionary(pa.int32(), kind.value_type, kind.ordered))
    return column.to_pandas(types_mapper=lambda _: dtype)
