"""The transfer encodings of a mail's parts. Bad data raises `binascii.Error`."""

import base64
import binascii
import re

UUENCODED = re.compile(
    rb"begin(?<![^\n]begin) [0-7]{3,4} (?P<name>[^\r\n]+)\r?\n"
    rb"(?P<data>(?:(?:[!-M][ -`]*|[` ]?)\r?\n)*+)(?=end\b|\Z|--)"
)
_UU_LINE_BYTES = 45


def decode(raw: bytes, encoding: str | None) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(raw)
    if encoding == "base64":
        # Some programs encode each line by itself, padding and all.
        runs = filter(None, b"".join(raw.split()).split(b"="))
        return b"".join(base64.b64decode(run + b"=" * (-len(run) % 4), validate=True) for run in runs)
    if encoding == "uuencode":
        # Some programs write more letters than the line's own count asks for.
        lines = (line[: 1 + ((line[0] - 32) % 64 * 4 + 2) // 3] for line in raw.splitlines() if line)
        return b"".join(map(binascii.a2b_uu, lines))
    return raw


def encode(content: bytes, encoding: str | None, old: bytes, line_end: bytes, is_text: bool) -> bytes:
    """Encode a part. It keeps the last line ends of `old`, as the next part or message depends on them."""
    if encoding == "base64":
        content = base64.encodebytes(content).rstrip().replace(b"\n", line_end)
    elif encoding == "uuencode":
        starts = range(0, len(content) + _UU_LINE_BYTES, _UU_LINE_BYTES)
        lines = (binascii.b2a_uu(content[at : at + _UU_LINE_BYTES], backtick=True) for at in starts)
        content = b"".join(lines).replace(b"\n", line_end)
    elif encoding == "quoted-printable":
        # Such a line would start a new message in a mailbox, or might be a boundary.
        content = re.sub(rb"(?m)^(?:F(?=rom )|-(?=-\S))", _quoted, binascii.b2a_qp(content, istext=is_text))
    ending = old[len(old.rstrip(b"\r\n")) :]
    return content if content.endswith(ending) else content.rstrip(b"\r\n") + ending


def _quoted(letter: re.Match[bytes]) -> bytes:
    return b"=%02X" % letter[0][0]
