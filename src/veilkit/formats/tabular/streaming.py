"""Write a table that comes in parts, and may be too large for memory."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import pyarrow as pa

from veilkit.formats.output.atomic import open_sink
from veilkit.formats.output.sealing import sealed_on_success
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import delimited, json
from veilkit.formats.tabular.converting import from_arrow
from veilkit.formats.tabular.table import Layout
from veilkit.formats.tabular.texts import TEXT, text_array
from veilkit.formats.tabular.writing import output_format, write_table

_ROWS = 1 << 16


def write_parts(parts: Iterable[pa.Table], path: PathLike) -> None:
    """It takes one part or more, of one schema. A workbook or a JSON list is written at once."""
    name, parts = output_format(path), iter(parts)
    if name in ("xlsx", "json"):
        write_table(from_arrow(decoded(pa.concat_tables(parts))), path)
        return
    first = next(parts)
    with open_sink(path) as sink:
        if name == "parquet":
            import pyarrow.parquet as pq  # slow to import

            # Without Arrow's own schema, dictionary columns are read back as plain text.
            open_writer = partial(pq.ParquetWriter, schema=first.schema, store_schema=False)
            with sealed_on_success(sink, open_writer) as writer:
                for part in _gathered(chain([first], parts)):
                    writer.write_table(part)
            return
        for number, part in enumerate(_gathered(chain([first], parts))):
            layout = Layout(separator="\t" if name == "tsv" else ",", has_header=number == 0)
            if name == "jsonl":
                json.write(from_arrow(decoded(part)), sink, layout, as_list=False)
            else:
                delimited.write_texts(part.column_names, list(map(_texts, part.columns)), sink, layout)


def decoded(table: pa.Table) -> pa.Table:
    """With plain columns in place of dictionary columns."""
    types = (kind.value_type if pa.types.is_dictionary(kind) else kind for kind in table.schema.types)
    return table.cast(pa.schema(zip(table.column_names, types, strict=True)))


def _gathered(parts: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Small parts together, as each write has its fixed cost."""
    waiting: list[pa.Table] = []
    for part in parts:
        waiting.append(part)
        if sum(map(len, waiting)) >= _ROWS:
            yield pa.concat_tables(waiting)
            waiting = []
    if waiting:
        yield pa.concat_tables(waiting)


def _texts(column: pa.ChunkedArray) -> pa.Array:
    """A dictionary column stays one, so that each of its texts is quoted once."""
    if pa.types.is_dictionary(column.type) and column.type.value_type == TEXT:
        return column.combine_chunks()
    return text_array(column.to_pandas())
