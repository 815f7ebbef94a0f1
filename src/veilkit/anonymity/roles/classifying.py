"""Classify the columns of a whole table once, as `mask` would under the same policy."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from pathlib import PurePath

import pandas as pd

from veilkit.detect.columns.sensitive import sensitive_columns
from veilkit.entities import entity
from veilkit.formats.table import SAMPLE_ROWS, Column, Kind
from veilkit.formats.tabular import Table, as_text
from veilkit.masking.defaults import default_veil
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.veil import Veil

_ROWS_FOR_CATEGORIES = 200
_KINDS = {"i": Kind.INTEGER, "u": Kind.INTEGER, "f": Kind.DECIMAL, "M": Kind.DATE, "b": Kind.FIXED}


def classify_table(
    table: Table, veil: Veil, wanted: Iterable[Hashable] | None = None, check_policy: bool = False
) -> dict[Hashable, ColumnPlan]:
    """The plans of all columns, or of the `wanted` ones. `check_policy` refuses a rule that fits none."""
    table_name = PurePath(table.name or "").name.partition(".")[0]
    columns = {
        name: Column(table_name, str(name), _KINDS.get(dtype.kind, Kind.UNTYPED), position=at)
        for at, (name, dtype) in enumerate(table.frame.dtypes.items(), 1)
    }
    chosen = dict.fromkeys(columns if wanted is None else wanted)
    planner = Planner(veil.policy, veil.scanner)
    samples = {
        at: sample_of(table.frame[name]).tolist()
        for at, (name, column) in enumerate(columns.items())
        if planner.needs_cells(column) and name in chosen
    }
    planner.sample(list(columns.values()), samples)
    planner.decide()
    if check_policy:
        planner.check_rules(unfinished=True)
        for rule in veil.policy.tables:
            if rule.removes_rows and rule.is_for_one_called(table_name):
                raise rule.name.error("anonymize leaves out no rows by a policy; take them out beforehand")
    return {name: planner.plan(columns[name]) for name in chosen}


def sensitive_categories(table: Table, plans: Mapping[Hashable, ColumnPlan]) -> dict[Hashable, str]:
    first_rows = table.frame.head(_ROWS_FOR_CATEGORIES)
    found = sensitive_columns(
        {plan.column: sample_of(first_rows[name]).tolist() for name, plan in plans.items()}
    )
    return {name: found[plan.column] for name, plan in plans.items() if plan.column in found}


def personal_types(table: Table, names: Collection[Hashable]) -> dict[Hashable, str]:
    """Those of these columns that hold a personal value in every cell, by the default policy."""
    plans = classify_table(table, default_veil(), names) if names else {}
    return {
        name: plan.type for name, plan in plans.items() if plan.type and not entity(plan.type).is_impersonal
    }


def sample_of(column: pd.Series) -> pd.Series:
    """Cells from all through the column, since a table may well be sorted."""
    cells = as_text(column.iloc[:: max(len(column) // (20 * SAMPLE_ROWS), 1)]).dropna()
    cells = cells[cells.str.strip() != ""]
    return cells.iloc[:: max(len(cells) // SAMPLE_ROWS, 1)]
