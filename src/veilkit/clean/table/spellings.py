"""Find the cells that spell a category in another way than most of its rows do."""

import re
from unicodedata import normalize

import pandas as pd

from veilkit.clean.meaning import polarity, says_otherwise
from veilkit.text.word_lists import ordinary_words

# Marks that may be all that tells two categories apart stay: A+ and A-, C and C#, <5 and >5, 1.5 and 15.
_IGNORED = re.compile(
    r"""[\u0300-\u036f'’"]|(?<!\d)[\s._,;:!()/。、·]+|[\s._,;:!()/。、·]+(?!\d)|(?<=[^\W\d])-(?=[^\W\d])"""
)
_MOST_CATEGORIES = 2000
_SHORTEST_WORD = 5
_RARER = 5
"""A slip is at least this many times rarer than the right spelling."""


def usual_spellings(cells: pd.Series) -> dict[str, str]:
    """For each unusual spelling, the usual one. None is given where that would leave a single category.

    >>> usual_spellings(pd.Series(["Bristol"] * 5 + ["bristol ", "Bristle", "Bristl", "York"]))
    {'bristol ': 'Bristol', 'Bristl': 'Bristol'}
    """
    counts = cells.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    if len(counts) > _MOST_CATEGORIES:
        return {}
    by_key: dict[str, str] = {}
    usual = {text: by_key.setdefault(_key(text), text) for text in counts.index}
    totals = {str(text): count for text, count in counts.groupby(usual, sort=False).sum().items()}
    slips = _slips(totals)
    usual = {text: slips.get(spelling, spelling) for text, spelling in usual.items()}
    return {old: new for old, new in usual.items() if old != new} if len(set(usual.values())) > 1 else {}


def _key(text: str) -> str:
    text = normalize("NFKD", text).strip()
    return _IGNORED.sub("", text.casefold()) or text


def _slips(totals: dict[str, int]) -> dict[str, str]:
    """Rare spellings that are one keystroke from just one common one."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    common = [text for text, count in totals.items() if count >= _RARER]
    slips = {}
    for text, count in totals.items():
        near = extract(text, common, scorer=OSA.distance, processor=_key, score_cutoff=1)
        found = [other for other, _, _ in near if totals[other] >= _RARER * count and _is_slip(text, other)]
        if len(found) == 1:
            slips[text] = found[0]
    return {old: new for old, new in slips.items() if new not in slips}


def _is_slip(rare: str, common: str) -> bool:
    """True for a slip of the keyboard. Gambia for Zambia, or Stage III for Stage II, is none."""
    rare, common = rare.casefold(), common.casefold()
    wrong, right = (set(re.findall(r"\w+", text)) for text in (rare, common))
    wrong, right = wrong - right, right - wrong
    if len(wrong) != 1 or len(right) != 1 or says_otherwise(rare, common):
        return False
    (slip,), (word,) = wrong, right
    is_word = word.isalpha() and slip.isalpha() and len(word) >= _SHORTEST_WORD and word.isascii()
    has_same_sign = polarity(pd.Index([rare, common])).nunique() == 1
    return is_word and slip[0] == word[0] and slip not in ordinary_words() and has_same_sign
