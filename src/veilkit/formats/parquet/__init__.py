"""Parquet, a batch of rows at a time, with its schema and compression kept."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veilkit.core.errors import InputError
from veilkit.formats.memory.arrow import BATCH_ROWS, edit_rows, kept_fields
from veilkit.formats.output.sealing import sealed_on_success
from veilkit.formats.parquet.metadata import edit_schema
from veilkit.formats.streams import Source
from veilkit.formats.table import SAMPLE_ROWS, Editor, Options, table_name

_BATCH_BYTES = 1 << 27
_CODECS = {"UNCOMPRESSED": "none", "LZ4_RAW": "lz4", "UNKNOWN": "lz4"}
"""Arrow reads the LZ4 of Hadoop, but has no name for it."""
_YEAR_100_000 = 100_000 * 365 * 86_400 * 10**6


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    table = table_name(source)
    with ExitStack() as stack:
        file = stack.enter_context(open_parquet(source))
        old = file.schema_arrow  # made anew at each use
        kept = kept_fields(old, editor, table)
        schema = edit_schema(pa.schema([old.field(at) for at in kept], old.metadata), editor, table)
        open_writer = partial(
            pq.ParquetWriter,
            schema=schema,
            compression=_codec(file),
            use_deprecated_int96_timestamps=_is_all_int96(file),
        )
        writer = stack.enter_context(sealed_on_success(sink, open_writer)) if sink else None
        for edited in options.spread(partial(_edit_batch, editor, table, kept), _batches(file, source)):
            if writer:
                writer.write_table(
                    pa.Table.from_arrays(list(map(_renamed, edited.columns, schema.types)), schema=schema)
                )


def _edit_batch(editor: Editor, table: str, kept: list[int], batch: tuple[pa.Table, int]) -> pa.Table:
    rows, first_row = batch
    edited = edit_rows(rows.select(kept), editor, table, first_row)
    columns = [_without_unused_values(column.combine_chunks(), editor) for column in edited.columns]
    return pa.Table.from_arrays(columns, schema=edited.schema)


def _without_unused_values(array: pa.Array, editor: Editor) -> pa.Array:
    """A categorical column still lists the values of rows that are gone. They go if one is personal."""
    if not isinstance(array, pa.DictionaryArray) or array.dictionary.type not in (
        pa.string(),
        pa.large_string(),
    ):
        return array
    used = set(array.indices.unique().to_pylist())
    unused = [value or "" for at, value in enumerate(array.dictionary.to_pylist()) if at not in used]
    if editor.edit_text(unused, lambda _: 1) == unused:
        return array
    return array.dictionary_decode().dictionary_encode().cast(array.type)


def _renamed(column: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray:
    """The column as the type `kind`, which differs from its own only in the names of nested fields."""
    return (
        column
        if column.type == kind
        else pa.chunked_array([chunk.view(kind) for chunk in column.chunks], kind)
    )


def _batches(file: pq.ParquetFile, source: Source) -> Iterator[tuple[pa.Table, int]]:
    first_row = 0
    with reading(source):
        for batch in file.iter_batches(_batch_rows(file), use_threads=False):
            yield pa.Table.from_batches([batch]), first_row
            first_row += batch.num_rows


def _batch_rows(file: pq.ParquetFile) -> int:
    """Fewer where they hold documents or pictures."""
    size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
    rows: int = _BATCH_BYTES * file.metadata.num_rows // max(size, 1)
    return min(max(rows, SAMPLE_ROWS), BATCH_ROWS)


def open_parquet(source: Source) -> pq.ParquetFile:
    """Its schema is at its end, so one that is not a plain file is read into memory."""
    with reading(source):
        data = source.path or io.BytesIO(source.stream.read())
        file = pq.ParquetFile(data, coerce_int96_timestamp_unit="us")
        if not _fits_nanoseconds(file, source.name):
            return file
        file.close()
        return pq.ParquetFile(data)


@contextmanager
def reading(source: Source) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError):
        raise InputError(
            "is not a whole Parquet file: it is cut short, damaged or encrypted", source.name
        ) from None


def _fits_nanoseconds(file: pq.ParquetFile, name: str) -> bool:
    """INT96 holds nanoseconds over any span of years, and Arrow holds them only from 1677 to 2262."""
    paths = [column.path for column in file.schema if column.physical_type == "INT96"]
    if not _is_all_int96(file) or any("." in path for path in paths):
        return False
    batches = file.iter_batches(columns=paths, use_threads=False)
    moments = (
        pc.max(pc.abs(column.cast(pa.int64()))).as_py() or 0 for batch in batches for column in batch.columns
    )
    furthest: int = max(moments, default=0)
    if furthest > _YEAR_100_000:
        raise InputError("has an INT96 timestamp past the year 100,000, which cannot be read exactly", name)
    return furthest < 2**63 // 1000


def _is_all_int96(file: pq.ParquetFile) -> bool:
    """Arrow writes either all of a file's timestamps as INT96, which Hive needs, or none."""
    kinds = {
        "INT96" if column.physical_type == "INT96" else column.logical_type.type for column in file.schema
    }
    return "INT96" in kinds and "TIMESTAMP" not in kinds


def _codec(file: pq.ParquetFile) -> str:
    if not file.metadata.num_row_groups or not file.metadata.num_columns:
        return "snappy"
    codec: str = file.metadata.row_group(0).column(0).compression
    return _CODECS.get(codec, codec)
