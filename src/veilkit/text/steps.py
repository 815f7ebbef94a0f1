"""The steps of normalisation, and how each is switched."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from veilkit.core.errors import PolicyError
from veilkit.core.finding import Detector

CHOICES: dict[str, Sequence[str | None]] = {
    "urls": ("remove", "tag", "keep"),
    "emoji": ("remove", "keep"),
    "punctuation": ("remove", "keep"),
    "numbers": ("remove", "keep"),
    "segmenter": ("rjieba", "jieba", None),
    "lemmas": ("simplemma", "spacy", "wordnet", "snowball", None),
}
WORD_LISTS = ("dictionary", "extra_stop_words", "keep_words")


class Scanning(Protocol):
    """A `Veil`."""

    @property
    def finder(self) -> Detector: ...


@dataclass(kw_only=True, eq=False, repr=False)
class Steps:
    """In the order in which they run."""

    html: bool = True
    fold: bool = True
    mask: Scanning | None = None
    simplify: bool = True
    urls: str = "remove"
    emoji: str = "remove"
    punctuation: str = "remove"
    numbers: str = "keep"
    segmenter: str | None = "rjieba"
    dictionary: Collection[str] = ()
    """Entries as jieba takes them: a word, and perhaps its frequency and its part of speech."""
    lemmas: str | None = "simplemma"
    spacy_model: str = "en_core_web_sm"
    lowercase: bool = True
    stop_words: bool = True
    extra_stop_words: Collection[str] = ()
    keep_words: Collection[str] = ()


def check(steps: Steps) -> None:
    for name, choices in CHOICES.items():
        if getattr(steps, name) not in choices:
            raise PolicyError(f"{name} must be one of {', '.join(map(repr, choices))}")
    for name in ("html", "fold", "simplify", "lowercase", "stop_words"):
        if getattr(steps, name) not in (True, False):
            hint = "; add words with extra_stop_words" * (name == "stop_words")
            raise PolicyError(f"{name} must be True or False{hint}")
    for name in WORD_LISTS:
        words = getattr(steps, name)
        if isinstance(words, str) or not isinstance(words, Collection):
            raise PolicyError(f"{name} must be a list of words")
    if steps.mask is not None and not hasattr(steps.mask, "finder"):
        raise PolicyError("mask must be a Veil, as in mask=veilkit.Veil()")
    if steps.dictionary and not steps.segmenter:
        raise PolicyError("a dictionary needs a segmenter")
