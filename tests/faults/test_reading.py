"""Input that is empty, cut short, damaged, or too large or deep."""

import io
import json
import subprocess
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

from veilkit.formats.compression import compressing

# Plain text and CSV have no end mark, so a cut in a last line cannot always be told.
WITH_AN_END = ["json", "jsonl", "xml", "sql", "sqlite", "parquet", "xlsx", "zip", "tar"]
COMPRESSED = ["csv.gz", "log.bz2", "log.xz", "log.zst"]
TABLES = ["csv", "json", "jsonl", "parquet", "xlsx", "csv.gz"]
FOR_ANY_FILE = ["mask --no-ner -o out", "scan --no-ner", "unmask -o out", "init --no-ner -o out"]
FOR_TABLES = [
    "risk --qi age --report out",
    "anonymize --qi age -o out",
    "clean --drop-duplicates -o out",
    "reduce -o out",
    "compare --label kind -o out",
    "normalize --column kind -o out",
    "sessions --user id --time age -o out",
]
FOR_LOGS = ["normalize -o out", "sessions --no-ner -o out"]
CASES = [
    *((line, suffix) for line in FOR_ANY_FILE for suffix in WITH_AN_END + COMPRESSED),
    *((line, suffix) for line in FOR_TABLES for suffix in TABLES[1:]),
    *((line, suffix) for line in FOR_LOGS for suffix in COMPRESSED[1:]),
]


@pytest.mark.parametrize(("line", "suffix"), CASES)
def test_a_file_that_is_cut_short_is_refused(command, sample, files, assert_refused, line, suffix):
    source = sample(suffix)
    content = source.read_bytes()
    end = len(content.rstrip(b"\0")) if suffix == "tar" else len(content)
    for size in (end // 2 + 3, end - 3):
        source.write_bytes(content[:size])
        assert_refused(command(*line.split(), source), source.name)
        assert set(files()) == {source.name}


@pytest.mark.parametrize("suffix", WITH_AN_END + COMPRESSED[:2])
def test_a_staged_file_that_is_cut_short_is_refused(command, sample, assert_refused, suffix):
    source = sample(suffix)
    source.write_bytes(source.read_bytes().rstrip(b"\0")[:-3])
    subprocess.run("git init -q && git add .", shell=True, check=True)
    assert_refused(command("scan", "--staged", "--no-ner"), source.name)


@pytest.mark.parametrize("line", FOR_TABLES)
@pytest.mark.parametrize("suffix", TABLES)
def test_an_empty_table_is_refused(command, files, assert_refused, line, suffix):
    Path(f"in.{suffix}").touch()
    assert_refused(command(*line.split(), f"in.{suffix}"), f"in.{suffix}")
    assert len(files()) == 1


@pytest.mark.parametrize("suffix", ["log", "csv", "json", "xml", "sql"])
def test_empty_text_stays_empty(command, suffix):
    Path(f"in.{suffix}").touch()
    assert command("scan", f"in.{suffix}", "--no-ner").returncode == 0
    assert command("mask", f"in.{suffix}", "--no-ner", "-o", "out").returncode == 0
    assert Path("out").read_bytes() == b""


def test_a_database_with_a_damaged_schema_is_refused(command, sample, assert_refused):
    source = sample("sqlite")
    source.write_bytes(source.read_bytes().replace(b"CREATE TABLE", b"CREATE \xffABLE"))
    assert_refused(command("scan", source), "damaged")


def header(kind, size):
    member = tarfile.TarInfo("x")
    member.type, member.size = kind, size
    return member.tobuf(tarfile.GNU_FORMAT)


def workbook(*cells):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(cell, "x")
    return buffer.getvalue()


def workbook_that_unpacks_to_a_gigabyte():
    buffer = io.BytesIO(workbook("A1"))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("xl/large.xml", b"")
        archive.getinfo("xl/large.xml").file_size = 1 << 30
    return buffer.getvalue()


def matrix(columns):
    buffer = io.BytesIO()
    np.savez(buffer, format=b"csr", shape=(1, columns), data=[1.0], indices=[0], indptr=[0, 1])
    return buffer.getvalue()


DEEP = 5000
PAST_A_LIMIT = {
    "deep.json": (lambda: b"[" * DEEP, ["mask", "scan", "unmask", "init", "clean"], "nested"),
    "deep.xml": (lambda: b"<a>" * DEEP, ["mask", "scan", "unmask", "init"], "nested"),
    "deep.csv": (lambda: b"a,b\n1," + b"[" * DEEP + b"]" * DEEP, ["mask", "scan"], "nested"),
    "deep.sql": (lambda: b"INSERT INTO t VALUES " + b"(" * DEEP + b")" * DEEP, ["mask", "scan"], "nested"),
    "deep.yaml": (lambda: b"[" * DEEP, ["rules", "mask --policy"], "nest"),
    "name.tar": (lambda: header(tarfile.GNUTYPE_LONGNAME, 1 << 30), ["mask"], "header of more"),
    "names.tar": (lambda: header(tarfile.GNUTYPE_LONGNAME, 0) * DEEP, ["mask"], "damaged"),
    "bomb.xlsx": (workbook_that_unpacks_to_a_gigabyte, ["mask", "clean"], "unpacks to"),
    "corner.xlsx": (lambda: workbook("XFD1048576"), ["clean"], "stray value"),
    "corners.xlsx": (lambda: workbook("A1", "XFD1048576"), ["clean"], "stray value"),
    "keys.json": (lambda: json.dumps([{n: 1} for n in range(9000)]).encode(), ["clean"], "share few"),
    "wide.npz": (lambda: matrix(2**31 - 2), ["reduce"], "columns"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(command, assert_refused, name):
    content, lines, cause = PAST_A_LIMIT[name]
    Path(name).write_bytes(content())
    for line in lines:
        result = command(*line.split(), name, *["-o", "out"] * ("mask" in line and "policy" not in line))
        assert_refused(result, cause)


def test_folders_nested_too_deep_are_refused(command, assert_refused):
    Path("d/" * 210).mkdir(parents=True)
    assert_refused(command("scan", "d"), "nested")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_long_line_may_have_no_ascii_in_it(rules_only, tmp_path, encoding):
    text = "xx" + "请寄到北京。" * 100_000 + "电话13927460001"
    (tmp_path / "in.txt").write_bytes(text[encoding == "gbk" :].encode(encoding))
    assert [hit.type for hit in rules_only.scan_file(tmp_path / "in.txt")] == ["PHONE"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mask in.zip.zst -o out.zip", "in.zip.zst: needs more memory"),
        ("scan in.zip.zst", "in.zip.zst: needs more memory"),
        ("rules /dev/zero", "out of memory"),
    ],
)
def test_running_out_of_memory_is_said_plainly(start, files, assert_refused, line, cause):
    frame = io.BytesIO()
    with compressing(frame, ".zst") as packed:
        packed.write(b"PK\x03\x04" + bytes(1 << 24))
    Path("in.zip.zst").write_bytes(frame.getvalue() * 64)
    assert_refused(start(line, setup="ulimit -d 200000").result(), cause)
    assert set(files()) == {"in.zip.zst"}
