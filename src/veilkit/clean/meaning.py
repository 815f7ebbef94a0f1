"""Tell a slip of the keyboard from a small change that alters what a text says."""

import re

import pandas as pd

from veilkit.text.word_lists import ordinary_words

_NEGATIONS = (
    r"\b(?:not?|never|non|none|nor|neither|without|cannot|nothing|nobody|nicht|kein\w*|pas|sin|sans)\b"
    r"|n['’]t\b|\b(?:do|does|did|is|was|are|were|has|have|had|could|would|should|ca|wo)nt\b|[不没沒无無未非别別勿否莫]"
)
_CHINESE_OPPOSITES = "阴阳陰陽左右男女高低增减升降上下多少大小好坏差买卖良恶"
_NEGATING = ("un", "in", "im", "il", "ir", "dis", "non", "a", "an", "ab", "anti", "de", "mis")
_WORD = re.compile(r"[^\W\d_]+")


def polarity(texts: pd.Index) -> pd.Index:
    """For texts in lower case, something that differs between a sentence and its negation."""
    return texts.str.replace(_NEGATIONS, "¬", regex=True).str.replace(
        f"[^¬{_CHINESE_OPPOSITES}]", "", regex=True
    )


def says_otherwise(first: str, second: str) -> bool:
    """Whether two similar texts in lower case differ by a whole word, and not by a slip within one.

    >>> says_otherwise("was afebrile", "was febrile"), says_otherwise("this morning", "this mornnig")
    (True, False)
    """
    ones, others = set(_WORD.findall(first)), set(_WORD.findall(second))
    ones, others = ones - others, others - ones
    for shorter, longer in ((ones, others), (others, ones)):
        if any(prefix + word in longer for word in shorter if len(word) > 3 for prefix in _NEGATING):
            return True
    # A slip seldom makes another word, as "increased" for "decreased" would be.
    words = ordinary_words()
    return (
        bool(ones and others) and ones | others <= words and sorted("".join(ones)) != sorted("".join(others))
    )
