import gzip
import hashlib
import io
import json
import shlex
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit.hook.baseline import digest_of

RECORD = {"姓名": "林小瑶", "phone": "13907310042", "email": "lin.yao@fernway.org"}
FRAME = pd.DataFrame([RECORD])
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
TEXTS = {
    "csv": FRAME.to_csv(index=False),
    "tsv": FRAME.to_csv(index=False, sep="\t"),
    "json": json.dumps([RECORD], ensure_ascii=False),
    "jsonl": json.dumps(RECORD) + "\n",
    "xml": "<r>" + "".join(f"<{key}>{value}</{key}>" for key, value in RECORD.items()) + "</r>",
    "sql": f"INSERT INTO t ({', '.join(RECORD)}) VALUES {tuple(RECORD.values())!r};\n",
    "log": " ".join(f"{key}={value}" for key, value in RECORD.items()),
    "py": f"ROW = {RECORD!r}\n",
}


def write_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        FRAME.to_sql("t", database)


def write_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("logo.png", PNG)
        archive.writestr("t.csv", TEXTS["csv"].encode("gbk"))


WRITERS = {
    "t.xlsx": FRAME.to_excel,
    "t.parquet": FRAME.to_parquet,
    "t.db": write_sqlite,
    "t.zip": write_zip,
    "t.csv.gz": lambda path: Path(path).write_bytes(gzip.compress(TEXTS["csv"].encode())),
} | {
    f"{encoding}.{suffix}": lambda path, text=text, encoding=encoding: Path(path).write_bytes(
        text.encode(encoding)
    )
    for suffix, text in TEXTS.items()
    for encoding in ("utf-8", "utf-8-sig", "gbk", "utf-16")
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_planted_record_is_found_in_every_format_and_never_shown(command, name):
    WRITERS[name](name)
    report = command("scan", name, "--format", "json")
    assert report.returncode == 1
    assert json.loads(report.stdout)["counts"] == {"PERSON": 1, "PHONE": 1, "EMAIL": 1}
    shown = [report, command("scan", name), command("scan", name, "--format", "sarif")]
    assert not any(value in r.stdout + r.stderr for r in shown for value in RECORD.values())


def test_a_column_is_one_line_and_a_log_a_few(command, customers):
    Path("c.csv").write_text(customers(5000))
    Path("a.log").write_text("x\n" + "from 10.1.2.3\n" * 100)
    lines = command("scan", "c.csv", "a.log", "--jobs", "2").stdout.splitlines()
    assert lines[0] == "c.csv:2: PHONE in column c.phone, 5,000 values"
    assert lines[2] == "a.log:2:6: IP (ipv4)"
    assert lines[7:] == ["a.log: and another 95 values (IP 95)"]


def test_images_are_skipped_in_sight_and_unreadable_data_is_an_error(command):
    Path("logo.png").write_bytes(PNG)
    result = command("scan", "logo.png")
    assert (result.returncode, "skipped 1 file" in result.stderr) == (0, True)
    for name, data in {
        "a.xlsx": b"PK\x03\x04\0",
        "b.dump": b"PGDMP\0",
        "c.csv.gz": gzip.compress(b"a,b")[:-9],
    }.items():
        Path(name).write_bytes(data)
        assert command("scan", name).returncode == 2
    assert command("scan", "missing.csv").returncode == 2


def test_sarif_has_what_github_asks_for(command, git):
    Path("sub").mkdir()
    Path("sub/a b.log").write_text("😀 13907310042\n", "utf-8")
    (run,) = json.loads(command("scan", Path("sub").resolve(), "--format", "sarif").stdout)["runs"]
    (result,), (rule,) = run["results"], run["tool"]["driver"]["rules"]
    assert result["ruleId"] == rule["id"] == "PHONE"
    assert all(rule[part]["text"] for part in ("shortDescription", "fullDescription", "help"))
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "sub/a%20b.log"},
        "region": {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 14},
    }


