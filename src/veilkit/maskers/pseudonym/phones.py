"""Phone numbers keep their country and first digits, and stay valid under the frozen numbering plans."""

import re
from collections.abc import Callable
from functools import cache

import re2

from veilkit.core.checksums import compact
from veilkit.maskers.frozen import frozen_table
from veilkit.maskers.identity import MAINLAND_MOBILE, split_phone
from veilkit.maskers.pseudonym.layout import permute_characters
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.spelling import relayout

_is_mobile = re.compile(MAINLAND_MOBILE).fullmatch
_WRITTEN = re.compile(
    r"([ (（]{0,4}\+?[0-9 ()（）./-]{7,40})(?:,? ?(?:x|ext\.?|extension|#|转|分机) ?([0-9]{1,6}))?",
    re.IGNORECASE | re.ASCII,
)
# A slash or a space also occurs inside a number, so it separates two numbers only after eight digits.
_BETWEEN_NUMBERS = re.compile(r"([,;|、，；](?! ?[A-Za-z]) ?| / |(?<=[0-9]{8})[/ ](?=[+0-9-]{8}))")


def phone(text: str, permutation: Permutation) -> str | None:
    if _is_mobile(text):
        return _permute_subscriber(text, permutation)
    return _one_phone(text, permutation) or _several_phones(text, permutation)


def make_undialable(text: str, is_numeric: bool, width: int | None) -> str:
    """Move numbers, still one to one, to where no call is routed.

    No mainland number has eleven digits and starts with 2, which leaves room for every mobile. Other
    plans have no such room, so their numbers go behind 999, which is no country's code.

    >>> [make_undialable(number, False, None) for number in ("+86 138 0013 8000", "+44 20 7946 0958")]
    ['+86 238 0013 8000', '+99944 20 7946 0958']
    >>> [make_undialable("(415) 555-2671", False, width) for width in (19, 14, 10)]
    ['+999 (415) 555-2671', '+9994155552671', '(E15) 555-2671']
    """
    parts = _BETWEEN_NUMBERS.split(text)
    room = None if width is None else (width - len(text)) // len(parts[::2])
    parts[::2] = [_undialable(part, is_numeric, room) for part in parts[::2]]
    return "".join(parts)


def _undialable(text: str, is_numeric: bool, room: int | None) -> str:
    digits = compact(text)
    country, start = split_phone(text, digits)
    if len(digits) < 6 or not digits[start : start + 1].isdigit():
        return text
    if country in ("", "86") and _is_mobile(digits[start:]):
        return relayout(f"{digits[:start]}2{digits[start + 1 :]}", text)
    if is_numeric:
        return f"2000{digits}"  # without its plus, 999 would ring an emergency line
    for moved in (text.replace("+", "+999") if "+" in text else f"+999 {text}", f"+999{digits}"):
        if room is None or len(moved) <= len(text) + room:
            return moved
    return relayout(digits[:start] + "ABCDEFGHIJ"[int(digits[start])] + digits[start + 1 :], text)


def _several_phones(text: str, permutation: Permutation) -> str | None:
    parts = _BETWEEN_NUMBERS.split(text)
    for place in range(0, len(parts), 2):
        number = _one_phone(parts[place], permutation)
        if number is None:
            return None
        parts[place] = number
    return "".join(parts)


def _one_phone(text: str, permutation: Permutation) -> str | None:
    found = _WRITTEN.fullmatch(text)
    if found is None:
        return None
    written, extension = found.groups()
    digits = compact(written)
    country, start = split_phone(written, digits)
    national = digits[start:]
    if not (4 if country else 7) <= len(national) <= 15:
        return None
    new = _permute_subscriber(national, permutation)
    if not (country in ("", "86") and _is_mobile(national)):
        valid_plans = _valid_plans(country)
        wanted = valid_plans(national)
        while valid_plans(new) != wanted:
            new = _permute_subscriber(new, permutation)
    new = relayout(digits[:start] + new, written)
    if extension:
        return (
            new
            + text[len(written) : found.start(2)]
            + permute_characters(extension, permutation, "extension")
        )
    return new


def _permute_subscriber(national: str, permutation: Permutation) -> str:
    """Keep three digits, which name an area or a carrier, unless that leaves FF1 fewer than six."""
    if len(national) < 7:
        return national[0] + permute_characters(national[1:], permutation, national[0])
    kept = 3 if len(national) > 8 else len(national) - 6
    return national[:kept] + permutation.digits(national[kept:], national[:kept])


@cache
def _valid_plans(country: str) -> Callable[[str], object]:
    """A function that tells in which numbering plans a national number is valid."""
    # 020 7946 0958 may be in London or in Guangzhou. Checking both plans gives it the same
    # pseudonym with and without its country code.
    countries = ("86", "44") if country in ("", "86", "44") else (country,)
    plans = re2.Set.FullMatchSet()
    for each in countries:
        # Italy's numbers, among others, include a leading zero.
        plans.Add(f"0?(?:{frozen_table('phone_plans').get(each, '')})")
    plans.Compile()
    return lambda national: sorted(plans.Match(f"0{national}") or ())
