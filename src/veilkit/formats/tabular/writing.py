"""Write a table, whole or not at all, in the format that the file's name picks."""

import os

import pandas as pd

from veilkit.core.errors import OutputError
from veilkit.formats.compression import split_suffixes
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import delimited, json, xlsx
from veilkit.formats.tabular.table import Layout

_FORMATS = {
    **{f".{name}": name for name in ("csv", "tsv", "json", "jsonl", "parquet", "xlsx")},
    ".tab": "tsv",
    ".ndjson": "jsonl",
    ".pq": "parquet",
    **dict.fromkeys(("", ".txt", ".dat", ".data", ".psv", ".out"), ""),
}


def output_format(path: PathLike) -> str:
    """Empty where the name leaves it open. Call it before long work, as it refuses what cannot be written."""
    suffix = split_suffixes(os.fspath(path))[0]
    if suffix not in _FORMATS:
        cause = f"a table cannot be written as {suffix}; use .csv, .tsv, .jsonl, .json, .parquet or .xlsx"
        raise OutputError(cause, os.fspath(path))
    return _FORMATS[suffix]


def write_table(frame: pd.DataFrame, path: PathLike, layout: Layout | None = None) -> None:
    """The index is left out. Given the `layout` of a table that was read, the file is written alike."""
    layout = layout or Layout()
    name = output_format(path) or (layout.format if layout.format in ("json", "jsonl") else "")
    if not len(frame.columns):
        raise OutputError("no column is left to write", os.fspath(path))
    with open_sink(path) as sink:
        if name in ("json", "jsonl"):
            json.write(frame, sink, layout, as_list=name == "json")
        elif name == "parquet":
            from veilkit.formats.tabular import parquet  # slow to import

            parquet.write(frame, sink, layout)
        elif name == "xlsx":
            xlsx.write(frame, sink, layout)
        else:
            separator = (
                "\t" if name == "tsv" else "," if name and layout.separator == "\t" else layout.separator
            )
            delimited.write(frame, sink, layout._replace(separator=separator))
