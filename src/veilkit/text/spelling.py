"""Give one spelling to what is written in several."""

import re
from collections.abc import Callable
from functools import cache
from unicodedata import normalize

import regex

_CHINESE_MARKS = "，：；！？（）…"
# Most Chinese text has nothing to fold but its sentence marks, by which names and labels are recognised.
_UNUSUAL = re.compile(rf"[^\x00-\x7f\u4e00-\u9fff、。“”‘’《》「」【】—·{_CHINESE_MARKS}]")
_STRETCH = re.compile(f"[^{_CHINESE_MARKS}]+")
# Joiners and variation selectors stay inside emoji. The trade mark would fold into its word, as "TM".
_INVISIBLE = regex.compile(
    r"(?=[\p{Default_Ignorable_Code_Point}])(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f]).|[™℠]"
)
# Raised and lowered digits, fractions and circled numbers, where NFKC would join them to an ordinary number.
_OTHER_DIGITS = regex.compile(r"(?<=\d)[⁺⁻]?\p{No}{1,3}+(?!\p{No})|(?<!\p{No})\p{No}{1,3}+(?=\d)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_HAS_CHINESE = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]").search


def folded(text: str) -> str:
    """NFKC, without invisible characters.

    >>> folded("ｉＰｈｏｎｅ１５，ﬁ\\u200bne")
    'iPhone15，fine'
    """
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if text.isascii() or not _UNUSUAL.search(text):
        return text
    text = _OTHER_DIGITS.sub(_set_apart, text)
    return _STRETCH.sub(lambda stretch: normalize("NFKC", stretch[0]), _INVISIBLE.sub("", text))


def _set_apart(digits: regex.Match[str]) -> str:
    """
    >>> folded("10² 10⁻³ 1½ m²")
    '10^2 10^−3 1 1⁄2 m2'
    """
    text, start, end = digits.string, *digits.span()
    mark = "^" if digits[0][0] in "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹" else " "
    return (
        mark * text[start - 1 : start].isdecimal()
        + digits[0].lstrip("⁺")
        + " " * text[end : end + 1].isdecimal()
    )


def simplified(text: str) -> str:
    """
    >>> simplified("乾隆覺得頭髮太乾")
    '乾隆觉得头发太干'
    """
    return _converter()(text) if not text.isascii() and _HAS_CHINESE(text) else text


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
