"""Fit the weights of the column scorer.

    python -m training.columns.train FOLDER

FOLDER has a folder for each application in applications.json, with the files that are listed there.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from training.columns import tables
from training.columns.tables import ANY_TYPE, DOUBTFUL, Table, is_personal
from training.columns.variants import is_catalogue, variants
from veilkit import Veil
from veilkit.detect.columns.guesses import Guess, guesses
from veilkit.detect.columns.scorer import BASE_RATE, WEIGHTS, scopes
from veilkit.detect.columns.table import SampledTable, SeenFrom
from veilkit.detect.scanner import Scanner
from veilkit.entities import entity

Weights = dict[str, dict[str, float]]

_ROWS = 60
_VARIANT_WEIGHT, _INVENTED_WEIGHT, _LEAK_WEIGHT = 0.25, 6.0, 1.5
_LEAST_APPLICATIONS = 3
_REGULARISATION, _SMALLEST_WEIGHT = 0.3, 0.05
_MISSED_NEIGHBOURS = 0.1


class Example(NamedTuple):
    application: str
    guess: Guess
    signs: tuple[str, ...]
    is_right: bool
    weight: float


class _LabelledTable(SampledTable):
    """The neighbours' types come from their labels, less a few, as a first look misses some."""

    def __init__(self, table: Table, scanner: Scanner, random: Random) -> None:
        super().__init__(table.columns, [cells[:_ROWS] for cells in table.cells], scanner)
        self._types = [
            label.replace(ANY_TYPE, "RECORD_ID")
            if is_personal(label) and cells and random.random() > _MISSED_NEIGHBOURS
            else None
            for label, cells in zip(table.labels, table.cells, strict=True)
        ]

    def first_type(self, at: int) -> str | None:
        has_grounds = any(not guess.is_precaution for guess in guesses(self.judgement(at).case))
        return self._types[at] if has_grounds else None


def examples_of(table: Table, weight: float, scanner: Scanner, random: Random) -> Iterator[Example]:
    sampled = _LabelledTable(table, scanner, random)
    for at, label in enumerate(table.labels):
        if label == DOUBTFUL or not sampled.judgement(at).case.sample.values:
            continue
        judgement, others = sampled.judgement(at), SeenFrom(sampled, at)
        copies = judgement.as_copy(others)
        own = [
            guess
            for guess in guesses(judgement.case)
            if not guess.is_precaution or judgement.is_among_people(others)
        ]
        for guess, is_right in _graded([*own, *copies], label):
            yield Example(table.application, guess, judgement.closer_signs(guess, others), is_right, weight)
            if guess not in copies:
                yield Example(table.application, guess, judgement.first_look_signs(guess), is_right, weight)


def _graded(in_order: Sequence[Guess], label: str) -> Iterator[tuple[Guess, bool]]:
    """A guess of another type is wrong only where it would take the place of the right one."""
    fits = [_fits(guess, label) for guess in in_order]
    for at, guess in enumerate(in_order):
        if not is_personal(label) or fits[at]:
            yield guess, is_personal(label)
        elif any(fits[at:]) and not any(fits[:at]):
            yield guess, False
        elif not any(fits):
            yield guess, True


def _fits(guess: Guess, label: str) -> bool:
    both = {guess.type, label}
    are_numbers = all(entity(name).is_document or name == "RECORD_ID" for name in both)
    return label in (guess.type, ANY_TYPE) or both == {"PERSON", "ACCOUNT"} or are_numbers


def all_examples(real: Sequence[Table], scanner: Scanner, without_tagger: Scanner) -> Iterator[Example]:
    catalogues = list(filter(is_catalogue, real))
    for table in real:
        random = Random(f"{table.application} {table.columns[0].table}")
        yield from examples_of(table, 1.0, scanner, random)
        for variant in variants(table, catalogues, random):
            used = scanner if random.random() < 0.7 else without_tagger
            yield from examples_of(variant, _VARIANT_WEIGHT, used, random)
    random = Random(0)
    for typed in (True, False):
        for table in tables.invented_tables(typed):
            yield from examples_of(table, _INVENTED_WEIGHT, scanner, random)
            yield from examples_of(table, _VARIANT_WEIGHT, without_tagger, random)


def fit(examples: Iterable[Example]) -> Weights:
    """Equal examples of one application count as the root of their number, so that no template dominates."""
    counts = Counter(examples)
    users: dict[str, set[str]] = defaultdict(set)
    for example in counts:
        for sign in example.signs:
            users[sign].add(example.application)
    rare_words = {sign for sign, used in users.items() if "`" in sign and len(used) < _LEAST_APPLICATIONS}
    vectorizer = DictVectorizer()
    features = vectorizer.fit_transform(
        {
            f"{scope}|{sign}": 1
            for scope in scopes(example.guess)
            for sign in (BASE_RATE, *example.signs)
            if sign not in rare_words
        }
        for example in counts
    )
    importance = [
        example.weight * count**0.5 * (_LEAK_WEIGHT if example.is_right else 1)
        for example, count in counts.items()
    ]
    model = LogisticRegression(
        C=_REGULARISATION, fit_intercept=False, solver="liblinear", dual=True, max_iter=2000, random_state=0
    )
    features.indices, features.indptr = features.indices.astype("int32"), features.indptr.astype("int32")
    model.fit(features, [example.is_right for example in counts], importance)
    weights: Weights = defaultdict(dict)
    for feature, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True):
        if abs(weight) >= _SMALLEST_WEIGHT:
            scope, sign = feature.split("|")
            weights[scope][sign] = round(float(weight), 2)
    return weights


def save(weights: Weights) -> None:
    WEIGHTS.write_text(json.dumps(weights, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


def main(folder: Path) -> None:
    veil = Veil()
    real = [
        table
        for name, entry in tables.applications("train").items()
        for table in tables.application_tables(folder, name, entry, veil)
    ]
    save(fit(all_examples(real, veil.scanner, Veil(ner=False).scanner)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
