"""Parse, clean and mask a Spark DataFrame that holds a web log's lines, as `spark.read.text` gives it."""

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import StructType

from veilkit.core.errors import InputError
from veilkit.formats.tabular.streaming import decoded
from veilkit.integrations.spark.frames import Shipped, map_tables, places, positional
from veilkit.weblog.cleaning import LineOutcome
from veilkit.weblog.collecting import check_forms, check_user_fields
from veilkit.weblog.sessionizing import SessionOptions, split_lines

_REQUESTS = (
    "row long, user string, time timestamp, method string, path string, query string, status short, "
    "bytes long, referrer string, site string, agent string"
)
# Each batch adds a row of these, so that the log is judged as a whole, however it is partitioned.
_COUNTS = "lines long, messages long, failures long, unseen array<string>, has_directives boolean"
_OPTIONAL = ("site", "agent")


def logged_events(frame: DataFrame, options: SessionOptions) -> tuple[DataFrame, list[str]]:
    """The requests that are kept, after their `row`, `user` and `time`; and their columns' names."""
    split_lines([], options)  # a wrong option is an error here, and not on an executor
    shipped, schema = Shipped(options), StructType.fromDDL(f"{_REQUESTS}, {_COUNTS}")
    empty = to_arrow_schema(schema, timezone="UTC").empty_table()

    def requests(rows: pa.Table) -> pa.Table:
        lines = [(line or "").replace("\n", " ") for line in rows.column(0).to_pylist()]
        log = split_lines(lines, shipped.get())
        kept = decoded(pa.concat_tables(log.request_parts())).drop_columns("session")
        dropped = log.tally.dropped
        messages = dropped.get(LineOutcome.OTHER_MESSAGE.label, 0)
        counts = {
            "lines": log.tally.lines - messages - dropped.get(LineOutcome.COMMENT.label, 0),
            "messages": messages,
            "failures": dropped.get(LineOutcome.UNPARSABLE.label, 0),
            "unseen": log.unseen_user_fields if len(kept) else None,
            "has_directives": any(line.startswith("#Fields") for line in lines),
        }
        parts = [kept.append_column("row", rows["row"][: len(kept)]), pa.Table.from_pylist([counts])]
        return pa.concat_tables([empty, *parts], promote_options="permissive")

    numbered = positional(frame).withColumn("row", sql.monotonically_increasing_id())
    found = map_tables(numbered, requests, schema).localCheckpoint()
    lines, messages, failures, unseen, has_directives, *filled = found.agg(
        sql.sum("lines"),
        sql.sum("messages"),
        sql.sum("failures"),
        sql.collect_set("unseen"),
        sql.bool_or("has_directives"),
        *map(sql.count, _OPTIONAL),
    ).collect()[0]
    if has_directives:
        raise InputError("a W3C log's lines mean nothing away from their #Fields; split it on one machine")
    if messages and failures == lines:  # not one line was a request
        lines = failures = lines + messages
    check_forms(failures or 0, lines or 0, has_format=bool(options.log_format))
    check_user_fields([name for name in (unseen or [[]])[0] if all(name in other for other in unseen)])
    absent = [name for name, count in zip(_OPTIONAL, filled, strict=True) if not count]
    names = [name for name in StructType.fromDDL(_REQUESTS).names[2:] if name not in absent]
    events = found.where("row is not null").select("row", "user", sql.unix_micros("time"), *names)
    return events.toDF("row", "user", "time", *places(len(names))), names
