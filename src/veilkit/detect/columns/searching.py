"""Search the cells of a column that is not wholly of one type."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

from veilkit.core.finding import Finding
from veilkit.detect.columns.values import FIGURE, LABEL, ONE_LATIN_WORD, SURE
from veilkit.detect.columns.verdict import ColumnVerdict, Tagging
from veilkit.detect.scanner import Scanner
from veilkit.entities import entity

_SENTENCE = re.compile(r" [a-z]{2,} [A-Z][a-z]|[a-z] [a-z]{2,} [a-z]|[\u3400-\u9fff，]{8}")
_PERMISSION = re.compile(r"[a-z]+:(?:list|view|read|query|add|create|edit|update|write|del|delete)")


def search_cells(
    verdict: ColumnVerdict, values: Sequence[str], scanner: Scanner
) -> Iterator[tuple[str, list[Finding]]]:
    """Each of the distinct `values` that holds something personal, with its findings."""
    found = scanner.find(values, verdict.looks_for_names)
    if verdict.tagging is Tagging.SENTENCES_ONLY and scanner.has_ner and _SENTENCE.search("\n".join(values)):
        places = [at for at, value in enumerate(values) if _SENTENCE.search(value)]
        for at, findings in zip(places, scanner.find([values[at] for at in places]), strict=True):
            found[at] = findings
    for value, findings in compress(zip(values, found, strict=True), found):
        if len(findings) > 1 or not _is_chance(value.strip(), findings[0], verdict):
            yield value, findings


def _is_chance(value: str, found: Finding, verdict: ColumnVerdict) -> bool:
    """True for one of a series of numbers that passes a check, a word that is also a name, or `user:list`."""
    if found.type == verdict.impersonal_type or _PERMISSION.fullmatch(value):
        return True
    if found.type == "PERSON" and found.rule.startswith("ner") and verdict.tagging < Tagging.EVERY_NAME:
        is_doubtful = verdict.tagging is Tagging.SURE_NAMES and found.score < SURE and LABEL.fullmatch(value)
        return bool(is_doubtful or ONE_LATIN_WORD.fullmatch(value))
    is_of_series = len(value) in verdict.serial_lengths and bool(FIGURE.fullmatch(value))
    return is_of_series and not entity(found.type).is_never_chance
