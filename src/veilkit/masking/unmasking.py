"""Find encrypted tokens in text, wherever it has been since, and turn them back into their values."""

import re
from collections.abc import Callable, Sequence
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.finding import Finding
from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader
from veilkit.maskers.encrypt import MARKER, TOKEN, Encrypt
from veilkit.maskers.keys import Keys

TOKEN_TYPE = "TOKEN"

# A marker with no whole token behind it matches too, and is then an error.
_CANDIDATE = re.compile(f"{TOKEN.pattern}|{MARKER}")
_UNFINISHED = re.compile(rf"{MARKER}[A-Z0-9_]*(?:-[a-z2-7]*)?")


class Markers:
    """Finds what merely looks like the start of a token. Encrypting it too keeps the round trip exact."""

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        return [
            [Finding(*found.span(), TOKEN_TYPE, 1.0, "token.marker") for found in re.finditer(MARKER, text)]
            if MARKER in text
            else []
            for text in texts
        ]


class Unmasker:
    """Turns the tokens in texts back into their values, and counts them."""

    def __init__(self, keys: Keys) -> None:
        self._encrypt = Encrypt(keys)
        self.count = 0

    def text(self, text: str, source: str | None = None, line: Callable[[int], int] | None = None) -> str:
        """`line` gives the line of an offset into `text`."""
        return spliced(text, self.splices(text, source, line))

    def splices(
        self, text: str, source: str | None = None, line: Callable[[int], int] | None = None
    ) -> list[Splice]:
        """Each token's span, and its value."""
        splices = []
        for found in _CANDIDATE.finditer(text):
            try:
                splices.append((*found.span(), self._encrypt.decrypt(found[0])))
            except InputError as error:
                place = line(found.start()) if line else text.count("\n", 0, found.start()) + 1
                raise InputError(error.cause, source, place) from None
        self.count += len(splices)
        return splices

    def stream(self, reader: TextReader, sink: BinaryIO) -> None:
        text, first_line = "", 1

        def write(end: int) -> None:
            opened = self.text(text[:end], reader.name, lambda at: first_line + text.count("\n", 0, at))
            sink.write(reader.encode(opened))

        for block in reader:
            text += block
            end = _settled(text)
            write(end)
            first_line += text.count("\n", 0, end)
            text = text[end:]
        write(len(text))


def _settled(text: str) -> int:
    """Where a token starts that the next block may finish; failing that, the end."""
    start = text.rfind(MARKER)
    if start >= 0 and _UNFINISHED.fullmatch(text, start):
        return start
    return len(text) - next((size for size in range(len(MARKER)) if text.endswith(MARKER[:size]) and size), 0)
