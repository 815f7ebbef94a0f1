"""A `logging` formatter that masks what it writes."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.values import FLAG
from veilkit.detect.fields import field_type
from veilkit.detect.overlaps import merge_overlaps
from veilkit.masking.policy import PolicySource
from veilkit.masking.splicing import Splicer
from veilkit.masking.veil import Veil

_STANDARD_FIELDS = frozenset({*vars(logging.makeLogRecord({})), "message", "asctime"})


class MaskingFormatter(logging.Formatter):
    """Formats a record as `logging.Formatter` does, or as `formatter` does, and masks the finished text.

    Give it a `veil`, or the `policy` and `ner` to make one from. The record itself is not masked, so each
    handler needs such a formatter.

    >>> record = logging.makeLogRecord({"msg": "calling %s", "args": ("13800138000",), "password": "tea"})
    >>> MaskingFormatter("%(message)s with %(password)s", ner=False).format(record)
    'calling <PHONE> with <SECRET>'
    """

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: Literal["%", "{", "$"] = "%",
        validate: bool = True,
        *,
        defaults: Mapping[str, Any] | None = None,
        formatter: logging.Formatter | None = None,
        veil: Veil | None = None,
        policy: PolicySource = None,
        ner: bool = True,
    ) -> None:
        if veil and (policy or not ner):
            raise TypeError("pass either `veil`, or `policy` and `ner`")
        if formatter and (fmt or datefmt or defaults):
            raise TypeError("pass either `formatter` or a format")
        super().__init__(fmt, datefmt, style, validate, defaults=defaults)
        self._formatter, self._veil = formatter, veil or Veil(policy, ner=ner)

    def format(self, record: logging.LogRecord) -> str:
        """It never raises, since `logging` would then print the message and its arguments as they are."""
        try:
            text = self._formatter.format(record) if self._formatter else super().format(record)
            return self._masked(text, record)
        except Exception as error:
            place = f"{record.pathname}, line {record.lineno}"
            notice = f"{record.levelname} record withheld by veilkit, from {place}: {type(error).__name__}"
            with suppress(Exception):
                notice += f" in {self._masked(repr(record.msg), record)}"
            return notice

    def _masked(self, text: str, record: logging.LogRecord) -> str:
        scanner, policy = self._veil.masking_scanner, self._veil.policy
        findings = self._veil.masking_finder.find((text,))[0]
        extra = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        # A format may show a field's value without its name, where no rule would know what it is.
        for value, type_ in set(_named_values([extra, record.args, record.msg], None, set())):
            if type_ not in policy.ignored_types and scanner.reported([value], type_):
                findings += _occurrences(text, value, type_)
        return Splicer(policy).splice(text, merge_overlaps(findings)) if findings else text


def _named_values(
    data: object, type_: str | None, seen: set[tuple[int, object]]
) -> Iterator[tuple[str, str]]:
    """The values that stand under the name of a personal field, each with its type."""
    if isinstance(data, Mapping | list | tuple | set | frozenset):
        if (id(data), type_) in seen:
            return
        seen.add((id(data), type_))
        if isinstance(data, Mapping):
            for name, value in data.items():
                yield from _named_values(value, field_type(str(name)), seen)
        else:
            for value in data:
                yield from _named_values(value, type_, seen)
    elif type_ and data is not None:
        text = data.decode(errors="replace") if isinstance(data, bytes) else str(data)
        if text.strip() not in MISSING_MARKERS and not FLAG.fullmatch(text):
            yield text.strip(), type_


def _occurrences(text: str, value: str, type_: str) -> Iterator[Finding]:
    """Where a value stands in a text, whether as it is or as `repr` and JSON escape it."""
    quoted = (repr(value), ascii(value), json.dumps(value), json.dumps(value, ensure_ascii=False))
    for spelling in {
        value,
        *(written[1:-1] for written in quoted),
        repr(value.encode(errors="replace"))[2:-1],
    }:
        if spelling in text:
            # Only a short value could be a piece of some other word or number.
            edge = r"(?<![A-Za-z0-9]){}(?![A-Za-z0-9])" if value.isascii() and len(value) < 6 else "{}"
            for match in re.finditer(edge.format(re.escape(spelling)), text):
                yield Finding(*match.span(), type_, 1.0, "log.field")
