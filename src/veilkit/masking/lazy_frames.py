"""Mask a Polars lazy frame as a step of its query."""

import polars as pl

from veilkit.detect.scanner import Scanner
from veilkit.masking.parts import SURVEY_ROWS, TableVeil, plan_table
from veilkit.masking.policy import Policy
from veilkit.masking.tables.passes import mask_data


def mask_lazy_frame(policy: Policy, scanner: Scanner, frame: pl.LazyFrame) -> pl.LazyFrame:
    """Only the first rows are read now, to classify the columns."""
    # Numbered tags need the rows in order, and an enum's new type needs all of its masked values.
    if policy.is_numbering or any(isinstance(kind, pl.Enum) for kind in frame.collect_schema().values()):
        return pl.DataFrame(mask_data(policy, scanner, frame.collect())).lazy()
    head = frame.head(SURVEY_ROWS).collect()
    veil = TableVeil(policy, scanner, plan_table(policy, scanner, head))
    # A later filter must see masked values, and a column is masked with the help of those beside it.
    return frame.map_batches(
        veil.mask,
        schema=veil.mask(head.clear()).schema,
        predicate_pushdown=False,
        projection_pushdown=False,
        slice_pushdown=True,
        streamable=True,
    )
