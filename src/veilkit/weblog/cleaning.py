"""Decide which lines are pages that people asked for, and why each of the others is dropped."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from veilkit.core.errors import PolicyError
from veilkit.weblog.fields import Parsed
from veilkit.weblog.kernels import NO_TIME
from veilkit.weblog.robots import is_robot
from veilkit.weblog.spans import Mask, matches

METHODS = ("GET",)
STATUSES = "200-399"
SUFFIXES = (
    *("gif", "jpg", "jpeg", "jfif", "png", "apng", "bmp", "ico", "svg", "svgz", "webp", "xbm"),
    *("avif", "heic", "heif", "jxl", "css", "js", "mjs", "cjs", "wasm", "map", "webmanifest"),
    *("woff", "woff2", "ttf", "ttc", "eot", "otf"),
)
KNOWN_ROBOTS = "known"
ROBOTS = (KNOWN_ROBOTS,)

Verdicts = NDArray[np.uint8]
_Test = Callable[[pa.DictionaryArray], Mask]

_STATUS_RANGE = re.compile(r"([0-9]{3})(?:-([0-9]{3}))?|([0-9])xx", re.IGNORECASE)


class LineOutcome(IntEnum):
    """What became of a line. Where several reasons to drop it apply, the first counts."""

    KEPT = 0
    COMMENT = 1
    UNPARSABLE = 2
    METHOD = 3
    STATUS = 4
    STATIC = 5
    ROBOT = 6
    EXCLUDED = 7
    NO_USER = 8
    NO_TIME = 9
    OTHER_MESSAGE = 10

    @property
    def label(self) -> str:
        return "blank or comment" if self is LineOutcome.COMMENT else self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Cleaning:
    """A rule that is empty, or whose field the log lacks, drops nothing."""

    methods: Collection[str] = METHODS
    statuses: Collection[str | int] = (STATUSES,)
    suffixes: Collection[str] = SUFFIXES
    robots: Collection[str] = ROBOTS
    exclude: str | None = None

    def __post_init__(self) -> None:
        self._is_kept_status  # noqa: B018 - a mistake should surface before any file is read
        try:
            matches(pa.array([""]), self.exclude or "")
        except pa.ArrowInvalid as error:
            raise PolicyError(f"exclude: {error}") from None

    def verdicts(self, parsed: Parsed) -> Verdicts:
        fields = parsed.fields
        verdicts = np.where(parsed.times == NO_TIME, LineOutcome.UNPARSABLE, LineOutcome.KEPT).astype(
            np.uint8
        )

        def drop(verdict: LineOutcome, role: str, test: str | _Test, matching: bool = True) -> None:
            if role in fields:
                rows = np.flatnonzero(verdicts == LineOutcome.KEPT)
                texts = fields[role].take(rows).distinct()
                found = matches(texts, test) if isinstance(test, str) else test(texts)
                verdicts[rows[found == matching]] = verdict

        numbers = {role: fields[role].integers() for role in ("status", "bytes") if role in fields}
        for role, values in numbers.items():
            odd = np.flatnonzero(values < 0)
            verdicts[odd[~fields[role].take(odd).is_empty]] = LineOutcome.UNPARSABLE
        if self.methods:
            drop(LineOutcome.METHOD, "method", f"^({_any_of(map(str.upper, self.methods))})$", matching=False)
        if self.statuses and "status" in fields:
            unwanted = ~self._is_kept_status.take(numbers["status"], mode="clip")
            verdicts[unwanted & (verdicts == LineOutcome.KEPT)] = LineOutcome.STATUS
        if self.suffixes:
            endings = _any_of(suffix.removeprefix(".") for suffix in self.suffixes)
            drop(LineOutcome.STATIC, "target", rf"(?i)^[^?]*\.({endings})(\?|$)")
        if self.robots:
            drop(LineOutcome.ROBOT, "agent", self._are_robots)
        if self.exclude:
            drop(LineOutcome.EXCLUDED, "target", self.exclude)
        if parsed.other_messages is not None:
            verdicts[parsed.other_messages] = LineOutcome.OTHER_MESSAGE
        return verdicts

    def _are_robots(self, agents: pa.DictionaryArray) -> Mask:
        texts, found = agents.dictionary, np.zeros(len(agents.dictionary), bool)
        if KNOWN_ROBOTS in self.robots:
            found[:] = [bool(agent) and is_robot(agent) for agent in texts.to_pylist()]
        if words := [word for word in self.robots if word != KNOWN_ROBOTS]:
            # IIS writes a space as +, and CloudFront as %20 or %2520.
            found |= matches(texts, "(?i)" + _any_of(words).replace(r"\ ", r"( |\+|%(25)?20)"))
        return np.asarray(found.take(agents.indices.to_numpy()))

    @cached_property
    def _is_kept_status(self) -> NDArray[np.bool_]:
        kept = np.zeros(1001, bool)
        for entry in self.statuses:
            if not (span := _STATUS_RANGE.fullmatch(str(entry))):
                raise PolicyError("statuses must be like 200, 200-399 or 2xx")
            low, high = (f"{span[3]}00", f"{span[3]}99") if span[3] else (span[1], span[2] or span[1])
            kept[int(low) : int(high) + 1] = True
        return kept


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, words))
