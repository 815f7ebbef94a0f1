"""`veilkit.anonymize` for a Spark DataFrame.

The table is sorted by its quasi-identifiers and cut into parts, each of which is released as on one machine.
A class of the whole is a union of classes of the parts, so it has k people and l values if they all do.
"""

import pickle
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import BinaryType, DoubleType, IntegralType, NumericType, StringType

from veilkit.anonymity.anonymizing import Release, anonymize
from veilkit.anonymity.exposure import Names, judge_columns
from veilkit.anonymity.hierarchies import by_column
from veilkit.anonymity.risk import Risk
from veilkit.core.errors import InputError, VeilkitError
from veilkit.integrations.spark.frames import (
    by_position,
    fitted,
    places,
    positional,
    positions_of,
    ranked,
    row_hash,
)
from veilkit.integrations.spark.sampling import judged_on_a_sample

PART_ROWS = 500_000
"""The fewest rows of a part, where there are several."""

_SERIAL_ROWS = 20


def release_frame(table: DataFrame, qi: Names, hierarchies: Any, **options: Any) -> Release:
    frame, names, rows = table, table.columns, positional(table)
    quasi = _positions(frame, qi)
    if not quasi:
        raise InputError("name the quasi-identifiers: the columns that others may know of a person")
    count, serials = _count_and_serials(rows)
    if not count:
        raise InputError("the table has no rows")
    needs_all_rows = options["t"] is not None or options["method"] == "full-domain"
    part_count = 1 if needs_all_rows else max(count // PART_ROWS, 1)
    if part_count > 1:
        options["_judged"] = judged_on_a_sample(frame, partial(judge_columns, ner=options["ner"]))
    named = {at for key in ("keep", "drop", "sensitive", "person") for at in _positions(frame, options[key])}
    keys = [names[at] for at in serials if at not in (*quasi, *named)]
    options |= {
        "qi": [names[at] for at in quasi],
        "drop": [*(names[at] for at in _positions(frame, options["drop"])), *keys],
        "hierarchies": by_column(hierarchies, [names[at] for at in quasi]),
    }

    types = [field.dataType for field in frame.schema]
    for at in quasi:
        is_mean = options["method"] == "microaggregation" and isinstance(types[at], NumericType)
        types[at] = DoubleType() if is_mean else StringType()
    schema = by_position([(kind, True) for kind in (*types, BinaryType())])
    arrow_schema = to_arrow_schema(schema, timezone="UTC")

    def veilkit(part: pa.Table) -> pa.Table:
        cells = part.sort_by("rank").select(range(len(names))).rename_columns(names)
        return fitted(_released(cells, options), arrow_schema)

    rows = ranked(rows, [*(f"_{at}" for at in quasi), row_hash(rows)], "rank")
    parts = rows.withColumn("part", sql.expr(f"rank * {part_count} div {count}")).groupBy("part")
    # Two different releases of one table give away more than either, so it must not be computed again.
    released = parts.applyInArrow(veilkit, schema).localCheckpoint()
    *cells, summary = places(len(schema))
    outcomes = [pickle.loads(row[0]) for row in released.select(summary).dropna().collect()]
    if error := next((outcome for outcome in outcomes if isinstance(outcome, VeilkitError)), None):
        raise error if part_count == 1 else type(error)(f"in one of {part_count} parts: {error}")
    whole = _joined(outcomes, count)
    kept = {place: name for place, name in zip(cells, names, strict=True) if name not in whole.dropped}
    shown = released.select(*kept).toDF(*kept.values())
    return replace(whole, table=shown, dropped=whole.dropped | dict.fromkeys(keys, "key"))


def _positions(frame: DataFrame, names: Any) -> list[int]:
    listed = [] if names is None else [names] if isinstance(names, str) else names
    return list(dict.fromkeys(positions_of(frame, listed)))


def _count_and_serials(rows: DataFrame) -> tuple[int, list[int]]:
    """A column that numbers the rows links them to other exports, which a sorted part no longer shows."""
    # A cast that fails costs Java an exception, so only what looks like a number is tried.
    numbers = {
        at: sql.when(sql.col(field.name).rlike(r"^\s*\+?\d+\s*$"), sql.col(field.name).try_cast("long"))
        for at, field in enumerate(rows.schema)
        if isinstance(field.dataType, IntegralType | StringType)
    }
    spans = [sql.array(sql.count(cell), sql.min(cell), sql.max(cell)) for cell in numbers.values()]
    count, *found = rows.agg(sql.count("*"), *spans).collect()[0]
    serial = [[count, first, first + count - 1] for first in (0, 1) if count >= _SERIAL_ROWS]
    return count, [at for at, span in zip(numbers, found, strict=True) if span in serial]


def _released(table: pa.Table, options: dict[str, Any]) -> pa.Table:
    """Every column, empty if it was dropped, and one more whose first cell holds the figures or the error."""
    outcome: Release | VeilkitError
    try:
        release = anonymize(table, **options)
        outcome, cells = replace(release, table=None), release.table
    except VeilkitError as error:
        outcome, cells = error, table.slice(0, 1).select([])
    columns = [
        cells[name] if name in cells.column_names else pa.nulls(len(cells)) for name in table.column_names
    ]
    columns.append(pa.array([pickle.dumps(outcome), *[None] * (len(cells) - 1)], pa.binary()))
    return pa.table(columns, places(len(columns)))


def _joined(parts: Sequence[Release], count: int) -> Release:
    if len(parts) == 1:
        return parts[0]
    dropped = {name: reason for part in parts for name, reason in part.dropped.items()}
    masked = sum((Counter(part.masked) for part in parts), Counter[Hashable]())
    losses = {
        name: sum(part.column_loss[name] * (part.risk.rows + part.suppressed) for part in parts) / count
        for name in parts[0].column_loss
    }
    return replace(
        parts[0],
        loss=sum(losses.values()) / len(losses),
        risk=_joined_risk([part.risk for part in parts]),
        column_loss=losses,
        suppressed=sum(part.suppressed for part in parts),
        dropped=dropped,
        masked={name: cells for name, cells in masked.items() if name not in dropped},
        unchanged=[name for name in parts[0].unchanged if name not in (*dropped, *masked)],
    )


def _joined_risk(parts: Sequence[Risk]) -> Risk:
    """Classes of two parts that happen to be alike count as two, which errs on the safe side."""
    rows = sum(part.rows for part in parts)
    return replace(
        parts[0],
        rows=rows,
        classes=sum(part.classes for part in parts),
        k=min(part.k for part in parts),
        highest=max(part.highest for part in parts),
        mean=sum(part.mean * part.rows for part in parts) / rows,
        l=min((part.l for part in parts if part.l is not None), default=None),
        entropy_l=min((part.entropy_l for part in parts if part.entropy_l is not None), default=None),
        t=None,
        class_sizes=dict(sum((Counter(part.class_sizes) for part in parts), Counter[int]())),
    )
