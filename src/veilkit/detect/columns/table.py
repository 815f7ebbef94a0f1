"""Classify the columns of one table, each in the light of the others."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from veilkit.detect.columns.classify import FEATURE, Company, classify
from veilkit.detect.columns.names import column_meaning
from veilkit.detect.columns.values import Sample
from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.scanner import Scanner
from veilkit.formats.table import Column

_GEOMETRY = "features.geometry.coordinates"
_GEOMETRY_TYPE = "features.geometry.type"


def classify_columns(
    columns: Sequence[Column], samples: Sequence[Sequence[str]], scanner: Scanner, wanted: Iterable[int]
) -> list[ColumnVerdict]:
    """The verdicts on the columns at the `wanted` positions.

    `samples` has each column's first cells that are not empty, and none for a column that is not read.
    """
    return list(map(_Table(columns, samples, scanner).verdict, wanted))


class _Table:
    def __init__(self, columns: Sequence[Column], samples: Sequence[Sequence[str]], scanner: Scanner) -> None:
        self._columns, self._samples, self._scanner = columns, samples, scanner

    def verdict(self, at: int) -> ColumnVerdict:
        column = self._columns[at]
        if column.name == _GEOMETRY and self._are_points() and self._are_features_people():
            return ColumnVerdict("COORDINATE", "points with a person's name")
        company = Company.of(self._names_by_parent.get(column.name.rpartition(".")[0], frozenset()))
        return classify(column, company, Sample(self._samples[at], self._scanner))

    @cached_property
    def _names_by_parent(self) -> dict[str, frozenset[str]]:
        """The names in each nested object, with those that are one level further down."""
        names: dict[str, set[str]] = {}
        for column in self._columns:
            parts = column.name.split(".")
            for depth in range(max(len(parts) - 2, 0), len(parts)):
                names.setdefault(".".join(parts[:depth]), set()).add(".".join(parts[depth:]))
        return {parent: frozenset(inside) for parent, inside in names.items()}

    def _are_points(self) -> bool:
        return any(
            column.name == _GEOMETRY_TYPE and set(shapes) == {"Point"}
            for column, shapes in zip(self._columns, self._samples, strict=True)
        )

    def _are_features_people(self) -> bool:
        """True if each GeoJSON feature is a person. With only an `owner` column, it is a shop."""
        return any(
            self.verdict(at).type == "PERSON" and column_meaning(column.name).role != "people"
            for at, column in enumerate(self._columns)
            if column.name.startswith(FEATURE) and self._samples[at]
        )
