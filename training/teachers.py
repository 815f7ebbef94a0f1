"""The larger models that label open text. Where spans overlap, the later one counts."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy
from transformers import pipeline

from training import resources
from training.examples import UNSURE, Example, joined
from veilkit.detect.ner.builtin import BuiltinDetector

TYPES = {"PER": "PERSON", "ORG": "ORG", "LOC": "LOCATION"}
SURE = 0.8
Span = tuple[int, int, str]


def overlaps(span: Span, others: list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end, _ in others)


class EarlierTagger:
    """An earlier model of our own, as a second opinion. With no `folder` it has none."""

    def __init__(self, folder: Path | None) -> None:
        self.detector = folder and BuiltinDetector(folder)

    def label(self, texts: list[str]) -> Iterator[Example]:
        """A person of whom it is not sure is labelled UNSURE."""
        found = self.detector.find(texts) if self.detector else [[] for _ in texts]
        for text, findings in zip(texts, found, strict=True):
            sure = [f[:3] for f in findings if f.score > (SURE if f.type == "PERSON" else 0.5)]
            doubted = [(f.start, f.end, UNSURE) for f in findings if f.type == "PERSON" and f.score <= SURE]
            yield Example(text, doubted + sure)


class EnglishTeachers:
    """DistilBERT is slow, so it reads only the sentences whose people the other two do not agree on."""

    def __init__(self, earlier: EarlierTagger) -> None:
        self._earlier = earlier
        self._bert = pipeline("ner", "dslim/distilbert-NER", aggregation_strategy="first")
        self._spacy = spacy.load("en_core_web_lg", enable=["ner"])

    def label(self, texts: list[str]) -> Iterator[Example]:
        texts = sorted(texts, key=len)
        disputed = {}
        for earlier, document in zip(self._earlier.label(texts), self._spacy.pipe(texts), strict=True):
            people = [(e.start_char, e.end_char, UNSURE) for e in document.ents if e.label_ == "PERSON"]
            doubts = any(label == UNSURE for _, _, label in earlier.spans)
            if self._earlier.detector and not doubts and all(overlaps(p, earlier.spans) for p in people):
                yield earlier
            else:
                disputed[earlier.text] = people
        for (text, people), entities in zip(
            disputed.items(), self._bert(list(disputed), batch_size=16), strict=True
        ):
            spans = list(people)
            for entity in entities:
                place = entity["start"], entity["end"]
                if entity["score"] <= SURE:
                    spans.append((*place, "PERSON" if (*place, UNSURE) in people else UNSURE))
                elif entity["entity_group"] in TYPES:
                    spans.append((*place, TYPES[entity["entity_group"]]))
            yield Example(text, spans)


def with_doubts(spans: list[Span], earlier: Example) -> Example:
    """A name that the teacher missed must not be taught as an ordinary word."""
    people = [span for span in spans if span[2] == "PERSON"]
    missed = [
        (start, end, UNSURE)
        for start, end, label in earlier.spans
        if label == "PERSON"
        and not overlaps((start, end, label), people)
        and earlier.text[start:end] not in resources.cedict()["common"]
    ]
    return Example(earlier.text, spans + missed)


class ChineseTeachers:
    """Baidu's LAC gives the labels. A short name that it alone sees teaches nothing."""

    def __init__(self, earlier: EarlierTagger) -> None:
        import paddle

        # LAC imports Paddle's core under the name that it had before version 2.6.
        paddle.fluid = sys.modules["paddle.fluid"] = paddle.base
        sys.modules["paddle.fluid.core"] = paddle.base.core
        from LAC import LAC

        self._earlier, self._lac = earlier, LAC(mode="lac")
        titles = "|".join(resources.chinese_name_parts()["job_titles"])
        self._title = re.compile(f"(?<=.)(?:{titles})$|(?<=..)(?:先生|女士|小姐|同志)$")

    def label(self, texts: list[str]) -> Iterator[Example]:
        parsed = (p for start in range(0, len(texts), 200) for p in self._lac.run(texts[start : start + 200]))
        for (words, tags), earlier in zip(parsed, self._earlier.label(texts), strict=True):
            text, tagged = joined(zip(words, tags, strict=True))
            people = [span for span in earlier.spans if span[2] in ("PERSON", UNSURE)]
            spans = []
            for start, end, tag in tagged:
                is_seconded = overlaps((start, end, tag), people)
                if tag in ("PER", "nr"):
                    name = self._title.sub("", text[start:end])
                    is_believed = is_seconded or (len(name) > 2 and resources.is_chinese(name))
                    spans.append((start, start + len(name), "PERSON" if is_believed else UNSURE))
                elif tag in TYPES:
                    spans.append((start, end, TYPES[tag]))
                elif tag in ("nz", "nw") and is_seconded:  # other proper nouns, and titles of works
                    spans.append((start, end, UNSURE))
            yield with_doubts(spans, earlier)
