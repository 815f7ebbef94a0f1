"""E-mail, one message or an mbox of them, read through its encodings. What did not change keeps its bytes."""

import binascii
import io
import re
from collections.abc import Callable, Iterator
from email.errors import MessageError
from email.header import Header, decode_header
from email.message import Message
from email.parser import HeaderParser
from email.utils import encode_rfc2231, quote
from mimetypes import guess_extension
from typing import Any, BinaryIO, NamedTuple

from veilkit.core.errors import InputError
from veilkit.core.splices import spliced
from veilkit.formats.archives.limits import Allowance, unpacking
from veilkit.formats.archives.members import Names, edit_member
from veilkit.formats.decoding import decode_text
from veilkit.formats.encodings import WIDE_MARKS
from veilkit.formats.mail import transfer
from veilkit.formats.mail.wrapping import Unwrapped
from veilkit.formats.streams import Source
from veilkit.formats.table import MAX_DEPTH, Batch, Column, Editor, Options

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
_FOLDING_PLACE = re.compile(r"(?=.{79})(?:.{30,78}|.{30}[^ \t]{0,200}+)(?<![ \t])(?=[ \t]+\S)")
# A boundary may look like anything, and must stay.
_FIXED_PARAMETERS = {"boundary", "charset", "type", "protocol", "micalg", "method", "size", "format", "delsp"}
# A header of any other form, or with stray bytes, is searched as text.
_HAS_PARAMETERS = re.compile(
    r"(?a)(?!(?s:.*)[\udc80-\udcff])\s*+[\w.+/-]*+\s*+"
    r'(?:;\s*+(?:(?:charset=[\w-]++|(?!charset=[^"])[\w*.-]++\s*+=\s*+(?:"(?:\\.|[^"\\])*+"|[^;]*+))\s*+)?)*+'
).fullmatch
_UNREADABLE_ENCODING = re.compile("uue|binhex|yenc|gzip64|base85")
_SUFFIXES = {
    "calendar": ".ics",
    "x-vcalendar": ".ics",
    "ics": ".ics",
    "vcard": ".vcf",
    "x-vcard": ".vcf",
    "directory": ".vcf",
}
_LENGTH = re.compile(rb"(?im)^content-length: *(\d{1,12})")
_THREAD_FIELDS = ("message-id", "in-reply-to", "references")
_MESSAGE_ID = re.compile(r"<([^\s<>@]++@[^\s<>]++)>")
_ONLY_MESSAGE_IDS = re.compile(rf"(?:[\s,]*+{_MESSAGE_ID.pattern})++\s*").fullmatch
_MESSAGE_IDS = Column("mail", "message_id_email")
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
                sink.write(_with_true_length(data, edited))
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
        # The parser fails on a header that has both stray bytes and other characters beyond ASCII.
        part = HeaderParser().parsestr(self._text(data[:end]).text.encode(errors="replace").decode())
        try:
            name = self._file_name(part)
            fields = [self._header(header) for header in headers]
            boundary = part.get_boundary()
        except (LookupError, ValueError):
            raise self._error("has a header with a parameter in an unknown encoding") from None
        yield from fields
        blank = next((blank for blank in (b"\r\n", b"\n") if data.startswith(blank, end)), b"")
        yield blank
        body = data[end + len(blank) :]
        yield from self._content(body, part, name, boundary, depth)

    def _content(
        self, body: bytes, part: Message, name: str, boundary: str | None, depth: int
    ) -> Iterator[bytes | _Text]:
        encoding, named = _transfer_encoding(part), str(part.get("content-transfer-encoding", "")).lower()
        if part.get_content_maintype() == "multipart" and boundary:
            yield from self._parts(body, boundary, depth)
        elif part.get_content_maintype() == "message" and not encoding:
            yield from self._pieces(body, depth + 1)
        elif encoding == "base64":
            # Mailing lists append their footers as they are.
            footer = _end(_BEFORE_FOOTER, body)
            yield self._body(body[:footer], part, name)
            yield from self._loose(body[footer:], None, depth)
        elif not encoding and transfer.UUENCODED.search(body) and (_is_text(part, name) or "uu" in named):
            yield from self._loose(body, part, depth)
        elif _UNREADABLE_ENCODING.search(f"{named} {part.get_content_subtype()}"):
            is_kept = self._editor.keeps_embedded(f"{self._name}/{self._names.mask(name)}")
            yield body if is_kept else body[len(body.rstrip(b"\r\n")) :]
        elif _is_text(part, name) and not encoding:
            yield from self._loose(body, part, depth)
        else:
            yield self._body(body, part, name)

    def _loose(self, data: bytes, part: Message | None, depth: int) -> Iterator[bytes | _Text]:
        """Text may hold encoded parts that no structure announces: a bounce quotes the whole message."""
        done = position = 0
        while headers := _HEADERS.search(data, position):
            position = headers.end()
            if named := _ENCODING_NAMED.search(headers[1]):
                position = _end(_LOOSE_BODIES[named[1].lower()], data, position)
            if named or _ENCODED_WORDS.search(headers[1].decode("latin-1")):
                yield from self._plain(data[done : headers.start()], part)
                yield from self._pieces(data[headers.start() : position], depth + 1)
                done = position
        yield from self._plain(data[done:], part)

    def _plain(self, data: bytes, part: Message | None) -> Iterator[bytes | _Text]:
        """Text as it stands. Before MIME, files were attached by uuencoding them into it."""

        def text(raw: bytes) -> bytes | _Text:
            return raw and (
                self._body(raw, part, "") if part is not None and _is_text(part, "") else self._text(raw)
            )

        done = 0
        for file in transfer.UUENCODED.finditer(data):
            _, name, encode = self._text(file["name"])
            yield text(data[done : file.start()])
            yield data[file.start() : file.start("name")] + encode(self._names.mask(name))
            edited = self._attachment(file["data"], "uuencode", name)
            yield data[file.end("name") : file.start("data")] + edited
            done = file.end()
        yield text(data[done:])

    def _parts(self, body: bytes, boundary: str, depth: int) -> Iterator[bytes | _Text]:
        mark = re.escape(boundary.encode("ascii", "replace"))
        pieces = re.split(rb"((?:\r?\n|^)--%s(?:--)?[ \t]*(?:\r?\n|\Z))" % mark, body)
        yield from self._loose(pieces[0], None, depth)
        for delimiter, piece in zip(pieces[1::2], pieces[2::2], strict=True):
            yield delimiter
            yield from self._pieces(piece, depth + 1)

    def _header(self, raw: bytes) -> bytes | _Text:
        ending = raw[len(raw.rstrip(b"\r\n")) :]
        _, text, encode = self._text(raw.removesuffix(ending))
        field, line_end = text.partition(":")[0], self._line_end.decode()
        if field.lower() in ("content-type", "content-disposition") and _HAS_PARAMETERS(text, len(field) + 1):
            new = self._with_masked_parameters(field, text)
            return raw if new is None else f"{field}: {new}".encode(errors="replace") + ending
        if field.lower() in _THREAD_FIELDS and _ONLY_MESSAGE_IDS(text, len(field) + 1):
            return encode(self._with_new_ids(text)) + ending
        has_encoded_words = bool(_ENCODED_WORDS.search(text))

        def spell(new: str) -> bytes:
            folded = re.sub(r"[\r\n]+", " ", new)
            if not raw.startswith(b"From "):
                folded = _FOLDING_PLACE.sub(lambda line: line[0] + line_end, folded)
            if not has_encoded_words:
                return encode(folded) + ending
            encoded = _WIDE_WORDS.sub(
                lambda words: Header(words[0], "utf-8").encode(linesep=line_end), folded
            )
            return encoded.encode() + ending

        return _Text(raw, self._unfolded(text) if has_encoded_words else _FOLD.sub("", text), spell)

    def _with_new_ids(self, header: str) -> str:
        """A message's ID may name its sender's machine. Were all IDs one tag, the threads would be lost."""
        matches = list(_MESSAGE_ID.finditer(header))
        olds = [match[1] for match in matches]
        news = self._editor.edit(Batch([_MESSAGE_IDS], [olds], lambda *_: self._line)).get(0, olds)
        return spliced(
            header, [(*match.span(1), new or "") for match, new in zip(matches, news, strict=True)]
        )

    def _with_masked_parameters(self, field: str, text: str) -> str | None:
        """The header with its parameters masked, such as a file's name, or None if none of them changes."""
        (kind, _), *parameters = HeaderParser().parsestr(text).get_params([("", "")], field)
        olds = [(key, self._parameter(value)) for key, value in parameters]
        news = [(key, old if key in _FIXED_PARAMETERS else self._names.mask(old)) for key, old in olds]
        if news == olds:
            return None
        spelled = (
            f'{key}="{quote(new)}"'
            if new.isascii() and new.isprintable()
            else f"{key}*={encode_rfc2231(new, 'utf-8')}"
            for key, new in dict(news).items()
        )
        return f";{self._line_end.decode()} ".join([kind, *spelled])

    def _parameter(self, value: Any) -> str:
        if isinstance(value, tuple):
            return self._text(value[2].encode("latin-1", "replace"), value[0]).text
        return self._unfolded(value)

    def _file_name(self, part: Message) -> str:
        """Mail programs prefer the encoded name, which comes last."""
        parameters = [*part.get_params([], "content-type"), *part.get_params([], "content-disposition")]
        names = [self._parameter(value) for key, value in parameters if key in ("name", "filename")]
        return names[-1] if names else ""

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
        if not _is_text(part, name):
            suffix = (
                _SUFFIXES.get(part.get_content_subtype()) or guess_extension(part.get_content_type()) or ""
            )
            return self._attachment(
                raw, encoding, name or f"attachment{suffix}", part.get_content_maintype() == "text"
            )
        _, text, encode = self._text(self._decoded(raw, encoding), part.get_content_charset())
        unwrapped = Unwrapped(
            text, _parameter_is(part, "format", "flowed"), _parameter_is(part, "delsp", "yes")
        )

        def spell(new: str) -> bytes:
            return transfer.encode(
                encode(unwrapped.wrapped(new)), encoding, raw, self._line_end, is_text=True
            )

        return _Text(raw, unwrapped.text, spell)

    def _attachment(self, raw: bytes, encoding: str | None, name: str, is_text: bool = False) -> bytes:
        content, edited = self._decoded(raw, encoding), io.BytesIO() if self._writes else None
        shown = f"{self._name}/{self._names.mask(name)}"
        edit_member(io.BytesIO(content), shown, edited, self._editor, self._allowance)
        if edited is None or edited.getvalue() == content:
            return raw
        return transfer.encode(edited.getvalue(), encoding, raw, self._line_end, is_text)

    def _decoded(self, raw: bytes, encoding: str | None) -> bytes:
        try:
            return transfer.decode(raw, encoding)
        except binascii.Error:
            raise self._error(
                f"has a part that is not valid {'Base64' if encoding == 'base64' else encoding}"
            ) from None

    def _text(self, data: bytes, charset: str | None = None) -> _Text:
        return _Text(data, *decode_text(data, charset, self._name, self._options.encoding))

    def _error(self, cause: str) -> InputError:
        return InputError(f"the message that starts here {cause}", self._name, self._line)


def _end(pattern: re.Pattern[bytes], data: bytes, start: int = 0) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start


def _is_text(part: Message, name: str) -> bool:
    is_card = part.get_content_subtype() in _SUFFIXES
    return not name and not is_card and part.get_content_maintype() in ("text", "multipart")


def _parameter_is(part: Message, name: str, value: str) -> bool:
    return str(part.get_param(name, "")).lower() == value


def _with_true_length(old: bytes, new: bytes) -> bytes:
    """Some programs find the end of a message in a mailbox by its Content-Length."""
    (_, old_body), (head, body) = ([*re.split(rb"\n\r?\n", data, maxsplit=1), b""][:2] for data in (old, new))
    length = _LENGTH.search(head)
    if not length or len(body) == len(old_body):
        return new
    return spliced(new, [(*length.span(1), b"%d" % max(int(length[1]) + len(body) - len(old_body), 0))])


def _transfer_encoding(part: Message) -> str | None:
    named = re.search("base64|quoted-printable", str(part.get("content-transfer-encoding", "")).lower())
    return named[0] if named else None
