"""The reader and writer alone, with an editor that swaps one known word wherever it is shown it."""

import io
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.core.errors import InputError
from veilkit.formats import sql
from veilkit.formats.decoding import TextReader
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.script import Script
from veilkit.formats.sql.window import Window
from veilkit.formats.streams import as_source
from veilkit.formats.table import SAMPLE_ROWS, Kind, Options

MYSQL = "SET NAMES utf8mb4;\n"
POSTGRESQL = "SET client_encoding = 'UTF8';\n"
SQLITE = "PRAGMA foreign_keys=ON;\n"
seeded = settings(derandomize=True, deadline=None, max_examples=40)


class Swapper:
    def __init__(self, new="NEW"):
        self.new, self.cells, self.columns, self.batches, self.lines = new, {}, {}, [], []

    def declare(self, columns):
        self.columns |= {column.label: column for column in columns}

    def is_field_name(self, text):
        return text == "phone"

    def reads(self, column):
        return True

    def drops(self, column):
        return False

    def edit(self, batch):
        self.batches.append(batch)
        edits = {}
        for at, (column, cells) in enumerate(zip(batch.columns, batch.cells, strict=True)):
            self.cells.setdefault(column.label, []).extend(cells)
            self.lines += [batch.line(at, row) for row, cell in enumerate(cells) if cell == "OLD"]
            edits[at] = [
                c and (b"" if column.kind is Kind.BINARY else c.replace("OLD", self.new)) for c in cells
            ]
        return edits

    def edit_text(self, texts, line, names=True):
        return [text.replace("OLD", self.new) for text in texts]


def rewrite(script, editor=None, block_bytes=1 << 20):
    source, sink = as_source(io.BytesIO(script.encode()), "dump.sql"), io.BytesIO()
    window = Window(TextReader(source, "utf-8", block_bytes), sink, source.name)
    Script(window, Reading(editor or Swapper())).run()
    return sink.getvalue().decode()


def cells_of(script):
    editor = Swapper()
    rewrite(script, editor)
    return {label: list(filter(None, cells)) for label, cells in editor.cells.items() if any(cells)}


