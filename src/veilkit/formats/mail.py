"""E-mail, one message or an mbox of them, read through its encodings. What did not change keeps its bytes."""

import base64
import binascii
import codecs
import io
import re
from collections.abc import Callable, Iterator
from email.errors import MessageError
from email.header import Header, decode_header
from email.message import Message
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value
from mimetypes import guess_extension
from typing import BinaryIO, NamedTuple

from veilkit.core.errors import InputError
from veilkit.formats.archives.limits import Allowance, unpacking
from veilkit.formats.archives.members import Names, edit_member
from veilkit.formats.decoding import TextReader
from veilkit.formats.encodings import WIDE_MARKS, evident_instead
from veilkit.formats.streams import Source, as_source
from veilkit.formats.table import MAX_DEPTH, Editor, Options

_HEADER = re.compile(rb"(?:From |[!-9;-~]+:).*(?:\n[ \t].*)*\n?")
_HEADERS = re.compile(rb"(?m)^((?:[!-9;-~]+:.*(?:\n[ \t].*)*\n?)+)(?:\r?\n)?")
_ENCODING_NAMED = re.compile(rb"(?im)^content-transfer-encoding:\s*(base64|quoted-printable)")
# How far a body reaches where no boundary ends it.
_LOOSE_BODIES = {
    b"base64": re.compile(rb"(?:(?=[A-Za-z0-9+/=]{16})(?:[A-Za-z0-9+/=]+\r?(?:\n|\Z))+)?"),
    b"quoted-printable": re.compile(rb"(?s).*?(?=\n--\S|\Z)"),
}
_BEFORE_FOOTER = re.compile(rb"(?>(?:(?!--|__).*\n?)*)")
_LEAD_IN = re.compile(rb"(?:\xef\xbb\xbf)?[\r\n]*")
_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[BbQq]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[BbQq]\?[^?]*\?=)*")
_FOLD = re.compile(r"\r?\n(?=[ \t])")
_WIDE_WORDS = re.compile(r'(?<![^\s"])(?:[^\s"]*[^\0-\x7f][^\s"]*(?: +(?=[^\s"]*[^\0-\x7f]))?)+')
_NAME_PARAMETERS = {b"content-type": "name", b"content-disposition": "filename"}
_BETWEEN_TEXTS = "\n\0\n"


class _Text(NamedTuple):
    raw: bytes
    text: str
    spell: Callable[[str], bytes]


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    if source.head.startswith(WIDE_MARKS) or (b"\r" in source.head[:-1] and b"\n" not in source.head):
        cause = (
            "is mail in UTF-16 or with lone CRs, whose parts cannot be read; save it as UTF-8 with LF or CRLF"
        )
        raise InputError(cause, source.name)
    with unpacking(source) as allowance:
        names, line = Names(editor), 1
        for data in _messages(source):
            edited = _Mail(source.name, line, editor, options, names, allowance, bool(sink)).edit(data)
            if sink:
                sink.write(edited)
            line += data.count(b"\n")


def _messages(source: Source) -> Iterator[bytes]:
    is_mailbox = source.head.startswith(b"From ", _end(_LEAD_IN, source.head))
    lines: list[bytes] = []
    for line in source.stream:
        if is_mailbox and lines and line.startswith(b"From ") and not lines[-1].strip():
            yield b"".join(lines)
            lines = []
        lines.append(line)
    yield b"".join(lines)


