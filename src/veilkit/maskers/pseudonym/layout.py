"""Permute any text within its layout: digit for digit, letter for letter, Chinese character for another."""

from bisect import bisect_right
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from unicodedata import ucd_3_2_0

from veilkit.core.checksums import compact
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.spelling import relayout

_BLOCK = 128
_HAN = range(0x4E00, 0x9FA6)
_CODECS = ("gb2312", "gbk", "big5", "cp1252")
# A number never crosses one of these bounds, so it fits every integer type that the original fits.
_BOUNDS = sorted(
    [10**power for power in range(21)] + [2**power for power in (7, 8, 15, 16, 23, 24, 31, 32, 63, 64)]
)


def scramble(text: str, permutation: Permutation) -> str:
    """Separators, case, and whether the first digit is a zero, are kept."""
    number = compact(text)
    if not (text.isascii() and number.isdigit()):
        return permute_characters(text, permutation, "")
    if number[0] == "0" or len(number) > 20:
        return relayout(number[0] + permute_characters(number[1:], permutation, number[0]), text)
    place = bisect_right(_BOUNDS, int(number))
    low, high = _BOUNDS[place - 1 : place + 1]
    return relayout(str(low + permutation.below(high - low, "number")(int(number) - low)), text)


def permute_characters(text: str, permutation: Permutation, tweak: str) -> str:
    """Read the text as one number with a radix for each place, and permute that."""
    if len(text) > _BLOCK:
        starts = range(0, len(text), _BLOCK)
        return "".join([permute_characters(text[at : at + _BLOCK], permutation, tweak) for at in starts])
    places = list(map(_place, text))
    number, size = 0, 1
    for alphabet, index in places:
        number = number * len(alphabet) + index
        size *= len(alphabet)
    number = permutation.below(size, tweak)(number)
    characters = []
    for alphabet, _ in reversed(places):
        number, index = divmod(number, len(alphabet))
        characters.append(alphabet[index])
    return "".join(reversed(characters))


@lru_cache(maxsize=1 << 15)
def _place(char: str) -> tuple[str, int]:
    """The characters that may stand for this one, and its position among them."""
    code = ord(char)
    if char.isascii():
        alphabet = next((one for one in (digits, ascii_uppercase, ascii_lowercase) if char in one), char)
    elif ucd_3_2_0.category(char).startswith(("P", "Z", "Cc", "Cf")):
        alphabet = char
    else:
        alphabet = _alphabets(_HAN if code in _HAN else range(code & -128, (code | 127) + 1))[_kind(char)]
    return alphabet, alphabet.index(char)


@cache
def _alphabets(codes: range) -> dict[tuple[object, ...], str]:
    alphabets: dict[tuple[object, ...], list[str]] = {}
    for code in codes:
        if codes == _HAN or code not in _HAN:
            alphabets.setdefault(_kind(chr(code)), []).append(chr(code))
    return {kind: "".join(characters) for kind, characters in alphabets.items()}


def _kind(char: str) -> tuple[object, ...]:
    """Characters of one kind exist in the same encodings. Unicode 3.2 is the same in every Python."""
    return ucd_3_2_0.category(char), *(bool(char.encode(codec, "ignore")) for codec in _CODECS)
