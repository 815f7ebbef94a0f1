"""Find the files of a log, and read each in blocks of whole lines."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from glob import glob
from pathlib import Path

import numpy as np

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.encodings import WIDE_MARKS
from veilkit.formats.folders import files_under
from veilkit.formats.stray_bytes import raw_bytes
from veilkit.formats.streams import STDIO, PathLike, Source

BLOCK_BYTES = 1 << 23
MAX_LINE_BYTES = 1 << 24

_PIECE_BYTES = 1 << 16
_ROTATED = re.compile(r"(.*?)(?:\.([0-9]{1,4}))?(?:\.(?:gz|bz2|xz|zst))?", re.DOTALL)


def log_files(paths: Iterable[PathLike]) -> list[str]:
    """Folders and patterns are expanded, each file comes once, and `access.log.2` precedes `access.log.1`."""
    files: dict[object, str] = {}
    for path in (os.fspath(path) for path in paths):
        found = [path]
        if path != STDIO and Path(path).is_dir():
            found = [str(file) for file in files_under(Path(path)) if not file.name.startswith(".")]
            if not found:
                raise InputError("is a folder with no files", path)
        elif path != STDIO and not Path(path).exists():
            found = sorted(glob(path)) or found  # noqa: PTH207 - the pattern may be absolute
        for file in found:
            files.setdefault(Path(file).resolve(), file)
    rotations = {file: match.groups("0") for file in files.values() if (match := _ROTATED.fullmatch(file))}
    places = {name: place for place, name in enumerate(dict.fromkeys(name for name, _ in rotations.values()))}
    return sorted(rotations, key=lambda file: (places[rotations[file][0]], -int(rotations[file][1])))


def blocks(source: Source, encoding: str | None) -> Iterator[memoryview]:
    """Each is overwritten by the next, since fresh memory costs more than parsing does.

    A log holds whatever bytes its clients sent, so it is decoded only if it is marked or said to be text.
    """
    pieces: Iterator[bytes] = iter(partial(source.stream.read, _PIECE_BYTES), b"")
    if encoding or source.head.startswith(WIDE_MARKS):
        pieces = map(raw_bytes, TextReader(source, encoding, _PIECE_BYTES))
    if b"\n" not in source.head and b"\r" in source.head:
        pieces = (piece.replace(b"\r", b"\n") for piece in pieces)
    buffer = np.empty(BLOCK_BYTES + MAX_LINE_BYTES + 8 * _PIECE_BYTES, np.uint8).data
    size = whole = 0
    for piece in pieces:
        # Rotation by copying and truncating leaves a hole of NULs, as long as the file was.
        if piece.endswith(b"\0") and not piece.strip(b"\0"):
            continue
        buffer[size : size + len(piece)] = piece
        if cut := piece.rfind(b"\n") + 1:
            whole = size + cut
        size += len(piece)
        if size - whole > MAX_LINE_BYTES:
            raise InputError(
                f"has a line of more than {MAX_LINE_BYTES >> 20} MB, so it is no web log", source.name
            )
        if whole >= BLOCK_BYTES:
            yield buffer[:whole]
            buffer[: size - whole] = buffer[whole:size]
            size, whole = size - whole, 0
    if size:
        yield buffer[:size]
