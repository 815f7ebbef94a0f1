import base64
import csv
import gzip
import io
import json
import re
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.formats import windows
from veilkit.formats.decoding import TextReader
from veilkit.formats.output import spool

KEY = bytes(range(7, 250, 7))
VALUES = {
    "username": "kbrandt42",
    "password": "PloverGate71",
    "full_name": "Ingrid Halvorsen",
    "mrn": "KX48219307",
}
SPELLINGS = {
    "plain": str,
    "upper": str.upper,
    "joined": lambda value: re.sub(r" |(?<=\D)(?=\d)", "_", value),
    "percent": lambda value: quote(re.sub(r"(?<=\D)(?=\d)", "-", value)).replace("-", "%2D"),
    "base64": lambda value: base64.b64encode(f"ref: {value} ok".encode()).decode(),
}


def as_csv(rows):
    return pd.DataFrame(rows).to_csv(index=False)


def as_sql(rows):
    names = ", ".join(f"{name} text" for name in rows[0])
    values = ", ".join(f"({', '.join(map(repr, row.values()))})" for row in rows)
    return f"CREATE TABLE users ({names});\nINSERT INTO users VALUES {values};\n"


def as_xml(rows):
    fields = ("".join(f"<{name}>{cell}</{name}>" for name, cell in row.items()) for row in rows)
    return f"<users>{''.join(f'<user>{one}</user>' for one in fields)}</users>"


def write(path, rows):
    if path.suffix == ".db":
        path.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as database:
            database.executescript(as_sql(rows))
    elif path.suffix in (".parquet", ".xlsx"):
        frame = pd.DataFrame(rows)
        (frame.to_parquet if path.suffix == ".parquet" else frame.to_excel)(path, index=False)
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("a.txt", "\n".join(row["misc"] for row in rows))
            archive.writestr("users.csv", as_csv([{**row, "misc": ""} for row in rows]))
    elif path.suffix in (".log", ".eml"):
        lines = ("; ".join(f"{name.replace('_', ' ')}: {cell}" for name, cell in row.items()) for row in rows)
        path.write_text("Subject: export\n\n" * (path.suffix == ".eml") + "\n".join(lines) + "\n")
    else:
        path.write_text(
            {".csv": as_csv, ".json": json.dumps, ".sql": as_sql, ".xml": as_xml}[path.suffix](rows)
        )
    return path


def text_of(path):
    if path.suffix == ".parquet":
        return pd.read_parquet(path).to_csv()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    return path.read_bytes().decode("latin-1")


@pytest.fixture(scope="module")
def veil():
    return Veil(key=KEY, ner=False)


@settings(max_examples=120)
@given(
    st.sampled_from(["csv", "json", "sql", "xml", "db", "parquet", "xlsx", "zip", "log", "eml"]),
    st.sampled_from(sorted(VALUES)),
    st.sampled_from(sorted(SPELLINGS)),
    st.sampled_from(["{}", "see {} today", "/srv/{}/a.png"]),
)
def test_a_copy_is_gone_and_verify_sees_it_put_back(veil, tmp_path_factory, suffix, field, spelling, frame):
    folder, copy = tmp_path_factory.getbasetemp(), SPELLINGS[spelling](VALUES[field])
    other = {
        "username": "tdelacroix",
        "password": "WrenField38",
        "full_name": "Theo Delacroix",
        "mrn": "KX70114652",
    }
    rows = [
        {**other, "misc": frame.format(copy)},
        {**VALUES, "misc": "all fine"},
        {**other, "misc": "see below"},
    ]
    source, target = write(folder / f"users.{suffix}", rows), folder / f"safe.{suffix}"
    veil.mask_file(source, target)
    assert copy in text_of(source) and copy not in text_of(target)
    assert veil.verify(source, target).ok

    blanks = dict.fromkeys(VALUES, "****")
    assert not veil.verify(
        source, write(target, [{**blanks, "misc": cell} for cell in ("ok", "all fine", "ok")])
    ).left
    put_back = write(target, [{**blanks, "misc": cell} for cell in ("ok", "all fine", frame.format(copy))])
    assert len(veil.verify(source, put_back).left) == 1


