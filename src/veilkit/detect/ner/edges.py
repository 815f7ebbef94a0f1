"""Correct the edges of what a model found.

A model may take in quotes and separators, and masking those breaks a file. It may also stop in the middle
of a code, and half a code is a leak. Each function gives the spans to report for `text[start:end]`.
"""

import re
from collections.abc import Iterable, Iterator

from veilkit.detect.fields import field_type
from veilkit.detect.ner.passages import has_chinese
from veilkit.detect.validators.people import handle, is_listed_name
from veilkit.text.word_lists import ordinary_words
from veilkit.text.words import split_words

Spans = Iterable[tuple[int, int]]

_IN_A_NAME = r"""[^"'`\\\t<>{}()\[\]|=;:/,，、；：（）“”]|(?<=\w)'(?=\w)|, """
_NAME_PIECES = re.compile(rf"\w(?:(?:{_IN_A_NAME})*[\w\u0300-\u036f])?").finditer
_ADDRESS_PIECES = re.compile(rf"\w(?:(?:{_IN_A_NAME}|(?<=\d)/(?=\d))*[\w\u0300-\u036f])?").finditer
_NUMERAL = "[零〇一二三四五六七八九十]"
_PART = "(?:[号號][楼樓院铺]?|[栋棟幢座层層室户组社队排弄巷]|[楼樓](?![上下道])|单元|單元)"
_NUMBERS = re.compile(
    rf"[0-9]+(?:[A-Za-z](?![A-Za-z]))?{_PART}?(?:[东西中]户)?|(?:{_NUMERAL}|[A-Z]){_PART}|{_NUMERAL}[零〇]{_NUMERAL}"
).finditer
_MORE_NUMBERS = re.compile(
    rf"(?:(?:(?<=[0-9])[-#]|(?<=[栋幢座元]) ?)[A-Z]?[0-9]{{1,4}}(?![0-9]){_PART}?){{0,3}}"
).match
_LATIN_AFTER_CHINESE = re.compile(r"(?<=[号號室楼樓]) [A-Za-z]{3}[ -~]{0,80}\Z").search
_DECIMAL_OR_VERSION = re.compile(r"[vV]?[0-9]+(?:\.[0-9]+|\.[0-9]{1,2}(?:\.[0-9]{1,4}){1,2})").fullmatch
_DATE_AND_TIME = re.compile(r"[0-9]{4}(?:[-_][0-9]{2}){5}").search
_WEEKDAY_IN_A_DATE = re.compile(
    r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? {1,2}(?:[0-9]{1,2}[ -])?"
    r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\b"
).match
_ELEMENT = re.compile(r"(?:</|.?<)[a-z]+>(?! )").match  # A speaker in a chat has a space after the bracket.
_UNIT = re.compile(r"(?i:ml|kg|cm|mm|gb|mah)(?![A-Za-z])").match
_OF_A_PROCESS = re.compile(r"\b(?:pp?id|tid|port)[ :=]{1,2}\Z").search
_LEGENDS = re.compile(
    r"(?:状态|类型|类别|方式|标志|级别|来源)\W{0,3}(?:[0-9]{1,8}\W{0,2}[\u4e00-\u9fff]{1,12}+\W{0,3}){2,50}"
).finditer
_CODES = re.compile(r"[A-Za-z0-9]+(?:(?:[-/_]|(?<=[0-9])[.:](?=[0-9]))[A-Za-z0-9]+)*").finditer
_USER_NAMES = re.compile(r"[A-Za-z0-9_]+(?:[-.][A-Za-z0-9_]+)*").finditer
_CONSTANT_OR_FILE = re.compile(
    r"[A-Z0-9]+(?:_[A-Z0-9]+)+|.*\.(?:[ch]|js|py|sh|md|bat|txt|toml|json|ya?ml|xml|conf)"
).fullmatch
_SPEAKS_OF_SOMEBODY = re.compile(
    r"(?i)@\Z|[我他她找搜加]|[账帐賬]|[微私]信|昵称|暱稱|用[户戶]|联系|聯[繫絡]|关注|關注|[号號][是为叫：:]"
    r"|\b(?:i|i['’]m|me|my|her|him|his|their|us|you|your|by|thanks?|ask|ping|contact|follow"
    r"|user|username|handle|gamertag|login|nick|nickname|alias|account|profile|author|seller|buyer|reviewer|poster"
    r"|member|commenter|player|from ?:)(?!\w)"
).search
_STARTS_TO_SPEAK = re.compile(r"：| ?: [A-Za-z'’]+[,!]? [A-Za-z]").match
_LONGEST_CODE = 40
_FEWEST_DIGITS, _FEWEST_LETTERS = 3, 3


