"""Train the tagger: python -m training.train LABELLED OPEN WORK OUT [--earlier MODEL]"""

import argparse
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from training import examples
from training.corpus import Corpus
from training.examples import SENTENCES, UNSURE, Example, unmark
from training.model import Model, Shape
from training.sources import OpenText
from veilkit.detect.ner.network import TAGS, TYPES
from veilkit.detect.ner.passages import has_chinese, split
from veilkit.detect.ner.tokens import Tokenizer, Tokens

BATCH_PASSAGES = 128
LEARNING_RATE = 3e-3
IGNORED = TAGS


def tagged_passages(labelled: Iterable[Example]) -> Iterator[tuple[str, bytes]]:
    """The passages that the tagger would be shown, with a tag for each character."""
    for text, spans in labelled:
        tags = bytearray(len(text))
        for start, end, label in spans:
            inside = IGNORED if label == UNSURE else 1 + TYPES.index(label)
            tags[start:end] = bytes([inside]) * (end - start)
            tags[start] += 0 if label == UNSURE else len(TYPES)
        position = 0
        for index, piece in enumerate(split(text)):
            if index % 2 and piece:
                yield piece, bytes(tags[position : position + len(piece)])
            position += len(piece)


def batches(labelled: Iterable[Example], tokenizer: Tokenizer) -> Iterator[tuple[float, Tokens, np.ndarray]]:
    """Shuffled batches of one script each, with the share of the epoch that lies before each."""
    passages = list(tagged_passages(labelled))
    random.shuffle(passages)
    groups = []
    for is_chinese in (False, True):
        chosen = [passage for passage in passages if bool(has_chinese(passage[0])) == is_chinese]
        groups += [chosen[start : start + BATCH_PASSAGES] for start in range(0, len(chosen), BATCH_PASSAGES)]
    random.shuffle(groups)
    for number, group in enumerate(groups):
        texts, tags = zip(*group, strict=True)
        tokens = tokenizer.tokenize(list(texts))
        yield number / len(groups), tokens, np.frombuffer(b"\0".join([b"", *tags]), np.uint8)[tokens.starts]


def forget_some(tokens: Tokens, tags: np.ndarray) -> None:
    """Hide words from the lexicon, names above all, as the tagger will meet many that are not in it."""
    named = (tags > 0) & (tags != IGNORED)
    chances = np.where(named, 0.05, 0.008)
    chances[tokens.han] /= 5
    tokens.words[np.random.random(len(tags)) < chances] = 0
    tokens.ngrams[np.random.random(tokens.ngrams.shape) < np.where(named[tokens.han], 0.1, 0.03)] = 0


def frequent_words(corpus: Corpus, tokenizer: Tokenizer) -> np.ndarray:
    counts: Counter[int] = Counter()
    for _, tokens, tags in batches(corpus.epoch(), tokenizer):
        counts.update(tokens.words[tags == 0].tolist())
    return np.array([key for key, count in counts.items() if count >= 10], np.uint32)


def train(model: Model, corpus: Corpus, tokenizer: Tokenizer, epochs: int) -> None:
    optimizer = torch.optim.AdamW(
        model.parameters(), LEARNING_RATE, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    for epoch in range(epochs):
        losses, seen = [], 0
        for progress, tokens, tags in batches(corpus.epoch(), tokenizer):
            done = (epoch + progress) / epochs
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(0.01 + done * 40, 1 - done)
            forget_some(tokens, tags)
            loss = cross_entropy(model(tokens), torch.tensor(tags, dtype=torch.long), ignore_index=IGNORED)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            losses.append(loss.item())
            seen += len(tags)
        print(
            f"epoch {epoch + 1}: {seen} tokens, loss {np.mean(losses):.4f}, {time.process_time():.0f} s",
            flush=True,
        )


def write_held_out(corpus: Corpus, folder: Path) -> None:
    lines = (SENTENCES / "held_out.txt").read_text("utf-8").splitlines()[1:]
    own = {"en_own": [], "zh_own": []}
    for example in map(unmark, lines):
        own["en_own" if example.text.isascii() else "zh_own"].append(example)
    folder.mkdir(exist_ok=True)
    for name, held_out in (corpus.held_out | own).items():
        examples.write(folder / f"{name}.jsonl", held_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path, help="the folder of public training corpora")
    parser.add_argument("open", type=Path, help="the folder of checkouts of open text")
    parser.add_argument("work", type=Path, help="where training.teach and training.lexicon wrote")
    parser.add_argument("out", type=Path, help="the folder for the model")
    parser.add_argument("--epochs", type=int, default=24)
    parser.add_argument("--earlier", type=Path, help="a model of the same shape to continue from")
    parser.add_argument("--width", type=int, default=Shape().width)
    args = parser.parse_args()

    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    lexicon = dict(np.load(args.work / "lexicon.npz"))
    tokenizer = Tokenizer(lexicon["kinds"], lexicon["folds"])
    corpus = Corpus(args.labelled, OpenText(args.open), args.work)
    write_held_out(corpus, args.work / "held_out")
    model = Model(lexicon, frequent_words(corpus, tokenizer), Shape(args.width), args.earlier)
    train(model, corpus, tokenizer, args.epochs)
    model.export(args.out)
    shutil.copy(args.work / "ordinary_words.txt", args.out)


if __name__ == "__main__":
    main()
