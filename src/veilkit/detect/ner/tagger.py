"""Run the network on passages, and turn its probabilities into findings."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, filterfalse
from pathlib import Path

import numpy as np

from veilkit.core.finding import Finding
from veilkit.detect.ner.edges import address_pieces, name_pieces, person_pieces, whole_code, whole_user_name
from veilkit.detect.ner.harmless import HarmlessTexts
from veilkit.detect.ner.network import TYPES, Floats, Network
from veilkit.detect.ner.passages import has_chinese
from veilkit.detect.ner.tokens import Indexes

RULE = "ner.builtin"
# A token joins a finding from this probability on. It is low because half a name is a leak. The finding's
# score is that of its likeliest token, and the policy's threshold applies to that score.
POSSIBLE = 0.25
_EDGES = {
    "PERSON": person_pieces,
    "ADDRESS": address_pieces,
    "RECORD_ID": whole_code,
    "ACCOUNT": whole_user_name,
}
_ADDRESS = TYPES.index("ADDRESS")
# The score of a name that grammar speaks against is multiplied by this. A sure name still passes.
_UNGRAMMATICAL = 0.6
_JOINING_MARKS = ".-·・•‧"
_BATCH_CHARACTERS = 32_000


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._harmless = HarmlessTexts()

    def tag(self, passages: Iterable[str]) -> dict[str, list[Finding]]:
        """The findings of each passage that has any, in order, with offsets into that passage."""
        fresh = self._harmless.others(passages)
        found: dict[str, list[Finding]] = {}
        for of_one_script in (filter(has_chinese, fresh), filterfalse(has_chinese, fresh)):
            for batch in _batches(list(of_one_script)):
                for passage, finding in self._findings(batch):
                    found.setdefault(passage, []).append(finding)
        self._harmless.remember(fresh, found)
        return found

    def _findings(self, batch: list[str]) -> Iterator[tuple[str, Finding]]:
        tokens = self._network.tokenizer.tokenize(batch)
        probabilities = self._network.probabilities(tokens)
        chosen = (probabilities[0] < 1 - POSSIBLE).nonzero()[0]
        if not len(chosen):
            return
        origins = list(accumulate((len(passage) + 1 for passage in batch), initial=1))
        starts, ends = tokens.starts.take(chosen).tolist(), tokens.ends.take(chosen).tolist()
        owners = tokens.passages.take(chosen)
        text = "\n" + "\n".join(batch)
        joins = np.array([text[end - 1] in _JOINING_MARKS for end in ends])
        for first, last, owner, kind, score in _runs(
            chosen, owners, joins, probabilities.take(chosen, axis=1)
        ):
            passage, origin = batch[owner], origins[owner]
            if kind == "PERSON" and _is_clause_with_le(passage, starts[first] - origin, ends[last] - origin):
                score = round(score * _UNGRAMMATICAL, 2)
            for start, end in _EDGES.get(kind, name_pieces)(
                passage, starts[first] - origin, ends[last] - origin
            ):
                # One Chinese character can be a surname, but one letter names nobody.
                if end - start > 1 or not passage[start].isascii():
                    yield passage, Finding(start, end, kind, score, RULE)


def _is_clause_with_le(passage: str, start: int, end: int) -> bool:
    """了 follows a verb, so a clause that is only a "name" and 了 is more likely a phrase: 菜全凉了."""
    return passage.startswith("了", end) and not passage[start - 1 : start].isalpha()


def _batches(passages: list[str]) -> Iterator[list[str]]:
    start = size = 0
    for end, passage in enumerate(passages, 1):
        size += len(passage)
        if size >= _BATCH_CHARACTERS or end == len(passages):
            yield passages[start:end]
            start, size = end, 0


def _runs(
    places: Indexes, owners: Indexes, joins: Indexes, probabilities: Floats
) -> Iterator[tuple[int, int, int, str, float]]:
    """Group neighbouring tokens: the first and the last index, the passage, the type and the score.

    `joins` marks the dots and hyphens, after which the same name goes on.
    """
    inside, beginning = probabilities[1 : 1 + len(TYPES)], probabilities[1 + len(TYPES) :]
    by_type = inside + beginning
    is_first = beginning.sum(axis=0) > 2 * inside.sum(axis=0)
    # An address often holds the names of a town, a firm and a road, and it goes on over all of them.
    in_address = by_type[_ADDRESS] > POSSIBLE
    is_first[1:] &= ~(joins[:-1] | (in_address[1:] & in_address[:-1]))
    is_first[1:] |= (places[1:] != places[:-1] + 1) | (owners[1:] != owners[:-1])
    is_first[0] = True
    firsts = is_first.nonzero()[0].tolist()
    peaks = np.maximum.reduceat(by_type, firsts, axis=1).T.tolist()
    kinds = np.add.reduceat(by_type, firsts, axis=1).argmax(axis=0).tolist()
    afters = [*firsts[1:], len(places)]
    for first, after, owner, peak, kind in zip(
        firsts, afters, owners[firsts].tolist(), peaks, kinds, strict=True
    ):
        yield first, after - 1, owner, TYPES[kind], round(peak[kind], 2)
