"""Find the values in one turn: those that a detector sees, and those that an earlier turn has masked."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ahocorasick_rs import AhoCorasick, Implementation

from veilkit.core.finding import Finding
from veilkit.detect.copies.finder import as_finding, reported_copies
from veilkit.detect.copies.memory import HiddenValues, Origin, covered
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.recalling import RecallingScanner
from veilkit.detect.scanner import Scanner
from veilkit.masking.policy import Policy
from veilkit.text.boundaries import splits_word
from veilkit.text.folding import without_stray_bytes

_SHORTEST_WORD, _SHORTEST_NUMBER = 2, 3
_PLAIN_SEARCH_LIMIT = 1 << 18
"""Lower than in a run over files: the hidden values are searched in every turn, so hashing pays sooner."""
_WORDS = re.compile(r"[A-Za-z0-9]+|[^\x00-\x7f]").findall


class TurnFinder:
    """Finds the values in a turn, and the copies of those that earlier turns have masked.

    A run over files follows only distinctive values, since masking every "Mary" would damage a dump. A reply
    gets its values back, so here a common value is followed too, where it is spelled exactly as before.
    """

    def __init__(self, policy: Policy, scanner: Scanner) -> None:
        # Callers send the earlier messages again in each turn, and those need no second search.
        self._scanner, self._kept_types = RecallingScanner(scanner), policy.kept_types
        self._hidden = HiddenValues(_PLAIN_SEARCH_LIMIT)
        self._types: dict[str, str] = {}
        self._by_word: dict[str, list[str]] = {}
        """Each value under one of its words, so that a turn need not look for all the values so far."""

    def remember(self, values: Iterable[tuple[str, str]]) -> None:
        """Each value comes with its type."""
        by_type: dict[str, list[str]] = {}
        for value, type in values:
            if value not in self._types:
                self._types[value] = type
                by_type.setdefault(type, []).append(value)
                words = _WORDS(value)
                if words and len(value) >= (_SHORTEST_NUMBER if value.isdigit() else _SHORTEST_WORD):
                    rarest = min(words, key=lambda word: (len(self._by_word.get(word, ())), -len(word)))
                    self._by_word.setdefault(rarest, []).append(value)
        for type, new in by_type.items():
            self._hidden.add(new, Origin(type))

    def detect(self, text: str) -> list[Finding]:
        found = [finding for finding in self._scanner.find([text])[0] if finding.type not in self._kept_types]
        self.remember((text[finding.start : finding.end], finding.type) for finding in found)
        return found

    def with_copies(self, text: str, findings: Sequence[Finding]) -> list[Finding]:
        """An exact copy may overlap a finding, since a detector may see only a part of a known value."""
        spans = {finding[:2] for finding in findings}
        exact = [copy for copy in self._exact_copies(text) if copy[:2] not in spans]
        findings = merge_overlaps([*findings, *self._scanner.unexcused(text, exact)])
        others = reported_copies(self._hidden, covered(text, findings), self._scanner)
        return merge_overlaps([*findings, *map(as_finding, others)])

    def _exact_copies(self, text: str) -> Iterator[Finding]:
        words = self._by_word.keys() & _WORDS(text) if self._by_word else ()
        if not (values := [value for word in sorted(words) for value in self._by_word[word]]):
            return
        automaton = AhoCorasick(
            list(map(without_stray_bytes, values)), implementation=Implementation.NoncontiguousNFA
        )
        for at, start, end in automaton.find_matches_as_indexes(without_stray_bytes(text), overlapping=True):
            if not (splits_word(text, start, digits=True) or splits_word(text, end, digits=True)):
                yield Finding(start, end, self._types[values[at]], 0.9, "copy")
