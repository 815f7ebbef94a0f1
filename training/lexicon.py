"""Gather what is known of each word before training: python -m training.lexicon OPEN WORK

Training squeezes these features into the few bytes a word that the model ships.
"""

import re
import sys
import unicodedata
from collections import Counter
from itertools import islice
from math import log, log1p
from pathlib import Path

import numpy as np
import spacy
from huggingface_hub import hf_hub_download
from opencc import OpenCC
from pypinyin import lazy_pinyin
from safetensors import safe_open
from sklearn.decomposition import PCA

from training import resources
from training.jargon import medical_words
from training.places import short_name
from training.resources import is_chinese
from training.sources import OpenText
from training.templates import listed_words
from veilkit.detect.ner.passages import HAN, LATIN
from veilkit.detect.ner.tokens import NGRAM_LENGTHS, Kind, Tokenizer

# The sizes that keep the model well under 30 MB.
LATIN_WORDS = 260_000
CHINESE_VECTOR_WORDS = 300_000
RARE_HAN = "\u3400"
JIEBA_TAGS = ("n", "nr", "nrt", "nrfg", "ns", "nt", "nz", "v", "vn", *"adilmtjbrfs")


def character_tables() -> tuple[np.ndarray, np.ndarray]:
    """Kinds and folds by code point. The last entry stands for all above it: rare Chinese characters."""
    simplify = OpenCC("t2s").convert
    patterns = {r"\n": Kind.LINE_END, r"\s": Kind.SPACE, "[0-9]": Kind.DIGIT, f"[{HAN}]": Kind.HAN}
    kinds, folds = [], []
    for character in map(chr, range(0x20001)):
        kind = next((kind for pattern, kind in patterns.items() if re.match(pattern, character)), Kind.OTHER)
        folded = character
        if re.match(f"[{LATIN}]", character):
            kind = Kind.UPPER if character.isupper() else Kind.LOWER
            folded = unicodedata.normalize("NFD", character)[0].lower()[0]
        elif kind == Kind.HAN:
            folded = simplify(unicodedata.normalize("NFC", character))
        elif character in "・•‧∙":
            folded = "·"
        elif character == "’":
            folded = "'"
        if len(folded) > 1 or ord(folded) > 0xFFFF:
            folded = RARE_HAN if kind == Kind.HAN else "☺"
        kinds.append(kind)
        folds.append(ord(folded))
    return np.array(kinds, np.uint8), np.array(folds, np.uint16)


