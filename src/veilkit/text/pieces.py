"""Find the words, tags, URLs, emoji and stretches of Chinese in text without spaces."""

from collections.abc import Callable, Collection

import regex

MARKS = "，。、；：！？“”（）《》"
"""The punctuation that a stretch of Chinese may hold."""

_HAN = r"\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_TAG = r"<[A-Z][A-Z0-9_]{1,40}>"
# A URL ends where Chinese starts, unless that is plainly a part of its path or its query.
_URL = (
    r"(?i:(?:https?|ftp)://|www\.(?=\w))"
    rf"(?:{_TAG}|[!#-;=?-~]|(?<=[/=])[{_HAN}]++)+(?<![.,;:!?')\]])"
)
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f\U000e0020-\U000e007f]*+"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*+"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_]--[{_HAN}\ufe00-\ufe0f\u20e3]]"
_JOINT = (
    r"['’](?=\p{Latin})|(?<=[0-9])(?:[.:⁄]|\^[-−]?|,(?=[0-9]{3}(?![0-9])))(?=[0-9])|(?<=[0-9][eE])-(?=[0-9])"
)
# A hyphen is no sign after a word or a number, nor in a range such as 3岁-5岁.
_SIGN = rf"(?<!{_LETTER}|[-−%°)\]]|[0-9][{_HAN}]{{1,2}})[-−][$€£¥]?(?=\.?[0-9])"
_POINT = rf"(?<!{_LETTER}|[.)\]{_HAN}])\.(?=[0-9])"
_EMAIL = r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++"
_WORD = (
    _EMAIL + r"|(?:[A-Za-z]\.){2,}+|[A-Za-z](?:\+\+|#)(?![A-Za-z0-9])"
    rf"|(?:{_SIGN})?(?:{_POINT})?(?!_){_LETTER}++(?:(?:{_JOINT}){_LETTER}++)*+"
)
# jieba's dictionary has words such as T恤 and 卡拉OK, so letters that touch Chinese go to it.
_TOUCHING = rf"[A-Za-z0-9]++(?=[{_HAN}，。、；！？]|$)"
_CHINESE = rf"[A-Za-z0-9]{{0,20}}+[{_HAN}]++(?:[{MARKS}]++[{_HAN}]++|{_TOUCHING}[{_HAN}]*+)*+"

_NUMBER_MARKS = str.maketrans("−⁄", "-/", "$€£¥")

is_tag = regex.compile(_TAG).fullmatch
# Without the atomic group, a long URL that fails at its end is tried again at every length.
is_url = regex.compile(f"(?>{_URL})").fullmatch
is_emoji = regex.compile(_EMOJI).fullmatch
is_number = regex.compile(r"-?\.?\p{N}[-\p{N}.,:^/]*").fullmatch
has_chinese = regex.compile(f"[{_HAN}]").search
is_chinese = regex.compile(f"[{_HAN}]+").fullmatch
starts_as_number = regex.compile(r"[-−][$€£¥]?\.?[0-9]|[0-9]").match
has_letter_or_digit = regex.compile(r"[\p{L}\p{N}]").search


def piece_finder(segmented: bool) -> Callable[[str], list[tuple[str, str]]]:
    """A function that yields pairs: (Chinese that is still to be cut, "") or ("", any other piece).

    >>> piece_finder(True)("买了T恤，<PHONE>isn't")
    [('买了T恤', ''), ('', '，'), ('', '<PHONE>'), ('', "isn't")]
    """
    chinese = _CHINESE if segmented else f"[{_HAN}]++"
    pattern = rf"({chinese})|({_TAG}|{_URL}|{_WORD}|{_EMOJI}|[^\p{{C}}\p{{M}}])"
    return regex.compile(pattern, regex.VERSION1).findall


def entry_finder(entries: Collection[str]) -> Callable[[str], list[tuple[int, int]]]:
    """A function that gives the spans of these entries. None cuts a word, a tag, a URL or an e-mail address.

    >>> entry_finder(["w底", "mmol/L"])("wow底，是MMOL/L的w底")
    [(6, 12), (13, 15)]
    """
    edge = r"(?:(?<![\p{Latin}0-9])|(?![\p{Latin}0-9]))"
    pattern = rf"{_TAG}|{_URL}|{edge}(?:{_EMAIL}|((?i:\L<entries>)){edge})"
    find = regex.compile(pattern, regex.VERSION1, entries=list(entries)).finditer
    return lambda text: [match.span() for match in find(text) if match[1]]


def plain_number(number: str) -> str:
    """With one spelling of its sign and of a fraction's bar, and without a currency."""
    return number.translate(_NUMBER_MARKS)
