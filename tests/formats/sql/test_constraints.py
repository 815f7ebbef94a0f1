"""Masked values meet their column's type, checks and partition bounds, and equal keys stay equal."""

import re
import runpy
import sqlite3
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import OutputError
from veilkit.formats.relations import Ignored
from veilkit.formats.sql.checks import Check
from veilkit.formats.sql.dialect import SQLITE, Dialect
from veilkit.formats.sql.expressions import Parser, with_leaves
from veilkit.formats.sql.tokens import nest, read_tokens
from veilkit.formats.table import Kind

from .test_syntax import MYSQL, POSTGRESQL, seeded

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


@pytest.mark.parametrize("name", ["postgresql", "mariadb"])
def test_generated_schemas_load_with_the_same_joins(request, monkeypatch, tmp_path, name):
    monkeypatch.syspath_prepend(BENCHMARKS)
    trial = runpy.run_path(str(BENCHMARKS / "schemas.py"))["trial"]
    server = request.getfixturevalue(name)
    assert [trial(server, seed, tmp_path) for seed in range(6)] == ["loads"] * 6


POSTGRESQL_TYPES = b"""
CREATE EXTENSION ltree;
CREATE TYPE inbox AS ENUM ('quyll@brill.net', 'none', 'aquyll@brill.net');
CREATE TABLE a (route ltree, subnet cidr, box inbox DEFAULT 'aquyll@brill.net',
  photo bytea CHECK (length(photo) = 3), email text, email_key text CHECK (email_key = upper(email)),
  phone text, mobile text CHECK (phone <> mobile),
  profile jsonb CHECK (profile ? 'email' AND profile ->> 'email' LIKE '%@brill.net'));
INSERT INTO a VALUES ('top.n13955501234', '81.9.70.0/23', 'quyll@brill.net', 'abc', 'quyll@brill.net',
  'QUYLL@BRILL.NET', '13955501234', '13955501235', '{"email": "quyll@brill.net"}');
CREATE TABLE c (networks cidr[], query tsquery, email text,
  host varchar(9) GENERATED ALWAYS AS (split_part(email, '@', 2)) STORED);
INSERT INTO c VALUES ('{81.9.70.0/24,93.184.0.0/14}', '13955501234 & a', 'quyll@brill.net');
CREATE TABLE b (login text, born date) PARTITION BY LIST (login);
CREATE TABLE b1 PARTITION OF b FOR VALUES IN ('quyll1', 'quyll2') PARTITION BY HASH (login);
CREATE TABLE b0 PARTITION OF b1 FOR VALUES WITH (MODULUS 1, REMAINDER 0);
CREATE TABLE b2 PARTITION OF b FOR VALUES IN ('quyll3');
INSERT INTO b VALUES ('quyll1'), ('quyll2'), ('quyll3');
"""


def test_types_with_a_syntax_and_checks_on_several_columns(postgresql, mask):
    dump = mask(postgresql.dump(postgresql.load(POSTGRESQL_TYPES)))
    assert not re.findall(rb"(?i)quyll|5550123|81\.9\.70|616263", dump)
    counts = "SELECT count(*) FROM a; SELECT count(*) FROM b1; SELECT count(*) FROM b2"
    assert postgresql.query(postgresql.load(dump), counts) == [["1"], ["2"], ["1"]]


UNKNOWN = "CREATE TABLE t (email text CONSTRAINT ok CHECK (is_ours(email)), n int CHECK (f(n)));\n"
ROW = "INSERT INTO t VALUES ('ann@fernway.org', 1);\n"


def test_a_check_that_cannot_be_evaluated_is_refused_unless_ignored(mask):
    with pytest.raises(OutputError, match=r"column t\.email .* the CHECK ok.*checks: ignore"):
        mask(UNKNOWN + ROW)
    assert "fernway" not in mask(UNKNOWN + ROW, {"tables": {"t": {"checks": "ignore"}}})
    assert mask(UNKNOWN + ROW, {"columns": {"email": "keep"}}) == UNKNOWN + ROW


@pytest.mark.parametrize("rule", ["hash", "drop"])
def test_a_chosen_masker_is_not_bent(mask, rule):
    script = "CREATE TABLE t (email text CHECK (coalesce(email, '') LIKE '%@%'), n int);\n" + ROW
    with pytest.raises(OutputError, match=r"column t\.email"):
        mask(script, {"columns": {"email": rule}})


