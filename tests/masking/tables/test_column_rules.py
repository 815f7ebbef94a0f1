import json
from datetime import date

import pytest

from veilkit import PolicyError
from veilkit.cli.main import main

TABLE = "id,Email,code,note\n1,a@qq.com,x7,to b@qq.com\n"


@pytest.mark.parametrize("name", ["email", "DATA.email", "*.email", "e*l", "#2"])
def test_a_column_by_name_pattern_or_position(mask_text, name):
    assert mask_text(TABLE, policy={"columns": {name: "keep"}}).endswith("1,a@qq.com,x7,to <EMAIL>\n")


def test_every_action_and_an_exact_name_before_a_pattern(mask_text):
    columns = {
        "*": "drop",
        "email": {"use": "keep_ends", "head": 1},
        "code": {"type": "PASSPORT", "use": "tag"},
        "note": "auto",
    }
    assert (
        mask_text(TABLE, policy={"columns": columns}) == "Email,code,note\na*******,<PASSPORT>,to <EMAIL>\n"
    )


def test_json_paths(mask_text):
    data = {"users": [{"id": 1, "pay": {"sum": 5}, "x": {"email": "a@qq.com"}}], "pay": 2}
    columns = {"$.users[*].pay": "drop", "users.x": "keep", "id": "tag"}
    masked = mask_text(json.dumps(data), "a.json", {"columns": columns})
    assert json.loads(masked) == {"users": [{"id": "<VALUE>", "x": {"email": "a@qq.com"}}], "pay": 2}


def test_a_missing_column_is_an_error_with_its_line_before_anything_is_written(tmp_path, capfd):
    (tmp_path / "p.yaml").write_text("columns:\n  gone: {use: drop, optional: true}\n  emial: drop\n")
    (tmp_path / "t.csv").write_text(TABLE)
    assert main(["mask", str(tmp_path / "t.csv"), "--no-ner", "--policy", str(tmp_path / "p.yaml")]) == 2
    out, err = capfd.readouterr()
    assert out == ""
    assert "line 3: the data has no column `emial`" in err


def test_a_missing_column_is_an_error_in_memory_but_not_in_text(make_veil):
    veil = make_veil({"columns": {"phonne": "drop"}})
    with pytest.raises(PolicyError, match="did you mean `phone`"):
        veil.mask({"phone": "1"})
    assert veil.mask("text") == "text"


def test_in_a_folder_each_column_must_be_in_some_file(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.csv").write_text("x,y\n1,2\n")
    (tmp_path / "in" / "b.csv").write_text("y,z\n1,2\n")
    command = [
        "mask",
        str(tmp_path / "in"),
        "-o",
        str(tmp_path / "out"),
        "--no-ner",
        "--policy",
        str(tmp_path / "p.yaml"),
    ]
    (tmp_path / "p.yaml").write_text("columns: {a.x: drop, b.x: drop}")
    assert main(command) == 2
    assert not (tmp_path / "out").exists()
    (tmp_path / "p.yaml").write_text("columns: {a.x: drop, b.z: drop}")
    assert main(command) == 0
    assert (tmp_path / "out" / "b.csv").read_text() == "y\n1\n"


def test_dates_shift_by_person(make_veil):
    veil = make_veil({"columns": {"*_on": {"use": "date_shift", "person": "pid"}}})
    rows = veil.mask(
        [{"pid": pid, "in_on": date(2024, 1, 1), "out_on": date(2024, 1, 9)} for pid in (1, 2, 1)]
    )
    assert rows[0] == rows[2] != {**rows[1], "pid": 1}
    assert {(row["out_on"] - row["in_on"]).days for row in rows} == {8}


@pytest.mark.parametrize(
    ("rule", "message"),
    [("PHOEN", "did you mean `PHONE`"), ("dorp", "unknown masker"), ({"optional": True}, "needs `type`")],
)
def test_a_wrong_rule(make_veil, rule, message):
    with pytest.raises(PolicyError, match=message):
        make_veil({"columns": {"x": rule}})
