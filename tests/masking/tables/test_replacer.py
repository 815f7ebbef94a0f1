import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import OutputError
from veilkit.formats.table import Column, Kind
from veilkit.masking.tables import replacer

NAMES = [
    "".join(name)
    for name in product("王李张刘陈杨黄赵吴周", "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平", repeat=1)
]
NAMES += [name + last for name in NAMES for last in "华文玉建国志红英兰海"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(
        ["first_name", "email", "phone", "address", "password", "username", "ip", "dob", "notes"]
    ),
    st.lists(
        st.sampled_from(["Al", "张三", "a@b.cn", "1.2.3.4", "13800138000", "找 a@b.cn", "1990-1-2", "x y"]),
        min_size=1,
    ),
    st.integers(0, 9),
)
def test_no_replacement_is_wider_than_its_column(make_editor, name, cells, spare):
    width = max(map(len, cells)) + spare
    (masked,) = make_editor().cells({Column("t", name, Kind.TEXT, width): cells})
    assert max(map(len, masked)) <= width
    assert not any(value in cell for cell in masked for value in ("a@b.cn", "13800138000"))


def test_json_in_a_narrow_column_still_fits(make_editor):
    cell = '{"email": "a@b.cn", "note": "ask a@b.cn"}'
    ((masked,),) = make_editor().cells({Column("t", "extra", Kind.TEXT, len(cell)): [cell]})
    assert len(masked) <= len(cell)
    assert json.loads(masked)["note"] == "ask ******"
    assert "a@b.cn" not in masked


@pytest.mark.parametrize("constraint", [{"unique": True}, {"key": True}, {"provisional": True}])
def test_names_in_what_may_be_a_key_stay_distinct(make_editor, constraint):
    (plain,) = make_editor().cells({Column("users", "name", width=3): NAMES})
    assert len(set(plain)) < len(NAMES)
    editor, column = make_editor(), Column("users", "name", width=3, **constraint)
    masked = [*editor.cells({column: NAMES[:500]})[0], *editor.cells({column: NAMES[500:]})[0]]
    assert len(set(masked)) == len(NAMES)
    assert max(map(len, masked)) == 3
    assert make_editor().cells({column: NAMES}) == [masked]


def test_past_what_is_remembered_names_take_their_distinct_form(make_editor, monkeypatch):
    monkeypatch.setattr(replacer, "MAX_REMEMBERED", 600)
    editor, column = make_editor(), Column("users", "name", unique=True)
    masked = [
        name for at in range(0, len(NAMES), 100) for name in editor.cells({column: NAMES[at : at + 100]})[0]
    ]
    assert len(set(masked)) == len(NAMES)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("token", ["a1b2c3d4e5", "f6g7h8i9j0"]),
        ("email", ["a@qq.com", "A@qq.com"]),
        ("x", ["to a@qq.com", "to b@qq.com"]),
    ],
)
def test_other_values_in_a_unique_column_stay_distinct(make_editor, name, cells):
    (masked,) = make_editor().cells({Column("t", name, unique=True): cells})
    assert len({*masked, *cells}) == 4


def test_a_secret_is_a_constant_elsewhere(make_editor):
    assert make_editor().cells({Column("t", "password"): ["a1", "b2"]}) == [["REDACTED"] * 2]


def test_secrets_that_group_rows_still_do(make_editor):
    one, other = "71pk0h2c359q90kqhyhjcd8j415c1mzz", "ph8rewdsg923lpwhgczrfpcmzwkv04zz"
    ((first, second, third),) = make_editor().cells({Column("t", "session_id"): [one, other, one]})
    assert first == third != second
    assert {first, second}.isdisjoint({one, other})


def test_a_collision_that_cannot_be_avoided_names_the_column(make_editor):
    with pytest.raises(OutputError, match=r"column t\.email is a key"):
        make_editor({"maskers": {"EMAIL": "tag"}}).cells(
            {Column("t", "email", unique=True): ["a@qq.com", "b@qq.com"]}
        )


def test_a_replacement_is_of_its_columns_kind(make_editor):
    ((phone,), (pin,)) = make_editor().cells(
        {
            Column("t", "phone", Kind.INTEGER, maximum=2**31 - 1): ["2125550182"],
            Column("t", "pin", Kind.INTEGER): ["4821"],
        }
    )
    assert 0 < int(phone) < 2**31
    assert (phone, pin) != ("2125550182", "4821")
    assert pin.isdigit()


def test_a_tag_gives_way_to_null_but_a_token_does_not(make_editor):
    cells = {Column("t", "phone", Kind.INTEGER): ["13800138000"]}
    assert make_editor({"maskers": {"PHONE": "tag"}}).cells(cells) == [[None]]
    with pytest.raises(OutputError, match=r"t\.phone cannot hold its replacements because of its type"):
        make_editor({"maskers": {"PHONE": "encrypt"}}).cells(cells)
    with pytest.raises(OutputError, match="its width of 11"):
        make_editor({"maskers": {"PHONE": "encrypt"}}).cells(
            {Column("t", "phone", width=11): ["13800138000"]}
        )


def test_no_cell_becomes_a_formula(mask_text):
    masked = mask_text(
        "id,note\n1,a@qq.com =SUM(A1)\n2,=SUM(A1)\n", policy={"maskers": {"default": "remove"}}
    )
    assert masked == "id,note\n1,' =SUM(A1)\n2,=SUM(A1)\n"
