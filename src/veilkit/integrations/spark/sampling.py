"""Let one executor judge a sample that depends on the rows alone, and not on where they lie."""

import pickle
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from veilkit.core.errors import VeilkitError
from veilkit.formats.table import SAMPLE_ROWS
from veilkit.integrations.spark.frames import Shipped, Value, positional, row_hash


def judged_on_a_sample(frame: DataFrame, judge: Callable[[pa.Table], Value]) -> Value | None:
    """Run `judge` on a sample, if there are rows. Its result goes to the driver, so must hold no cells."""
    names, shipped = frame.columns, Shipped(judge)

    def sample(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for table in _sample(batches):
            yield from table.to_batches()

    def classify(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for table in _sample(batches):
            outcome: object
            try:
                outcome = shipped.get()(table.drop_columns("hash").rename_columns(names))
            except VeilkitError as error:
                outcome = error
            yield pa.record_batch({"outcome": [pickle.dumps(outcome)]})

    rows = positional(frame)
    rows = rows.withColumn("hash", row_hash(rows))
    found = (
        rows.mapInArrow(sample, rows.schema).repartition(1).mapInArrow(classify, "outcome binary").collect()
    )
    outcome: Value | VeilkitError | None = pickle.loads(found[0].outcome) if found else None
    if isinstance(outcome, VeilkitError):
        raise outcome
    return outcome


def _sample(batches: Iterable[pa.RecordBatch]) -> list[pa.Table]:
    """For each column, the distinct rows with the lowest hashes where it has a value. None if no rows."""
    kept: list[pa.Table] = []
    for batch in filter(len, batches):
        table = pa.concat_tables([*kept, pa.table(batch)])
        order = np.unique(table["hash"].to_numpy(), return_index=True)[1]
        wanted = np.zeros(len(order), bool)
        for filled in _filled(table.columns):
            wanted[np.flatnonzero(filled.to_numpy()[order])[:SAMPLE_ROWS]] = True
        kept = [table.take(order[wanted])]
    return kept


def _filled(columns: Iterable[pa.ChunkedArray]) -> Iterator[pa.ChunkedArray]:
    for column in columns:
        if pa.types.is_struct(column.type):
            yield from _filled(column.flatten())
        elif pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            yield pc.not_equal(column, "").fill_null(False)
        elif pa.types.is_list(column.type):
            yield pc.greater(pc.list_value_length(column), 0).fill_null(False)
        else:
            yield column.is_valid()
