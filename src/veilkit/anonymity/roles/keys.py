"""Find, by their values, the columns that number rows or people and so link them to other exports."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.anonymity.columns import Floats
from veilkit.anonymity.roles import names
from veilkit.core.codes import Codes
from veilkit.formats.tabular import Table

_ENOUGH_VALUES = 8
"""A column needs this many different values before any pattern in them means something."""
_MANY_VALUES = 10
_FEW_PEOPLE, _MANY_PEOPLE = 5, 12
_LABEL_ROWS = 5
_SAMPLE = 1000
_MOST_PAIRS = 20_000
_CODE = r"^[\pL\d][-\pL\d_/#:.]*( [-\pL\d_/#:.]+)?$"
"""One word or two. It must also hold a digit."""


class ColumnValues:
    """The different values of one column."""

    def __init__(self, table: Table, name: Hashable) -> None:
        self.name, self.kind = name, table.kind(name)
        self.is_first = name == table.frame.columns[0]
        self._table = table

    @cached_property
    def codes(self) -> Codes:
        """Each row's value, or -1 for a gap. Letter case and outer spaces make no new value."""
        texts, codes, _, is_gap = self._table.distinct(self.name)
        folded = pc.if_else(is_gap, None, pc.utf8_lower(texts)).dictionary_encode()
        return np.asarray(folded.indices.fill_null(-1).to_numpy()[codes])

    @cached_property
    def counts(self) -> Codes:
        return np.bincount(self.codes + 1)[1:]

    @property
    def filled(self) -> int:
        return int(self.counts.sum())

    @property
    def distinct(self) -> int:
        return len(self.counts)

    @property
    def repeats(self) -> bool:
        return self.distinct < self.filled

    @cached_property
    def whole_numbers(self) -> Floats | None:
        """In the order of the rows and without gaps, or None if the column holds anything else."""
        if self.kind != "number":
            return None
        frame = self._table.frame
        if frame[self.name].dtype.kind in "iuf":
            numbers: Floats = frame[self.name].dropna().to_numpy(np.float64)
        else:
            texts, codes, _, is_gap = self._table.distinct(self.name)
            if not pc.all(pc.match_substring_regex(texts.filter(~is_gap), r"^\d+(\.0)?$")).as_py():
                return None
            numbers = (
                pc.if_else(is_gap, None, texts).cast(pa.float64()).to_numpy(False)[codes[~is_gap[codes]]]
            )
        is_whole = np.isfinite(numbers).all() and (numbers == np.floor(numbers)).all()
        return numbers if is_whole and numbers.min(initial=0) >= 0 else None

    @cached_property
    def levels(self) -> Floats:
        """Each row's number or, in any other column, its code. NaN for a gap."""
        if self.kind == "number":
            return np.nan_to_num(self._table.numbers(self.name).to_numpy(), nan=np.nan, posinf=0, neginf=0)
        return np.where(self.codes < 0, np.nan, self.codes)

    @cached_property
    def texts(self) -> pa.Array:
        """Some of the different values."""
        texts, _, _, is_gap = self._table.distinct(self.name)
        return texts.filter(~is_gap)[:: len(texts) // _SAMPLE + 1]

    @cached_property
    def are_codes(self) -> bool:
        """Such as `ST1-04-1000` or `000123`. Bands such as `20-29`, and a release's ranges, are not."""
        if self.kind != "text" or not len(self.texts):
            return False
        is_code = pc.and_not(
            pc.and_(pc.match_substring_regex(self.texts, _CODE), pc.match_substring_regex(self.texts, r"\d")),
            pc.match_substring_regex(self.texts, r"\.\.|^\d{1,3}-\d{1,3}$|^\d+\.\d+$|^\d{4}-\d\d$"),
        )
        return bool(is_code.to_numpy(False).mean() >= 0.8)

    @cached_property
    def is_in_blocks(self) -> bool:
        """The rows of each value stand together."""
        return int(np.count_nonzero(np.diff(self.codes[self.codes >= 0]))) + 1 == self.distinct

    def pairs(self) -> tuple[Codes, Codes]:
        """Random pairs of rows that have the same value."""
        chosen = np.flatnonzero(self.codes >= 0)
        chosen = chosen[self.codes[chosen] % (len(chosen) // _MOST_PAIRS + 1) == 0]
        rows = np.random.default_rng(0).permutation(chosen)
        rows = rows[np.argsort(self.codes[rows], kind="stable")]
        is_pair = np.diff(self.codes[rows]) == 0
        return rows[:-1][is_pair], rows[1:][is_pair]


def traits_among(columns: Iterable[ColumnValues]) -> list[ColumnValues]:
    """The columns that stay much the same for one person: sex, race, birth and age."""
    return [values for values in columns if names.is_fixed_trait(values.name) or names.is_age(values.name)]


def is_key(values: ColumnValues, traits: Sequence[ColumnValues] = ()) -> bool:
    name = values.name
    if values.kind == "date" or (values.kind == "number" and values.whole_numbers is None):
        return False
    if names_the_subject(values) or names.is_other_person_id(name):
        return values.distinct > 0
    is_nearly_unique = values.distinct >= max(0.9 * values.filled, 2)
    if names.is_id(name):
        # A few numbers that many rows share, as in `admission_type_id`, are categories.
        is_label = values.distinct < _MANY_VALUES and values.distinct * _LABEL_ROWS <= values.filled
        return values.distinct > 1 and (not is_label or _has_steady_traits(values, traits))
    if names.is_trait(name) or names.is_amount(name):
        return False
    if is_nearly_unique and (_is_numbering(values) or (names.may_be_id(name) and _are_numbered(values))):
        return True
    return values.repeats and _is_repeated_numbering(values, traits)


def names_the_subject(values: ColumnValues) -> bool:
    if names.is_subject(values.name):
        return _are_numbered(values) and values.distinct > 2
    return names.is_subject_id(values.name)


def follows_people(values: ColumnValues, traits: Sequence[ColumnValues]) -> bool | None:
    """Whether rows with one value have much the same traits, as one person's do. None if nothing shows it."""
    first, second = values.pairs()
    ratios = {trait.name: _difference_within(trait, first, second) for trait in traits if trait is not values}
    known = {name: ratio for name, ratio in ratios.items() if ratio is not None}
    if not known:
        return None
    if np.median(list(known.values())) <= 0.3:
        return True
    # In a study of children, age changes as much within a person as between people.
    others = [ratio for name, ratio in known.items() if not names.is_age(name)]
    if values.is_in_blocks and max(others, default=0) <= 0.05:
        return True if others else None
    return False


def _has_steady_traits(values: ColumnValues, traits: Sequence[ColumnValues]) -> bool:
    return not names.is_group(values.name) and _are_many(values) and bool(follows_people(values, traits))


def _are_many(values: ColumnValues) -> bool:
    """True if there are enough different values for them to be people, and not a few large groups."""
    return values.distinct**2 * 2 >= values.filled


def _are_numbered(values: ColumnValues) -> bool:
    return values.whole_numbers is not None or values.are_codes


def _is_numbering(values: ColumnValues) -> bool:
    """True if a nearly unique column holds numbers or codes that were handed out, and not measurements."""
    numbers = values.whole_numbers
    if numbers is None or values.distinct < _ENOUGH_VALUES:
        return values.are_codes and values.distinct >= _LABEL_ROWS
    steps, repeats = np.diff(np.unique(numbers)), values.filled - values.distinct
    # Measurements that often differ by 1 are also often equal. Numbers that were handed out never are.
    if np.count_nonzero(steps == 1) >= _ENOUGH_VALUES - 1 + 10 * repeats:
        return True
    is_in_order = np.ptp(steps) == 0 or bool((np.diff(numbers) > 0).all())
    return not repeats and (is_in_order or values.is_first or have_one_length(numbers, 4, 0.8))


def _is_repeated_numbering(values: ColumnValues, traits: Sequence[ColumnValues]) -> bool:
    # Keys usually come first and are sorted. A column that is so needs fewer values to count as one.
    fewest = (_MANY_PEOPLE, _ENOUGH_VALUES, _FEW_PEOPLE)[values.is_first + values.is_in_blocks]
    if values.distinct < fewest or not _are_many(values):
        return False
    if not _are_numbered(values) or values.distinct < _ENOUGH_VALUES:
        is_possible = values.is_first and (_are_numbered(values) or values.distinct >= _ENOUGH_VALUES)
        return is_possible and bool(follows_people(values, traits))
    looks_handed_out = values.are_codes or values.is_first
    if (numbers := values.whole_numbers) is not None:
        distinct, firsts = np.unique(numbers, return_index=True)
        looks_handed_out |= have_one_length(numbers, 4, 0.8) or (np.diff(firsts) > 0).mean() >= 0.95
        steps = np.diff(distinct)
        is_dense = len(steps) and (steps == steps.min()).mean() >= 0.5
        is_balanced = (values.counts == np.median(values.counts)).mean() >= 0.9 and values.counts.min() > 1
        if not (looks_handed_out or is_dense or is_balanced):
            return False
    if (is_person := follows_people(values, traits)) is not None:
        return is_person
    return looks_handed_out and values.is_in_blocks


def have_one_length(numbers: Floats, fewest_digits: int, share: float) -> bool:
    """Codes have a fixed number of digits, and unlike prices and wages they are seldom round."""
    digits = np.log10(np.maximum(numbers, 1)).astype(np.int64) + 1
    commonest = np.bincount(digits).argmax()
    is_fixed = commonest >= fewest_digits and ((digits == commonest).mean() >= share or commonest >= 8)
    return bool(is_fixed and (numbers % 10 == 0).mean() < 0.5)


def _difference_within(trait: ColumnValues, first: Codes, second: Codes) -> float | None:
    """How much these pairs of rows differ in a trait, as a share of how much any two rows do."""
    levels = trait.levels
    known = ~np.isnan(levels[first]) & ~np.isnan(levels[second])
    if not known.any():
        return None
    strangers = np.random.default_rng(0).choice(levels[~np.isnan(levels)], (2, 2000))
    within, between = abs(levels[first[known]] - levels[second[known]]), abs(strangers[0] - strangers[1])
    if trait.kind != "number":
        within, between = np.sign(within), np.sign(between)
    return float(within.mean() / between.mean()) if between.any() else None
