"""Find the original's personal values in the masked copy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from veilkit.core.hit import Hit
from veilkit.detect.copies.distinctive import TextKind
from veilkit.detect.copies.memory import Copy
from veilkit.entities import entity
from veilkit.formats.table import Batch, Cells, Column, Kind
from veilkit.formats.windows import Window
from veilkit.maskers.keep import Keep
from veilkit.maskers.pseudonym.ips import SPECIAL_RANGES
from veilkit.masking.column_rules import KEEP
from veilkit.masking.tables.copied_cells import without_series
from veilkit.masking.tables.fixed_names import names_with_copies
from veilkit.masking.verifying.original import Original
from veilkit.masking.verifying.places import Contents, Hashes, Place, are_among
from veilkit.masking.verifying.walking import LOOSE_TEXT, File, Line, PlaceOfOffset

_NEVER_SEARCHED = (Kind.BINARY, Kind.DATE, Kind.FIXED)
_LETTERS_BY_CHANCE = 4
_MANY_VALUES = 100
_SHORT_VALUE = 4
_FIXED_POINTS, _FIXED_POINTS_OF_SHORT_VALUES = 0.05, 0.5
"""The shares of a column that may stay as they were by chance, such as dates and days of the month."""


@dataclass
class _Count:
    hit: Hit
    """The first place."""
    found: int = 0
    """Cells in which the search found a value."""
    in_same_row: int = 0
    """Other cells, which hold a value that the same row of the original held."""
    is_short: bool = True


class MaskedCopy(Contents):
    """Visits the masked copy, and counts the original's values that it meets."""

    def __init__(self, original: Original) -> None:
        super().__init__()
        self.original = original
        self._counts: dict[tuple[Place, str, str], _Count] = {}
        self._look = original.look.onwards()
        self._whole = {place: original.whole_values(place) for place in original.personal}
        of_all = [hashes for by_type in self._whole.values() for hashes in by_type.values()]
        self._all_whole = np.sort(np.concatenate([np.zeros(0, np.int64), *of_all]))
        self._kinds = original.text_kinds()
        self._tables: dict[str, list[str]] = {}
        for place in self.original.columns:
            if place.name and place.table not in self._tables.setdefault(place.file, []):
                self._tables[place.file].append(place.table)
        self._own_tables: dict[str, dict[str, str]] = {}

    def place(self, file: File, column: Column) -> Place:
        """The column's place in the original. A sheet whose name was masked is matched by its position."""
        place = super().place(file, column)
        own, theirs = self._own_tables.setdefault(file.key, {}), self._tables.get(file.key, [])
        if place.name and place.table not in own:
            is_renamed = place.table not in theirs and len(own) < len(theirs)
            own[place.table] = theirs[len(own)] if is_renamed else place.table
        return place._replace(table=own.get(place.table, place.table))

    def batch(self, file: File, batch: Batch) -> None:
        pass

    def cells(self, file: File, column: Column, cells: Cells, line: Line, documents: Sequence[int]) -> None:
        if not self.is_kept(file, column):
            rest = list(cells)
            for at in documents:
                rest[at] = None
            self._check(file, column, rest, lambda at: (line(at), _label(file, column)))
        self.record(file, column, cells)

    def texts(self, file: File, texts: Sequence[str], line: Line, names: bool) -> None:
        self._check(file, LOOSE_TEXT, texts, lambda at: (line(at), ""), names)
        self.record(file, LOOSE_TEXT, texts)

    def running_text(self, file: File, window: Window, place: PlaceOfOffset) -> None:
        lines, starts = window.lines()
        self._check(file, LOOSE_TEXT, lines, lambda at: place(starts[at]))
        self.record(file, LOOSE_TEXT, lines)

    def is_kept(self, file: File, column: Column) -> bool:
        """True if the policy keeps the column. A file's lone table goes by the name of the original file."""
        source = self.original.files.get(file.key, file)
        table = source.lone_table if column.table == file.lone_table else column.table
        rules = self._look.policy.columns.matching(table, column.name, column.position)
        return bool(rules) and (rules[0].action == KEEP or isinstance(rules[0].masker, Keep))

    def left(self) -> list[Hit]:
        """One for each place and type."""
        hits = []
        for (place, _, type_), count in self._counts.items():
            # Rows can be compared one by one only if none was added or taken out.
            is_aligned = self.size(place) == self.original.size(place) or not place.name
            tolerated = _FIXED_POINTS_OF_SHORT_VALUES if count.is_short else _FIXED_POINTS
            may_stay = place.name and not entity(type_).is_distinctive
            is_evidence = is_aligned and count.in_same_row > (tolerated * self.size(place) if may_stay else 0)
            if values := count.found + count.in_same_row * is_evidence:
                hits.append(count.hit._replace(values=values))
        for key, file in self.files.items():
            columns = (column for place, column in self.columns.items() if place.file == key and place.name)
            names = [_label(file, column) for column in columns if column.kind is not Kind.NAMES]
            for name, type_ in names_with_copies(names, self._look):
                hits.append(Hit(file.path, 1, None, 1, None, type_, 1.0, "verify", f"the name {name}"))
        reported = {(hit.path, hit.field) for hit in hits}
        return [*hits, *(hit for hit in self._reordered() if (hit.path, hit.field) not in reported)]

    def _check(
        self, file: File, column: Column, cells: Cells, where: PlaceOfOffset, is_prose: bool = True
    ) -> None:
        place = self.place(file, column)
        kind = TextKind.PROSE if is_prose else TextKind.CODES
        if column is not LOOSE_TEXT:
            kind = self._kinds.get(place, kind)
        start = self.size(place)
        theirs = self.original.hashes(place)
        before = (
            theirs.take(range(start, start + len(cells)), mode="wrap")
            if theirs.size
            else np.zeros(len(cells), np.int64)
        )
        is_unchanged = np.fromiter(map(hash, cells), np.int64, len(cells)) == before
        found = set()
        if column.kind not in _NEVER_SEARCHED:
            found = set(self._searched(kind, cells, are_among(before, self._all_whole) & ~is_unchanged))
        in_same_row = set(self._in_same_row(place, cells, before, is_unchanged)) - found
        for at, type_ in sorted(found | in_same_row):
            if (key := (place, file.path, type_)) not in self._counts:
                line, label = where(at)
                self._counts[key] = _Count(
                    Hit(file.path, line, None, line, None, type_, 1.0, "verify", label)
                )
            count = self._counts[key]
            count.found += (at, type_) in found
            count.in_same_row += (at, type_) in in_same_row
            count.is_short &= len(cells[at]) <= _SHORT_VALUE

    def _searched(
        self, kind: TextKind, cells: Cells, are_replacements: NDArray[np.bool_]
    ) -> Iterator[tuple[int, str]]:
        values = without_series(
            [cell for cell in dict.fromkeys(cells) if cell and cell not in SPECIAL_RANGES]
        )
        copies = {values[at]: found for at, found in self._look.copies(values, {}, kind).items()}
        for at, cell in enumerate(cells) if copies else ():
            for copy in copies.get(cell, ()):
                if not (are_replacements[at] and self._may_be_chance(cell, copy)):
                    yield at, copy.origin.type

    def _may_be_chance(self, cell: str, copy: Copy) -> bool:
        """Whether a pseudonym could hold this value of somebody else's."""
        declared = entity(copy.origin.type)
        if (declared.pseudonyms_may_collide and not declared.is_secret) or not declared.is_distinctive:
            return True
        value = cell[copy.start : copy.end]
        if cell[: copy.start].isalnum() and 0 <= value.find("@") <= _LETTERS_BY_CHANCE:
            return True  # the made-up 7xq6jle@example.com ends in somebody's jle@example.com
        if declared.stand_in and not value.isdigit():
            return value.replace(".", "").isalpha() and value != cell.strip()  # a name in a made-up address
        return self.original.counts[copy.origin.type] > _MANY_VALUES

    def _in_same_row(
        self, place: Place, cells: Cells, before: Hashes, is_unchanged: NDArray[np.bool_]
    ) -> Iterator[tuple[int, str]]:
        for type_, hashes in self._whole.get(place, {}).items():
            yield from (
                (at, type_) for at in np.flatnonzero(are_among(before, hashes) & is_unchanged).tolist()
            )
        common = self.original.personal[place].common if place in self.original.personal else {}
        for at, text_hash in enumerate(before.tolist()) if common else ():
            for value, type_, count in common.get(text_hash, ()):
                if cells[at] and _count_outside_tags(cells[at], value) >= count:
                    yield at, type_

    def _reordered(self) -> Iterator[Hit]:
        """A column that was only shuffled, or only lost rows, still holds its values."""
        for place, by_type in self._whole.items():
            own, theirs = self.hashes(place), np.sort(self.original.hashes(place))
            values, counts = np.unique(own, return_counts=True)
            is_short = all(len(value) <= _SHORT_VALUE for value in self.original.samples[place])
            if (
                values.size < 3
                or is_short
                or (counts > theirs.searchsorted(values, "right") - theirs.searchsorted(values)).any()
            ):
                continue
            file, column = self.files[place.file], self.columns[place]
            for type_, hashes in by_type.items():
                if 2 * (count := int(are_among(own, hashes).sum())) > own.size and not self.is_kept(
                    file, column
                ):
                    yield Hit(file.path, 1, None, 1, None, type_, 1.0, "verify", _label(file, column), count)


def _label(file: File, column: Column) -> str:
    if column.kind is Kind.NAMES:
        return f"the names in {column.name or 'the header'}"
    return column.title if column.table == file.lone_table else column.label


def _count_outside_tags(text: str, value: str) -> int:
    return re.sub(r"<[A-Z_0-9]+>", "", text).count(value)
