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
from veilkit.detect.ner.harmless import HarmlessTexts
from veilkit.detect.ner.log_fields import without_fixed_fields

if TYPE_CHECKING:
    from veilkit.detect.ner.tagger import Tagger

# A web form sends a space as "+": q=Ann+Lee.
_FORM_SPACE = re.compile(r"\+(?<=[a-z]{2}\+)(?=[A-Za-z][a-z]+\b)")


class BuiltinDetector:
    def __init__(self, model: Path = CORPORA / "ner" / "model") -> None:
        self._model = model

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        from veilkit.detect.ner.passages import line_shapes, split  # their patterns are slow to compile

        lines, harmless, by_line = line_shapes("\n".join(texts)), _harmless_lines(self._model), {}
        if fresh := harmless.others(lines):
            by_line = self._find_in_lines(fresh, split(_FORM_SPACE.sub(" ", "\n".join(fresh))))
            harmless.remember(fresh, by_line)
        if not by_line:
            return [[] for _ in texts]
        results = _placed(by_line, lines, _starts(lines), texts)
        return [
            found and without_fixed_fields(text, found) for text, found in zip(texts, results, strict=True)
        ]

    def _find_in_lines(self, lines: list[str], pieces: list[str]) -> dict[str, list[Finding]]:
        """The findings of each line that has any. `pieces` are the lines as `split` cuts them."""
        passages = pieces[1::2]
        if not any(passages) or not (tagged := _tagger(self._model).tag(passages)):
            return {}
        in_lines = _placed(tagged, passages, list(accumulate(map(len, pieces)))[::2], lines)
        return dict(compress(zip(lines, in_lines, strict=True), in_lines))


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
def _harmless_lines(model: Path) -> HarmlessTexts:
    return HarmlessTexts()


@cache
def _tagger(model: Path) -> "Tagger":
    from veilkit.detect.ner.tagger import Tagger

    return Tagger(model)
