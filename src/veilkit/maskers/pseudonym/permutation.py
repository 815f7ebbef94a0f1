"""Keyed one-to-one maps of numbers: FF1 (NIST SP 800-38G), and a shuffle for domains too small for it."""

from array import array
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import shake_256
from struct import unpack
from typing import TypeVar

from fastfpe import ff1

from veilkit.maskers.keys import Keys

T = TypeVar("T")
Cipher = Callable[[str, str, str], str]
"""FF1 with its key: from a tweak in hex, an alphabet and numerals, to as many numerals."""

_NUMERALS = "0123456789abcdef"
_DECIMAL = _NUMERALS[:10]
_FF1_MINIMUM = 10**6
_LARGEST_SHUFFLE = 10**5
_CYCLED_BELOW = 10**7


class Permutation:
    """A keyed permutation. With `backwards` it is the inverse, which undoes any scheme built on it."""

    def __init__(self, keys: Keys, backwards: bool = False) -> None:
        key = keys.derive("pseudonym/ff1").hex()
        self._encrypt: Cipher = partial(ff1.encrypt, key)
        self._decrypt: Cipher = partial(ff1.decrypt, key)
        self._cipher: Cipher = self._decrypt if backwards else self._encrypt
        self._step = -1 if backwards else 1
        self._shuffle_key = keys.derive("pseudonym/shuffle")
        self.below = lru_cache(maxsize=512)(self._below)
        """From a size and a tweak, the permutation of the numbers below that size."""

    def digits(self, digits: str, tweak: str) -> str:
        """Permute a string of six or more digits, keeping its length."""
        return self._cipher(tweak.encode().hex(), _DECIMAL, digits)

    def _below(self, size: int, tweak: str) -> Callable[[int], int]:
        tweak = f"{tweak}/{size}"
        if size <= _LARGEST_SHUFFLE:
            return self._shuffled(size, tweak).__getitem__
        if size >= _CYCLED_BELOW:
            return _within(size, tweak, self._cipher)
        # A random permutation maps about one value to itself, and in a small domain that is a real person's.
        # Encrypting, adding one and decrypting makes a single cycle, which moves every value.
        there, back = _within(size, tweak, self._encrypt), _within(size, tweak, self._decrypt)
        return lambda number: back((there(number) + self._step) % size)

    def _shuffled(self, size: int, tweak: str) -> "array[int]":
        """Put the whole domain in a keyed order, and map each number to the next."""
        stream = shake_256(self._shuffle_key + tweak.encode()).digest(8 * size)
        order = sorted(range(size), key=unpack(f">{size}Q", stream).__getitem__)
        successors = array("i", order)
        for number, successor in zip(order, order[self._step :] + order[: self._step], strict=True):
            successors[number] = successor
        return successors


def walk(step: Callable[[T], T], start: T, accept: Callable[[T], object]) -> T:
    """Repeat `step` until the result is accepted. This cycle walking permutes the accepted values."""
    value = step(start)
    while not accept(value):
        value = step(value)
    return value


def _within(size: int, tweak: str, cipher: Cipher) -> Callable[[int], int]:
    """Walk in the radix whose domain fits `size` most tightly, as that takes the fewest steps."""
    largest = max(size, _FF1_MINIMUM) - 1
    lengths = {(16, "x"): len(f"{largest:x}"), (10, "d"): len(f"{largest:d}"), (2, "b"): largest.bit_length()}
    (radix, code), length = min(lengths.items(), key=lambda item: item[0][0] ** item[1])
    layout, cipher_of = f"0{length}{code}", partial(cipher, tweak.encode().hex(), _NUMERALS[:radix])

    def permute(number: int) -> int:
        numerals = cipher_of(format(number, layout))
        while (number := int(numerals, radix)) >= size:
            numerals = cipher_of(numerals)
        return number

    return permute
