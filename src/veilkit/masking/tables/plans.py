"""Decide what becomes of each column, so that columns joined by a foreign key come out alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from veilkit.detect.columns.classify import FEATURE, ColumnVerdict, Company, classify, is_worth_reading
from veilkit.detect.columns.names import column_meaning
from veilkit.detect.columns.values import Sample
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import SAMPLE_ROWS, Cells, Column, Kind
from veilkit.masking.column_rules import AUTO, MASK, SEARCH, ColumnRule
from veilkit.masking.policy import Policy

UNNAMED_TYPE = "VALUE"
"""The type of a column to which a policy gives a masker, and which holds nothing that we know."""

GEOMETRY = "features.geometry.coordinates"
"""In GeoJSON. It is judged after the feature's other columns, which say whose it is."""

Key = tuple[str, str]


@dataclass(eq=False)
class Plan:
    column: Column
    rule: ColumnRule | None
    verdict: ColumnVerdict | None = None
    sample: list[str] = field(default_factory=list)
    judged_on: int = 0
    settled: bool = False
    part_of: Column | None = None
    """Set where this is no column of the table, but those of a column's cells that hold one field."""
    # What was written, by which a constraint that comes after the data is judged.
    forms: set[tuple[str, int, bool]] = field(default_factory=set)
    """Each type that was replaced, with the masker's identity and whether its distinct form was used."""
    left_some: bool = False
    longest: int = 0
    retried: bool = False
    may_collide: bool = False

    @cached_property
    def is_worth_reading(self) -> bool:
        return is_worth_reading(self.column)

    def is_due(self, more: int = 0) -> bool:
        """With this many more cells, the sample is full or has doubled since it was judged."""
        return len(self.sample) + more >= min(SAMPLE_ROWS, 2 * self.judged_on + 1)

    @property
    def action(self) -> str | None:
        return self.rule.action if self.rule else None


class Neighbours:
    """The columns of one batch, by the object that they are in. What is one level further down counts too."""

    def __init__(self, columns: Sequence[Column] = (), cells: Sequence[Cells] = ()) -> None:
        self._columns = columns
        self.are_points = any(
            column.name == "features.geometry.type" and set(shapes) == {"Point"}
            for column, shapes in zip(columns, cells, strict=False)
        )
        self._companies: dict[str, Company] = {}

    def company(self, column: Column) -> Company:
        parent = column.name.rpartition(".")[0]
        if parent not in self._companies:
            self._companies[parent] = Company.of(frozenset(self._names.get(parent, ())))
        return self._companies[parent]

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for column in self._columns:
            parts = column.name.split(".")
            for depth in range(max(len(parts) - 2, 0), len(parts)):
                names.setdefault(".".join(parts[:depth]), set()).add(".".join(parts[depth:]))
        return names


class Schema:
    """The declared constraints. They outlive a pass, so that a second one knows them from the start."""

    def __init__(self) -> None:
        self.keys: dict[Key, Column] = {}
        """Columns that are unique, or part of a key."""
        self._groups: dict[Key, list[Key]] = {}
        self.widths: dict[Key, int] = {}
        self.decided: dict[Key, tuple[ColumnVerdict, ColumnRule | None]] = {}

    def learn(self, column: Column) -> None:
        key = key_of(column)
        if column.width:
            self.widths[key] = column.width
        if column.unique or column.key:
            self.keys[key] = column
        if column.references:
            table, name = column.references
            parent = table.casefold(), name.casefold()
            group = list(dict.fromkeys([*self.group(parent), *self.group(key)]))
            self._groups |= dict.fromkeys(group, group)

    def group(self, key: Key) -> list[Key]:
        """The columns that foreign keys join to this one, with the one that they all refer to first."""
        return self._groups.get(key, [key])

    def is_linked(self, column: Column) -> bool:
        return key_of(column) in self._groups

    def width(self, column: Column) -> int | None:
        widths = (
            [self.widths.get(key) for key in self.group(key_of(column))] if self.is_linked(column) else []
        )
        return min(filter(None, (column.width, *widths)), default=None)


