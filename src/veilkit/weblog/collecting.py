"""Read logs, clean them, and keep what may be kept of each request."""

from array import array
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.errors import InputError
from veilkit.formats.streams import Progress, Source, open_source
from veilkit.weblog.cleaning import Cleaning, LineOutcome, Verdicts
from veilkit.weblog.fields import Parsed
from veilkit.weblog.kernels import Integers
from veilkit.weblog.log import TIME, SessionLog
from veilkit.weblog.own_names import OwnNames, identifying_names, without_own_names
from veilkit.weblog.privacy import Privacy
from veilkit.weblog.reading import Reader
from veilkit.weblog.spans import Mask, Spans, coded, without_empties
from veilkit.weblog.splitting import Splitting
from veilkit.weblog.store import Store
from veilkit.weblog.users import UserKey

_ADVICE = "pass the server's --log-format or, for a table, --user and --time"


class Collector:
    def __init__(
        self, reader: Reader, cleaning: Cleaning, key: UserKey, privacy: Privacy, agents: bool
    ) -> None:
        self._reader, self._cleaning, self._key, self._privacy = reader, cleaning, key, privacy
        self._optional = ("site", "agent") if agents else ("site",)
        self._store, self._has_requests = Store(privacy.masks), False
        # These grow in place, where NumPy would need a second copy.
        self._users, self._times = array("q"), array("q")
        nothing = np.empty(0, np.int64)
        self._keep(Parsed(nothing, {}), nothing)  # so that even an empty log has its columns

    def collect(self, files: Sequence[str], splitting: Splitting, progress: Progress | None) -> SessionLog:
        verdicts = {}
        for file in files:
            with open_source(file, progress) as source:
                verdicts[source.name] = found = self._read(source)
            failed, lines = failures_in(found)
            if failed.any():
                first = int(failed.argmax()) + 1
                check_forms(int(failed.sum()), lines, bool(self._reader.format), source.name, first)
        log = self._split(verdicts, splitting)
        check_user_fields(log.unseen_user_fields)
        return log

    def collect_part(self, source: Source, splitting: Splitting) -> SessionLog:
        """Some lines of a log. The checks are for the caller to make, on the whole."""
        return self._split({source.name: self._read(source)}, splitting)

    def _split(self, verdicts: dict[str, Verdicts], splitting: Splitting) -> SessionLog:
        sessions, user_count = splitting.split(np.asarray(self._users), np.asarray(self._times))
        unseen = list(self._key.unseen.values()) if self._has_requests else []
        return SessionLog(self._store, sessions, user_count, verdicts, unseen)

    def _read(self, source: Source) -> Verdicts:
        parts = [np.empty(0, np.uint8)]
        for block in self._reader.read(source):
            parts.append(np.full(block.size, LineOutcome.COMMENT, np.uint8))
            for rows, parsed in block.batches:
                verdicts = self._cleaning.verdicts(parsed)
                if len(kept := np.flatnonzero(verdicts == LineOutcome.KEPT)):
                    verdicts[self._keep(parsed, kept)] = LineOutcome.NO_USER
                parts[-1][rows] = verdicts
        return np.concatenate(parts)

    def _keep(self, parsed: Parsed, rows: Integers) -> Integers:
        """Store these rows, and return those of them that name no user and so are not stored."""
        self._has_requests |= bool(len(rows))
        keys, parts = self._key.of(parsed.fields, rows)
        codes = keys.indices.to_numpy()
        nameless = pc.equal(keys.dictionary, "").to_numpy(False)[codes]
        if nameless.any():
            self._keep(parsed, rows[~nameless])
            return rows[np.flatnonzero(nameless)]
        numbers, names = self._privacy.users(keys.dictionary)
        times = parsed.times[rows]
        self._users.frombytes(numbers[codes].tobytes())
        self._times.frombytes(times.tobytes())
        own_names = identifying_names(parts) if self._privacy.masks else []
        columns = {"user": coded(codes, names), "time": pa.array(times, TIME)}
        self._store.append(pa.table(columns | self._columns(parsed.fields, rows, own_names)))
        return rows[:0]

    def _columns(self, fields: dict[str, Spans], rows: Integers, own_names: OwnNames) -> dict[str, pa.Array]:
        def field(role: str) -> Spans:
            return fields[role].take(rows) if role in fields else Spans.absent(len(rows))

        def masked(role: str, is_url: bool = False) -> tuple[pa.Array, pa.Array]:
            column = without_own_names(field(role).distinct(), own_names if is_url else [])
            return column.indices, self._privacy.texts(column.dictionary)

        (codes, targets), status = masked("target", is_url=True), field("status").integers()
        path, query = Spans.of(targets).split(b"?", optional=True)
        return {
            "method": without_empties(*masked("method")),
            "path": without_empties(codes, path.distinct().dictionary_decode()),
            "query": without_empties(codes, query.distinct().dictionary_decode()),
            "status": pa.array(status.astype(np.int16), mask=(status < 0) | (status > 999)),
            "bytes": pa.array(np.maximum(field("bytes").integers(), 0)),
            "referrer": without_empties(*masked("referrer", is_url=True)),
            **{role: without_empties(*masked(role)) for role in self._optional if role in fields},
        }


def failures_in(verdicts: Verdicts) -> tuple[Mask, int]:
    """The lines that could not be parsed, and how many lines should have been requests."""
    failed, is_message = verdicts == LineOutcome.UNPARSABLE, verdicts == LineOutcome.OTHER_MESSAGE
    is_content = verdicts != LineOutcome.COMMENT
    if not (is_content & ~is_message & ~failed).any():  # then it is no web log at all
        return is_content, int(is_content.sum())
    return failed, int((is_content & ~is_message).sum())


def check_forms(
    failures: int, lines: int, has_format: bool, name: str | None = None, first: int | None = None
) -> None:
    if failures * 2 > lines:
        form = "do not fit the log format" if has_format else f"are in no known form; {_ADVICE}"
        where = ", from this one on," if first else ""
        raise InputError(f"{failures:,} of {lines:,} lines{where} {form}", name, first)


def check_user_fields(unseen: Sequence[str]) -> None:
    if unseen:
        missing = " or ".join(unseen)
        raise InputError(f"no request has a value for {missing}; choose another --user, or {_ADVICE}")
