"""The single-file compressions that we read and write."""

import sys
from contextlib import AbstractContextManager
from functools import partial
from importlib import import_module
from pathlib import PurePath
from typing import BinaryIO, cast

from veilkit.formats.output.sealing import sealed_on_success

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD}
_SIGNATURES = {
    ".gz": (b"\x1f\x8b\x08",),
    ".bz2": tuple(b"BZh%d%s" % (level, mark) for level in range(1, 10) for mark in (b"1AY&SY", b"\x17rE8P")),
    ".xz": (b"\xfd7zXZ\x00",),
    ".zst": (b"\x28\xb5\x2f\xfd",),
}


def compression_of(head: bytes) -> str | None:
    """The compression, as its usual suffix, of a file that starts with these bytes."""
    return next((suffix for suffix, marks in _SIGNATURES.items() if head.startswith(marks)), None)


def split_suffixes(name: str) -> tuple[str, str | None]:
    """A file name's format suffix and compression suffix.

    >>> split_suffixes("dump.SQL.gz"), split_suffixes("app.log"), split_suffixes("all.tgz")
    (('.sql', '.gz'), ('.log', None), ('.tar', '.gz'))
    """
    path = PurePath(name.lower())
    if path.suffix == ".tgz":
        return ".tar", ".gz"
    if path.suffix in _MODULES:
        return PurePath(path.stem).suffix, path.suffix
    return path.suffix, None


def decompressing(stream: BinaryIO, compression: str) -> BinaryIO:
    return cast(BinaryIO, import_module(_MODULES[compression]).open(stream, "rb"))


def compressing(stream: BinaryIO, compression: str) -> AbstractContextManager[BinaryIO]:
    """The compressed data is finished only if the block ends without an error. `stream` stays open."""
    return sealed_on_success(stream, partial(_compressor, compression))


def quick_zstd(data: bytes) -> bytes:
    """For data that is read back in the same run, where time counts for more than size."""
    return bytes(import_module(_ZSTD).compress(data, level=-5))


def _compressor(compression: str, stream: BinaryIO) -> BinaryIO:
    module = import_module(_MODULES[compression])
    if compression == ".gz":
        # No name or time in the header, so that equal input gives equal output.
        return cast(
            BinaryIO, module.GzipFile(filename="", fileobj=stream, mode="wb", compresslevel=6, mtime=0)
        )
    return cast(BinaryIO, module.open(stream, "wb"))
