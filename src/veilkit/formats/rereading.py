"""Read a source several times, even if it is a pipe."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO, cast

from veilkit.core.errors import OutputError
from veilkit.formats.streams import Source


@contextmanager
def rereadable(source: Source) -> Iterator[tuple[Callable[[], Source], Source]]:
    """A function that opens the source from its start, and the source for the last reading.

    What is not a plain file waits in a temporary one, encrypted under a key that is never stored.
    """
    with ExitStack() as stack:
        if path := source.path:
            yield (lambda: source._replace(stream=stack.enter_context(path.open("rb")))), source
            return
        held = stack.enter_context(HeldBytes())
        shutil.copyfileobj(source.stream, held)

        def reopen() -> Source:
            return source._replace(stream=held.reader())

        yield reopen, reopen()


class HeldBytes(io.RawIOBase):
    """Bytes that are written once, and may then be read from any place. None is on the disk in the clear."""

    def __init__(self) -> None:
        self._file, self._key = tempfile.SpooledTemporaryFile(1 << 22), os.urandom(32)  # noqa: SIM115
        self.size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            self._file.seek(self.size)
            self._file.write(self._crypt(self.size, data))
        except OSError as error:
            raise OutputError(
                f"the temporary folder cannot be written ({error.strerror}); set TMPDIR"
            ) from None
        self.size += len(data)
        return len(data)

    def read_at(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._crypt(start, self._file.read(size))

    def reader(self, start: int = 0, end: int | None = None) -> BinaryIO:
        end = self.size if end is None else end
        return stream_of(self.read_at(at, min(1 << 20, end - at)) for at in range(start, end, 1 << 20))

    def close(self) -> None:
        self._file.close()
        super().close()

    def _crypt(self, start: int, data: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

        block, skipped = divmod(start, 16)
        cipher = Cipher(algorithms.AES(self._key), modes.CTR(block.to_bytes(16))).encryptor()
        cipher.update(bytes(skipped))
        return cipher.update(data)


def stream_of(pieces: Iterator[bytes]) -> BinaryIO:
    return cast(BinaryIO, io.BufferedReader(_Pieces(pieces)))


class _Pieces(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = filter(None, pieces), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
