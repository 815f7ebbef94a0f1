import json

import pytest

from veilkit import Veil

GOODS = ["Garden Hose", "Rose Bush", "Paper Lantern"]
PEOPLE = ["sam", "Quyll Marsh", "Tove Arkwright"]
ENVELOPES = {
    "django": lambda table, key, row: {"model": f"shop.{table}", "pk": key, "fields": row},
    "debezium": lambda table, _, row: {"before": row, "after": row, "source": {"table": table}, "op": "u"},
    "maxwell": lambda table, _, row: {"table": table, "type": "insert", "data": row},
    "elasticsearch": lambda table, key, row: {"_index": table, "_id": str(key), "_source": row},
}


def records(envelope="django"):
    wrap = ENVELOPES[envelope]
    goods = [wrap("product", n, {"name": name, "price": 4}) for n, name in enumerate(GOODS * 9)]
    return goods + [wrap("customer", n, {"name": name}) for n, name in enumerate(PEOPLE)]


@pytest.mark.parametrize("envelope", ENVELOPES)
@pytest.mark.parametrize("as_lines", [False, True])
def test_each_table_of_a_file_is_judged_by_itself(tmp_path, envelope, as_lines):
    source, target = tmp_path / "a.json", tmp_path / "b.json"
    source.write_text(
        "\n".join(map(json.dumps, records(envelope))) if as_lines else json.dumps(records(envelope))
    )
    Veil().mask_file(source, target)
    masked = target.read_text()
    assert not [name for name in PEOPLE if f'"{name}"' in masked]
    assert all(masked.count(name) == source.read_text().count(name) for name in GOODS)
    assert Veil().verify(source, target).ok
    assert not Veil().verify(source, source).ok


def test_objects_in_memory_are_judged_alike():
    masked = Veil().mask(records())
    assert masked[:-3] == records()[:-3]
    assert [record["pk"] for record in masked[-3:]] == [0, 1, 2]
    assert not {record["fields"]["name"] for record in masked[-3:]} & set(PEOPLE)


def test_the_keys_of_sessions_are_masked_and_stay_distinct():
    keys = ["71pk0h2c359q90kqhyhjcd8j415c1mzz", "ph8rewdsg923lpwhgczrfpcmzwkv04zz"]
    sessions = [{"model": "sessions.session", "pk": key, "fields": {"session_data": "e30"}} for key in keys]
    masked = {record["pk"] for record in Veil().mask(sessions)}
    assert len(masked - set(keys)) == 2


@pytest.mark.parametrize("name", ["fields.name", "shop_customer.name"])
def test_a_policy_may_name_the_path_or_the_table(name):
    assert Veil({"columns": {name: "keep"}}).mask(records()) == records()


def test_a_record_that_names_no_table_is_still_masked():
    masked = Veil().mask([*records(), {"fields": {"email": "ann@fernway.org"}}])
    assert "fernway" not in str(masked[-1])