def test_a_kept_value_that_a_masked_domain_no_longer_lists_is_refused(mask):
    script = "CREATE DOMAIN inbox AS text CHECK (VALUE IN ('ann@fernway.org', 'none'));\n"
    with pytest.raises(OutputError, match="its type inbox"):
        mask(script + "CREATE TABLE t (email inbox, n int);\n" + ROW, {"columns": {"email": "keep"}})


def test_a_check_may_follow_the_rows(mask):
    late = "ALTER TABLE t ADD CONSTRAINT c CHECK (email LIKE '%@fernway.org');\n"
    masked = mask("CREATE TABLE t (email text, n int);\n" + ROW * 1200 + late)
    (email,) = set(re.findall(r"\('(.*)', 1", masked))
    assert re.fullmatch(r"(?!ann)\w+@fernway\.org", email)


def test_a_bent_pseudonym_can_be_unmasked(tmp_path):
    rows = ", ".join(f"({n})" for n in range(41000, 41200))
    script = f"CREATE TABLE t (badge int PRIMARY KEY CHECK (badge < 45000)); INSERT INTO t VALUES {rows};"
    (tmp_path / "a.sql").write_text(script)
    veil = Veil({"columns": {"badge": "RECORD_ID"}}, key=sha256(b"badge").digest(), ner=False)
    veil.mask_file(tmp_path / "a.sql", tmp_path / "b.sql")
    masked = sqlite3.connect(":memory:").executescript((tmp_path / "b.sql").read_text())
    assert masked.execute("SELECT count(*), min(badge) < 41000 FROM t").fetchone() == (200, 1)
    veil.unmask_file(tmp_path / "b.sql", tmp_path / "c.sql")
    assert (tmp_path / "c.sql").read_text() == script


def logins(mask, header, column_type, values):
    rows = ", ".join(f"('{value}')" for value in values)
    masked = mask(f"{header}CREATE TABLE users (login {column_type});\nINSERT INTO users VALUES {rows};\n")
    return re.findall(r"\('(\w+) *'\)", masked)


@pytest.mark.parametrize(
    ("header", "column_type", "are_equal"),
    [
        (MYSQL, "varchar(20)", True),
        (MYSQL, "varchar(20) COLLATE utf8mb4_bin", False),
        (POSTGRESQL, "citext", True),
        (POSTGRESQL, "text", False),
        ("SET NOCOUNT ON\n", "nvarchar(20)", True),
        ("SET NOCOUNT ON\n", "nvarchar(20) COLLATE Latin1_General_CS_AS", False),
        ("PRAGMA a;\n", "text COLLATE NOCASE", True),
    ],
)
def test_only_columns_that_ignore_case_are_masked_without_it(mask, header, column_type, are_equal):
    (usual,) = logins(mask, "", "text", ["tquyll7"])
    upper, lower = logins(mask, header, column_type, ["TQuyll7", "tquyll7"])
    assert lower == usual and (upper == lower) is are_equal


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_a_copy_of_such_a_column_still_joins(mask, order):
    rows = "VALUES ('TQuyll7'), ('NAquyll8'), ('OZequyll9');\n"
    tables = [
        f"CREATE TABLE users (login citext PRIMARY KEY CHECK (length(login) < 10));\n"
        f"INSERT INTO users {rows}",
        f"CREATE TABLE audit (username text);\nINSERT INTO audit {rows}",
    ]
    first, second = re.findall("VALUES .*", mask(POSTGRESQL + "".join(tables[order])))
    assert first == second and "uyll" not in first


def test_text_in_a_binary_column_is_read_as_text(mask):
    script = MYSQL + "CREATE TABLE users (email varbinary(40), kind binary(6), salt binary(4));\n"
    script += f"INSERT INTO users VALUES (0x{b'ann@fernway.org'.hex()}, _binary 'gold\\0\\0', 0xFF01FE02);\n"
    email, rest = re.search(r"\(0x(\w+), (.*)\);", mask(script)).groups()
    assert bytes.fromhex(email).endswith(b"@example.com") and rest == "_binary 'gold\\0\\0', X''"


@pytest.mark.parametrize(
    "statistics",
    [
        POSTGRESQL
        + "SELECT * FROM pg_catalog.pg_restore_attribute_stats('most_common_vals', '{quyll}'::text);\n",
        MYSQL + 'ANALYZE TABLE t UPDATE HISTOGRAM ON a USING DATA \'{"buckets": [["quyll", 1]]}\';\n',
        MYSQL + "USE mysql;\nREPLACE INTO `column_stats` VALUES ('d', 't', 'a', 'quyll', 'quyll');\n",
        "PRAGMA a;\nINSERT INTO sqlite_stat4 VALUES('t', 'i', '1', '0', '0', 'quyll');\n",
        "SET NOCOUNT ON\nUPDATE STATISTICS t(i) WITH STATS_STREAM = 0x7175796c6c\nGO\n",
    ],
)
def test_the_planners_statistics_are_left_out(mask, statistics):
    masked = mask(statistics + "COMMIT;\n", {"binary": "keep"})
    assert not re.search("quyll|7175|VALUES", masked) and masked.endswith("\nCOMMIT;\n")


