"""Decide what becomes of columns, from their samples and the policy."""

from collections.abc import Sequence

from veilkit.detect.columns.dates import holds_birth_years, holds_dates
from veilkit.detect.columns.table import classify_columns
from veilkit.detect.columns.verdict import ColumnVerdict, Tagging
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import Column, Kind
from veilkit.masking.column_rules import MASK, SEARCH
from veilkit.masking.policy import Policy
from veilkit.masking.tables.plan import UNNAMED_TYPE, ColumnPlan


def decide(
    table: Sequence[ColumnPlan],
    samples: Sequence[Sequence[str]],
    wanted: Sequence[int],
    policy: Policy,
    scanner: Scanner,
) -> list[ColumnVerdict]:
    """The verdicts on the columns of a table that are at the `wanted` positions."""
    verdicts = {at: verdict for at in wanted if (verdict := _dictated(table[at]))}
    open_ones = [at for at in wanted if at not in verdicts]
    classified = classify_columns([plan.column for plan in table], samples, scanner, open_ones)
    for at, verdict in zip(open_ones, classified, strict=True):
        verdicts[at] = _under_policy(table[at], samples[at], verdict, policy)
    return [verdicts[at] for at in wanted]


def leader_of(group: Sequence[ColumnPlan]) -> ColumnPlan:
    """The column that the others follow, among some that foreign keys join. The parent comes first.

    A policy's rule counts most. An integer key is as its parent is. Any other is personal if one member is.
    """
    if ruled := next((plan for plan in group if plan.rule), None):
        return ruled
    if group[0].column.kind is Kind.INTEGER:
        return group[0]
    return next((plan for plan in group if plan.type), group[0])


def is_masked_date(column: Column, policy: Policy, sample: Sequence[str] = ()) -> bool:
    """True if the policy has a masker for this column's dates, or sets a `max_age` for its birth years."""
    if getattr(policy.maskers.get("BIRTH_DATE"), "max_age", None) and holds_birth_years(column):
        return True
    return "DATE" in policy.maskers and holds_dates(column, sample)


def _dictated(plan: ColumnPlan) -> ColumnVerdict | None:
    if plan.action == SEARCH:
        return ColumnVerdict(None, "the policy", tagging=Tagging.EVERY_NAME)
    return ColumnVerdict(plan.rule.type, "the policy") if plan.rule and plan.rule.type else None


def _under_policy(
    plan: ColumnPlan, sample: Sequence[str], verdict: ColumnVerdict, policy: Policy
) -> ColumnVerdict:
    if plan.expected_type not in (None, verdict.type):
        verdict = ColumnVerdict(plan.expected_type, "the policy")
    if not verdict.type and is_masked_date(plan.column, policy, sample):
        verdict = ColumnVerdict(
            "BIRTH_DATE" if holds_birth_years(plan.column) else "DATE", "the policy masks dates"
        )
    if plan.action == MASK:
        return ColumnVerdict(verdict.type or UNNAMED_TYPE, "the policy")
    if verdict.type in policy.ignored_types:
        return ColumnVerdict(None, f"the policy leaves {verdict.type} alone")
    return verdict