DUMP = """CREATE TABLE events (id int, c3 varchar(40), what text);
INSERT INTO events VALUES (1,'kbrandt42','a'),(2,'admin','b'),
  (3,'zhouyq','mail for zhouyq'),(4,'kbrandt42','c');
CREATE TABLE users (id int, username varchar(9) UNIQUE, mobile varchar(11));
INSERT INTO users VALUES (1,'kbrandt42','13907310042'),(2,'zhouyq','15807310077'),
  (3,'admin',NULL),(4,'mlindqv',NULL);
CREATE TABLE calls (id int, peer_id bigint);
INSERT INTO calls VALUES (1,15807310077),(2,7);
"""


def loaded(script):
    database = sqlite3.connect(":memory:")
    database.executescript(script)
    return closing(database)


@pytest.mark.parametrize("policy", [None, {"columns": {"users.username": {"use": "hash", "length": 9}}}])
def test_a_column_that_copies_another_still_joins(tmp_path, policy):
    (source := tmp_path / "app.sql").write_text(DUMP)
    Veil(policy, KEY, ner=False).mask_file(source, target := tmp_path / "safe.sql")
    masked = target.read_text()
    assert not re.search("kbrandt|zhouyq|admin|15807310077", masked) and "'mail for <" in masked
    with loaded(masked) as database:
        assert database.execute("SELECT count(*) FROM events JOIN users ON c3 = username").fetchone() == (4,)
        assert database.execute("SELECT count(*) FROM calls JOIN users ON peer_id = mobile").fetchone() == (
            1,
        )


@pytest.mark.parametrize(("table", "is_refused"), [("backup_kbrandt42", True), ("zhouyq_orders", False)])
def test_a_copy_in_a_tables_name_stops_the_run(command, table, is_refused):
    Path("app.sql").write_text(f"CREATE TABLE {table} (id int);\n{DUMP}")
    result = command("mask", "app.sql", "--no-ner", "-o", "safe.sql")
    assert (result.returncode == 2, Path("safe.sql").exists()) == (is_refused, not is_refused)
    assert ("`backup_<ACCOUNT>.id`" in result.stderr) == is_refused and "kbrandt" not in result.stderr
    assert (
        "the name backup_<ACCOUNT>" in command("verify", "app.sql", "app.sql", "--no-ner").stdout
    ) == is_refused


def test_standard_output_gets_what_a_file_would(command):
    Path("app.sql").write_text(DUMP)
    command("mask", "app.sql", "--no-ner", "-o", "safe.sql")
    assert command("mask", "app.sql", "--no-ner").stdout == Path("safe.sql").read_text()


def test_the_policy_wins():
    frame = pd.DataFrame(
        {
            "username": ["kbrandt42", "zhouyq7"],
            "a": ["by kbrandt42"] * 2,
            "b": ["by zhouyq7", "kbrandt42@fernway.org"],
        }
    )
    policy = {"columns": {"a": "keep"}, "allow": {"words": ["zhouyq7"]}, "types": {"disable": ["EMAIL"]}}
    masked = Veil(policy, KEY, ner=False).mask(frame)
    assert masked[["a", "b"]].equals(frame[["a", "b"]]) and masked["username"][0] != "kbrandt42"
    assert Veil({"maskers": {"ACCOUNT": "keep"}}, KEY, ner=False).mask(frame)["a"].equals(frame["a"])


def test_a_dropped_column_leaves_no_copy():
    rows = [{"username": "kbrandt42", "path": "a"}, {"username": "zhouyq7", "path": "/srv/kbrandt42/x"}]
    frame = Veil({"columns": {"username": "drop"}}, KEY, ner=False).mask(pd.DataFrame(rows))
    assert "username" not in frame and "kbrandt42" not in frame.to_csv()