numbers = st.recursive(
    st.sampled_from(["n", "length(s)", "2", "-1", "NULL", "instr(s, 'b')"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} + {}", "({}) * {}", "{} - {}", "coalesce({}, {})"]), inner, inner
    ),
    max_leaves=3,
)
TESTS = ["{} < {}", "{} = {}", "{} NOT BETWEEN 0 AND {}", "{} IN (1, {})", "{} IS NOT NULL OR {} >= 2"]
TEXT_TESTS = ["s LIKE 'a_%'", "s NOT GLOB '*[b-c]'", "upper(s) || 'x' <> 'ABx'", "substr(s, 2, 1) = 'b'"]
conditions = st.recursive(
    st.builds(str.format, st.sampled_from(TESTS + TEXT_TESTS), numbers, numbers),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} AND {}", "{} OR NOT {}", "NOT ({} OR {})", "CASE WHEN {} THEN {} END"]),
        inner,
        inner,
    ),
    max_leaves=4,
)


@seeded
@given(conditions)
def test_a_check_is_evaluated_as_a_server_does(condition):
    dialect, kinds = Dialect(SQLITE), {"n": Kind.INTEGER, "s": Kind.TEXT}
    tree = Parser(dialect, kinds.__contains__).parse(
        nest(list(read_tokens(condition, 0, len(condition), dialect)))
    )
    tree = with_leaves(
        tree, lambda leaf: (*leaf, kinds[leaf[1]], Ignored.NOTHING) if leaf[0] == "column" else leaf
    )
    test, database = Check("", tree, ("value", True)).row_test(), sqlite3.connect(":memory:")
    for n in (None, -1, 0, 2):
        for s in (None, "", "ab", "cba"):
            (truth,) = database.execute(f"SELECT {condition} FROM (SELECT ? AS n, ? AS s)", (n, s)).fetchone()
            assert test({}, {"n": n if n is None else str(n), "s": s}) is (truth != 0)


@pytest.mark.parametrize(
    "statements",
    [
        "\\connect tquyllo\nSELECT pg_catalog.setval('public.tquyllo_id_seq', 1);\nSET ROLE 'tquyllo';\n",
        "CREATE TABLE tquyllo_a (n int DEFAULT nextval('tquyllo_n'::regclass));\nSELECT f('tquyllo_a');\n",
        "-- Name: a; Type: TABLE; Schema: public; Owner: tquyllo; Tablespace: \n",
        "INSERT INTO sqlite_sequence VALUES ('tquyllo_a', 1);\nGRANT ALL ON a TO 'tquyllo'@'%';\n",
    ],
)
def test_the_name_of_an_object_is_no_copy_of_a_login(mask, statements):
    rows = "CREATE TABLE users (login text);\nINSERT INTO users VALUES ('{}');\n-- by {}\n"
    masked = mask(rows.format("tquyllo", "tquyllo") + statements)
    assert masked.endswith("-- by <ACCOUNT>\n" + statements)


def test_a_search_vector_in_another_table_loses_a_hidden_name(mask):
    script = POSTGRESQL + "CREATE TABLE people (full_name text); CREATE TABLE search (words tsvector);\n"
    script += "COPY people FROM stdin;\nZane Aquyll\n\\.\nCOPY search FROM stdin;\n{}\n'kettl':1\n\\.\n"
    assert mask(script.format("'aquyll':3 'call':1 'zane':2")).endswith("stdin;\n\n'kettl':1\n\\.\n")


@pytest.mark.parametrize(
    "listed", ["IN ('Okafor', 'Brandt')", "= ANY (ARRAY['Okafor'::text, 'Brandt'::text])"]
)
def test_a_domains_list_is_masked_as_its_column_is(mask, listed):
    script = (
        f"CREATE DOMAIN d1 AS text CHECK (VALUE {listed});\nCREATE TABLE staff (last_name d1, n int);\n"
        "INSERT INTO staff VALUES ('Okafor', 1), ('Brandt', 2);\n"
    )
    names = re.findall(r"'(\w+)'", mask(script))
    assert names[:2] == names[2:]
    assert not {"Okafor", "Brandt"} & set(names)
    assert mask(script, {"columns": {"last_name": "keep"}}) == script
