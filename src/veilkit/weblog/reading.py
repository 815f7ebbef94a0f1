"""Hand each line of a log to the parser for its form."""

from collections.abc import Collection, Iterator
from datetime import tzinfo
from typing import NamedTuple

import numpy as np

from veilkit.formats.streams import Source
from veilkit.weblog import json_lines, ncsa, services
from veilkit.weblog.blocks import blocks
from veilkit.weblog.fields import Parsed
from veilkit.weblog.format_string import FormatString
from veilkit.weblog.kernels import NO_TIME, Integers
from veilkit.weblog.spans import Spans, joined, lines_of
from veilkit.weblog.w3c import Directives
from veilkit.weblog.wrappers import unwrapped

Batches = list[tuple[Integers, Parsed]]


class Block(NamedTuple):
    size: int
    """Its count of lines. Those that are in no batch are blank, or comments."""
    batches: Batches
    """Batches of requests, each with the positions of its lines in the block. A later batch overrules."""


class Reader(NamedTuple):
    format: FormatString | None = None
    zone: tzinfo | None = None
    encoding: str | None = None
    wanted: Collection[str] = ()
    """The plain names of fields that are needed, though they have no role."""

    def read(self, source: Source) -> Iterator[Block]:
        directives, lines_before = Directives(), 0
        for block in blocks(source, self.encoding):
            lines = lines_of(block)
            is_comment = lines.begins(b"#")
            rows, comments = (
                np.flatnonzero(~is_comment & (lines.ends > lines.starts)),
                np.flatnonzero(is_comment),
            )
            batches: Batches = []
            for row, comment in zip(comments.tolist(), lines.take(comments).lines(), strict=True):
                if not self.format and directives.is_changed_by(comment):
                    before, rows = np.split(rows, [np.searchsorted(rows, row)])
                    batches += self._parse(lines, before, directives)
                if not self.format:
                    directives.read(comment, source.name, lines_before + row + 1)
            yield Block(len(lines.starts), [*batches, *self._parse(lines, rows, directives)])
            lines_before += len(lines.starts)

    def _parse(
        self, lines: Spans, rows: Integers, directives: Directives
    ) -> Iterator[tuple[Integers, Parsed]]:
        if not len(rows):
            return
        lines = lines.take(rows)
        if self.format or not directives.names:
            batches = self._parse_any(lines)
        else:
            is_json = lines.begins(b"{")
            batches = self._parse_json(lines, np.flatnonzero(is_json))
            if len(others := np.flatnonzero(~is_json)):
                batches.append((others, directives.parse(lines.take(others), self.zone)))
        yield from ((rows[own], _completed(parsed)) for own, parsed in batches)

    def _parse_any(self, lines: Spans, is_inside_json: bool = False) -> Batches:
        """By the user's format or any that is recognised, with or without a wrapper around the line."""
        inner = unwrapped(lines)
        is_json = inner.begins(b"{")
        batches = self._parse_json(inner, np.flatnonzero(is_json), is_inside_json)
        # A user's format may describe JSON, or the wrapper too.
        rows = np.flatnonzero(~is_json | bool(self.format))
        for own, parsed in batches if self.format else ():
            rows = np.setdiff1d(rows, own[parsed.times != NO_TIME], assume_unique=True)
        if not len(rows):
            return batches
        parsed = (self.format.parse if self.format else ncsa.parse)(inner.take(rows), self.zone)
        failed = np.flatnonzero(parsed.times == NO_TIME)
        # Containers and syslog carry other messages too. One that shows a request is a failure all the same.
        is_wrapped = (inner.starts != lines.starts)[rows[failed]] | is_inside_json
        has_request = inner.take(rows[failed]).split(b" HTTP/")[0].found
        batches.append((rows, parsed._replace(other_messages=failed[is_wrapped & ~has_request])))
        rows = rows[failed]
        if not self.format:
            batches += [(rows[own], more) for own, more in services.parse(inner.take(rows), self.zone)]
        elif is_wrapped.any():
            fits = self.format.parse(lines.take(rows), self.zone).times != NO_TIME
            batches.append((rows[fits], self.format.parse(lines.take(rows[fits]), self.zone)))
        return batches

    def _parse_json(self, lines: Spans, rows: Integers, is_inside_json: bool = False) -> Batches:
        if not len(rows):
            return []
        parsed, holders, messages = json_lines.parse(lines.take(rows), self.zone, self.wanted)
        # With a format, a JSON object is read only as a wrapper.
        batches = [(rows, Parsed(np.full(len(rows), NO_TIME), {}) if self.format else parsed)]
        if len(holders) and not is_inside_json:
            batches += [(rows[holders[own]], inner) for own, inner in self._parse_any(messages, True)]
        return batches


def _completed(parsed: Parsed) -> Parsed:
    """With a method and a whole target, however the log divides the request."""
    fields = parsed.fields
    if "request" in fields:
        method, target, _ = fields["request"].split(b" ", b" HTTP/", optional=True)
        method = method.where(method.found, fields["request"])
        if "method" in fields:  # then the request may be a bare path
            target = method.where(method.begins(b"/"), target)
        fields.setdefault("method", method)
        if fields.setdefault("target", target) is target:
            return parsed
    if "query" in fields and "target" in fields:
        target, query = fields["target"], fields["query"]
        query = query.after(b"?").where(query.begins(b"?"), query)
        fields["target"] = joined(target, "?", query.where(~target.split(b"?")[0].found))
    return parsed
