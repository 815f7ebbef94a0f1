import gzip
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError, OutputError

SHOP = (Path(__file__).parent / "sql" / "shop.sqlite.sql").read_text(encoding="utf-8")
veil = Veil(key=sha256(b"sqlite").digest(), ner=False)


def make(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA secure_delete = OFF; PRAGMA synchronous = OFF;" + script)
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def masked(path):
    veil.mask_file(path, path.with_name("out.db"))
    assert query(path.with_name("out.db"), "PRAGMA integrity_check") == [("ok",)]
    return path.with_name("out.db")


def test_nothing_personal_is_left_in_any_page(tmp_path):
    gone = (
        "CREATE TABLE old AS SELECT email FROM customer; DROP TABLE old; DELETE FROM customer WHERE id = 80;"
    )
    old = make(tmp_path / "shop.db", f"PRAGMA user_version = 7; {SHOP} {gone} ANALYZE;")
    untouched = old.read_bytes()
    new = masked(old)
    assert not re.findall(rb"(?i)quyll|5550123", new.read_bytes())
    assert old.read_bytes() == untouched
    for same in (
        "SELECT c.id, typeof(mobile), o.code, o.total FROM customer c JOIN orders o ON placed_by "
        "= email ORDER BY 1",
        "SELECT type, name FROM sqlite_master ORDER BY 2",
        "SELECT * FROM sqlite_sequence",
        "SELECT * FROM regulars ORDER BY 1",
        "SELECT count(*) FROM log",
        "PRAGMA user_version",
    ):
        assert query(new, same) == query(old, same)


def test_full_text_indexes_are_rebuilt(tmp_path):
    old = make(
        tmp_path / "notes.db",
        """CREATE TABLE notes (body); INSERT INTO notes (rowid, body) VALUES (7,
        'parcel for quyll@mail.test');
        CREATE VIRTUAL TABLE outside USING fts5(body, content=notes);
        INSERT INTO outside (outside) VALUES ('rebuild');
        CREATE VIRTUAL TABLE inside USING fts4(body); INSERT INTO inside (rowid, body) SELECT 7,
        body FROM notes;
        CREATE VIRTUAL TABLE boxes USING rtree(id, low, high); INSERT INTO boxes VALUES (1, 2, 3);""",
    )
    new = masked(old)
    assert b"quyll" not in new.read_bytes()
    for table in ("outside", "inside"):
        assert query(new, f"SELECT rowid FROM {table} WHERE {table} MATCH 'parcel'") == [(7,)]
    assert query(new, "SELECT * FROM boxes") == [(1, 2.0, 3.0)]


def test_rows_that_are_still_in_the_log_are_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as live:
        live.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE t (phone); INSERT INTO t VALUES ('13800138000');"
        )
        ((phone,),) = query(masked(tmp_path / "live.db"), "SELECT phone FROM t")
    assert phone != "13800138000" and len(phone) == 11


def test_a_compressed_file_in_wal_mode_and_utf16(tmp_path):
    script = (
        "PRAGMA encoding = 'UTF-16'; PRAGMA journal_mode = WAL; CREATE TABLE t (姓名); "
        "INSERT INTO t VALUES ('欧阳修');"
    )
    (tmp_path / "a.db.gz").write_bytes(gzip.compress(make(tmp_path / "a.db", script).read_bytes()))
    assert [hit.type for hit in veil.scan_file(tmp_path / "a.db")] == ["PERSON"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.db", "a.db.gz"]
    assert query(masked(tmp_path / "a.db.gz"), "SELECT count(*) FROM t WHERE 姓名 <> '欧阳修'") == [(1,)]


def test_a_cut_file_is_refused(tmp_path):
    path = make(tmp_path / "shop.db", SHOP)
    path.write_bytes(path.read_bytes()[:-5000])
    with pytest.raises(InputError, match="cut short"):
        masked(path)
    assert not (tmp_path / "out.db").exists()


def test_text_that_is_not_utf8_is_refused_and_not_shown(tmp_path):
    path = make(
        tmp_path / "a.db", "CREATE TABLE t (a); INSERT INTO t VALUES ('Quyll' || CAST(X'D5C5' AS TEXT));"
    )
    with pytest.raises(InputError, match=r"not UTF-8 in the column a$"):
        masked(path)


def test_a_broken_check_is_an_error_that_names_it(tmp_path):
    path = make(
        tmp_path / "a.db",
        "CREATE TABLE t (email CHECK (unicode(email) = 113 AND length(hex(email)) = 18));"
        "INSERT INTO t VALUES ('ql@a.test');",
    )
    with pytest.raises(OutputError, match="CHECK"):
        masked(path)


@settings(max_examples=50)
@given(
    st.lists(
        st.sampled_from(["", "TEXT", "INTEGER", "REAL", "DATE", "VARCHAR(3)", "NUMERIC"]),
        min_size=2,
        max_size=2,
    ),
    st.lists(
        st.tuples(*[st.sampled_from([None, 0, -7, 2**63 - 1, 1.5, 1e300, "", "007", "it's", "字"])] * 2)
    ),
)
def test_cells_without_personal_data_keep_their_values_and_storage_classes(tmp_path_factory, types, rows):
    old = make(
        tmp_path_factory.mktemp("db") / "in.db", f"CREATE TABLE t (size {types[0]}, colour {types[1]})"
    )
    with closing(sqlite3.connect(old)) as database, database:
        database.executemany("INSERT INTO t VALUES (?, ?)", rows)
    everything = "SELECT rowid, *, typeof(size), typeof(colour) FROM t"
    assert query(masked(old), everything) == query(old, everything)
