"""Reach a verdict on one column: score each guess, and look closer where the first score is not plain."""

from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

from veilkit.detect.columns.case import Case, Surroundings
from veilkit.detect.columns.evidence import closer_signs, first_signs, signs_of_guess
from veilkit.detect.columns.guesses import Guess, guesses
from veilkit.detect.columns.heading import can_hold, heading_of, once_per_column
from veilkit.detect.columns.hints import is_mentioned
from veilkit.detect.columns.names import is_nameless
from veilkit.detect.columns.scorer import FIRST_LOOK, Score, score
from veilkit.detect.columns.searching import plan_search
from veilkit.detect.columns.verdict import ColumnVerdict, Tagging
from veilkit.detect.columns.vocabulary import ends_in, mentions, words_of
from veilkit.entities import entity
from veilkit.formats.table import Column, Kind

_PLAINLY_WRONG, _PLAINLY_RIGHT = -6.0, 4.0
_NOBODYS_PLACE = Score(_PLAINLY_WRONG, ("nothing ties it to a person or an address",))
_CERTAIN = Score(2 * _PLAINLY_RIGHT, ("the values bear it out",))
_LARGEST_INT = 2**32


@once_per_column
def is_worth_reading(column: Column) -> bool:
    """False where the declared kind and the name together rule out anything personal."""
    heading = heading_of(column)
    # Nearly every table has an `id`, so that name is not enough to have a column of numbers read.
    is_key = words_of(column.name)[-1:] == ("id",)
    if heading.meaning.type or heading.resembles:
        return True
    if any(not is_key or is_mentioned(hint, column.table) for hint in heading.hints):
        return True
    if ends_in(column.name, "field_keys"):  # it tells which cells of another column belong together
        return True
    if column.kind is Kind.DATE:
        return is_nameless(column.name)
    if column.kind in (Kind.INTEGER, Kind.DECIMAL):
        return heading.meaning.role != "figures" and (column.maximum or _LARGEST_INT) >= _LARGEST_INT
    return column.kind not in (Kind.UUID, Kind.FIXED)


class OtherColumns(Protocol):
    """The rest of the table, as seen from one column. Asking has the other columns looked at."""

    def surroundings(self) -> Surroundings: ...

    def copied_type(self) -> str | None:
        """The type of a column that holds most of this one's values."""


class Judgement:
    """The guesses at one column, and their scores."""

    def __init__(self, case: Case) -> None:
        self.case = case

    @cached_property
    def _first_scores(self) -> dict[Guess, Score]:
        """The guesses up to the first that is plainly right, since no later one could take its place."""
        scores = {}
        for guess in guesses(self.case) if self.case.sample.values else ():
            scores[guess] = _CERTAIN if guess.is_certain else score(guess, self.first_look_signs(guess))
            if scores[guess].log_odds >= _PLAINLY_RIGHT and not (guess.is_tentative or guess.is_precaution):
                break
        return scores

    @property
    def first_type(self) -> str | None:
        """The type at a first look, which is what the columns beside this one go by."""
        accepted = (guess for guess, first in self._first_scores.items() if first.log_odds > 0)
        return next((guess.type for guess in accepted if not guess.is_precaution), None)

    def verdict(self, others: OtherColumns) -> ColumnVerdict:
        if not self.case.sample.values:
            return self._without_values()
        rejected: dict[Guess, Score] = {}
        tentative = None
        for guess, final in self._scores(others):
            if final.log_odds <= 0:
                rejected[guess] = final
            elif guess.is_tentative:
                tentative = guess
            else:
                chosen = tentative or guess  # now that it is masked whole, its few values tell as what
                reason = "; ".join((guess.ground, *final.reasons))
                return ColumnVerdict(chosen.type, reason, final.confidence, chosen.may_hold_other_types)
        search = plan_search(self.case, rejected)
        return search._replace(serial_lengths=frozenset()) if tentative else search

    def closer_signs(self, guess: Guess, others: OtherColumns) -> tuple[str, ...]:
        return (*self._own_signs(guess), *closer_signs(self.case, guess, others.surroundings()))

    def first_look_signs(self, guess: Guess) -> tuple[str, ...]:
        return (*self._own_signs(guess), FIRST_LOOK)

    def as_copy(self, others: OtherColumns) -> list[Guess]:
        """The guess that this column repeats a masked one, if it has the same values."""
        type_ = others.copied_type()
        if not type_ or not can_hold(self.case.heading.column, type_) or self.case.sample.are_plain_words:
            return []
        return [Guess(type_, "it repeats a masked column")]

    def _own_signs(self, guess: Guess) -> tuple[str, ...]:
        return (*self._shared_signs, *signs_of_guess(self.case, guess))

    @cached_property
    def _shared_signs(self) -> tuple[str, ...]:
        return first_signs(self.case)

    def _scores(self, others: OtherColumns) -> Iterator[tuple[Guess, Score]]:
        for guess, first in self._first_scores.items():
            if guess.is_precaution and not self.is_among_people(others):
                continue
            if entity(guess.type).is_place and not self._may_be_somebodys_place(others):
                yield guess, _NOBODYS_PLACE
                continue
            is_plain = not _PLAINLY_WRONG < first.log_odds < _PLAINLY_RIGHT
            yield guess, first if is_plain else score(guess, self.closer_signs(guess, others))
        for guess in self.as_copy(others):
            yield guess, score(guess, self.closer_signs(guess, others))

    def is_among_people(self, others: OtherColumns) -> bool:
        if self.case.heading.subject == "person" or self.case.neighbours.are_of_people:
            return True
        beside, further_out = others.surroundings()
        return any(each.identifies_person or each.is_contact for each in map(entity, beside | further_out))

    def _may_be_somebodys_place(self, others: OtherColumns) -> bool:
        names, column = self.case.neighbours, self.case.heading.column
        is_in_address = mentions(column.name, "personal_tables")
        return names.refers_to_person or names.has_contacts or is_in_address or self.is_among_people(others)

    def _without_values(self) -> ColumnVerdict:
        meaning = self.case.heading.meaning
        if meaning.type and not meaning.weak and not entity(meaning.type).is_place:
            return ColumnVerdict(meaning.type, "its name")
        return ColumnVerdict(None, "no values yet", tagging=Tagging.FULL_NAMES)
