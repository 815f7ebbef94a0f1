"""Split each user's requests into sessions."""

import re
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from veilkit.core.errors import PolicyError
from veilkit.weblog import kernels
from veilkit.weblog.kernels import Integers

RULES = ("wlp", "gap")
Timeout = timedelta | str | float

_PART = 1 << 21
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = re.compile(r"([0-9]*\.[0-9]+|[0-9]+) ?(s|sec|seconds?|m|min|minutes?|h|hours?|d|days?)")
_CENTURY = 100 * 366 * 86400


@dataclass(frozen=True)
class Splitting:
    """By `wlp`, a session ends `timeout` after its start; by `gap`, after that long without a request."""

    rule: str = "wlp"
    timeout: Timeout = "30m"

    def __post_init__(self) -> None:
        if self.rule not in RULES:
            raise PolicyError(f"the rule must be {' or '.join(RULES)}")
        if not 0 < self.seconds < _CENTURY:
            raise PolicyError("the timeout must be above zero and have a unit, like 90s, 30m or 2h")

    @property
    def seconds(self) -> float:
        if isinstance(self.timeout, timedelta):
            return self.timeout.total_seconds()
        # A bare 30 or 1800 is minutes to one reader and seconds to the next.
        duration = _DURATION.fullmatch(str(self.timeout).strip().lower())
        return float(duration[1]) * _UNITS[duration[2][0]] if duration else 0

    def split(self, users: Integers, times: Integers) -> tuple[NDArray[np.uint32], int]:
        """Each request's session, numbered from 1 as they first appear, and the count of users.

        >>> seconds = np.array([0, 600, 1800, 1801, 3000, 3601, 3602, 7200])
        >>> Splitting().split(np.zeros(8, np.int64), seconds * 1_000_000)[0].tolist()
        [1, 1, 1, 2, 2, 2, 3, 4]
        """
        # Sorting takes several times the memory of what is sorted, so it is done for some users at a time.
        parts = 1 << min((len(users) // _PART).bit_length(), 8)
        part_of = users.astype(np.uint8) & (parts - 1)
        sessions, user_count = np.empty(len(users), np.uint32), 0
        for part in range(parts):
            rows = np.flatnonzero(part_of == part)
            if len(rows):
                rows = rows[np.lexsort((times[rows], users[rows]))]
                is_new_user = np.diff(users[rows], prepend=~users[rows[0]]) != 0
                user_count += int(is_new_user.sum())
                opens = self._openings(is_new_user, times[rows])
                sessions[rows] = np.minimum.reduceat(rows, np.flatnonzero(opens))[np.cumsum(opens) - 1]
        _number_in_order(sessions)
        return sessions, user_count

    def _openings(self, is_new_user: NDArray[np.bool_], times: Integers) -> NDArray[np.bool_]:
        timeout = round(self.seconds * 1e6)
        if self.rule == "gap":
            return is_new_user | (np.diff(times, prepend=times[0]) > timeout)
        opens = np.zeros(len(times), bool)
        kernels.mark_wlp_openings(
            times, np.append(np.flatnonzero(is_new_user)[1:], len(times)), timeout, opens
        )
        return opens


def _number_in_order(sessions: NDArray[np.uint32]) -> None:
    """In place. Each request holds the position of the first of its session, which is numbered before it."""
    count = 0
    for start in range(0, len(sessions), _PART):
        firsts = sessions[start : start + _PART].copy()
        own = start + np.flatnonzero(firsts == np.arange(start, start + len(firsts)))
        sessions[own] = np.arange(count + 1, count + 1 + len(own))
        sessions[start : start + _PART] = sessions[firsts]
        count += len(own)