@pytest.mark.parametrize(
    ("allowance", "left"),
    [
        ("{paths: [data/]}", set()),
        ("{paths: [other/]}", {"PHONE", "EMAIL"}),
        ("{paths: ['*.csv'], columns: [Email]}", {"PHONE"}),
        ("{types: [PHONE]}", {"EMAIL"}),
    ],
)
def test_the_policy_is_found_from_any_folder_and_allows(
    command, git, customers, monkeypatch, allowance, left
):
    Path("veilkit.yaml").write_text(f"scan:\n  allow:\n    - {allowance}\n")
    Path("data").mkdir()
    monkeypatch.chdir("data")
    Path("c.csv").write_text(customers(3))
    assert set(json.loads(command("scan", "c.csv", "--format", "json").stdout)["counts"]) == left


def test_the_suggested_command_unblocks_until_a_real_row_is_added(command, git, customers):
    (path := Path("my data.csv")).write_text(customers(3))
    (advice,) = [line for line in command("scan", path).stderr.splitlines() if "veilkit mask" in line]
    assert command(*shlex.split(advice)[1:]).returncode == 0
    assert command("scan", ".").returncode == 0
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    path = path.rename("renamed.csv")
    assert command("scan", path).returncode == 0
    path.write_text(path.read_text() + customers(1, first=9))
    assert command("scan", path).returncode == 1


def test_a_file_is_accepted_as_it_is_only_if_its_digest_gives_nothing_away(command, customers):
    Path("small.txt").write_text("13907310042\n")
    Path("large.csv").write_text(customers(100))
    result = command("scan", "small.txt", "large.csv", "--accept")
    assert (result.returncode, "could be guessed" in result.stderr) == (1, True)
    digest = hashlib.sha256(Path("large.csv").read_bytes()).hexdigest()
    baseline = json.loads(Path(".veilkit-baseline.json").read_text())
    assert baseline == {"version": 1, "files": {"large.csv": {"sha256": digest}}}


def test_a_small_file_that_a_policy_left_unmasked_is_not_recorded(command):
    Path("veilkit.yaml").write_text("maskers: {PHONE: keep}")
    Path("small.txt").write_text("13907310042\n")
    assert command("mask", "--accept", "--in-place", "small.txt", "--no-ner").returncode == 2
    assert not Path(".veilkit-baseline.json").exists()


def test_a_version_1_baseline_still_accepts_its_file(command):
    Path("a.log").write_bytes(b"call 13907310042\n")
    files = {"a.log": {"sha256": "c158b72c848e7dd16f98af61675d41a19123baaeb686e2b33ae339875635d6d9"}}
    Path(".veilkit-baseline.json").write_text(json.dumps({"version": 1, "files": files}))
    assert command("scan", "a.log").returncode == 0


@pytest.mark.parametrize(
    "content", ["<<<<<<< HEAD", "[]", '{"version": 2}', '{"version": 1, "files": {"a": 1}}']
)
def test_a_broken_baseline_is_an_error(command, content):
    Path(".veilkit-baseline.json").write_text(content)
    result = command("scan", ".")
    assert (result.returncode, ".veilkit-baseline.json" in result.stderr) == (2, True)


@given(st.text("a\r\n", max_size=6), st.integers(0, 6))
def test_the_digest_ignores_only_crlf(text, overhang):
    data = b"x" * (2**20 - overhang) + text.encode()
    assert digest_of(io.BytesIO(data)) == hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def test_words_that_do_not_decode_are_not_reported_as_clean(command):
    readable = "服务启动，等待请求\n".encode()
    Path("cut.log").write_bytes(readable + readable[:5])
    Path("mixed.log").write_bytes(readable + "for 山田太郎\n".encode("cp932"))
    assert command("scan", "cut.log").returncode == 0
    result = command("scan", "mixed.log")
    assert (result.returncode, "do not decode" in result.stderr) == (2, True)
