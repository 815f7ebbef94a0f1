"""Pseudonyms of identifiers: for each type, a permutation of all texts that keeps the valid ones valid."""

from collections.abc import Callable
from functools import cache

from veilkit.entities import entity
from veilkit.maskers.pseudonym.birth_dates import birth_date, birth_day
from veilkit.maskers.pseudonym.codes import CodeScheme
from veilkit.maskers.pseudonym.coordinates import coordinate
from veilkit.maskers.pseudonym.hexadecimal import hexadecimal, mac
from veilkit.maskers.pseudonym.ips import ip
from veilkit.maskers.pseudonym.layout import scramble
from veilkit.maskers.pseudonym.permutation import Permutation, walk
from veilkit.maskers.pseudonym.phones import phone
from veilkit.maskers.pseudonym.resident_ids import resident_id

Scheme = Callable[[str, Permutation], str | None]
"""Permutes the valid values of one kind among themselves, and gives None for any other text."""

_NAMED_SCHEMES: dict[str, Scheme] = {
    scheme.__name__: scheme
    for scheme in (birth_date, birth_day, coordinate, hexadecimal, ip, mac, phone, resident_id)
}


@cache
def _schemes(type: str) -> list[Scheme]:
    return [
        _NAMED_SCHEMES[each] if isinstance(each, str) else CodeScheme(each) for each in entity(type).pseudonym
    ]


def permuter(type: str, maximum: int | None, permutation: Permutation) -> Callable[[str], str]:
    schemes = _schemes(type)

    def is_invalid(text: str) -> bool:
        return not any(scheme(text, permutation) for scheme in schemes)

    def permute(text: str) -> str:
        for scheme in schemes:
            if new := scheme(text, permutation):
                return new
        # An invalid value must stay invalid, or its pseudonym could equal a valid value's pseudonym.
        return walk(lambda invalid: scramble(invalid, permutation), text, is_invalid)

    if maximum is None:
        return permute

    def fits(text: str) -> bool:
        return text.isdecimal() and int(text) <= maximum

    return lambda text: walk(permute, text, fits) if fits(text) else permute(text)
