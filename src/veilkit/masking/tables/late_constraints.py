"""Check what has been written against a constraint that a dump declares after its data."""

from veilkit.formats.relations import Ignored
from veilkit.formats.table import Column
from veilkit.masking.tables.plan import Limits
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.schema import name_of
from veilkit.masking.tables.state import Ledger

ADVICE = "its constraint came after its data. Pass the constraints first with --schema"


def broken_constraint(column: Column, planner: Planner, written: Ledger) -> str | None:
    """How the output so far breaks this column's constraints, if it does."""
    name = name_of(column)
    if name in planner.schema.keys and any(
        written[one.column].may_collide for one in planner.same_name(name)
    ):
        return "is a key, and different values in it may have been given the same replacement"
    joined = [plan.column for plan in planner.joined_to(column)]
    passed = [one for one in joined if written[one].forms or written[one].left_some]
    if not all(_were_masked_alike(passed[0], other, written) for other in passed[1:]):
        return "and a column that a foreign key joins to it were not masked alike"
    return None


def _demands(limits: Limits) -> object:
    return limits.ignores & Ignored.CASE, set(limits.checks)


def _were_masked_alike(first: Column, second: Column, written: Ledger) -> bool:
    one, other = written[first], written[second]
    if not one.forms and not other.forms:
        return True
    if one.retried or other.retried or one.left_some != other.left_some:
        return False
    if (one.is_adjusted or other.is_adjusted) and _demands(one.limits) != _demands(other.limits):
        return False
    if first.width != second.width and (
        one.longest > (second.width or one.longest) or other.longest > (first.width or other.longest)
    ):
        return False
    return one.forms <= other.forms or other.forms <= one.forms
