"""The default detector: our own tagger, run once on each distinct passage."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress
from pathlib import Path
from typing import TYPE_CHECKING

from veilkit.core.data import CORPORA
from veilkit.core.finding import Finding
from veilkit.detect.ner.log_fields import without_fixed_fields

if TYPE_CHECKING:
    from veilkit.detect.ner.tagger import Tagger

# A web form sends a space as "+": q=Ann+Lee.
_FORM_SPACE = re.compile(r"\+(?<=[a-z]{2}\+)(?=[A-Za-z][a-z]+\b)")


class BuiltinDetector:
    def __init__(self, model: Path = CORPORA / "ner" / "model") -> None:
        self._model = model

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        from veilkit.detect.ner.passages import split, zeroed  # their pattern is slow to compile

        # With every digit read as 0, most lines of a log are repeats.
        lines = zeroed("\n".join(texts)).split("\n")
        distinct_lines = list(dict.fromkeys(lines))
        pieces = split(_FORM_SPACE.sub(" ", "\n".join(distinct_lines)))
        passages = pieces[1::2]
        distinct = list(filter(None, dict.fromkeys(passages)))
        tagged = _tagger(self._model).tag(distinct) if distinct else {}
        if not tagged:
            return [[] for _ in texts]
        passage_starts = list(accumulate(map(len, pieces)))[::2]
        in_lines = _placed(tagged, passages, passage_starts, distinct_lines)
        by_line = dict(compress(zip(distinct_lines, in_lines, strict=True), in_lines))
        results = _placed(by_line, lines, _starts(lines), texts)
        return [
            found and without_fixed_fields(text, found) for text, found in zip(texts, results, strict=True)
        ]


def _placed(
    found: dict[str, list[Finding]], parts: Sequence[str], part_starts: list[int], texts: Sequence[str]
) -> list[list[Finding]]:
    """For each text, what was `found` in its parts. `part_starts` count through the texts joined as lines."""
    results: list[list[Finding]] = [[] for _ in texts]
    text_starts = _starts(texts)
    for part, position in compress(zip(parts, part_starts, strict=False), map(found.__contains__, parts)):
        index = bisect_right(text_starts, position) - 1
        shift = position - text_starts[index]
        results[index] += [
            Finding(start + shift, end + shift, kind, score, rule)
            for start, end, kind, score, rule in found[part]
        ]
    return results


def _starts(lines: Sequence[str]) -> list[int]:
    return list(accumulate([len(line) + 1 for line in lines], initial=0))


@cache
def _tagger(model: Path) -> "Tagger":
    from veilkit.detect.ner.tagger import Tagger

    return Tagger(model)
