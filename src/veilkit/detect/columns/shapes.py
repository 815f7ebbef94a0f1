"""The shape of one value, and what its words are."""

import json
import re
from functools import cache

from veilkit.core.data import CORPORA
from veilkit.detect.columns.vocabulary import singulars, word_list
from veilkit.detect.validators.people import is_listed_name, starts_with_chinese_surname
from veilkit.text.word_lists import ordinary_words

_HAN = r"[\u3400-\u9fff]"
_DAY = r"(?:(?:19|20)\d\d[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ](?:19|20)?\d\d)"
_CAPITALISED = r"[A-ZÀ-ÞĀ-ſ][a-zß-ɏḀ-ỿ'’-]+(?:[A-Z][a-zß-ɏ]+)?"
_NEXT_NAME = r"[ ,.]+(?:(?:van|von|de|la|bin) )*[(\"]?[A-ZÀ-ſ][A-Za-zÀ-ɏḀ-ỿ'’-]*[)\"]?"

# The first that matches is a value's shape. The names stand in a verdict's reason, after "the values are".
_SHAPES = {
    "yes or no": r"(?i:-?[01]|true|false|[tfyn]|yes|no|on|off|pass|fail|是|否|有|无)",
    "small numbers": r"-?\d\d?(?:\.0+)?",
    "numbers of 3 to 5 digits": r"-?\d{3,5}(?:\.0)?",
    "dates": rf"{_DAY}(?:[ T]00:00(?::00)?[0.Z]*)?|(?:19\d\d|20[0-3]\d)(?:0[1-9]|1[0-2])[0-3]\d",
    "times": rf"(?:{_DAY}[ T])?\d\d?:\d\d[\d:.+Z -]*(?:[AaPp][Mm])?",
    "Unix times": r"1[2-9]\d{8}(?:\d{3})?",
    "numbers of 6 to 9 digits": r"\d{6,9}(?:\.0)?",
    "numbers of 10 to 12 digits": r"\+?\d{10,12}(?:\.0)?",
    # Snowflake keys, keys that start with the day on which they were made, and padded row numbers.
    "generated keys": r"1\d{18}|\d{0,3}20[0-3]\d[01]\d[0-3]\d{9,}|0{3}\d{3,}",
    "longer numbers": r"\+?\d{13,}X?",
    "amounts": r"[-$¥€£]?[\d,]*\.\d\d?%?|-\d+",
    "fractions": r"-?\d*\.\d+(?:[eE][-+]?\d+)?",
    "IP addresses": r"\d{1,3}(?:\.\d{1,3}){3}|[\da-f]*:[\da-f]*:[\da-f:.]+",
    "digits in groups": r"\+?[\d(][\d ()*.-]{5,}\d",
    "UUIDs": r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}",
    "hashes": r"\*?[\da-fA-F]{24,}",
    "password hashes": r"\$\w{1,9}\$\S{8,}|(?:pbkdf2|sha\d|scrypt|\{)\S*[$:}]\S{8,}",
    "e-mail addresses": r"[^\s@]+@[^\s@]+",
    "logins with a domain": r"[A-Za-z][\w.-]+\\{1,2}[\w.-]+",
    "markup": r"(?s:[<{\[].*|[aO]:\d.*)",
    "links or files": r"(?i:(?:\w+://|www\.|\.{0,2}/\w|[a-z]:\\).*|\S*[?&]\w+=\S*|.+\.(?:jpe?g|png|gif|svg|webp|mp[34]|pdf|html?|php|jsp|docx?))",
    "lower-case words": r"[a-zß-ɏ]+",
    "capitalised words": _CAPITALISED,
    "capitals": r"[A-ZÀ-Þ]+\.?",
    "words with a number": r"[A-Za-z][a-z]+(?:[._][a-z]+)?[_.@]?\d{1,4}",
    "words joined by a dot": r"[a-z]+\.[a-z]+",
    "names in a program": r"[a-z]+(?:[A-Z][a-z\d]+)+|(?:[A-Z][a-z]+){3,}|[A-Za-z]+(?:[_:./-][A-Za-z]+\d?)+",
    "codes": r"(?=.*\d)[A-Z\d][A-Z\d_/-]{1,24}",
    "random strings": r"(?=.*\d|.*[a-z][A-Z].*[a-z][A-Z])[!-~]{16,}",
    "short mixed strings": r"[!-~]+",
    "capitalised phrases": rf"(?:{_CAPITALISED}|[A-Z]+)(?:{_NEXT_NAME}){{1,3}}\.?",
    "short phrases": r"[A-Za-zÀ-ɏ.'’-]+(?: +[A-Za-zÀ-ɏ.'’-]+){1,2}",
    "one Chinese character": f"{_HAN}",
    "short Chinese words": rf"{_HAN}{{2,3}}|{_HAN}+[·•](?:{_HAN}|[·•])+"
    rf"|{_HAN}{{1,3}}[ \u3000][\u3041-\u30ff\u3400-\u9fff]{{1,4}}",
    "lists of Chinese words": rf"[,;]?{_HAN}{{2,3}}(?:[,;、，；]{_HAN}{{2,4}})+[,;]?",
    "Chinese words": f"{_HAN}{{4,8}}",
    "Chinese words with a number": rf"{_HAN}{{1,8}}\d{{1,3}}",
    "Chinese text": rf"(?s:(?=.*{_HAN})(?:.{{16,}}|[^\x80-\u2000\u3040-\u30ff]*))",
    "phrases with numbers": r"(?=.*\b\d)[ -~À-ɏ]{1,60}",
    "words of another script": r"(?=.*[^ -~À-ɏ]|.*[À-ÿ]{2})\S{1,24}(?: \S{1,24}){0,3}",
    "sentences": r"(?s:.*)",
}
_NAMES = (None, *_SHAPES)

