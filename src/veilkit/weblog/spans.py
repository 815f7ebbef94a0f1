"""One field of many lines, as positions in the bytes that were read. Nothing is copied until it is needed."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.weblog import kernels
from veilkit.weblog.kernels import Bytes, Integers

Mask = NDArray[np.bool_]

# Clients choose what a log holds, so they must not know where it falls in a hash table.
_SEED = secrets.randbits(62)


class Spans(NamedTuple):
    """They do not overlap. A negative start means that the line lacks the field."""

    data: Bytes
    starts: Integers
    ends: Integers

    @classmethod
    def of(cls, texts: Sequence[str | bytes] | pa.Array) -> Self:
        array = texts if isinstance(texts, pa.Array) else pa.array(texts, pa.large_binary())
        _, offsets, data = array.cast(pa.large_binary()).buffers()
        bounds = np.frombuffer(offsets, np.int64)[array.offset : array.offset + len(array) + 1].copy()
        return cls(as_bytes(memoryview(data or b"")), bounds[:-1], bounds[1:])

    @classmethod
    def absent(cls, count: int) -> Self:
        return cls(as_bytes(b""), np.full(count, -1), np.full(count, -1))

    def __repr__(self) -> str:
        return f"Spans({len(self.starts)})"

    @property
    def found(self) -> Mask:
        return self.starts >= 0

    @property
    def is_empty(self) -> Mask:
        """Logs write a dash for nothing."""
        sizes = self.ends - self.starts
        empty: Mask = ~self.found | (sizes == 0) | ((sizes == 1) & self.begins(b"-"))
        return empty

    def take(self, rows: Integers | Mask | slice) -> "Spans":
        return Spans(self.data, self.starts[rows], self.ends[rows])

    def where(self, chosen: Mask, other: "Spans | None" = None) -> "Spans":
        starts, ends = (other.starts, other.ends) if other else (-1, -1)
        return Spans(self.data, np.where(chosen, self.starts, starts), np.where(chosen, self.ends, ends))

    def begins(self, literal: bytes) -> Mask:
        return self.after(literal).found

    def after(self, literal: bytes) -> "Spans":
        """What follows `literal`, in those that begin with it."""
        starts = np.empty_like(self.starts)
        kernels.skip_literal(self.data, self.starts, self.ends, as_bytes(literal), starts)
        return Spans(self.data, starts, self.ends)

    def split(self, *literals: bytes, optional: bool = False, lists: int = 0) -> list["Spans"]:
        """What is before each literal in turn, and what is after the last. See `kernels.split_at`."""
        out = np.empty((2 * len(literals) + 1, len(self.starts)), np.int64)
        program = as_bytes(b"".join(literals)), np.array(list(map(len, literals)), np.int64), optional, lists
        kernels.split_at(self.data, self.starts, self.ends, *program, out)
        return [Spans(self.data, *bounds) for bounds in zip(out[::2], [*out[1::2], self.ends], strict=True)]

    def integers(self) -> Integers:
        values = np.empty_like(self.starts)
        kernels.read_integers(self.data, self.starts, self.ends, values)
        return values

    def lines(self) -> list[bytes]:
        view = self.data.data
        return [
            bytes(view[start:end])
            for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        ]

    def distinct(self) -> pa.DictionaryArray:
        """The texts, each different one once. What is absent is empty, and a dash is too."""
        values = self.distinct_bytes()
        return pa.DictionaryArray.from_arrays(values.indices, _as_text(values.dictionary), safe=False)

    def distinct_bytes(self) -> pa.DictionaryArray:
        count = len(self.starts)
        slots = np.full(2 << count.bit_length(), -1, np.int32)
        codes, bounds = np.empty(count, np.int32), np.empty(count + 1, np.int64)
        texts = pa.allocate_buffer(len(self.data))
        arguments = _SEED, slots, codes, bounds, np.frombuffer(texts, np.uint8)
        different = kernels.number_texts(self.data, self.starts, self.ends, *arguments)
        buffers = [None, pa.py_buffer(bounds), texts]
        return coded(codes, pa.Array.from_buffers(pa.large_binary(), different, buffers))


def coded(codes: NDArray[np.integer], texts: pa.Array) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(pa.array(codes, pa.int32()), texts, safe=False)


def without_empties(codes: pa.Array, texts: pa.Array) -> pa.DictionaryArray:
    """Null where the text is empty. Masking may have made different texts equal."""
    different = pc.if_else(pc.equal(texts, ""), None, texts).dictionary_encode()
    return pa.DictionaryArray.from_arrays(different.indices.take(codes), different.dictionary, safe=False)


def matches(texts: pa.Array, pattern: str) -> Mask:
    """By RE2. Of a dictionary array, each different text is looked at once."""
    if isinstance(texts, pa.DictionaryArray):
        return np.asarray(matches(texts.dictionary, pattern).take(texts.indices.to_numpy()))
    result: Mask = pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
    return result


def joined(first: Spans, separator: str, second: Spans) -> Spans:
    """Without the separator where the second is empty."""
    texts = [spans.distinct().dictionary_decode() for spans in (first, second)]
    both = pc.binary_join_element_wise(*texts, pa.scalar(separator, pa.large_string()))
    return Spans.of(pc.if_else(second.is_empty, texts[0], both))


def as_bytes(data: bytes | memoryview) -> Bytes:
    """Always read-only, as numba would compile each kernel again for an array that is not."""
    return np.frombuffer(memoryview(data).toreadonly(), np.uint8)


def lines_of(block: memoryview) -> Spans:
    data, count = as_bytes(block), len(block) // 64
    while True:
        starts, ends = np.empty(count, np.int64), np.empty(count, np.int64)
        count = kernels.find_lines(data, starts, ends)
        if count <= len(starts):
            return Spans(data, starts[:count], ends[:count])


def _as_text(values: pa.Array) -> pa.Array:
    """A server logs whatever bytes it was sent. Those that are not UTF-8 are percent-encoded, as in a URL."""
    try:
        return values.cast(pa.large_string())
    except pa.ArrowInvalid:
        return pa.array(map(_percent_encoded, values.to_pylist()), pa.large_string())


def _percent_encoded(value: bytes) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return STRAY_BYTE.sub(
            lambda byte: f"%{ord(byte[0]) & 0xFF:X}", value.decode("ascii", "surrogateescape")
        )
