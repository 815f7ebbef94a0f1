"""Speed of `veilkit.normalize` beside a jieba and NLTK script, and the accuracy of its words and lemmas.

python benchmarks/text.py DATA

DATA/text holds the lemmas of UD English-EWT and the words of UD Chinese-GSDSimp. The text for timing is every
sentence under DATA/names, each once; the second pass shows the speed once the vocabulary has been met.
It needs what .ci/install-lemmatizers installs.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import accumulate, pairwise
from pathlib import Path

from peers import jieba_and_nltk_normalizer

import veilkit
from veilkit.text.lemmas import spacy_lemmatizer, word_lemmatizer
from veilkit.text.segmenting import segmenter


def sentences(data, language):
    files = sorted((data / "names").glob(f"*/{language}_*.jsonl"))
    lines = (line for file in files for line in file.read_text("utf-8").split("\n") if line)
    return sorted({" ".join(json.loads(line)["text"].split()) for line in lines})


def script():
    normalize = jieba_and_nltk_normalizer()
    return lambda texts: list(map(normalize, texts))


WAYS = {
    "jieba and NLTK": script,
    "veilkit, a column": lambda: veilkit.normalize,
    "veilkit, a call each": lambda: lambda texts: list(map(veilkit.normalize, texts)),
}


def speed(data):
    chinese, english = sentences(data, "zh"), sentences(data, "en")
    mixed = random.Random(0).sample(chinese + english, len(chinese + english))
    size, share = len("".join(mixed).encode()), len("".join(chinese).encode())
    print(f"{len(mixed):,} sentences, {size / 1e6:.1f} MB, {share / size:.0%} of it Chinese")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "mixed.txt").write_text("\n".join(mixed), "utf-8")
        for way in WAYS:
            command = [sys.executable, __file__, data, "--way", way, path]
            passes = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
            print(f"  {way:22}", *(f"{size / 1e6 / float(seconds):6.2f} MB/s" for seconds in passes))


def time_one(way, path):
    """In a process of its own, with its dictionaries loaded and its caches empty."""
    normalize, texts = WAYS[way](), Path(path).read_text("utf-8").split("\n")
    normalize(["Cats 訂單"])
    for _ in range(2):
        start = time.process_time()
        normalize(texts)
        print(time.process_time() - start)


def words(data):
    rows = [
        line.split("\t") for line in (data / "text" / "gsdsimp_dev_words.tsv").read_text("utf-8").splitlines()
    ]
    as_cut = {"html": False, "fold": False, "simplify": False, "lemmas": None, "stop_words": False}
    cutters = {
        "jieba": lambda text: "".join(f" {word}" for word in jieba(text)).split(),
        "veilkit": lambda text: veilkit.normalize(
            text, punctuation="keep", emoji="keep", urls="keep", **as_cut
        ),
    }
    jieba = segmenter("jieba", {})
    spans = {name: _spans(cut(text) for text, _ in rows) for name, cut in cutters.items()}
    spans["gold"] = _spans(gold.split() for _, gold in rows)
    print("Chinese words, F1")
    for first, second in (("veilkit", "jieba"), ("veilkit", "gold"), ("jieba", "gold")):
        score = 2 * len(spans[first] & spans[second]) / (len(spans[first]) + len(spans[second]))
        print(f"  {first} against {second:6} {score:.2%}")


def _spans(documents):
    return {
        (number, *span)
        for number, tokens in enumerate(documents)
        for span in pairwise(accumulate(map(len, tokens), initial=0))
    }


def lemmas(data):
    import simplemma
    from nltk.stem import WordNetLemmatizer

    blocks = (data / "text" / "ewt_dev_lemmas.tsv").read_text("utf-8").split("\n", 1)[1].strip().split("\n\n")
    rows = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    forms = [[row[0] for row in sentence] for sentence in rows]
    gold = [row[1].lower() for sentence in rows for row in sentence]
    nltk = WordNetLemmatizer().lemmatize
    by_word = {
        "veilkit": word_lemmatizer("simplemma"),
        "veilkit, wordnet": word_lemmatizer("wordnet"),
        "simplemma": lambda word: simplemma.lemmatize(word, "en"),
        "NLTK's default": lambda word: nltk(word.lower()),
    }
    found = {name: [lemma(word) for words in forms for word in words] for name, lemma in by_word.items()}
    found["veilkit, spacy"] = [
        lemma for words in spacy_lemmatizer("en_core_web_sm")(forms) for lemma in words
    ]
    print("Lemmas")
    for name, guesses in found.items():
        right = [guess.lower() == lemma for guess, lemma in zip(guesses, gold, strict=True) if lemma != "_"]
        print(f"  {name:18} {sum(right) / len(right):.2%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--way", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.way:
        time_one(*args.way)
    else:
        for measure in (speed, words, lemmas):
            measure(args.data)
