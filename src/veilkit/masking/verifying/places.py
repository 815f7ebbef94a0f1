"""The columns and texts of one side of a comparison, each as the hashes of its cells in order."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from veilkit.formats.table import Cells, Column, Kind
from veilkit.masking.verifying.walking import File, Line

Hashes = NDArray[np.int64]
NULL = hash(None)


class Place(NamedTuple):
    """A column, or the loose text of a file. It is the same in the original and in its masked copy."""

    file: str
    table: str
    name: str
    is_header: bool = False


class Contents:
    def __init__(self) -> None:
        self.columns: dict[Place, Column] = {}
        """Each place's column as it was last declared, which is when it has all its constraints."""
        self.files: dict[str, File] = {}
        self._hashes: dict[Place, array[int]] = defaultdict(lambda: array("q"))

    def place(self, file: File, column: Column) -> Place:
        table = "" if column.table == file.lone_table else column.table.casefold()
        name = column.title.casefold() if column.name or column.position else ""
        return Place(file.key, table, name, column.kind is Kind.NAMES)

    def declare(self, file: File, columns: Sequence[Column]) -> None:
        self.files.setdefault(file.key, file)
        self.columns.update((self.place(file, column), column) for column in columns)

    def cells(self, file: File, column: Column, cells: Cells, line: Line, documents: Sequence[int]) -> None:
        self.record(file, column, cells)

    def record(self, file: File, column: Column, cells: Cells) -> None:
        self.files.setdefault(file.key, file)
        self.columns.setdefault(place := self.place(file, column), column)
        self._hashes[place].extend(map(hash, cells))

    def size(self, place: Place) -> int:
        return len(self._hashes.get(place, ()))

    def hashes(self, place: Place) -> Hashes:
        """A view of the place's hashes. Drop it before more cells are added, or the array cannot grow."""
        return np.frombuffer(self._hashes[place], np.int64)


def are_among(hashes: Hashes, in_order: Hashes) -> NDArray[np.bool_]:
    if not in_order.size:
        return np.zeros(hashes.size, bool)
    are_there: NDArray[np.bool_] = in_order.take(in_order.searchsorted(hashes), mode="clip") == hashes
    return are_there
