"""Signs that bytes decode in an encoding but were not written in it, so that names would pass unseen."""

import re

ASCII = bytes(range(128))

_UTF8_RUN = re.compile(rb"(?:[\xc2\xc3][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+")
_CHINESE_WORD = re.compile(
    rb"[\xa1-\xfe]{4}|[\xa4-\xc6][\x40-\x7e][\xa4-\xc6][\x40-\x7e\xa1-\xfe][\xa1-\xc6]"
)
_CHINESE_IN_UTF8 = re.compile(rb"(?:[\xe4-\xe9][\x80-\xbf]{2}){2}")
_ENOUGH_WORDS = 4
_GBK = ("gb18030", "gbk", "gb2312")
_GBK_CHARACTER = re.compile(rb"[\x81-\xfe][\x81-\xfe]|[\x81-\xfe][0-9][\x81-\xfe][0-9]")
# Big5's commonest characters land in an area that GBK leaves empty.
_BIG5_AS_GBK = re.compile("[\ue526-\ue765]")
# One short GBK name in twenty is also valid UTF-8, for a jumble of Greek, Cyrillic and Hebrew.
_ONE_SCRIPT = rb"(?:(?:[\xc2-\xc5].)+|(?:[\xce\xcf].)+|(?:[\xd0\xd1].)+)(?![\x80-\xff])"
_GBK_NAME_AS_UTF8 = re.compile(
    rb"[\x00-\x7f]*(?:(?!%s)(?:[\xc2-\xdf][\xa1-\xbf]){2,4}[\x00-\x7f]*){1,3}" % _ONE_SCRIPT
)


def contradicts(data: bytes, encoding: str) -> bool:
    """Whether any part of a file rules the encoding out."""
    if encoding == "utf-8" or data.isascii():
        return False
    runs = [len(run) for run in _UTF8_RUN.findall(data)]
    if max(runs, default=0) >= 18 or sum(runs) > 0.6 * len(data.translate(None, ASCII)):
        return True
    return encoding == "cp1252" and bool(_CHINESE_WORD.search(data))


def supports(sample: bytes, encoding: str) -> bool:
    """Whether a file's first text beyond ASCII looks like the encoding."""
    if encoding == "utf-8":
        return not _GBK_NAME_AS_UTF8.fullmatch(sample)
    if encoding == "gb18030" and (
        not _GBK_CHARACTER.search(sample) or _BIG5_AS_GBK.search(sample.decode(encoding, "ignore"))
    ):
        return False
    return not contradicts(sample, encoding)


def evident_instead(data: bytes, named: str) -> str | None:
    """The encoding that whole lines of Chinese are plainly in, where the user or a header has named another.

    Stray bytes and mixed files are what naming one is for, so those are never evident.
    """
    if named not in ("utf-8", *_GBK, "cp1252", "iso8859-1", "ascii"):
        return None
    if len(_CHINESE_IN_UTF8.findall(data)) >= _ENOUGH_WORDS and _decodes(data, "utf-8"):
        return "UTF-8" if named != "utf-8" else None
    if named not in _GBK and not _decodes(data, "utf-8") and _decodes(data, "gb18030"):
        is_mixed = contradicts(data, "gb18030")
        return "GBK or Big5" if len(_CHINESE_WORD.findall(data)) >= _ENOUGH_WORDS and not is_mixed else None
    return None


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
