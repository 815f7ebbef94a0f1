"""Users' word lists, matched all at once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any
from unicodedata import normalize

from veilkit.core.finding import Finding
from veilkit.text.boundaries import splits_word
from veilkit.text.folding import fold, same_length_lower, without_stray_bytes

DICTIONARY_RULE = "dictionary"
SCORE = 1.0


class Dictionary:
    """Finds its entries anywhere in Chinese, and as whole words in English. It expects folded text."""

    def __init__(self, words: Iterable[str], type: str, case_sensitive: bool = False) -> None:
        self._type, self._case_sensitive = type, case_sensitive
        entries = fold("\n".join(words).replace("\r", "\n")).text
        if (decomposed := normalize("NFD", entries)) != entries:  # as macOS writes accents
            entries = "\n".join({*normalize("NFC", entries).split("\n"), *decomposed.split("\n")})
        self._words = self._comparable(entries)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_automaton"}

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        return [self._find(self._comparable(text).replace("\n", " ")) for text in texts]

    @cached_property
    def _automaton(self) -> Any:
        from ahocorasick_rs import AhoCorasick, Implementation

        # In order, a long list builds in half the time.
        words = sorted(filter(None, map(str.strip, self._words.split("\n"))))
        return AhoCorasick(words, store_patterns=False, implementation=Implementation.ContiguousNFA)

    def _find(self, text: str) -> list[Finding]:
        return [
            Finding(start, end, self._type, SCORE, DICTIONARY_RULE)
            for _, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True)
            if not (splits_word(text, start, digits=True) or splits_word(text, end, digits=True))
        ]

    def _comparable(self, text: str) -> str:
        text = without_stray_bytes(text).replace("’", "'").replace("（", "(").replace("）", ")")
        return text if self._case_sensitive else same_length_lower(text)
