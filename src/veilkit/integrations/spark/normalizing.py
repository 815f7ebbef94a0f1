"""`veilkit.normalize` for a Spark DataFrame."""

from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.types import ArrayType, StringType

from veilkit.core.errors import InputError
from veilkit.integrations.spark.frames import Shipped, by_position, map_tables, positional, positions_of
from veilkit.normalizing.tokens import column_tokens, resolved_steps, tokenizer_for


def normalize_frame(frame: DataFrame, column: str | None = None, **steps: Any) -> DataFrame:
    """The frame, with an array of tokens in place of each text of `column`."""
    if column is None and len(frame.columns) != 1:
        raise InputError(f"name one of the {len(frame.columns)} columns, as in column='text'")
    (at,) = [0] if column is None else positions_of(frame, [column])
    # The word lists are files of the driver's, and the executors must have its Veil.
    steps = resolved_steps(**steps)
    tokenizer_for(**steps)
    shipped = Shipped(steps)

    def normalize(rows: pa.Table) -> pa.Table:
        documents = list(column_tokens(rows.column(at), tokenizer_for(**shipped.get())))
        return rows.set_column(at, "tokens", pa.array(documents, pa.list_(pa.string())))

    types = [(field.dataType, field.nullable) for field in frame.schema]
    types[at] = ArrayType(StringType()), True
    return map_tables(positional(frame), normalize, by_position(types)).toDF(*frame.columns)
