"""The fuzz targets, without atheris, on their seeds and on a few cuts of each."""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

from veilkit import Veil

spec = spec_from_file_location("targets", Path(__file__).parent.parent / "fuzz" / "targets.py")
targets = module_from_spec(spec)
spec.loader.exec_module(targets)


@pytest.mark.parametrize("name", targets.TARGETS)
def test_the_promises_hold(name):
    seeds = targets.seeds(name)
    assert seeds
    for seed in seeds:
        for part in (seed, seed[: len(seed) // 2], seed[len(seed) // 3 :], seed[:-2]):
            targets.TARGETS[name](part)


@pytest.mark.parametrize("name", ["sql", "csv", "json", "xml", "mail", "log"])
def test_a_masker_that_misses_is_noticed(name, monkeypatch):
    careless = Veil({"types": {"disable": ["EMAIL"]}}, ner=False)
    monkeypatch.setattr(targets, "rules_only", lambda: careless)
    with pytest.raises(AssertionError, match="survived"):
        for seed in targets.seeds(name):
            targets.TARGETS[name](seed)
