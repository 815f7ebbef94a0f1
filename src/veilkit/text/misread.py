"""UTF-8 or GBK that was read as another encoding: `å¼ ä¸‰`, `ÕÅÈý` and `寮犱笁` all stand for 张三."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from veilkit.core.splices import Splice, spliced

# Windows-1252 shows most of the bytes 80 to 9F as these marks, where Latin-1 has controls.
_WINDOWS_MARKS = bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")
_LATIN_BYTES = {ord(mark): mark.encode("cp1252")[0] for mark in _WINDOWS_MARKS}
_LATIN_BYTES |= {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
_LATIN = f"\x80-\xff{_WINDOWS_MARKS}"
_STRAY = "\udc80-\udcff"
# The first bytes of UTF-8's two-byte letters: Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic.
_SCRIPTS = (r"\xc2-\xc5", r"\xce\xcf", r"\xd0\xd1", r"\xd5", r"\xd7", r"\xd8\xd9")
_ONE_SCRIPT = "|".join(f"(?:[{script}].)+" for script in _SCRIPTS).encode()
# The second byte of a GBK character may be an ASCII letter, so a run takes in single ones.
_BEYOND_ASCII = "[^\0-\x7f\ud800-\udc7f\udd00-\udfff]"
_RUN = f"{_BEYOND_ASCII}+(?:[@-~]{_BEYOND_ASCII}+)*"
_LATIN_RUN = f"[{_LATIN}{_STRAY}]+(?:[@-~][{_LATIN}{_STRAY}]+)*"
# Two accents may stand together in a word, but more do not.
_GBK_AS_LATIN = f"[{_LATIN}]{{4}}|[{_LATIN}]{{3}}[@-~]|[{_LATIN}][@-~][{_LATIN}]{{2}}"
_HAN = "[\u4e00-\u9fff]"


@cache
def signs() -> list[str]:
    """Patterns, one of which is in every misread text. To them, a stray byte must be given as U+FFFD."""
    starts = (bytes([first, second]) for first in range(0xE4, 0xEA) for second in range(0x80, 0xC0))
    cyrillic, other_letter = "[\u0400-\u047f]", "[\xa1-\u03ff\u0480-\u07ff]"
    seldom_used = "[\u0180-\u037f\u0480-\u053f\u0580-\u05bf\u0680-\u07ff]"
    return [
        "\ufffd",
        f"[\xc2-\xef][\x80-\xbf{_WINDOWS_MARKS}]",
        _GBK_AS_LATIN,
        f"[{b''.join(starts).decode('gb18030')}][^\\x00-\\x7f]",  # how Chinese in UTF-8 starts, read as GBK
        f"{cyrillic}{other_letter}|{other_letter}{cyrillic}",
        f"{seldom_used}{other_letter}|{other_letter}{seldom_used}",
        "[\xa1-\u017f][\u0380-\u07ff]|[\u0380-\u07ff][\xa1-\u017f]",
    ]


def repaired(text: str) -> str:
    """The text as it was meant. Any that was not misread comes back as it is.

    >>> repaired("1,ÕÅÈý,寮犱笁,JosÃ©,São João,张三")
    '1,张三,张三,José,São João,张三'
    """
    return text if text.isascii() or not _has_sign()(text) else spliced(text, list(misread_runs(text)))


@cache
def _has_sign() -> Callable[[str], object]:
    return re.compile("|".join([f"[{_STRAY}]", *signs()])).search


def misread_runs(text: str) -> Iterator[Splice]:
    """Where each piece of misread text stands, and what it says."""
    has_gbk = bool(re.search(_GBK_AS_LATIN, text))
    for run in re.finditer(_RUN, text):
        start, end = run.span()
        following = text[end : end + 1] if "@" <= text[end : end + 1] <= "~" else ""
        if pieces := _latin_run(run, "utf-8"):
            yield from pieces
        elif meant := _utf8_read_as_gbk(run[0]) or _gbk_read_as_utf8(run[0], following):
            yield start, end, meant
        else:
            for part in re.compile(_LATIN_RUN).finditer(text, start, end):
                is_gbk = re.search(_GBK_AS_LATIN, part[0] + following) or (has_gbk and len(part[0]) == 2)
                yield from _latin_run(part, "utf-8") or (
                    _latin_run(part, "gb18030", following) if is_gbk else []
                )


def is_gbk_name(data: bytes) -> bool:
    """One short GBK name in twenty is valid UTF-8 too, for a jumble of Greek, Cyrillic and Hebrew."""
    return bool(re.fullmatch(rb"(?:[\xc2-\xdf][\xa1-\xbf]){2,4}", data)) and not re.fullmatch(
        _ONE_SCRIPT, data
    )


def _latin_run(run: re.Match[str], encoding: str, following: str = "") -> list[Splice]:
    """Each character of a run that shows one letter for each byte. Empty unless all of it decodes."""
    try:
        data = run[0].translate(_LATIN_BYTES).encode("latin-1")
    except UnicodeError:
        return []
    pieces, start = [], run.start()
    for character in decoded_or_empty(data + following.encode() * (len(data) % 2), encoding):
        end = start + len(character.encode(encoding))
        pieces.append((start, end, character))
        start = end
    return pieces


def _utf8_read_as_gbk(run: str) -> str:
    # Windows shows the byte 80 as a euro sign.
    meant = decoded_or_empty(run.replace("€", "\udc80").encode("gb18030", "surrogateescape"), "utf-8")
    return meant if len(re.findall(_HAN, meant)) > 1 else ""


def _gbk_read_as_utf8(run: str, following: str) -> str:
    data = run.encode("utf-8", "surrogateescape")
    if re.search(f"[{_STRAY}]", run):
        # Chinese in UTF-8 with one character cut is not GBK.
        is_gbk = 2 * len(re.findall(_HAN, run)) < len(re.findall(f"[{_STRAY}]", run))
        return decoded_or_empty(data + following.encode() * (len(data) % 2), "gb18030") * is_gbk
    return decoded_or_empty(data, "gb18030") if is_gbk_name(data) else ""


def decoded_or_empty(data: bytes, encoding: str) -> str:
    """Empty unless all of it decodes, but for a last character that was cut short."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        return data[: error.start].decode(encoding) if error.end == len(data) else ""
