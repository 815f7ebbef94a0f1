"""A column as small integers, which is how every measure and search sees it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from veilkit.core.codes import Codes
from veilkit.formats.tabular import Table, as_text
from veilkit.formats.tabular.text_dtype import STR

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Coded(NamedTuple):
    name: Hashable
    kind: str
    """`number`, `date`, `text`, or `ordinal` for labels that have an order."""
    codes: Codes
    """Each row's place among the values."""
    values: pd.Index
    """In order. A missing value, if there is one, comes first."""
    scale: Floats | None = None
    """Where the values are labels such as `90+`, the number of each. NaN for one that has no place."""

    def __repr__(self) -> str:
        return f"<{self.kind} column {self.name}>"

    @property
    def has_gaps(self) -> bool:
        first = self.values[:1]
        return bool(first.hasnans or (pd.api.types.is_string_dtype(first) and "" in first))

    @property
    def is_ordered(self) -> bool:
        return self.kind != "text"

    def texts(self, codes: Codes | slice = slice(None)) -> pd.Series:
        """How a release writes the values; the missing one is empty."""
        values = pd.Series(self.values[codes])
        if self.kind == "date":
            known = pd.DatetimeIndex(self.values.dropna())
            # One layout for the whole column, whichever values are asked for.
            if known.tz is None and (known == known.normalize()).all():
                return pd.Series(np.datetime_as_string(values.to_numpy(), "D"), dtype=STR).replace("NaT", "")
            return values.astype(STR).fillna("")
        return as_text(values).fillna("")

    def numbers(self) -> Floats:
        """The values as floats. Dates are in days since 1970, by their own clocks."""
        if self.kind == "date":
            moments = pd.DatetimeIndex(self.values).tz_localize(None)
            return np.asarray((moments - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1), np.float64)
        return self.values.to_numpy(np.float64, na_value=np.nan) if self.scale is None else self.scale

    def amounts(self) -> Floats:
        """Numbers or dates as floats, counted from the lowest. Not finite where a value is not."""
        numbers = self.numbers() / 2  # or the span might overflow
        return numbers - float(numbers[np.isfinite(numbers)].min(initial=np.finfo(np.float64).max))

    def take(self, rows: Codes) -> "Coded":
        """Some rows, with only the values that they hold."""
        present, codes = np.unique(self.codes[rows], return_inverse=True)
        scale = None if self.scale is None else self.scale[present]
        return self._replace(codes=codes, values=self.values[present], scale=scale)


def encode(table: Table, name: Hashable, as_typed: bool = False) -> Coded:
    """`as_typed` takes numbers and dates for plain labels."""
    column = table.frame[name]
    is_unordered = isinstance(column.dtype, pd.CategoricalDtype)
    kind = "text" if as_typed or is_unordered else table.kind(name)
    if kind == "text":
        is_flag = pd.api.types.is_bool_dtype(column)  # spelt as Python does
        column = (column.astype(STR) if is_flag else as_text(column)).fillna("")
    elif kind == "date":
        column = table.dates(name)
    elif not pd.api.types.is_integer_dtype(column):
        column = table.numbers(name) + 0.0  # no negative zero
    return _coded(name, kind, column)


def encode_ignoring_spelling(
    table: Table, name: Hashable, as_typed: bool = False, order: Sequence[object] = ()
) -> Coded:
    """Like `encode`, for sensitive values and people, whose spellings must not count as different values."""
    column = table.frame[name]
    order = order if len(order) or as_typed else own_order(column)
    if not len(order) and (coded := encode(table, name)).is_ordered:
        return coded._replace(kind="text") if as_typed else coded
    if len(order):
        return _coded(name, "number", places_in_order(table, name, order))
    return _coded(name, "text", _folded(column).mask(table.missing(name)))


def own_order(column: pd.Series) -> list[object]:
    """The categories of an ordered categorical, and nothing for any other column."""
    is_ordered = isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered
    return column.cat.categories.tolist() if is_ordered else []


def places_in_order(table: Table, name: Hashable, order: Sequence[object]) -> pd.Series:
    """Each row's place in `order`, or NaN for a gap. Letter case and outer spaces do not count."""
    ranks = _folded(pd.Series(order)).drop_duplicates()
    places = _folded(table.frame[name]).map(dict(zip(ranks, range(len(ranks)), strict=True)))
    if len(strays := np.flatnonzero(places.isna() & ~table.missing(name))):
        raise table.error(f"column {name} has a value that its order does not list", strays[0])
    return places


def _folded(column: pd.Series) -> pd.Series:
    return as_text(column).str.strip().str.lower()


def _coded(name: Hashable, kind: str, column: pd.Series) -> Coded:
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    if values.hasnans:
        codes, values = (codes + 1) % len(values), values[np.arange(len(values)) - 1]
    return Coded(name, kind, codes.astype(np.int32), values)
