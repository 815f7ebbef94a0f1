"""The texts in a column of any library."""

from typing import Any

from veilkit.core.errors import InputError


def texts_of(column: Any) -> list[str]:
    """From a list, an array, a pandas, Polars or Arrow column, or a table of one column. A null gives "".

    >>> texts_of(["a", None, float("nan"), 13800138000.0])
    ['a', '', '', '13800138000']
    """
    if isinstance(column, str | bytes | dict) or (
        not hasattr(column, "__iter__") and not hasattr(column, "shape")
    ):
        raise InputError(f"expected a column of texts, not a {type(column).__name__}")
    shape: tuple[int, ...] = getattr(column, "shape", ())
    if len(shape) == 2:
        if shape[1] != 1:
            raise InputError(f"expected one column of texts, not {shape[1]}; pick it, as in table['text']")
        import numpy as np

        column = np.asarray(column, object)[:, 0]
    to_list = getattr(column, "to_pylist", None) or getattr(column, "to_list", None)
    return [cell if isinstance(cell, str) else _text(cell) for cell in (to_list() if to_list else column)]


def _text(cell: object) -> str:
    if cell is None or str(cell) in ("nan", "<NA>", "NaT"):
        return ""
    if isinstance(cell, bytes | list | tuple | dict):
        raise InputError(f"a cell holds a {type(cell).__name__}, not a text")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
