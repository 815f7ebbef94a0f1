"""The columns that stand beside one: those of its table or, in nested data, of its object."""

from functools import lru_cache
from typing import NamedTuple

from veilkit.detect.columns.names import column_meaning, meaning_in, qualifier, refers_to_person
from veilkit.detect.columns.vocabulary import Words, ends_in, mentions
from veilkit.entities import entity


class NeighbourNames(NamedTuple):
    """What the names of all the columns of a table, or the keys of an object, say about its rows."""

    has_identities: bool
    """A column is named for something that only a person has, such as a birth date."""
    has_traits: bool
    """A column is named for a person's sex, age or the like."""
    has_contacts: bool
    has_phone_or_email: bool
    has_login: bool
    has_bank: bool
    has_goods: bool
    """A column is named for a price, a stock or the like."""
    refers_to_person: bool
    """A column such as `user_id` or `created_by` points to a person."""
    contact_prefixes: frozenset[Words]
    """What stands before the names of its phones and e-mail addresses: "ship" for `ship_phone`."""
    address_prefixes: frozenset[Words]
    """The same for its street addresses."""

    @property
    def are_of_people(self) -> bool:
        return self.has_identities or self.has_traits


@lru_cache(maxsize=256)
def read_names(names: frozenset[str]) -> NeighbourNames:
    meanings = [meaning_in("", name) for name in names]
    types = {entity(each.type) for each in meanings if not each.weak or each.type == "PHONE"}
    return NeighbourNames(
        has_identities=any(each.identifies_person for each in types),
        has_traits=any(ends_in(name, "traits") for name in names),
        has_contacts=any(each.is_contact for each in types),
        has_phone_or_email=any(each.type in ("PHONE", "EMAIL") for each in meanings),
        has_login=any(each.name in ("ACCOUNT", "EMAIL") for each in types),
        has_bank=any(mentions(name, "banking") for name in names),
        has_goods=any(ends_in(name, "traits_of_things") for name in names),
        refers_to_person=any(map(refers_to_person, names))
        or any(each.role == "people" or each.owner == "person" for each in meanings),
        contact_prefixes=_prefixes(names, ("PHONE", "EMAIL")),
        address_prefixes=_prefixes(names, ("ADDRESS",)),
    )


def _prefixes(names: frozenset[str], types: tuple[str, ...]) -> frozenset[Words]:
    return frozenset(qualifier(name) for name in names if column_meaning(name).type in types) - {()}


class Layout(NamedTuple):
    """Which columns belong to which object. A flat table is one object, whose path is empty."""

    members: dict[str, list[int]]
    """For each object's path, the positions of its own columns, and of those one level further down."""
    names: dict[str, frozenset[str]]
    """The names of the same columns, without the object's path."""


@lru_cache(maxsize=64)
def layout_of(names: tuple[str, ...]) -> Layout:
    members: dict[str, list[int]] = {}
    inner_names: dict[str, set[str]] = {}
    for at, name in enumerate(names):
        parts = _parts(name)
        for depth in range(max(len(parts) - 2, 0), len(parts)):
            path = ".".join(parts[:depth])
            members.setdefault(path, []).append(at)
            inner_names.setdefault(path, set()).add(".".join(parts[depth:]))
    return Layout(members, {path: frozenset(inner) for path, inner in inner_names.items()})


@lru_cache(maxsize=1 << 12)
def objects_around(name: str) -> tuple[str, ...]:
    """The paths of the objects that hold a column, from the nearest outwards.

    >>> objects_around("home.geo.coordinates.$numberDouble")
    ('home.geo', 'home', '')
    """
    parts = _parts(name)
    return tuple(".".join(parts[:depth]) for depth in reversed(range(len(parts))))


def _parts(name: str) -> list[str]:
    """MongoDB wraps a value in an object such as {"$date": ...}, which is no object of the data's own."""
    first, *rest = name.split(".")
    return [first, *(part for part in rest if not part.startswith("$"))]
