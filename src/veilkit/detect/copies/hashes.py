"""Millions of keys, kept as 64-bit hashes, and searched for in text with NumPy.

An automaton would take some 400 bytes for each key, and could not grow while a pipe is read. This takes
about 20, and holds no value.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from veilkit.detect.copies.keys import SEPARATORS, TO_LOWER, encoded

Hashes = NDArray[np.uint64]
Tags = NDArray[np.uint32]
Offsets = NDArray[np.intp]

SHORTEST_KEY = 4
"""In bytes. Shorter keys can be looked up, and are not searched for."""

_SEARCHED = np.uint32(1 << 31)
"""Set in the stored tag of a key that is searched for."""
_BLOCK_CHARS = 1 << 17
_LARGEST_RUN = 1 << 22
_LARGEST_FILTER_BITS = 27
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)

_SEPARATOR, _SMALL, _CAPITAL, _DIGIT, _WALL, _FIRST_BYTE, _LATER_BYTE = range(7)


def _class_of(byte: int) -> int:
    if byte >= 0x80:
        return _FIRST_BYTE if byte >= 0xC0 else _LATER_BYTE
    if byte in SEPARATORS:
        return _SEPARATOR
    if chr(byte).isalpha():
        return _SMALL if chr(byte).islower() else _CAPITAL
    return _DIGIT if chr(byte).isdigit() else _WALL


_CLASSES = bytes(map(_class_of, range(256)))


class HashedKeys:
    """Maps keys to tags: positive numbers of 31 bits. A key that is added twice keeps its larger tag."""

    def __init__(self) -> None:
        self.changes = 0
        """How often a key was added, or got a larger tag."""
        self._runs: list[tuple[Hashes, Tags]] = []
        self._longest = 0
        # A search tests each word's first 4, 8, 16... bytes against a filter, and so skips most words.
        self._prefixes: list[NDArray[np.uint32]] = []
        self._filter = np.zeros(0, bool)
        self._prefixes_in_filter = 0
        self._has_short_keys = False

    def add(self, keys: bytes, tags: Sequence[int], counts: Sequence[int], are_searched: bytes) -> None:
        """`keys` are joined by NUL. Each tag is for the next `count` of them, and each key has a flag."""
        is_searched = np.frombuffer(are_searched, bool)
        words, starts, lengths = _split(keys)
        hashes = _hashes(words, starts, lengths)
        is_new = self._insert(hashes, np.repeat(np.array(tags, np.uint32), counts) | is_searched * _SEARCHED)
        searched = np.flatnonzero(is_new & is_searched & (lengths >= SHORTEST_KEY))
        starts, lengths = starts[searched], lengths[searched]
        self._longest = max(self._longest, int(lengths.max(initial=0)))
        short = starts[lengths < 8]
        self._has_short_keys |= bool(short.size)
        prefixes, size = [_prefixes(words, short, SHORTEST_KEY)], 8
        while (some := starts[lengths >= size]).size:
            prefixes.append(_prefixes(words, some, size))
            size *= 2
        self._prefixes.append((np.concatenate(prefixes) * _MULTIPLIER >> np.uint64(32)).astype(np.uint32))

    def absorb(self, other: "HashedKeys", new_tags: dict[int, int]) -> None:
        old = np.array(sorted(new_tags), np.uint32)
        new = np.array([new_tags[tag] for tag in old.tolist()], np.uint32)
        changes = self.changes
        for hashes, tags in other._runs:
            self._insert(hashes, new[old.searchsorted(tags & ~_SEARCHED)] | tags & _SEARCHED)
        if self.changes > changes:
            self._prefixes += other._prefixes
            self._longest = max(self._longest, other._longest)
            self._has_short_keys |= other._has_short_keys

    def tags_of(self, keys: bytes) -> list[int]:
        """0 for a key that was never added."""
        return list((self._lookup(_hashes(*_split(keys))) & ~_SEARCHED).tolist())

    def occurrences(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The start, end and tag of each stretch of whole words that has one of the keys."""
        if not self._longest:
            return
        self._update_filter()
        # Separators make a copy longer than its key.
        overlap = 3 * self._longest
        for offset in range(0, len(text), _BLOCK_CHARS):
            for start, end, tag in self._in_block(encoded(text[offset : offset + _BLOCK_CHARS + overlap])):
                if start < _BLOCK_CHARS:
                    yield offset + start, offset + end, tag

    def _in_block(self, data: bytes) -> Iterator[tuple[int, int, int]]:
        classes = np.frombuffer(data.translate(_CLASSES), np.uint8)
        squeezed = data.translate(TO_LOWER, SEPARATORS)
        words, bounds = _words(squeezed), _word_bounds(classes, len(squeezed))
        starts, ends = self._candidates(words, bounds)
        tags = self._lookup(_hashes(words, starts, ends - starts))
        if not (found := np.flatnonzero(tags & _SEARCHED)).size:
            return iter(())
        in_data = np.flatnonzero(classes)
        characters = np.cumsum(classes != _LATER_BYTE)
        firsts, lasts = characters[in_data[starts[found]]], characters[in_data[ends[found] - 1]]
        return zip((firsts - 1).tolist(), lasts.tolist(), (tags[found] & ~_SEARCHED).tolist(), strict=True)

    def _candidates(self, words: Hashes, bounds: Offsets) -> tuple[Offsets, Offsets]:
        """The stretches, from one word bound to a later one, that start as some key of their length does."""
        starts, stretches, size = bounds[:-1], [(bounds[:0], bounds[:0])], 8
        first_bytes = words.take(starts)
        if self._has_short_keys:
            stretches.append(
                _stretches(starts[self._pass(first_bytes & _LOW_BYTES[SHORTEST_KEY])], bounds, SHORTEST_KEY)
            )
        starts = starts[self._pass(first_bytes)]
        while starts.size:
            stretches.append(_stretches(starts, bounds, size))
            size *= 2
            starts = starts[starts + size <= bounds[-1]]
            starts = starts[self._pass(_prefixes(words, starts, size))]
        all_starts, all_ends = zip(*stretches, strict=True)
        return np.concatenate(all_starts), np.concatenate(all_ends)

    def _pass(self, prefixes: Hashes) -> Offsets:
        """The positions of the prefixes that some key may have."""
        slots = prefixes * _MULTIPLIER
        slots >>= np.uint64(65 - self._filter.size.bit_length())
        return np.flatnonzero(self._filter.take(slots.view(np.int64), mode="wrap"))

    def _update_filter(self) -> None:
        """It is kept at most 1/64 full, while that fits in its largest size."""
        if self._prefixes_in_filter == len(self._prefixes):
            return
        bits = min(sum(map(len, self._prefixes)).bit_length() + 6, _LARGEST_FILTER_BITS)
        if self._filter.size < 1 << bits:
            self._filter, self._prefixes_in_filter = np.zeros(1 << max(bits, 16), bool), 0
        for prefixes in self._prefixes[self._prefixes_in_filter :]:
            self._filter[prefixes >> np.uint32(33 - self._filter.size.bit_length())] = True
        while len(self._prefixes) > 1 and len(self._prefixes[-2]) <= len(self._prefixes[-1]) < _LARGEST_RUN:
            self._prefixes[-2:] = [np.concatenate(self._prefixes[-2:])]
        self._prefixes_in_filter = len(self._prefixes)

    def _lookup(self, hashes: Hashes) -> Tags:
        found = np.zeros(hashes.size, np.uint32)
        for known, tags in self._runs:
            places = np.minimum(known.searchsorted(hashes), known.size - 1)
            np.maximum(found, tags[places] * (known[places] == hashes), out=found)
        return found

    def _insert(self, hashes: Hashes, tags: Tags) -> NDArray[np.bool_]:
        """Hashes are kept in sorted runs, which merge as they reach one size. Returns which ones were new."""
        order = hashes.argsort()  # sorted, they are much quicker to look up
        order = order[self._lookup(hashes[order]) < tags[order]]
        is_new = np.zeros(hashes.size, bool)
        is_new[order] = True
        if order.size:
            self.changes += order.size
            runs = self._runs
            runs.append(_without_repeats(hashes[order], tags[order]))
            while len(runs) > 1 and runs[-2][0].size <= min(2 * runs[-1][0].size, _LARGEST_RUN):
                last, earlier = runs.pop(), runs.pop()
                all_hashes, all_tags = (
                    np.concatenate([earlier[0], last[0]]),
                    np.concatenate([earlier[1], last[1]]),
                )
                order = all_hashes.argsort(kind="stable")
                runs.append(_without_repeats(all_hashes[order], all_tags[order]))
        return is_new


