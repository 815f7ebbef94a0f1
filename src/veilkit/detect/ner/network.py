"""The tagger's model: word vectors under a few dilated convolutions, run in NumPy."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from veilkit.detect.ner.one_core import on_one_core
from veilkit.detect.ner.tokens import NGRAM_LENGTHS, Hashes, Indexes, Tokenizer, Tokens

Floats = NDArray[np.float32]

TYPES = ("PERSON", "ORG", "LOCATION", "ADDRESS", "RECORD_ID", "ACCOUNT")
# Tags: outside, then the inside of each type, then the beginning of each type.
TAGS = 1 + 2 * len(TYPES)
AFFIX_BUCKETS = 4096
# Tokens in one pass: the working arrays then stay in the processor's cache.
_BLOCK = 640
# The last layer reads only the tokens whose score for "outside" leads all others by less than this.
_SETTLED_LEAD = 6
# From this many look-ups on, it is quicker to make them in sorted order, which spares the cache.
_WORTH_SORTING = 1000


def neighbour_offsets(dilations: list[int]) -> Indexes:
    """The offsets that a token reads: where the n-grams that cover it start, then three for each layer."""
    ngrams = [-back for back in range(NGRAM_LENGTHS[-1])]
    return np.array(ngrams + [side * dilation for dilation in dilations for side in (-1, 0, 1)])


def neighbours(passages: Indexes, offsets: Indexes) -> Indexes:
    """For each offset, the index of each token's neighbour.

    A neighbour outside the token's passage gets the index after the last token, where callers keep zeros.
    """
    count = len(passages)
    own = np.arange(count)
    places = own + offsets[:, None]
    inside = (places >= passages.searchsorted(passages)) & (places < passages.searchsorted(passages, "right"))
    return np.where(inside, places, count)


def rows_of(keys: Hashes, wanted: Hashes) -> Indexes:
    """Look hashes up in a sorted table. A hash that is not there gets row 0."""
    if wanted.size < _WORTH_SORTING:
        rows = keys.searchsorted(wanted)
    else:
        order = wanted.argsort(axis=None)
        rows = np.empty(wanted.shape, np.intp)
        rows.put(order, keys.searchsorted(wanted.take(order)))
    rows *= keys.take(rows, mode="clip") == wanted
    return rows


class Weights(NamedTuple):
    """There is one set for passages with a Chinese character, and one for the rest.

    Each set has fewer things to learn than a common one would, and a token costs no more to read.
    """

    traits: Floats
    affixes: Floats
    from_words: Floats
    from_affixes: Floats
    from_ngrams: Floats
    layers: Floats
    biases: Floats
    to_tags: Floats
    tag_biases: Floats


class Network:
    """The lexicons are memory-mapped, so a short run reads only the words that it meets."""

    def __init__(self, folder: Path) -> None:
        def mapped(name: str) -> NDArray[Any]:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        self._word_keys, self._word_vectors = mapped("word_keys"), mapped("word_vectors")
        self._ngram_keys, self._ngram_vectors = mapped("ngram_keys"), mapped("ngram_vectors")
        with np.load(folder / "network.npz") as stored:
            self.tokenizer = Tokenizer(stored["kinds"], stored["folds"])
            dilations = stored["dilations"].tolist()
            pairs = [stored[name] for name in Weights._fields]
        self._latin, self._chinese = (Weights(*arrays) for arrays in zip(*pairs, strict=True))
        self._offsets = neighbour_offsets(dilations)
        self._reach = sum(dilations) + NGRAM_LENGTHS[-1]

    @on_one_core()
    def probabilities(self, tokens: Tokens) -> Floats:
        """A row for each tag, a column for each token. All passages must have Chinese, or none."""
        count = len(tokens.starts)
        weights = self._chinese if len(tokens.han) else self._latin
        words = self._word_vectors.take(rows_of(self._word_keys, tokens.words), axis=0)
        affixes = tokens.affixes.T % AFFIX_BUCKETS
        ngrams = np.zeros((count, len(NGRAM_LENGTHS)), np.intp)
        if len(tokens.han):
            ngrams[tokens.han] = rows_of(self._ngram_keys, tokens.ngrams).T
        scores = np.empty((TAGS, count), np.float32)
        for start in range(0, count, _BLOCK):
            lead = min(start, self._reach)
            block = slice(start - lead, start + _BLOCK + self._reach)
            features = (
                tokens.passages[block],
                tokens.traits[block],
                words[block],
                affixes[block],
                ngrams[block],
            )
            scores[:, start : start + _BLOCK] = self._scores(weights, *features)[:, lead : lead + _BLOCK]
        scores -= scores.max(axis=0)
        np.exp(scores, out=scores)
        scores /= scores.sum(axis=0)
        return scores

    def _scores(
        self,
        weights: Weights,
        passages: Indexes,
        traits: Indexes,
        words: NDArray[np.int8],
        affixes: Hashes,
        ngrams: Indexes,
    ) -> Floats:
        count = len(passages)
        places = neighbours(passages, self._offsets).T
        padded = np.zeros((count + 1, weights.traits.shape[1]), np.float32)
        hidden = padded[:count]
        np.matmul(words.astype(np.float32), weights.from_words, out=hidden)
        hidden += weights.traits.take(traits, axis=0)
        hidden += weights.affixes.take(affixes, axis=0).reshape(count, -1) @ weights.from_affixes
        column = NGRAM_LENGTHS[-1]
        if weights is self._chinese:
            starting = np.zeros((count + 1, len(weights.from_ngrams) // column), np.float32)
            starting[:count] = self._ngram_vectors.take(ngrams, axis=0).reshape(count, -1)
            hidden += starting.take(places[:, :column], axis=0).reshape(count, -1) @ weights.from_ngrams

        def change(layer: int, tokens: slice | Indexes) -> Floats:
            around = places[tokens, column + 3 * layer : column + 3 * layer + 3]
            summed: Floats = (
                padded.take(around, axis=0).reshape(-1, weights.layers.shape[1]) @ weights.layers[layer]
            )
            summed += weights.biases[layer]
            np.maximum(summed, 0, out=summed)
            return summed

        last = len(weights.layers) - 1
        for layer in range(last):
            hidden += change(layer, slice(None))
        scores: Floats = weights.to_tags.T @ hidden.T
        scores += weights.tag_biases
        unsettled = (scores[0] - scores[1:].max(axis=0) < _SETTLED_LEAD).nonzero()[0]
        if len(unsettled):
            scores[:, unsettled] += (change(last, unsettled) @ weights.to_tags).T
        return scores
