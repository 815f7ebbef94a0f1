"""Text inside other text: Base64, hex, MIME's encoded words, escaped bytes, and text that was misread."""

import binascii
import re
import zlib
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import re2

from veilkit.core.splices import Splice
from veilkit.text import misread
from veilkit.text.misread import decoded_or_empty
from veilkit.text.skipping import stretches_with

_BETWEEN_TEXTS = "\n\0\n"
_MOST_EXPANSION = 30

_WORD = r"=\?[\w-]{1,20}\?[BbQq]\?[!->@-~]{1,1000}\?="
# Postfix logs the line break between two words as "?".
_ENCODED_WORDS = rf"(?a){_WORD}(?:[\s?]{{0,10}}{_WORD}){{0,20}}"

_HIGH_BYTE = r"%(?:25)?[89A-Fa-f][0-9A-Fa-f]|\\{1,4}(?:x[89A-Fa-f][0-9A-Fa-f]|[23][0-7]{2})|=[89A-F][0-9A-F]"
_ANY_BYTE = r"(?:%(?:25)?|\\{1,4}x|=)([0-9A-Fa-f]{2})|\\{1,4}([0-3][0-7]{2})"
_LOW_OCTAL = r"\\{1,4}(?:0[4-7]|1[0-7])[0-7]"
# The second byte of a GBK character is not escaped where it is a letter.
_ESCAPED_BYTES = rf"(?:(?:{_HIGH_BYTE})(?:{_HIGH_BYTE}|%[4-7][0-9A-Fa-f]|[A-Za-z_~])?|{_LOW_OCTAL})+"

_HEX_TEXT = "(?:[2-7][0-9A-Fa-f]){11}|(?:3[0-9]){8}|(?:[Ee][4-9](?:[89ABab][0-9A-Fa-f]){2}){2}"
_HEX_RUN = r"(?<![0-9A-Fa-f])(?:0x)?(?:[0-9A-Fa-f]{2}){6,}+(?![0-9A-Fa-f])"

_BASE64 = r"[A-Za-z0-9+/_-]"
_WRAP = rf"(?<={_BASE64}{{60}})(?:\r?\n[ \t]?(?={_BASE64}++={{0,2}}\r?(?:\n|\Z))|(?:\\r)?\\n)"
_BASE64_RUN = rf"(?=[\w+/%\\-]{{8}})(?:{_BASE64}++(?:{_WRAP}|%2[BbFf]|\\/)?)++(?:=|%3[Dd]|\\u003[Dd]){{0,2}}"
_LINE = rf"(?:[^\r\n]++|{_WRAP}|\r)*+"
"""Base64 that is wrapped counts as one line."""
_GZIP_IN_BASE64 = "H4sI"
_STRETCH_OF_TEXT = r"[ -~\u3000-\u9fff\uff00-\uffef]{6,}"
# A few bytes of any digest or picture are printable by chance, so what is decoded must also read as words.
_HAS_A_WORD = r"[a-z]{4}|[A-Z]{5}|\d{5}|\w@\w|[A-Z][a-z]+ [A-Z][a-z]|\w{14}"
_HAS_WORDS = r"[a-z]{9}|\d{7}|\w\w@[a-z\d]{2,}\.[a-z]{2}|[a-z]{4}[ _.][a-z]{4}|[A-Z][a-z]{2,} [A-Z][a-z]{2}"


