"""A log that has been split into sessions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from veilkit.core.errors import InputError
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular.streaming import decoded, write_parts
from veilkit.weblog.cleaning import LineOutcome, Verdicts
from veilkit.weblog.features import NEEDED, page_matrix, session_rows
from veilkit.weblog.store import Store

if TYPE_CHECKING:
    from veilkit.formats.sparse import NamedMatrix

TIME = pa.timestamp("us", "UTC")

_PART = 1 << 19


class Tally(NamedTuple):
    """`lines` is `kept` plus all that were `dropped`."""

    lines: int
    kept: int
    dropped: dict[str, int]
    users: int
    sessions: int


class SessionLog:
    """The methods that give a DataFrame need memory for it. Those that write a file work in parts."""

    def __init__(
        self,
        store: Store,
        sessions: NDArray[np.uint32],
        user_count: int,
        verdicts: Mapping[str, Verdicts],
        unseen_user_fields: Sequence[str] = (),
    ) -> None:
        self.unseen_user_fields = unseen_user_fields
        self._store, self._sessions, self._user_count, self._verdicts = store, sessions, user_count, verdicts

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tally})"

    @cached_property
    def tally(self) -> Tally:
        files = self._verdicts.values()
        counts = {
            verdict.label: sum(int(np.count_nonzero(file == verdict)) for file in files)
            for verdict in LineOutcome
        }
        kept = counts.pop(LineOutcome.KEPT.label)
        dropped = {reason: count for reason, count in counts.items() if count}
        return Tally(
            sum(map(len, files)), kept, dropped, self._user_count, int(self._sessions.max(initial=0))
        )

    def requests(self) -> pd.DataFrame:
        """One row for each request that was kept, in the order of the log."""
        return _frame(self.request_parts())

    def sessions(self) -> pd.DataFrame:
        """One row a session."""
        return _frame(self.session_parts())

    def dropped(self) -> pd.DataFrame:
        """The file, the line and the reason for each line that was dropped."""
        return _frame(self.dropped_parts())

    def matrix(self, min_sessions: int = 1) -> "NamedMatrix":
        """How often each session asked for each page. Pages that are in too few sessions are left out."""
        if "path" not in self._store.schema.names:
            raise InputError("a matrix needs pages; name their column with --page")
        return page_matrix(self._by_session(), min_sessions)

    def write_requests(self, path: PathLike) -> None:
        write_parts(self.request_parts(), path)

    def write_sessions(self, path: PathLike) -> None:
        write_parts(self.session_parts(), path)

    def write_dropped(self, path: PathLike) -> None:
        write_parts(self.dropped_parts(), path)

    def request_parts(self) -> Iterator[pa.Table]:
        for number, rows in enumerate(self._store.rows()):
            if rows.stop > rows.start or not len(self._sessions):
                yield self._part(number, rows)

    def session_parts(self) -> Iterator[pa.Table]:
        return map(session_rows, self._by_session())

    def dropped_parts(self) -> Iterator[pa.Table]:
        reasons = pa.array([verdict.label for verdict in LineOutcome], pa.large_string())
        for name, verdicts in self._verdicts.items():
            file = pa.scalar(name.encode("utf-8", "replace").decode(), pa.large_string())
            for start in range(0, len(verdicts) or 1, _PART):
                rows = start + np.flatnonzero(verdicts[start : start + _PART])
                yield pa.table(
                    {
                        "file": pa.repeat(file, len(rows)),
                        "line": rows + 1,
                        "reason": reasons.take(verdicts[rows]),
                    }
                )

    def _part(self, number: int, rows: slice) -> pa.Table:
        return self._store.part(number).add_column(
            1, "session", pa.array(self._sessions[rows].astype(np.int64))
        )

    def _by_session(self) -> Iterator[pa.Table]:
        """Whole sessions, some at a time. As they are numbered in order, few parts hold their requests."""
        parts = [
            (number, rows, self._sessions[rows].min(initial=1 << 31), self._sessions[rows].max(initial=0))
            for number, rows in enumerate(self._store.rows())
        ]
        names = [name for name in NEEDED if name in (*self._store.schema.names, "session")]
        step = max(_PART * self.tally.sessions // max(self.tally.kept, 1), 1)
        for low in range(1, max(self.tally.sessions, 1) + 1, step):
            pieces = []
            for number, rows, least, most in parts:
                if least < low + step and most >= low:
                    chosen = (self._sessions[rows] >= low) & (self._sessions[rows] < low + step)
                    if chosen.any():
                        pieces.append(self._part(number, rows).select(names).filter(chosen))
            requests = pa.concat_tables(pieces or [self._part(0, slice(0)).select(names)]).combine_chunks()
            yield requests.take(np.lexsort((requests["time"].to_numpy(), requests["session"].to_numpy())))


def _frame(parts: Iterator[pa.Table]) -> pd.DataFrame:
    table, nullable = decoded(pa.concat_tables(parts)), {pa.int16(): pd.Int16Dtype()}
    frame: pd.DataFrame = table.to_pandas(use_threads=False, split_blocks=True, types_mapper=nullable.get)
    return frame
