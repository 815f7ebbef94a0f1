"""Find the column that says whose each row is."""

from collections.abc import Hashable, Sequence

import numpy as np

from veilkit.anonymity.roles import names
from veilkit.anonymity.roles.keys import ColumnValues, follows_people, names_the_subject
from veilkit.core.codes import combine


def person_candidates(
    keys: Sequence[ColumnValues], identifiers: Sequence[ColumnValues], traits: Sequence[ColumnValues]
) -> list[Hashable]:
    """One column if it is clear, several if it is not, and none if no column stands for people.

    `identifiers` hold names, e-mail addresses and the like. `traits` are the table's sexes and ages.
    """
    subjects = [values for values in (*keys, *identifiers) if names_the_subject(values)]
    own_rows = [values for values in subjects if not values.repeats]
    named = [values for values in subjects if values.repeats]
    if confirmed := [values for values in named if follows_people(values, traits)]:
        return _narrowed(confirmed)
    repeating = [
        values
        for values in identifiers
        if values.repeats and values.filled >= 0.9 * len(values.codes) and follows_people(values, traits)
    ]
    # A unique `patient_id` shows that each row is a person. A unique `id` may only number the visits.
    if not all(names.is_bare_id(values.name) for values in own_rows):
        return _narrowed(repeating) or [next(v.name for v in own_rows if not names.is_bare_id(v.name))]
    if named:
        return _narrowed(named)
    unnamed = [values for values in keys if values.repeats and _may_be_people(values, traits)]
    return _narrowed([*unnamed, *repeating]) or [values.name for values in own_rows[:1]]


def _may_be_people(key: ColumnValues, traits: Sequence[ColumnValues]) -> bool:
    """The traits decide. Where they show nothing, only a name such as `ward_id` rules a key out."""
    if (is_person := follows_people(key, traits)) is not None:
        return is_person
    return not (names.is_group(key.name) or names.is_other_person_id(key.name))


def _narrowed(candidates: Sequence[ColumnValues]) -> list[Hashable]:
    """Pick the widest candidate if each of the others only subdivides it, and otherwise keep them all.

    A class with k values of that column then has at least k values of each other candidate too.
    """
    for widest in sorted(candidates, key=lambda values: values.distinct):
        if all(_is_nested(other, widest) for other in candidates):
            return [widest.name]
    return [values.name for values in candidates]


def _is_nested(inner: ColumnValues, outer: ColumnValues) -> bool:
    is_known = (inner.codes >= 0) & (outer.codes >= 0)
    pairs = combine([inner.codes[is_known], outer.codes[is_known]])
    return int(pairs.max(initial=-1)) + 1 == len(np.unique(inner.codes[is_known]))