EVERYWHERE = [
    "-- OLD\n/* OLD\n; ' */ INSERT /* OLD */ INTO t (a, -- OLD\n b) VALUES -- OLD\n"
    "(1, /* OLD */ 'OLD') , ( 2 , 'x' ) -- OLD\n;",
    "UPDATE t SET a = 'OLD', b = lower('OLD') WHERE c LIKE '%OLD%' AND d IN ('OLD', 'x');",
    "CREATE TABLE t (a text DEFAULT 'OLD' CHECK (a <> 'OLD'));\nCOMMENT ON COLUMN t.a IS 'OLD';",
    "INSERT INTO t VALUES ('OLD' || 'OLD', concat('OLD', f(g(h('OLD')))), (SELECT 1 FROM u "
    "WHERE a = 'OLD'));",
    "INSERT INTO t (a) VALUES ('x') ON CONFLICT (a) DO UPDATE SET a = 'OLD' RETURNING 'OLD';",
    "WITH x AS (INSERT INTO t VALUES ('OLD') RETURNING 1) UPDATE u SET a = v.a FROM (VALUES ('OLD')) v (a);",
    "INSERT [dbo].[t] ([a]) VALUES (N'OLD')\nINSERT [dbo].[t] ([a]) VALUES (N'OLD')\nGO\n",
    "CREATE PROCEDURE p(a int) BEGIN ATOMIC SELECT 1; INSERT INTO t VALUES (a, 'OLD'); END;",
    "INSERT INTO t VALUES ('it\\'s OLD', 'a\\\\');",
    POSTGRESQL + "INSERT INTO t VALUES (E'it\\'s\\tOLD', U&'\\0041 OLD', $a$OLD'$a$, 'OLD'::text, "
    "ARRAY['OLD', 'OLD'], 'C:\\');",
    POSTGRESQL + "/* a /* OLD */ ' OLD */ DO $$ BEGIN RAISE 'OLD'; INSERT INTO t VALUES ('OLD'); END $$;",
    POSTGRESQL
    + "CREATE FUNCTION f() RETURNS int AS $$ # it's OLD\nreturn 1 $$ LANGUAGE plpython3u;\n\\echo OLD\n",
    POSTGRESQL + "SET standard_conforming_strings = off;\nINSERT INTO t VALUES ('it\\'s OLD');",
    POSTGRESQL
    + 'COPY t (a, b) FROM stdin; -- OLD\nOLD\\tx\t\\N\n\\\\.\t{OLD,"a OLD"}\n\\.\nCOPY u FROM stdin;\n\\.\n',
    POSTGRESQL + "COPY t (a, b) FROM stdin;\r\nx\tOLD\r\nOLD\t\r\n\\.\r\n",
    POSTGRESQL + 'COPY t (a, b) FROM stdin WITH (FORMAT csv, HEADER);\na,b\n"OLD,\n""x""",\nOLD,""\n\\.\n',
    POSTGRESQL + "\\copy t from stdin delimiter '|' null ''\nOLD\\||\n\\.\n",
    MYSQL + "# OLD\nINSERT IGNORE t SET a = \"it's OLD\";\nREPLACE INTO t VALUE (_utf8mb4'OLD\\n"
    "', \"OLD\"), ROW('OLD', 1);",
    MYSQL + "/*!50001 CREATE VIEW v AS SELECT 'OLD' */;\n"
    "INSERT INTO t VALUES ('a') ON DUPLICATE KEY UPDATE a = VALUES(a), b = 'OLD';",
    MYSQL + "SET sql_mode = 'NO_BACKSLASH_ESCAPES';\nINSERT INTO t VALUES ('C:\\', 'OLD');",
    MYSQL + "DELIMITER //\nCREATE PROCEDURE p() BEGIN x: LOOP SELECT 'OLD'; END LOOP; END//\n"
    "DELIMITER ;\nGRANT ALL ON *.* TO `a`@`OLD`;",
    SQLITE
    + "INSERT OR REPLACE INTO \"t\" VALUES(replace('a\\nOLD','\\n',char(10)),unistr('a\\u000aOLD'),\"OLD\");",
]


@pytest.mark.parametrize("script", EVERYWHERE)
def test_all_text_is_seen_and_nothing_else_changes(script):
    assert rewrite(script) == script.replace("OLD", "NEW")


@pytest.mark.parametrize("script", EVERYWHERE)
def test_a_block_may_end_anywhere(script):
    head = (
        "SET a = 1;\n" + script.partition("\n")[0] + "\n"
        if script.startswith((MYSQL, POSTGRESQL, SQLITE))
        else ""
    )
    for block_bytes in range(len(head) + 1, len(head + script)):
        assert rewrite(head + script, block_bytes=block_bytes) == (head + script).replace("OLD", "NEW"), (
            block_bytes
        )


