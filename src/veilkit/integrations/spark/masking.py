"""Classify a Spark DataFrame's columns once, and mask each batch by that."""

import re
from functools import partial

import pyarrow as pa
from pyspark.sql import DataFrame

from veilkit.core.errors import InputError
from veilkit.detect.scanner import Scanner
from veilkit.integrations.spark.frames import Shipped, by_position, map_tables, no_rows, positional
from veilkit.integrations.spark.sampling import judged_on_a_sample
from veilkit.masking.column_rules import DROP, KEEP
from veilkit.masking.parts import TableVeil, plan_table, refuse_numbering
from veilkit.masking.policy import Policy

_VARIANT = re.compile(r'[tT]ype":"variant"')


class FrameVeil:
    """Masks batches of one frame's rows, whose columns are known by position."""

    def __init__(self, policy: Policy, scanner: Scanner, frame: DataFrame) -> None:
        refuse_numbering(policy)
        self._names = frame.columns
        actions = [_action(policy, name, at) for at, name in enumerate(self._names, 1)]
        for field, action in zip(frame.schema, actions, strict=True):
            if action not in (KEEP, DROP) and _VARIANT.search(field.json()):
                raise InputError(
                    f"column {field.name} holds variants, which cannot be inspected: use to_json"
                )
        plan = judged_on_a_sample(frame, partial(plan_table, policy, scanner))
        veil = TableVeil(policy, scanner, plan)
        self._veil = Shipped(veil)
        self.kept = [at for at, action in enumerate(actions) if action != DROP]
        self.names: list[str] = veil.mask(no_rows(frame)).column_names
        """Those of the kept columns, masked in their turn."""

    def mask(self, rows: pa.Table) -> pa.Table:
        return self._veil.get().mask(rows.rename_columns(self._names))


def mask_frame(policy: Policy, scanner: Scanner, frame: DataFrame) -> DataFrame:
    veil = FrameVeil(policy, scanner, frame)
    schema = by_position([(frame.schema[at].dataType, frame.schema[at].nullable) for at in veil.kept])
    return map_tables(positional(frame), veil.mask, schema).toDF(*veil.names)


def _action(policy: Policy, name: str, position: int) -> str | None:
    return next((rule.action for rule in policy.columns.matching("", name, position)), None)
