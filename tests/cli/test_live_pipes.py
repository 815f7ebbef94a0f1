"""No test here measures time: a line either comes out while the pipe is open, or it never does."""

import os
import select
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path
from threading import Thread

import pytest

from veilkit import InputError, Veil
from veilkit.formats import live
from veilkit.formats.windows import windows

VEIL = Veil(key=sha256(b"pipes").digest(), ner=False)
KEY_LINES = ["-----BEGIN PRIVATE KEY-----", "bWFkZSB1cCwgbm90IGEga2V5", "YWJj", "-----END PRIVATE KEY-----"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_lines_come_out_while_the_pipe_is_open(jobs):
    command = [sys.executable, "-m", "veilkit", "mask", "--no-ner", "--jobs", jobs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

        def answer(text):
            process.stdin.write(text.encode())
            assert select.select([process.stdout], [], [], 60)[0]
            return process.stdout.readline().decode()

        assert (
            answer("10:15 user=mokafor77 电话13907310042\ncall 1390") == "10:15 user=<ACCOUNT> 电话<PHONE>\n"
        )
        assert answer("7310042 for mokafor77\n") == "call <PHONE> for <ACCOUNT>\n"
        assert answer("password:\n") == "password:\n"
        assert answer("  Otter74Fjord\n") == "  <SECRET>\n"
        assert answer("key\n" + "\n".join(KEY_LINES[:3]) + "\n") == "key\n"
        assert answer(KEY_LINES[3] + "\n") == "<SECRET>\n"
        assert process.communicate(b"no end")[0] == b"no end"


@pytest.fixture
def through_pipes(tmp_path, monkeypatch):
    """Mask from one named pipe to another, with a pause after each piece."""
    monkeypatch.setattr(live, "PAUSE_SECONDS", 0.001)

    def run(pieces):
        source, target, masked = tmp_path / "in", tmp_path / "out", []

        def write():
            with source.open("wb", 0) as pipe:
                for piece in pieces:
                    pipe.write(piece)
                    time.sleep(0.05)

        threads = [Thread(target=write), Thread(target=lambda: masked.append(target.read_bytes()))]
        for path, thread in zip((source, target), threads, strict=True):
            path.unlink(missing_ok=True)
            os.mkfifo(path)
            thread.daemon = True
            thread.start()
        VEIL.mask_file(source, target)
        threads[1].join()
        return masked[0]

    return run


TEXTS = {
    "csv": 'id,name,note\n1,Ingrid Okoye,"two\nlines"\n2,Tunde Varga,none\n',
    "json": '[\n  {\n    "name": "Ingrid Okoye"\n  }\n]\n',
    "jsonl": '{"name": "Ingrid Okoye"}\n{"name": "Tunde Varga"}\n',
    "sql": "\n/* a\ndump */\n-- of users\nINSERT\nINTO users (id, name)\nVALUES (1, 'Ingrid Okoye');\n",
    "mail": "From: ingrid@fernway.org\nSubject: hi\nMIME-Version: 1.0\n\ncall 13907310042\n",
    "xml": '\n<?xml version="1.0"?>\n<a><name>Ingrid Okoye</name></a>\n',
    "log": "start\n"
    + "\n".join(KEY_LINES)
    + "\n| name | n |\n|---|---|\n| Ingrid Okoye | 1 |\n电话13907310042",
}


@pytest.mark.parametrize(
    ("kind", "encoding"),
    [
        *((kind, "utf-8") for kind in TEXTS),
        ("csv", "utf-8-sig"),
        *(("log", one) for one in ("gbk", "utf-16", "utf-8-sig")),
    ],
)
def test_a_pause_changes_nothing(through_pipes, tmp_path, kind, encoding):
    data = TEXTS[kind].encode(encoding)
    (tmp_path / "whole").write_bytes(data)
    VEIL.mask_file(tmp_path / "whole", tmp_path / "expected")
    assert through_pipes(data.splitlines(keepends=True)) == (tmp_path / "expected").read_bytes() != data


def test_a_dump_that_began_like_a_log_stops_the_run(tmp_path):
    reading, writing = os.pipe()
    os.write(writing, b"connecting\n")
    with live.open_live_source(Path(f"/dev/fd/{reading}"), None, None) as source:
        assert source.stream.read(1 << 20) == b"connecting\n"
        os.write(writing, b"-- MySQL dump 10.13\n")
        with pytest.raises(InputError, match="--input-format sql"):
            source.stream.read(1 << 20)
    os.close(reading)
    os.close(writing)


def test_a_key_that_was_cut_short_holds_up_no_later_lines():
    blocks = [f"{KEY_LINES[0]}\n{KEY_LINES[1]}\n", "a\nb\n", "c\nd\n"]
    bodies = [one.text[one.start : one.end] for one in windows(blocks, is_paused=lambda: True)]
    assert bodies == ["".join(blocks), ""]
