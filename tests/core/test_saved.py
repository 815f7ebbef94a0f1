import pytest

from veilkit import Veil
from veilkit.core import saved
from veilkit.core.saved import SavedResults, _shared_results


@pytest.fixture
def run(tmp_path):
    """One run that doubles a word. It returns whether it had to work that out."""
    (tmp_path / "sources" / "inner").mkdir(parents=True)
    (tmp_path / "sources" / "inner" / "pack.yaml").write_text("one")

    def run(word, path=tmp_path / "cache" / "results.pickle"):
        calls = []
        results = SavedResults(path, [tmp_path / "sources"])
        assert results.call(lambda word: calls.append(word) or word * 2, word) == word * 2
        results.write()
        return bool(calls)

    return run


def test_a_later_run_has_the_results_of_earlier_ones(run):
    assert [run("a"), run("b"), run("a"), run("b")] == [True, True, False, False]


@pytest.mark.parametrize("name", ["inner/pack.yaml", "new.py"])
def test_a_changed_source_voids_the_results(run, tmp_path, name):
    run("a")
    (tmp_path / "sources" / name).write_text("changed")
    assert [run("a"), run("a")] == [True, False]


@pytest.mark.parametrize("size", [0, 1, 40])
def test_a_damaged_file_is_replaced(run, tmp_path, size):
    run("a")
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(path.read_bytes()[:size])
    assert [run("a"), run("a")] == [True, False]


def test_a_slow_result_is_saved_without_waiting_for_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "_SLOW_SECONDS", -1)
    calls = []
    for _ in range(2):
        SavedResults(tmp_path / "results.pickle", []).call(lambda word: calls.append(word), "a")
    assert calls == ["a"]


def test_a_run_that_cannot_save_still_works(run, tmp_path):
    (tmp_path / "file").touch()
    assert [run("a", tmp_path / "file" / "results.pickle") for _ in range(2)] == [True, True]


def test_a_users_rules_are_not_saved():
    rules = [
        {"id": "one", "type": "CODE", "pattern": "moonjay[0-9]+", "context": ["moonjay"], "score": 0.3},
        {"id": "two", "type": "CODE", "pattern": "[0-9]+", "labels": ["moonjay"]},
    ]
    assert Veil({"rules": rules}, ner=False).mask("moonjay: 12, moonjay7") == "moonjay: <CODE>, <CODE>"
    assert "moonjay" not in repr(_shared_results()._results)
