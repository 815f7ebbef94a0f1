"""Find values in a text, and then their copies in that same text."""

from collections.abc import Container, Iterable, Sequence

from veilkit.core.finding import Finding
from veilkit.detect.copies.distinctive import TextKind, counts_in_catalogue
from veilkit.detect.copies.memory import Copy, HiddenValues, Origin, covered
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.scanner import Scanner

_SURE = 0.8


class FinderOfCopies:
    """A detector. Values of the `kept_types` are not masked, so their copies are not looked for."""

    def __init__(self, scanner: Scanner, kept_types: Container[str] = ()) -> None:
        self._scanner, self._kept_types = scanner, kept_types

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        found = zip(texts, self._scanner.find(texts), strict=True)
        return [findings and self._with_copies(text, findings) for text, findings in found]

    def _with_copies(self, text: str, findings: list[Finding]) -> list[Finding]:
        hidden = HiddenValues()
        remember_findings(hidden, [(text, findings)], self._kept_types)
        copies = reported_copies(hidden, covered(text, findings), self._scanner)
        return merge_overlaps([*findings, *map(as_finding, copies)]) if copies else findings


def remember_findings(
    hidden: HiddenValues, found: Iterable[tuple[str, Sequence[Finding]]], kept_types: Container[str]
) -> None:
    by_type: dict[str, dict[str, None]] = {}
    for text, findings in found:
        for start, end, type_, score, rule in findings:
            value = text[start:end]
            if score >= _SURE or not rule.startswith(("ner", "recurrence")) or _is_several_words(value):
                by_type.setdefault(type_, {})[value] = None
    for type_, values in by_type.items():
        if type_ not in kept_types:
            hidden.add(list(values), Origin(type_))


def reported_copies(
    hidden: HiddenValues, text: str, scanner: Scanner, kind: TextKind = TextKind.PROSE
) -> list[Copy]:
    """The copies in a text, less those that the policy lets stay."""
    copies = hidden.copies(text)
    if kind is not TextKind.PROSE:
        copies = [copy for copy in copies if not copy.origin.is_lone_name]
    if kind is TextKind.CATALOGUE:
        copies = [
            copy for copy in copies if counts_in_catalogue(text[copy.start : copy.end], copy.origin.type)
        ]
    if not copies:
        return copies
    spans = {found[:2] for found in scanner.unexcused(text, list(map(as_finding, copies)))}
    return [copy for copy in copies if copy[:2] in spans]


def as_finding(copy: Copy) -> Finding:
    return Finding(copy.start, copy.end, copy.origin.type, 0.9, "copy")


def _is_several_words(value: str) -> bool:
    """A single word that the tagger was unsure of is not looked for elsewhere."""
    return " " in value or (len(value) > 2 and not value.isascii())
