"""Run every detector, and settle what is reported."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from copy import copy
from itertools import accumulate
from typing import Protocol

from veilkit.core.finding import Detector, Finding
from veilkit.detect.dictionary import DICTIONARY_RULE
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.rules.detector import RuleDetector
from veilkit.detect.thresholds import Thresholds
from veilkit.text.folding import fold
from veilkit.text.payloads import readings

_MOST_LAYERS_OF_ENCODING = 3
_LONE_CR = re.compile(r"\r(?![\r\n])")
_REST_OF_AN_EMAIL = re.compile(r"[\w.+-]*@[\w-]+\.\w").match


class Review(Protocol):
    """A last word on what is reported."""

    def sift(self, text: str, findings: list[Finding]) -> list[Finding]: ...

    def excuses(self, value: str, type: str) -> bool: ...


class Scanner:
    """`rules` undo escapes for themselves, only where it pays; the others are given folded text."""

    def __init__(
        self,
        rules: RuleDetector,
        dictionaries: Sequence[Detector] = (),
        ner: Detector | None = None,
        allowed: Detector | None = None,
        thresholds: Thresholds | None = None,
        ignored_types: Collection[str] = (),
    ) -> None:
        self._rules, self._dictionaries, self._ner, self._allowed = rules, dictionaries, ner, allowed
        self._thresholds, self._ignored_types = thresholds or Thresholds(), ignored_types
        self._review: Review | None = None
        self._layers_left = _MOST_LAYERS_OF_ENCODING

    def reviewed_by(self, review: Review) -> "Scanner":
        scanner = copy(self)
        scanner._review = review
        return scanner

    def only_rules_for(self, types: Collection[str]) -> "Scanner":
        """Without the tagger, and without the rules for other types."""
        scanner = copy(self)
        scanner._rules, scanner._ner = self._rules.only(types), None
        return scanner

    @property
    def has_ner(self) -> bool:
        return self._ner is not None

    def find(self, texts: Sequence[str], ner: bool = True) -> list[list[Finding]]:
        """For each text, its findings in order and without overlaps."""
        if "\r" in "".join(texts):
            # Classic Mac OS, and some exports, end a line with CR alone. No offset changes.
            texts = [_LONE_CR.sub("\n", text) for text in texts]
        results = self._rules.find(texts)
        tagger = self._ner if ner else None
        if tagger or self._dictionaries:
            detectors = [*self._dictionaries, tagger] if tagger else self._dictionaries
            for findings, more in zip(results, _find_folded(detectors, texts, self._is_wanted), strict=True):
                findings += more
        self._add_encoded(texts, ner, results)
        if tagger or self._allowed:
            for number, findings in enumerate(results):
                if findings:
                    results[number] = self._settle(texts[number], findings, bool(tagger))
        results = list(map(merge_overlaps, results))
        if review := self._review:
            return list(map(review.sift, texts, results))
        return results

    def tagged(self, texts: Sequence[str]) -> list[list[Finding]]:
        """All that the tagger sees, even places and firms, which are not reported."""
        return _find_folded([self._ner] if self._ner else [], texts)

    def unexcused(self, text: str, findings: list[Finding]) -> list[Finding]:
        """Of findings that were made elsewhere, those that nothing in the policy lets stay."""
        if "EMAIL" in self._ignored_types:
            findings = [found for found in findings if not _REST_OF_AN_EMAIL(text, found.end)]
        if self._allowed:
            findings = list(filter(_outside(_find_folded([self._allowed], [text])[0]), findings))
        return self._review.sift(text, merge_overlaps(findings)) if self._review and findings else findings

    def reported(self, values: list[str], type: str) -> list[str]:
        """Of cells that are each wholly one value of `type`, those that nothing excuses."""
        if review := self._review:
            values = [value for value in values if not review.excuses(value, type)]
        if not self._allowed:
            return values
        return [
            value
            for value, allowed in zip(values, _find_folded([self._allowed], values), strict=True)
            if not any(value[entry.start : entry.end] == value.strip() for entry in allowed)
        ]

    def _add_encoded(self, texts: Sequence[str], ner: bool, results: list[list[Finding]]) -> None:
        """Search again each line that has Base64 or the like in it, with that decoded."""
        decoded = list(readings(texts)) if self._layers_left else []
        if not decoded:
            return
        inner = copy(self)
        inner._layers_left -= 1
        found = inner.find([reading.text for _, reading in decoded], ner)
        for (number, reading), findings in zip(decoded, found, strict=True):
            results[number] += (f.moved_to(reading.original_span(f.start, f.end)) for f in findings)

    def _is_wanted(self, finding: Finding) -> bool:
        if finding.type in self._ignored_types and finding.rule != DICTIONARY_RULE:
            return False
        return finding.score >= self._thresholds.of(finding.type)

    def _settle(self, text: str, findings: list[Finding], spread_names: bool) -> list[Finding]:
        is_reported = _outside(_find_folded([self._allowed], [text])[0]) if self._allowed else None
        findings = list(filter(is_reported, findings))
        if spread_names:
            from veilkit.detect.recurrence import recurrences

            findings += filter(is_reported, recurrences(text, findings))
        return findings


def _find_folded(
    detectors: Sequence[Detector], texts: Sequence[str], is_wanted: Callable[[Finding], bool] | None = None
) -> list[list[Finding]]:
    folded = list(map(fold, texts))
    plain = [text.text for text in folded]
    results: list[list[Finding]] = [[] for _ in texts]
    for detector in detectors:
        for text, findings, found in zip(folded, results, detector.find(plain), strict=True):
            if found:
                findings += (f.moved_to(text.original_span(f.start, f.end)) for f in filter(is_wanted, found))
    return results


def _outside(allowed: list[Finding]) -> Callable[[Finding], bool]:
    """A finding is let through only if one allowed entry covers all of it."""
    allowed.sort()
    starts = [entry.start for entry in allowed]
    furthest_ends = list(accumulate((entry.end for entry in allowed), max, initial=0))
    return lambda finding: furthest_ends[bisect_right(starts, finding.start)] < finding.end