class Planner:
    def __init__(self, policy: Policy, scanner: Scanner, schema: Schema) -> None:
        self._policy, self._scanner, self.schema = policy, scanner, schema
        self.plans: dict[Column, Plan] = {}
        self._by_key: dict[Key, list[Plan]] = {}
        self.used_rules: set[str] = set()

    def plan(self, column: Column) -> Plan:
        if column not in self.plans:
            rules = self._policy.columns.matching(column.table, column.name, column.position)
            self.used_rules.update(rule.pattern for rule in rules)
            self.plans[column] = plan = Plan(column, rules[0] if rules and rules[0].action != AUTO else None)
            self._by_key.setdefault(key_of(column), []).append(plan)
            self.schema.learn(column)
        return self.plans[column]

    def needs_cells(self, plan: Plan) -> bool:
        key = key_of(plan.column)
        return (
            key[1] in self._policy.columns.persons
            or key in self.schema.decided
            or self._is_masked_date(plan.column)
            or any(member.rule or member.is_worth_reading for member in (plan, *self._joined_to(key)))
        )

    def judge(self, plan: Plan, cells: Cells, beside: Neighbours) -> ColumnVerdict:
        """Classify a column on its first cells, again each time that they have doubled."""
        if plan.verdict and plan.settled:
            return plan.verdict
        plan.sample += islice(filter(None, cells), SAMPLE_ROWS - len(plan.sample))
        if plan.verdict and not plan.is_due():
            return plan.verdict
        plan.verdict, plan.judged_on = self._verdict(plan, beside), len(plan.sample)
        self._follow_group(plan)
        if len(plan.sample) == SAMPLE_ROWS or (plan.verdict.type and plan.sample):
            plan.settled, plan.sample = True, []
        return plan.verdict

    def clash(self, column: Column) -> str | None:
        """How what was written breaks this column's constraints, if it does."""
        key = key_of(column)
        if key in self.schema.keys and any(plan.may_collide for plan in self._by_key.get(key, ())):
            return "is a key, and different values in it may have been given the same replacement"
        written = [plan for plan in self._joined_to(key) if plan.forms or plan.left_some]
        if not all(_agree(written[0], plan) for plan in written[1:]):
            return "and a column that a foreign key joins to it were not masked alike"
        return None

    def decide_groups(self) -> None:
        """After a pass, give each group of joined columns one verdict for the next."""
        for key in self._by_key:
            members = [plan for plan in self._joined_to(key) if plan.verdict]
            if members:
                leader = _leader(members)
                assert leader.verdict
                self.schema.decided[key] = leader.verdict, leader.rule

    def check_rules(self, unfinished: bool = False) -> None:
        """A rule that met no column is a typo. While `unfinished`, paths inside cells may be yet to come."""
        labels = [spelling for column in self.plans for spelling in (column.name, column.label) if spelling]
        inside_cells = tuple(f"{label.casefold()}." for label in ("*", *labels)) if unfinished else ()
        for rule in self._policy.columns.rules if self.plans else ():
            if not (
                rule.optional or rule.pattern in self.used_rules or rule.pattern.startswith(inside_cells)
            ):
                close = get_close_matches(rule.name.text(), labels[:10_000], n=1, cutoff=0.75)
                hint = (
                    f"did you mean `{close[0]}`?" if close else "if that is as expected, add `optional: true`"
                )
                raise rule.name.error(f"the data has no column `{rule.name.text()}`; {hint}")

    def _verdict(self, plan: Plan, beside: Neighbours) -> ColumnVerdict:
        column, rule = plan.column, plan.rule
        if rule and rule.action == SEARCH:
            return ColumnVerdict(None, "the policy", names=True, prose=True)
        if rule and rule.type:
            return ColumnVerdict(rule.type, "the policy")
        verdict = classify(column, beside.company(column), Sample(plan.sample, self._scanner))
        if column.name == GEOMETRY and beside.are_points and self._are_features_people(column.table):
            verdict = ColumnVerdict("COORDINATE", "points with a person's name")
        if not verdict.type and self._is_masked_date(column):
            verdict = ColumnVerdict("DATE", "its type")
        if rule and rule.action == MASK:
            return ColumnVerdict(verdict.type or UNNAMED_TYPE, "the policy")
        if verdict.type in self._policy.ignored_types:
            return ColumnVerdict(None, f"the policy leaves {verdict.type} alone")
        return verdict

    def _are_features_people(self, table: str) -> bool:
        """A shop's `owner` does not make it one."""
        return any(
            plan.verdict and plan.verdict.type == "PERSON" and column_meaning(column.name).role != "people"
            for column, plan in self.plans.items()
            if column.table == table and column.name.startswith(FEATURE)
        )

    def _is_masked_date(self, column: Column) -> bool:
        """Dates other than birth dates stay, unless the policy gives them a masker."""
        return column.kind is Kind.DATE and "DATE" in self._policy.maskers

    def _follow_group(self, plan: Plan) -> None:
        key = key_of(plan.column)
        if decided := self.schema.decided.get(key):
            plan.verdict, plan.rule = (plan.verdict, plan.rule) if plan.rule else decided
        elif members := [other for other in self._joined_to(key) if other.verdict]:
            # Whichever was written first cannot be changed any more.
            written = [other for other in members if other.forms and other.verdict and other.verdict.type]
            leader = written[0] if written else _leader(members)
            if not plan.rule:
                plan.verdict, plan.rule = leader.verdict, leader.rule

    def _joined_to(self, key: Key) -> list[Plan]:
        """The plans of a column's group, its own too; none for a column that no foreign key touches."""
        group = self.schema.group(key)
        return [plan for member in group for plan in self._by_key.get(member, ())] if len(group) > 1 else []


def key_of(column: Column) -> Key:
    return column.table.casefold(), column.name.casefold()


def _leader(members: Sequence[Plan]) -> Plan:
    """The policy counts first. An integer key is as its parent is; any other is personal if one member is."""
    if ruled := next((plan for plan in members if plan.rule), None):
        return ruled
    if members[0].column.kind is Kind.INTEGER:
        return members[0]
    return next((plan for plan in members if plan.verdict and plan.verdict.type), members[0])


def _agree(one: Plan, other: Plan) -> bool:
    if not one.forms and not other.forms:
        return True
    if one.retried or other.retried or one.left_some != other.left_some:
        return False
    if any(
        a.column.width != b.column.width and a.longest > (b.column.width or a.longest)
        for a, b in ((one, other), (other, one))
    ):
        return False
    return one.forms <= other.forms or other.forms <= one.forms
