"""Find labels and context words, in any case and however their parts are joined."""

from collections.abc import Iterable
from itertools import product

from ahocorasick_rs import AhoCorasick

from veilkit.detect.rules.labels import SHORT_WORD, WORD_JOINTS, is_padded_on_forms
from veilkit.text.folding import same_length_lower

NEEDS_NUMBER = " #"
"""Ends a word in `against` that counts only before a word for a number: `message id`, but not `message`."""


class WordFinder:
    def __init__(self, words: Iterable[str]) -> None:
        spellings = [
            (spelling, word) for word in words for spelling in _spellings(word.removesuffix(NEEDS_NUMBER))
        ]
        self.words = [word for _, word in spellings]
        self._search = AhoCorasick([spelling for spelling, _ in spellings]).find_matches_as_indexes

    def find(self, text: str) -> list[tuple[int, int, int]]:
        """Every word, even inside other words: its number in `words`, its start and its end."""
        hits: list[tuple[int, int, int]] = self._search(same_length_lower(text), True)
        return hits


def is_mention(text: str, start: int, end: int) -> bool:
    """An English word must start a word of the text, and a short one must end there too.

    Between two digits, a short one is part of a random code.
    """
    if is_inside_word(text, start):
        return False
    if end - start > SHORT_WORD:
        return True
    is_in_code = text[start - 1 : start].isdigit() and text[end : end + 1].isdigit() and end - start < 3
    return not (is_inside_word(text, end) or (is_in_code and text[start].isascii()))


def _spellings(word: str) -> set[str]:
    if is_padded_on_forms(word):
        return {(" " * width).join(word) for width in range(9)}
    first, *rest = same_length_lower(word).split()
    joints = ("", *WORD_JOINTS) if len(rest) < 4 else ("", " ")
    return {first + "".join(parts) for parts in product(*([j + part for j in joints] for part in rest))}


def is_inside_word(text: str, offset: int) -> bool:
    pair = text[offset - 1 : offset + 1] if offset else ""
    return len(pair) == 2 and pair.isascii() and pair.isalpha() and (pair[1].islower() or pair.isupper())
