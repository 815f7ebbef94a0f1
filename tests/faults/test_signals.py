"""A run is stopped while it is in the middle of a pipe, so that it can be neither early nor late."""

import os
import subprocess
import sys
from pathlib import Path
from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM

import pytest

from veilkit.formats.output.unfinished import MARKER


@pytest.fixture
def assert_stopped(assert_refused):
    def check(process, number):
        result = process.result()
        if number == SIGKILL:
            assert (result.returncode, result.stderr) == (-SIGKILL, "")
        else:
            assert_refused(result, "interrupted")

    return check


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("VEILKIT_KEY", "vk1_" + bytes(range(7, 230, 7)).hex())


@pytest.mark.parametrize(
    ("line", "number"),
    [
        *(("mask --no-ner -o out.log", number) for number in (SIGKILL, SIGTERM, SIGINT, SIGHUP)),
        *(("mask --no-ner -o out.log --jobs 2", number) for number in (SIGKILL, SIGINT)),
        ("unmask -o out.log", SIGKILL),
        ("normalize -o out.log", SIGKILL),
        ("scan --no-ner --audit out.log", SIGTERM),
    ],
)
def test_the_old_output_stays_and_nothing_else_is_left(start, files, assert_stopped, line, number):
    Path("out.log").write_text("old")
    process = start(line, stdin=subprocess.PIPE)
    process.stdin.write((b"call 13927460001\n" + b"nothing to see\n" * 1000) * 250)
    process.stdin.flush()
    process.send_signal(number)
    assert_stopped(process, number)
    assert files() == {"out.log": b"old"}


@pytest.mark.parametrize("number", [SIGKILL, SIGTERM])
def test_a_first_output_does_not_appear_without_the_second(start, sample, files, assert_stopped, number):
    sample("log", 3000)
    os.mkfifo("visits.csv")
    process = start("sessions in.log --no-mask -o requests.csv --sessions visits.csv")
    with Path("visits.csv").open("rb", buffering=0) as pipe:
        pipe.read(1)
        process.send_signal(number)
        pipe.read()
        assert_stopped(process, number)
    assert set(files()) == {"in.log"}


@pytest.mark.parametrize(
    ("line", "number", "send"),
    [
        ("mask --no-ner", SIGKILL, os.kill),
        ("unmask", SIGTERM, os.kill),
        ("mask --no-ner --jobs 2", SIGKILL, os.kill),
        ("mask --no-ner --jobs 2", SIGTERM, os.kill),
        ("mask --no-ner --jobs 2", SIGTERM, os.killpg),
        ("mask --no-ner --jobs 2", SIGINT, os.killpg),
    ],
)
def test_a_stopped_folder_is_safe_to_share(start, sample, files, assert_stopped, command, line, number, send):
    sample("log")
    waiting = ["slow.log", "slower.log"][: 1 + ("--jobs" in line)]
    for name in waiting:
        os.mkfifo(name)
    process = start(f"{line} in.log {' '.join(waiting)} -o out")
    pipes = [os.open(name, os.O_WRONLY) for name in waiting]
    endless = [subprocess.Popen("yes", stdout=pipe) for pipe in pipes]
    send(process.pid, number)
    assert_stopped(process, number)
    for pipe, writer in zip(pipes, endless, strict=True):
        os.close(pipe)
        writer.wait()
    # A masked file could still hold a copy of a value in a later one, so it must not have appeared.
    if "unmask" in line:
        assert set(files()) == {"in.log", "out/in.log", f"out/{MARKER}"}
    else:
        assert set(files()) <= {"in.log", f"out/{MARKER}"}

    assert command("mask", "in.log", sample("csv"), "-o", "out", "--no-ner").returncode == 0
    assert not Path("out", MARKER).exists()


def test_a_folder_that_was_masked_in_part_is_not_masked_twice(sample, files, command, assert_refused):
    Path("data").mkdir()
    original = sample("csv").rename("data/a.csv").read_bytes()
    sample("log").rename("data/b.log")
    killed_after_one_file = """
import os, pathlib, sys
from veilkit.cli.main import main
replace = pathlib.Path.replace
pathlib.Path.replace = lambda old, new: (replace(old, new), str(new).endswith("a.csv") and os._exit(9))
main(["mask", "data", "--in-place", "--no-ner"])
"""
    assert subprocess.run([sys.executable, "-c", killed_after_one_file]).returncode == 9
    after_kill = files()
    assert after_kill["data/a.csv"] != original
    assert_refused(command("mask", "data", "--in-place", "--no-ner"), "did not finish")
    assert files() == after_kill


def test_a_run_that_wrote_nothing_leaves_no_mark(sample, command, assert_refused):
    Path("p.yaml").write_text("columns: {absent: drop}")
    result = command("mask", sample("csv"), sample("json"), "-o", "out", "--policy", "p.yaml", "--no-ner")
    assert_refused(result, "absent")
    assert not Path("out").exists()


def test_an_interrupt_inside_a_finalizer_still_stops_the_run(assert_refused):
    program = """
import signal, sys, weakref
from veilkit.cli import keygen, main
keygen.run = lambda _: weakref.finalize(set(), signal.raise_signal, signal.SIGTERM) and 0
sys.exit(main.main())
"""
    result = subprocess.run([sys.executable, "-c", program, "keygen"], capture_output=True, text=True)
    assert_refused(result, "interrupted")
