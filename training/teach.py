"""Label open text and source code with larger models: python -m training.teach OPEN WORK [--earlier MODEL]"""

import argparse
import bz2
import random
import re
import sysconfig
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

import mwparserfromhell
import nltk
import torch
from nltk.tokenize.treebank import TreebankWordDetokenizer

from training import examples
from training.resources import package_file
from training.sources import OpenText
from training.teachers import ChineseTeachers, EarlierTagger, EnglishTeachers
from veilkit.detect.ner import passages

LONGEST = 400
CODE_PASSAGES = 48_000
SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{3}[.?!]) +(?=[A-Z])")
CHINESE_SENTENCE = re.compile(r"[^。！？\n]+[。！？]?[”」]?")
FULL_NAME = re.compile(r"[A-Z][a-z]+ (?:[a-z]+ |[A-Z]\. )?[A-Z][a-z]")


def wikipedia() -> Iterator[str]:
    dump = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
    with bz2.open(package_file("gensim", dump)) as stream:
        pages = [node.text or "" for node in ElementTree.parse(stream).iterfind(".//{*}text")]
    for page in pages:
        page = re.sub(r"<ref[^>]*/>|<ref.*?</ref>|\[\[(?:File|Image|Category):.*", "", page)
        for line in mwparserfromhell.parse(page).strip_code().splitlines():
            if "|" not in line and len(line) > 30:
                yield from SENTENCE_END.split(line.strip())


def masc() -> Iterator[str]:
    """Less its Enron mail: the English Web Treebank, which we measure on, draws on the same mailboxes."""
    corpus, join = nltk.corpus.masc_tagged, TreebankWordDetokenizer().detokenize
    for name in corpus.fileids():
        if not re.search(r"/\d+\.txt|enron|categories", name, re.IGNORECASE):
            for sentence in corpus.sents(name):
                yield from SENTENCE_END.split(re.sub(r" \.(?= |$)", ".", join(sentence)))


def python_library() -> list[str]:
    library = Path(sysconfig.get_path("stdlib"))
    files = [path for path in library.rglob("*.py") if not {"site-packages", "test"} & set(path.parts)]
    found = {p for path in files for p in passages.split(path.read_text("utf-8", "replace"))[1::2]}
    # Capitals may be taken for names, and symbols for user names.
    tricky = sorted(p for p in found if re.search(r"\b[A-Z]|[a-z][_.][a-z]", p))
    plain = sorted(found.difference(tricky, [""]))
    return random.sample(tricky, CODE_PASSAGES * 7 // 8) + random.sample(plain, CODE_PASSAGES // 8)


def prose(sentences: Iterator[str], plain_share: float) -> list[str]:
    """Sentences without a capital inside teach little, so only a share of them is worth labelling."""
    fitting = sorted({sentence for sentence in sentences if 1 < len(sentence) <= LONGEST})
    return [s for s in fitting if re.search(" [A-Z][a-z]", s) or random.random() < plain_share]


def chinese_sentences(texts: Iterable[str]) -> list[str]:
    sentences = {sentence.strip() for text in texts for sentence in CHINESE_SENTENCE.findall(text)}
    return sorted(sentence for sentence in sentences if 3 < len(sentence) <= LONGEST // 2)


def labelled_code(teachers: EnglishTeachers) -> Iterator[examples.Example]:
    """The teachers never saw code. Of what they find there, only full names are worth believing."""
    code = python_library()
    yield from (examples.Example(text, []) for text in code if not FULL_NAME.search(text))
    for text, spans in teachers.label(list(filter(FULL_NAME.search, code))):
        yield examples.Example(text, [s for s in spans if s[2] == "PERSON" and FULL_NAME.match(text, *s[:2])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("open", type=Path, help="the folder of checkouts of open text")
    parser.add_argument("work", type=Path, help="where to write; what is already there is not made again")
    parser.add_argument("--earlier", type=Path, help="a model whose sure labels spare DistilBERT most work")
    args = parser.parse_args()

    random.seed(0)
    torch.set_num_threads(1)
    text, earlier = OpenText(args.open), EarlierTagger(args.earlier)
    english, chinese = EnglishTeachers(earlier), ChineseTeachers(earlier)
    clinical = (sentence for line in text.clinical_notes() for sentence in SENTENCE_END.split(line.strip()))
    jobs = {
        "zh_encyclopedia": lambda: chinese.label(chinese_sentences(text.chinese_encyclopedia())),
        "zh_chats": lambda: chinese.label(chinese_sentences(text.chinese_chats())),
        "zh_posts": lambda: chinese.label(chinese_sentences(text.chinese_posts())),
        "clinical": lambda: english.label(prose(clinical, 0.3)),
        "comments": lambda: earlier.label(list(text.comments())),
        "code": lambda: labelled_code(english),
        "masc": lambda: english.label(prose(masc(), 0.3)),
        "wikipedia": lambda: english.label(prose(wikipedia(), 0.1)),
    }
    for name, job in jobs.items():
        if not (path := args.work / f"{name}.jsonl").exists():
            examples.write(path, list(job()))
            print(f"{name}: {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
