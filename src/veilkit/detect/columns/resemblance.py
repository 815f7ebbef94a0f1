"""Names that no list has, and that come close to one which it has: `pasword`, `mobile_cus`."""

from difflib import get_close_matches
from functools import lru_cache

from veilkit.detect.columns.names import column_meaning
from veilkit.detect.columns.vocabulary import word_list, words_of
from veilkit.text.word_lists import ordinary_words

_SHORTEST_WORD, _LONGEST_TAIL = 4, 2
_CLOSE = 0.82


@lru_cache(maxsize=1 << 12)
def resembled_type(name: str) -> str | None:
    """The type that a name would have without its last words, or if it were spelt right.

    >>> [resembled_type(name) for name in ("realName_cus", "usr_pasword2", "adrress", "shelf")]
    ['PERSON', 'SECRET', 'ADDRESS', None]
    """
    words = words_of(name.rpartition(".")[2])
    for end in reversed(range(max(len(words) - _LONGEST_TAIL, 1), len(words))):
        if (meaning := column_meaning("_".join(words[:end]))).type and not meaning.weak:
            return meaning.type
    if not words or len(words[-1]) < _SHORTEST_WORD or words[-1] in ordinary_words():
        return None
    for spelling in dict.fromkeys((words[-1], "".join(words[-2:]))):
        for close in get_close_matches(spelling, word_list("often_misspelt"), 1, _CLOSE):
            return column_meaning(close).type or "PERSON"
    return None
