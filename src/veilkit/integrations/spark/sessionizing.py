"""`veilkit.sessions` for Spark: events or log lines, which are masked before they are shuffled."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import LongType, StringType

from veilkit.formats.tabular import as_table
from veilkit.formats.tabular.converting import to_arrow
from veilkit.integrations.spark.frames import (
    Shipped,
    by_position,
    map_tables,
    no_rows,
    places,
    positional,
    positions_of,
    ranked,
)
from veilkit.integrations.spark.log_lines import logged_events
from veilkit.integrations.spark.masking import FrameVeil
from veilkit.weblog.events import url_columns
from veilkit.weblog.log import TIME
from veilkit.weblog.sessionizing import SessionOptions, listed, split_table
from veilkit.weblog.splitting import Splitting

_RENAMED = {"user": "original_user", "session": "original_session"}


def session_frame(frame: DataFrame, options: SessionOptions) -> DataFrame:
    options = replace(options, mask=options.veil or False)  # the executors must use the driver's key
    splitting = options.splitting
    if [kind for _, kind in frame.dtypes] == ["string"] and options.time is None:
        events, names = logged_events(frame, options)
    else:
        events, names = _events(frame, options)
    # A session is known by the number of its first row, and numbered in that order, as on one machine.
    split = _split(events, splitting).localCheckpoint()
    firsts = ranked(split.where("row = first").select("first"), ["first"], "before")
    rows = split.join(firsts, "first").orderBy("row")
    return rows.select("user", sql.col("before") + 1, *places(len(names))).toDF("user", "session", *names)


def _events(frame: DataFrame, options: SessionOptions) -> tuple[DataFrame, list[str]]:
    """The rows that are kept, masked, after their `row`, `user` and `time`; and their columns' names."""
    names, fields, veil = frame.columns, frame.schema.fields, options.veil
    users = positions_of(frame, listed(options.user) or ["user"])
    (time,) = positions_of(frame, [options.time or "time"])
    spoken_for = [names[at] for at in (*users, time)]
    urls = positions_of(frame, url_columns(as_table(no_rows(frame)), options.page, spoken_for))
    read = sorted({*users, time, *urls})
    others = [at for at in range(len(names)) if at not in read]
    rest = positional(frame).select(*(f"_{at}" for at in others)).toDF(*(names[at] for at in others))
    rest_veil = FrameVeil(veil.policy, veil.masking_scanner, rest) if veil and others else None
    others_kept = [others[at] for at in rest_veil.kept] if rest_veil else others
    kept = sorted({time, *urls, *others_kept})
    shipped = Shipped(options)

    def events(rows: pa.Table) -> pa.Table:
        log = split_table(rows.select(read).rename_columns([names[at] for at in read]), shipped.get())
        requests = log.requests()
        times = pa.chunked_array([part["time"] for part in log.request_parts()], TIME).cast(pa.int64())
        rows, made = rows.take(requests.index.to_numpy()), to_arrow(requests)
        columns = dict(enumerate(rows.columns))
        columns |= {at: made[_RENAMED.get(names[at], names[at])] for at in urls}
        if rest_veil:
            columns |= zip(others_kept, rest_veil.mask(rows.select(others)).columns, strict=True)
        arrays = [rows["row"], made["user"], times, *(columns[at] for at in kept)]
        return pa.table(arrays, places(len(arrays)))

    types = [(StringType() if at in urls else fields[at].dataType, True) for at in kept]
    schema = by_position([(LongType(), False), (StringType(), False), (LongType(), False), *types])
    numbered = positional(frame).withColumn("row", sql.monotonically_increasing_id())
    shown = dict(enumerate(names)) | (
        dict(zip(others_kept, rest_veil.names, strict=True)) if rest_veil else {}
    )
    return (
        map_tables(numbered, events, schema).toDF("row", "user", "time", *places(len(kept))),
        [_RENAMED.get(shown[at], shown[at]) for at in kept],
    )


def _split(events: DataFrame, splitting: Splitting) -> DataFrame:
    """Add the column `first`: the number of the first row of each row's session."""

    def veilkit(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        if gathered := list(filter(len, batches)):
            rows = pa.Table.from_batches(gathered)
            users = rows["user"].combine_chunks().dictionary_encode().indices.to_numpy().astype(np.int64)
            sessions, _ = splitting.split(users, rows["time"].to_numpy())
            firsts = rows["row"].to_numpy()[np.unique(sessions, return_index=True)[1]]
            yield from rows.append_column("first", pa.array(firsts[sessions - 1])).to_batches()

    schema = events.withColumn("first", sql.lit(None).cast("long")).schema
    return events.repartition("user").sortWithinPartitions("row").mapInArrow(veilkit, schema)
