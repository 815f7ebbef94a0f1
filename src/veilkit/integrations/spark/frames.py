"""What every Spark step needs: Arrow tables on the executors, and columns by position.

Spark cannot address a column whose name is repeated, and reads dots in a name as a path, so the steps work
on `positional` frames and give the names back at the end.
"""

import pickle
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import AtomicType, StructType

from veilkit.core.errors import InputError
from veilkit.formats.tabular import as_table

Value = TypeVar("Value")

_PARTITION_BITS = 33  # where `monotonically_increasing_id` puts the partition's number


class Shipped(Generic[Value]):
    """A value that each worker process unpickles once, and not for every task."""

    def __init__(self, value: Value) -> None:
        self._pickled = pickle.dumps(value)

    def get(self) -> Value:
        value: Value = _unpickled(self._pickled)
        return value


_unpickled = lru_cache(maxsize=4)(pickle.loads)


def positional(frame: DataFrame) -> DataFrame:
    if frame.isStreaming:
        raise InputError("a stream has no rows to look at yet; call veilkit on each batch, in foreachBatch")
    return frame.toDF(*places(len(frame.columns)))


def places(count: int) -> list[str]:
    return [f"_{at}" for at in range(count)]


def no_rows(frame: DataFrame) -> pa.Table:
    return to_arrow_schema(frame.schema, timezone="UTC").empty_table()


def positions_of(frame: DataFrame, names: Iterable[Hashable]) -> list[int]:
    """The positions of some columns, whose names are matched as in any other table."""
    table = as_table(no_rows(frame))
    return [frame.columns.index(table.column(name)) for name in names]


def map_tables(frame: DataFrame, work: Callable[[pa.Table], pa.Table], schema: StructType) -> DataFrame:
    """`work` is given each batch of rows, and its result is fitted to `schema` by position."""
    arrow_schema = to_arrow_schema(schema, timezone="UTC")

    def veilkit(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            yield from fitted(work(pa.table(batch)), arrow_schema).to_batches()

    return frame.mapInArrow(veilkit, schema)


def fitted(table: pa.Table, schema: pa.Schema) -> pa.Table:
    return table.rename_columns(schema.names).cast(schema)


def by_position(fields: Sequence[tuple[Any, bool]]) -> StructType:
    """A schema whose columns are named by position, from each one's type and whether it is nullable."""
    schema = StructType()
    for place, (kind, nullable) in zip(places(len(fields)), fields, strict=True):
        schema.add(place, kind, nullable)
    return schema


def row_hash(frame: DataFrame) -> Column:
    """A hash of each row of a frame whose columns are named by position. Maps are hashed as text."""
    cells = (
        sql.col(field.name) if isinstance(field.dataType, AtomicType) else sql.col(field.name).cast("string")
        for field in frame.schema
    )
    return sql.xxhash64(*cells)


def ranked(frame: DataFrame, order: Sequence[Column | str], name: str) -> DataFrame:
    """Add a column that counts the rows from 0 in this order, without gathering them in one place."""
    ordered = frame.orderBy(*order).withColumn(name, sql.monotonically_increasing_id()).localCheckpoint()
    partition = sql.shiftright(name, _PARTITION_BITS).cast("int")
    sizes = dict(map(tuple, ordered.groupBy(partition).count().collect()))
    shifts, before = [], 0
    for number in range(max(sizes, default=0) + 1):
        shifts.append(sql.lit((number << _PARTITION_BITS) - before).cast("long"))
        before += sizes.get(number, 0)
    return ordered.withColumn(name, sql.col(name) - sql.array(*shifts)[partition])
