"""Pseudonyms of identifiers: for each type, a permutation of all texts that keeps the valid ones valid."""

from collections.abc import Callable

from veilkit.maskers.pseudonym import codes
from veilkit.maskers.pseudonym.birth_dates import birth_date, birth_day
from veilkit.maskers.pseudonym.coordinates import coordinate
from veilkit.maskers.pseudonym.hexadecimal import hexadecimal, mac
from veilkit.maskers.pseudonym.ips import ip
from veilkit.maskers.pseudonym.layout import scramble
from veilkit.maskers.pseudonym.permutation import Permutation, walk
from veilkit.maskers.pseudonym.phones import phone
from veilkit.maskers.pseudonym.resident_ids import resident_id

Scheme = Callable[[str, Permutation], str | None]
"""Permutes the valid values of one kind among themselves, and gives None for any other text."""

_NATIONAL_IDS = (resident_id, codes.hk_id, codes.tw_id, codes.us_ssn, codes.us_itin)
# No value is valid under two schemes of one type, which keeps their union one to one.
SCHEMES: dict[str, tuple[Scheme, ...]] = {
    "PHONE": (phone,),
    "CN_ID": (resident_id,),
    "ID_NUMBER": _NATIONAL_IDS,
    "HK_ID": (codes.hk_id,),
    "TW_ID": (codes.tw_id,),
    "US_SSN": (codes.us_ssn, codes.us_itin),
    "US_ITIN": (codes.us_ssn, codes.us_itin),
    "UK_NINO": (codes.uk_nino,),
    "UK_NHS": (codes.uk_nhs,),
    "BANK_CARD": (codes.bank_card,),
    "IBAN": (codes.iban,),
    "CN_USCC": (codes.cn_uscc,),
    "PASSPORT": (codes.passport,),
    "LICENSE_PLATE": (codes.cn_plate,),
    "DEVICE_ID": (hexadecimal, codes.imei),
    "IP": (ip,),
    "MAC": (mac,),
    "BIRTH_DATE": (birth_date,),
    "BIRTH_DAY": (birth_day,),
    "COORDINATE": (coordinate,),
}


def permuter(type: str, maximum: int | None, permutation: Permutation) -> Callable[[str], str]:
    schemes = SCHEMES.get(type, (hexadecimal,))

    def is_invalid(text: str) -> bool:
        return not any(scheme(text, permutation) for scheme in schemes)

    def permute(text: str) -> str:
        for scheme in schemes:
            if new := scheme(text, permutation):
                return new
        # What is not valid must not become valid, or it could meet the pseudonym of a valid value.
        return walk(lambda odd: scramble(odd, permutation), text, is_invalid)

    if maximum is None:
        return permute

    def fits(text: str) -> bool:
        return text.isdecimal() and int(text) <= maximum

    return lambda text: walk(permute, text, fits) if fits(text) else permute(text)
