"""The tagger in PyTorch, and its export for veilkit.detect.ner.network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from veilkit.detect.ner.network import AFFIX_BUCKETS, TAGS, Weights, neighbour_offsets, neighbours, rows_of
from veilkit.detect.ner.tokens import NGRAM_LENGTHS, TRAITS, Tokens

WORD_SIZE, NGRAM_SIZE, AFFIX_SIZE = 32, 12, 8
NGRAM_PLACES = NGRAM_LENGTHS[-1] * len(NGRAM_LENGTHS)
BYTE = 127


class Shape(NamedTuple):
    width: int = 64
    dilations: tuple[int, ...] = (1, 2, 1, 3, 7)


def with_unknown(keys: np.ndarray) -> np.ndarray:
    return np.concatenate([np.zeros(1, np.uint32), keys])


class Squeezer(nn.Module):
    """Makes a short vector of a word's features. It runs once a word at export, so its size is free."""

    def __init__(self, keys: np.ndarray, features: np.ndarray, size: int, hidden: int) -> None:
        super().__init__()
        self.keys = with_unknown(keys)
        self.features = torch.from_numpy(np.vstack([np.zeros_like(features[:1]), features]))
        self.layers = nn.Sequential(nn.Linear(features.shape[1], hidden), nn.ReLU(), nn.Linear(hidden, size))

    def forward(self, rows: np.ndarray) -> torch.Tensor:
        distinct, places = np.unique(rows, return_inverse=True)
        vectors = (
            self.layers(self.features[distinct].float()).float() * torch.from_numpy(distinct > 0)[:, None]
        )
        return vectors.index_select(0, torch.from_numpy(places.ravel()))


