"""An editor that changes nothing, from which simple editors take the methods that they have no use for."""

from collections.abc import Callable, Sequence

from veilkit.formats.table import Batch, Column, Edits


class IdleEditor:
    def declare(self, columns: Sequence[Column]) -> None:
        pass

    def is_field_name(self, text: str) -> bool:
        return False

    def reads(self, column: Column) -> bool:
        return False

    def keeps(self, column: Column) -> bool:
        return False

    def drops(self, column: Column) -> bool:
        return False

    def edit(self, batch: Batch) -> Edits:
        return {}

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        return list(texts)

    def keeps_embedded(self, name: str) -> bool:
        return True