class Reading:
    """A line with its payloads decoded. Labels around a payload stay, so that they still announce it."""

    def __init__(self, line: str, offset: int, payloads: Sequence[Splice]) -> None:
        pieces, self._cuts = list[str](), [offset]
        done = 0
        for start, end, meant in payloads:
            if start >= done:
                pieces += line[done:start], meant
                self._cuts += offset + start, offset + end
                done = end
        pieces.append(line[done:])
        self.text = "".join(pieces)
        self._starts = list(accumulate(map(len, pieces), initial=0))

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` is in the original. A payload cannot be cut, so it is taken whole."""
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        return (
            self._cuts[first] + (0 if first % 2 else start - self._starts[first]),
            self._cuts[last + 1] if last % 2 else self._cuts[last] + end - self._starts[last],
        )


def readings(texts: Sequence[str]) -> Iterator[tuple[int, Reading]]:
    """Each line that holds a payload, with the position of its text.

    >>> [reading.text for _, reading in readings(["ok", "to=YW5uQGV4YW1wbGUub3Jn&name=%D5%C5%C8%FD"])]
    ['to=ann@example.org&name=张三']
    """
    joined = _BETWEEN_TEXTS.join(texts)
    starts: list[int] = []
    # One pass of RE2 skips the lines without a payload, which are nearly all the lines of a log.
    for start, end in stretches_with(_any_sign(joined.isascii()), joined, _end_of_line):
        line = joined[start:end]
        if payloads := sorted(_payloads(line), key=lambda payload: (payload[0], -payload[1])):
            starts = starts or list(
                accumulate((len(text) + len(_BETWEEN_TEXTS) for text in texts), initial=0)
            )
            number = bisect_right(starts, start) - 1
            yield number, Reading(line, start - starts[number], payloads)


def _end_of_line(text: str, start: int) -> int:
    return re.compile(_LINE).match(text, start).end()  # type: ignore[union-attr]


@cache
def _any_sign(is_ascii: bool) -> str:
    signs = [r"=\?[\w-]+\?[BbQq]\?", f"(?:{_HIGH_BYTE}){{2}}", _LOW_OCTAL, _HEX_TEXT, _base64_sign()]
    return "|".join(signs if is_ascii else signs + misread.signs())


@cache
def _base64_sign() -> str:
    """Base64 turns text into letters of a telling pattern, which words, paths and digests seldom have."""
    plain, zero = bytes(range(0x20, 0x7F)), b"\0"
    han, rest = bytes(range(0xE4, 0xEA)), bytes(range(0x80, 0xC0))
    chinese = (_group(han, rest, rest), _group(rest, han, rest), _group(rest, rest, han))
    utf16 = _group(plain, zero, plain) + _group(zero, plain, zero)
    return "|".join(
        [_group(plain, plain, plain) * 3, *(group * 2 for group in chinese), utf16 * 2, _GZIP_IN_BASE64]
    )


@cache
def _base64_signs() -> Any:
    return re2.compile(_base64_sign().encode()).finditer


def _group(first: bytes, second: bytes, third: bytes) -> str:
    """A pattern for the four letters that stand for three bytes, each of them one of those given."""
    sextets = (
        {byte >> 2 for byte in first},
        {(low << 4) + high for low in {b & 3 for b in first} for high in {b >> 4 for b in second}},
        {(low << 2) + high for low in {b & 15 for b in second} for high in {b >> 6 for b in third}},
        {byte & 63 for byte in third},
    )
    letters = ("".join(chr(b64encode(bytes([six << 2]))[0]) for six in sorted(one)) for one in sextets)
    return "".join("[" + one.replace("+", r"+\-").replace("/", "/_") + "]" for one in letters)


def _payloads(line: str) -> Iterator[Splice]:
    for pattern, decode, marks in (
        (_ENCODED_WORDS, _from_encoded_words, "?"),
        (_ESCAPED_BYTES, _from_escapes, "%\\="),
        (_HEX_RUN, _from_hex, ""),
        (_BASE64_RUN, _from_base64, ""),
    ):
        if marks and not any(map(line.__contains__, marks)):
            continue
        for run in re.finditer(pattern, line):
            if len(run[0]) > 3 and (meant := decode(run[0])):
                yield *run.span(), meant
    if not line.isascii():
        yield from misread.misread_runs(line)


def _from_encoded_words(run: str) -> str:
    from email.policy import default  # slow to import, and seldom needed

    return str(default.header_factory("subject", " ".join(re.findall(_WORD, run))))


def _from_escapes(run: str) -> str:
    """Empty for UTF-8 in percent signs or `\\x`, which folding undoes a character at a time."""
    letters = re.sub(_ANY_BYTE, lambda byte: chr(int(byte[1], 16) if byte[1] else int(byte[2], 8)), run)
    data = letters.encode("latin-1")
    if meant := decoded_or_empty(data, "utf-8"):
        return "" if re.match(r"%|\\+x", run) else meant
    return decoded_or_empty(data, "gb18030") or data.decode("utf-8", "ignore")


def _from_hex(run: str) -> str:
    text = _as_text(bytes.fromhex(run.removeprefix("0x"))) if re.search(_HEX_TEXT, run) else ""
    # A long decimal number is printable as hex far more often than a digest is.
    return "" if run.isdecimal() and not re.search(_HAS_WORDS, text) else text


def _from_base64(run: str) -> str:
    """The run may start with part of a path, so it is the sign that tells where its groups of four begin."""
    letters = run.replace("_", "/").replace("-", "+")
    if not letters.isalnum():
        letters = re.sub(r"\s|\\[rn]|\\u003[Dd]|%3[Dd]|[=\\]", "", letters)
        letters = re.sub("%2[Ff]", "/", re.sub("%2[Bb]", "+", letters))
    if not (signs := [sign.start() for sign in _base64_signs()(letters.encode())]):
        return ""
    after_path = [letters.rfind("/", 0, signs[0] + 1) + 1]
    phases = dict.fromkeys([*(start for start in after_path if start), *(sign % 4 for sign in signs)])
    return "\n".join(filter(None, (_as_text(_base64_bytes(letters[phase:])) for phase in phases)))


def _base64_bytes(letters: str) -> bytes:
    data = binascii.a2b_base64(letters[: len(letters) - (len(letters) % 4 == 1)] + "==")
    if (start := data.find(b"\x1f\x8b\x08")) >= 0:
        try:
            return zlib.decompressobj(31).decompress(data[start:], _MOST_EXPANSION * len(data))
        except zlib.error:
            pass
    return data


def _as_text(data: bytes) -> str:
    """All of it if it is text. Of a pickle, a protobuf or the like, the stretches that read as words."""
    if wide := re.search(rb"(?:[ -~]\0){6}", data):
        return data[wide.start() % 2 :].decode("utf-16-le", "ignore").replace("\0", " ")
    for encoding in ("utf-8", "gb2312"):
        if (text := decoded_or_empty(data, encoding)) and re.sub(r"\s", "", text).isprintable():
            return text if re.search(_HAS_A_WORD, text) or _has_common_chinese(text, 2) else ""
    stretches = re.findall(_STRETCH_OF_TEXT, data.decode("utf-8", "replace"))
    return "\n".join(
        stretch for stretch in stretches if re.search(_HAS_WORDS, stretch) or _has_common_chinese(stretch, 3)
    )


def _has_common_chinese(text: str, count: int) -> bool:
    """Simplified characters of GB2312, or traditional ones from the frequent half of Big5."""
    characters = set(re.findall("[\u4e00-\u9fff]", text))
    return count <= sum(
        bool(one.encode("gb2312", "ignore")) or b"\xa4" < one.encode("big5", "ignore") < b"\xc7"
        for one in characters
    )
