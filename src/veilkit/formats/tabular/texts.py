"""Cells of any type as text."""

import json

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from veilkit.formats.tabular.converting import arrow_column
from veilkit.formats.tabular.text_dtype import STR

TEXT = pa.large_string()


def as_text(column: pd.Series) -> pd.Series:
    """What a CSV file would show, with the gaps left missing.

    >>> as_text(pd.Series([13800138000.0, 0.5, None])).tolist()
    ['13800138000', '0.5', nan]
    """
    return pd.Series(text_array(column), index=column.index, name=column.name, dtype=STR)


def text_array(column: pd.Series) -> pa.Array:
    array = arrow_column(column)
    if types.is_dictionary(array.type):
        array = array.dictionary_decode()
    kind = array.type
    if types.is_floating(kind):
        # Arrow would give a whole number of eleven digits an exponent.
        whole = pc.and_(pc.equal(array, pc.floor(array)), pc.less(pc.abs(array), 1e18))
        integers = pc.if_else(whole, array, None).cast(pa.int64(), safe=False)
        return pc.coalesce(integers.cast(TEXT), array.cast(TEXT))
    if types.is_timestamp(kind):
        return _timestamps(array)
    if types.is_duration(kind):
        return pa.array(column.astype(STR), TEXT, from_pandas=True)
    if types.is_nested(kind) or types.is_binary(kind) or types.is_large_binary(kind):
        return pa.array([None if cell is None else _object_text(cell) for cell in array.to_pylist()], TEXT)
    if isinstance(array, pa.ExtensionArray):
        return pa.array([None if pd.isna(cell) else str(cell) for cell in column], TEXT)
    return array.cast(TEXT)


def _timestamps(array: pa.Array) -> pa.Array:
    """No finer than the column needs."""
    zone = array.type.tz
    if zone == "UTC":  # Arrow takes ten times as long over a time with a zone
        array = array.cast(pa.timestamp(array.type.unit))

    def all_whole(unit: str) -> bool:
        return bool(pc.all(pc.equal(array, pc.floor_temporal(array, unit=unit)), min_count=0).as_py())

    if not zone and all_whole("day"):
        return array.cast(pa.date32()).cast(TEXT)
    texts = (array.cast(pa.timestamp("s", array.type.tz)) if all_whole("second") else array).cast(TEXT)
    if zone == "UTC":
        return pc.binary_join_element_wise(texts, pa.scalar("Z", TEXT), pa.scalar("", TEXT))
    return texts


def _object_text(cell: object) -> str:
    return cell.hex() if isinstance(cell, bytes) else json.dumps(cell, ensure_ascii=False, default=str)
