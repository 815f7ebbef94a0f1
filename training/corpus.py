"""Draw one epoch of training text: public corpora, taught text and templates, with names swapped."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from training import examples, resources
from training.chinese import Chinese
from training.english import English
from training.examples import UNSURE, Example, mark, unmark
from training.identifiers import Identifiers
from training.jargon import Jargon
from training.places import Places
from training.sources import OpenText
from training.templates import Templates

HELD_OUT_SHARE = 0.1
# Sentences of each template file, and of Chinese word salad, in one epoch.
GENERATED = {
    "en": 11_000,
    "en_clinical": 6_000,
    "en_codes": 11_000,
    "zh": 10_000,
    "zh_addresses": 5_000,
    "zh_codes": 3_000,
    "zh_everyday": 4_500,
    "machine": 9_000,
}
SALADS = 5_000
# Texts of each outside source in one epoch. The next epoch draws others.
DRAWN = {
    "masc": 7_000,
    "wikipedia": 4_500,
    "encyclopedia": 1_800,
    "comments": 9_000,
    "service_chats": 2_000,
    "contracts": 400,
    "clinical": 4_000,
    "code": 10_000,
    "zh_encyclopedia": 6_000,
    "zh_chats": 3_500,
    "zh_posts": 5_000,
    "zh_everyday": 2_000,
}
_TAUGHT = ("masc", "wikipedia", "comments", "clinical", "code", "zh_encyclopedia", "zh_chats", "zh_posts")

# The corpora and the teachers do not label addresses, so a clause that may hold one teaches nothing.
_CHINESE_ADDRESS = re.compile(
    r"(?<![^，。；！？])[^，。；！？]*?[路街巷道弄村园里院区同][^，。；！？]{0,4}\d+[号栋幢室](?!线)[^，。；！？]*"
)
_ENGLISH_ADDRESS = re.compile(r"(?i)\b\d+ (?:\w+\.? ){1,3}(?:street|st|road|rd|avenue|ave|drive|lane|blvd)\b")
_NAME_SLOT = re.compile(r"\[NAME\]")
_OTHER_MARKS = [str.maketrans("，：（）！？；", ",:()!?;"), str.maketrans("，。、", "   ")]
# Only one of the corpora labels @handles. Rules find them.
_HANDLE = re.compile(r"(?<=@)\w+")
_TITLE = re.compile(r"(?:\W+|(?:President|PM|Mayor|Senator|Mr|Mrs|Ms|Dr|Prof)\b)*")
_PRONOUNS = {
    "en": re.compile(r"\b(?:[Hh]e|[Ss]he|him)\b"),
    "zh": re.compile("(?<![其吉])[他她](?![们人])|^我(?![们国])"),
}
_ADDRESSED = re.compile(
    "[小老]?[王李张刘陈](?=老师|先生|医生|经理|小姐|女士|师傅|教授|阿姨)|[小老][王李张刘陈]|小[明红]|[王李张][明华]"
)


def is_held_out(example: Example) -> bool:
    return crc32(example.text.encode()) % 100 < HELD_OUT_SHARE * 100


def unsure_of(pattern: re.Pattern[str], example: Example) -> Example:
    """Let what `pattern` finds teach nothing, whatever its labels were."""
    text, spans = example
    places = [found.span() for found in pattern.finditer(text)]
    kept = [span for span in spans if not any(start < span[1] and span[0] < end for start, end in places)]
    return Example(text, kept + [(*place, UNSURE) for place in places])


def unsure_of_ordinary_words(example: Example) -> Example:
    """The Chinese teacher sometimes takes a dictionary word or a place for a person."""
    text, spans = example
    words = resources.cedict()
    return Example(
        text,
        [
            (start, end, UNSURE)
            if label == "PERSON" and (text[start:end] in words["common"] or text[start:end] in words["place"])
            else (start, end, label)
            for start, end, label in spans
        ],
    )


def without_titles(example: Example) -> Example:
    """Some labellers count "President" or "Dr." as part of a name; we do not."""
    text, spans = example
    trimmed = [
        (_TITLE.match(text, start, end).end() if label == "PERSON" else start, end, label)
        for start, end, label in spans
    ]
    return Example(text, [span for span in trimmed if span[0] < span[1]])


def substitute(example: Example, start: int, end: int, marked: str) -> Example:
    """Put marked text in the place of `example.text[start:end]`."""
    new = unmark(marked)
    shift = len(new.text) - (end - start)
    spans = [span for span in example.spans if span[1] <= start]
    spans += [(first + shift, last + shift, label) for first, last, label in example.spans if first >= end]
    spans += [(first + start, last + start, label) for first, last, label in new.spans]
    return Example(example.text[:start] + new.text + example.text[end:], spans)


def recased(example: Example, share: float = 0.16) -> Example:
    """People also type all in lower case, in capitals and as headlines, and forget a name's capital."""
    text, draw = example.text, random.random() / share
    if draw < 0.42:
        text = text.lower()
    elif draw < 0.7:
        text = text.upper()
    elif draw < 0.78:
        text = re.sub(r"(?<!\S)[a-z]", lambda found: found[0].upper(), text)
    elif draw < 1:
        change = random.choice([str.lower, str.upper])
        for start, end, _ in example.spans:
            text = text[:start] + change(text[start:end]) + text[end:]
    return Example(text, example.spans) if len(text) == len(example.text) else example


def wrapped(example: Example) -> Example:
    """Mail and contracts break their lines anywhere, also inside a name."""
    text, spans = example
    place = text.find(" ", random.randrange(len(text) + 1))
    if place < 0 or random.random() > 0.1:
        return example
    return Example(f"{text[:place]}\n{text[place + 1 :]}", spans)


