"""Weigh the signs for a guess. This is a logistic regression, whose weights are in corpora/columns."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

from veilkit.core.data import CORPORA
from veilkit.detect.columns.guesses import Guess

WEIGHTS = CORPORA / "columns" / "weights.json"
BASE_RATE = "base rate"
"""The sign that is always there."""
FIRST_LOOK = "first look"
"""The sign that stands in for the costly ones, where they have not been read."""

_REASONS = 2
_WORTH_TELLING = 0.5


class Score(NamedTuple):
    log_odds: float
    """Above zero, the guess is more likely right than wrong."""
    reasons: tuple[str, ...]
    """The signs that count most towards that side."""

    @property
    def confidence(self) -> float:
        return 1 / (1 + exp(-abs(self.log_odds)))


def scopes(guess: Guess) -> Sequence[str]:
    """A sign has a weight for all guesses, one for each type, and one for each ground; these are added."""
    return ("any", guess.type, guess.ground, *(["any hint"] if guess.is_from_hint else []))


@lru_cache(maxsize=1 << 12)
def score(guess: Guess, signs: tuple[str, ...]) -> Score:
    tables = [_weights().get(scope, {}) for scope in scopes(guess)]
    weights = {sign: sum(table.get(sign, 0.0) for table in tables) for sign in (BASE_RATE, *signs)}
    total = sum(weights.values())
    side = 1 if total > 0 else -1
    telling = [sign for sign in signs if side * weights[sign] >= _WORTH_TELLING and sign != FIRST_LOOK]
    if side > 0 and guess.ground.startswith("its name"):  # the ground has said that already
        telling = [sign for sign in telling if not sign.startswith("its name")]
    return Score(total, tuple(sorted(telling, key=lambda sign: -side * weights[sign])[:_REASONS]))


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
