"""English lemmas and stems."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from veilkit.core.errors import PolicyError
from veilkit.core.extras import import_extra, load_spacy, require
from veilkit.text.word_lists import lemma_corrections

InContext = Callable[[Iterable[list[str]]], Iterator[list[str]]]
"""Takes each document's words, and gives their lemmas."""

_SPACY_WORDS = 2000


def lemmatize(word: str) -> str:
    """The dictionary form of an English word, from a table.

    >>> [lemmatize(word) for word in ("mice", "Thinking", "was", "4th")]
    ['mouse', 'think', 'be', '4th']
    """
    forms, look_up, spellings = _tables()
    lower = word.lower()
    if known := forms.get(lower):
        return known
    # Numbers are skipped, since the table would turn them into words.
    if not word.isalpha() and any(map(str.isdigit, word)):
        return word
    lemma = look_up(word) or look_up(lower if word[:1].isupper() else word.capitalize()) or word
    # The table also adds or drops hyphens ("wi-fi", "email"), which is no lemma.
    if ("-" in lemma) != ("-" in word):
        return word
    return spellings.get(lemma, lemma)


def word_lemmatizer(name: str) -> Callable[[str], str]:
    if name == "simplemma":
        return lemmatize
    if name == "snowball":
        stem: Callable[[str], str] = import_extra("nltk.stem.snowball", "nltk").EnglishStemmer().stem
        return stem
    wordnet = import_extra("nltk.corpus", "nltk").wordnet
    try:
        wordnet.ensure_loaded()
    except LookupError:
        raise PolicyError("NLTK has no WordNet here; run `python -m nltk.downloader wordnet`") from None

    def from_wordnet(word: str) -> str:
        # WordNet lacks most short function words, and would take "us" and "its" for plurals.
        lower = word.lower()
        kinds = "vna" if len(lower) > 3 else "v"
        return next(filter(None, (wordnet.morphy(lower, kind) for kind in kinds)), word)

    return from_wordnet


@cache
def spacy_lemmatizer(model: str) -> InContext:
    """spaCy tells "a meeting" from "are meeting", so it is given the words in their order."""
    pipeline = load_spacy(model, exclude=("parser", "ner"))
    doc = import_extra("spacy.tokens", "spacy").Doc
    if "lemmatizer" not in pipeline.pipe_names:
        raise PolicyError(f"the spaCy pipeline {model} has no lemmatizer")

    def lemmas(documents: Iterable[list[str]]) -> Iterator[list[str]]:
        # The words go in batches, since spaCy's memory grows with the length of its input.
        stretches = (
            (doc(pipeline.vocab, words[at : at + _SPACY_WORDS]), at + _SPACY_WORDS >= len(words))
            for words in documents
            for at in range(0, len(words) or 1, _SPACY_WORDS)
        )
        found: list[str] = []
        for stretch, is_last in pipeline.pipe(stretches, as_tuples=True, batch_size=32):
            found += (token.lemma_ or token.text for token in stretch)
            if is_last:
                yield found
                found = []

    return lemmas


@cache
def _tables() -> tuple[dict[str, str], Callable[[str], str | None], dict[str, str]]:
    """Only simplemma's table: its rules for other words take most of its time, and gain next to nothing."""
    require("text", needed_by="lemmatizing")
    from simplemma.strategies import DefaultDictionaryFactory

    table = DefaultDictionaryFactory().get_dictionary("en")
    return lemma_corrections("forms"), table.get, lemma_corrections("spellings")
