"""Sample the columns of a stream of batches, and have each decided on when enough of it has been seen."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from veilkit.core.errors import InputError
from veilkit.detect.columns.classify import is_worth_reading
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import SAMPLE_ROWS, Cells, Column, Kind
from veilkit.masking.column_rules import AUTO, KEEP
from veilkit.masking.policy import Policy
from veilkit.masking.rows.rules import TableRule, unknown_name
from veilkit.masking.second_look import SecondLook, only_reading
from veilkit.masking.tables.copied_cells import following_its_source, origin_of
from veilkit.masking.tables.deciding import decide, is_masked_date, leader_of
from veilkit.masking.tables.plan import ColumnPlan, Plan
from veilkit.masking.tables.schema import ColumnName, Schema, name_of

_KEPT_VALUES, _KEPT_CHARS = 100, 200
_SHOWN_COLUMNS = 10
_NEVER_CLASSIFIED = (Kind.NAMES, Kind.BINARY)


class Planner:
    """A column is classified on its first cells, and again each time that they have doubled.

    Columns that the `given` plan has decided are not classified again.
    """

    def __init__(
        self,
        policy: Policy,
        scanner: Scanner,
        schema: Schema | None = None,
        given: Plan | None = None,
        look: SecondLook | None = None,
    ) -> None:
        self.schema = schema or Schema()
        self.samples: dict[Column, list[str]] = {}
        """The first cells of each column. A few distinct ones are kept after its verdict is final."""
        self.used_rules: set[str] = set()
        self.has_added_to_given = False
        self._policy, self._scanner, self._given, self._look = policy, scanner, given, look
        self._plans: dict[Column, ColumnPlan] = {}
        self._by_name: dict[ColumnName, list[Column]] = {}
        self._fixed: set[Column] = set()
        self._sampled_tables: dict[tuple[Column, ...], dict[int, None]] = {}

    @property
    def plans(self) -> Mapping[Column, ColumnPlan]:
        return self._plans

    def freeze(self) -> Plan:
        return Plan(self._plans.values())

    def plan(self, column: Column, part_of: Column | None = None) -> ColumnPlan:
        """The column's plan so far."""
        if plan := self._plans.get(column):
            return plan
        self.schema.learn(column)
        rules = self._policy.columns.matching(column.table, column.name, column.position)
        for one in rules:
            self.used_rules.add(one.pattern)
        plan = self._given.of(column) if self._given else None
        if not plan:
            self.has_added_to_given = True
            rule = rules[0] if rules and rules[0].action != AUTO else None
            expected = rules[0].type if rules and not (rule or part_of) else None
            limits = self.schema.limits(column)
            plan = ColumnPlan(column, rule, limits=limits, part_of=part_of, expected_type=expected)
        elif plan.sample_size:
            self._fixed.add(column)
        self._plans[column] = plan
        self._by_name.setdefault(name_of(column), []).append(column)
        return plan

    def is_named_in_policy(self, column: Column) -> bool:
        """True if the policy does more with it than to leave it to the classifier."""
        plan = self.plan(column)
        return bool(plan.rule or plan.expected_type) or column.name.casefold() in self._policy.columns.persons

    def same_name(self, name: ColumnName) -> list[ColumnPlan]:
        """All the plans of one column. It has one for each kind of value in it, and for each declaration."""
        return [self._plans[column] for column in self._by_name.get(name, ())]

    def joined_to(self, column: Column) -> list[ColumnPlan]:
        """The plans of the columns that foreign keys join to this one, and its own; or none."""
        return [plan for name in self.schema.group(column) for plan in self.same_name(name)]

    def needs_cells(self, column: Column) -> bool:
        plan = self.plan(column)
        if plan.verdict or plan.rule or plan.expected_type or is_worth_reading(column):
            return True
        name = name_of(column)
        return (
            name[1] in self._policy.columns.persons
            or name in self.schema.leaders
            or is_masked_date(column, self._policy)
            or any(other.rule or is_worth_reading(other.column) for other in self.joined_to(column))
        )

    def sample(self, columns: Sequence[Column], cells: Mapping[int, Cells]) -> None:
        """Take some of the `cells`, which are given by the position of their column in the table."""
        if self._policy.refuses_unlisted:
            self._refuse_unlisted(columns)
        sampled = []
        for at, of_column in cells.items():
            plan = self.plan(columns[at])
            if plan.column.kind in _NEVER_CLASSIFIED:
                if (limits := self.schema.limits(plan.column)) != plan.limits and not self._given:
                    self._plans[plan.column] = plan._replace(limits=limits)
            elif not plan.is_final and plan.action != KEEP:
                sample = self.samples.setdefault(plan.column, [])
                sample += islice(filter(None, of_column), SAMPLE_ROWS - len(sample))
                sampled.append(at)
        if sampled:
            self._sampled_tables.setdefault(tuple(columns), {}).update(dict.fromkeys(sampled))

    def is_due(self, column: Column, more: int = 0) -> bool:
        """Whether, with `more` cells, the sample is full or has doubled since the verdict."""
        plan = self._plans[column]
        if plan.is_final or column in self._fixed:
            return False
        size = len(self.samples.get(column, ())) + more
        return not plan.verdict or size >= min(SAMPLE_ROWS, 2 * plan.sample_size + 1)

    def decide(self) -> None:
        """Bring the plans up to date with the samples."""
        tables, self._sampled_tables = self._sampled_tables, {}
        for columns, sampled in tables.items():
            if due := [at for at in sampled if self.is_due(columns[at])]:
                self.has_added_to_given = True
                self._decide_table(columns, due)

    def follow_sources_in_samples(self) -> None:
        """For a survey, which hides nothing: find from the samples alone which columns copy others."""
        look = only_reading(self._policy, self._scanner)
        sampled = [plan for plan in self._plans.values() if plan.sample_size]
        for plan in sampled:
            if plan.type:
                look.remember(self.samples[plan.column], origin_of(plan, plan.type, self._policy))
        for plan in sampled:
            self._plans[plan.column] = following_its_source(plan, self.samples[plan.column], look)

    def schema_for_next_reading(self) -> Schema:
        """The schema, with one plan for each group of joined columns."""
        for column in self._plans:
            if group := [plan for plan in self.joined_to(column) if plan.verdict]:
                self.schema.leaders[name_of(column)] = leader_of(group)
        return self.schema

    def unmet_table_rules(self) -> list[TableRule]:
        tables = {table for table, _ in self._by_name} if self._policy.tables else ()
        return [
            rule
            for rule in self._policy.tables
            if not (rule.optional or any(map(rule.is_for_one_called, tables)))
        ]

    def check_rules(self, unfinished: bool = False) -> None:
        """A rule that met no column is a typo. While `unfinished`, paths inside cells may be yet to come."""
        for table_rule in self.unmet_table_rules() if self._plans else ():
            cause = f"the data has no table `{table_rule.name.text()}`"
            if not any(table for table, _ in self._by_name):
                raise table_rule.name.error(f'{cause}; a table without a name, such as a pipe, goes by "*"')
            raise unknown_name(table_rule.name, cause, {table for table, _ in self._by_name})
        if not self._plans or not self._policy.columns.rules:
            return
        labels = [spelling for column in self._plans for spelling in (column.name, column.label) if spelling]
        inside_cells = tuple(f"{label.casefold()}." for label in ("*", *labels)) if unfinished else ()
        for rule in self._policy.columns.rules:
            if not (
                rule.optional or rule.pattern in self.used_rules or rule.pattern.startswith(inside_cells)
            ):
                raise unknown_name(rule.name, f"the data has no column `{rule.name.text()}`", labels[:10_000])

    def _refuse_unlisted(self, columns: Sequence[Column]) -> None:
        unlisted = [
            column.label
            for column in columns
            if column.kind is not Kind.NAMES
            and (column.name or column.position)
            and not self.plan(column).part_of
            and not self._policy.columns.matching(column.table, column.name, column.position)
        ]
        if unlisted:
            # A header or a key may itself be somebody's data.
            found = self._scanner.find(shown := list(dict.fromkeys(unlisted))[:_SHOWN_COLUMNS])
            listed = ", ".join(
                "(name hidden)" if hit else f"`{name}`" for name, hit in zip(shown, found, strict=True)
            )
            more = " and more" * (len(set(unlisted)) > len(shown))
            raise InputError(
                f"the policy says `unlisted: error`, and has no entry under `columns` for {listed}{more}; "
                "`veilkit init` drafts one for each column"
            )

    def _decide_table(self, columns: Sequence[Column], due: Sequence[int]) -> None:
        table = list(map(self.plan, columns))
        samples = [self.samples.get(column, []) for column in columns]
        for at, verdict in zip(due, decide(table, samples, due, self._policy, self._scanner), strict=True):
            column, size = columns[at], len(samples[at])
            plan = table[at]._replace(verdict=verdict, limits=self.schema.limits(column), sample_size=size)
            if self._look:
                plan = following_its_source(plan, samples[at], self._look)
            self._plans[column] = plan
            if not plan.rule and (leader := self._leader(column)):
                self._plans[column] = plan = plan._replace(verdict=leader.verdict, rule=leader.rule)
            if size == SAMPLE_ROWS or (plan.type and size):
                self._plans[column] = plan._replace(is_final=True)
                self.samples[column] = _a_few(samples[at])

    def _leader(self, column: Column) -> ColumnPlan | None:
        if not (group := [plan for plan in self.joined_to(column) if plan.verdict]):
            return None
        # A member that has been written already cannot be changed any more.
        written = next((plan for plan in group if plan.is_final and plan.type), None)
        return self.schema.leaders.get(name_of(column)) or written or leader_of(group)


def _a_few(sample: Iterable[str]) -> list[str]:
    return [value[:_KEPT_CHARS] for value in islice(dict.fromkeys(sample), _KEPT_VALUES)]