@pytest.mark.parametrize(
    ("script", "cells"),
    [
        (
            "CREATE TABLE t (a text, b int); INSERT INTO t VALUES ('x', -1), (NULL, DEFAULT);",
            {"t.a": ["x"], "t.b": ["-1"]},
        ),
        (
            "INSERT INTO s.t (b, a) SELECT 'x', 1 UNION ALL SELECT 'y', 2 FROM dual;",
            {"t.b": ["x", "y"], "t.a": ["1", "2"]},
        ),
        ("INSERT INTO t (a) OVERRIDING SYSTEM VALUE VALUES ('x');", {"t.a": ["x"]}),
        ("INSERT INTO t (a) SELECT * FROM (VALUES ('x'), ('y')) v;", {"t.a": ["x", "y"]}),
        ("UPDATE t SET a = v.a FROM (VALUES (1, 'x')) AS v (b, a);", {"t.b": ["1"], "t.a": ["x"]}),
        ("WITH v (a) AS (VALUES ('x')) INSERT INTO t SELECT a FROM v;", {"t.a": ["x"]}),
        ("DELETE FROM t; CREATE TABLE s.t (a text); INSERT INTO t VALUES ('x');", {"t.a": ["x"]}),
        (
            "SET search_path = x; CREATE TABLE t (a text); SET search_path = y; CREATE TABLE t (b text);"
            "SET search_path = x, pg_catalog; INSERT INTO t VALUES ('1');",
            {"t.a": ["1"]},
        ),
        ("UPDATE t SET a = 'x' WHERE t.b = 5;", {"t.a": ["x"], "t.b": ["5"]}),
        ("SET @phone = '1'; CREATE USER a IDENTIFIED BY 'x';", {"phone": ["1"], "password": ["x"]}),
        ("INSERT INTO t (a) VALUES (json_object('phone', 'x'));", {"t.a.phone": ["x"]}),
        ("CREATE TABLE t (a text); INSERT INTO t VALUES (CAST(X'E5BCA0' AS TEXT));", {"t.a": ["张"]}),
        (
            "INSERT INTO t (a) VALUES (decode('fffe', 'hex')), (FROM_BASE64('/v8='));",
            {"t.a": [b"\xff\xfe", b"\xfe\xff"]},
        ),
        (POSTGRESQL + "INSERT INTO t (a) VALUES (E'\\345\\274\\240\\x41\\u4e09');", {"t.a": ["张A三"]}),
        (
            "CREATE TABLE t (a text, b text, c text); ALTER TABLE t DROP COLUMN a, ADD COLUMN d text;"
            "ALTER TABLE t RENAME b TO e; ALTER TABLE t RENAME TO u; INSERT INTO u VALUES ('1', '2', '3');",
            {"u.e": ["1"], "u.c": ["2"], "u.d": ["3"]},
        ),
        (
            MYSQL + "CREATE TABLE t (a text, KEY k (a(3))); ALTER TABLE t ADD b text FIRST, CHANGE a c text;"
            "CREATE TABLE u LIKE t; INSERT INTO u VALUES ('1', '2');",
            {"u.b": ["1"], "u.c": ["2"]},
        ),
        (
            "CREATE TABLE p (a text); CREATE TABLE t (key varchar(3)) INHERITS (p); "
            "INSERT INTO t VALUES ('1', '2');",
            {"t.a": ["1"], "t.key": ["2"]},
        ),
        (
            "CREATE TABLE x.t (a text); CREATE TABLE y.t (b text); INSERT INTO x.t VALUES ('1'); "
            "INSERT INTO y.t VALUES ('2');",
            {"t.a": ["1"], "t.b": ["2"]},
        ),
    ],
)
def test_values_go_to_their_columns(script, cells):
    assert cells_of(script) == cells


def test_types_and_keys_are_declared_also_after_the_rows():
    editor = Swapper()
    rewrite(
        MYSQL + "CREATE TABLE t (a int unsigned NOT NULL, b varchar(5) COMMENT '姓名', c decimal(8,3), d "
        "decimal(4));"
        "CREATE TABLE u (e int, f int); INSERT INTO t VALUES (1, 'x', 1, 1);"
        "ALTER TABLE t ADD PRIMARY KEY (a), ADD UNIQUE KEY k (b(3)); CREATE UNIQUE INDEX i ON u (e, f);"
        "ALTER TABLE u ADD CONSTRAINT fk FOREIGN KEY (e) REFERENCES t;",
        editor,
    )
    a, b, c, d, e, _ = editor.columns.values()
    assert (a.kind, a.maximum, a.nullable, a.unique) == (Kind.INTEGER, 2**32 - 1, False, True)
    assert (b.width, b.comment, b.unique, c.width, d.maximum) == (5, "姓名", True, 5, 9999)
    assert (e.key, e.unique, e.references) == (True, False, ("t", "a"))


@pytest.mark.parametrize(
    ("old", "new"), [("0x1F", "X''"), ("x'1f'", "x''"), ("_binary 'a\\''", "_binary ''")]
)
def test_binary_cells_are_emptied_in_their_own_spelling(old, new):
    script = (
        MYSQL + "CREATE TABLE t (a blob); INSERT INTO t VALUES " + "({0}), (''), (NULL), " * 40 + "({0});"
    )
    assert rewrite(script.format(old)) == script.format(new)


