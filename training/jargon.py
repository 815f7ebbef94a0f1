"""Words of medicine, shops and trades. Many look like names, and the templates teach that they are not."""

import random
import re
from collections import Counter
from functools import partial
from random import choice

from training import resources
from training.examples import UNSURE, Example
from training.resources import is_chinese
from training.sources import OpenText
from training.templates import Maker, listed_words, weighted

_WORDS = re.compile("[A-Za-z]{2,}").findall
_AFTER_A_TITLE = re.compile(r"\b(?:Dr|Mrs?|Ms|Miss|Mister|Doctor)\.? $").search
_PLACEHOLDER = re.compile(r"[A-Z .]{1,7}|.*\b(?:Dr|Doctor|Mister|Miss)\b.*").fullmatch


def medical_words(text: OpenText) -> set[str]:
    """In lower case: eponyms, drugs and the words of diseases' names."""
    listed = listed_words("EPONYM", "DRUG", "DRUGS", "SIGN", "ILLNESS")
    return {word.lower() for term in [*listed, *text.diseases()] for word in _WORDS(term)}


class Jargon:
    def __init__(self, text: OpenText, notes: list[Example]) -> None:
        self._text, self._medical = text, medical_words(text)
        self._first_names = resources.census_first_names().keys() | {
            name for first, _ in resources.world_names() for name in first
        }
        self._abbreviations = [
            (short, meaning)
            for short, meaning in text.clinical_abbreviations()
            if resources.census_first_names().get(short.title(), 0) < 0.02
        ]
        counts = Counter(word for note in notes for word in re.findall(r"\b[a-z]{3,}\b", note.text))
        self._clinical_word = weighted({word: count**0.4 for word, count in counts.items()})

    def corrected(self, note: Example) -> Example:
        """The teachers take drugs and diseases for people, firms and places."""
        spans = []
        for start, end, label in note.spans:
            name = note.text[start:end]
            words = _WORDS(name)
            if _AFTER_A_TITLE(note.text, 0, start):
                spans.append((start, end, UNSURE if _PLACEHOLDER(name) else "PERSON"))
            elif all(word.lower() in self._medical or word.isupper() for word in words) and words:
                continue
            elif label == "PERSON" and words and words[0] in self._first_names:
                spans.append((start, end, label))
            elif label in ("ORG", "LOCATION") or _PLACEHOLDER(name) or name in resources.census_surnames():
                spans.append((start, end, UNSURE))
        return Example(note.text, spans)

    def abbreviation(self) -> str:
        return choice([str.upper, str.lower])(choice(self._abbreviations)[0])

    def typing_error(self) -> str:
        """Notes are typed in haste. A word that the lexicon lacks need not be a name."""
        word = self._clinical_word()
        at = random.randrange(1, len(word) - 1)
        swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        return choice([word[:at] + word[at + 1 :], word[:at] + word[at - 1 :], swapped]) if at > 2 else word

    def makers(self) -> dict[str, Maker]:
        terms, shops, diseases = self._text.chinese_terms, self._text.chain_shops(), self._text.diseases()
        lists = {
            "DISEASE": diseases + [name for name in diseases if re.match("[A-Z][a-z]", name)] * 2,
            "CLINICAL_TERM": [meaning for _, meaning in self._abbreviations if len(meaning) < 30],
            "CHAIN_SHOP": [shop for shop in shops if not is_chinese(shop)],
            "连锁店": list(filter(is_chinese, shops)),
            "菜": terms("food"),
            "医学词": terms("medical"),
            "成语": terms("chengyu"),
            "行话": [word for topic in ("IT", "car", "law") for word in terms(topic)[:4000]],
        }
        return {name: partial(choice, words) for name, words in lists.items()} | {
            "CLINICAL_ABBREVIATION": self.abbreviation,
            "CLINICAL_WORD": self._clinical_word,
            "TYPO": self.typing_error,
        }
