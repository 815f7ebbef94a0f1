"""The disk is full, or the reader of a pipe has gone or must not be misled."""

import io
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from veilkit import InputError
from veilkit.formats.compression import compressing, decompressing
from veilkit.formats.output.unfinished import MARKER
from veilkit.masking.tables.editor import TableEditor

FORMATS = ["log", "csv", "json", "xml", "sql", "sqlite", "parquet", "xlsx", "zip", "tar", "csv.gz", "log.zst"]
ATTRIBUTES = "in.csv --columns age,height"
SEVERAL_OUTPUTS = [
    "anonymize in.csv --qi age --effort low -o a.csv --report z.html",
    "sessions in.log --no-ner --matrix a.npz -o b.parquet --sessions c.xlsx --summary z.json",
    "clean in.csv --outliers age=0..60 --changes a.csv -o z.json",
    f"reduce {ATTRIBUTES} -o a.csv --save z.npz",
    f"compare {ATTRIBUTES} --label kind --methods pca --classifiers bayes --folds 2 -o a.csv --plot z.svg",
]


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "line",
    [
        *(f"mask in.{suffix} --no-ner -o out.{suffix}" for suffix in FORMATS),
        *(f"unmask in.{suffix} -o out.{suffix}" for suffix in ("log", "sqlite", "xlsx")),
        "mask in.csv --no-ner --in-place",
        "scan in.csv --no-ner --audit out.json",
        "init in.csv --no-ner --force -o out.yaml",
        "risk in.csv --report out.html",
        "normalize in.log -o out.txt",
        "normalize in.log -o out.npz",
        *SEVERAL_OUTPUTS,
    ],
)
def test_a_full_disk_changes_no_file(command, sample, files, assert_refused, line):
    sample(line.split()[1].removeprefix("in."))
    assert command(*line.split()).returncode < 2
    before = files()
    with room_for(50):
        result = command(*line.split())
    assert_refused(result, "cannot be written")
    assert files() == before


@pytest.mark.parametrize("line", SEVERAL_OUTPUTS)
def test_outputs_appear_all_or_none(command, sample, files, assert_refused, line):
    source = sample(line.split()[1].removeprefix("in."))
    Path(line.split()[-1]).symlink_to("/dev/full")
    assert_refused(command(*line.split()), "No space left")
    assert set(files()) == {source.name}


def test_without_nameless_files_a_draft_is_removed(command, sample, files, assert_refused, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE")
    line = ("mask", sample("log"), "--no-ner", "-o", "out.log")
    with room_for(50):
        assert_refused(command(*line), "cannot be written")
    assert set(files()) == {"in.log"}
    assert command(*line).returncode == 0
    assert set(files()) == {"in.log", "out.log"}


def test_half_a_key_is_not_kept(command, files, assert_refused):
    with room_for(40):
        assert_refused(command("keygen", "-o", "new.key"), "cannot be written")
    assert not files()


def test_a_folder_that_ran_out_of_room_says_so(command, sample, files, assert_refused):
    line = ("mask", sample("log", 1), sample("xml"), "--no-ner", "-o")
    command(*line, "whole")
    with room_for(1000):
        assert_refused(command(*line, "out"), "cannot be written")
    assert {name for name in files() if name.startswith("out/")} == {"out/in.log", f"out/{MARKER}"}


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_only_masked_requests_spill_to_the_temporary_folder(command, sample, assert_refused, monkeypatch):
    monkeypatch.setattr("veilkit.weblog.store.IN_MEMORY_BYTES", 1)
    line = ("sessions", sample("log"), "--no-ner")
    assert command(*line).returncode == 0
    with room_for(50):
        assert_refused(command(*line), "temporary folder")
        assert command(*line, "--no-mask").returncode == 0


def test_a_database_is_unmasked_without_a_temporary_file(command, sample, assert_refused):
    source = sample("sqlite")
    command("mask", source, "--no-ner", "-o", os.devnull)
    with room_for(50):
        assert_refused(command("mask", source, "--no-ner", "-o", os.devnull), "temporary folder")
        assert command("unmask", source, "-o", os.devnull).returncode == 0


@pytest.mark.parametrize("suffix", ["sqlite", "xlsx", "zip", "tar", "parquet"])
def test_no_file_has_a_name_while_a_pipe_is_masked(sample, files, tmp_path, monkeypatch, rules_only, suffix):
    source, edit, seen = sample(suffix), TableEditor.edit, []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(source.read_bytes())))
    monkeypatch.setattr(TableEditor, "edit", lambda *arguments: seen.extend(files()) or edit(*arguments))
    rules_only.mask_file("-", f"out.{suffix}", input_format=suffix)
    assert set(seen) == {source.name}


@pytest.mark.parametrize("line", ["mask in.zip --no-ner", "scan in.zip --no-ner", "keygen", "rules"])
def test_standard_output_fails(start, sample, assert_refused, line):
    sample("zip")
    assert_refused(start(f"{line} > /dev/full").result(), "No space left")
    reader, writer = os.pipe()
    os.close(reader)
    result = start(line, stdout=writer).result()
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, "")


def test_standard_error_fails(start):
    assert start("mask absent.log 2> /dev/full").result().returncode == 2


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_an_archive_in_a_pipe_is_not_closed_after_an_error(
    sample, pack, capsysbinary, rules_only, monkeypatch, kind
):
    archive = pack(kind, {"a.log": sample("log").read_bytes(), "b.json": b'{"a": '})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(archive)))
    with pytest.raises(InputError):
        rules_only.mask_file("-", "-")
    output = capsysbinary.readouterr().out
    assert b"a.log" in output
    assert not zipfile.is_zipfile(io.BytesIO(output))
    assert kind == "zip" or subprocess.run(["tar", "t"], input=output, capture_output=True).returncode


def test_parquet_in_a_pipe_is_not_closed_after_an_error(sample, capsysbinary, rules_only, monkeypatch):
    monkeypatch.setattr("veilkit.formats.parquet.edit_rows", Mock(side_effect=KeyboardInterrupt))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sample("parquet").read_bytes())))
    with pytest.raises(KeyboardInterrupt):
        rules_only.mask_file("-", "-")
    output = capsysbinary.readouterr().out
    assert output.startswith(b"PAR1")
    with pytest.raises(pa.ArrowInvalid):
        pq.read_table(io.BytesIO(output))


@pytest.mark.parametrize("compression", [".gz", ".bz2", ".xz", ".zst"])
def test_compressed_data_is_not_closed_after_an_error(compression):
    pipe = io.BytesIO()
    with pytest.raises(KeyboardInterrupt), compressing(pipe, compression) as packed:
        packed.write(b"the first rows")
        raise KeyboardInterrupt
    with pytest.raises(EOFError):
        decompressing(io.BytesIO(pipe.getvalue()), compression).read()
