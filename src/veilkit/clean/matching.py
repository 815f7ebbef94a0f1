"""Tell which columns of two tables hold the same thing."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from veilkit.clean.columns import finite, floats
from veilkit.formats.tabular import Table, as_table, as_text
from veilkit.text.words import split_words

_SYNONYMS = {
    "no": "id",
    "num": "id",
    "number": "id",
    "nr": "id",
    "gender": "sex",
    "tel": "phone",
    "mobile": "phone",
}
_MAX_NUMBERS = 20_000
"""Beyond so many different numbers, their spread says more than their overlap."""
_QUANTILES = np.linspace(0.05, 0.95, 19)


class Match(NamedTuple):
    left: Hashable
    right: Hashable
    score: float
    name_score: float
    value_score: float


def match_columns(left: Any, right: Any, threshold: float = 0.5) -> list[Match]:
    """The best pairing of columns, one to one, by name, type and values. Scores run from 0 to 1.

    >>> pairs = match_columns({"student_id": [1, 2], "age": [9, 8]}, {"mark": [70, 80], "stu_id": [2, 3]})
    >>> [(pair.left, pair.right) for pair in pairs]
    [('student_id', 'stu_id')]
    """
    lefts, rights = (
        [_Summary(table, name) for name in table.frame] for table in map(as_table, (left, right))
    )
    matches = [[first.match(second) for second in rights] for first in lefts]
    scores = np.array([[match.score for match in row] for row in matches]).reshape(len(lefts), len(rights))
    pairs = zip(
        *linear_sum_assignment(np.where(scores >= threshold, scores**2, 0), maximize=True), strict=True
    )
    return [matches[row][column] for row, column in pairs if scores[row, column] >= threshold]


class _Summary:
    def __init__(self, table: Table, name: Hashable) -> None:
        self.name, self.kind = name, table.kind(name)
        words = split_words(str(name), numbers=True) or [str(name)]
        self.words = [_SYNONYMS.get(word, word) for word in words]
        cells = table.typed([name])[name].dropna()
        numbers = finite(floats(cells)) if self.kind != "text" else np.empty(0)
        self.quantiles = np.quantile(numbers, _QUANTILES) if len(numbers) else None
        distinct = (
            as_text(cells) if self.kind == "text" else as_text(cells.drop_duplicates().iloc[:_MAX_NUMBERS])
        )
        self.values = pd.Index(distinct.drop_duplicates().str.strip().str.lower().unique())

    def match(self, other: "_Summary") -> Match:
        by_name = _name_score(self.words, other.words)
        fewer, more = sorted((self.values, other.values), key=len)
        sample = fewer[:: len(fewer) // 1000 + 1]
        by_value = float((more.get_indexer(sample) >= 0).mean()) if len(sample) else 0.0
        if self.kind == other.kind and self.quantiles is not None and other.quantiles is not None:
            span = np.ptp([self.quantiles, other.quantiles]) or 1
            by_value = max(by_value, 1 - 2 * float(np.abs(self.quantiles - other.quantiles).mean() / span))
        if by_name == 1:
            score = 0.9 + 0.1 * by_value
        elif by_name:
            score = (0.6 * by_name + 0.3 * by_value + 0.1) * (
                1 if self.kind == other.kind or by_value else 0.5
            )
            score *= 1 if by_name > 0.6 else 0.5
        else:
            # Marks in two subjects share their numbers by chance; words are shared for a reason.
            score = 0.6 * by_value if self.kind == other.kind == "text" and len(fewer) > 2 else 0.3 * by_value
        return Match(self.name, other.name, round(score, 3), round(by_name, 3), round(by_value, 3))


def _name_score(first: list[str], second: list[str]) -> float:
    """Each word of the shorter name must find one in the longer, or first_name would match last_name."""
    if "".join(first) == "".join(second):
        return 1.0
    fewer, more = sorted((first, second), key=len)
    if len(more) > 2 and fewer == ["".join(word[0] for word in more)]:
        return 0.9
    scores = [max(_word_score(word, other) for other in more) for word in fewer]
    return min(0.99, sum(scores) / len(fewer) * (0.4 + 0.6 * len(fewer) / len(more))) if min(scores) else 0.0


def _word_score(first: str, second: str) -> float:
    short, long = sorted((first, second), key=len)
    if short == long:
        return 1.0
    if len(short) < 2 or short.isdigit():
        return 0.0
    if long.startswith(short):
        return 0.9 if len(short) > 2 else 0.6
    # An abbreviation such as qty or amt drops letters, and adds no vowel after its first.
    letters = iter(long)
    is_short_form = (
        short[0] == long[0] and not re.search("[aeiou]", short[2:]) and all(c in letters for c in short)
    )
    return 0.8 if is_short_form and len(short) > 2 else 0.0
