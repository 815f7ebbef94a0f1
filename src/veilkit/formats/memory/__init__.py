"""Data that is already in memory: the same type comes back, and the input is not touched."""

import io
import os
from typing import Any

from veilkit.core.errors import InputError
from veilkit.core.extras import require
from veilkit.formats.libraries import library_of
from veilkit.formats.table import Editor


def rewrite_data(data: Any, editor: Editor) -> Any:
    if isinstance(data, bytes | bytearray | memoryview):
        raise TypeError("bytes cannot be inspected: decode them first, or use mask_file")
    if isinstance(data, os.PathLike | io.IOBase):
        raise InputError("this takes the data itself; for a file, use Veil().mask_file(source, target)")
    by_library = {"pandas": _pandas, "polars": _polars, "pyarrow": _arrow, None: _objects}
    if library := library_of(data):
        require("parquet", needed_by=f"masking a {library} table")
    return by_library[library](data, editor)


def _objects(data: Any, editor: Editor) -> Any:
    from veilkit.formats.memory.objects import rewrite_object

    return rewrite_object(data, editor)


def _pandas(data: Any, editor: Editor) -> Any:
    import pandas as pd

    from veilkit.formats.memory.pandas import rewrite_frame, rewrite_series

    if isinstance(data, pd.DataFrame):
        return rewrite_frame(data, editor)
    if isinstance(data, pd.Series):
        return rewrite_series(data, editor)
    if isinstance(data, pd.Index):
        return rewrite_frame(pd.DataFrame(index=data), editor).index
    if isinstance(data, pd.api.extensions.ExtensionArray):
        return rewrite_series(pd.Series(data), editor).array
    return _objects(data, editor)


def _polars(data: Any, editor: Editor) -> Any:
    import polars as pl

    if isinstance(data, pl.LazyFrame):
        return _polars(data.collect(), editor).lazy()
    if isinstance(data, pl.Series):
        frame = _polars(data.to_frame(), editor)
        return frame.to_series() if frame.width else data.clear(len(data))
    if not isinstance(data, pl.DataFrame):
        return _objects(data, editor)
    # An enum lists its values in its type, so one that is masked gets a new type.
    enums = {name: kind for name, kind in data.schema.items() if isinstance(kind, pl.Enum)}
    edited = pl.DataFrame(_arrow(data.cast(dict.fromkeys(enums, pl.String)).to_arrow(), editor))
    for name in enums.keys() & set(edited.columns):
        values = edited[name].drop_nulls().unique(maintain_order=True)
        kind = enums[name] if set(values) <= set(enums[name].categories) else pl.Enum(values)
        edited = edited.cast({name: kind})
    return edited


def _arrow(data: Any, editor: Editor) -> Any:
    import pyarrow as pa

    from veilkit.formats.memory.arrow import rewrite_table

    if isinstance(data, pa.Table):
        return rewrite_table(data, editor)
    if isinstance(data, pa.RecordBatch):
        table = rewrite_table(pa.Table.from_batches([data]), editor)
        return pa.RecordBatch.from_arrays(
            [part.combine_chunks() for part in table.columns], schema=table.schema
        )
    if isinstance(data, pa.Array | pa.ChunkedArray):
        column = rewrite_table(pa.table({"": data}), editor).column(0)
        return column.combine_chunks() if isinstance(data, pa.Array) else column
    return _objects(data, editor)
