"""The default detector: our own tagger, run once on each distinct passage."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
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
        from veilkit.detect.ner.passages import split  # its pattern is slow to compile

        results: list[list[Finding]] = [[] for _ in texts]
        pieces = split(_FORM_SPACE.sub(" ", "\n".join(texts)))
        passages = pieces[1::2]
        distinct = list(filter(None, dict.fromkeys(passages)))
        tagged = _tagger(self._model).tag(distinct) if distinct else {}
        if not tagged:
            return results
        passage_starts = list(accumulate(map(len, pieces)))[::2]
        text_starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        for passage, position in zip(passages, passage_starts, strict=True):
            if passage in tagged:
                index = bisect_right(text_starts, position) - 1
                shift = position - text_starts[index]
                results[index] += [
                    Finding(start + shift, end + shift, kind, score, rule)
                    for start, end, kind, score, rule in tagged[passage]
                ]
        return [
            found and without_fixed_fields(text, found) for text, found in zip(texts, results, strict=True)
        ]


@cache
def _tagger(model: Path) -> "Tagger":
    from veilkit.detect.ner.tagger import Tagger

    return Tagger(model)
