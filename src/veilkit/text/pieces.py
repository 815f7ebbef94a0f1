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
_JOINT = r"['’](?=\p{Latin})|(?<=[0-9])(?:[.:]|,(?=[0-9]{3}(?![0-9])))(?=[0-9])"
_WORD = (
    r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++"
    r"|(?:[A-Za-z]\.){2,}+|[A-Za-z](?:\+\+|#)(?![A-Za-z0-9])"
    rf"|(?!_){_LETTER}++(?:(?:{_JOINT}){_LETTER}++)*+"
)
# jieba's dictionary has words such as T恤 and 卡拉OK, so letters that touch Chinese go to it.
_TOUCHING = rf"[A-Za-z0-9]++(?=[{_HAN}，。、；！？]|$)"
_CHINESE = rf"[A-Za-z0-9]{{0,20}}+[{_HAN}]++(?:[{MARKS}]++[{_HAN}]++|{_TOUCHING}[{_HAN}]*+)*+"

is_tag = regex.compile(_TAG).fullmatch
is_url = regex.compile(_URL).fullmatch
is_emoji = regex.compile(_EMOJI).fullmatch
is_number = regex.compile(r"\p{N}[\p{N}.,:]*").fullmatch
has_chinese = regex.compile(f"[{_HAN}]").search
has_letter_or_digit = regex.compile(r"[\p{L}\p{N}]").search


def piece_finder(whole_words: Collection[str], segmented: bool) -> Callable[[str], list[tuple[str, str]]]:
    """A function that yields pairs: (Chinese that is still to be cut, "") or ("", any other piece).

    >>> piece_finder((), True)("买了T恤，<PHONE>isn't")
    [('买了T恤', ''), ('', '，'), ('', '<PHONE>'), ('', "isn't")]
    """
    listed = r"(?i:\L<words>)(?![A-Za-z0-9])|" if whole_words else ""
    chinese = _CHINESE if segmented else f"[{_HAN}]++"
    pattern = rf"({chinese})|({listed}{_TAG}|{_URL}|{_WORD}|{_EMOJI}|[^\p{{C}}\p{{M}}])"
    return regex.compile(pattern, regex.VERSION1, ignore_unused=True, words=list(whole_words)).findall
