"""A table with its cells as they were typed, and the one way to see a column as numbers or dates."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.core.errors import InputError
from veilkit.core.missing import NO_ANSWERS, NULLS
from veilkit.core.wording import first_few
from veilkit.formats.tabular.dates import ORDERS, read_dates
from veilkit.formats.tabular.numbers import MARKS, is_code, read_numbers
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.texts import text_array

ColumnKind = Literal["number", "date", "text"]

_SAMPLE = 200
_NAMES_SHOWN = 12
_TELLING: dict[tuple[str, ...], str] = {MARKS: r"^\D*\d[\d ]*[.,]\d", ORDERS: r"^\d\d?[-/]\d\d?[-/]"}


class Layout(NamedTuple):
    """How a file was written, so that its successor can be written alike."""

    format: str = ""
    separator: str = ","
    encoding: str = "utf-8"
    bom: bytes = b""
    line_end: str = "\n"
    has_header: bool = True
    sheet: str | None = None
    literals: Mapping[Hashable, frozenset[str]] = {}
    """Columns whose text stands for JSON numbers, booleans or objects, each with its true strings."""


class Distinct(NamedTuple):
    """A column's different texts, trimmed, and for each row the position of its own."""

    texts: pa.Array
    codes: NDArray[np.intp]
    missing: NDArray[np.bool_]
    no_value: NDArray[np.bool_]
    """Missing, if the column is one of numbers or dates."""


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    frame: pd.DataFrame
    """Text as typed. Only a source with types of its own, such as Parquet, gives other dtypes."""
    name: str | None = None
    layout: Layout = field(default_factory=Layout)
    options: ReadOptions = field(default_factory=ReadOptions)
    lines: NDArray[np.int64] | None = None
    """The line on which each row starts."""
    notes: tuple[str, ...] = ()
    """What was in the file but is not in the table, for telling the user."""
    _distincts: dict[Hashable, Distinct] = field(default_factory=dict, init=False)
    _readings: dict[tuple[Hashable, str], NDArray[Any]] = field(default_factory=dict, init=False)

    def column(self, asked: Hashable) -> Hashable:
        """The column that a user means by a name; letter case and outer spaces do not count."""
        if asked in self.frame.columns:
            return asked
        names, key = self._by_key(), _key(asked)
        if key in names:
            return names[key]
        if not self.layout.has_header:
            hint = "no header was found, so they are column1, column2, ... (or pass --header LINE)"
        elif close := get_close_matches(key, names, 1) or [name for name in names if key in name]:
            hint = f"did you mean {str(names[close[0]]).rstrip('?？')}?"
        else:
            hint = f"it has {first_few(list(self.frame.columns), _NAMES_SHOWN)}"
        raise InputError(f"{'' if self.name else 'the table '}has no column {asked}; {hint}", self.name)

    def columns(self, asked: Iterable[Hashable]) -> list[Hashable]:
        """Those of a list, each once. A list that was split at commas may have cut a name: it is rejoined.

        >>> Table(pd.DataFrame(columns=["age", "City, state"])).columns(["city", "state", "AGE"])
        ['City, state', 'age']
        """
        rest, names, found = list(asked), self._by_key(), []
        most = max((key.count(",") for key in names), default=0) + 1
        while rest:
            joined = {size: _key(",".join(map(str, rest[:size]))) for size in range(2, most + 1)}
            size = max((size for size in joined if size <= len(rest) and joined[size] in names), default=1)
            if all(_key(piece) in names for piece in rest[:size]):
                size = 1
            found.append(self.column(joined.get(size, rest[0])))
            del rest[:size]
        return list(dict.fromkeys(found))

    def kind(self, name: Hashable) -> ColumnKind:
        """Codes such as 000123 are text, and so is a column with any cell that is not a value."""
        if typed := self._own_kind(name):
            return typed
        distinct = self.distinct(name)
        values = distinct.texts.filter(~distinct.no_value)
        if not len(values) or is_code(values):
            return "text"
        kinds: tuple[ColumnKind, ...] = ("number", "date")
        return next((kind for kind in kinds if self._reads_as(name, kind, values[:_SAMPLE])), "text")

    def missing(self, name: Hashable) -> pd.Series:
        if self._own_kind(name):
            return self.frame[name].isna()
        distinct = self.distinct(name)
        doubtful = (distinct.no_value != distinct.missing).any()
        return self._rows(
            name, distinct.no_value if doubtful and self.kind(name) != "text" else distinct.missing
        )

    def numbers(self, name: Hashable) -> pd.Series:
        """Floats, NaN where missing. Any other cell is an error that names its line."""
        column = self.frame[name]
        if self._own_kind(name) == "number" or pd.api.types.is_bool_dtype(column):
            return pd.Series(column.to_numpy(np.float64, na_value=np.nan), column.index, name=column.name)
        return self._rows(name, self._reading(name, self.decimal_mark(name)))

    def dates(self, name: Hashable) -> pd.Series:
        """Timestamps, NaT where missing. Any other cell is an error that names its line."""
        column = self.frame[name]
        if self._own_kind(name) == "date":
            return column.astype("datetime64[us]") if isinstance(column.dtype, pd.ArrowDtype) else column
        return self._rows(name, self._reading(name, self.date_order(name)))

    def typed(self, names: Iterable[Hashable] | None = None) -> pd.DataFrame:
        """Each column as its kind: floats, timestamps, or its own cells with the gaps made missing."""
        views = {"number": self.numbers, "date": self.dates, "text": self._text}
        chosen = self.frame.columns if names is None else names
        return pd.DataFrame({name: views[self.kind(name)](name) for name in chosen}, self.frame.index)

    def strays(self, name: Hashable) -> NDArray[np.intp]:
        """The rows that keep a column from being numbers, where four cells in five are numbers."""
        if self.kind(name) != "text":
            return np.array([], np.intp)
        distinct = self.distinct(name)
        if is_code(distinct.texts) or all(
            np.isnan(read_numbers(distinct.texts[:_SAMPLE], m)).all() for m in MARKS
        ):
            return np.array([], np.intp)
        rows = min((np.flatnonzero(self._unread(name, mark)[distinct.codes]) for mark in MARKS), key=len)
        return rows if len(rows) * 5 <= (~distinct.no_value)[distinct.codes].sum() else rows[:0]

    def without(self, name: Hashable, rows: NDArray[np.intp]) -> "Table":
        """The same table with gaps in these rows of one column."""
        frame = self.frame.copy(deep=False)
        frame[name] = frame[name].mask(np.isin(np.arange(len(frame)), rows))
        return replace(self, frame=frame)

    def decimal_mark(self, name: Hashable) -> str:
        marks = (self.options.decimal,) if self.options.decimal else MARKS
        return self._settle(name, marks, "a number", "1,234 or 1.234; pass --decimal . or --decimal ,")

    def mark_to_write(self, name: Hashable) -> str:
        """The column's decimal mark or, if it has whole numbers only, that of the other columns."""
        if (
            self.options.decimal
            or pc.any(pc.match_substring_regex(self.distinct(name).texts, "[.,]")).as_py()
        ):
            return self.decimal_mark(name)
        return "," if self._needed(MARKS) == {","} else "."

    def date_order(self, name: Hashable) -> str:
        orders = (self.options.date_order,) if self.options.date_order else ORDERS
        return self._settle(name, orders, "a date", "01/02/2024; pass --date-order dmy or --date-order mdy")

    def distinct(self, name: Hashable) -> Distinct:
        if name not in self._distincts:
            encoded = text_array(self.frame[name]).fill_null("").dictionary_encode()
            texts = pc.utf8_trim_whitespace(encoded.dictionary)
            self._distincts[name] = Distinct(texts, encoded.indices.to_numpy(), *self._gaps(texts))
        return self._distincts[name]

    def error(self, cause: str, row: int) -> InputError:
        """For the row at this position."""
        if self.lines is None:
            return InputError(f"row {row + 1}: {cause}", self.name)
        return InputError(cause, self.name, int(self.lines[row]))

    def _by_key(self) -> dict[str, Hashable]:
        return {_key(name): name for name in self.frame.columns}

    def _text(self, name: Hashable) -> pd.Series:
        return self.frame[name].mask(self.missing(name))

    def _own_kind(self, name: Hashable) -> ColumnKind | None:
        dtype = self.frame[name].dtype
        if pd.api.types.is_numeric_dtype(dtype) and not pd.api.types.is_bool_dtype(dtype):
            return "number"
        return "date" if dtype.kind == "M" else None

    def _rows(self, name: Hashable, by_text: NDArray[Any]) -> pd.Series:
        return pd.Series(by_text[self.distinct(name).codes], self.frame.index, name=name, copy=False)

    def _gaps(self, texts: pa.Array) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        def among(cells: pa.Array, spellings: Iterable[str]) -> NDArray[np.bool_]:
            return np.array(pc.is_in(cells, pa.array(spellings, texts.type)), dtype=bool)

        if self.options.missing is not None:
            return (among(texts, ["", *self.options.missing]),) * 2
        lower = pc.utf8_lower(texts)
        missing = among(lower, [*map(str.lower, NULLS)])
        no_value = missing | among(lower, [*map(str.lower, NO_ANSWERS)])
        # Nan is a name and Na an element; among other codes in capitals, NA is Namibia or North America.
        missing &= ~among(texts, ["Nan", "Nat", "Na", "Null"])
        if pc.all(pc.match_substring_regex(texts.filter(~missing)[:_SAMPLE], "^[A-Z]{2,5}$")).as_py():
            missing &= ~among(texts, ["NA"])
        return missing, no_value

    def _reads_as(self, name: Hashable, kind: ColumnKind, sample: pa.Array) -> bool:
        if kind == "number":
            ways = [mark for mark in MARKS if not np.isnan(read_numbers(sample, mark)).any()]
        else:
            ways = [order for order in ORDERS if not read_dates(sample, order).hasnans]
        return any(not self._unread(name, way).any() for way in ways)

    def _reading(self, name: Hashable, way: str) -> NDArray[Any]:
        """The value of each distinct text, given a decimal mark or an order of day and month."""
        if (name, way) not in self._readings:
            distinct = self.distinct(name)
            texts = pc.if_else(distinct.no_value, "", distinct.texts)
            values = read_numbers(texts, way) if way in MARKS else read_dates(texts, way).to_numpy()
            self._readings[name, way] = values
        return self._readings[name, way]

    def _unread(self, name: Hashable, way: str) -> NDArray[np.bool_]:
        unread: NDArray[np.bool_] = np.isnan(self._reading(name, way)) & ~self.distinct(name).no_value
        return unread

    def _settle(self, name: Hashable, ways: tuple[str, ...], what: str, advice: str) -> str:
        """The way of reading that fits the whole column; failing that, the one that other columns need."""
        codes = self.distinct(name).codes
        fitting = self._fitting(name, ways)
        if not fitting:
            rows = min((np.flatnonzero(self._unread(name, way)[codes]) for way in ways), key=len)
            cause = f"column {name} has a cell that is not {what} like the others (see --missing)"
            raise self.error(cause, rows[0])
        first, last = (self._reading(name, way) for way in (fitting[0], fitting[-1]))
        differing = (first != last) & ~np.isnan(first)
        if not differing.any():
            return fitting[0]
        needed = self._needed(ways)
        if len(needed) == 1:
            return needed.pop()
        # Where the comma is the decimal mark, a spreadsheet separates its fields by semicolons.
        has_comma = pc.any(pc.match_substring(self.distinct(name).texts, ",")).as_py()
        if ways == MARKS and not has_comma and self.layout.separator != ";":
            return "."
        cause = f"column {name} can be read in two ways, like {advice}"
        raise self.error(cause, np.flatnonzero(differing[codes])[0])

    def _needed(self, ways: tuple[str, ...]) -> set[str]:
        found = (self._fitting(name, ways, telling=True) for name in self.frame if not self._own_kind(name))
        return {fitting[0] for fitting in found if len(fitting) == 1}

    def _fitting(self, name: Hashable, ways: tuple[str, ...], telling: bool = False) -> list[str]:
        texts = self.distinct(name).texts
        if telling and not pc.any(pc.match_substring_regex(texts[:_SAMPLE], _TELLING[ways])).as_py():
            return []
        fitting = []
        for way in ways:
            if not self._unread(name, way).any():
                fitting.append(way)
                doubt = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$" if way in MARKS else r"^\d\d?[-/]\d\d?[-/]"
                if not pc.any(pc.match_substring_regex(texts, doubt)).as_py() and not telling:
                    break
        return fitting


def _key(name: Hashable) -> str:
    return re.sub(" ?[,，] ?", ",", " ".join(str(name).split())).casefold()
