"""What `veilkit.anonymize` returns."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from veilkit.anonymity.risk import Risk
from veilkit.anonymity.utility import Utility
from veilkit.core.errors import InputError
from veilkit.formats.libraries import is_spark_frame
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import Layout, like, to_pandas, write_table


class ReleaseWarning(UserWarning):
    """A release meets its model, but may give away more than its maker expects."""


@dataclass(frozen=True, eq=False)
class Release:
    table: Any = field(repr=False)
    """Shuffled, and of the input's type. A pandas index holds each row's position in the input."""
    loss: float
    """From 0 to 1: the mean of `column_loss`."""
    risk: Risk
    column_loss: dict[Hashable, float]
    suppressed: int
    """Rows that were left out."""
    dropped: dict[Hashable, str]
    """Columns that were left out, each with the reason."""
    masked: dict[Hashable, int]
    """Columns in whose text something was masked, each with the number of cells."""
    restated: dict[Hashable, list[Hashable]]
    """For each column that was generalised because it restates quasi-identifiers, those quasi-identifiers."""
    unchanged: list[Hashable]
    levels: dict[Hashable, int]
    """Each column's level, under the full-domain method."""
    warnings: list[str]
    utility: Utility = field(repr=False)
    _numbers: Mapping[Hashable, Any] = field(repr=False)
    _layout: Layout = field(repr=False)

    def as_numbers(self) -> Any:
        """The table with its class's mean in place of each range, so that every column keeps its mean."""
        if is_spark_frame(self.table):
            raise InputError("a Spark release is not computed twice; pass cells='numbers' to anonymize")
        frame = to_pandas(self.table).copy(deep=False)
        for name, numbers in self._numbers.items():
            frame[name] = numbers
        return like(frame, self.table)

    def write(self, path: PathLike) -> None:
        """In the format that the name picks, and without the index."""
        write_table(to_pandas(self.table), path, self._layout)