def name_pieces(text: str, start: int, end: int) -> Spans:
    """
    >>> text = '''["Ann O'Neil","Bo"]'''
    >>> [text[start:end] for start, end in name_pieces(text, 1, len(text))]
    ["Ann O'Neil", 'Bo']
    """
    if text[start:end].replace(" ", "").isalpha():
        return [(start, end)]
    return (piece.span() for piece in _NAME_PIECES(text, start, end) if not piece[0].isdigit())


def person_pieces(text: str, start: int, end: int) -> Spans:
    """A short label that the rules know (NINO, 加V信：) announces somebody's data, and is not somebody."""
    name = text[start:end]
    if (day := _WEEKDAY_IN_A_DATE(text, start)) and end <= day.end():
        return []
    if name.islower() and _ELEMENT(text, max(start - 2, 0), end + 2):
        return []
    could_be_label = len(name) < 5 and (name.isupper() or text.startswith("：", end))
    return [] if could_be_label and field_type(name) else name_pieces(text, start, end)


def address_pieces(text: str, start: int, end: int) -> Spans:
    """A Chinese address ends with its last number. A place with no number is not an address.

    >>> list(address_pieces("翠湖苑7-9-1702", 0, 4)), list(address_pieces("翠湖苑", 0, 3))
    ([(0, 11)], [])
    >>> list(address_pieces("文三路90号 HTTP/1.1", 0, 15))
    [(0, 6)]
    """
    if after := _LATIN_AFTER_CHINESE(text, start, end):
        end = after.start()
    numbers = [number for number in _NUMBERS(text, start, end + 4) if number.start() < end]
    if _is_in_a_legend(text, start) or (numbers and _UNIT(text, numbers[-1].end())):
        return
    if not numbers or sum(map(str.isalpha, text[start:end])) < _FEWEST_LETTERS:
        return
    if has_chinese(text, start, end):
        more = _MORE_NUMBERS(text, numbers[-1].end())
        end = more.end() if more else end
    yield from (piece.span() for piece in _ADDRESS_PIECES(text, start, end))


def whole_code(text: str, start: int, end: int) -> Spans:
    """
    >>> list(whole_code("ID: HPI-123456.", 8, 14))
    [(4, 14)]
    """
    if _is_in_a_legend(text, start) or _OF_A_PROCESS(text, max(start - 10, 0), start):
        return
    parts = _touched(_CODES(text, max(start - _LONGEST_CODE, 0), end + _LONGEST_CODE), start, end)
    parts = [part for part in parts if not (_DECIMAL_OR_VERSION(part[0]) or _DATE_AND_TIME(part[0]))]
    if sum(char.isdigit() for part in parts for char in part[0]) >= _FEWEST_DIGITS:
        numbered = [part for part in parts if not part[0].isalpha() or part[0].isupper()]
        first, last = numbered[0].start(), numbered[-1].end()
        yield from (piece.span() for piece in _ADDRESS_PIECES(text, first, last))


def whole_user_name(text: str, start: int, end: int) -> Spans:
    """
    >>> list(whole_user_name("by ann_lee84.", 3, 6)), list(whole_user_name("AS with_check", 3, 7))
    ([(3, 12)], [])
    """
    for name in _touched(_USER_NAMES(text, max(start - _LONGEST_CODE, 0), end + _LONGEST_CODE), start, end):
        if len(name[0]) > 3 and name[0][0].isalpha() and _is_somebodys(name[0], text, name.start()):
            yield name.span()


def _is_somebodys(name: str, text: str, start: int) -> bool:
    """A program's symbols look like user names, so a person must show in the name or before it."""
    if name.lower() in ordinary_words() or _CONSTANT_OR_FILE(name):
        return False
    if any(len(word) > 2 and is_listed_name(word) for word in split_words(name)):
        return True
    is_speaker = start < 2 and _STARTS_TO_SPEAK(text, start + len(name))
    return handle(name) and bool(
        is_speaker or _SPEAKS_OF_SOMEBODY(text, max(start - _LONGEST_CODE, 0), start)
    )


def _is_in_a_legend(text: str, start: int) -> bool:
    """A column's comment lists its codes with their meanings: "状态 1001 待支付 2002 已支付"."""
    return any(legend.start() <= start < legend.end() for legend in _LEGENDS(text))


def _touched(matches: Iterator[re.Match[str]], start: int, end: int) -> list[re.Match[str]]:
    return [match for match in matches if match.start() < end and start < match.end()]
