"""The second look in a table: what a column tells of the values that it hides, and which cells copy one."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, filterfalse, islice, pairwise

from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.copies.finder import as_finding
from veilkit.detect.copies.memory import STRICTEST, Origin
from veilkit.detect.overlaps import merge_overlaps
from veilkit.entities import entity
from veilkit.formats.relations import Ignored
from veilkit.formats.table import Batch, Cells, Column, Kind
from veilkit.masking.policy import Policy
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.locating import SHORT_FIGURE, Located, without_short_figures
from veilkit.masking.tables.plan import ColumnPlan

_COMPARED_VALUES, _LONGEST_COMPARED = 100, 200
_FEW_FIGURES = 10
_LARGEST_INT = 2**31 - 1
_LONG_WHOLE_NUMBER = re.compile(r"(?m)\n\d{8,}+(?:\.0)?$").search


def following_its_source(plan: ColumnPlan, sample: Iterable[str], look: SecondLook) -> ColumnPlan:
    """The plan of a column, changed if most of its values are those of a masked column."""
    if plan.rule or plan.expected_type or entity(plan.type).is_secret or _is_left_alone(plan, look):
        return plan
    values = list(islice(filterfalse(MISSING_MARKERS.__contains__, dict.fromkeys(sample)), _COMPARED_VALUES))
    if not values or 2 * sum(len(value) > _LONGEST_COMPARED for value in values) > len(values):
        return plan
    # A column with a foreign key follows the others of that key, and one with checks has its own to meet.
    is_bound = plan.limits.has_foreign_key or plan.limits.checks
    strictness = STRICTEST if is_bound else int(bool(plan.limits.ignores & Ignored.CASE))
    origin = look.origin_of_column(
        [value[:_LONGEST_COMPARED] for value in values], plan.type, strictness, plan.text_kind
    )
    # A password that equals a login does not make the logins passwords.
    if not origin or (plan.type and entity(origin.type).is_secret):
        return plan
    verdict = ColumnVerdict(origin.type, "its values are those of a masked column", may_hold_other_types=True)
    return plan._replace(verdict=verdict, copy_of=origin)


def origin_of(plan: ColumnPlan, type_: str, policy: Policy) -> Origin:
    """How a column replaces its whole cells of one type."""
    if plan.copy_of and plan.copy_of.type == type_:
        return plan.copy_of._replace(is_unique=False, is_lone_name=False)
    column, rule = plan.column, plan.rule
    has_own_masker = rule and rule.masker and not rule.person and rule.masker != policy.cell_masker(type_)
    own_rule = rule.pattern if rule and has_own_masker else None
    limits = plan.limits
    return Origin(
        type_, bool(plan.type), limits.is_unique, own_rule, column.kind, limits.width, column.maximum
    )


def may_copy_a_number(column: Column) -> bool:
    """True for a column that is not classified, and could still hold somebody's phone number or token."""
    return column.kind in (Kind.UUID, Kind.DECIMAL) or (
        column.kind is Kind.INTEGER and (column.maximum or _LARGEST_INT) >= _LARGEST_INT
    )


def has_long_numbers(cells: Cells) -> bool:
    return bool(_LONG_WHOLE_NUMBER("\n" + "\n".join(filter(None, cells))))


def remember_full_names(batch: Batch, plans: Sequence[ColumnPlan], look: SecondLook) -> None:
    """A given name and a surname may each be common, while the two together are one person's."""
    names = [at for at, plan in enumerate(plans) if plan.type == "PERSON" and len(batch.cells[at])]
    for one, other in pairwise(names):
        if other - one > 2 or batch.rows_of(one) != batch.rows_of(other):
            continue
        pairs = set(zip(batch.cells[one], batch.cells[other], strict=True))
        parts = [(first, last) for first, last in pairs if _is_one_word(first) and _is_one_word(last)]
        joined = [name for first, last in parts for name in (f"{first} {last}", f"{last} {first}")]
        look.remember(look.scanner.reported(joined, "PERSON"), Origin("PERSON"))


def add_copies(
    plan: ColumnPlan,
    cells: Cells,
    located: Located,
    look: SecondLook,
    spares: Callable[[str], bool] | None = None,
) -> None:
    """Remember what was found in a searched column, and add to it the copies of all that is hidden."""
    for type_, values in located.whole.items():
        look.remember(values, Origin(type_))
    look.remember_findings(located.inside.items())
    if _is_left_alone(plan, look):
        return
    others = (
        (cell for at, cell in enumerate(cells) if at not in located.by_cell) if located.by_cell else cells
    )
    distinct = dict.fromkeys(filter(None, others))
    for values in located.whole.values():
        for value in values:
            distinct.pop(value, None)
    values = list(filterfalse(spares, distinct) if spares else without_series(list(distinct)))
    texts = [*values, *(cells[at] for at in located.by_cell)]
    places = compress(enumerate(values), map(located.inside.__contains__, values)) if located.inside else ()
    findings = {at: located.inside[value] for at, value in places}
    findings.update(enumerate(located.by_cell.values(), len(values)))

    cells_with_own_findings = list(located.by_cell)
    for at, copies in look.copies(texts, findings, plan.text_kind).items():
        merged = merge_overlaps([*findings.get(at, ()), *map(as_finding, copies)])
        whole = [
            copy
            for copy in copies
            if copy.end - copy.start == len(texts[at].strip().removesuffix(".0")) and not copy.is_encoded
        ]
        if at >= len(values):
            located.by_cell[cells_with_own_findings[at - len(values)]] = merged
        elif whole:
            located.copies.setdefault(whole[0].origin, []).append(texts[at])
        else:
            located.inside[texts[at]] = merged


def without_series(values: list[str]) -> list[str]:
    """Leave out dates and short numbers where there are many, as one would equal a hidden value by chance."""
    if len(values) <= _FEW_FIGURES or not any(map(SHORT_FIGURE.fullmatch, values[:_FEW_FIGURES])):
        return values
    others = without_short_figures(values)
    return others if len(values) - len(others) > _FEW_FIGURES else values


def _is_left_alone(plan: ColumnPlan, look: SecondLook) -> bool:
    return bool(plan.verdict and plan.verdict.impersonal_type in look.policy.ignored_types)


def _is_one_word(name: str | None) -> bool:
    return bool(name and name.isalpha() and (name.isascii() or len(name) < 3 or name[0] < "\u3400"))
