"""Bring back a table's encrypted values, and the reversible pseudonyms of the columns that a policy names."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.missing import MISSING_MARKERS
from veilkit.core.splices import Splice
from veilkit.detect.columns.heading import heading_of
from veilkit.detect.columns.names import is_field_name
from veilkit.formats.declaration import Format
from veilkit.formats.decoding import TextReader
from veilkit.formats.idle_editor import IdleEditor
from veilkit.formats.registry import rewrite
from veilkit.formats.streams import Source
from veilkit.formats.table import Batch, Cells, Column, Edits, Kind, Options
from veilkit.maskers import Context
from veilkit.maskers.pseudonym import Pseudonym
from veilkit.masking.column_rules import AUTO, MASK, ColumnRule
from veilkit.masking.policy import Policy
from veilkit.masking.tables.column_limits import TEXT_KINDS
from veilkit.masking.tables.constraints import Checks
from veilkit.masking.tables.documents import document_cells, edit_documents
from veilkit.masking.tables.plan import UNNAMED_TYPE
from veilkit.masking.tables.refitting import walked
from veilkit.masking.tables.replacer import padded
from veilkit.masking.tables.schema import Schema
from veilkit.masking.unmasking import Unmasker


class UnmaskEditor(IdleEditor):
    def __init__(self, policy: Policy, options: Options) -> None:
        self._policy, self._options = policy, options._replace(unmasks=True)
        self._unmasker = Unmasker(policy.keys)
        self._restore = self._unmasker.text
        self._reversed = 0
        self._schema = Schema()

    @property
    def count(self) -> int:
        """How many values were brought back. In a table, a value counts once in each batch of its column."""
        return self._unmasker.count + self._reversed

    def declare(self, columns: Sequence[Column]) -> None:
        for column in columns:
            self._schema.learn(column)

    def is_field_name(self, text: str) -> bool:
        return is_field_name(text)

    def reads(self, column: Column) -> bool:
        return column.kind in (*TEXT_KINDS, Kind.JSON, Kind.XML) or self._rule(column) is not None

    def edit(self, batch: Batch) -> Edits:
        edits = {}
        for at, (column, cells) in enumerate(zip(batch.columns, batch.cells, strict=True)):
            if column.kind is not Kind.BINARY and self.reads(column):
                new = self._edit_column(column, cells, partial(batch.line, at))
                if new != list(cells):
                    edits[at] = new
        return edits

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        return self._each(self._restore, texts, line)

    def edit_prose(self, text: str, place: Callable[[int], tuple[int, str]]) -> list[Splice]:
        return self._unmasker.splices(text)

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        assert sink
        self._unmasker.stream(reader, sink)

    def edit_file(self, source: Source, sink: BinaryIO | None, format_: Format | None = None) -> None:
        rewrite(source, sink, self, self._options, format_)

    def _edit_column(self, column: Column, cells: Cells, line: Callable[[int], int]) -> list[Any]:
        places = document_cells(column, cells, skip=())
        texts = [cells[at] for at in places]
        edited = edit_documents(texts, self, column, lambda at: line(places[at])) if places else []
        documents = dict(zip(places, edited, strict=True))
        rest = [None if at in documents else cell for at, cell in enumerate(cells)]
        new = self._each(self._reverser(column) or self._restore, rest, line)
        return [documents.get(at, cell) for at, cell in enumerate(new)]

    def _reverser(self, column: Column) -> Callable[[str], str] | None:
        rule = self._rule(column)
        if rule is None:
            return None
        # Masking may have taken the type from the values, which are gone: so it is never guessed.
        type_ = rule.type or heading_of(column).meaning.type or UNNAMED_TYPE
        masker = rule.masker or self._policy.cell_masker(type_)
        if not isinstance(masker, Pseudonym) or not masker.is_reversible(type_):
            return None
        if rule.type is None:
            raise rule.name.error(f"to reverse `{rule.name.text()}`, give its `type` as well")
        context = Context(type_, None, column.kind, column.width, column.maximum)
        reverse, checks = padded(masker.reverse), self._checks(column)

        def restore(value: str) -> str:
            if value.strip() in MISSING_MARKERS:
                return value
            self._reversed += 1
            if not checks:
                return reverse(value, context)
            # Masking applied the pseudonym again until the checks allowed it, so that is undone alike.
            original = walked(lambda text: reverse(text, context), value, partial(checks.allow, value))
            if original is None and reverse(value, context) != value:
                raise InputError(f"column {column.label} was changed to meet a check, which cannot be undone")
            return original or value

        return restore

    def _checks(self, column: Column) -> Checks:
        return Checks(self._schema.limits(column).checks, column, column.width, self._policy.keys)

    def _rule(self, column: Column) -> ColumnRule | None:
        rules = self._policy.columns.matching(column.table, column.name, column.position)
        if not rules or column.kind is Kind.NAMES:
            return None
        return rules[0] if rules[0].action == MASK or (rules[0].action == AUTO and rules[0].type) else None

    @staticmethod
    def _each(restore: Callable[[str], str], cells: Cells, line: Callable[[int], int]) -> list[Any]:
        restored: dict[str, str] = {}
        for value in dict.fromkeys(filter(None, cells)):
            try:
                restored[value] = restore(value)
            except InputError as error:
                raise InputError(error.cause, None, line(cells.index(value))) from None
        return list(map(restored.get, cells, cells))
