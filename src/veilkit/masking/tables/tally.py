"""What a pass found: a count and a first place for each column and type, and never a value."""

from collections import Counter
from collections.abc import Callable

from veilkit.core.finding import Finding
from veilkit.core.hit import Hit
from veilkit.formats.table import Column, Kind

BINARY = "BINARY"
"""Not a finding: cells and embedded files that could not be inspected."""


class Tally:
    def __init__(self) -> None:
        self.hidden_names: set[str] = set()
        """Headers, keys and sheet names that were themselves masked, and so must not stand in a report."""
        self._first: dict[tuple[str, Column, str], tuple[int, float, str]] = {}
        self._counts: Counter[tuple[str, Column, str]] = Counter()

    def add(self, path: str, column: Column, found: Finding, count: int, line: Callable[[], int]) -> None:
        key = path, column, found.type
        if key not in self._first:
            self._first[key] = line(), found.score, found.rule
        self._counts[key] += count

    def merge(self, later: "Tally") -> None:
        self.hidden_names |= later.hidden_names
        self._counts.update(later._counts)
        for key, first in later._first.items():
            self._first.setdefault(key, first)

    def label(self, column: Column) -> str:
        if column.table in self.hidden_names:
            column = column._replace(table="*")
        if column.kind is Kind.NAMES:
            return ".".join(filter(None, (column.table, self._shown(column.name), "(names)")))
        if not column.name and not column.position:
            return column.table
        hidden = column.name in self.hidden_names and column.position
        return column._replace(name="" if hidden else self._shown(column.name)).label

    def hits(self) -> list[Hit]:
        hits: dict[tuple[str, str, str], Hit] = {}
        for (path, column, type_), (line, score, rule) in self._first.items():
            count, label = self._counts[path, column, type_], self.label(column)
            if earlier := hits.get((path, label, type_)):
                line, count = min(line, earlier.line), count + earlier.values
            hits[path, label, type_] = Hit(path, line, None, line, None, type_, score, rule, label, count)
        return list(hits.values())

    def _shown(self, name: str) -> str:
        if name in self.hidden_names:
            return "*"
        return ".".join("*" if part in self.hidden_names else part for part in name.split("."))