def test_one_row_inserts_are_gathered_and_keep_their_lines():
    rows = [
        f"INSERT INTO {table} (a) VALUES ('{'OLD' if n == 1400 else n}');\n"
        for n in range(1500)
        for table in "tu"
    ]
    editor = Swapper()
    rewrite("".join(rows), editor, block_bytes=4096)
    assert all(len(batch.cells[0]) >= SAMPLE_ROWS - 1 for batch in editor.batches[:2])
    assert sorted(editor.lines) == [2801, 2802]


def test_a_wide_row_that_breaks_the_pattern_at_its_end():
    start = "(" + "'a', NULL, '', " * 40
    script = "INSERT INTO t VALUES " + f"{start}1)," * 40 + f"{start}f('OLD'));"
    assert rewrite(script) == script.replace("OLD", "NEW")


def test_rows_that_nobody_reads_hide_no_odd_value():
    editor = Swapper()
    editor.reads = lambda column: column.kind is not Kind.INTEGER
    script = "CREATE TABLE t (a int, b int); INSERT INTO t VALUES " + "(1,NULL)," * 3000 + "(f('OLD'),2);"
    assert rewrite(script, editor, block_bytes=4096) == script.replace("OLD", "NEW")


def test_a_huge_insert_is_written_before_it_ends():
    editor = Swapper()
    rewrite("INSERT INTO t VALUES " + ",".join(["(1,'OLD')"] * 9000) + ";", editor, block_bytes=4096)
    assert max(len(batch.cells[0]) for batch in editor.batches) < 2000
    assert len(editor.lines) == 9000


texts = st.text(st.sampled_from([*"'\"\\\n\r\t,();-/*$%_ aN.张😀"]), max_size=8)
values = st.one_of(st.none(), st.integers(-9, 10**12), texts, texts.map("OLD".__add__), st.binary(max_size=3))


def sqlite_rows(script):
    with sqlite3.connect(":memory:") as database:
        return database.executescript(script).execute("SELECT * FROM t").fetchall()


@seeded
@given(
    st.lists(st.tuples(values, texts.map("OLD".__add__), values), min_size=1, max_size=6),
    texts,
    st.integers(64, 999),
)
def test_sqlite_reads_back_what_the_editor_wrote(rows, new, block_bytes):
    with sqlite3.connect(":memory:") as database:
        database.execute("CREATE TABLE t (a text, b text, c blob)")
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", rows * 12)
        script = SQLITE + "\n".join(database.iterdump())
    before, after = sqlite_rows(script), sqlite_rows(rewrite(script, Swapper(new), block_bytes))
    for old, cell in zip(sum(before, ()), sum(after, ()), strict=True):
        if isinstance(old, bytes):
            assert cell in (b"", old.replace(b"OLD", new.encode()))
        else:
            assert cell == (old.replace("OLD", new) if isinstance(old, str) else old)


@pytest.mark.parametrize("name", ["postgresql", "mariadb"])
def test_servers_read_back_what_the_editor_wrote(request, name):
    server = request.getfixturevalue(name)
    marks = "'\"\\\n\r\t,;%_$张"
    new = marks + "\\"
    old = [f"{first}OLD{last}".encode().hex() for first in marks for last in marks]
    unhex, as_hex = {
        "postgresql": ("convert_from('\\x{}', 'utf8')", "encode(a::bytea, 'hex')"),
        "mariadb": ("unhex('{}')", "lower(hex(a))"),
    }[name]
    as_hex = as_hex.replace("a::bytea", "convert_to(a, 'utf8')")
    rows = ", ".join(f"({n}, {unhex.format(digits)})" for n, digits in enumerate(old))
    original = server.load(f"CREATE TABLE t (n int, a text); INSERT INTO t VALUES {rows};".encode())
    for options in ([], ["--inserts" if name == "postgresql" else "--skip-extended-insert"]):
        masked = server.load(
            rewrite(server.dump(original, *options).decode(), Swapper(new), 4096)
            .encode()
            .replace(b"@" + new.encode(), b"@OLD")
        )
        expected = [[digits.replace(b"OLD".hex(), new.encode().hex())] for digits in old]
        assert server.query(masked, f"SELECT {as_hex} FROM t ORDER BY n") == expected


