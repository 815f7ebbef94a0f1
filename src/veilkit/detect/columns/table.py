"""Classify the columns of one table, each in the light of the others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.case import Case, Surroundings
from veilkit.detect.columns.classify import Judgement
from veilkit.detect.columns.heading import GEOJSON_PROPERTIES, heading_of
from veilkit.detect.columns.hints import Hint, is_mentioned
from veilkit.detect.columns.neighbours import layout_of, objects_around, read_names
from veilkit.detect.columns.plain_names import plain_names
from veilkit.detect.columns.values import Sample
from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import Column

_GEOMETRY = "features.geometry.coordinates"
_GEOMETRY_TYPE = "features.geometry.type"
_COMPARED_CELLS, _SHORTEST_COPY, _MOST = 40, 3, 0.6
_FEWEST_COPIES = 3
_GLANCED_CELLS, _LONGEST_LABEL = 5, 30


def classify_columns(
    columns: Sequence[Column], samples: Sequence[Sequence[str]], scanner: Scanner, wanted: Iterable[int]
) -> list[ColumnVerdict]:
    """The verdicts on the columns at the `wanted` positions.

    `samples` has each column's first cells that are not empty, and none for a column that is not read.
    """
    table, wanted = SampledTable(columns, samples, scanner), list(wanted)
    cases = [table.judgement(at).case for at in wanted]
    Sample.search([case.sample for case in cases if _needs_the_rules(case)])
    return list(map(table.verdict, wanted))


def _needs_the_rules(case: Case) -> bool:
    """A record's one value under a plain name is nearly always judged without them."""
    return len(case.sample.values) > 1 or not case.heading.meaning.type or case.heading.meaning.weak


class SampledTable:
    """A column is looked at only when its own verdict or a neighbour's needs it, and then only once."""

    def __init__(self, columns: Sequence[Column], samples: Sequence[Sequence[str]], scanner: Scanner) -> None:
        names = plain_names(tuple([column.name for column in columns]))
        self._columns = [
            column if column.name == name else column._replace(name=name)
            for column, name in zip(columns, names, strict=True)
        ]
        self._samples, self._scanner, self._layout = samples, scanner, layout_of(names)
        self._judgements: dict[int, Judgement] = {}
        self._types_by_object: dict[str, Counter[str | None]] = {}
        self._mentions: dict[tuple[Hint, str], set[int]] = {}

    def verdict(self, at: int) -> ColumnVerdict:
        if self._columns[at].name == _GEOMETRY:
            return self._verdict_on_geometry()
        return self.judgement(at).verdict(SeenFrom(self, at))

    def judgement(self, at: int) -> Judgement:
        if at not in self._judgements:
            column = self._columns[at]
            names = read_names(self._layout.names[objects_around(column.name)[0]])
            sample = Sample(self._samples[at], self._scanner)
            self._judgements[at] = Judgement(
                Case(heading_of(column), sample, names, partial(self._is_near, at))
            )
        return self._judgements[at]

    def first_type(self, at: int) -> str | None:
        return self.judgement(at).first_type if self._samples[at] else None

    def surroundings(self, at: int) -> Surroundings:
        nearest, *outer = map(self._types_in, objects_around(self._columns[at].name))
        own = self.first_type(at)
        beside = frozenset(type_ for type_, count in nearest.items() if type_ and count > (type_ == own))
        return Surroundings(beside, frozenset(filter(None, set().union(*outer))) - {own})

    def copied_type(self, at: int) -> str | None:
        # A tester may well have typed one word into two fields.
        if (
            len(self._samples[at]) < _FEWEST_COPIES
            or len(own := self._distinctive_cells[at]) < _FEWEST_COPIES
        ):
            return None
        shared = Counter(other for cell in own for other in self._holders[cell] if other != at)
        needed = _MOST * len(set(self._samples[at][:_COMPARED_CELLS]) - MISSING_MARKERS)
        originals = (other for other, count in sorted(shared.items()) if count >= needed)
        return next(filter(None, map(self.first_type, originals)), None)

    @cached_property
    def _distinctive_cells(self) -> list[set[str]]:
        """Short numbers are left out, since any two columns may share them."""
        return [
            {
                cell
                for cell in cells[:_COMPARED_CELLS]
                if len(cell.encode(errors="replace")) >= _SHORTEST_COPY + 3 * cell.isdigit()
            }
            - MISSING_MARKERS
            for cells in self._samples
        ]

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """For each of the first cells, the first few columns that hold it."""
        holders: dict[str, list[int]] = {}
        for at, cells in enumerate(self._distinctive_cells):
            for cell in cells:
                if len(columns := holders.setdefault(cell, [])) < _COMPARED_CELLS:
                    columns.append(at)
        return holders

    def _types_in(self, path: str) -> Counter[str | None]:
        if path not in self._types_by_object:
            self._types_by_object[path] = Counter(map(self.first_type, self._layout.members.get(path, ())))
        return self._types_by_object[path]

    def _is_near(self, at: int, hint: Hint) -> bool:
        column = self._columns[at]
        path = objects_around(column.name)[0]
        if (hint, path) not in self._mentions:
            members = self._layout.members[path]
            self._mentions[hint, path] = {other for other in members if self._mentions_it(other, hint)}
        return is_mentioned(hint, f"{column.table} {path}") or bool(self._mentions[hint, path] - {at})

    def _mentions_it(self, at: int, hint: Hint) -> bool:
        labels = (cell.lower() for cell in self._samples[at][:_GLANCED_CELLS] if len(cell) <= _LONGEST_LABEL)
        return is_mentioned(hint, self._columns[at].name) or not hint.near_values.isdisjoint(labels)

    def _verdict_on_geometry(self) -> ColumnVerdict:
        """In GeoJSON, points are personal if each feature is a person. With only an `owner`, it is a shop."""
        are_points = any(
            column.name == _GEOMETRY_TYPE and set(shapes) == {"Point"}
            for column, shapes in zip(self._columns, self._samples, strict=True)
        )
        if are_points and any(
            self.verdict(at).type == "PERSON" and heading_of(column).by_name.role != "people"
            for at, column in enumerate(self._columns)
            if column.name.startswith(GEOJSON_PROPERTIES) and self._samples[at]
        ):
            return ColumnVerdict("COORDINATE", "points with a person's name")
        return ColumnVerdict(None, "a place, but not a person's", impersonal_type="COORDINATE")


class SeenFrom(NamedTuple):
    """The other columns of a table, as seen from the one `at` a position."""

    table: SampledTable
    at: int

    def surroundings(self) -> Surroundings:
        return self.table.surroundings(self.at)

    def copied_type(self) -> str | None:
        return self.table.copied_type(self.at)
