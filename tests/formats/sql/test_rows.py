"""The policy's `tables`: rows that go, the rows that refer to them, and rows that are spared."""

import gzip
import io
import sqlite3
from contextlib import closing, nullcontext
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError, PolicyError

KEY = sha256(b"rows").digest()
# The children come first, and teams and users refer to each other.
SHOP = """
CREATE TABLE teams (id int PRIMARY KEY, lead_id int);
CREATE TABLE users (id int PRIMARY KEY, team_id int NOT NULL, boss_id int,
  email varchar(60) UNIQUE, gone boolean);
CREATE TABLE orders (id int, line int, email varchar(60), PRIMARY KEY (id, line));
CREATE TABLE items (order_id int, line int, what text);
CREATE TABLE log (what text);
INSERT INTO items VALUES (1, 1, 'a'), (1, 2, 'b'), (2, 1, 'c'), (NULL, NULL, 'd');
INSERT INTO orders VALUES (1, 1, 'bo@brill.net'), (1, 2, 'ann@fernway.org'), (2, 1, 'cy@brill.net');
INSERT INTO teams VALUES (1, 2), (2, 3);
INSERT INTO users VALUES (1, 1, 2, 'ann@fernway.org', false), (2, 1, NULL, 'bo@brill.net', true),
  (3, 2, 1, 'cy@brill.net', false), (4, 2, 1, 'di@fernway.org', true);
INSERT INTO log VALUES ('started');
ALTER TABLE teams ADD FOREIGN KEY (lead_id) REFERENCES users (id);
ALTER TABLE users ADD FOREIGN KEY (team_id) REFERENCES teams (id),
  ADD FOREIGN KEY (boss_id) REFERENCES users (id);
ALTER TABLE orders ADD FOREIGN KEY (email) REFERENCES users (email);
ALTER TABLE items ADD FOREIGN KEY (order_id, line) REFERENCES orders (id, line);
"""
POLICY = {"tables": {"log": "empty", "users": {"spare": {"email": "*@Fernway.org"}, "drop": {"gone": True}}}}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("postgresql", []),
        ("postgresql", ["--inserts", "--on-conflict-do-nothing"]),
        ("postgresql", ["--rows-per-insert=3"]),
        ("mariadb", []),
        ("mariadb", ["--skip-extended-insert"]),
    ],
)
def test_rows_go_with_those_that_refer_to_them(request, mask, name, options):
    server = request.getfixturevalue(name)
    dump = mask(server.dump(server.load(SHOP.encode()), *options), POLICY)
    assert b"brill" not in dump and b"di@" not in dump
    masked = server.load(dump)
    assert server.query(masked, "SELECT id, boss_id FROM users ORDER BY 1") == [["1", "<null>"], ["3", "1"]]
    assert server.query(masked, "SELECT lead_id FROM teams ORDER BY id") == [["<null>"], ["3"]]
    assert server.query(masked, "SELECT what FROM items ORDER BY 1") == [["b"], ["c"], ["d"]]
    assert server.query(masked, "SELECT count(*) FROM log") == [["0"]]
    emails = server.query(masked, "SELECT email FROM orders JOIN users USING (email) ORDER BY users.id")
    assert len(emails) == 2 and emails[0] == ["ann@fernway.org"]


def test_a_compressed_dump_is_read_again(tmp_path, mask):
    (tmp_path / "in.sql.gz").write_bytes(gzip.compress(SHOP.encode()))
    Veil(POLICY, key=sha256(b"dumps").digest(), ner=False).mask_file(
        tmp_path / "in.sql.gz", tmp_path / "a.sql"
    )
    assert (tmp_path / "a.sql").read_text() == mask(SHOP, POLICY)


