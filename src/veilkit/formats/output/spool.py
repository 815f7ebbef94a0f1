"""Keep blocks of bytes for later in the same run, however many they are."""

import io
import os
import pickle
import weakref
from collections.abc import Iterator
from typing import IO, Any, Generic, TypeVar

from veilkit.core.errors import OutputError
from veilkit.formats.compression import decompressing, quick_zstd

_MOST_IN_MEMORY = 1 << 22
_NONCE_BYTES = 12

Label = TypeVar("Label")
"""Kept with each block, to say where its bytes are from."""


class Spool(Generic[Label]):
    """What does not fit in memory is compressed, and waits in a temporary file that has no name.

    The blocks may hold personal values, so the file is encrypted, under a key that is only ever in memory.
    """

    def __init__(self) -> None:
        self._blocks: list[tuple[Label, bytes]] = []
        self._size = 0
        self._file: IO[bytes] | None = None
        self._sealed_sizes: list[int] = []
        self._key = b""

    def add(self, label: Label, data: bytes) -> None:
        self._blocks.append((label, data))
        self._size += len(data) + 100
        if self._size > _MOST_IN_MEMORY:
            self._store(quick_zstd(pickle.dumps(self._blocks)))
            self._blocks, self._size = [], 0

    def __iter__(self) -> Iterator[tuple[Label, bytes]]:
        for packed in self._stored():
            yield from pickle.load(decompressing(io.BytesIO(packed), ".zst"))
        yield from self._blocks

    def __getstate__(self) -> tuple[list[bytes], list[tuple[Label, bytes]]]:
        return list(self._stored()), self._blocks

    def __setstate__(self, state: tuple[list[bytes], list[tuple[Label, bytes]]]) -> None:
        Spool.__init__(self)
        stored, self._blocks = state
        for packed in stored:
            self._store(packed)

    def _store(self, packed: bytes) -> None:
        import tempfile

        self._key = self._key or os.urandom(32)
        sealed = self._cipher().encrypt(len(self._sealed_sizes).to_bytes(_NONCE_BYTES), packed, None)
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - closed with the spool
                weakref.finalize(self, self._file.close)
            self._file.seek(sum(self._sealed_sizes))
            unwritten = memoryview(sealed)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            cause = f"the temporary folder cannot be written: {error.strerror}; set TMPDIR to another"
            raise OutputError(cause) from None
        self._sealed_sizes.append(len(sealed))

    def _stored(self) -> Iterator[bytes]:
        offset = 0
        for number, size in enumerate(self._sealed_sizes):
            assert self._file
            self._file.seek(offset)
            yield self._cipher().decrypt(number.to_bytes(_NONCE_BYTES), self._file.read(size), None)
            offset += size

    def _cipher(self) -> Any:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._key)
