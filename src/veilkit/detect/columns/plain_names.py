"""The names by which the columns of a table are judged, without what only their format added to them."""

import re
from collections import defaultdict
from functools import lru_cache

from veilkit.detect.columns.heading import GEOJSON_PROPERTIES
from veilkit.detect.columns.neighbours import read_names
from veilkit.detect.columns.vocabulary import singulars, word_list

TYPE_WRAPPER = re.compile(
    r"\.(?:[SN]S?|[ML]"  # DynamoDB
    r"|(?:string|int|integer|double|timestamp)Value|mapValue\.fields|arrayValue\.values"  # Firestore, OTLP
    r"|string"  # Avro
    r"|(?<=[Nn]ame\.)text"  # FHIR, Feishu
    r"|(?:title|rich_text)\.(?:plain_text|text\.content))"  # Notion
    r"(?=\.|$)"
)
"""A key that says of which type a value is, as `S` does in `{"email": {"S": "..."}}`."""


@lru_cache(maxsize=64)
def plain_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """
    >>> plain_names(("Items.name.S", "Items.email.S", "lat", "long"))
    ('name', 'email', 'lat', 'longitude')
    >>> plain_names(("items.name", "items.seller.email", "long"))
    ('items.name', 'items.seller.email', 'long')
    """
    unwrapped = [TYPE_WRAPPER.sub("", name) for name in names]
    return tuple(_with_longitudes(_without_containers_of_people(unwrapped)))


def _without_containers_of_people(names: list[str]) -> list[str]:
    """`items.name` is a thing's name, unless the items have what people have, such as an e-mail address."""
    keys: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    paths = [tuple(name.split(".")) for name in names]
    for name, path in zip(names, paths, strict=True):
        if not name.startswith(GEOJSON_PROPERTIES):
            for depth in range(1, len(path)):
                keys[path[:depth]].add(path[depth])
    of_people = {path for path, own in keys.items() if _is_container(path[-1]) and _are_a_persons(own)}
    return [
        ".".join(
            part for depth, part in enumerate(path, 1) if path[:depth] not in of_people or depth == len(path)
        )
        for path in paths
    ]


def _is_container(key: str) -> bool:
    return not word_list("containers").isdisjoint(singulars(key.lower().lstrip("_$")))


def _are_a_persons(keys: set[str]) -> bool:
    says = read_names(frozenset(keys))
    return says.are_of_people or (says.has_phone_or_email and not says.has_goods)


def _with_longitudes(names: list[str]) -> list[str]:
    """`long` is short for longitude where there is a `lat` to match."""
    lowered = [name.lower() for name in names]
    latitudes = {name.removesuffix("itude") for name in lowered if name.endswith(("lat", "latitude"))}
    return [
        f"{name}itude" if lower.endswith("long") and f"{lower[:-4]}lat" in latitudes else name
        for name, lower in zip(names, lowered, strict=True)
    ]
