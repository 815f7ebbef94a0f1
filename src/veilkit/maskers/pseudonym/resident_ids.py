"""Mainland resident IDs (GB 11643): the district, the birth date and the sequence number change together."""

import re
from calendar import monthrange
from functools import cache

from veilkit.core.checksums import compact
from veilkit.entities.countries.china import cn_id_digit
from veilkit.maskers.frozen import frozen_table
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.spelling import relayout

_is_compact = re.compile(r"[1-8][0-9]{5}(?:(?:18|19|20)[0-9]{9}[0-9X]|[0-9]{9})").fullmatch
_is_written = re.compile(r"[0-9Xx -]{15,30}").fullmatch
# A birth date stays within its era, or else within its year, so that it is never too old or in the future.
# Sixty years times the known districts is just under 16**9 numbers, so most IDs need one pass of FF1.
_ERAS = (range(1920, 1940), range(1940, 2000), range(2000, 2026))
_SEQUENCE_NUMBERS = [f"{number:03}" for number in range(1000)]


def resident_id(text: str, permutation: Permutation) -> str | None:
    """The 15-digit and the 18-digit form of an ID get the two forms of one pseudonym."""
    if not _is_compact(text):
        number = compact(text)
        new = resident_id(number, permutation) if _is_written(text) and _is_compact(number) else None
        return new and relayout(new, text)
    is_old = len(text) == 15
    body = f"{text[:6]}19{text[6:]}" if is_old else text[:17]
    codes, places, dates, days, tweak = _domain(body[6:10], "")
    if (district := places.get(body[:6])) is None:
        codes, places, dates, days, tweak = _domain(body[6:10], body[:2])
        district = places[body[:6]]
    day = days.get(body[6:14])
    if day is None or not (is_old or cn_id_digit(body) == text[17]):
        return None
    span = len(dates)
    permute = permutation.below(len(codes) * span * 1000, tweak)
    place = permute((district * span + day) * 1000 + int(body[14:]))
    district, day = divmod(place // 1000, span)
    body = f"{codes[district]}{dates[day]}{_SEQUENCE_NUMBERS[place % 1000]}"
    return body[:6] + body[8:] if is_old else body + cn_id_digit(body)


@cache
def _domain(year: str, province: str) -> tuple[list[str], dict[str, int], list[str], dict[str, int], str]:
    years = next((era for era in _ERAS if int(year) in era), range(int(year), int(year) + 1))
    return *_districts(province), *_dates(years), f"cn_id{province}"


@cache
def _dates(years: range) -> tuple[list[str], dict[str, int]]:
    """Each day of these years as an ID spells it, and its place among them."""
    dates = [
        f"{year:04}{month:02}{day:02}"
        for year in years
        for month in range(1, 13)
        for day in range(1, monthrange(year, month)[1] + 1)
    ]
    return dates, {date: place for place, date in enumerate(dates)}


@cache
def _districts(province: str) -> tuple[list[str], dict[str, int]]:
    """The codes in our table or, given a province, all its codes that are not in it."""
    codes = frozen_table("districts")
    if province:
        codes = sorted({f"{province}{rest:04}" for rest in range(10000)}.difference(codes))
    return codes, {code: place for place, code in enumerate(codes)}
