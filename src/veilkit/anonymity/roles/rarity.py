"""Find the columns of codes, dates and texts whose values are so rare that they single rows out."""

from collections.abc import Callable

import numpy as np

from veilkit.anonymity import measures
from veilkit.anonymity.columns import Coded
from veilkit.anonymity.roles import names
from veilkit.anonymity.roles.keys import ColumnValues, have_one_length

_FEWEST_CODES, _FEWEST_TEXTS = 5, 10
"""A column needs this many rare values to count, as any small table has a few."""
_FEW_PEOPLE = 5


def is_near_unique(
    values: ColumnValues, person: Coded | None, mask: Callable[[list[str]], list[str]]
) -> bool:
    """True if a column's values are rare enough to single rows out.

    Measurements never count, though they single rows out too, since they are what a release is for.
    """
    is_code = values.are_codes or _are_numeric_codes(values)
    if (values.kind == "number" and not is_code) or values.distinct < _FEWEST_CODES:
        return False
    people = values.counts
    if person:
        people = measures.distinct(measures.tally(values.codes + 1, person.codes))[1:]
    # One filler such as "none" in most rows does not make the other values less telling.
    others = np.arange(values.distinct) != people.argmax()
    rows, people = values.counts[others], people[others]
    alone = np.count_nonzero(people == 1)
    if is_code:
        is_shared_by_few = len(rows) >= _FEWEST_TEXTS and rows[people < _FEW_PEOPLE].sum() * 2 >= rows.sum()
        return bool(
            is_shared_by_few or (alone >= _FEWEST_CODES and rows[people == 1].sum() * 3 >= rows.sum())
        )
    if alone < _FEWEST_TEXTS or rows[people == 1].sum() * 3 < rows.sum():
        return False
    # Notes may differ only in a phone number or the like, and then they are alike once they are masked.
    texts = values.texts.to_pylist()
    return values.kind != "text" or len(set(mask(texts))) * 2 > len(texts)


def _are_numeric_codes(values: ColumnValues) -> bool:
    numbers, name = values.whole_numbers, values.name
    if numbers is None or not len(numbers) or names.is_amount(name):
        return False
    return names.may_be_id(name) or have_one_length(numbers, 5, 0.95)
