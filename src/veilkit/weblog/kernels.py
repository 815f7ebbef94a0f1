"""The loops over bytes and times, compiled on first use and cached on disk.

Each takes the positions of one field in many lines. A negative position marks a line that has already
failed to parse, and stays negative.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from veilkit.core.compiling import compiler

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]
Codes = NDArray[np.int32]

NO_TIME = np.iinfo(np.int64).min
"""The number that NumPy keeps for NaT. Times are microseconds since 1970, in UTC."""

_memchr = types.ExternalFunction("memchr", types.intp(types.intp, types.intc, types.uintp))
_memcmp = types.ExternalFunction("memcmp", types.intc(types.intp, types.intp, types.uintp))
_memmove = types.ExternalFunction("memmove", types.intp(types.intp, types.intp, types.uintp))
_ODD = np.uint64(0x9E3779B97F4A7C15)
_QUOTE, _BACKSLASH, _SPACE, _COMMA, _DASH, _ZERO = b'"\\ ,-0'
_MONTHS = np.array(
    [int.from_bytes(name) for name in b"jan feb mar apr may jun jul aug sep oct nov dec".split()]
)
_TIME_SHAPE = np.frombuffer(b"00/???/0000:00:00:00 ?0000", np.uint8)


_compiled = compiler(nogil=True)


@_compiled
def find_lines(data: Bytes, starts: Integers, ends: Integers) -> int:
    """Fill in where each line is, less blanks and NULs at its ends, and return how many there are.

    If there are more than the arrays have room for, the rest are only counted.
    """
    base, size, count, start = np.intp(data.ctypes.data), len(data), 0, 0
    while start < size:
        found = _memchr(base + start, 10, size - start)
        end = found - base if found else size
        following = end + 1
        while start < end and data[start] <= _SPACE:
            start += 1
        while start < end and data[end - 1] <= _SPACE:
            end -= 1
        # Files that were joined keep their byte-order marks.
        if end - start >= 3 and data[start] == 0xEF and data[start + 1] == 0xBB and data[start + 2] == 0xBF:
            start += 3
        if count < len(starts):
            starts[count], ends[count] = start, end
        count, start = count + 1, following
    return count


@_compiled
def split_at(
    data: Bytes,
    starts: Integers,
    ends: Integers,
    literals: Bytes,
    sizes: Integers,
    optional: bool,
    lists: int,
    out: Integers,
) -> None:
    """Fill in the start and the end of the field before each literal in turn, and then the start of the rest.

    If the last literal is `optional` and absent, its field takes the rest. An escaped quote is no quote
    and, in the first `lists` fields, a space after a comma is no space.
    """
    base = np.intp(data.ctypes.data)
    for line in range(len(starts)):
        start, end, literal = starts[line], ends[line], 0
        for field in range(len(sizes)):
            first, size = literals[literal], sizes[field]
            at, last, stop = start, end - size, -1
            while 0 <= at <= last:
                found = _memchr(base + at, first, last + 1 - at)
                if not found:
                    break
                at = before = found - base
                matched = 1
                while first == _QUOTE and before > start and data[before - 1] == _BACKSLASH:
                    before -= 1
                while matched < size and data[at + matched] == literals[literal + matched]:
                    matched += 1
                listed = field < lists and first == _SPACE and at > start and data[at - 1] == _COMMA
                if matched == size and (at - before) & 1 == 0 and not listed:
                    stop = at
                    break
                at += 1
            takes_rest = optional and field == len(sizes) - 1
            out[2 * field, line] = start if stop >= 0 or takes_rest else -1
            out[2 * field + 1, line] = stop if stop >= 0 else end
            start, literal = stop + size if stop >= 0 else -1, literal + size
        out[-1, line] = start


@_compiled
def skip_literal(data: Bytes, starts: Integers, ends: Integers, literal: Bytes, out: Integers) -> None:
    """Where the rest starts, in those that begin with `literal`."""
    for line in range(len(starts)):
        at, matched = starts[line], 0
        fits = 0 <= at <= ends[line] - len(literal)
        while fits and matched < len(literal):
            fits = data[at + matched] == literal[matched]
            matched += 1
        out[line] = at + matched if fits else -1


@intrinsic  # type: ignore[untyped-decorator]
def _eight_bytes(typing: Any, address: Any) -> Any:
    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(types.uint64).as_pointer()
        return builder.load(builder.inttoptr(arguments[0], pointer), align=1)

    return types.uint64(types.intp), load


@_compiled
def number_texts(
    data: Bytes,
    starts: Integers,
    ends: Integers,
    seed: int,
    slots: Codes,
    codes: Codes,
    bounds: Integers,
    texts: Bytes,
) -> int:
    """Give equal spans equal codes, copy each different one to `texts`, and return how many there are.

    `slots` is a hash table, full of -1, whose size is a power of two. A dash counts as empty.
    """
    base, copies, count = np.intp(data.ctypes.data), np.intp(texts.ctypes.data), 0
    bounds[0] = 0
    for line in range(len(starts)):
        start, size = starts[line], ends[line] - starts[line]
        if start < 0 or (size == 1 and data[start] == _DASH):
            start = size = 0
        # A visitor's requests come in runs.
        code = codes[line - 1] if line else -1
        slot = -1
        while (
            code < 0
            or bounds[code + 1] - bounds[code] != size
            or _memcmp(copies + bounds[code], base + start, size)
        ):
            if slot < 0:
                mixed = np.uint64(seed + size)
                for at in range(start, start + size - 8, 8):
                    mixed = (mixed ^ _eight_bytes(base + at)) * _ODD
                    mixed ^= mixed >> np.uint64(32)
                if size >= 8:
                    mixed ^= _eight_bytes(base + start + size - 8)
                for at in range(start, start + size if size < 8 else start):
                    mixed = (mixed ^ np.uint64(data[at])) * _ODD
                slot = int(np.int64(((mixed ^ (mixed >> np.uint64(32))) * _ODD) >> np.uint64(32)))
            slot = (slot + 1) & (len(slots) - 1)
            code = slots[slot]
            if code < 0:
                code = slots[slot] = count
                _memmove(copies + bounds[count], base + start, size)
                bounds[count + 1] = bounds[count] + size
                count += 1
                break
        codes[line] = code
    return count


@_compiled
def read_integers(data: Bytes, starts: Integers, ends: Integers, out: Integers) -> None:
    """-1 for anything but 1 to 18 digits."""
    for line in range(len(starts)):
        value = 0 if starts[line] >= 0 and 0 < ends[line] - starts[line] <= 18 else -1
        at = starts[line]
        while value >= 0 and at < ends[line]:
            digit = int(np.int64(data[at])) - _ZERO
            value = value * 10 + digit if 0 <= digit <= 9 else -1
            at += 1
        out[line] = value


@_compiled
def read_apache_times(data: Bytes, starts: Integers, ends: Integers, out: Integers) -> None:
    """Times such as `10/Oct/2000:13:55:36 -0700`; NO_TIME for anything else."""
    base, previous = np.intp(data.ctypes.data), -1
    for line in range(len(starts)):
        at, out[line] = starts[line], NO_TIME
        if at < 0 or ends[line] - at != len(_TIME_SHAPE):
            continue
        if previous >= 0 and not _memcmp(base + at, base + starts[previous], len(_TIME_SHAPE)):
            out[line] = out[previous]
            continue
        previous = line
        digits, fits = 0, True
        for place in range(len(_TIME_SHAPE)):
            byte, wanted = int(np.int64(data[at + place])), _TIME_SHAPE[place]
            if wanted == _ZERO:
                fits &= 0 <= byte - _ZERO <= 9
                digits = digits * 10 + byte - _ZERO
            elif wanted != ord("?"):
                fits &= byte == wanted
        name = np.int64(data[at + 3]) << 16 | np.int64(data[at + 4]) << 8 | np.int64(data[at + 5]) | 0x202020
        month = 1
        while month <= 12 and _MONTHS[month - 1] != name:
            month += 1
        day, year = digits // 10**14, digits // 10**10 % 10**4
        hour, minute, second = digits // 10**8 % 100, digits // 10**6 % 100, digits // 10**4 % 100
        zone_hours, zone_minutes, sign = digits // 100 % 100, digits % 100, 44 - np.int64(data[at + 21])
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        month_days = 28 + leap if month == 2 else 30 + (month + month // 8) % 2
        fits &= month <= 12 and 1 <= day <= month_days and year > 0 and sign * sign == 1
        if fits and hour < 24 and minute < 60 and second <= 60 and zone_hours < 24 and zone_minutes < 60:
            # Counted from March, a year ends with its leap day.
            year -= month < 3
            days = (
                365 * year + year // 4 - year // 100 + year // 400 + (153 * ((month + 9) % 12) + 2) // 5 + day
            )
            minutes = (days - 719_469) * 1440 + hour * 60 + minute - sign * (zone_hours * 60 + zone_minutes)
            out[line] = (minutes * 60 + second) * 1_000_000


@_compiled
def mark_wlp_openings(times: Integers, user_ends: Integers, timeout: int, opens: NDArray[np.bool_]) -> None:
    """WLP. `times` are sorted within each user, and `user_ends` says where each user's stop."""
    first = 0
    for end in user_ends:
        while first < end:
            opens[first] = True
            limit, low, high = times[first] + timeout, first + 1, end
            while low < high:
                middle = (low + high) // 2
                if times[middle] <= limit:
                    low = middle + 1
                else:
                    high = middle
            first = low
