"""Accuracy of name detection on public corpora, beside Presidio and spaCy.

    python benchmarks/names.py DATA [--corpora FOLDER] [--no-peers]

README.md says what DATA/names/eval holds. The peers need presidio-analyzer and spaCy's
en_core_web_lg and zh_core_web_md.
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from scoring import name_scores, read_lines

import veilkit

Span = tuple[int, int, str]
ScanAll = Callable[[list[str]], list[list[Span]]]
MEASURES = ("precision", "recall", "f1", "over")


def ours(texts: list[str]) -> list[list[Span]]:
    """Names alone, as for the peers: the corpora do not label e-mail addresses, dates and the like."""
    veil = veilkit.Veil()
    return [[finding[:3] for finding in veil.scan(text) if finding.type == "PERSON"] for text in texts]


def ours_with_rules(texts: list[str]) -> list[list[Span]]:
    veil = veilkit.Veil()
    return [[finding[:3] for finding in veil.scan(text)] for text in texts]


def presidio_engine(language: str = "en", model: str = "en_core_web_lg") -> Any:
    os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    nlp = SpacyNlpEngine([{"lang_code": language, "model_name": model}])
    return AnalyzerEngine(nlp_engine=nlp, supported_languages=[language])


def presidio() -> ScanAll:
    from presidio_analyzer import BatchAnalyzerEngine

    engine = BatchAnalyzerEngine(presidio_engine())
    return lambda texts: [
        [(result.start, result.end, result.entity_type) for result in results]
        for results in engine.analyze_iterator(texts, "en", batch_size=128, entities=["PERSON"])
    ]


def spacy_chinese() -> ScanAll:
    import spacy

    pipeline = spacy.load("zh_core_web_md", enable=["ner"])
    return lambda texts: [
        [
            (entity.start_char, entity.end_char, "PERSON")
            for entity in document.ents
            if entity.label_ == "PERSON"
        ]
        for document in pipeline.pipe(texts)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpora", type=Path, help="other labelled files, named en_*.jsonl and zh_*.jsonl")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    folder = args.corpora or args.data / "names" / "eval"
    peers = {"en": ("Presidio", presidio), "zh": ("spaCy", spacy_chinese)}
    print(f"{'':24}{'':22}" + "".join(f"{measure:>10}" for measure in MEASURES))
    for language, (peer, load_peer) in peers.items():
        systems: dict[str, ScanAll] = {"veilkit, names": ours, "veilkit, all types": ours_with_rules}
        if not args.no_peers:
            systems[peer] = load_peer()
        corpora = {path.stem: read_lines(path) for path in sorted(folder.glob(f"{language}_*.jsonl"))}
        for system, scan_all in systems.items():
            scores = {}
            for name, documents in corpora.items():
                texts = [document["text"] for document in documents]
                scores[name] = name_scores(documents, scan_all(texts))
            scores["mean"] = {
                measure: mean(score[measure] for score in scores.values()) for measure in MEASURES
            }
            for name, score in scores.items():
                print(
                    f"{name:24}{system:22}" + "".join(f"{100 * score[m]:10.1f}" for m in MEASURES), flush=True
                )


if __name__ == "__main__":
    main()
