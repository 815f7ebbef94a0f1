import random
from pathlib import Path

import pandas as pd
import pytest

import veilkit
from veilkit import Veil

ROWS = 60
PEOPLE = pd.DataFrame(
    {
        "id": range(ROWS),
        "first_name": ["Mary", "John", "Linda", "Omar", "Grace", "Paul"] * 10,
        "username": [f"quill{row}x" for row in range(ROWS)],
        "birth_date": [f"19{40 + row}-03-{row % 28 + 1:02}" for row in range(ROWS)],
        "plan": ["gold", "free"] * 30,
        "note": ["password=hunter call 13907310042", *["fine"] * (ROWS - 1)],
    }
)
DUMP = """CREATE TABLE users (id int PRIMARY KEY, username text UNIQUE);
INSERT INTO users VALUES (1,'kbrandt42'),(2,'zhouyq7');
CREATE TABLE posts (id int, user_id int REFERENCES users (id), c3 text);
INSERT INTO posts VALUES (1,1,'kbrandt42'),(2,2,'zhouyq7');
"""


@pytest.fixture(scope="module")
def masked(rules_only):
    return rules_only.mask(PEOPLE)


def left(veil, original, copy):
    return {(hit.field, hit.type): hit.values for hit in veil.verify(original, copy).left}


def test_a_masked_table_passes_and_its_unchanged_columns_are_listed(masked):
    result = veilkit.verify(PEOPLE, masked)
    assert (result.ok, result.left, result.damage, result.unchanged) == (True, [], [], ["plan", "id"])


def test_the_original_itself_fails_and_no_value_is_shown(rules_only):
    result = rules_only.verify(PEOPLE, PEOPLE)
    assert {hit.field for hit in result.left} == {"first_name", "username", "birth_date", "note"}
    assert not result.ok and "quill" not in repr(result)


def test_one_common_name_that_is_put_back_is_seen(rules_only, masked):
    copy = masked.copy()
    copy.loc[7, "first_name"] = "John"
    copy.loc[0, "note"] = "password=hunter call <PHONE>"
    assert left(rules_only, PEOPLE, copy) == {("first_name", "PERSON"): 1, ("note", "SECRET"): 1}


def test_a_pseudonym_that_is_somebody_elses_name_is_no_leftover(rules_only):
    draw = random.Random(1)
    names = pd.DataFrame(
        {"姓名": [draw.choice("王李张") + "".join(draw.choices("伟芳娜敏静丽", k=2)) for _ in range(ROWS)]}
    )
    others = names.shift(1, fill_value="赵晓岚").where(lambda shifted: shifted != names, "赵晓岚")
    assert left(rules_only, names, others) == {}


def test_a_column_that_was_only_shuffled_is_left(rules_only, masked):
    copy = masked.assign(birth_date=[*PEOPLE["birth_date"][1:], PEOPLE["birth_date"][0]])
    assert left(rules_only, PEOPLE, copy) == {("birth_date", "BIRTH_DATE"): ROWS}


def test_what_the_policy_keeps_or_drops_is_no_fault(rules_only):
    veil = Veil({"columns": {"username": "keep", "plan": "drop"}, "maskers": {"PHONE": "keep"}}, ner=False)
    assert veil.verify(PEOPLE, copy := veil.mask(PEOPLE)).ok
    assert set(left(rules_only, PEOPLE, copy)) == {("username", "ACCOUNT"), ("note", "PHONE")}


@pytest.mark.parametrize(
    ("users", "posts", "fault"),
    [
        ("(1,'a'),(2,'b')", "(1,1,'a'),(2,2,'b')", None),
        ("(1,'a'),(2,'b')", "(1,1,'a')", "posts has 1 rows, and had 2"),
        (
            "(1,'a'),(2,'a')",
            "(1,1,'a'),(2,2,'a')",
            "the key users.username has 1 different values, and had 2",
        ),
        ("(1,'a'),(2,'b')", "(1,1,'a'),(2,9,'b')", "1 rows of posts.user_id join to users.id, and 2 did"),
        ("(1,'a'),(2,'b')", "(1,1,'x'),(2,2,'y')", "0 rows of posts.c3 join to users.username, and 2 did"),
    ],
)
def test_rows_keys_and_joins_in_another_tools_output(command, users, posts, fault):
    Path("a.sql").write_text(DUMP)
    other = DUMP.replace("(1,'kbrandt42'),(2,'zhouyq7')", users).replace(
        "(1,1,'kbrandt42'),(2,2,'zhouyq7')", posts
    )
    Path("b.sql").write_text(other)
    result = command("verify", "a.sql", "b.sql", "--no-ner")
    assert (result.returncode, result.stdout.strip()) == (int(bool(fault)), fault or "")


def test_it_needs_no_key_and_names_the_line(command, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    Path("a.log").write_text("ok\nusername=kbrandt42\nok\n")
    Path("b.log").write_text("ok\nusername=X\nKBRANDT42\n")
    result = command("verify", "a.log", "b.log", "--no-ner")
    assert (result.returncode, result.stdout) == (1, "b.log:3: ACCOUNT left, 1 time\n")
    assert "detection misses" in result.stderr and not (tmp_path / "config").exists()


def test_folders_their_names_and_missing_files(command):
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "kbrandt42.txt").write_text("hello\n")
    Path("a/users.csv").write_text("id,username\n1,kbrandt42\n")
    result = command("verify", "a", "b", "--no-ner")
    assert result.returncode == 1 and "kbrandt42" not in result.stdout + result.stderr
    assert "b/<ACCOUNT>.txt" in result.stdout and "the copy has 1 file" in result.stdout


@pytest.mark.parametrize("copy", ["absent.json", "cut.json", "."])
def test_a_copy_that_cannot_be_read_is_an_error(command, copy):
    Path("a.json").write_text('{"phone": "13907310042"}')
    Path("cut.json").write_text('{"phone": ')
    assert command("verify", "a.json", copy, "--no-ner").returncode == 2


def test_a_common_value_that_a_harmless_setting_shares_is_no_leftover(rules_only):
    settings = pd.DataFrame(
        {
            "name": ["secret_key", "page_size", "first_name", "theme"],
            "value": ["11111", "11111", "Mary", "dark"],
        }
    )
    masked = rules_only.mask(settings)
    assert masked["value"][1] == "11111" != masked["value"][0]
    assert rules_only.verify(settings, masked).ok
    masked.loc[2, "value"] = "Mary"
    assert left(rules_only, settings, masked) == {("value", "PERSON"): 1}


def test_a_common_word_that_is_a_name_in_one_row_is_no_leftover_in_another(rules_only):
    orders = pd.DataFrame({"first_name": ["Rose", "Omar"], "note": ["Rose gift box", "Rose gift box"]})
    masked = rules_only.mask(orders)
    assert list(masked["note"]) == ["<PERSON> gift box", "Rose gift box"]
    assert rules_only.verify(orders, masked).ok


def test_a_whole_private_range_is_no_leftover(rules_only):
    table = pd.DataFrame({"ip": ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"]})
    assert rules_only.verify(table, rules_only.mask(table)).ok


def test_a_pseudonym_may_end_in_a_short_address_by_chance(rules_only):
    table = pd.DataFrame({"email": ["jle@example.com", "kbrandt@example.com"]})
    by_chance = pd.DataFrame({"email": ["u3uv6d@example.com", "7xq6jle@example.com"]})
    barely_changed = pd.DataFrame({"email": ["u3uv6d@example.com", "7kbrandt@example.com"]})
    assert rules_only.verify(table, by_chance).ok
    assert not rules_only.verify(table, barely_changed).ok
