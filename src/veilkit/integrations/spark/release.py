"""`veilkit.anonymize` for a Spark DataFrame.

The table is sorted by its quasi-identifiers and cut into parts, each of which is released as on one machine.
A class of the whole is a union of classes of the parts, so it has k people and l values if they all do.
"""

import pickle
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import BinaryType, DoubleType, LongType, NumericType, StringType

from veilkit.anonymity.job import Job
from veilkit.anonymity.planning import ReleasePlan, plan_release
from veilkit.anonymity.release import Release
from veilkit.anonymity.request import Request
from veilkit.anonymity.risk import Risk
from veilkit.anonymity.roles.finding import named
from veilkit.anonymity.utility import Utility
from veilkit.core.errors import InputError, VeilkitError
from veilkit.formats.tabular import as_table
from veilkit.formats.tabular.converting import to_arrow
from veilkit.integrations.spark.frames import (
    Shipped,
    by_position,
    fitted,
    no_rows,
    places,
    positional,
    ranked,
    row_hash,
)

PART_ROWS = 500_000
"""The fewest rows of a part, where there are several."""
PLANNING_ROWS = 200_000


def release_frame(frame: DataFrame, request: Request) -> Release:
    names, rows = frame.columns, positional(frame)
    columns = as_table(no_rows(frame))
    labels = [*named(columns, request.categorical), *named(columns, list(request.order or ()))]
    count = rows.count()
    if not count:
        raise InputError("the table has no rows")
    needs_all_rows = request.t is not None or request.method == "full-domain" or request.linked
    part_count = 1 if needs_all_rows else max(count // PART_ROWS, 1)
    request = replace(request, policy=request.veil)  # the executors may not have a policy's files
    plan = _plan_on_a_sample(rows, names, request)
    types = [_released_type(field.name, field.dataType, request, plan, labels) for field in frame.schema]
    schema = by_position([(kind, True) for kind in (*types, BinaryType())])
    arrow_schema, shipped = to_arrow_schema(schema, timezone="UTC"), Shipped((request, plan))

    def veilkit(part: pa.Table) -> pa.Table:
        cells = part.sort_by("rank").select(range(len(names))).rename_columns(names)
        return fitted(_released(cells, *shipped.get()), arrow_schema)

    rows = ranked(rows, [*(f"_{names.index(str(name))}" for name in plan.roles.qi), row_hash(rows)], "rank")
    parts = rows.withColumn("part", sql.expr(f"rank * {part_count} div {count}")).groupBy("part")
    # Two different releases of one table give away more than either, so it must not be computed again.
    released = parts.applyInArrow(veilkit, schema).localCheckpoint()
    *cells, summary = places(len(schema))
    outcomes = [pickle.loads(row[0]) for row in released.select(summary).dropna().collect()]
    if error := next((outcome for outcome in outcomes if isinstance(outcome, VeilkitError)), None):
        raise error if part_count == 1 else type(error)(f"in one of {part_count} parts: {error}")
    kept = {place: name for place, name in zip(cells, names, strict=True) if name not in plan.dropped}
    return replace(_joined(outcomes, count), table=released.select(*kept).toDF(*kept.values()))


def _plan_on_a_sample(rows: DataFrame, names: list[str], request: Request) -> ReleasePlan:
    """One executor makes the plan, on rows that do not depend on the partitioning."""
    shipped = Shipped(request)

    def veilkit(sample: pa.Table) -> pa.Table:
        outcome: ReleasePlan | VeilkitError
        try:
            cells = sample.sort_by("hash").drop_columns("hash").rename_columns(names)
            outcome = plan_release(as_table(cells), shipped.get())
        except VeilkitError as error:
            outcome = error
        return pa.table({"outcome": [pickle.dumps(outcome)]})

    sample = rows.withColumn("hash", row_hash(rows)).orderBy("hash").limit(PLANNING_ROWS)
    found = sample.groupBy().applyInArrow(veilkit, "outcome binary").collect()
    outcome: ReleasePlan | VeilkitError = pickle.loads(found[0].outcome)
    if isinstance(outcome, VeilkitError):
        raise outcome
    return outcome


def _released_type(name: str, kind: Any, request: Request, plan: ReleasePlan, labels: list[Hashable]) -> Any:
    if request.linked and name == plan.roles.person:
        return LongType()
    if name not in (*plan.roles.qi, *plan.generalised_too):
        return kind
    has_means = request.method == "microaggregation" or request.cells == "numbers"
    is_label = name in plan.hierarchies or name in labels
    return DoubleType() if has_means and isinstance(kind, NumericType) and not is_label else StringType()


def _released(table: pa.Table, request: Request, plan: ReleasePlan) -> pa.Table:
    """Every column, empty if it was dropped, and one more whose first cell holds the figures or the error."""
    outcome: Release | VeilkitError
    try:
        release = Job(as_table(table), request, plan).release
        outcome, cells = replace(release, table=None, _numbers={}), to_arrow(release.table)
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
        masked=dict(masked),
        unchanged=[name for name in parts[0].unchanged if name not in masked],
        warnings=list(dict.fromkeys(warning for part in parts for warning in part.warnings)),
        utility=Utility(),
    )


def _joined_risk(parts: Sequence[Risk]) -> Risk:
    """The risk over all parts. Equal classes in two parts count as two, which can only overstate it."""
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
        person=next((part.person for part in parts if part.person is not None), None),
        suppressed=sum(part.suppressed for part in parts),
        unique_on_all_columns=sum(part.unique_on_all_columns or 0 for part in parts),
        population=None,
        class_sizes=dict(sum((Counter(part.class_sizes) for part in parts), Counter[int]())),
    )
