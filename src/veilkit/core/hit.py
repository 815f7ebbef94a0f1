"""What a scan of a file reports."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Hit(NamedTuple):
    """One value in a text, or all the values of one type in a column. It never holds a value."""

    path: str
    line: int
    """Counted from 1. For a column, the line, row, page or slide of its first value."""
    column: int | None
    """In characters, counted from 1. None in a table."""
    end_line: int
    end_column: int | None
    """Just past the value."""
    type: str
    score: float
    rule: str
    field: str = ""
    """The table column or JSON path, or the page or slide of a document."""
    values: int = 1

    @property
    def is_on_page(self) -> bool:
        return self.field.startswith(("page ", "slide ")) and "." not in self.field


def count_by_type(hits: Iterable[Hit]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for hit in hits:
        counts[hit.type] += hit.values
    return counts
