import json

import pytest

from veilkit import Veil

PEOPLE = [
    {"name": name, "email": f"{login}@fernway.org", "birth_date": born, "username": login, "plan": "gold"}
    for name, login, born in [("Quyll Rabbi", "qr7", "1984-03-15"), ("sam", "tk3x", "1990-07-01")]
]
GOODS = [{"name": name, "price": "4", "sku": "A1"} for name in ("Spade", "Blue Kettle")]


def typed(record, wrap):
    return {key: wrap(value) for key, value in record.items()}


SHAPES = {
    "DynamoDB": lambda record: {"Item": typed(record, lambda value: {"S": value})},
    "Firestore": lambda record: {"fields": typed(record, lambda value: {"stringValue": value})},
    "Avro": lambda record: typed(record, lambda value: {"string": value}),
    "Notion": lambda record: {"properties": typed(record, lambda value: {"title": [{"plain_text": value}]})},
    "HubSpot": lambda record: {"properties": typed(record, lambda value: {"value": value})},
    "JSON:API": lambda record: {"attributes": record},
    "GraphQL": lambda record: {"edges": [{"node": record}]},
    "a search": lambda record: {"hits": [{"_source": record}]},
    "OpenTelemetry": lambda record: {
        "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in record.items()]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_what_an_api_puts_around_a_record_makes_no_difference(shape):
    wrap, veil = SHAPES[shape], Veil()
    assert veil.mask(list(map(wrap, PEOPLE))) == list(map(wrap, veil.mask(PEOPLE)))
    assert "sam" not in json.dumps(veil.mask(PEOPLE))
    assert veil.mask(list(map(wrap, GOODS))) == list(map(wrap, GOODS))


def test_an_items_seller_does_not_make_it_a_person():
    items = {"items": [{"name": "Spade", "seller": {"email": "qr7@fernway.org"}}]}
    assert Veil().mask(items)["items"][0]["name"] == "Spade"


@pytest.mark.parametrize(
    "record",
    [
        "<Table><name>sam</name><email>qr7@fernway.org</email><plan>gold</plan></Table>",
        '<map><string name="name">sam</string><string name="email">qr7@fernway.org</string>'
        '<string name="plan">gold</string></map>',
    ],
)
def test_nor_does_a_generic_element(tmp_path, record):
    (tmp_path / "a.xml").write_text(f"<DataSet>{record}</DataSet>")
    Veil().mask_file(tmp_path / "a.xml", tmp_path / "b.xml")
    masked = (tmp_path / "b.xml").read_text()
    assert ">sam<" not in masked
    assert "plan" in masked
