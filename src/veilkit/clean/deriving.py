"""New columns from old ones."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.clean.base import ADDED, Outputs, TableTransformer
from veilkit.clean.columns import Columns, floats, is_date, is_nested, is_number
from veilkit.core.checks import one_of
from veilkit.core.errors import InputError, MethodError
from veilkit.formats.tabular import ReadOptions, Table
from veilkit.formats.tabular.text_dtype import STR

_PARTS = {
    **{name: name for name in ("year", "quarter", "month", "day", "hour", "minute", "second", "day_of_year")},
    "weekday": "day_of_week",
    "week": "iso_week",
}


class DerivedColumns(TableTransformer):
    """Add a column for each formula: text for `DataFrame.eval`, or a function of the pandas table.

    A formula may use those before it. Formulas are code, so take none from a stranger.

    >>> DerivedColumns({"c": "a + b"}).fit_transform(pd.DataFrame({"a": [1], "b": [2]})).values.tolist()
    [[1, 2, 3]]
    """

    def __init__(self, formulas: Mapping[str, str | Callable[[pd.DataFrame], Any]] | None = None) -> None:
        self.formulas = formulas

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._names_out(self._labels)

    def _added(self) -> list[str]:
        return list(self.formulas or {})

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        frame = frame.add_prefix("x") if self._from_array else frame.copy(deep=False)
        for name, formula in (self.formulas or {}).items():
            try:
                frame[name] = formula(frame) if callable(formula) else frame.eval(formula)
            except (NameError, SyntaxError) as error:
                raise MethodError(f"the formula for {name} cannot be worked out: {error}") from None
        return {ADDED: [frame[name] for name in self._added()]}


class DateFeatures(TableTransformer):
    """Replace dates, typed or written as text, by their `parts`. Monday is weekday 0; weeks are ISO's.

    Whether 01/02/2024 has its day first is learnt in `fit`; where that cannot tell, give `date_order`.
    """

    def __init__(
        self,
        columns: Columns = None,
        *,
        parts: Sequence[str] = ("year", "month", "day"),
        date_order: Any = None,
    ) -> None:
        self.columns, self.parts, self.date_order = columns, parts, date_order

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        table = self._table(frame, self.date_order)
        return [name for name, column in frame.items() if holds_dates(table, column)]

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._parts = [self.parts] if isinstance(self.parts, str) else list(self.parts)
        for part in self._parts:
            one_of("a part", part, [*_PARTS, "timestamp"])
        one_of("date_order", self.date_order, (None, "dmy", "mdy"))
        table = self._table(frame, self.date_order)
        self.orders_ = {}
        for name in self.columns_:
            # Dates that start with their year say nothing about those that a later table may have.
            if not is_date(frame[name]) and frame[name].astype(STR).str.match(r"\s*\d\d?[-/]\d").any():
                self.orders_[name] = _as_method_error(table.date_order, name)

    def _suffixes(self, column: Hashable) -> list[str]:
        return self._parts

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        outputs = {}
        for name in self.columns_:
            table = self._table(frame[[name]], self.orders_.get(name, self.date_order))
            dates = _as_method_error(table.dates, name)
            moments = pa.array(dates)
            outputs[name] = [
                floats(dates)
                if part == "timestamp"
                else np.array(pc.call_function(_PARTS[part], [moments]), np.float64)
                for part in self._parts
            ]
        return outputs

    @staticmethod
    def _table(frame: pd.DataFrame, order: Any) -> Table:
        return Table(frame, options=ReadOptions(date_order=order))


def holds_dates(table: Table, column: pd.Series) -> bool:
    if is_date(column) or is_number(column) or is_nested(column):
        return is_date(column)
    # A look at the first cells spares most columns of text a full reading.
    head = Table(column.dropna().iloc[:20].to_frame(0), options=table.options)
    return (head.kind(0) == "date" or bool(head.missing(0).all())) and table.kind(column.name) == "date"


def _as_method_error(read: Callable[[Hashable], Any], name: Hashable) -> Any:
    try:
        return read(name)
    except InputError as error:
        cause = error.cause.replace("--date-order dmy or --date-order mdy", 'date_order="dmy" or "mdy"')
        raise MethodError(cause.removesuffix(" (see --missing)")) from None
