"""One small table of invented people in every format, and ways to run a command on it."""

import bz2
import gzip
import io
import json
import lzma
import os
import re
import signal
import sqlite3
import subprocess
import sys
import tarfile
import zipfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from veilkit.formats.compression import compressing

COLUMNS = ("id", "age", "height", "kind", "phone", "email")
PLANTED = re.compile("1392746|qzlin")
REQUEST = '81.2.{}.{} - - [09/Mar/2026:10:15:00 +0000] "GET /?tel={}&to={} HTTP/1.1" 200 5 "-" "Firefox"\n'


def written(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


@cache
def samples(count):
    rows = [
        (n + 1, 20 + n * 7 % 50, 150 + n * 11 % 40, "ab"[n % 2], f"1392746{n:04}", f"qzlin{n}@fernway.org")
        for n in range(count)
    ]
    records = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
    elements = ("".join(f"<{key}>{value}</{key}>" for key, value in record.items()) for record in records)
    texts = {
        "log": "".join(REQUEST.format(*divmod(row[0], 250), *row[4:]) for row in rows),
        "csv": "".join(",".join(map(str, row)) + "\n" for row in [COLUMNS, *rows]),
        "json": json.dumps(records),
        "jsonl": "".join(json.dumps(record) + "\n" for record in records),
        "xml": "<rows>" + "".join(f"<row>{element}</row>\n" for element in elements) + "</rows>",
        "sql": "CREATE TABLE t (id int, age int, height int, kind text, phone text, email text);\n"
        + "".join(f"INSERT INTO t VALUES {row};\n" for row in rows),
    }
    files = {name: text.encode() for name, text in texts.items()}

    def workbook(buffer):
        with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([COLUMNS, *rows]):
                sheet.write_row(number, 0, row)

    def zstandard(buffer):
        with compressing(buffer, ".zst") as packed:
            packed.write(files["log"])

    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(texts["sql"])
        files["sqlite"] = database.serialize()
    members = {"a.csv": files["csv"], "b.log": files["log"]}
    return files | {
        "parquet": written(lambda buffer: pq.write_table(pa.Table.from_pylist(records), buffer)),
        "xlsx": written(workbook),
        "zip": packed_as("zip", members),
        "tar": packed_as("tar", members),
        "csv.gz": gzip.compress(files["csv"], mtime=0),
        "log.bz2": bz2.compress(files["log"]),
        "log.xz": lzma.compress(files["log"]),
        "log.zst": written(zstandard),
    }


def packed_as(kind, members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") if kind == "zip" else tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in members.items():
            if kind == "zip":
                archive.writestr(zipfile.ZipInfo(name), content)
            else:
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture
def pack():
    return packed_as


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """Write `in.SUFFIX` into the empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write(suffix, count=30):
        path = Path(f"in.{suffix}")
        path.write_bytes(samples(count)[suffix])
        return path

    return write


@pytest.fixture
def files(tmp_path):
    """What is in the current folder, hidden files too."""
    return lambda: {
        path.relative_to(tmp_path).as_posix(): path.read_bytes()
        for path in tmp_path.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def assert_refused():
    def check(result, cause):
        assert result.returncode == 2, result.stderr
        assert re.search(f"veilkit: error: .*({cause})", result.stderr), result.stderr
        assert not re.search("Traceback|Exception ignored|unexpected", result.stderr)
        assert not PLANTED.search(result.stderr)

    return check


class Process(subprocess.Popen):
    def result(self):
        """Standard error ends only when the workers have gone too."""
        errors = self.communicate(timeout=30)[1]
        return subprocess.CompletedProcess(self.args, self.returncode, None, errors.decode())


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start `veilkit` as a process group, after the shell commands in `setup`. Its TMPDIR is the folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    started = []

    def run(line, setup=":", **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL} | streams
        command = ["bash", "-c", f'{setup}; exec "$0" -m veilkit {line}', sys.executable]
        # A runner in the background, or under nohup, hands down ignored signals, but not a handler.
        numbers = signal.SIGINT, signal.SIGHUP
        before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
        started.append(Process(command, stderr=subprocess.PIPE, start_new_session=True, **streams))
        for number, handler in before.items():
            signal.signal(number, handler)
        return started[-1]

    yield run
    for process in started:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