class Convolutions(nn.Module):
    """From word vectors to tag scores. It is exported as one set of veilkit.detect.ner.network.Weights."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._offsets = neighbour_offsets(list(shape.dilations))
        self.affixes = nn.Embedding(AFFIX_BUCKETS, AFFIX_SIZE)
        self.traits = nn.Embedding(TRAITS, shape.width)
        for table in (self.affixes, self.traits):
            nn.init.zeros_(table.weight)
        self.from_words = nn.Linear(WORD_SIZE, shape.width, bias=False)
        self.from_affixes = nn.Linear(2 * AFFIX_SIZE, shape.width, bias=False)
        self.from_ngrams = nn.Linear(NGRAM_PLACES * NGRAM_SIZE, shape.width, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * shape.width, shape.width) for _ in shape.dilations)
        self.to_tags = nn.Linear(shape.width, TAGS)

    def forward(self, tokens: Tokens, words: torch.Tensor, ngrams: torch.Tensor | None) -> torch.Tensor:
        count = len(tokens.words)
        places = torch.from_numpy(neighbours(tokens.passages, self._offsets).T)

        def gather(rows: torch.Tensor, columns: torch.Tensor) -> torch.Tensor:
            return functional.pad(rows, (0, 0, 0, 1)).index_select(0, columns.reshape(-1)).view(count, -1)

        affixes = self.affixes(torch.from_numpy((tokens.affixes.T % AFFIX_BUCKETS).astype(np.intp)))
        hidden = self.from_words(words) + self.traits(torch.from_numpy(tokens.traits))
        hidden = hidden + self.from_affixes(dropped(affixes.view(count, -1), 0.3))
        column = NGRAM_LENGTHS[-1]
        if ngrams is not None:
            hidden = hidden + self.from_ngrams(gather(ngrams.view(count, -1), places[:, :column]))
        hidden = dropped(hidden, 0.1)
        for layer in self.layers:
            hidden = hidden + layer(gather(hidden, places[:, column : column + 3])).relu()
            column += 3
        return self.to_tags(dropped(hidden, 0.1))

    def exported(self) -> dict[str, torch.Tensor]:
        return {
            "traits": self.traits.weight,
            "affixes": self.affixes.weight,
            "from_words": self.from_words.weight.T / BYTE,
            "from_affixes": self.from_affixes.weight.T,
            "from_ngrams": self.from_ngrams.weight.T / BYTE,
            "layers": torch.stack([layer.weight.T for layer in self.layers]),
            "biases": torch.stack([layer.bias for layer in self.layers]),
            "to_tags": self.to_tags.weight.T,
            "tag_biases": self.to_tags.bias[:, None],
        }

    def load(self, stored: dict[str, torch.Tensor]) -> None:
        """The reverse of `exported`."""
        state = {f"{name}.weight": stored[name] for name in ("traits", "affixes")}
        state |= {f"{name}.weight": stored[name].T for name in ("from_affixes", "to_tags")}
        state |= {f"{name}.weight": stored[name].T * BYTE for name in ("from_words", "from_ngrams")}
        for number, (weight, bias) in enumerate(zip(stored["layers"], stored["biases"], strict=True)):
            state |= {f"layers.{number}.weight": weight.T, f"layers.{number}.bias": bias}
        self.load_state_dict(state | {"to_tags.bias": stored["tag_biases"][:, 0]})


class EarlierVectors:
    """The vectors of the model that training continues from, before their tanh. Training adds to them."""

    def __init__(self, folder: Path | None, name: str, size: int) -> None:
        self.keys, vectors = np.zeros(1, np.uint32), np.zeros((1, size))
        if folder:
            self.keys, vectors = (np.load(folder / f"{name}_{part}.npy") for part in ("keys", "vectors"))
        self._vectors = torch.from_numpy(vectors / (BYTE + 0.5)).float().atanh()

    def of(self, keys: np.ndarray) -> torch.Tensor:
        return self._vectors.index_select(0, torch.from_numpy(rows_of(self.keys, keys)))


class Model(nn.Module):
    """`frequent` are the keys of the words that also get a vector of their own."""

    def __init__(
        self, lexicon: dict[str, np.ndarray], frequent: np.ndarray, shape: Shape, earlier: Path | None
    ) -> None:
        super().__init__()
        self.shape, self._tables = shape, {name: lexicon[name] for name in ("kinds", "folds")}
        self.latin = Squeezer(lexicon["latin_keys"], lexicon["latin_features"], WORD_SIZE, 128)
        self.han = Squeezer(lexicon["han_keys"], lexicon["han_features"], WORD_SIZE, 128)
        self.ngram = Squeezer(lexicon["ngram_keys"], lexicon["ngram_features"], NGRAM_SIZE, 96)
        self._frequent = with_unknown(np.sort(frequent))
        self.own = nn.Embedding(len(self._frequent), WORD_SIZE, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.by_script = nn.ModuleList([Convolutions(shape), Convolutions(shape)])  # Latin, Chinese
        self._earlier_words = EarlierVectors(earlier, "word", WORD_SIZE)
        self._earlier_ngrams = EarlierVectors(earlier, "ngram", NGRAM_SIZE)
        if earlier:
            stored = np.load(earlier / "network.npz")
            for script, convolutions in enumerate(self.by_script):
                convolutions.load({name: torch.from_numpy(stored[name][script]) for name in Weights._fields})
            for squeezer in (self.latin, self.han, self.ngram):
                for parameter in squeezer.layers[-1].parameters():
                    nn.init.zeros_(parameter)

    def word_vectors(self, keys: np.ndarray) -> torch.Tensor:
        own = rows_of(self._frequent, keys)
        if self.training:
            own *= np.random.random(len(own)) > 0.15
        vectors = self.own(torch.from_numpy(own)) + self._earlier_words.of(keys)
        for table in (self.latin, self.han):
            if (rows := rows_of(table.keys, keys)).any():
                vectors = vectors + table(rows)
        return vectors.tanh()

    def ngram_vectors(self, keys: np.ndarray) -> torch.Tensor:
        return (self.ngram(rows_of(self.ngram.keys, keys)) + self._earlier_ngrams.of(keys)).tanh()

    def forward(self, tokens: Tokens) -> torch.Tensor:
        words = self.word_vectors(tokens.words)
        if not len(tokens.han):
            return self.by_script[0](tokens, words, None)
        keys = np.zeros((len(words), len(NGRAM_LENGTHS)), np.uint32)
        keys[tokens.han] = tokens.ngrams.T
        return self.by_script[1](tokens, words, self.ngram_vectors(keys.ravel()))

    @torch.no_grad()
    def export(self, folder: Path) -> None:
        self.eval()
        folder.mkdir(exist_ok=True)
        lexicons = {
            "word": (
                self.word_vectors,
                self._earlier_words.keys,
                self.latin.keys,
                self.han.keys,
                self._frequent,
            ),
            "ngram": (self.ngram_vectors, self._earlier_ngrams.keys, self.ngram.keys),
        }
        for name, (vectors_of, *tables) in lexicons.items():
            keys = np.unique(np.concatenate(tables))
            np.save(folder / f"{name}_keys.npy", keys)
            np.save(folder / f"{name}_vectors.npy", (vectors_of(keys) * BYTE).round().to(torch.int8).numpy())
        sets = [convolutions.exported() for convolutions in self.by_script]
        arrays = {name: torch.stack([weights[name] for weights in sets]).numpy() for name in Weights._fields}
        np.savez(folder / "network.npz", dilations=self.shape.dilations, **self._tables, **arrays)


_NOISE = torch.rand(4_000_000, generator=torch.Generator().manual_seed(0))


def dropped(values: torch.Tensor, share: float) -> torch.Tensor:
    """Dropout from noise drawn once: on a CPU, drawing it afresh costs as much as a layer."""
    start = np.random.randint(len(_NOISE) - values.numel())
    return values * ((_NOISE[start : start + values.numel()] > share).view_as(values) / (1 - share))