def _without_repeats(sorted_hashes: Hashes, tags: Tags) -> tuple[Hashes, Tags]:
    firsts = np.flatnonzero(np.concatenate(([True], sorted_hashes[1:] != sorted_hashes[:-1])))
    if firsts.size == tags.size:
        return sorted_hashes, tags
    return sorted_hashes[firsts], np.maximum.reduceat(tags, firsts)


def _words(data: bytes) -> Hashes:
    """For each offset, the eight bytes that start there."""
    return np.ndarray(len(data) + 1, "<u8", data + bytes(8), strides=(1,))


def _split(keys: bytes) -> tuple[Hashes, Offsets, Offsets]:
    ends = np.flatnonzero(np.frombuffer(keys + b"\0", np.uint8) == 0)
    starts = np.concatenate(([0], ends[:-1] + 1))
    return _words(keys), starts, ends - starts


def _word_bounds(classes: NDArray[np.uint8], end: int) -> Offsets:
    """Where words start in a text without its separators, and where it ends.

    A word is a run of letters, a run of digits, or one character beyond ASCII. A capital after a small
    letter starts a word too.
    """
    is_kept = classes != _SEPARATOR
    is_start = is_kept & (classes != _LATER_BYTE)
    is_start[1:] &= classes[1:] != classes[:-1]
    is_start[1:] &= (classes[1:] != _SMALL) | (classes[:-1] != _CAPITAL)
    marks = (is_kept.view(np.uint8) + is_start.view(np.uint8)).tobytes().translate(None, b"\0")
    return np.append(np.flatnonzero(np.frombuffer(marks, np.uint8) == 2), end)


