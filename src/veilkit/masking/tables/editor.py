"""The editor that the formats are handed. It has each batch planned, and applies the plan."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, BinaryIO

from veilkit.core.errors import OutputError
from veilkit.core.finding import Finding
from veilkit.core.hit import Hit, count_by_type
from veilkit.core.splices import Splice
from veilkit.detect.columns.names import is_field_name
from veilkit.formats.declaration import Format
from veilkit.formats.decoding import TextReader
from veilkit.formats.registry import rewrite
from veilkit.formats.streams import Source
from veilkit.formats.table import Batch, Column, Edits, Kind, Options
from veilkit.masking.column_rules import DROP, KEEP
from veilkit.masking.plain_text import TextMasking, TextScan
from veilkit.masking.tables import applying
from veilkit.masking.tables.applying import ColumnCells, apply
from veilkit.masking.tables.attributes import attribute_cells
from veilkit.masking.tables.copied_cells import add_copies, may_copy_a_number, remember_full_names
from veilkit.masking.tables.documents import document_cells, edit_documents
from veilkit.masking.tables.envelopes import Share, shares_of
from veilkit.masking.tables.late_constraints import ADVICE, broken_constraint
from veilkit.masking.tables.locating import locate_names
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.replacer import Replacer
from veilkit.masking.tables.row_values import RowValues
from veilkit.masking.tables.state import Purpose, State
from veilkit.masking.tables.tally import BINARY, Tally

_LOOSE_TEXT = Column("", "")
_EMBEDDED_FILE = Finding(0, 0, BINARY, 1.0, "embedded")
_LONGEST_TABLE_NAME = 31  # a sheet's, which passes through here as loose text


@dataclass
class TableEditor:
    planner: Planner
    state: State
    options: Options = Options()  # noqa: RUF009 - it is immutable
    jobs: int = 1
    report: Callable[[Hit], None] | None = None
    """In a scan, it is told of each value in plain text."""
    checks_rules_early: bool = False
    """For a file of one table: a mistyped column is then refused before anything is written."""
    broken_constraints: list[str] | None = None
    """Where the file can be read again, the constraints that came too late are listed here and not raised."""
    text_counts: Counter[str] = field(default_factory=Counter)
    outer_values: Callable[[int], list[tuple[str, str]]] | None = None
    """For documents inside cells: the personal values of the row that holds each."""
    edited_tables: set[str] = field(default_factory=set)
    """Workers are sent the plans of these tables only."""
    after_file: Callable[[], None] | None = None

    def counts(self) -> Counter[str]:
        return self.text_counts + count_by_type(self.state.tally.hits())

    def names(self, without_table: str) -> list[str]:
        """The labels of all the columns. A lone table is named after its file, which is not output."""
        columns = (plan.column for plan in self.planner.plans.values() if not plan.part_of)
        own = (column._replace(table="") if column.table == without_table else column for column in columns)
        return list(dict.fromkeys(map(self.state.tally.label, own)))

    def sensitive_columns(self) -> dict[str, str]:
        """The columns of health, religion, pay and the like, by their labels, each with its category."""
        from veilkit.detect.columns.sensitive import sensitive_columns

        plans, samples = self.planner.plans, self.planner.samples
        found = sensitive_columns({column: samples.get(column, ()) for column in plans})
        return {self.state.tally.label(plans[one].part_of or one): kind for one, kind in found.items()}

    def declare(self, columns: Sequence[Column]) -> None:
        state = self.state
        for column in columns:
            self.planner.plan(column)
            self.planner.schema.learn(column)  # a check may have been dropped since it was last declared
            if state.masks and (how := broken_constraint(column, self.planner, state.written)):
                if self.broken_constraints is None:
                    raise OutputError(f"column {state.tally.label(column)} {how}: {ADVICE}")
                self.broken_constraints.append(how)

    def is_field_name(self, text: str) -> bool:
        return is_field_name(text)

    def reads(self, column: Column) -> bool:
        self.edited_tables.add(column.table)
        if self.planner.needs_cells(column):
            return True
        written = self.state.written[column]
        written.left_some = True
        return bool(self.state.look) and may_copy_a_number(column) and not written.has_short_numbers_only

    def keeps(self, column: Column) -> bool:
        return self.planner.plan(column).action == KEEP

    def drops(self, column: Column) -> bool:
        policy = self.state.policy
        return bool(policy.columns.rules or policy.tables) and self.planner.plan(column).action == DROP

    def edit(self, batch: Batch) -> Edits:
        shares = shares_of(batch, self.planner.is_named_in_policy)
        edits = self._edit_shares(batch, shares) if shares else self._edit_table(batch)
        if self.checks_rules_early:
            self.checks_rules_early = False
            self.planner.check_rules(unfinished=True)
        return edits

    def _edit_shares(self, batch: Batch, shares: Sequence[Share]) -> Edits:
        edits: Edits = {}
        for own, positions, places in shares:
            for column, position in zip(own.columns, positions, strict=True):
                whole = batch.columns[position]
                self.planner.plan(column, part_of=None if column == whole else whole)
            for at, news in self._edit_table(own).items():
                if positions[at] not in edits:
                    edits[positions[at]] = list(batch.cells[positions[at]])
                for place, new in zip(places[at], news, strict=True):
                    edits[positions[at]][place] = new
        return edits

    def _edit_table(self, batch: Batch) -> Edits:
        planner, columns = self.planner, batch.columns
        for column in columns:
            planner.plan(column)
        filled = {at: cells for at, cells in enumerate(batch.cells) if len(cells) and self.reads(columns[at])}
        plans = self._plans(columns, {at: filled[at] for at in filled if planner.needs_cells(columns[at])})
        if look := self.state.look:
            remember_full_names(batch, plans, look)
        row_values = RowValues(batch, [plan.type for plan in plans], self.state.scanner, self.outer_values)
        edits = {}
        # Input that is read only once must show a row's values before the text that may copy them.
        is_in_order = not (look and look.is_only_reading) or self.state.policy.is_numbering
        for at in filled if is_in_order else sorted(filled, key=lambda at: not plans[at].type):
            new = self._edit_column(plans[at], ColumnCells.of(batch, at, row_values), at)
            if new is not None and self.state.masks:
                edits[at] = new
        if self.state.masks:
            self.declare([columns[at] for at in filled if planner.schema.group(columns[at])])
        return edits

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        state, edited = self.state, list(texts)
        for at, findings in enumerate(self._find(texts, names)):
            for found in findings:
                state.tally.add(state.path, _LOOSE_TEXT, found, 1, partial(line, at))
            if findings and len(texts[at]) <= _LONGEST_TABLE_NAME:
                state.tally.hidden_names.add(texts[at])
            if findings and state.masks:
                edited[at] = state.splicer.splice(texts[at], findings)
        return edited

    def edit_prose(self, text: str, place: Callable[[int], tuple[int, str]]) -> list[Splice]:
        state, splices = self.state, []
        for found in self._find([text])[0]:
            number, label = place(found.start)
            state.tally.add(state.path, Column("", label), found, 1, partial(int, number))
            span = found.start, found.end
            splices.append(
                (*span, state.splicer.splice(text, [found], *span) if state.masks else text[slice(*span)])
            )
        return splices

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        state = self.state
        if state.look:
            text = TextMasking(state.look, state.splicer, self.jobs)
            text.edit_stream(reader, sink)
            self.text_counts += text.counts
        elif self.report:
            TextScan(state.policy, state.scanner, self.report, self.jobs).edit_stream(reader, sink)

    def keeps_embedded(self, name: str) -> bool:
        state = self.state
        if not state.policy.keeps_binary:
            state.tally.add(state.path, _LOOSE_TEXT, _EMBEDDED_FILE, 1, lambda: 1)
        return state.policy.keeps_binary or not state.masks

    def edit_file(self, source: Source, sink: BinaryIO | None, format_: Format | None = None) -> None:
        outer_path, self.state.path = self.state.path, source.name
        try:
            rewrite(source, sink, self, self.options, format_)
        finally:
            self.state.path = outer_path
            if self.after_file:
                self.after_file()

    def _find(self, texts: Sequence[str], names: bool = True) -> list[list[Finding]]:
        findings = self.state.scanner.find(texts, names)
        return self.state.look.with_copies(texts, findings, is_prose=names) if self.state.look else findings

    def _plans(self, columns: Sequence[Column], cells: dict[int, Any]) -> list[ColumnPlan]:
        self.planner.sample(columns, cells)
        if self.state.purpose is not Purpose.SURVEY:  # a survey decides once, after all its batches
            self.planner.decide()
        return list(map(self.planner.plan, columns))

    def _edit_column(self, plan: ColumnPlan, part: ColumnCells, position: int) -> list[Any] | None:
        is_survey = self.state.purpose is Purpose.SURVEY
        if plan.action in (KEEP, DROP) or plan.column.kind is Kind.BINARY:
            return None if is_survey else apply(plan, part, self.state)
        if plan.column.kind is Kind.NAMES:
            return None if is_survey else self._edit_names(plan, part)
        if not plan.verdict and not is_survey:
            return apply(plan, part, self.state)
        return self._edit_cells(plan, part, {} if plan.rule else self._edit_fields(plan, part, position))

    def _edit_names(self, plan: ColumnPlan, part: ColumnCells) -> list[Any] | None:
        located = locate_names(plan.column, part.cells, self.state.scanner, self.planner.plans.values())
        if self.state.look:
            add_copies(plan, part.cells, located, self.state.look, spares=is_field_name)
        self.state.tally.hidden_names.update(name.strip() for name in located.values())
        return applying.replace(plan, part, located, self.state)

    def _edit_fields(self, plan: ColumnPlan, part: ColumnCells, position: int) -> dict[int, Any]:
        """In a table of attributes, the cells of one field are edited as a column of that name would be."""
        fields = attribute_cells(part.batch, position)
        if not fields:
            return {}
        names = [f"{plan.column.name}.{field}".lstrip(".") for field in fields]
        columns = [plan.column._replace(name=name, comment="") for name in names]
        for column in columns:
            self.planner.plan(column, part_of=plan.part_of or plan.column)
        parts = list(map(part.only, fields.values()))
        plans = self._plans(columns, {at: own.cells for at, own in enumerate(parts)})
        edited: dict[int, Any] = {}
        for own_plan, own, places in zip(plans, parts, fields.values(), strict=True):
            if own_plan.type and not own_plan.rule:
                edited |= zip(places, self._edit_cells(own_plan, own, {}) or own.cells, strict=True)
        return edited

    def _edit_cells(self, plan: ColumnPlan, part: ColumnCells, done: dict[int, Any]) -> list[Any] | None:
        """`done` holds, by their positions, the cells that have been edited already."""
        cells = part.cells
        if places := document_cells(plan.column, cells, skip=done):
            done |= zip(places, self._edit_documents(plan, part.only(places)), strict=True)
        if self.state.purpose is Purpose.SURVEY:
            return None
        if not done:
            return apply(plan, part, self.state)
        rest = [None if at in done else cell for at, cell in enumerate(cells)]
        new = apply(plan, part._replace(cells=rest), self.state)
        if new or any(cells[at] != cell for at, cell in done.items()):
            return [done.get(at, cell) for at, cell in enumerate(new or cells)]
        return None

    def _edit_documents(self, plan: ColumnPlan, part: ColumnCells) -> Sequence[str]:
        def edit(some: ColumnCells, state: State) -> list[str]:
            def outer_values(document: int) -> list[tuple[str, str]]:
                return some.row_values.of(some.rows[document])

            # The rows that XML yields are its records, which do not tell which document they are in.
            has_outer = some.row_values and plan.column.kind is not Kind.XML
            inner = replace(
                self, state=state, checks_rules_early=False, outer_values=outer_values if has_outer else None
            )
            return edit_documents(some.cells, inner, plan.column, some.line)

        # A few harmless documents often fill a whole column, and need then be read only once each.
        one_of_each = part.only(list({text: at for at, text in enumerate(part.cells)}.values()))
        if not part.row_values and 2 * len(one_of_each.cells) < len(part.cells):
            trial = replace(self.state, tally=Tally())
            if edit(one_of_each, trial) == one_of_each.cells and not trial.tally.hits():
                return part.cells
        edited, width = edit(part, self.state), plan.limits.width
        for at, text in enumerate(edited):
            if width and len(text) > (room := max(width, len(part.cells[at]))):
                (edited[at],) = edit(part.only([at]), replace(self.state, tally=Tally(), keeps_lengths=True))
                if len(edited[at]) > room:
                    cause = f"cannot hold its replacements in its width of {width}"
                    raise Replacer(plan, self.state).error(cause)
        return edited
