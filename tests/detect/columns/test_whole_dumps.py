"""What one verdict does to the other tables of a dump."""

import sqlite3
from contextlib import closing

import pytest

import veilkit
from veilkit import Veil

KEY = bytes(range(7, 250, 7))


@pytest.fixture
def masked(tmp_path):
    """Masks a script, checks the result with `verify`, and gives the rows of each table before and after."""

    def rows(path):
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(path.read_text(encoding="utf-8"))
            tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
            return {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}

    def mask(script):
        source, target = tmp_path / "app.sql", tmp_path / "safe.sql"
        source.write_text(script, encoding="utf-8")
        Veil(key=KEY).mask_file(source, target)
        assert veilkit.verify(source, target).ok
        return rows(source), rows(target)

    return mask


def table(name, columns, *rows):
    values = ", ".join(f"({', '.join(map(repr, row))})" for row in rows)
    return f"CREATE TABLE {name} ({columns});\nINSERT INTO {name} VALUES {values};\n"


def test_a_login_stays_as_the_name_of_a_product_and_goes_from_a_file_and_a_log(masked):
    before, after = masked(
        table("users", "username text, nickname text", ("fernlabs", "青禾源码"))
        + table("products", "name text", ("fernlabs",), ("青禾源码",), ("Fernlabs Pro",))
        + table("files", "name text", ("fernlabs-cv.pdf",))
        + table("op_log", "ref text", ("by fernlabs",))
        + table("brands", "description text", ("photo taken by fernlabs",))
    )
    assert after["products"] == before["products"]
    assert "fernlabs" not in str([after["users"], after["files"], after["op_log"], after["brands"]])


def test_a_full_name_goes_even_from_a_catalogue(masked):
    _, after = masked(
        table("users", "real_name text", ("刘晓燕",), ("Tunde Okafor",))
        + table("products", "name text", ("刘晓燕定制",), ("Mug for Tunde Okafor",))
    )
    assert after["products"] == [("<PERSON>定制",), ("Mug for <PERSON>",)]


@pytest.mark.parametrize("junk", ["fdafa", "asdfgh", "范德萨", "咕咕咕咕", "test01"])
def test_what_a_tester_typed_everywhere_does_not_spread(masked, junk):
    before, after = masked(table("users", "username text", (junk,)) + table("orders", "code text", (junk,)))
    assert after["users"] != before["users"]
    assert after["orders"] == before["orders"]


def test_departments_among_recipients_stay_in_their_own_table(masked):
    people, departments = ["刘晓燕", "欧阳明远", "王建国"], ["行政人事部", "青禾开发团队"]
    before, after = masked(
        table("staff", "real_name text", *zip(people))
        + table("notices", "c2 text", *zip(people + departments))
        + table("dept", "name text", *zip(departments))
    )
    assert set(after["notices"]).isdisjoint(zip(people))
    assert after["dept"] == before["dept"]


def test_a_value_that_repeats_the_name_of_a_column_stops_nothing(masked):
    before, after = masked(table("people", "username text, address_1 text", ("Address1", "Address 1")))
    assert set(after["people"][0]).isdisjoint(before["people"][0])


def test_an_integer_pin_with_leading_zeros_is_masked(masked):
    script = "CREATE TABLE users (password int NOT NULL);\nINSERT INTO users VALUES (0042), (0000), (0731);\n"
    before, after = masked(script)
    assert all(old != new for old, new in zip(before["users"], after["users"], strict=True))


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("endpoint", "127.0.0.1:9000"),
        ("schema_version", "create(5.22.0.0)"),
        ("tree_path", ".1.4.5.8"),
        ("image", "https://cdn.fernway.org/i/a_4611686018427385532-0.jpg"),
        ("cache_key", "account:ticket"),
        ("motor_type", "Flat 4"),
    ],
)
def test_a_label_or_a_link_that_only_looks_personal_stays(masked, column, value):
    before, after = masked(table("products", f"{column} text", (value,), ("other",), ("more",)))
    assert after == before


def test_a_column_of_short_logins_follows_their_own(masked):
    logins = [("stu4",), ("stu11",), ("stu20",)]
    _, after = masked(table("students", "username text", *logins) + table("dorm", "first_bed text", *logins))
    assert after["dorm"] == after["students"] != logins
