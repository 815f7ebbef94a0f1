"""Undo the ways in which a value can be spelled, and keep a map back to the original."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from veilkit.text.skipping import stretches_with


def _characters(*ranges: tuple[int, int]) -> str:
    return "".join(chr(code) for first, last in ranges for code in range(first, last + 1))


_INVISIBLE = "\u00ad\u180e\u2060\ufeff" + _characters((0x200B, 0x200F), (0x202A, 0x202E), (0x2066, 0x2069))
_SPACES = "\u00a0\u202f\u205f\u3000" + _characters((0x2002, 0x200A))
_DASHES = "\u2010\u2011\u2012\u2013\u2212\ufe63"
# Only forms that occur inside values are folded. Chinese punctuation is too common, and the rules expect it.
_FULL_WIDTH = "＋－．／＝＠＿" + _characters((0xFF10, 0xFF19), (0xFF21, 0xFF3A), (0xFF41, 0xFF5A))
_PLAIN = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(_DASHES, "-"),
    **{wide: chr(ord(wide) - 0xFEE0) for wide in _FULL_WIDTH},
}
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "/": "/"}
_ENTITIES = {"nbsp;": " ", "quot;": '"', "lt;": "<", "gt;": ">", "amp;": "&", "apos;": "'", "shy;": "\u00ad"}

_HEX = "[0-9A-Fa-f]"
# Only punctuation and spaces are percent-encoded, so the %13 in LIKE '%13800138000%' is no escape.
_MARK = "(?:0[9ADad]|2[0-9A-Fa-f]|[35][B-Fb-f]|3[Aa]|[46]0|7[B-Eb-e])"


def _encoded_bytes(escape: str) -> str:
    """One character whose bytes each follow `escape`: a mark, a UTF-8 sequence or a GBK pair."""
    more = f"{escape}[89ABab]{_HEX}"
    return (
        f"{escape}(?:{_MARK}|[Ee]{_HEX}{more}{more}|[Ff][0-4]{more}{more}{more}"
        f"|[89A-Fa-f]{_HEX}{escape}[4-9A-Fa-f]{_HEX})"
    )


_COLOUR = r"\[[0-9;]{0,20}[mK]"  # a terminal's colour code
# Each matches one escaped character. The syntax is common to `re` and RE2.
_ESCAPES = [
    *(escape + _COLOUR for escape in (r"\x1b", r"\\\\?(?:u001[Bb]|x1[Bb]|033|e)", "#033")),
    _encoded_bytes("%(?:25){0,2}"),
    _encoded_bytes(r"\\\\?x"),
    rf"\\\\{{0,7}}(?:u[Dd][89ABab]{_HEX}{{2}}\\{{1,8}}u[Dd][C-Fc-f]{_HEX}{{2}}|u{_HEX}{{4}}|[nrt\"'/])",
    f"%u{_HEX}{{4}}",
    f"&(?:#[0-9]{{2,6}};|#[xX]{_HEX}{{2,5}};|{'|'.join(_ENTITIES)})",
    "<wbr ?/?>",  # Webmail puts it into long addresses and numbers, to let the line break there.
]
DISGUISED = "|".join([*_ESCAPES, f"[{''.join(_PLAIN)}]"])
# `re` skips plain text three times as fast where every alternative starts with a literal.
_SPLIT = re.compile(f"({'|'.join([*_ESCAPES, *_PLAIN])})").split
_IN_EVERY_ESCAPE = ("%", "\\", "&", "\x1b", "#033", "<wbr")
_LONG_TEXT, _SHORTEST_STRETCH = 1 << 14, 1 << 9


class Folded:
    """A text with full-width forms, invisible characters, percent-encoding and escapes undone."""

    def __init__(self, original: str) -> None:
        self._pieces = self._original_pieces = _split(original)
        self.is_changed = len(self._pieces) > 1
        if self.is_changed:
            self._pieces = self._pieces.copy()
            self._pieces[1::2] = map(_UNDISGUISED.__getitem__, self._pieces[1::2])
        self.text = "".join(self._pieces)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` is in the original. It never cuts an escape."""
        if not self.is_changed:
            return start, end
        folded, original = self._offsets
        first, last = bisect_right(folded, start) - 1, bisect_left(folded, end) - 1
        return (
            original[first] + (0 if first % 2 else start - folded[first]),
            original[last + 1] if last % 2 else original[last] + end - folded[last],
        )

    def cuts_escape(self, offset: int) -> bool:
        """Whether an offset into the original falls inside an escape."""
        original = self._offsets[1]
        piece = bisect_right(original, offset) - 1
        return piece % 2 == 1 and original[piece] < offset

    @cached_property
    def _offsets(self) -> tuple[list[int], list[int]]:
        return (
            list(accumulate(map(len, self._pieces), initial=0)),
            list(accumulate(map(len, self._original_pieces), initial=0)),
        )


def fold(text: str) -> Folded:
    """
    >>> folded = fold("to=a%40b.org，１３８")
    >>> folded.text, folded.original_span(3, 10)
    ('to=a@b.org，138', (3, 12))
    """
    return Folded(text)


def _split(text: str) -> list[str]:
    """Plain text and disguised characters, in turns."""
    if text.isascii() and not any(map(text.__contains__, _IN_EVERY_ESCAPE)):
        return [text]
    if len(text) < _LONG_TEXT:
        return _SPLIT(text)
    pieces: list[str] = []
    done = 0
    for start, end in stretches_with(DISGUISED, text, _end_of_stretch):
        found = _SPLIT(text[start:end])
        if len(found) > 1:
            found[0] = text[done:start] + found[0]
            done = end - len(found.pop())
            pieces += found
    return [*pieces, text[done:]]


def _end_of_stretch(text: str, start: int) -> int:
    """A stretch takes in several lines, since escapes often come on line after line."""
    return text.find("\n", start + _SHORTEST_STRETCH) % (len(text) + 1)


def same_length_lower(text: str) -> str:
    """Lower case for searching, with offsets unmoved: İ is the one letter that would grow."""
    return text.replace("İ", "I").lower()


def without_stray_bytes(text: str) -> str:
    """Replace each undecodable byte with "?", for libraries that take only valid Unicode."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


class _Undisguised(dict[str, str]):
    def __missing__(self, disguised: str) -> str:
        if len(self) > 100_000:
            self.clear()
        character = _decode(disguised)
        plain = self[disguised] = _PLAIN.get(character, character)
        return plain


def _decode(disguised: str) -> str:
    if len(disguised) == 1:
        return disguised
    if "[" in disguised or "<" in disguised:
        return ""
    if disguised[0] == "&":
        code = disguised[2:-1].lower()
        return _ENTITIES.get(disguised[1:]) or chr(int(code[1:], 16) if code[0] == "x" else int(code))
    if disguised[-1] in _ESCAPED:
        return _ESCAPED[disguised[-1]]
    if "u" in disguised:
        return bytes.fromhex(re.sub(r"[\\%u]", "", disguised)).decode("utf-16-be", "replace")
    data = bytes.fromhex("".join(byte[-2:] for byte in re.split(r"%|(?<!\\)\\+x", disguised)))
    return data.decode("utf-8", "ignore") if _is_utf8(data) else data.decode("gb18030", "replace")[0]


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


_UNDISGUISED = _Undisguised()