def _stretches(starts: Offsets, bounds: Offsets, size: int) -> tuple[Offsets, Offsets]:
    """Each start with each bound that lies at least `size` further on, and less than twice that."""
    firsts = bounds.searchsorted(starts + size)
    counts = bounds.searchsorted(starts + 2 * size) - firsts
    ends = np.arange(counts.sum()) + np.repeat(firsts - (counts.cumsum() - counts), counts)
    return np.repeat(starts, counts), bounds[ends]


def _prefixes(words: Hashes, starts: Offsets, size: int) -> Hashes:
    """A long prefix is known by its first and last eight bytes."""
    if size <= 8:
        first_bytes: Hashes = words[starts] & _LOW_BYTES[size]
        return first_bytes
    return _mixed(words[starts]) ^ words[starts + (size - 8)]


def _hashes(words: Hashes, starts: Offsets, lengths: Offsets) -> Hashes:
    hashes = _mixed(lengths.astype(np.uint64))
    unfinished, offset = np.arange(starts.size), 0
    while unfinished.size:
        left = lengths[unfinished] - offset
        next_bytes = words[starts[unfinished] + offset] & _LOW_BYTES[np.minimum(left, 8)]
        hashes[unfinished] = _mixed(_mixed(hashes[unfinished] ^ next_bytes))
        unfinished, offset = unfinished[left > 8], offset + 8
    return hashes


def _mixed(numbers: Hashes) -> Hashes:
    product = numbers * _MULTIPLIER
    product ^= product >> np.uint64(32)
    return product
