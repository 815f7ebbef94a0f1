"""Find the separator of delimited text, and split the text into fields that keep their own spelling."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import chain, compress
from operator import ne

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.header import HEADER_ROWS
from veilkit.formats.table import (
    MAX_FIELD_CHARS,
    SAMPLE_ROWS,
)

_SEPARATORS = "\t,;|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]')
_QUOTED = r' *"(?:[^"]++|"")*+"'
# Banks put a tab after a field, so that a spreadsheet does not take it for a number.
_IS_QUOTED = re.compile(_QUOTED + r"[ \t]*").fullmatch
_NEEDS_QUOTES = '\r\n"'
_FIRST_BATCH_CHARS = 1 << 23
_SNIFFED_CHARS = 1 << 18


class Fields:
    """Whole rows, as their raw fields and the separator or line end that follows each."""

    def __init__(self, text: str, separator: str, line: int) -> None:
        self.text, self.separator, self.first_line = text, separator, line
        self.rest = ""
        """What is left over, from the start of the row in which a quote opens and does not close."""
        self.open_quote_line = None
        if '"' in text and (unread := self._pieces[2]):
            self.open_quote_line, self.rest = self.line(len(self.raw)), unread
            while self.ends and self.ends[-1] == separator:
                self.rest = self.raw.pop() + self.ends.pop() + self.rest

    def __reduce__(self) -> tuple[type["Fields"], tuple[str, str, int]]:
        """To split again in another process is quicker than to pickle each field."""
        return Fields, (self.text, self.separator, self.first_line)

    def __bool__(self) -> bool:
        return len(self.rest) < len(self.text)

    @cached_property
    def _pieces(self) -> tuple[list[str], list[str], str]:
        return _split(self.text, self.separator)

    @cached_property
    def raw(self) -> list[str]:
        return self._pieces[0]

    @cached_property
    def ends(self) -> list[str]:
        return self._pieces[1]

    def rows(self, start: int = 0) -> list[range]:
        stops = [at for at, end in enumerate(self.ends[start:], start + 1) if end != self.separator]
        return list(map(range, [start, *stops], stops))

    def is_grid(self, start: int, width: int) -> bool:
        """Every row from `start` on has this many fields."""
        ends = self.ends[start:]
        rows = len(ends) - ends.count(self.separator)
        return len(ends) == rows * width and self.separator not in ends[width - 1 :: width or 1]

    def values(self, places: Sequence[int]) -> list[str]:
        raw = self._raw_at(places)
        return [_unquote(field) if '"' in field else field for field in raw] if '"' in "".join(raw) else raw

    def replace(self, places: Sequence[int], old: Sequence[str], new: Sequence[str | None]) -> None:
        all_new = "".join(filter(None, new))
        special = [mark for mark in (self.separator, *_NEEDS_QUOTES) if mark in all_new]
        fields = zip(places, self._raw_at(places), old, new, strict=True)
        for at, field, before, after in compress(fields, map(ne, old, new)):
            after = after or ""
            if field != before:
                after = field[: field.index('"')] + _quote(after) + field[field.rindex('"') + 1 :]
            elif special and _needs_quotes(after, special, before):
                after = _quote(after)
            self.raw[at] = after

    @contextmanager
    def empty_place(self) -> Iterator[int]:
        """A place that reads as an empty field and is never written, for the fields that a row lacks."""
        self.raw.append("")
        yield len(self.ends)
        self.raw.pop()

    def _raw_at(self, places: Sequence[int]) -> list[str]:
        if isinstance(places, range):
            return self.raw[places.start : places.stop : places.step]
        return [self.raw[at] for at in places]

    def line(self, place: int) -> int:
        return self.first_line + _count_lines(self.join(place))

    def join(self, stop: int | None = None) -> str:
        raw = self.raw[:stop]
        pieces = raw * 2
        pieces[::2], pieces[1::2] = raw, self.ends[:stop]
        return "".join(pieces)


def read_fields(reader: TextReader, name: str) -> Iterator[Fields]:
    pending, separator, line, next_try_at = "", "", 1, 0
    for block in chain(reader, [None]):
        pending += block or ""
        if block is None:
            cut = len(pending)
        elif len(pending) < next_try_at or (
            not separator and _count_lines(pending) <= SAMPLE_ROWS and len(pending) < _FIRST_BATCH_CHARS
        ):
            continue
        else:
            cut = pending.rfind("\n") + 1 or pending.rfind("\r", 0, -1) + 1
        separator = separator or find_separator(pending)
        fields = Fields(pending[:cut], separator, line)
        line += _count_lines(pending[: cut - len(fields.rest)])
        pending = fields.rest + pending[cut:]
        if fields.rest and (block is None or len(pending) > MAX_FIELD_CHARS):
            cause = "a quoted field is not closed, or has a stray quote in it; is the file cut short?"
            raise InputError(cause, name, fields.open_quote_line)
        if len(pending) > MAX_FIELD_CHARS:
            raise InputError(f"has a row of more than {MAX_FIELD_CHARS:,} characters", name, line)
        # Doubling keeps the time linear on a field that is many blocks long.
        next_try_at = min(2 * len(pending), MAX_FIELD_CHARS)
        if fields:
            yield fields


def find_separator(text: str, preferred: str = "\t", common_field: str | None = None) -> str:
    """The one that cuts the most rows into an equal number of fields. `preferred` wins a tie.

    Where most rows are known to have some `common_field`, the separator that shows it comes first.
    """
    if declared := _DECLARED_SEPARATOR.match(text):
        return declared[1]

    def regularity(separator: str) -> tuple[int, bool, int, bool, bool, int]:
        fields = Fields(text, separator, 1)
        rows = [row for row in fields.rows()[:HEADER_ROWS] if len(row) > 1 or fields.raw[row.start].strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
        # In a table of one column, a few cells may hold a separator.
        plausible = count > 0 and (count >= len(rows) / 2 or len(rows[0]) > 1 or count > 1)
        splits_first = plausible and len(rows[0]) == width
        shown = (
            sum(common_field in map(str.strip, fields.values(row[1:])) for row in rows) if common_field else 0
        )
        return (
            shown,
            plausible,
            count if plausible else separator == ",",
            splits_first,
            separator == preferred,
            width,
        )

    text = "".join(text[:_SNIFFED_CHARS].splitlines(keepends=True)[: 10 * HEADER_ROWS])
    return max(_SEPARATORS, key=regularity)


def _split(text: str, separator: str) -> tuple[list[str], list[str], str]:
    """The fields, their ends, and the text from the first quote that does not close."""
    unread = ""
    if '"' in text:
        pieces = _field_pattern(separator).split(text)
        raw, ends = pieces[1::4], pieces[2::4]
        if len(raw) > 1 and raw[-2] is None:
            unread = pieces[-6]
            del raw[-2:], ends[-2:]
    else:
        pieces = re.split(rf"([{re.escape(separator)}\r\n](?:(?<=\r)\n)?)", text)
        raw, ends = pieces[::2], [*pieces[1::2], ""]
    if not unread and not raw[-1] and ends[-2:-1] != [separator]:
        del raw[-1], ends[-1]  # what follows the last row is no field
    return raw, ends, unread


@cache
def _field_pattern(separator: str) -> re.Pattern[str]:
    """Matches a field and its end, or else all the rest of the text."""
    mark = re.escape(separator)
    plain = rf"[^{mark}\r\n]*+"
    quoted = _QUOTED + (" *" if separator == "\t" else r"[ \t]*")
    opens_with_a_quotation = rf' *"[^"{mark}\r\n]*+"(?!"){plain}'
    return re.compile(rf'((?! *"){plain}|{quoted}|{opens_with_a_quotation})({mark}|\r\n?|\n|\Z)|(?s:(.+))')


def _needs_quotes(value: str, marks: Sequence[str], before: str) -> bool:
    """True if a new value needs quotes. A mark that the old value had without quotes needs none now."""
    return any(mark in value and mark not in before for mark in marks) or value.lstrip(" ").startswith('"')


def _unquote(field: str) -> str:
    return field.strip(" \t")[1:-1].replace('""', '"') if _IS_QUOTED(field) else field


def _quote(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'


def _count_lines(text: str) -> int:
    return text.count("\n") or text.count("\r")