def repunctuated(example: Example) -> Example:
    """Chinese is often typed with ASCII marks, or with spaces for marks."""
    if random.random() > 0.12:
        return example
    return Example(example.text.translate(random.choice(_OTHER_MARKS)), example.spans)


class Corpus:
    def __init__(self, labelled: Path, text: OpenText, work: Path) -> None:
        sources = {name: examples.read(work / f"{name}.jsonl") for name in _TAUGHT}
        sources |= {
            "encyclopedia": list(text.encyclopedia()),
            "contracts": list(text.contracts()),
            "service_chats": list(text.service_chats()),
        }
        jargon = Jargon(text, sources["clinical"])
        sources["clinical"] = list(map(jargon.corrected, sources["clinical"]))
        # The makers of the comments took the people out, so what our own model saw there is in doubt.
        sources["comments"] = [
            Example(comment, [(start, end, UNSURE) for start, end, _ in spans])
            for comment, spans in sources["comments"]
        ]
        for name in ("zh_encyclopedia", "zh_chats", "zh_posts"):
            sources[name] = list(map(unsure_of_ordinary_words, sources[name]))
        gold = {path.stem: examples.read(path) for path in sorted(labelled.glob("*.jsonl"))}
        self.held_out: dict[str, list[Example]] = {}
        self._texts: dict[str, list[Example]] = {}
        for name, found in (sources | gold).items():
            if name.startswith("zh"):
                found = [unsure_of(_CHINESE_ADDRESS, example) for example in found]
            elif name != "service_chats":
                found = [without_titles(unsure_of(_HANDLE, unsure_of(_ENGLISH_ADDRESS, e))) for e in found]
            if name in gold or name in ("encyclopedia", "zh_posts", "clinical"):
                prefix = "" if name[2] == "_" else "en_"
                self.held_out[prefix + name] = list(filter(is_held_out, found))
                found = [example for example in found if not is_held_out(example)]
            self._texts[name] = found
        self._texts["zh_everyday"] = [
            unmark(_ADDRESSED.sub(mark(UNSURE, r"\g<0>"), s)) for s in resources.hsk_sentences()
        ]
        self._chinese = Chinese(text.chinese_terms("lishimingren"))
        self._english = English(self._texts["masc"] + self._texts["wikipedia"], self._chinese)
        fillers = [self._english, self._chinese, jargon, Places(text), Identifiers(self._english)]
        self._templates = Templates({k: v for filler in fillers for k, v in filler.makers().items()})

    def epoch(self) -> Iterator[Example]:
        yield from map(wrapped, map(recased, self._english_text()))
        # Nurses write whole notes in capitals or in lower case.
        notes = [*self._drawn("clinical"), *self._generated("en_clinical", " ")]
        yield from (wrapped(recased(note, 0.6)) for note in notes)
        yield from map(repunctuated, self._chinese_text())
        yield from self._drawn("code")
        yield from (unmark(self._templates.sentence("machine")) for _ in range(GENERATED["machine"]))

    def _drawn(self, *names: str) -> Iterator[Example]:
        for name in names:
            texts = self._texts[name]
            yield from random.sample(texts, min(len(texts), DRAWN.get(name, len(texts))))

    def _english_text(self) -> Iterator[Example]:
        names = [name for name in self._texts if name[:2] != "zh" and name not in ("clinical", "code")]
        for example in map(self._with_slots_filled, self._drawn(*names)):
            yield self._renamed(example, "en") if random.random() < 0.35 else example
        yield from self._generated("en", " ")
        yield from self._generated("en_codes", " ")

    def _with_slots_filled(self, example: Example) -> Example:
        for slot in reversed(list(_NAME_SLOT.finditer(example.text))):
            example = substitute(example, *slot.span(), self._templates.fill(random.choice("PPFS")))
        return example

    def _chinese_text(self) -> Iterator[Example]:
        for example in self._drawn(*(name for name in self._texts if name.startswith("zh"))):
            yield self._renamed(example, "zh") if random.random() < 0.35 else example
        for kind in ("zh", "zh_addresses", "zh_codes", "zh_everyday"):
            yield from self._generated(kind, "")
        yield from (unmark(self._chinese.word_salad()) for _ in range(SALADS))

    def _generated(self, kind: str, space: str) -> Iterator[Example]:
        for _ in range(GENERATED[kind]):
            text = self._templates.sentence(kind)
            if text.endswith(tuple(".?!。？！，")) and random.random() < 0.3:
                text += space + self._templates.sentence(random.choice([kind, kind[:2]]))
            if random.random() < 0.7:
                text = text[:1].upper() + text[1:]
            yield unmark(text)

    def _renamed(self, example: Example, language: str) -> Example:
        """Other names in the place of the example's own, and of a pronoun."""
        for start, end, label in sorted(set(example.spans), reverse=True):
            if label == "PERSON":
                name = self._name_like(example.text[start:end])
                example = substitute(example, start, end, mark(label, name))
        pronouns = [found.span() for found in _PRONOUNS[language].finditer(example.text)]
        if pronouns and random.random() < 0.6:
            name = self._chinese.person() if language == "zh" else self._templates.fill("P")
            start, end = random.choice(pronouns)
            if not any(first <= start < last for first, last, _ in example.spans):
                example = substitute(example, start, end, name)
        return example

    def _name_like(self, name: str) -> str:
        if name.isascii() or resources.is_latin_name(name):
            single = random.choice([self._english.first_name, self._english.surname])
            return self._english.full_name() if " " in name else single()
        if len(name) == 1:
            return self._chinese.surname()
        is_foreign = len(name) > 3 or name[0] not in resources.chinese_name_parts()["surnames"]
        return (
            self._chinese.foreign_name()
            if is_foreign and random.random() < 0.7
            else self._chinese.full_name()
        )
