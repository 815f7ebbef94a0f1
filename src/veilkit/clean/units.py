"""Bring measurements to one unit."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import constants

from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import floats, is_number, listed
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import as_text
from veilkit.formats.tabular.numbers import read_numbers

# The 斤, 两, 里, 尺 and 亩 are those of mainland China.
_SIZES = {
    "length": {
        "m meter metre 米": 1, "km 千米 公里": 1e3, "cm 厘米 公分": 0.01, "mm 毫米": 1e-3, "里": 500,
        "尺": 1 / 3, "in inch inches 英寸": constants.inch, "ft foot feet 英尺": constants.foot,
        "yd yard": constants.yard, "mi mile 英里": constants.mile,
    },
    "mass": {
        "kg 千克 公斤": 1, "g gram 克": 1e-3, "mg 毫克": 1e-6, "t tonne 吨": 1e3, "斤": 0.5, "两": 0.05,
        "lb pound 磅": constants.pound, "oz ounce": constants.ounce, "st stone": constants.stone,
    },
    "time": {
        "s sec second 秒": 1, "ms 毫秒": 1e-3, "min minute 分钟": 60, "h hr hour 小时": 3600,
        "d day 天": 86400, "week 周": 604800,
    },
    "area": {
        "m2 平方米": 1, "km2 平方公里": 1e6, "ha 公顷": 1e4, "亩": 2000 / 3, "acre": constants.acre,
        "ft2 sqft": constants.foot**2,
    },
    "volume": {"l liter litre 升": 1e-3, "ml 毫升": 1e-6, "m3 立方米": 1, "gal": constants.gallon},
    "speed": {"m/s": 1, "km/h": constants.kmh, "mph": constants.mph, "kn knot": constants.knot},
    "yuan": {"元": 1, "角": 0.1, "千元": 1e3, "万元": 1e4, "亿元": 1e8},
    "temperature": {"k kelvin": 1, "c °c celsius 摄氏度": 1, "f °f fahrenheit 华氏度": 5 / 9},
}  # fmt: skip
_UNITS = {
    name: (quantity, size, {"c": 273.15, "f": 459.67}.get(names[0], 0) if quantity == "temperature" else 0)
    for quantity, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
_MEASUREMENT = r"^(?P<number>[-+]?[\d.,]*\d(?:e[-+]?\d+)?) ?(?P<unit>.*)$"


def convert(values: Any, source: str, target: str) -> Any:
    """
    >>> convert(140, "斤", "kg"), round(convert(212, "F", "C"))
    (70.0, 100)
    """
    (quantity, size, zero), (wanted, new_size, new_zero) = _unit(source), _unit(target)
    if quantity != wanted:
        raise MethodError(f"{source} measures {quantity} and {target} {wanted}")
    return (values + zero) * (size / new_size) - new_zero


class UnitConverter(TableTransformer):
    """`units` maps each column to (the unit that it is in, the one wanted), or to the one wanted alone.

    A cell such as `5.5 ft` has its own unit, which holds over the column's.
    """

    def __init__(self, units: Mapping[Hashable, str | tuple[str, str]] | None = None) -> None:
        self.units = units

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._units = {name: (u, u) if isinstance(u, str) else u for name, u in (self.units or {}).items()}
        self.columns_ = listed(list(self._units), frame)
        for units in self._units.values():
            convert(0, *units)

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return {name: [_convert_column(frame[name], *units)] for name, units in self._units.items()}


def _convert_column(column: pd.Series, source: str, target: str) -> Any:
    if is_number(column):
        return convert(floats(column), source, target)
    codes, texts = as_text(column).fillna("").str.strip().factorize()
    parts = pd.Index(texts).str.normalize("NFKC").str.lower().str.extract(_MEASUREMENT).fillna("")
    values = read_numbers(pa.array(parts["number"].tolist(), pa.string()), ".")
    for unit, rows in parts.groupby("unit").indices.items():
        known = not unit or (_lookup(str(unit)) or [None])[0] == _unit(target)[0]
        values[rows] = convert(values[rows], str(unit) or source, target) if known else np.nan
    for row in np.flatnonzero((np.isnan(values) & (texts != ""))[codes])[:1]:
        raise MethodError(
            f"row {row + 1} of column {column.name} is not a number with a unit of {_unit(target)[0]}"
        )
    return values[codes]


def _lookup(name: str) -> tuple[str, float, float] | None:
    key = name.strip().lower()
    return _UNITS.get(key) or _UNITS.get(key.removesuffix("s"))


def _unit(name: str) -> tuple[str, float, float]:
    if unit := _lookup(name):
        return unit
    raise MethodError(f"{name} is not a known unit; DerivedColumns can apply any factor")
