"""Whole tables in memory, as the analysis commands read, interpret and write them."""

from veilkit.core.extras import require

require("analysis", needed_by="reading a whole table")

from veilkit.formats.tabular.converting import like, to_pandas
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.reading import as_table, read_table
from veilkit.formats.tabular.table import Layout, Table
from veilkit.formats.tabular.texts import as_text
from veilkit.formats.tabular.writing import output_format, write_table

__all__ = [
    "Layout",
    "ReadOptions",
    "Table",
    "as_table",
    "as_text",
    "like",
    "output_format",
    "read_table",
    "to_pandas",
    "write_table",
]
