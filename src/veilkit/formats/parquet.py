"""Parquet, a batch of rows at a time, with its schema and compression kept."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from veilkit.core.errors import InputError
from veilkit.formats.memory.arrow import BATCH_ROWS, edit_names, edit_rows, kept_fields
from veilkit.formats.output.sealing import sealed_on_success
from veilkit.formats.stray_bytes import raw_bytes, raw_text
from veilkit.formats.streams import Source
from veilkit.formats.table import SAMPLE_ROWS, Editor, Options, table_name

_BATCH_BYTES = 1 << 27
_CODECS = {"UNCOMPRESSED": "none", "LZ4_RAW": "lz4"}


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    table = table_name(source)
    with ExitStack() as stack:
        file = stack.enter_context(open_parquet(source))
        old = file.schema_arrow  # made anew at each use
        kept = kept_fields(old, editor, table)
        fields = [old.field(at) for at in kept]
        names = edit_names([field.name for field in fields], editor, table)
        schema = pa.schema(map(pa.Field.with_name, fields, names), _edit_metadata(old, editor))
        open_writer = partial(pq.ParquetWriter, schema=schema, compression=_codec(file))
        writer = stack.enter_context(sealed_on_success(sink, open_writer)) if sink else None
        for edited in options.spread(partial(_edit_batch, editor, table, kept), _batches(file, source)):
            if writer:
                writer.write_table(edited.rename_columns(names))


def _edit_batch(editor: Editor, table: str, kept: list[int], batch: tuple[pa.Table, int]) -> pa.Table:
    rows, first_row = batch
    return edit_rows(rows.select(kept), editor, table, first_row)


def _batches(file: pq.ParquetFile, source: Source) -> Iterator[tuple[pa.Table, int]]:
    first_row = 0
    with reading(source):
        for batch in file.iter_batches(_batch_rows(file), use_threads=False):
            yield pa.Table.from_batches([batch]), first_row
            first_row += batch.num_rows


def _batch_rows(file: pq.ParquetFile) -> int:
    """Fewer where they hold documents or pictures."""
    size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
    fitting: int = _BATCH_BYTES * file.metadata.num_rows // max(size, 1)
    return min(max(fitting, SAMPLE_ROWS), BATCH_ROWS)


def open_parquet(source: Source) -> pq.ParquetFile:
    """Its schema is at its end, so one that is not a plain file is read into memory."""
    with reading(source):
        return pq.ParquetFile(source.path or io.BytesIO(source.stream.read()))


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


def _edit_metadata(schema: pa.Schema, editor: Editor) -> dict[bytes, bytes]:
    """Writers put what they like here, such as who ran the export."""
    metadata = schema.metadata or {}
    texts = list(map(raw_text, metadata.values()))
    edited = editor.edit_text(texts, lambda _: 1, names=False)
    return dict(zip(metadata, map(raw_bytes, edited), strict=True))


def _codec(file: pq.ParquetFile) -> str:
    if not file.metadata.num_row_groups or not file.metadata.num_columns:
        return "snappy"
    codec: str = file.metadata.row_group(0).column(0).compression
    return _CODECS.get(codec, codec)
