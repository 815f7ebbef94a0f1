"""Put all the rows of each person into one class, so that k holds for whole records."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from veilkit.anonymity.attributes import Attribute
from veilkit.anonymity.columns import Coded
from veilkit.anonymity.model import Guarantee, Model
from veilkit.anonymity.recoding import Recoding, recode
from veilkit.core.codes import Codes, combine
from veilkit.core.errors import InputError


def records_of(person: Coded) -> Codes:
    """Each row's record. A row that is nobody's is a record by itself."""
    own_numbers = len(person.values) + np.arange(len(person.codes))
    return combine([np.where(person.codes < person.has_gaps, own_numbers, person.codes)])


def recode_records(
    attributes: Sequence[Attribute],
    guarantee: Guarantee,
    method: str,
    effort: str,
    random: np.random.Generator,
) -> Recoding:
    """Search for classes on one row of each person, and then widen the cells to cover all their rows."""
    assert guarantee.person is not None
    records = records_of(guarantee.person)
    sizes = np.bincount(records)
    middles = np.argsort(records, kind="stable")[np.cumsum(sizes) - sizes + (sizes - 1) // 2]
    if method == "full-domain" or any(guarantee.obstacles()):
        recoding = recode(attributes, guarantee, method, effort, random)
        if changing := [one for one in attributes if (one.codes != one.codes[middles][records]).any()]:
            cause = f"column {changing[0].column.name} changes between the rows of one person"
            raise InputError(f"{cause}, so --linked needs the local method")
        return recoding

    people = guarantee.take(middles)
    people = replace(people, person=people.person if guarantee.person.has_gaps else None)
    if any(people.obstacles()):  # one row a person has too few of the sensitive values
        people = replace(people, model=Model(people.model.k))
    found = recode([one.take(middles) for one in attributes], people, method, effort, random)
    class_of_record = np.full(len(sizes), -1)
    class_of_record[found.rows] = found.classes
    rows = np.flatnonzero(class_of_record[records] >= 0)
    released = guarantee.take(rows)
    if guarantee.rows - len(rows) > guarantee.may_suppress or any(released.obstacles()):
        everyone = replace(guarantee, model=replace(guarantee.model, suppression=0))
        return recode_records(attributes, everyone, method, effort, random)
    classes = _merged_until_sound(attributes, released, rows, class_of_record[records[rows]])
    return Recoding.of(attributes, rows, classes)


def _merged_until_sound(
    attributes: Sequence[Attribute], guarantee: Guarantee, rows: Codes, classes: Codes
) -> Codes:
    """A class that meets l or t on one row a person may fail on all rows. It then joins the nearest class."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    while len(failing := np.flatnonzero(~guarantee.holds(classes, slack=1e-12))) and classes.any():
        sizes = np.bincount(classes)
        centres = np.column_stack(
            [
                one.weight * np.bincount(classes, one.codes[rows]) / sizes / len(one.order)
                for one in attributes
            ]
        )
        first, second = KDTree(centres).query(centres[failing], 2)[1].T
        nearest = np.where(first == failing, second, first)
        links = coo_array((np.ones(len(failing)), (failing, nearest)), (len(sizes), len(sizes)))
        classes = connected_components(links, directed=False)[1][classes]
    return classes
