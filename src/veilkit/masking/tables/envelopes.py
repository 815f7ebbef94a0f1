"""Records that name their own table, and keep its fields inside: `{"model": "shop.user", "fields": {...}}`.

One such file holds many tables. Judged as one column, its `fields.name` would mix people with products.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from veilkit.formats.table import Batch, Column, Kind

_LONGEST_TABLE_NAME = 128
_MOST_TABLES = 2000
"""More names than this in one batch are data, and no tables."""


class _Envelope(NamedTuple):
    table: str
    """The path of the table's name."""
    fields: str
    """The path of the object that holds the row."""
    old_fields: str = ""
    """The same for the row as it was before a change."""
    key: str = ""
    """The path of the primary key, where that is kept outside the row."""


_ENVELOPES = (
    _Envelope("model", "fields.", key="pk"),  # Django's fixtures
    _Envelope("source.table", "after.", "before."),  # Debezium
    _Envelope("payload.source.table", "payload.after.", "payload.before."),
    _Envelope("table", "data.", "old."),  # Maxwell and Canal
    _Envelope("_index", "_source.", key="_id"),  # Elasticsearch
)


class Share(NamedTuple):
    """The cells of a batch that belong to one table."""

    batch: Batch
    positions: list[int]
    """For each column, its position in the whole batch."""
    places: list[Sequence[int]]
    """For each column, the positions of its cells in that column of the whole batch."""


def shares_of(batch: Batch, stays_whole: Callable[[Column], bool]) -> list[Share]:
    """A share for each table that the records name, and a last one for the rest. Empty if they name none."""
    if not (found := _envelope_of(batch.columns)):
        return []
    envelope, names_at = found
    tables = dict(zip(batch.rows_of(names_at), batch.cells[names_at], strict=True))
    if len(tables) < len(batch.cells[names_at]) or len(set(tables.values())) > _MOST_TABLES:
        return []

    by_table: dict[str, dict[int, list[int]]] = {}
    rest: dict[int, list[int]] = {}
    for at, column in enumerate(batch.columns):
        is_shared_out = _name_inside(envelope, column) and not stays_whole(column)
        rest[at] = []
        for place, row in enumerate(batch.rows_of(at)):
            table = tables.get(row) if is_shared_out else None
            is_named = table and len(table) <= _LONGEST_TABLE_NAME
            (by_table.setdefault(str(table), {}) if is_named else rest).setdefault(at, []).append(place)
    shares = [
        _share(batch, list(_columns_inside(envelope, batch, table, list(places))), places)
        for table, places in by_table.items()
    ]
    return shares and [*shares, _share(batch, batch.columns, rest)]


def _envelope_of(columns: Sequence[Column]) -> tuple[_Envelope, int] | None:
    """The envelope that these paths fit, and the position of the column that names the tables."""
    texts = {one.name: at for at, one in enumerate(columns) if one.kind is Kind.TEXT and not one.position}
    for envelope in _ENVELOPES:
        prefixes = (envelope.fields, envelope.old_fields or envelope.fields)
        if envelope.table in texts and any(column.name.startswith(prefixes) for column in columns):
            return envelope, texts[envelope.table]
    return None


def _name_inside(envelope: _Envelope, column: Column) -> str | None:
    """What a column is called in its own table, or None for a column of the envelope itself."""
    if column.kind is Kind.NAMES:
        return None
    if column.name.startswith(envelope.fields):
        return column.name.removeprefix(envelope.fields)
    if envelope.old_fields and column.name.startswith(envelope.old_fields):
        return f"before.{column.name.removeprefix(envelope.old_fields)}"
    return "id" if envelope.key and column.name == envelope.key else None


def _columns_inside(envelope: _Envelope, batch: Batch, table: str, positions: list[int]) -> Iterator[Column]:
    for column in map(batch.columns.__getitem__, positions):
        name = _name_inside(envelope, column) or ""
        yield column._replace(table=table.replace(".", "_"), name=name, unique=column.name == envelope.key)


def _share(batch: Batch, columns: Sequence[Column], places: dict[int, list[int]]) -> Share:
    positions, own_places = list(places), list(places.values())

    def taken(of_column: Callable[[int], Sequence[int]]) -> list[list[int]]:
        return [list(map(of_column(at).__getitem__, some)) for at, some in places.items()]

    own = Batch(
        columns,
        taken(batch.cells.__getitem__),
        lambda column, cell: batch.line(positions[column], own_places[column][cell]),
        taken(batch.rows_of),
        offsets=taken(batch.offsets.__getitem__) if batch.offsets else None,
    )
    return Share(own, positions, [*own_places])
