"""Turn bytes into text, and text back into the same bytes. A misread is a leak, so doubt is an error."""

import codecs
import re
from collections.abc import Iterator

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.misreading import ASCII, contradicts, evident_instead, supports
from veilkit.formats.streams import PathLike, Source, open_source

BLOCK_BYTES = 1 << 20

_GUESSABLE = ("utf-8", "gb18030", "cp1252")
_SAMPLE_BYTES = 1 << 14
# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
WIDE_MARKS = tuple(mark for mark in _BYTE_ORDER_MARKS if mark != codecs.BOM_UTF8)
"""Text that starts with one of these is full of NULs, and yet is no binary file."""
# No encoding that we guess has a byte below "0" inside a character.
_SAFE_CUT = re.compile(rb"[\x00-\x2f]")
# A crash leaves long holes of NULs in a log, and an export a lone one. Close ones are UTF-16, or no text.
_SIGN_OF_BINARY = re.compile(r"[^\0]\0{1,7}[^\0]{1,4}\0|^\0{1,7}[^\0]|[\x02-\x08\x0e-\x19]")
_ADVICE = "name its encoding with --encoding (utf-8, gbk, big5, cp1252, ...); stray bytes then pass through"


class TextReader:
    """Yields a source's text in blocks, without the byte-order mark and with line ends as they are.

    Without `encoding` the choice waits for the first byte that is not ASCII. With it, bytes that
    do not decode pass through as lone surrogates.
    """

    def __init__(self, source: Source, encoding: str | None = None, block_bytes: int = BLOCK_BYTES) -> None:
        self._source, self._block_bytes, self.name = source, block_bytes, source.name
        self._errors = "surrogateescape" if encoding else "strict"
        self.bom, marked = byte_order_mark(source.head)
        named = _codec_name(encoding) if encoding else None
        self.encoding = marked or named
        self._guessing = self.encoding is None
        self._unchecked = None if marked else named
        self._unwritten_bom = self.bom
        self._line = 1

    def __iter__(self) -> Iterator[str]:
        stream = self._source.stream
        stream.read(len(self.bom))
        decoder = None
        while block := stream.read(self._block_bytes):
            if self.encoding is None and not block.isascii():
                # The block may stop in the middle of the very character that we must judge by.
                block += stream.readline(2 * _SAMPLE_BYTES)
                if not _SAFE_CUT.search(block[-_SAMPLE_BYTES:]):
                    block += stream.readline(64 * BLOCK_BYTES)
                self.encoding = self._guess(block)
            elif self._unchecked and not block.isascii():
                block += stream.readline(_SAMPLE_BYTES)
                self._check_named(block, self._unchecked)
            if self.encoding is None:
                text = block.decode("ascii")
            else:
                decoder = decoder or codecs.getincrementaldecoder(self.encoding)(self._errors)
                text = self._decode(decoder, block)
            if is_binary(text):
                raise self._binary()
            self._line += text.count("\n")
            yield text
        if decoder and (rest := self._decode(decoder, b"")):
            yield rest

    def encode(self, text: str) -> bytes:
        """The bytes for the next piece of output. The first call adds the byte-order mark."""
        bom, self._unwritten_bom = self._unwritten_bom, b""
        if self.encoding is None and not text.isascii():
            self.encoding = "utf-8"
        try:
            return bom + text.encode(self.encoding or "ascii", "surrogateescape")
        except UnicodeEncodeError:
            cause = f"a replacement has a character that {self.encoding} lacks; choose another in the policy"
            raise OutputError(cause, self.name) from None

    def _guess(self, block: bytes) -> str:
        from charset_normalizer import from_bytes

        if is_binary(block.decode("latin-1")):
            raise self._binary()
        sample = _sample(block)
        # Its ranking is not to be trusted on a name or two, so the order of preference is ours.
        matches = from_bytes(sample, cp_isolation=list(_GUESSABLE), threshold=100, preemptive_behaviour=False)
        decodable = {_codec_name(name) for match in matches for name in match.could_be_from_charset}
        encoding = next((name for name in _GUESSABLE if name in decodable and supports(sample, name)), None)
        if encoding is None:
            line = self._line + block.count(b"\n", 0, len(block) - len(block.lstrip(ASCII)))
            cause = f"the text from here on is not all UTF-8, GBK or Windows-1252; {_ADVICE}"
            raise InputError(cause, self.name, line)
        return encoding

    def _check_named(self, block: bytes, named: str) -> None:
        self._unchecked = None
        if evident := evident_instead(block[: block.rfind(b"\n") + 1] or block, named):
            cause = f"is {evident}, not {named}, so its names would pass unseen; name that with --encoding"
            raise InputError(cause, self.name)

    def _decode(self, decoder: codecs.IncrementalDecoder, block: bytes) -> str:
        assert self.encoding
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            line = self._line + error.object[: error.start].decode(self.encoding, "replace").count("\n")
            raise InputError(f"is not valid {self.encoding}; {_ADVICE}", self.name, line) from None
        if self._guessing and contradicts(block, self.encoding):
            cause = f"began as {self.encoding}, but changes encoding after this line; {_ADVICE}"
            raise InputError(cause, self.name, self._line)
        return text

    def _binary(self) -> InputError:
        cause = "is a binary file (for UTF-16 text without a byte-order mark, pass --encoding utf-16-le)"
        return InputError(cause, self.name)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """All of a small file, such as a word list."""
    with open_source(path) as source:
        return "".join(TextReader(source, encoding))


def byte_order_mark(head: bytes) -> tuple[bytes, str | None]:
    """The mark that a file starts with, if any, and the encoding that it stands for."""
    return next((item for item in _BYTE_ORDER_MARKS.items() if head.startswith(item[0])), (b"", None))


def is_binary(text: str) -> bool:
    return "\0" in text and bool(_SIGN_OF_BINARY.search(text))


def _codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding} is not an encoding that Python knows") from None
    name = codecs.lookup(encoding).name
    # The first three would each add a mark of their own; GB18030 reads all of GBK and more.
    aliases = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
    return "gb18030" if name in ("gbk", "gb2312") else aliases.get(name, name)


def _sample(block: bytes) -> bytes:
    """The first lines of a block that say something about its encoding."""
    lines = b"\n".join(line for line in block.split(b"\n") if not line.isascii())
    first = len(lines) - len(lines.lstrip(ASCII))
    cut = _SAFE_CUT.search(lines, first + _SAMPLE_BYTES)
    return lines[first : cut.start() if cut else None]
