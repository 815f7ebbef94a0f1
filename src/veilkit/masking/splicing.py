"""Put replacements into a text."""

import re
from collections.abc import Iterable

from veilkit.core.finding import Finding
from veilkit.maskers.encrypt import Encrypt
from veilkit.maskers.protocol import Context, Masker, Numbers
from veilkit.masking.policy import Policy

_JSON_KEY = re.compile(r'(\\{0,12}"): ?\Z').search
_JSON_VALUE_END = re.compile(r"\s*[,}]").match
_SIGN_OF_JSON = re.compile(r'[{\[] ?"|": ?"|", ?"|^[ \t]*+"').search
_REST_OF_ESCAPE = re.compile(r'[bfnrt"/\\]|u[0-9A-Fa-f]{4}').match
_JSON_REACH = 10_000


class Splicer:
    """Serves one document, within which numbered tags agree."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.numbers: Numbers = {}
        self._maskers: dict[str, tuple[Masker, Context]] = {}

    def splice(self, text: str, findings: Iterable[Finding], start: int = 0, end: int | None = None) -> str:
        """`text[start:end]` with the findings replaced. They are in order; the last may run past `end`."""
        pieces: list[str] = []
        for first, last, type, _, _ in findings:
            masker, context = self._maskers.get(type) or self._first_of(type)
            if text[first - 1 : first] == "\\":
                first = min(_past_json_escape(text, first), last)
            value = text[first:last]
            new = masker(value, context)
            is_number = value.isdigit() or type == "COORDINATE"
            if is_number and (key := _JSON_KEY(text, max(first - 12, 0), first)):
                new = _as_json(new, key[1], masker) if _JSON_VALUE_END(text, last) else new
            pieces += text[start:first], new
            start = last
        pieces.append(text[start:end])
        return "".join(pieces)

    def _first_of(self, type: str) -> tuple[Masker, Context]:
        entry = self._maskers[type] = self._policy.masker(type), Context(type, self.numbers)
        return entry


def _past_json_escape(text: str, start: int) -> int:
    r"""In JSON, the `\t` of `CORP\truiz` is a tab. Cut in two, it would make the JSON invalid."""
    before = text[max(start - _JSON_REACH, 0) : start].rpartition("\n")[2]
    is_escape = (len(before) - len(before.rstrip("\\"))) % 2 and _SIGN_OF_JSON(before)
    return rest.end() if is_escape and (rest := _REST_OF_ESCAPE(text, start)) else start


def _as_json(new: str, quote: str, masker: Masker) -> str:
    """A tag in place of a number would break the JSON in a log line. A token must come back unquoted."""
    return new if new.isdigit() or isinstance(masker, Encrypt) else quote + new + quote
