"""UUIDs, MAC addresses and hashes stay hexadecimal."""

import re

from veilkit.core.checksums import compact
from veilkit.maskers.pseudonym.permutation import Permutation, walk
from veilkit.maskers.spelling import relayout

_HEX = "[0-9a-f]"
_is_written = re.compile(
    rf"\{{?{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}\}}?|(?:{_HEX}{{2}}[:-]){{5}}(?:{_HEX}{{2}}[:-]){{0,2}}{_HEX}{{2}}"
    rf"|(?:{_HEX}{{4}}[.-]){{2}}{_HEX}{{4}}|{_HEX}{{16}}|{_HEX}{{24}}|{_HEX}{{32}}|{_HEX}{{40}}|{_HEX}{{64}}",
    re.IGNORECASE | re.ASCII,
).fullmatch
_is_bare_mac = re.compile(r"[0-9A-Fa-f]{12}").fullmatch
# By length: the digit with a MAC's multicast and local bits, and a UUID's version and variant.
_KEPT = {12: (1,), 32: (12, 16)}


def hexadecimal(text: str, permutation: Permutation) -> str | None:
    return _permute(text, permutation) if _is_written(text) else None


def mac(text: str, permutation: Permutation) -> str | None:
    return _permute(text, permutation) if _is_written(text) or _is_bare_mac(text) else None


def _permute(text: str, permutation: Permutation) -> str | None:
    old = compact(text)
    kept = _KEPT.get(len(old), ())
    body = "".join([digit for place, digit in enumerate(old) if place not in kept])
    if text.isdigit() or (old.isdigit() and len(old) != 32):
        return None  # all digits, so it is permuted as a plain number
    if body.isdigit():
        body = permutation.digits(body, "hex")
    else:
        size, layout = 16 ** len(body), f"0{len(body)}X"
        body = walk(
            lambda digits: format(permutation.below(size, "hex")(int(digits, 16)), layout),
            body,
            lambda digits: not digits.isdigit(),
        )
    for place in kept:
        body = body[:place] + old[place] + body[place:]
    new = relayout(body, text.upper())
    return new if text.isupper() else new.lower()