PLAIN_WORDINGS = ("ordinary words", "roles", "stand-ins", "names of places")
ORGANISATION = re.compile(
    r"(?i).*(公司|集团|中心|团队|快递|大学|..[厂店部局院所社校科室组班系]|银行"
    r"|\b(inc|ltd|limited|ll[cp]|corp|corporation|co|gmbh|plc|pty|s\.?r\.?l|group|company|holdings|partners"
    r"|university|college|school|hospital|hotel|bank|foundation|team|store|services)\.?"
    r"| (?-i:AG|AB|KG|Oy|[SBN]\.?[AV]\.?))"
)
_LATIN_WORD = re.compile(r"[A-ZÀ-Þ]?[a-zß-ɏḀ-ỿ]{2,}|[A-Z]{2,}")
_REST_OF_A_LIST = re.compile(r"(?<=[\u3400-\u9fff]{2})[,;、，；].*")
_ENDS_NO_NAME = frozenset("族奖费类型级证课单卡券品料器机车房馆站街县区镇村市省层报表")
_STAND_IN = re.compile(r"(?i)test|demo|sample|dummy|admin|测试|演示|管理员")


def shape_of(value: str) -> str:
    """
    >>> [shape_of(value) for value in ("1984-03-09", "invoiceSyncJob", "Ann Lee", "oquill79")]
    ['dates', 'names in a program', 'capitalised phrases', 'words with a number']
    """
    match = _any_shape(value.isascii()).fullmatch(value)
    return (match and _NAMES[match.lastindex or 0]) or ""


def wording_of(value: str) -> str:
    """What the words of a short value are, by the shipped lists of names and of ordinary words.

    >>> [wording_of(value) for value in ("Maria Quill", "林小瑶", "Late parcel", "oquill79", "Fern Ltd")]
    ['known names', 'known names', 'ordinary words', 'unknown words', 'names of firms']
    """
    if ORGANISATION.fullmatch(value):
        return "names of firms"
    if _STAND_IN.search(value):
        # "Sample Timetable" is a thing, where "Test User" and "test" may be anybody.
        is_a_thing = any(
            word.lower() in word_list("things") for word in _LATIN_WORD.findall(_STAND_IN.sub("", value))
        )
        return "ordinary words" if is_a_thing or value.count(" ") > 1 else "stand-ins"
    if _is_a_role(value):
        return "roles"
    value = _REST_OF_A_LIST.sub("", value)
    if all("\u3400" <= letter <= "\u9fff" for letter in value):
        if value.rstrip("省市") in _chinese_places():
            return "names of places"
        if value in ordinary_words() or len(value) > 4 or value[-1:] in _ENDS_NO_NAME:
            return "ordinary words"
        return "known names" if len(value) < 4 and starts_with_chinese_surname(value) else "unknown words"
    words = [word.lower() for word in _LATIN_WORD.findall(value)]
    ordinary = [word in ordinary_words() and not (len(words) > 1 and is_listed_name(word)) for word in words]
    if not words or all(ordinary) or (len(words) > 1 and ordinary[-1]):
        return "ordinary words" if words else "no words"
    return "known names" if any(map(is_listed_name, words)) else "unknown words"


def _is_a_role(value: str) -> bool:
    """True for "Head Nurse" and 销售经理."""
    people = word_list("people")
    if not value.isascii():
        return any(value[-size:] in people for size in (1, 2, 3))
    last = "".join(_LATIN_WORD.findall(value)[-1:]).lower()
    return not people.isdisjoint(singulars(last)) and not is_listed_name(last)


@cache
def _chinese_places() -> frozenset[str]:
    provinces = json.loads((CORPORA / "pseudonyms" / "regions.json").read_bytes())["china"]
    return frozenset(
        name.rstrip("省市") for province, cities in provinces.items() for name in (province, *cities)
    )


@cache
def _any_shape(is_ascii: bool) -> re.Pattern[str]:
    # The Chinese shapes take long to compile, and much data never needs them.
    patterns = ("(?!)" if is_ascii and _HAN in pattern else pattern for pattern in _SHAPES.values())
    return re.compile("|".join(f"({pattern})" for pattern in patterns))
