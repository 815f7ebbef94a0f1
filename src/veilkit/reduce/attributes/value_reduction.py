"""Value reduction: the fewest values of a row that still decide it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from veilkit.core.errors import MethodError
from veilkit.reduce.matrices import Array

_MOST_ATTRIBUTES = 62
_MOST_COMPARISONS = 2_000_000_000
_COMPLETE_ROWS, _COMPLETE_ATTRIBUTES = 5000, 16


class Reduced(NamedTuple):
    row: int
    mask: int
    """A bit for each attribute whose value is kept."""
    covered: Array
    """The rows that have those values."""


class DecisionTable(NamedTuple):
    """Distinct rows, as codes."""

    columns: Sequence[Array]
    decisions: Array
    decided: Array
    counts: Array

    def cover(self, limit: int | None) -> list[Reduced]:
        """From the commonest rows down, until every decided row is covered."""
        times = np.zeros(len(self.counts), dtype=int)
        found: list[Reduced] = []
        for row in self._decided_rows():
            if times[row]:
                continue
            if len(found) == limit:
                break
            if len(found) * len(self.counts) * len(self.columns) > _MOST_COMPARISONS:
                raise MethodError(f"{len(found):,} rules do not yet cover the table; use fewer values")
            differences, opposed = self._discernibility(row)
            mask = _one_hitting_set(opposed, len(self.columns))
            found.append(Reduced(row, mask, np.flatnonzero(differences & mask == 0)))
            times[found[-1].covered] += 1
        needed = []
        for reduced in sorted(found, key=lambda one: len(one.covered)):
            if times[reduced.covered].min() > 1:
                times[reduced.covered] -= 1
            else:
                needed.append(reduced)
        return needed

    def all_minimal(self) -> list[Reduced]:
        if len(self.counts) > _COMPLETE_ROWS or len(self.columns) > _COMPLETE_ATTRIBUTES:
            raise MethodError(
                f"every minimal rule can be listed for at most {_COMPLETE_ROWS:,} distinct rows "
                f"of {_COMPLETE_ATTRIBUTES} attributes"
            )
        found = {}
        for row in self._decided_rows():
            differences, opposed = self._discernibility(row)
            for mask in _all_hitting_sets(opposed):
                covered = np.flatnonzero(differences & mask == 0)
                found[mask, covered[0]] = Reduced(row, mask, covered)
        return list(found.values())

    def _decided_rows(self) -> list[int]:
        order = np.argsort(-self.counts, kind="stable")
        return list(order[self.decided[order]])

    def _discernibility(self, row: int) -> tuple[Array, Array]:
        """The attributes on which `row` differs from each row, and from those that a rule must not match."""
        if len(self.columns) > _MOST_ATTRIBUTES:
            raise MethodError(f"rules can be made from at most {_MOST_ATTRIBUTES} attributes")
        differences = np.zeros(len(self.counts), np.int64)
        for bit, column in enumerate(self.columns):
            differences |= (column != column[row]).astype(np.int64) << bit
        return differences, differences[~self.decided | (self.decisions != self.decisions[row])]


def _all_hitting_sets(differences: Array) -> list[int]:
    """Every minimal set of attributes that meets each entry of a discernibility matrix's row, as bit masks.

    >>> sorted(_all_hitting_sets(np.array([0b011, 0b110])))
    [2, 5]
    """
    found = [0]
    while len(differences):
        entry = int(differences.min())  # no other entry is a subset of it
        differences = differences[differences & entry != entry]
        kept = [mask for mask in found if mask & entry]
        grown = [mask | 1 << bit for mask in found if not mask & entry for bit in bits(entry)]
        found = kept + [mask for mask in grown if not any(mask & other == other for other in kept)]
    return found


def _one_hitting_set(differences: Array, width: int) -> int:
    """A small one: greedy, then checked attribute by attribute."""
    chosen, left = 0, differences
    while len(left):
        chosen |= 1 << int(np.argmax([np.count_nonzero(left & 1 << bit) for bit in range(width)]))
        left = left[left & chosen == 0]
    for bit in bits(chosen):
        if (differences & (chosen ^ 1 << bit)).all():
            chosen ^= 1 << bit
    return chosen


def bits(mask: int) -> Iterator[int]:
    return (bit for bit in range(mask.bit_length()) if mask >> bit & 1)