@seeded
@given(st.sampled_from(EVERYWHERE), st.data())
def test_damaged_scripts_are_read_or_refused(script, data):
    start = data.draw(st.integers(0, len(script)))
    damaged = script[:start] + data.draw(texts) + script[start + data.draw(st.integers(0, 40)) :]
    try:
        assert rewrite(damaged, Swapper("OLD")) == damaged
    except InputError as error:
        assert error.line


@pytest.mark.parametrize(
    ("script", "line", "cause"),
    [
        ("INSERT INTO t VALUES\n(1, 'a'),\n(2, 'Ann", 3, "cut short"),
        ("INSERT INTO t VALUES\n(1, 'a'),\n", 2, "cut short"),
        ("SET a = 1;\nINSERT INTO t VALUES (1, 'a')", 2, "cut short"),
        ("SET a = 1;\nINSERT INTO t\n", 2, "cut short"),
        ("CREATE TABLE t (\na int,\n", 2, "cut short"),
        ("SET a = 1;\n/* Ann", 2, "not closed"),
        ("COPY t (a) FROM stdin;\nAnn\nBob\n", 3, "cut short"),
        ("COPY t (a, b) FROM stdin;\n1\tx\nAnn\n1\t2\t3\n\\.\n", 3, "1 values for 2 columns"),
        ("COPY t FROM stdin (FORMAT binary);\n", 1, "binary"),
        ("INSERT INTO t (a, b) VALUES (1, 'x'),\n('Ann');", 2, "1 values for 2 columns"),
        ("INSERT INTO t VALUES (1, 'x'),\n(2, 'O'Ann'), (3, 'O'Ann');", 2, "not escaped"),
        ("INSERT INTO t VALUES (1, 'x'),\n(2, Ann);", 2, "lacks its quotes"),
        ("INSERT INTO t VALUES (1, 'x')\n(2, 'Ann');", 2, "not complete"),
        ("SET a = 1;\nAnn,13800138000\n", 2, "not a SQL statement"),
        ("INSERT INTO sqlite_schema (type) VALUES ('table');", 1, "virtual table"),
        ("INSERT INTO t VALUES (1, 12 Ann Street);", 1, "lacks its quotes"),
        ("INSERT INTO t VALUES (1)\nAnn;", 2, "not a SQL statement"),
        ("SET a = 1;\nUPDATE t SET a = 'O'Neil', b = 'Ann', c = 'D'Arcy';", 2, "not escaped"),
        ("SET a = 1\nCOPY t (a) FROM stdin\nAnn\n\\.\nSET a = 2;", 1, "rows of a COPY"),
        ("BINLOG 'Ann';", 1, "binary log"),
        ("INSERT INTO t VALUES (" + "(" * 300 + "1" + ")" * 301 + ";", 1, "nested"),
        ("-- Dumped by pg_dump version 16\n\nSET statement_timeout = 0;\n", 3, "pg_dump always writes"),
        ("/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES */;\nINSERT INTO t VALUES (1);\n", 2, "mysqldump always"),
        ("PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\nINSERT INTO t VALUES(1);\n", 3, "sqlite3 always"),
    ],
)
def test_bad_scripts_are_refused_with_their_line(script, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        rewrite(script)
    assert (raised.value.source, raised.value.line) == ("dump.sql", line)
    assert "Ann" not in str(raised.value)


def test_text_in_another_encoding_than_mysqldump_names_is_refused():
    script = "-- MySQL dump\nCREATE TABLE t (a text);\nINSERT INTO t VALUES ('张三');".encode("gbk")
    with pytest.raises(InputError, match=r"line 3: .*--encoding"):
        sql.rewrite(as_source(io.BytesIO(script), "dump.sql"), None, Swapper(), Options())
    editor = Swapper()
    sql.rewrite(as_source(io.BytesIO(script), "dump.sql"), None, editor, Options("gbk"))
    assert editor.cells == {"t.a": ["张三"]}
