"""Sessions in any table that has a user and a time."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import tzinfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.errors import InputError
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import Table, write_table
from veilkit.formats.tabular.text_dtype import STR
from veilkit.formats.tabular.texts import TEXT, text_array
from veilkit.weblog.cleaning import LineOutcome
from veilkit.weblog.kernels import NO_TIME, Integers
from veilkit.weblog.log import TIME, SessionLog
from veilkit.weblog.own_names import identifying_names, without_own_names
from veilkit.weblog.privacy import Privacy
from veilkit.weblog.spans import Spans, coded, without_empties
from veilkit.weblog.splitting import Splitting
from veilkit.weblog.store import Store
from veilkit.weblog.times import from_digits, from_numbers, in_utc, read_times

_AS_DATES = "write its times as 2025-02-03"
_UNCLEAR_DATES = ("%y%m%d", "%Y%m", "%d%m%Y", "%m%d%Y")
_USUAL_NAMES = {"path": ("page", "path", "url"), "referrer": ("referrer", "referer"), "bytes": ("bytes",)}


class TableSessions(SessionLog):
    """Its requests are the table's own rows, with `user` and `session` in place of the user's columns."""

    def __init__(
        self,
        table: Table,
        user: Sequence[Hashable],
        time: Hashable,
        page: Hashable | None,
        zone: tzinfo | None,
        splitting: Splitting,
        privacy: Privacy,
        mask_others: Callable[[pd.DataFrame], pd.DataFrame],
    ) -> None:
        user, time = table.columns(user), table.column(time)
        times = _times(table, time, zone)
        nameless = np.logical_and.reduce([table.missing(name).to_numpy() for name in user])
        verdicts = np.select(
            [nameless, times == NO_TIME], [LineOutcome.NO_USER, LineOutcome.NO_TIME], LineOutcome.KEPT
        )
        rows = np.flatnonzero(verdicts == LineOutcome.KEPT)

        parts = (pc.utf8_trim_whitespace(text_array(table.frame[name]).fill_null("")) for name in user)
        keys = pc.binary_join_element_wise(*parts, pa.scalar("\t", TEXT)).take(rows)
        keys = pc.utf8_normalize(keys, "NFC").dictionary_encode()
        numbers, names = privacy.users(keys.dictionary)
        codes = keys.indices.to_numpy()
        sessions, user_count = splitting.split(numbers[codes], times[rows])

        frame = table.frame.iloc[rows].drop(columns=user)
        columns = {"user": coded(codes, names), "time": pa.array(times[rows], TIME)}
        named = _named_columns(table, page, leave_out=[*user, time])
        if "bytes" in named and table.kind(size := named.pop("bytes")) == "number":
            columns["bytes"] = pa.array(table.numbers(size).fillna(0).to_numpy(np.int64)[rows])
        # URLs are masked as those of a log are, and the rest as any table is.
        if others := [name for name in frame if name != time and name not in named.values()]:
            masked = mask_others(frame[others])
            frame = frame.drop(columns=[name for name in others if name not in masked])
            frame[masked.columns] = masked
        for role, name in named.items():
            urls = text_array(frame[name]).fill_null("").dictionary_encode()
            urls = without_own_names(urls, identifying_names([keys]) if privacy.masks else [])
            texts = privacy.texts(urls.dictionary)
            cells = pd.Series(texts.take(urls.indices), frame.index, STR)
            frame[name] = cells.mask(frame[name].isna().to_numpy())
            shown = pc.replace_substring_regex(texts, r"(?s)\?.*", "") if role == "path" else texts
            columns[role] = without_empties(urls.indices, shown)

        store = Store(masked=False)
        store.append(pa.table(columns))
        super().__init__(store, sessions, user_count, {table.name or "": verdicts.astype(np.uint8)})
        frame = frame.rename(columns={"user": "original_user", "session": "original_session"})
        frame.insert(0, "session", sessions.astype(np.int64))
        frame.insert(0, "user", pd.Series(names.take(codes), frame.index, STR))
        self._frame, self._layout, self._lines = frame, table.layout, table.lines

    def requests(self) -> pd.DataFrame:
        return self._frame.copy()

    def dropped_parts(self) -> Iterator[pa.Table]:
        for part in super().dropped_parts():
            rows = part["line"].to_numpy() - 1
            yield part if self._lines is None else part.set_column(1, "line", pa.array(self._lines[rows]))

    def write_requests(self, path: PathLike) -> None:
        write_table(self._frame, path, self._layout)


def url_columns(table: Table, page: Hashable | None, leave_out: list[Hashable]) -> list[Hashable]:
    return [name for role, name in _named_columns(table, page, leave_out).items() if role != "bytes"]


def _named_columns(table: Table, page: Hashable | None, leave_out: list[Hashable]) -> dict[str, Hashable]:
    present = {str(name).strip().lower(): name for name in table.frame if name not in leave_out}
    named = {
        role: present[name]
        for role, names in _USUAL_NAMES.items()
        for name in reversed(names)
        if name in present
    }
    if page is not None:
        named["path"] = table.column(page)
        if named["path"] in leave_out:
            raise InputError("the page must be another column than the user and the time", table.name)
    return named


def _times(table: Table, name: Hashable, zone: tzinfo | None) -> Integers:
    column = table.frame[name]
    if column.dtype.kind == "m":
        return np.asarray(pd.TimedeltaIndex(column).as_unit("us").asi8)
    if column.dtype.kind == "M":
        return in_utc(pd.DatetimeIndex(column), zone)
    if table.kind(name) == "number":
        return _times_from_numbers(table, name, zone)
    times = read_times(Spans.of(pc.utf8_trim_whitespace(text_array(column).fill_null(""))), zone)
    # What no log would write is read as in any table, which names the line of a bad or ambiguous cell.
    if ((times == NO_TIME) & ~table.missing(name).to_numpy()).any():
        return in_utc(pd.DatetimeIndex(table.dates(name)), zone)
    return times


def _times_from_numbers(table: Table, name: Hashable, zone: tzinfo | None) -> Integers:
    numbers = table.numbers(name).to_numpy()
    known = pd.unique(numbers[np.isfinite(numbers)])[:1000]
    if len(known) and known.min() > 30_000 and known.max() < 60_000 and (known % 1).any():
        raise InputError(f"column {name} may hold seconds, or a spreadsheet's days; {_AS_DATES}", table.name)
    if len(known) and known.min() > 100_000 and known.max() < 10**8:
        for pattern in _UNCLEAR_DATES:
            years = from_digits(known, pattern).astype("datetime64[us]").astype("datetime64[Y]")
            if ((years >= np.datetime64("1970")) & (years < np.datetime64("2100"))).all():
                raise InputError(
                    f"column {name} may hold seconds, or dates as digits; {_AS_DATES}", table.name
                )
    return from_numbers(numbers, zone)
