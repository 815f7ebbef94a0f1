"""Read a table from a file or standard input, in whichever format it is."""

import os
from importlib import import_module
from typing import Any

from veilkit.core.errors import InputError
from veilkit.formats.registry import format_of
from veilkit.formats.streams import PathLike, Source, open_source
from veilkit.formats.tabular.converting import to_pandas
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Table

_MODULES = {
    **dict.fromkeys(("csv", "text"), "delimited"),
    "json": "json",
    "parquet": "parquet",
    "xlsx": "xlsx",
}
_STATISTICAL = {"dta": "dta", "sav": "sav", "zsav": "sav", "sas7bdat": "sas7bdat", "xpt": "xport"}
"""Formats that are read as tables but never masked, each with the name of its reader."""


def read_table(path: PathLike, options: ReadOptions | None = None) -> Table:
    options = options or ReadOptions()
    with open_source(path) as source:
        table = _read(source, options)
    if not len(table.frame.columns):
        raise InputError("has no columns", table.name)
    return table


def as_table(data: Any, options: ReadOptions | None = None) -> Table:
    """From a path, or from anything that `to_pandas` takes."""
    if isinstance(data, Table):
        return data
    if isinstance(data, str | os.PathLike):
        return read_table(data, options)
    frame = to_pandas(data)
    if frame.columns.has_duplicates:
        raise InputError(f"two columns are called {frame.columns[frame.columns.duplicated()][0]}")
    return Table(frame, options=options or ReadOptions())


def _read(source: Source, options: ReadOptions) -> Table:
    if reader := _STATISTICAL.get(options.format or source.suffix.removeprefix(".")):
        from veilkit.formats.tabular import statistical

        return statistical.read(source, options, reader)
    name = format_of(source, options.format).name
    if name not in _MODULES:
        kinds = "CSV, TSV, JSON, Parquet, xlsx, or a file of Stata, SPSS or SAS"
        raise InputError(f"is {name}; a table must be {kinds}", source.name)
    table: Table = import_module(f"veilkit.formats.tabular.{_MODULES[name]}").read(source, options)
    return table
