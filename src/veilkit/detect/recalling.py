"""A scanner that does not search the same texts twice."""

from collections.abc import Sequence
from itertools import compress
from typing import Any
from weakref import WeakKeyDictionary

from veilkit.core.finding import Finding
from veilkit.detect.scanner import Scanner

_MOST_KEPT = 100_000
_FEW_TEXTS, _MOST_HARMLESS = 64, 1 << 14

_harmless: "WeakKeyDictionary[Scanner, set[int]]" = WeakKeyDictionary()
"""For each scanner, the hashes of texts in which it found nothing. These outlive a run."""


class RecallingScanner(Scanner):
    """For a run that may read its input again. It keeps the first findings, by the hash of their texts."""

    def __init__(self, scanner: Scanner) -> None:
        vars(self).update(vars(scanner))
        self._scanner = scanner
        self._recalled: dict[int, list[tuple[int, tuple[Finding, ...]]]] = {}
        self._kept = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process hashes texts differently, so it starts afresh."""
        return RecallingScanner, (self._scanner,)

    def find(self, texts: Sequence[str], ner: bool = True) -> list[list[Finding]]:
        key = hash((ner, *texts))
        if (recalled := self._recalled.get(key)) is not None:
            results: list[list[Finding]] = [[] for _ in texts]
            for at, findings in recalled:
                results[at] += findings
            return results
        results = self._find_few(texts, ner) if len(texts) <= _FEW_TEXTS else self._scanner.find(texts, ner)
        if self._kept < _MOST_KEPT:
            self._recalled[key] = kept = [
                (at, tuple(found)) for at, found in compress(enumerate(results), results)
            ]
            self._kept += 1 + sum(len(findings) for _, findings in kept)
        return results

    def _find_few(self, texts: Sequence[str], ner: bool) -> list[list[Finding]]:
        """A program that masks one record a call shows the same keys and labels in every call."""
        harmless = _harmless.setdefault(self._scanner, set())
        if len(harmless) > _MOST_HARMLESS:
            harmless.clear()
        keys = [hash((ner, text)) for text in texts]
        results: list[list[Finding]] = [[] for _ in texts]
        if unknown := [at for at, key in enumerate(keys) if key not in harmless]:
            for at, findings in zip(
                unknown, self._scanner.find([texts[at] for at in unknown], ner), strict=True
            ):
                results[at] = findings
                if not findings:
                    harmless.add(keys[at])
        return results
