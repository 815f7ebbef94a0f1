"""Name the encoding of some bytes, and tell text from what only decodes as text.

Safety does not hang on the guess: detection sees through misread UTF-8 and GBK (`text/misread.py`).
"""

import codecs
import re
from itertools import filterfalse

from veilkit.core.errors import InputError
from veilkit.text.misread import is_gbk_name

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

SEEN_THROUGH = ("utf-8", "gb18030", "cp1252", "iso8859-1", "ascii")
"""Detection finds the names in UTF-8 or GBK that was wrongly read as one of these."""
ADVICE = "name its encoding with --encoding (utf-8, gbk, big5, cp1252, ...)"
BINARY = "is a binary file, or has UTF-16 in it (without a byte-order mark, pass --encoding utf-16-le)"

_GUESSABLE = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1251", "cp1252")
# Nearly any bytes decode in these two, so they are candidates only where the bytes make letters.
_LETTERS = {"cp949": rb"[\xa1-\xc8][\xa1-\xfe]", "cp1251": rb"[\xc0-\xff]"}
# Python's codecs for the first three would each write a byte-order mark. GB18030 is a superset of GBK.
_ALIASES = {
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16-le",
    "utf-32": "utf-32-le",
    "gbk": "gb18030",
    "gb2312": "gb18030",
}
_SAMPLE_WORDS = 500
_FEW_BYTES, _ENOUGH_BYTES = 18, 64
# No encoding that we guess has a byte below "0" inside a character.
_TO_WORDS = bytes.maketrans(bytes(range(0x30)), b" " * 0x30)
_ASCII = bytes(range(0x80))

CHINESE_IN_UTF8 = rb"(?:[\xe4-\xe9][\x80-\xbf]{2}){2}"
_CHINESE_WORD = rb"(?<![\x80-\xff])[\xb0-\xf7][\xa1-\xfe][\x81-\xfe]"
# Big5's commonest characters land in an area that GBK leaves empty.
_BIG5_AS_GBK = "[\ue526-\ue765]"
# A crash leaves long holes of NULs in a log, and an export a lone one. Close ones are UTF-16, or no text.
_CLOSE_NULS = r"[^\0]\0{1,7}[^\0]{1,4}\0|(?<!\0)\0{1,3}[\x01-\x06]|[\x01-\x06]\0(?!\0{7})"
# Binary data has these control characters close together. Text may have the others, as colours or separators.
_CLOSE_CONTROLS = r"(?s)[\x02-\x06\x10-\x19](?:.{0,60}?[\x02-\x06\x10-\x19]){3}"
# Read as UTF-16, a one-byte line feed becomes a lone Gujarati or Gurmukhi letter, and a byte-order mark in
# the other order becomes U+FFFE.
_LONE_LINE_FEED = "[\u0a00\ufffe]|[^\0-\u0aff][\u0a00-\u0aff](?![\u0a00-\u0aff])"
_NOT_UTF16 = (
    # Plain text, read two bytes at a time. Digits and capitals make characters that nobody writes.
    rb"\d{8}|(?:[ -~][1-9@-M]){4}"
    rb"|[ -~]{6}(?<=[1-9].)[ -~]{6}(?<=[1-9].)|[A-Za-z .,@]{24}|[ -~]{4}(?:\r\n|\n\r)"
    # The other byte order, which makes U+0A00 of a line feed and U+6100 of an a.
    rb"|(?:\0[ -$&-/1-MO-~]){5}"
)


def byte_order_mark(head: bytes) -> tuple[bytes, str | None]:
    """The mark that a file starts with, if any, and the encoding that it stands for."""
    return next((item for item in _BYTE_ORDER_MARKS.items() if head.startswith(item[0])), (b"", None))


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding} is not an encoding that Python knows") from None
    name = codecs.lookup(encoding).name
    return _ALIASES.get(name, name)


def guess_encoding(data: bytes) -> str:
    """Guess from the first words beyond ASCII. Where a wrong guess could hide a name, raise an error."""
    if _is_chinese_in_utf8(data):
        return "utf-8"  # the common case, which needs no sample
    words = _sample(data)
    sample = b" ".join(words)
    is_scant = len(sample.translate(None, _ASCII)) < _ENOUGH_BYTES
    if is_scant and _is_common_chinese(sample):
        return "gb18030"
    if is_mostly_utf8(data):
        return "utf-8"
    if has_binary_lines(data) or is_binary(data.decode("latin-1")):
        raise InputError(BINARY)
    import chardet

    # Words in UTF-8, or one cut character, would rule out the encoding of all the rest.
    words = [word for word in words if not re.search(CHINESE_IN_UTF8, word)] or words
    whole = [word for word in words if decodes(word, "gb18030")]
    sample = b" ".join(whole if 2 * len(whole) >= len(words) else words)
    candidates = [name for name in _GUESSABLE if _is_mostly(_LETTERS.get(name, rb"[\x80-\xff]"), sample)]
    named = chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"]
    guess = codec_name(named or "cp1252")
    if guess not in SEEN_THROUGH and is_scant and (guess == "cp1251" or re.search(_CHINESE_WORD, sample)):
        raise InputError(f"has too little text to tell whether it is {guess} or GBK; {ADVICE}")
    if any(_is_foreign(word, guess) for word in words) or (guess == "gb18030" and _are_not_all_gbk(words)):
        raise InputError(f"seems to mix {guess} with another encoding; {ADVICE}")
    return guess


