"""Check that a masked copy has as many rows, keys and joins as its original."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np

from veilkit.detect.copies.distinctive import is_distinctive
from veilkit.entities import entity
from veilkit.masking.rows.rules import TableRule
from veilkit.masking.verifying.original import Original
from veilkit.masking.verifying.places import NULL, Contents, Hashes, Place, are_among

_SHARE_FOR_A_JOIN = 0.6
"""A column joins another without a foreign key if this share of its values are the other's."""
_BLANKS = np.array(sorted({NULL, hash("")}), np.int64)

Label = Callable[[Place], str]


def damage(
    original: Original, masked: Contents, label: Label, rules: Sequence[TableRule] = ()
) -> Iterator[str]:
    """A sentence for each table, key and join whose count has changed."""
    shared = [place for place in original.columns if place.name and not place.is_header]
    shared = [place for place in shared if not original.files[place.file].is_document]
    changed_tables = _tables_that_may_shrink(original, rules)
    yield from _orphans(original, masked, [place for place in shared if place[:2] in changed_tables], label)
    for table, (before, after) in _rows(original, masked, shared).items():
        is_emptied = any(
            rule.is_empty and rule.is_for_one_called(_own_name(original, table)) for rule in rules
        )
        if after > before or (after < before and table[:2] not in changed_tables) or (is_emptied and after):
            changed_tables.add(table[:2])
            yield f"{label(table)} has {after:,} rows, and " + (
                "should have none" if is_emptied else f"had {before:,}"
            )
    shared = [place for place in shared if masked.size(place) and place[:2] not in changed_tables]
    for place in shared:
        if original.columns[place].unique:
            before, after = (_distinct(side.hashes(place)).size for side in (original, masked))
            # A column that was emptied is no key any more.
            if before != after and after:
                yield f"the key {label(place)} has {after:,} different values, and had {before:,}"
    for child, parent in dict.fromkeys(
        [*_declared_joins(original, shared), *_evident_joins(original, shared)]
    ):
        before, after = (
            int(are_among(side.hashes(child), _distinct(side.hashes(parent))).sum())
            for side in (original, masked)
        )
        if after < before and _distinct(masked.hashes(child)).size and _distinct(masked.hashes(parent)).size:
            yield f"{after:,} rows of {label(child)} join to {label(parent)}, and {before:,} did"


def _own_name(original: Original, place: Place) -> str:
    return place.table or original.files[place.file].lone_table


def _tables_that_may_shrink(original: Original, rules: Sequence[TableRule]) -> set[tuple[str, str]]:
    """Those from which the policy takes rows, and all that refer to them."""
    removing = [rule for rule in rules if rule.removes_rows]
    tables = {
        place[:2]
        for place in original.columns
        if any(rule.is_for_one_called(_own_name(original, place)) for rule in removing)
    }
    joins = list(_declared_joins(original, list(original.columns))) if tables else []
    while more := {child[:2] for child, parent in joins if parent[:2] in tables} - tables:
        tables |= more
    return tables


def _orphans(original: Original, masked: Contents, places: list[Place], label: Label) -> Iterator[str]:
    """Where rows were taken out, joins may be fewer, but no row may have lost what it refers to."""
    for child, parent in _declared_joins(original, places):
        before, after = (
            np.setdiff1d(_distinct(side.hashes(child)), side.hashes(parent)).size
            for side in (original, masked)
        )
        if after > before:
            yield f"{after:,} values of {label(child)} refer to no row of {label(parent)}"


def _rows(original: Contents, masked: Contents, places: list[Place]) -> dict[Place, tuple[int, int]]:
    """A table has as many rows as its longest column. Columns that were dropped or renamed do not count."""
    tables: dict[Place, list[Place]] = {}
    for place in places:
        tables.setdefault(place._replace(name=""), []).append(place)
    rows = {}
    for table, columns in tables.items():
        columns = [place for place in columns if place in masked.columns] or columns
        if original.files[table.file].has_formulas:
            half = max(map(original.size, columns)) / 2
            columns = [one for one in columns if masked.size(one) == original.size(one) >= half] or columns
        if table.file in masked.files:
            rows[table] = max(map(original.size, columns)), max(map(masked.size, columns))
    return rows


def _declared_joins(original: Original, places: list[Place]) -> Iterator[tuple[Place, Place]]:
    known = set(places)
    for child in places:
        if references := original.columns[child].references:
            lone_table = original.files[child.file].lone_table
            table = "" if references[0] == lone_table else references[0].casefold()
            if (parent := Place(child.file, table, references[1].casefold())) in known:
                yield child, parent


def _evident_joins(original: Original, places: list[Place]) -> Iterator[tuple[Place, Place]]:
    """Columns that mostly hold the values of a personal column without repeats, such as the logins."""
    types = {place: list(original.personal[place].whole) for place in places}
    parents = {}
    for place in places:
        cells = original.hashes(place)
        identifying = [
            one
            for one in types[place]
            if entity(one).is_distinctive and not entity(one).pseudonyms_may_collide
        ]
        if identifying and original.personal[place].is_masked_whole:
            values = _distinct(cells)
            if values.size == (~are_among(cells, _BLANKS)).sum():
                parents[place] = values, identifying[0]
    for child in places if parents else ():
        sample = list(original.samples[child])
        if not sample or any(entity(type_).is_secret for type_ in types[child]):
            continue
        hashes = np.array(list(map(hash, sample)), np.int64)
        for parent, (values, type_) in parents.items():
            are_shared = are_among(hashes, values)
            is_join = parent != child and are_shared.mean() >= _SHARE_FOR_A_JOIN
            if is_join and any(is_distinctive(value, type_) for value in compress(sample, are_shared)):
                yield child, parent


def _distinct(hashes: Hashes) -> Hashes:
    return np.unique(hashes[~are_among(hashes, _BLANKS)])
