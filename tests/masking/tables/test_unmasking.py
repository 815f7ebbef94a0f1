import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, PolicyError

ENCRYPT = {"maskers": {"default": "encrypt"}}
CELL = st.lists(
    st.sampled_from(["13800138000", " ", '"', "a@qq.com", "Ann", ",", "veil1-", "=", "\n"]), max_size=4
).map("".join)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(
        st.fixed_dictionaries(
            {"last_name": CELL, "note": CELL, "x": CELL.map(lambda c: json.dumps({"tel": c}))}
        )
    )
)
def test_encrypted_rows_come_back(make_veil, rows):
    veil = make_veil(ENCRYPT)
    masked = veil.mask(rows)
    assert "a@qq.com" not in str(masked)
    assert veil.unmask(masked) == rows


def test_a_file_comes_back_byte_for_byte(make_veil, mask_text, tmp_path):
    text = 'name,phone,note\r\n"Lee, Ann",13800138000,"say ""hi"" to a@qq.com"\r\n'
    assert "Ann" not in mask_text(text, policy=ENCRYPT)
    assert make_veil().unmask_file(tmp_path / "masked-data.csv", tmp_path / "back.csv") == 3
    assert (tmp_path / "back.csv").read_bytes().decode() == text


def test_an_altered_token_is_an_error_with_its_line(make_veil, mask_text, tmp_path):
    masked = mask_text("id,phone\n1,\n2,13800138000\n", policy=ENCRYPT)
    (tmp_path / "bad.csv").write_text(masked.replace("PHONE", "EMAIL"))
    with pytest.raises(InputError, match=r"bad\.csv, line 3: a token was altered"):
        make_veil().unmask_file(tmp_path / "bad.csv", tmp_path / "back.csv")


def test_pseudonyms_are_reversed_only_where_the_policy_names_them(make_veil):
    row = {"phone": 13800138000, "fax": "13900139000", "email": "a@qq.com"}
    veil = make_veil({"columns": {"phone": "PHONE", "email": "EMAIL"}})
    masked = veil.mask(row)
    assert not set(masked.values()) & set(row.values())
    assert veil.unmask(masked) == {**masked, "phone": 13800138000}
    with pytest.raises(PolicyError, match="give its `type`"):
        make_veil({"columns": {"phone": "pseudonym"}}).unmask(masked)
