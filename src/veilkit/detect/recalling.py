"""A scanner that does not search the same texts twice."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from veilkit.core.finding import Finding
from veilkit.detect.scanner import Scanner

_MOST_KEPT = 100_000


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
        results = self._scanner.find(texts, ner)
        if self._kept < _MOST_KEPT:
            self._recalled[key] = kept = [
                (at, tuple(found)) for at, found in compress(enumerate(results), results)
            ]
            self._kept += 1 + sum(len(findings) for _, findings in kept)
        return results