references = st.lists(st.tuples(*[st.integers(0, 3)] * 2, st.booleans()), max_size=6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(references, st.randoms(use_true_random=False), st.booleans())
def test_nothing_is_orphaned(tmp_path_factory, keys, random, as_file):
    """Four tables with any references among them, as a script and as a database."""
    script = ""
    for table in range(4):
        own = [(at, parent, required) for at, (child, parent, required) in enumerate(keys) if child == table]
        columns = "".join(
            f", r{at} int {'NOT NULL' * required} REFERENCES t{parent} (id)" for at, parent, required in own
        )
        rows = [f"({n}{''.join(f', {random.randrange(40)}' for _ in own)})" for n in range(40)]
        cut = random.randrange(1, 40)
        script += f"CREATE TABLE t{table} (id int PRIMARY KEY{columns});\n"
        script += "".join(
            f"INSERT INTO t{table} VALUES {', '.join(part)};\n" for part in (rows[:cut], rows[cut:])
        )
    folder = tmp_path_factory.mktemp("rows")
    source, target = (folder / f"{name}.{'db' if as_file else 'sql'}" for name in "ab")
    sqlite3.connect(source).executescript("BEGIN;" + script + "COMMIT") if as_file else source.write_text(
        script
    )
    Veil({"tables": {"t0": {"drop": {"id": "1?"}}}}, key=KEY, ner=False).mask_file(source, target)
    database = sqlite3.connect(target if as_file else ":memory:")
    database.executescript("" if as_file else target.read_text())
    assert not database.execute("PRAGMA foreign_key_check").fetchall()
    left = {n for (n,) in database.execute("SELECT id FROM t0")}
    wanted = {*range(10), *range(20, 40)}
    has_required_reference = any(child == 0 and required for child, _, required in keys)
    assert left <= wanted if has_required_reference else left == wanted


def test_a_sample_depends_on_the_key_and_the_primary_key_alone(mask):
    def sampled(numbers, share):
        rows = ", ".join(f"({n}, '{len(numbers)}')" for n in numbers)
        script = f"CREATE TABLE t (id int PRIMARY KEY, a text); INSERT INTO t VALUES {rows};"
        masked = mask(script, {"tables": {"t": {"sample": share}}})
        return {n for n, _ in sqlite3.connect(":memory:").executescript(masked).execute("SELECT * FROM t")}

    tenth = sampled(range(2000), "10%")
    assert 160 < len(tenth) < 240 and tenth < sampled(range(2000), 0.5)
    assert sampled(range(1000, 0, -1), "10%") == {n for n in tenth if 0 < n <= 1000}


def test_no_pseudonym_takes_a_spared_key(mask):
    rows = ", ".join(f"({n}, '{'staff' if n % 3 else 'guest'}')" for n in range(1000, 4000))
    script = f"CREATE TABLE t (badge int PRIMARY KEY, kind text); INSERT INTO t VALUES {rows};"
    policy = {"columns": {"badge": "RECORD_ID"}, "tables": {"t": {"spare": {"kind": "staff"}}}}
    kept = (
        sqlite3.connect(":memory:").executescript(mask(script, policy)).execute("SELECT * FROM t").fetchall()
    )
    assert [n for n, kind in kept if kind == "staff"] == [n for n in range(1000, 4000) if n % 3]
    assert len(kept) == 3000 and max(kept)[0] > 4000


@pytest.mark.parametrize(
    ("script", "masked"),
    [
        ("BEGIN\nINSERT INTO t (a) VALUES (1);\nEND;\n/\n", "BEGIN\nNULL;\nEND;\n/\n"),
        (
            "IF 1 = 1 INSERT [t] ([a]) VALUES (1)\nINSERT [t] ([a]) VALUES (2)\nGO\n"
            "INSERT [t] ([a]) VALUES (1)\nGO\n",
            "IF 1 = 1 PRINT '';\nINSERT [t] ([a]) VALUES (2)\nGO\n\nGO\n",
        ),
        ("INSERT INTO t (a) VALUES (1), -- one\n(2),\n(1);", "INSERT INTO t (a) VALUES\n(2);"),
        ("COPY t (a) FROM stdin;\r\n1\r\n1\r\n\\.\r\n", "COPY t (a) FROM stdin;\r\n\\.\r\n"),
    ],
)
def test_what_is_left_is_valid(mask, script, masked):
    assert mask(script, {"tables": {"t": {"drop": {"a": 1}}}}) == masked


@pytest.mark.parametrize(
    ("tables", "script", "error", "cause"),
    [
        ({"user": "empty"}, SHOP, PolicyError, "did you mean `users`"),
        ({"shop.users": "empty"}, SHOP, PolicyError, "did you mean `users`"),
        ({"users": {"drop": {"emial": "a"}}}, SHOP, PolicyError, "did you mean `email`"),
        ({"users": {"sample": 10}}, SHOP, PolicyError, "such as 10%"),
        ({"users": {"drop": {}}}, SHOP, PolicyError, "needs a column"),
        ({"log": "empty"}, SHOP + "INSERT INTO log SELECT 'a';", InputError, "no plain list of rows"),
        ({"t": {"drop": {"a": 1}}}, "INSERT INTO t (a) VALUES ((SELECT 1));", InputError, "computes values"),
        (
            {"p": {"sample": "5%"}},
            "CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE c (p int REFERENCES p);"
            "INSERT INTO c VALUES (1);",
            InputError,
            "but none of p",
        ),
    ],
)
def test_what_cannot_be_done_is_refused(mask, tables, script, error, cause):
    with pytest.raises(error, match=cause):
        mask(script, {"tables": tables})


def test_verify_knows_what_the_policy_spares_and_drops(tmp_path):
    original, masked, veil = tmp_path / "a.sql", tmp_path / "b.sql", Veil(POLICY, key=KEY, ner=False)
    original.write_text(SHOP)
    veil.mask_file(original, masked)
    assert veil.verify(original, masked).ok
    assert Veil(ner=False).verify(original, masked).left
    masked.write_text(
        masked.read_text() + "INSERT INTO log VALUES ('x'); INSERT INTO items VALUES (9, 1, 'e');"
    )
    assert len(veil.verify(original, masked).damage) == 2


STAFF = "email,state\nann@fernway.org,on\nbo@brill.net,off\ncy@brill.net,on\ndi@fernway.org,off"
RULES = {"spare": {"email": "*@fernway.org"}, "drop": [{"state": "off"}]}


@pytest.mark.parametrize("form", ["csv", "parquet", "frame"])
def test_a_single_table(tmp_path, form):
    import pandas as pd

    source, target = tmp_path / f"staff.{form}", tmp_path / f"safe.{form}"
    frame = pd.read_csv(io.StringIO(STAFF))
    if form == "frame":
        masked = Veil({"tables": {"*": RULES}}, key=KEY, ner=False).mask(frame)
    else:
        frame.to_parquet(source) if form == "parquet" else source.write_text(STAFF)
        Veil({"tables": {"staff": RULES}}, key=KEY, ner=False).mask_file(source, target)
        masked = getattr(pd, f"read_{form}")(target)
    assert list(masked.state) == ["on", "on"]
    assert [email.partition("@")[2] for email in masked.email] == ["fernway.org", "example.com"]


def test_a_format_that_cannot_lose_rows_is_refused():
    with pytest.raises(InputError, match="cannot take rows out"):
        Veil({"tables": {"*": RULES}}, key=KEY, ner=False).mask([{"email": "bo@brill.net", "state": "off"}])


@pytest.mark.parametrize(("binary", "photo"), [(None, None), ("keep", b"\x89PNG"), ("empty", b"")])
def test_binary_cells_are_destroyed_in_place_only_on_request(tmp_path, binary, photo):
    path = tmp_path / "a.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE t (photo blob); INSERT INTO t VALUES (X'89504E47');")
    before, veil = path.read_bytes(), Veil({"binary": binary} if binary else None, key=KEY, ner=False)
    with nullcontext() if binary else pytest.raises(InputError, match="1 binary value"):
        veil.mask_file(path, path, in_place=True)
    assert (
        sqlite3.connect(path).execute("SELECT * FROM t").fetchone() == (photo,)
        if binary
        else path.read_bytes() == before
    )


@pytest.mark.parametrize(
    "rows",
    [
        "INSERT INTO users VALUES ('rquintero', 'r.q@fernway.org', X'89504E47');",
        "COPY users FROM stdin;\nrquintero\tr.q@fernway.org\t\\\\x89504e47\n\\.",
    ],
)
def test_the_values_of_an_emptied_table_are_hidden_elsewhere(tmp_path, rows):
    path = tmp_path / "a.sql"
    path.write_text(
        "CREATE TABLE events (detail text);\nINSERT INTO events VALUES ('/srv/rquintero/a.png');\n"
        "CREATE TABLE users (username text, email text CHECK (email IN ('r.q@fernway.org')), photo bytea);\n"
        f"{rows}\n"
    )
    policy = {"tables": {"users": "empty"}, "columns": {"users.email": "tag"}}
    Veil(policy, key=KEY, ner=False).mask_file(path, path, in_place=True)
    assert "'/srv/<ACCOUNT>/a.png'" in path.read_text()
    assert "rquintero" not in path.read_text()
