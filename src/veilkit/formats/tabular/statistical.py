"""The files of Stata, SPSS and SAS. A value that has a label is read as that label."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import pandas as pd
import pyreadstat

from veilkit.core.errors import InputError
from veilkit.formats.streams import Source
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Layout, Table
from veilkit.formats.tabular.text_dtype import STR
from veilkit.formats.tabular.texts import as_text


def read(source: Source, options: ReadOptions, format_name: str) -> Table:
    reader = getattr(pyreadstat, f"read_{format_name}")
    try:
        frame, about = reader(BytesIO(source.stream.read()), encoding=options.encoding)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError):
        cause = "is damaged, is not in the format that its name says, or needs --encoding"
        raise InputError(cause, source.name) from None
    for name, column in frame.items():
        if labels := about.variable_value_labels.get(name):
            frame[name] = _labelled(column, labels, about.variable_measure.get(name) == "ordinal")
        elif column.dtype == object:
            is_date = pd.api.types.infer_dtype(column) in ("date", "datetime")
            frame[name] = pd.to_datetime(column) if is_date else column.infer_objects()
    return Table(frame, source.name, Layout(format_name), options)


def _labelled(column: pd.Series, labels: Mapping[Any, str], is_ordered: bool) -> pd.Series:
    texts = column.map(labels).astype(STR).fillna(as_text(column))
    if not is_ordered:
        return texts
    in_order = texts[column.sort_values().index].dropna().unique().tolist()
    return texts.astype(pd.CategoricalDtype(in_order, ordered=True))