def principal(vectors: np.ndarray, size: int) -> np.ndarray:
    """The main directions of unit-length vectors, with a row of zeros added for words that have none."""
    vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    reduced = PCA(size, random_state=0).fit(vectors[:: len(vectors) // 40_000 + 1]).transform(vectors)
    reduced /= np.sqrt(reduced.std(axis=0) * reduced.std())
    return np.vstack([reduced, np.zeros(size)]).astype(np.float16)


class WordVectors:
    def __init__(self, pipeline: str, size: int) -> None:
        vocabulary = spacy.load(pipeline, exclude=["tok2vec", "tagger", "parser", "ner"]).vocab
        self._rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
        self.ranks = {word: rank for rank, word in enumerate(self._rows)}
        self._vectors = principal(vocabulary.vectors.data, size)

    def of(self, words: list[str]) -> np.ndarray:
        return self._vectors[[self._rows.get(word, -1) for word in words]]

    def commonness(self, word: str) -> float:
        return (15 - log1p(self.ranks[word])) / 3 if word in self.ranks else 0


def jargon_lists(text: OpenText) -> list[set[str]]:
    """In lower case: medical words, clinical abbreviations, products and drugs, and chain shops."""
    abbreviations = [short for short, _ in text.clinical_abbreviations()]
    lists = [abbreviations, listed_words("PRODUCT", "DRUG", "DRUGS"), text.chain_shops()]
    return [medical_words(text), *({word.lower().removesuffix("'s") for word in words} for words in lists)]


def latin_words(vectors: WordVectors, jargon: list[set[str]]) -> tuple[list[str], np.ndarray]:
    wordnet = resources.wordnet()
    first, last = resources.census_first_names(), resources.census_surnames()
    world = [{name for locale in resources.world_names() for name in locale[part]} for part in (0, 1)]
    famous = {part for name in wordnet["person"] for part in name.split()}
    syllables = sorted(set(lazy_pinyin(resources.chinese_name_parts()["given"][:150])))
    pinyin = {a + b for a in syllables for b in syllables}
    plain = re.compile(f"[{LATIN}]+").fullmatch
    # Each word is known by its commonest spelling with a capital: McDonald, not Mcdonald.
    capitalised: dict[str, str] = {}
    for word in vectors.ranks:
        if word[:1].isupper() and not word.isupper():
            capitalised.setdefault(word.lower(), word)
    seen = dict.fromkeys(word.lower() for word in vectors.ranks if plain(word))
    listed = sorted(
        {name.lower() for name in {*first, *world[0], *world[1], *famous, *pinyin} if plain(name)}
    )
    surnames = [name.lower() for name in last if name.lower() in seen]
    terms = sorted(filter(plain, set().union(*jargon)))
    words = list(dict.fromkeys([*islice(seen, LATIN_WORDS), *listed, *surnames, *terms]))
    titles = [capitalised.get(word, word.title()) for word in words]
    facts = [
        [
            *(vectors.commonness(form) for form in (word, title, word.upper())),
            *(title in wordnet[kind] for kind in ("place", "proper")),
            word in wordnet["common"],
            word in pinyin,
            *(word in terms for terms in jargon),
            *(title in names for names in (famous, *world)),
            *(
                log(shares[word.title()] * 1000 + 3) / 3 if word.title() in shares else 0
                for shares in (first, last)
            ),
        ]
        for word, title in zip(words, titles, strict=True)
    ]
    return words, np.hstack([vectors.of(words), vectors.of(titles), np.array(facts, np.float16)])


def chinese_facts(word: str, vectors: WordVectors) -> list[float]:
    count, tag = resources.jieba_words().get(word, (0, ""))
    return [
        vectors.commonness(word),
        log1p(count) / 3,
        *(tag == known for known in JIEBA_TAGS),
        *(word in resources.cedict()[kind] for kind in ("common", "person", "place", "proper")),
        *(len(word) == length for length in NGRAM_LENGTHS),
    ]


def chinese_characters(vectors: WordVectors) -> tuple[list[str], np.ndarray]:
    model = "google-bert/bert-base-chinese"
    vocabulary = Path(hf_hub_download(model, "vocab.txt")).read_text("utf-8").split("\n")
    rows = {token: row for row, token in enumerate(vocabulary) if is_chinese(token)}
    with safe_open(hf_hub_download(model, "model.safetensors"), "numpy") as weights:
        bert = principal(
            weights.get_tensor("bert.embeddings.word_embeddings.weight")[list(rows.values())], 128
        )
    places = {token: place for place, token in enumerate(rows)}

    uses: dict[str, Counter[str]] = {
        use: Counter() for use in ("surname", "given", "foreign", "place", "any")
    }
    for word, (_, tag) in resources.jieba_words().items():
        uses["any"].update(word)
        if tag in ("nr", "nrfg") and len(word) == 3:
            uses["surname"].update(word[0])
            uses["given"].update(word[1:])
        elif tag in ("nrt", "ns"):
            uses["foreign" if tag == "nrt" else "place"].update(word)
    surnames = {name: rank for rank, name in enumerate(resources.chinese_name_parts()["surnames"])}
    characters = [*(character for character, _ in uses["any"].most_common()), *rows, RARE_HAN]
    facts = [
        [
            *chinese_facts(character, vectors),
            *(log1p(counts[character]) / 3 for counts in uses.values()),
            *(3 * counts[character] / (uses["any"][character] + 2) for counts in uses.values()),
            (8 - log(surnames[character] + 5)) / 2 if character in surnames else 0,
        ]
        for character in characters
    ]
    embeddings = bert[[places.get(character, -1) for character in characters]]
    return characters, np.hstack([embeddings, vectors.of(characters), np.array(facts, np.float16)])


def division_names() -> list[Counter[str]]:
    """How many villages lie in a province or city, a county, a town and a village of each name."""
    villages = resources.chinese_villages()
    levels = [Counter(village[level] for village in villages) for level in range(5)]
    counts = [levels[0] + levels[1], *levels[2:]]
    for names in counts:
        for name, count in list(names.items()):
            names[short_name(name)] += count
    return counts


def chinese_words(vectors: WordVectors, text: OpenText) -> tuple[list[str], np.ndarray]:
    jieba = resources.jieba_words()
    known = sorted(
        (w for w, (count, _) in jieba.items() if len(w) < 4 or count > 3), key=lambda w: -jieba[w][0]
    )
    defined = sorted(set().union(*resources.cedict().values()))
    divisions = division_names()
    places = sorted({name for names in divisions for name, count in names.items() if count > 5})
    terms = {word for topic in ("food", "medical", "chengyu", "IT") for word in text.chinese_terms(topic)}
    commonest = islice(vectors.ranks, CHINESE_VECTOR_WORDS)
    candidates = dict.fromkeys([*known, *defined, *commonest, *places, *sorted(terms)])
    words = [word for word in candidates if len(word) in NGRAM_LENGTHS and is_chinese(word)]
    facts = [
        [*chinese_facts(word, vectors), word in terms, *(log1p(names[word]) / 4 for names in divisions)]
        for word in words
    ]
    return words, np.hstack([vectors.of(words), np.array(facts, np.float16)])


def ordinary_words(english: WordVectors) -> list[str]:
    """Words that are not a name wherever they stand. Those that mostly are (Jack) get a capital."""
    jieba, common = resources.jieba_words(), resources.wordnet()["common"]
    words = [w for w in resources.cedict()["common"] if len(w) in (2, 3) and jieba.get(w, (0,))[0] >= 30]
    for word in filter(re.compile("[a-z]{2,}").fullmatch, islice(english.ranks, 60_000)):
        lead = english.commonness(word) - english.commonness(word.title())
        if lead > 0:
            words.append(word)
        elif lead > -0.7 and word in common:
            words.append(word.title())
    return sorted(words)


def main(text: OpenText, work: Path) -> None:
    kinds, folds = character_tables()
    tokenizer = Tokenizer(kinds, folds)
    english, chinese = WordVectors("en_core_web_lg", 96), WordVectors("zh_core_web_md", 64)
    (work / "ordinary_words.txt").write_text("\n".join(ordinary_words(english)) + "\n", "utf-8")
    tables = {
        "latin": latin_words(english, jargon_lists(text)),
        "han": chinese_characters(chinese),
        "ngram": chinese_words(chinese, text),
    }
    arrays = {"kinds": kinds, "folds": folds}
    for name, (words, features) in tables.items():
        # Of spellings that fold to one key, the first, which is the commonest, is kept.
        keys, firsts = np.unique(tokenizer.hash(words), return_index=True)
        arrays |= {f"{name}_keys": keys, f"{name}_features": features[firsts]}
        print(name, features[firsts].shape)
    np.savez(work / "lexicon.npz", **arrays)


if __name__ == "__main__":
    main(OpenText(Path(sys.argv[1])), Path(sys.argv[2]))
