"""Turn bytes into text, and text back into the same bytes."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from functools import cache

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.encodings import (
    ADVICE,
    BINARY,
    CHINESE_IN_UTF8,
    SEEN_THROUGH,
    byte_order_mark,
    codec_name,
    evident_instead,
    guess_encoding,
    is_binary,
    is_misread_utf16,
    is_mostly_utf8,
)
from veilkit.formats.losses import Loss, current_losses
from veilkit.formats.stray_bytes import STRAY_BYTE, hide_stray_bytes
from veilkit.formats.streams import PathLike, Source, as_source, open_source

BLOCK_BYTES = 1 << 20

_LOOK_AHEAD_BYTES = 1 << 15


class TextReader:
    """Yields a source's text in blocks, without the byte-order mark and with line ends as they are.

    Without `encoding` the choice waits for the first byte that is not ASCII. While a file is masked or
    scanned, bytes that do not decode come as lone surrogates, and `encode` writes `?` for them.
    """

    def __init__(self, source: Source, encoding: str | None = None, block_bytes: int = BLOCK_BYTES) -> None:
        self._source, self._block_bytes, self.name = source, block_bytes, source.name
        self.bom, marked = byte_order_mark(source.head)
        self._named = codec_name(encoding) if encoding else None
        self.encoding = marked or self._named
        self.holds_binary = False
        """Set by a format that has raw bytes among its text, and that looks after them itself."""
        self._is_wide = (self.encoding or "").startswith(("utf-16", "utf-32"))
        self._is_settled = self._is_wide
        self._losses = current_losses()
        self._unwritten_bom = self.bom
        self._line = 1

    def __iter__(self) -> Iterator[str]:
        stream = self._source.stream
        stream.read(len(self.bom))
        decoder = None
        while block := stream.read(self._block_bytes):
            if not self._is_settled and not block.isascii():
                # The block may stop in the middle of the very character that we must judge by.
                block += stream.readline(_LOOK_AHEAD_BYTES)
                self.encoding, self._is_settled, decoder = self._choose(block), True, None
            decoder = decoder or codecs.getincrementaldecoder(self.encoding or "ascii")()
            text = self._decode(decoder, block)
            self._check(block, text)
            self._line += text.count("\n")
            yield text
        if decoder and (rest := self._decode(decoder, b"")):
            yield rest

    def encode(self, text: str) -> bytes:
        """The bytes for the next piece of output. The first call adds the byte-order mark."""
        bom, self._unwritten_bom = self._unwritten_bom, b""
        if self.encoding is None and not text.isascii():
            self.encoding = "utf-8"
        encoding = self.encoding or "ascii"
        try:
            return bom + text.encode(encoding)
        except UnicodeEncodeError:
            if self._losses is not None and not self.holds_binary:
                text = hide_stray_bytes(text, encoding)
        text = re.sub("[\u4e00-\u9fff]", lambda han: _nearest_in(encoding, han[0]), text)
        try:
            return bom + text.encode(encoding, "surrogateescape")
        except UnicodeEncodeError:
            cause = f"a replacement has a character that {encoding} lacks; choose another in the policy"
            raise OutputError(cause, self.name) from None

    def _choose(self, block: bytes) -> str:
        # Programs add UTF-8's mark to text that is not UTF-8, so that Excel will open it.
        if self.bom and is_mostly_utf8(block):
            return "utf-8"
        if not self._named:
            try:
                guess = guess_encoding(block)
            except InputError as error:
                raise InputError(error.cause, self.name) from None
            return "utf-8" if self.bom and guess == "cp1252" else guess
        if evident := evident_instead(block[: block.rfind(b"\n") + 1] or block, self._named):
            cause = f"is {evident}, not {self._named}; name that with --encoding"
            raise InputError(cause, self.name)
        return self._named

    def _decode(self, decoder: codecs.IncrementalDecoder, block: bytes) -> str:
        state = decoder.getstate()
        try:
            decoder.errors = "strict"
            return decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self.encoding or "ascii", "replace")
            line = self._line + before.count("\n")
        losses = None if self.holds_binary else self._losses
        if self._is_wide or (self._losses is None and not self._named):
            raise InputError(f"is not valid {self.encoding}; {ADVICE}", self.name, line)
        if losses is not None and losses.in_place:
            cause = f"is not valid {self.encoding}, and --in-place would lose that; use -o, or {ADVICE}"
            raise InputError(cause, self.name, line)
        decoder.setstate(state)
        decoder.errors = "surrogateescape"
        text = decoder.decode(block, final=not block)
        if losses is not None:
            losses[Loss.STRAY_BYTE] += len(STRAY_BYTE.findall(text))
        return text

    def _check(self, block: bytes, text: str) -> None:
        if is_binary(text):
            raise InputError(BINARY, self.name)
        if (self.encoding or "").startswith("utf-16") and is_misread_utf16(text):
            cause = (
                f"is not all {self.encoding}; if none of it is, pass another --encoding, such as utf-16-be"
            )
            raise InputError(cause, self.name, self._line)
        if (
            not self._is_wide
            and (self.encoding or "ascii") not in SEEN_THROUGH
            and re.search(CHINESE_IN_UTF8 * 2, block)
        ):
            cause = f"mixes {self.encoding} with UTF-8; pass --encoding utf-8, which hides the rest"
            raise InputError(cause, self.name, self._line)


@cache
def _nearest_in(encoding: str, han: str) -> str:
    """A nearby character that the encoding has. A pseudonym may use one that Japanese or Korean lacks."""
    candidates = map(chr, range(ord(han), ord(han) + 100))
    return next((one for one in candidates if one.encode(encoding, "ignore")), han)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """All of a small file, such as a word list."""
    with open_source(path) as source:
        return "".join(TextReader(source, encoding))


def decode_text(
    data: bytes, charset: str | None, name: str, fallback: str | None = None
) -> tuple[str, Callable[[str], bytes]]:
    """A small part of a file as text, and the function that turns it back. A wrong `charset` is ignored."""
    if not charset and data.isascii():
        return data.decode(), str.encode
    declared = _codec(charset)
    if declared and evident_instead(data, declared):
        declared = None
    reader = TextReader(as_source(io.BytesIO(data), name), declared or fallback)
    return "".join(reader), reader.encode


def _codec(charset: str | None) -> str | None:
    """None where the bytes must tell."""
    try:
        name = codecs.lookup(charset or "ascii").name
    except (LookupError, ValueError):
        return None
    return None if name == "ascii" else name