def is_mostly_utf8(data: bytes) -> bool:
    valid = len(data.decode("utf-8", "ignore").encode().translate(None, _ASCII))
    beyond_ascii = len(data.translate(None, _ASCII))
    if valid == beyond_ascii:
        return True
    # Up to half of GBK is valid UTF-8 by chance, but hardly ever a whole word, or two Chinese characters.
    words = [word for word in data.translate(_TO_WORDS).split() if not word.isascii()]
    in_valid_words = b"".join(word for word in words if decodes(word, "utf-8")).translate(None, _ASCII)
    return 2 * len(in_valid_words) > beyond_ascii or (
        valid > 0.7 * beyond_ascii and bool(re.search(CHINESE_IN_UTF8, data))
    )


def evident_instead(data: bytes, named: str) -> str | None:
    """UTF-8 or GBK, where all of a Chinese text is plainly in that and not in the encoding that was named."""
    if named != "utf-8" and decodes(data, "utf-8"):
        return "UTF-8" if len(re.findall(CHINESE_IN_UTF8, data)) > 3 else None
    if named == "gb18030" or decodes(data, named) or not decodes(data, "gb2312"):
        return None
    return "GBK" if len(re.findall(rb"[\xa1-\xfe]{4}", data)) > 3 else None


def is_binary(text: str) -> bool:
    return "\0" in text and bool(re.search(_CLOSE_NULS, text) or re.search(_CLOSE_CONTROLS, text))


def has_binary_lines(data: bytes) -> bool:
    """True for binary data, even if it is too short to have NULs close together."""
    lines = b"".join(line for line in data.split(b"\n") if not decodes(line, "utf-8"))
    return bool(re.search(_CLOSE_CONTROLS, lines.decode("latin-1")))


def is_misread_utf16(text: str) -> bool:
    """True if part of it is in the other byte order, or is not UTF-16 at all."""
    data = text.encode("utf-16-le")
    starts = (sign.start() for sign in re.finditer(b"(?=%s)" % _NOT_UTF16, data))
    return bool(
        any(start % 2 == 0 for start in starts)
        or re.search(_LONE_LINE_FEED, text)
        or re.search(CHINESE_IN_UTF8 * 2, text.encode("utf-16-be") + data)
    )


def decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _is_chinese_in_utf8(data: bytes) -> bool:
    """The bytes beyond ASCII are searched first, since a Western file has few of them."""
    texts = data.translate(None, _ASCII), data
    return decodes(data, "utf-8") and all(re.search(CHINESE_IN_UTF8, text) for text in texts)


def _sample(data: bytes) -> list[bytes]:
    words = dict.fromkeys(filterfalse(bytes.isascii, data.translate(_TO_WORDS).split()))
    return list(words)[:_SAMPLE_WORDS]


def _is_foreign(word: bytes, guess: str) -> bool:
    """True for a word that would decode without an error, to nonsense that detection cannot see through."""
    if decodes(word, "utf-8") or decodes(word, "gb2312"):
        return False
    if guess == "gb18030":
        return decodes(word, "big5") and bool(re.search(_BIG5_AS_GBK, word.decode(guess, "ignore")))
    return guess == "cp1252" and bool(
        re.search(rb"[\x81-\xfe]{3}[@-\xfe]{2}|[\x81-\xfe]{4}|[\xa4-\xbf][@-\xfe][\xa4-\xc6][@-\xfe]", word)
    )


def _are_not_all_gbk(words: list[bytes]) -> bool:
    """True if many words lack any common Chinese character, or do not decode. One may be cut short."""
    unusual = [word for word in words if not decodes(word, "gb2312")]
    odd = sum(
        not (re.search(rb"[\xb0-\xf7][\xa1-\xfe]", word) and decodes(word, "gb18030")) for word in unusual
    )
    return odd > 1 and 2 * odd >= len(words)


def _is_mostly(letter: bytes, sample: bytes, share: float = 0.85) -> bool:
    letters = b"".join(re.findall(b"(%s)|[\\x80-\\xff]{1,2}" % letter, sample))
    return len(letters) > share * len(sample.translate(None, _ASCII))


def _is_common_chinese(sample: bytes) -> bool:
    """True if the sample is everyday Chinese in GBK.

    This is asked first, since chardet misjudges one in ten files that have only a name or two in GBK.
    """
    if not decodes(sample, "gb2312") or not re.search(_CHINESE_WORD, sample):
        return False
    # Korean uses the first half of the same codes, and Chinese seldom stays in that half for long.
    is_long = len(sample.translate(None, _ASCII)) >= _FEW_BYTES
    if is_long and _is_mostly(_LETTERS["cp949"], sample, share=0.99):
        return False
    return not decodes(sample, "utf-8") or all(map(is_gbk_name, re.findall(rb"[\x80-\xff]+", sample)))
