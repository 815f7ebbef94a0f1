"""Windows and macOS start workers afresh, so that all that a worker needs must be pickled."""

import multiprocessing

import pytest


@pytest.fixture(autouse=True)
def spawned_without_a_key(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for number in (1, 2):
        (tmp_path / f"{number}.csv").write_text("id,name,phone\n1,Ingrid Okoye,13907310042\n")
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


def test_a_scan_makes_no_key(command, tmp_path):
    done = command("scan", "1.csv", "2.csv", "-j", 2)
    assert (done.returncode, done.stdout.count("PHONE")) == (1, 2)
    assert not (tmp_path / "config").exists()


def test_workers_agree_on_a_key_that_is_made_during_the_run(command, tmp_path):
    assert command("mask", "1.csv", "2.csv", "-o", "out", "-j", 2).returncode == 0
    masked = command("mask", "1.csv").stdout
    assert "13907310042" not in masked
    assert [(tmp_path / "out" / name).read_text() for name in ("1.csv", "2.csv")] == [masked, masked]
