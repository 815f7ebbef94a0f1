import pandas as pd
import pytest

from veilkit import Veil
from veilkit.cli.main import main

NOTE = "姓名：张三，电话13800138000，座机010-62345678，邮箱zhang@mail.cn，身份证11010519491231002X"


def test_display_masking():
    assert Veil("cn-display", ner=False).mask(NOTE) == (
        "姓名：张*，电话138****8000，座机010*****5678，邮箱z****@mail.cn，身份证110***********002X"
    )


def test_test_data_gives_text_and_columns_the_same_undialable_phone(keys):
    veil = Veil("test-data", keys, ner=False)
    (row,) = veil.mask([{"phone": "13800138000", "note": NOTE}])
    assert row["phone"].startswith("238") and f"电话{row['phone']}，" in row["note"]


def test_hipaa_needs_no_key_and_keeps_only_years(monkeypatch):
    monkeypatch.setenv("VEILKIT_KEY", "refused if it were read")
    row = {"mrn": "A-1001", "age": 93, "city": "Salem", "zip": "01970", "admitted": "2024-03-05 10:00:00"}
    note = "94-year-old, seen March 7, 2024 and 3/9/24; see https://portal.example/p?id=7"
    assert Veil("hipaa", ner=False).mask([{**row, "note": note}]) == [
        {
            "mrn": "<RECORD_ID_1>",
            "age": 90,
            "city": "<LOCATION_1>",
            "zip": "<POSTCODE_1>",
            "admitted": "2024",
            "note": "90-year-old, seen 2024 and 2024; see <URL_1>",
        }
    ]


@pytest.mark.parametrize("preset", ["cn-display", "test-data", "hipaa"])
def test_the_rules_of_a_preset_pass_their_examples(preset):
    assert main(["rules", "--check", "--policy", preset]) == 0


def test_hipaa_cuts_typed_date_columns():
    table = pd.DataFrame(
        {"admitted": pd.to_datetime(["2024-03-05 10:30"]), "BillingCity": ["Salem"], "ethnicity": ["n"]}
    )
    admitted, city, ethnicity = Veil("hipaa", ner=False).mask(table).iloc[0]
    assert (str(admitted.date()), city, ethnicity) == ("2024-01-01", "<LOCATION_1>", "n")


@pytest.mark.parametrize("zone", [None, "America/New_York"])
@pytest.mark.parametrize("as_objects", [False, True])
def test_hipaa_cuts_the_time_of_day_and_a_pseudonym_keeps_it(zone, as_objects):
    times = pd.Series(pd.to_datetime(["2024-01-01 23:30", "2024-12-05 10:30"]).tz_localize(zone))
    table = pd.DataFrame({"born_at": times.astype(object) if as_objects else times})
    assert set(Veil("hipaa", ner=False).mask(table.set_axis(["seen"], axis=1))["seen"]) == {
        pd.Timestamp("2024-01-01", tz=zone)
    }
    moved = Veil(key=bytes(range(7, 250, 7)), ner=False).mask(table)["born_at"]
    assert [time.minute for time in moved] == [30, 30]
    assert set(moved).isdisjoint(times)
