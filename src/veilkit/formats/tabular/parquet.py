"""Parquet as a whole table, with its types kept."""

from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veilkit.formats.parquet import open_parquet, reading
from veilkit.formats.streams import Source
from veilkit.formats.tabular.converting import arrow_column, from_arrow
from veilkit.formats.tabular.literals import literal_cells, without_blanks
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Layout, Table


def read(source: Source, options: ReadOptions) -> Table:
    with open_parquet(source) as file, reading(source):
        table = file.read(use_threads=False)
    # pandas stores an index without a name under this one; it is no data.
    names = [name for name in table.column_names if not name.startswith("__index_level_")]
    return Table(from_arrow(table.select(names)), source.name, Layout("parquet"), options)


def write(frame: pd.DataFrame, sink: BinaryIO, layout: Layout) -> None:
    columns = [_typed(column, layout) for _, column in frame.items()]
    pq.write_table(pa.table(columns, list(map(str, frame.columns))), sink)


def _typed(column: pd.Series, layout: Layout) -> pa.Array:
    array = arrow_column(column)
    if not pa.types.is_large_string(array.type):
        return array
    array = without_blanks(array, layout)
    literals = literal_cells(column.name, array, layout)
    if literals is not None and pc.sum(literals).as_py() == len(array) - array.null_count:
        for kind in (pa.int64(), pa.float64(), pa.bool_()):
            try:
                return array.cast(kind)
            except pa.ArrowInvalid:
                if pc.all(pc.match_substring_regex(array, r"^-?\d+$")).as_py():
                    break  # whole numbers too long for 64 bits would lose digits as floats
    return array
