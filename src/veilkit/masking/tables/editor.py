"""One pass over the tables of a file or an object. Masking is a scan that also replaces what it finds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, BinaryIO

from veilkit.core.errors import InputError, OutputError, PolicyError
from veilkit.detect.columns.names import is_field_name
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.scanner import Scanner
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import Source
from veilkit.formats.table import Batch, Cells, Column, Edits, Kind
from veilkit.masking.column_rules import DROP, KEEP
from veilkit.masking.policy import Policy
from veilkit.masking.tables.attributes import attribute_cells
from veilkit.masking.tables.binary import is_binary_key
from veilkit.masking.tables.documents import document_cells, edit_documents
from veilkit.masking.tables.locating import Located, locate, locate_names
from veilkit.masking.tables.plans import GEOMETRY, Neighbours, Plan, Planner, Schema, key_of
from veilkit.masking.tables.replacer import Replacer, Workshop
from veilkit.masking.tables.row_values import RowValues
from veilkit.masking.tables.tally import BINARY, Tally

EditFile = Callable[[Source, BinaryIO | None], None]
Line = Callable[[int], int]

_LOOSE_TEXT = Column("", "")
_LONGEST_TABLE_NAME = 31  # a sheet's, which passes through here as loose text
_CLASH_ADVICE = (
    "its constraint came after its data. Mask from a file to a file, which lets veilkit read it twice, "
    "or pass the constraints first with --schema"
)


class TableEditor:
    """`edit_file` handles a file inside another. With `may_restart`, a late clash is noted and not raised."""

    def __init__(
        self,
        policy: Policy,
        scanner: Scanner,
        masks: bool,
        edit_file: EditFile | None = None,
        schema: Schema | None = None,
        may_restart: bool = False,
        edit_stream: Callable[[TextReader, BinaryIO | None], None] | None = None,
    ) -> None:
        self.policy, self.scanner, self.masks = policy, scanner, masks
        self.planner = Planner(policy, scanner, schema or Schema())
        self.tally = Tally()
        self.path = ""
        self.must_restart = False
        self.checks_rules_early = False
        """For a file of one table: a mistyped column is then refused before anything is written."""
        self.shop = Workshop(policy, self.planner.schema, self.tally.label)
        self._edit_file, self._edit_stream, self._may_restart = edit_file, edit_stream, may_restart
        self._replacers: dict[Plan, Replacer] = {}
        self._outer: RowValues | None = None
        self._outer_rows: Sequence[int] = ()

    def declare(self, columns: Sequence[Column]) -> None:
        for column in columns:
            self.planner.plan(column)
            if self.masks and (clash := self.planner.clash(column)):
                if not self._may_restart:
                    raise OutputError(f"column {self.tally.label(column)} {clash}: {_CLASH_ADVICE}")
                self.must_restart = True

    def is_field_name(self, text: str) -> bool:
        return is_field_name(text)

    def reads(self, column: Column) -> bool:
        plan = self.planner.plan(column)
        is_read = self.planner.needs_cells(plan)
        plan.left_some |= not is_read
        return is_read

    def drops(self, column: Column) -> bool:
        return self.planner.plan(column).action == DROP

    def edit(self, batch: Batch) -> Edits:
        plans = [self.planner.plan(column) for column in batch.columns]
        filled = [at for at, cells in enumerate(batch.cells) if len(cells) and self.reads(batch.columns[at])]
        neighbours = Neighbours(batch.columns, batch.cells)
        for at in sorted(filled, key=lambda at: batch.columns[at].name == GEOMETRY):
            if plans[at].action != KEEP and batch.columns[at].kind not in (Kind.NAMES, Kind.BINARY):
                self.planner.judge(plans[at], batch.cells[at], neighbours)
        known = RowValues(
            batch, [plan.verdict for plan in plans], self.scanner, self._outer, self._outer_rows
        )
        edits = {}
        for at in filled:
            new = self._edit_column(batch, at, plans[at], known)
            if new is not None and self.masks:
                edits[at] = new
        if self.masks:
            self.declare(
                [plans[at].column for at in filled if self.planner.schema.is_linked(plans[at].column)]
            )
        if self.checks_rules_early and self._outer is None:
            self.checks_rules_early = False
            self.planner.check_rules(unfinished=True)
        return edits

    def edit_text(self, texts: Sequence[str], line: Line, names: bool = True) -> list[str]:
        edited = list(texts)
        for at, findings in enumerate(self.scanner.find(texts, names)):
            for found in findings:
                self.tally.add(
                    self.path, _LOOSE_TEXT, found.type, 1, found.score, found.rule, partial(line, at)
                )
            if findings and len(texts[at]) <= _LONGEST_TABLE_NAME:
                self.tally.hidden_names.add(texts[at])
            if findings and self.masks:
                edited[at] = self.shop.splicer.splice(texts[at], findings)
        return edited

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        assert self._edit_stream
        self._edit_stream(reader, sink)

    def keeps_embedded(self, name: str) -> bool:
        if not self.policy.keeps_binary:
            self.tally.add(self.path, _LOOSE_TEXT, BINARY, 1, 1.0, "embedded", lambda: 1)
        return self.policy.keeps_binary or not self.masks

    def edit_file(self, source: Source, sink: BinaryIO | None) -> None:
        assert self._edit_file
        self._edit_file(source, sink)

    def _edit_column(self, batch: Batch, position: int, plan: Plan, known: RowValues) -> list[Any] | None:
        column, cells = plan.column, batch.cells[position]

        def line(cell: int) -> int:
            return batch.line(position, cell)

        if plan.action == KEEP:
            plan.left_some = True
            return None
        if plan.action == DROP:
            return self._replacer(plan).emptied(cells) if self.masks else None
        if column.kind is Kind.BINARY:
            return self._edit_binary(plan, cells, line)
        if column.kind is Kind.NAMES:
            located = locate_names(column, cells, self.scanner, self.planner.plans.values())
            self.tally.hidden_names.update(name.strip() for name in located.values())
            return self._replace(plan, cells, located, line)

        rows = batch.rows[position] if batch.rows and batch.rows[position] is not None else range(len(cells))
        assert rows is not None
        apart: dict[int, Any] = {}
        # The cells of one field are classified as a column of that name would be, beside the other fields.
        fields = {
            column._replace(name=f"{column.name}.{field}".lstrip("."), comment=""): places
            for field, places in (attribute_cells(batch, position).items() if not plan.rule else ())
        }
        beside = Neighbours(list(fields))
        for field, places in fields.items():
            own = self.planner.plan(field)
            own.part_of, values = column, [cells[at] for at in places]
            if self.planner.judge(own, values, beside).type and not own.rule:
                own_rows = [rows[at] for at in places]
                new = self._edit_cells(own, values, partial(_at, line, places), known, own_rows, {})
                apart |= zip(places, new or values, strict=True)
        return self._edit_cells(plan, cells, line, known, rows, apart, self._persons(batch, plan, rows))

    def _edit_cells(
        self,
        plan: Plan,
        cells: Cells,
        line: Line,
        known: RowValues,
        rows: Sequence[int],
        apart: dict[int, Any],
        persons: Sequence[str] | None = None,
    ) -> list[Any] | None:
        """`apart` holds the cells that have been edited already."""
        assert plan.verdict
        if documents := document_cells(plan.column, cells, skip=apart):
            apart |= self._edit_documents(plan, {at: cells[at] for at in documents}, line, known, rows)
        rest: Cells = [None if at in apart else cell for at, cell in enumerate(cells)] if apart else cells

        located = locate(plan.verdict, rest, self.scanner, skips_figures=not self.policy.adds_detectors)
        if plan.verdict.names:
            for at, findings in known.find(rest, rows, located):
                located.by_cell[at] = merge_overlaps([*located.inside.get(rest[at], ()), *findings])
        new = self._replace(plan, rest, located, line, persons)
        if any(cells[at] != cell for at, cell in apart.items()) or (new and apart):
            return [apart.get(at, cell) for at, cell in enumerate(new or cells)]
        return new

    def _edit_documents(
        self, plan: Plan, cells: dict[int, str], line: Line, known: RowValues, rows: Sequence[int]
    ) -> dict[int, str]:
        def edit(places: Sequence[int], tally: Tally, tight: bool = False) -> list[str]:
            outer = self._outer, self._outer_rows, self.tally, self.shop.tight
            self._outer_rows = [rows[at] for at in places] if plan.column.kind is not Kind.XML else ()
            self._outer, self.tally, self.shop.tight = known, tally, tight or self.shop.tight
            try:
                return edit_documents(
                    [cells[at] for at in places], self, plan.column, partial(_at, line, places)
                )
            finally:
                self._outer, self._outer_rows, self.tally, self.shop.tight = outer

        # A few harmless documents often fill a whole column, and need then be read only once each.
        one_of_each = list({text: at for at, text in cells.items()}.values())
        if not known and 2 * len(one_of_each) < len(cells):
            trial = Tally()
            if edit(one_of_each, trial) == [cells[at] for at in one_of_each] and not trial.hits():
                return cells
        edited = dict(zip(cells, edit(list(cells), self.tally), strict=True))
        width = self.planner.schema.width(plan.column)
        for at, text in edited.items():
            if width and len(text) > (room := max(width, len(cells[at]))):
                (edited[at],) = edit([at], Tally(), tight=True)
                if len(edited[at]) > room:
                    raise self._replacer(plan).error(f"cannot hold its replacements in its width of {width}")
        return edited

    def _edit_binary(self, plan: Plan, cells: Cells, line: Line) -> list[Any] | None:
        places = [at for at, cell in enumerate(cells) if cell]
        schema = self.planner.schema
        is_key = key_of(plan.column) in schema.keys or schema.is_linked(plan.column)
        if not places or (
            not plan.rule and (self.policy.keeps_binary or is_binary_key(plan.column, cells, is_key))
        ):
            plan.left_some = True
            return None
        self.tally.add(self.path, plan.column, BINARY, len(places), 1.0, "column", lambda: line(places[0]))
        if not self.masks:
            return None
        return self._replacer(plan).scrambled(cells) if is_key else self._replacer(plan).emptied(cells)

    def _replace(
        self,
        plan: Plan,
        cells: Cells,
        located: Located,
        line: Line,
        persons: Sequence[str] | None = None,
    ) -> list[Any] | None:
        plan.left_some |= located.left_some
        if not (located.whole or located.inside or located.by_cell):
            return None
        for found, count, first in located.counts(cells):
            self.tally.add(
                self.path,
                plan.part_of or plan.column,
                found.type,
                count,
                found.score,
                found.rule,
                partial(line, first),
            )
        if not self.masks:
            return None
        try:
            return self._replacer(plan).replace(cells, located, persons)
        except InputError as error:  # from a masker, which does not know where it is
            raise InputError(f"column {self.tally.label(plan.column)}: {error.cause}", self.path) from None

    def _persons(self, batch: Batch, plan: Plan, rows: Sequence[int]) -> list[str] | None:
        """For each cell, whose row it is in."""
        if not (plan.rule and plan.rule.person):
            return None
        wanted = plan.rule.person.casefold()
        found = [at for at, column in enumerate(batch.columns) if column.name.casefold() == wanted]
        if not found:
            cause = f"`{plan.rule.name.text()}` has no column `{plan.rule.person}` beside it"
            raise PolicyError(cause, plan.rule.name.source, plan.rule.name.line)
        by_row: dict[int, str] = {}
        for at in found:
            by_row |= zip(
                (batch.rows and batch.rows[at]) or range(len(batch.cells[at])), batch.cells[at], strict=True
            )
        return [str(by_row.get(row) or "").strip() for row in rows]

    def _replacer(self, plan: Plan) -> Replacer:
        if plan not in self._replacers:
            self._replacers[plan] = Replacer(plan, self.shop)
        return self._replacers[plan]


def _at(line: Line, places: Sequence[int], position: int) -> int:
    return line(places[position])