def test_two_name_columns_give_a_full_name_but_one_word_stays_in_a_label(veil):
    frame = pd.DataFrame(
        {
            "first_name": ["Mary", "Casper"],
            "last_name": ["Smith", "Hidalgo"],
            "city": ["Hidalgo", "Leeds"],
            "file": ["a", "mary.smith.png"],
        }
    )
    masked = veil.mask(frame)
    assert masked["city"].equals(frame["city"]) and masked["file"][1] == "<PERSON>.png"


def test_a_number_that_pandas_read_as_a_float_still_joins(veil):
    frame = pd.DataFrame({"qq": [582930417, None], "peer_id": [3, 582930417], "amount": [None, 582930417]})
    masked = veil.mask(frame)
    assert masked["qq"][0] == masked["peer_id"][1] == masked["amount"][1] != 582930417


def test_one_string(veil):
    assert veil.mask("kbrandt42 wrote; username=kbrandt42") == "<ACCOUNT> wrote; username=<ACCOUNT>"
    assert (
        Veil().mask("客户：王建国\n好的，建国，稍等。建国以来首次").endswith("<PERSON>，稍等。建国以来首次")
    )


LOG = (
    "upload by kbrandt42\n"
    + "ok\n" * 3000
    + "login username=kbrandt42\n"
    + "ok\n" * 20_000
    + "bye kbrandt42\n"
)


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr("veilkit.masking.plain_text.windows", partial(windows.windows, body_chars=2000))


@pytest.mark.parametrize("jobs", [1, 2])
def test_earlier_and_later_lines_of_a_file(veil, tmp_path, small_windows, jobs):
    (source := tmp_path / "a.log").write_text(LOG)
    assert veil.mask_file(source, tmp_path / "b.log", jobs=jobs) == {"ACCOUNT": 3}
    assert (tmp_path / "b.log").read_text() == LOG.replace("kbrandt42", "<ACCOUNT>")


def test_a_pipe_carries_values_forward(veil, small_windows, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LOG.encode())))
    veil.mask_file("-", "-")
    assert capsys.readouterr().out.endswith("bye <ACCOUNT>\n")


def test_a_pipe_that_ends_in_a_file_loses_earlier_copies_too(veil, tmp_path, small_windows, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LOG.encode())))
    veil.mask_file("-", tmp_path / "b.log")
    assert (tmp_path / "b.log").read_text() == LOG.replace("kbrandt42", "<ACCOUNT>")


LOG_TABLE_BEFORE_USERS = b"""\
CREATE TABLE events (id int, detail text);
INSERT INTO events VALUES (1, 'saved /srv/KBrandt42/a.png');
CREATE TABLE users (id int, username varchar(40));
INSERT INTO users VALUES (1, 'kbrandt42');
"""


@pytest.mark.parametrize("policy", [None, {"columns": {"username": "drop"}}])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_dump_in_a_pipe_is_masked_as_its_file_is(tmp_path, monkeypatch, policy, pack):
    veil = Veil(policy, key=KEY, ner=False)
    (source := tmp_path / "a.sql").write_bytes(LOG_TABLE_BEFORE_USERS)
    veil.mask_file(source, tmp_path / "from_file.sql")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(LOG_TABLE_BEFORE_USERS))))
    veil.mask_file("-", tmp_path / "from_pipe.sql")
    masked = (tmp_path / "from_pipe.sql").read_text()
    assert "/srv/<ACCOUNT>/" in masked and masked == (tmp_path / "from_file.sql").read_text()


