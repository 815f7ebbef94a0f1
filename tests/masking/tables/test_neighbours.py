"""Values that only what stands beside them gives away."""

import json
from datetime import date, timedelta

import pytest


def test_a_birth_date_in_three_columns_changes_and_is_still_a_date(make_veil):
    days = [date(1984, 1, 1) + timedelta(number) for number in range(366)]
    rows = [{"birth_year": day.year, "birth_month": day.month, "birth_day": day.day} for day in days]
    for day, row in zip(days, make_veil().mask(rows), strict=True):
        new = date(*row.values())
        assert (new.year, new.month == day.month, new.day == day.day) == (1984, False, False)


def test_a_month_of_birth_keeps_its_spelling(make_veil):
    name, number = make_veil().mask({"dob_month": ["March", "03"]})["dob_month"]
    assert name != "March"
    assert date(2000, int(number), 1).strftime("%B %m") == f"{name} {number}"


@pytest.mark.parametrize(
    ("beside", "name", "cells", "is_masked"),
    [
        ("diagnosis", "member_id", ["XJH482910375", "W204817364", "W204817364"], True),
        ("diagnosis", "member_id", ["1000001", "1000002", "1000003"], False),
        ("channel", "member_id", ["482910375112", "204817364554", "882014573009"], False),
        ("brand", "card_last4", ["4242", "0005", "1881"], True),
        ("brand", "sales_last4", ["4242", "1005", "1881"], False),
        ("plan", "customer", ["cus_MadeUp7eUfNV2H", "cus_9MadeUpzkNRiz8"], True),
        ("action_flag", "object_repr", ["aruiz", "Ana Ruiz"], True),
        ("plan", "birth_day", ["0", "1", "0"], False),
    ],
)
def test_numbers_that_others_gave_to_a_person(make_veil, beside, name, cells, is_masked):
    masked = make_veil().mask([{beside: "a", name: cell} for cell in cells])
    assert [row[name] != cell for row, cell in zip(masked, cells, strict=True)] == [is_masked] * len(cells)


@pytest.fixture(params=["file", "objects"])
def mask_nested(request, make_veil, mask_text):
    if request.param == "objects":
        return make_veil(ner=True).mask
    return lambda data: json.loads(mask_text(json.dumps(data, indent=1), "data.json", ner=True))


def test_the_first_of_a_pair_names_the_second(mask_nested):
    harmless = [["Accept", "text/html"], ["email", "phone"], ["Email", "Address 1"], ["Email", "35%"]]
    secret = [["Cookie", "a=madeup71"], ["Authorization", "Basic bWFkZTp1cA=="], ["X-Api-Key", "made0up71"]]
    masked = mask_nested({"sent": [["Host", "fernway.org"], *secret, *harmless]})["sent"]
    assert masked[1:] == [[name, "REDACTED"] for name, _ in secret] + harmless


def test_logins_as_keys_are_masked_and_fields_are_not(mask_nested):
    fields = [{"level": 1, "prefs": {"a": 1}, "oidc": {"a": 2}}]
    masked = mask_nested({"users": {"aruiz": {"level": 1}, "root": {"level": 2}}, "members": fields})
    assert masked["users"].keys() & {"aruiz", "root"} == {"root"}
    assert masked["members"] == fields


@pytest.mark.parametrize(
    ("names", "shape", "is_masked"),
    [
        (["Anna Becker", "Raj Patel"], "Point", True),
        (["Anna Becker", "Raj Patel"], "MultiPoint", False),
        (["Corner Bakery", "City Library"], "Point", False),
    ],
)
def test_the_points_of_people_on_a_map(mask_nested, names, shape, is_masked):
    geometry = {"type": shape, "coordinates": [13.404954, 52.520008]}
    features = [{"geometry": geometry, "properties": {"name": n, "email": "a@fernway.org"}} for n in names]
    assert (mask_nested({"features": features})["features"][0]["geometry"] != geometry) is is_masked


@pytest.mark.parametrize("name", ["a.plist", "a.xml"])
def test_a_key_of_a_property_list_names_its_value(mask_text, name):
    entries = "<key>Password</key>\n\t<string>swordfish</string>\n<key>Theme</key>\n<string>dark</string>"
    masked = mask_text(f"<plist><dict>{entries}</dict></plist>", name)
    assert "swordfish" not in masked
    assert "<string>dark</string>" in masked


def test_trades_without_a_header_are_no_surnames(mask_text):
    trades = ["Potter", "Mason", "Nurse", "Electrician", "Brewer", "Smith", "Barber", "Porter"]
    text = "".join(f"{number},{trade},{number * 3}\n" for number, trade in enumerate(trades))
    assert mask_text(text, ner=True) == text
