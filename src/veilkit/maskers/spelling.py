"""Undo a value's escapes and full-width forms, and write its replacement with the same ones."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from operator import itemgetter

from veilkit.text.folding import fold

may_be_disguised = re.compile(r"[%\\&\xa0\xad\u180e\u2000-\u2212\u3000\ufe63-\uff5e]").search
_SHAPE = bytes(
    ord("-" if not bytes([code]).isalnum() else "a" if code >= ord("a") else "A") for code in range(256)
)


def plain(value: str) -> str:
    """
    >>> plain("１３８%200013")
    '138 0013'
    """
    return fold(value).text if may_be_disguised(value) else value


def relayout(characters: str, text: str) -> str:
    """The reverse of `compact`: give as many other characters the separators and the case of `text`.

    >>> relayout("XY987", "ab-12 3")
    'xy-98 7'
    """
    pick = _picker(text.encode("ascii", "replace").translate(_SHAPE))
    return "".join(pick(text + characters + characters.lower()))


@lru_cache(maxsize=1024)
def _picker(shape: bytes) -> Callable[[str], Iterable[str]]:
    """For one layout, a function that picks each output character from the text or its replacement."""
    upper, lower = count(len(shape)), len(shape) - shape.count(b"-")
    places = [
        place if kind == "-" else next(upper) + lower * (kind == "a")
        for place, kind in enumerate(shape.decode())
    ]
    return itemgetter(*places) if places else str


def respell(new: str, text: str, value: str) -> str:
    r"""Spell `new` as `value` spelled `text`, so that it breaks no URL or JSON string that `value` was in.

    >>> respell("李 四", "张 三", "%E5%BC%A0%20%E4%B8%89"), respell("李四", "张三", r"\u5f20\u4e09")
    ('%E6%9D%8E%20%E5%9B%9B', '\\u674e\\u56db')
    """
    if text == value:
        return new
    folded = fold(value)
    seen = {old: value[slice(*folded.original_span(place, place + 1))] for place, old in enumerate(text)}
    spellings = {old: spelling for old, spelling in seen.items() if spelling != old}
    wide_digits = any(old.isdigit() and len(spelling) == 1 for old, spelling in spellings.items())
    # Copy the style of the highest escaped character. If that is punctuation, letters were not escaped.
    model = max((old for old in spellings if len(spellings[old]) > 1), default=None)

    def spell(char: str) -> str:
        if char.isascii() and char.isalnum():
            return chr(ord(char) + 0xFEE0) if wide_digits and char.isdigit() else char
        if char in spellings:
            return spellings[char]
        return char if char in seen or model is None else _escape_like(char, model, spellings[model])

    return "".join(map(spell, new))


def _escape_like(char: str, model: str, spelling: str) -> str:
    if char.isascii() and (spelling[0] != "%" or char in "-._*"):
        return char
    if model.isascii() and spelling[0] != "%":
        return char
    if spelling[0] == "&":
        return f"&#{ord(char)};"
    escape = re.match(r"%u|%(?:25)*(?=..)|\\+[ux]", spelling)
    if escape is None:
        return char
    if escape[0].endswith("u"):
        units = char.encode("utf-16-be", "surrogatepass").hex(" ", 2)
    else:
        is_gbk = spelling.count(escape[0]) == 2 and model >= "\u0800"
        units = char.encode("gb18030" if is_gbk else "utf-8", "replace").hex(" ")
    return "".join(escape[0] + unit for unit in (units.upper() if spelling[0] == "%" else units).split())