def test_a_dump_that_is_cut_short_in_a_pipe_gives_no_output(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LOG_TABLE_BEFORE_USERS[:-8])))
    result = command("mask", "--no-ner")
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize("is_piped", [False, True])
def test_jobs_change_nothing_in_a_table_with_copies(veil, tmp_path, monkeypatch, capsys, is_piped):
    monkeypatch.setattr(TextReader.__init__, "__defaults__", (None, 4096))
    rows = [
        {"username": f"quill{row}x", "path": f"/srv/quill{row // 2 if row % 400 == 0 else 'ab'}x/{row}"}
        for row in range(3000)
    ]
    source, outputs = write(tmp_path / "a.csv", rows), []
    for jobs in (1, 2):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(source.read_bytes())))
        veil.mask_file("-" if is_piped else source, "-", jobs=jobs)
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1] and not re.search(r"quill\d", outputs[0])


def test_chunks_carry_values_forward(veil, monkeypatch):
    monkeypatch.setattr("veilkit.masking.parts.SURVEY_ROWS", 1)
    chunks = [[{"username": "kbrandt42", "path": "a"}], [{"username": "zhouyq7", "path": "/srv/kbrandt42"}]]
    assert list(veil.mask_chunks(chunks))[1][0]["path"] == "/srv/<ACCOUNT>"


@pytest.fixture
def export(command):
    Path("export/kbrandt42").mkdir(parents=True)
    Path("export/a.log").write_text("upload by kbrandt42\n")
    Path("export/kbrandt42/call_13907310042.txt").write_text("hello\n")
    Path("export/users.csv").write_text("id,username\n1,kbrandt42\n")
    return command


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_dir() or path.read_text()
        for path in Path(folder).rglob("*")
    }


@pytest.mark.parametrize("jobs", [1, 2])
def test_all_the_files_of_a_run_and_their_names(export, jobs):
    result = export("mask", "export", "-o", "kbrandt42", "--no-ner", "-j", jobs, "--audit", "audit.json")
    written = tree("kbrandt42")
    assert set(written) == {"a.log", "users.csv", "ACCOUNT", "ACCOUNT/call_PHONE.txt"}
    assert written["a.log"] == "upload by <ACCOUNT>\n" and "in 1 path" in result.stderr
    assert all(Path(file["output"]).is_file() for file in json.loads(Path("audit.json").read_text())["files"])
    assert export("verify", "export", "kbrandt42", "--no-ner").returncode == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_in_place_reports_names_and_renames_nothing(export, jobs):
    names = set(tree("export"))
    result = export("mask", "export", "--in-place", "--no-ner", "-j", jobs)
    assert set(tree("export")) == names and tree("export")["a.log"] == "upload by <ACCOUNT>\n"
    assert "export/ACCOUNT/call_PHONE.txt" in result.stderr and "kbrandt42" not in result.stderr


def test_a_partition_folder_gets_the_pseudonym_of_its_cell(command):
    Path("calls/phone=13907310042").mkdir(parents=True)
    Path("calls/phone=13907310042/part.csv").write_text("minutes\n3\n")
    Path("calls/people.csv").write_text("id,phone\n1,13907310042\n")
    command("mask", "calls", "-o", "safe", "--no-ner")
    phone = next(csv.DictReader(io.StringIO(Path("safe/people.csv").read_text())))["phone"]
    assert phone != "13907310042" and Path(f"safe/phone={phone}/part.csv").is_file()


def test_what_waits_on_disk_is_encrypted_and_comes_back(monkeypatch):
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 10)
    monkeypatch.setattr(spool, "quick_zstd", bytes)
    (held := spool.Spool()).add(1, b"kbrandt42 " * 9)
    held._file.seek(0)
    assert b"kbrandt" not in held._file.read() and b"kbrandt" in next(held._stored())


@pytest.mark.parametrize("has_room", [True, False])
def test_a_large_file_is_swept_with_or_without_room_to_spill(
    veil, tmp_path, small_windows, monkeypatch, has_room
):
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 5000)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path if has_room else tmp_path / "absent"))
    (source := tmp_path / "a.log").write_text(LOG)
    assert veil.mask_file(source, tmp_path / "b.log") == {"ACCOUNT": 3}
