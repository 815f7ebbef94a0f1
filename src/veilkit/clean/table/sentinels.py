"""Find the numbers, such as -999, that stand for a missing value."""

import numpy as np

from veilkit.clean.columns import Floats, finite

# Surveys use 99, 98 and 97, or the like, for "missing", "does not know" and "refused".
_NINES = [10**digits - less for digits in range(2, 10) for less in (1, 2, 3)]
_CODES = [
    *_NINES,
    *(int(digit * count) for digit in "678" for count in range(2, 5)),
    99.9,
    999.9,
    9999.9,
    99.99,
]
_SENTINELS = np.array([9, *_CODES, *(-code for code in _CODES), *range(-9, 0), -32768, 32767, 65535])


def sentinels_among(numbers: Floats) -> Floats:
    """Those usual codes that lie further from the column's other numbers than these do from each other.

    >>> sentinels_among(np.array([31, 45, 999, -1, 70, 99])).tolist()
    [-1, 999]
    """
    numbers = finite(numbers)
    is_code = np.isin(numbers, _SENTINELS)
    rest, (codes, counts) = numbers[~is_code], np.unique(numbers[is_code], return_counts=True)
    if not len(codes) or not len(rest) or not np.ptp(rest):  # or nothing but one value would be left
        return numbers[:0]
    low, high = rest.min(), rest.max()
    is_far = (codes >= high + (high - low)) | (codes <= low - (high - low))
    # Below numbers that are never negative, a code need only stand apart, or be much commoner than they are.
    stands_apart = (low - codes > 1) | (counts >= 3 * np.count_nonzero(rest == low) + 3)
    is_negative = (
        (low >= 0) & (codes < 0) & stands_apart & (np.count_nonzero((codes < 0) & (codes > -10)) <= 3)
    )
    return np.asarray(codes[(is_far & (abs(codes) >= 9)) | is_negative])
