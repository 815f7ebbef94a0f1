import sqlite3
from collections import namedtuple
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from ipaddress import ip_address, ip_interface, ip_network
from itertools import count, islice

import pandas as pd
import pydantic
import pytest
import sqlalchemy

from veilkit import Veil

VEIL = Veil(key=sha256(b"objects").digest(), ner=False)
RECORD = {"id": 7, "name": "Ingrid Okoye", "phone": "13907310042"}
MASKED = VEIL.mask(RECORD)
QUERY = "SELECT 7 AS id, 'Ingrid Okoye' AS name, '13907310042' AS phone"


@dataclass(frozen=True, slots=True)
class Frozen:
    id: int
    name: str
    phone: str


class Model(pydantic.BaseModel, frozen=True, extra="allow"):
    id: int
    name: str


@pytest.mark.parametrize("kind", [Frozen, Model, namedtuple("Row", RECORD)])
def test_a_record_keeps_its_type_and_is_masked_as_a_dict_is(kind):
    record = kind(**RECORD)
    assert MASKED["name"] != RECORD["name"] and MASKED["phone"] != RECORD["phone"]
    assert VEIL.mask(record) == next(VEIL.mask(iter([record]))) == kind(**MASKED)
    assert record == kind(**RECORD)


def test_what_an_object_holds_beside_its_fields_is_masked_too():
    class Account(pydantic.BaseModel):
        phone: str
        hook: pydantic.SecretStr
        site: pydantic.AnyUrl
        _email: str = "ingrid.okoye@fernway.org"

        @cached_property
        def greeting(self):
            return f"call {self.phone}"

    account = Account(phone=RECORD["phone"], hook="orchard", site="https://fernway.org/?tel=13907310042")
    assert account.greeting
    masked = VEIL.mask(account)
    assert (masked.phone, masked.greeting) == (MASKED["phone"], "call <PHONE>")
    assert masked._email != account._email == "ingrid.okoye@fernway.org"
    assert masked.hook.get_secret_value() != "orchard"
    assert isinstance(masked.site, pydantic.AnyUrl) and RECORD["phone"] not in str(masked.site)


def test_rows_and_cursors_of_sqlite():
    with closing(sqlite3.connect(":memory:")) as database:
        assert list(VEIL.mask(database.execute(QUERY))) == [tuple(MASKED.values())]
        database.row_factory = sqlite3.Row
        (row,) = VEIL.mask(database.execute(QUERY).fetchall())
        assert isinstance(row, sqlite3.Row) and dict(row) == MASKED
        twice = VEIL.mask(database.execute(f"{QUERY}, 8 AS id").fetchone())
        assert tuple(twice) == (*MASKED.values(), 8)


def test_rows_and_results_of_sqlalchemy():
    engine = sqlalchemy.create_engine("sqlite://")
    with engine.connect() as connection:
        query = sqlalchemy.text(QUERY)
        for rows in (connection.execute(query), connection.execute(query).all()):
            (row,) = VEIL.mask(rows)
            assert isinstance(row, sqlalchemy.Row) and row._asdict() == MASKED
        assert list(VEIL.mask(connection.execute(query).mappings())) == [MASKED]
    engine.dispose()


def test_a_generator_is_read_only_as_far_as_it_must_be():
    numbers = count()
    masked = VEIL.mask(RECORD | {"id": number} for number in numbers)
    assert next(numbers) == 0
    assert list(islice(masked, 1200))[-1] == MASKED | {"id": 1200}
    assert next(numbers) == 2001


def test_a_generator_of_lists_keeps_its_header_and_one_of_frames_is_masked_as_chunks():
    rows = VEIL.mask(iter([list(RECORD), *[list(RECORD.values())] * 1001]))
    assert list(rows) == [list(RECORD), *[list(MASKED.values())] * 1001]
    (frame,) = VEIL.mask(iter([pd.DataFrame([RECORD])]))
    assert frame.to_dict("records") == [MASKED]


@pytest.mark.parametrize(
    "value",
    [
        ip_address("81.23.144.9"),
        ip_address("2a02:8109:9c40::7"),
        ip_interface("81.23.144.9/24"),
        ip_network("81.23.144.0/24"),
    ],
)
def test_an_address_keeps_its_type(value):
    for masked in (VEIL.mask(value), VEIL.mask({"from": value})["from"], VEIL.mask({"ip": value})["ip"]):
        assert type(masked) is type(value) and masked != value


def test_a_memoryview_is_masked_as_bytes_are():
    data = b"call 13907310042"
    masked = VEIL.mask({"body": memoryview(data)})["body"]
    assert isinstance(masked, memoryview) and masked == VEIL.mask({"body": data})["body"] != data
