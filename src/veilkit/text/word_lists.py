"""The word lists in corpora/."""

from functools import cache

from veilkit.core.data import CORPORA


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for name in ("en", "zh") for row in _rows(f"stop_words/{name}.txt") for word in row)


@cache
def ordinary_words() -> frozenset[str]:
    """Dictionary words, in lower case. Those that are mostly used as names have a capital."""
    return frozenset((CORPORA / "ner" / "model" / "ordinary_words.txt").read_text("utf-8").split())


def lemma_corrections(name: str) -> dict[str, str]:
    return dict(_rows(f"lemmas/{name}.txt"))


@cache
def homographs() -> dict[str, list[str]]:
    """Each form's lemma as a noun, and as a verb."""
    return {form: lemmas for form, *lemmas in _rows("lemmas/homographs.txt")}


def _rows(name: str) -> list[list[str]]:
    lines = (CORPORA / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]
