"""What is written in place of a log's users, and of the personal values in its URLs."""

import re
from hashlib import blake2s
from itertools import filterfalse
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.core.finding import Finding
from veilkit.detect.overlaps import merge_overlaps
from veilkit.maskers.keyed import keyed_digest
from veilkit.maskers.keys import Keys
from veilkit.masking.splicing import Splicer
from veilkit.masking.veil import Veil

_NOTHING = pa.scalar("", pa.large_string())
_REMEMBERED_CHARACTERS = 1 << 25
# A name in a URL has a space in it or is not in ASCII. Looking for names in the rest would only take time.
_MAY_HOLD_WORDS = re.compile(r"[ +\x80-\U0010ffff]|%(?:25)?(?:20|[89A-Fa-fu])|\\[xu]").search


class Privacy(Protocol):
    masks: bool

    def users(self, keys: pa.Array) -> tuple[NDArray[np.int64], pa.Array]:
        """For each key, a number that stands for it alone, and what to call the user."""

    def texts(self, texts: pa.Array) -> pa.Array:
        """URLs and the like, as they may be written."""


class Masking:
    masks = True

    def __init__(self, veil: Veil, keys: Keys) -> None:
        self._veil, self._splicer = veil, Splicer(veil.policy)
        self._digest = keyed_digest(keys, "sessions/user")
        self._seen: set[str] = set()
        self._changed: dict[str, str] = {}
        self._remembered = 0

    def users(self, keys: pa.Array) -> tuple[NDArray[np.int64], pa.Array]:
        """Users store these pseudonyms, so how they are made must never change."""
        numbers = np.frombuffer(b"".join(map(self._digest, keys.to_pylist())), np.int64)[::4].copy()
        # The letter keeps a spreadsheet from taking 1234e567... for a number.
        names = np.full((len(numbers), 17), ord("u"), np.uint8)
        names[:, 1:] = np.frombuffer(numbers.tobytes().hex().encode(), np.uint8).reshape(-1, 16)
        return numbers, pa.array(names.view("S17").ravel()).cast(pa.large_string())

    def texts(self, texts: pa.Array) -> pa.Array:
        """Parameter by parameter: whole URLs are seldom seen twice, but most of their parameters are."""
        several = pc.match_substring_regex(texts, "[?&]")
        marked = pc.replace_substring(texts.filter(several), "?", "\0?", max_replacements=1)
        urls = pc.split_pattern(pc.replace_substring(marked, "&", "\0&"), "\0")
        pieces = pa.concat_arrays([urls.values, pc.if_else(several, "", texts)]).dictionary_encode()
        masked = self._pieces(pieces.dictionary)
        if masked is pieces.dictionary:
            return texts
        masked, count = masked.take(pieces.indices), len(urls.values)
        rejoined = pc.binary_join(pa.ListArray.from_arrays(urls.offsets, masked[:count]), _NOTHING)
        return pc.replace_with_mask(masked[count:], several, rejoined)

    def _pieces(self, texts: pa.Array) -> pa.Array:
        if self._remembered > _REMEMBERED_CHARACTERS:
            self._seen, self._changed, self._remembered = set(), {}, 0
        values = texts.to_pylist()
        new = list(filterfalse(self._seen.__contains__, values))
        self._seen.update(new)
        self._remembered += sum(map(len, new)) + 64 * len(new)
        for value, findings in zip(new, self._find(new) if new else (), strict=True):
            if findings:
                self._changed[value] = self._splicer.splice(value, findings)
        if self._changed.keys().isdisjoint(values):
            return texts
        return pa.array(list(map(self._changed.get, values, values)), pa.large_string())

    def _find(self, values: list[str]) -> list[list[Finding]]:
        scanner = self._veil.masking_scanner
        results = scanner.find(values, ner=False)
        # In a query, + may be a space or itself. Both readings count, and their offsets agree.
        wordy = [at for at, value in enumerate(values) if _MAY_HOLD_WORDS(value)]
        if wordy:
            for at, more in zip(
                wordy, scanner.find([values[at].replace("+", " ") for at in wordy]), strict=True
            ):
                results[at] = merge_overlaps(results[at] + more)
        return results


class Unmasked:
    masks = False

    def users(self, keys: pa.Array) -> tuple[NDArray[np.int64], pa.Array]:
        digests = (blake2s(key.encode(), digest_size=8).digest() for key in keys.to_pylist())
        return np.frombuffer(b"".join(digests), np.int64), keys

    def texts(self, texts: pa.Array) -> pa.Array:
        return texts
