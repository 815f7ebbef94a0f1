"""Generalise an address to its city or province."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from veilkit.maskers.frozen import frozen_table
from veilkit.maskers.protocol import Context
from veilkit.maskers.spelling import plain, respell
from veilkit.maskers.tag import tag

# 南京路 and 南京东路 are streets of Shanghai.
_NOT_A_STREET = "(?![东南西北中]?(?:路|街|大道|大街|大厦|道|巷|里))"
_TOWN = r"(?P<city>[A-Za-z][A-Za-z.'-]*(?: [A-Za-z.'-]+){0,3}?)"
_COUNTRY = r"(?:,? (?:USA?|UK|United States|United Kingdom))?\.?\s*$"
_BRITISH = re.compile(rf"[,\n] ?{_TOWN},?\s[A-Z][A-Z]?[0-9][0-9A-Z]? ?[0-9][A-Z][A-Z]{_COUNTRY}")
_is_street = re.compile(
    r"(?i)\b(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|close"
    r"|terrace|square|gardens|crescent|house|building|floor)\.?$|^(?:apt|apartment|suite|unit|flat)\b"
).search


class _Place(NamedTuple):
    province: str | None
    city: str | None
    """With its province, where that is known."""


@dataclass(frozen=True)
class Region:
    """An address that names no known city or province becomes its tag.

    >>> Region()("深圳南山区科苑路15号", Context("ADDRESS"))
    '广东省深圳市'
    >>> Region(to="province")("12 Elm Street, Springfield, IL 62704", Context("ADDRESS"))
    'IL'
    """

    to: Literal["city", "province"] = "city"

    def __call__(self, value: str, context: Context) -> str:
        text = plain(value)
        place = _chinese(text) or _western(text)
        name = (place.city if self.to == "city" else None) or place.province
        return respell(name, text, value) if name else tag(value, context)


def _chinese(text: str) -> _Place | None:
    """The result is always a name from our table, so no part of the street can leak into it."""
    pattern, places = _chinese_places()
    found = pattern.match(text)
    if found is None:
        return None
    province, city = places.get(found["province"]), places.get(found["city"])
    return province if province and not (city and city.province == province.province) else city


def _western(text: str) -> _Place:
    found = _american().search(text) or _BRITISH.search(text)
    if found is None:
        return _Place(None, None)
    state, city = found.groupdict().get("state"), found["city"]
    if city is None or _is_street(city):
        return _Place(state, None)
    return _Place(state, f"{city}, {state}" if state else city)


@cache
def _chinese_places() -> tuple[re.Pattern[str], dict[str, _Place]]:
    provinces, cities = {}, {}
    for province, names in frozen_table("regions")["china"].items():
        stem = re.sub("省|市|(壮族|回族|维吾尔)?自治区|特别行政区", "", province)
        provinces[province] = provinces[stem] = _Place(province, None)
        for city in names:
            stem = re.sub("(?<=..)(?:市|州|盟|地区|自治州)$", "", city)
            cities[city] = cities[stem] = _Place(province, province + city)
    province, city = ("|".join(sorted(names, key=len, reverse=True)) for names in (provinces, cities))
    # 吉林市 is a city, and 朝阳区 is not 朝阳市.
    pattern = (
        rf"\s*(?:中国)?[\s,，]*(?:(?P<province>{province})(?![市区]){_NOT_A_STREET})?"
        rf"[\s,，/-]*(?:(?P<city>{city})(?![区县镇]){_NOT_A_STREET})?"
    )
    return re.compile(pattern), cities | provinces


@cache
def _american() -> re.Pattern[str]:
    states = "|".join(frozen_table("regions")["us_states"])
    return re.compile(
        rf"(?:[,\n] ?{_TOWN},?|,) (?P<state>{states})(?:,? [0-9]{{5}}(?:-[0-9]{{4}})?)?{_COUNTRY}"
    )
