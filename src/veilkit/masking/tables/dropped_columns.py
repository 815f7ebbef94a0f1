"""Remember the values of the columns that a policy drops, so that their copies go too."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice
from veilkit.formats.decoding import TextReader
from veilkit.formats.table import Batch, Column, Edits, Options
from veilkit.masking.column_rules import DROP
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.state import Purpose, State


def remember_dropped(look: SecondLook, options: Options, read: Callable[[TableEditor], object]) -> None:
    """This takes a reading of its own, since a format that leaves a column out never shows its cells."""
    if look.searched is None and any(rule.action == DROP for rule in look.policy.columns.rules):
        state = State.new(look.policy, look.scanner, Purpose.SCAN)
        state.look = look
        # A column may be dropped just because it cannot be read. Any other error comes again in masking.
        with suppress(InputError):
            read(_ReaderOfDroppedColumns(Planner(look.policy, look.scanner), state, options))


class _ReaderOfDroppedColumns(TableEditor):
    def drops(self, column: Column) -> bool:
        return False

    def reads(self, column: Column) -> bool:
        return super().drops(column)

    def edit(self, batch: Batch) -> Edits:
        return super().edit(batch) if any(map(self.reads, batch.columns)) else {}

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        return list(texts)

    def edit_prose(self, text: str, place: Callable[[int], tuple[int, str]]) -> list[Splice]:
        return []

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        pass
