"""Where a word ends, in the scripts that put spaces between their words."""

import re

# Latin to Sinhala, Georgian, and the Latin and Greek letters with several accents. Thai has no spaces.
is_spaced = re.compile("[\0-\u0dff\u10a0-\u10ff\u1e00-\u1fff]+").fullmatch


def splits_word(text: str, offset: int, digits: bool = False) -> bool:
    """Whether there is a letter on each side of `offset`. With `digits`, those count as letters.

    >>> splits_word("Nguyễn", 4), splits_word("张三", 1), splits_word("ann1", 3), splits_word("ann1", 3, True)
    (True, False, False, True)
    """
    pair = text[offset - 1 : offset + 1] if offset else ""
    return len(pair) == 2 and (pair.isalnum() if digits else pair.isalpha()) and bool(is_spaced(pair))