class _Mail:
    def __init__(
        self,
        name: str,
        line: int,
        editor: Editor,
        options: Options,
        names: Names,
        allowance: Allowance,
        writes: bool,
    ) -> None:
        self._name, self._line, self._editor, self._options = name, line, editor, options
        self._names, self._allowance, self._writes = names, allowance, writes
        self._line_end = b"\n"

    def edit(self, data: bytes) -> bytes:
        self._line_end = b"\r\n" if data.partition(b"\n")[0].endswith(b"\r") else b"\n"
        start = _end(_LEAD_IN, data)
        pieces = [data[:start], *self._pieces(data[start:], 0)]
        olds = [piece.text for piece in pieces if isinstance(piece, _Text)]
        # As one text, so that a name in a header is known in the body.
        news = self._edit_texts([_BETWEEN_TEXTS.join(olds)])[0].split(_BETWEEN_TEXTS)
        edited = iter(news if len(news) == len(olds) else self._edit_texts(olds))
        return b"".join(
            piece
            if isinstance(piece, bytes)
            else piece.raw
            if (new := next(edited)) == piece.text
            else piece.spell(new)
            for piece in pieces
        )

    def _edit_texts(self, texts: list[str]) -> list[str]:
        return self._editor.edit_text(texts, lambda _: self._line)

    def _pieces(self, data: bytes, depth: int) -> Iterator[bytes | _Text]:
        if depth > MAX_DEPTH:
            raise self._error(f"has parts nested more than {MAX_DEPTH} levels deep")
        headers, end = [], 0
        while header := _HEADER.match(data, end):
            headers.append(header[0])
            end = header.end()
        part = HeaderParser().parsestr(self._text(data[:end]).text)
        try:
            name = self._unfolded(part.get_filename() or "")
            fields = [self._header(header, part) for header in headers]
            boundary = part.get_boundary()
        except (LookupError, ValueError):
            raise self._error("has a header with a parameter in an unknown encoding") from None
        yield from fields
        blank = next((blank for blank in (b"\r\n", b"\n") if data.startswith(blank, end)), b"")
        yield blank
        body = data[end + len(blank) :]
        if part.get_content_maintype() == "multipart" and boundary:
            yield from self._parts(body, boundary, depth)
        elif part.get_content_maintype() == "message" and not _transfer_encoding(part):
            yield from self._pieces(body, depth + 1)
        elif _transfer_encoding(part) == "base64":
            # Mailing lists append their footers as they are.
            footer = _end(_BEFORE_FOOTER, body)
            yield self._body(body[:footer], part, name)
            yield from self._loose(body[footer:], None, depth)
        elif _is_text(part, name) and not _transfer_encoding(part):
            yield from self._loose(body, part.get_content_charset(), depth)
        else:
            yield self._body(body, part, name)

    def _loose(self, data: bytes, charset: str | None, depth: int) -> Iterator[bytes | _Text]:
        """Text may hold encoded parts that no structure announces: a bounce quotes the whole message."""
        done = position = 0
        while headers := _HEADERS.search(data, position):
            position = headers.end()
            if named := _ENCODING_NAMED.search(headers[1]):
                position = _end(_LOOSE_BODIES[named[1].lower()], data, position)
            if named or _ENCODED_WORDS.search(headers[1].decode("latin-1")):
                yield self._text(data[done : headers.start()], charset)
                yield from self._pieces(data[headers.start() : position], depth + 1)
                done = position
        if done < len(data):
            yield self._text(data[done:], charset)

    def _parts(self, body: bytes, boundary: str, depth: int) -> Iterator[bytes | _Text]:
        mark = re.escape(boundary.encode("ascii", "replace"))
        pieces = re.split(rb"((?:\r?\n|^)--%s(?:--)?[ \t]*(?:\r?\n|\Z))" % mark, body)
        yield from self._loose(pieces[0], None, depth)
        for delimiter, piece in zip(pieces[1::2], pieces[2::2], strict=True):
            yield delimiter
            yield from self._pieces(piece, depth + 1)

    def _header(self, raw: bytes, part: Message) -> bytes | _Text:
        field = raw.partition(b":")[0].decode("latin-1")
        ending = raw[len(raw.rstrip(b"\r\n")) :]
        if parameter := _NAME_PARAMETERS.get(field.lower().encode("latin-1")):
            # A boundary may look like anything, and must stay. Only a file's name is personal here.
            name = self._unfolded(collapse_rfc2231_value(part.get_param(parameter, "", field)))
            if not name or (new := self._names.mask(name)) == name:
                return raw
            part.set_param(parameter, new, field, charset=None if new.isascii() else "utf-8")
            return f"{field}: {part[field]}".encode("utf-8", "surrogateescape") + ending
        _, text, encode = self._text(raw.removesuffix(ending))
        if not _ENCODED_WORDS.search(text):
            return _Text(raw, text, lambda new: encode(new) + ending)

        def spell(new: str) -> bytes:
            line_end = self._line_end.decode()
            one_line = re.sub(r"[\r\n]+", " ", new)
            encoded = _WIDE_WORDS.sub(
                lambda words: Header(words[0], "utf-8").encode(linesep=line_end), one_line
            )
            return encoded.encode() + ending

        return _Text(raw, self._unfolded(text), spell)

    def _unfolded(self, header: str) -> str:
        def decode(words: re.Match[str]) -> str:
            try:
                return "".join(self._text(data, charset).text for data, charset in decode_header(words[0]))
            except MessageError:
                raise self._error("has a header that is not valid Base64") from None

        # A changed header is written as UTF-8, which has no place for stray bytes.
        return _ENCODED_WORDS.sub(decode, _FOLD.sub("", header)).encode(errors="replace").decode()

    def _body(self, raw: bytes, part: Message, name: str) -> bytes | _Text:
        encoding = _transfer_encoding(part)
        content = (
            binascii.a2b_qp(raw) if encoding == "quoted-printable" else self._base64(raw) if encoding else raw
        )

        def wrap(new: bytes) -> bytes:
            if encoding == "base64":
                lines = base64.encodebytes(new).rstrip().replace(b"\n", self._line_end)
                return lines + raw[len(raw.rstrip()) :]
            return binascii.b2a_qp(new, istext=part.get_content_maintype() == "text") if encoding else new

        if _is_text(part, name):
            _, text, encode = self._text(content, part.get_content_charset())
            return _Text(raw, text, lambda new: wrap(encode(new)))
        name = name or f"attachment{guess_extension(part.get_content_type()) or ''}"
        edited = io.BytesIO() if self._writes else None
        edit_member(
            io.BytesIO(content),
            f"{self._name}/{self._names.mask(name)}",
            edited,
            self._editor,
            self._allowance,
        )
        return raw if edited is None or edited.getvalue() == content else wrap(edited.getvalue())

    def _base64(self, raw: bytes) -> bytes:
        # Some programs encode each line by itself, padding and all.
        runs = filter(None, b"".join(raw.split()).split(b"="))
        try:
            return b"".join(base64.b64decode(run + b"=" * (-len(run) % 4), validate=True) for run in runs)
        except binascii.Error:
            raise self._error("has a part that is not valid Base64") from None

    def _text(self, data: bytes, charset: str | None = None) -> _Text:
        if not charset and data.isascii():
            return _Text(data, data.decode(), lambda new: new.encode())
        declared = _codec(charset)
        if declared and evident_instead(data, declared):
            declared = None
        reader = TextReader(as_source(io.BytesIO(data), self._name), declared or self._options.encoding)
        return _Text(data, "".join(reader), reader.encode)

    def _error(self, cause: str) -> InputError:
        return InputError(f"the message that starts here {cause}", self._name, self._line)


def _end(pattern: re.Pattern[bytes], data: bytes, start: int = 0) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start


def _is_text(part: Message, name: str) -> bool:
    return not name and part.get_content_maintype() in ("text", "multipart")


def _transfer_encoding(part: Message) -> str | None:
    named = re.search("base64|quoted-printable", str(part.get("content-transfer-encoding", "")).lower())
    return named[0] if named else None


def _codec(charset: str | None) -> str | None:
    """None where the bytes must tell."""
    try:
        name = codecs.lookup(charset or "ascii").name
    except (LookupError, ValueError):
        return None
    return None if name == "ascii" else name
