"""Split web logs, or any table of events, into sessions."""

import io
import os
import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from veilkit.core.errors import InputError, PolicyError
from veilkit.formats.compression import split_suffixes
from veilkit.formats.libraries import is_spark_frame, spark_adapter
from veilkit.formats.streams import Progress, as_source
from veilkit.formats.tabular import ReadOptions, as_table, like
from veilkit.maskers.keys import Keys
from veilkit.masking.defaults import default_veil
from veilkit.masking.veil import Veil
from veilkit.weblog.blocks import log_files
from veilkit.weblog.cleaning import METHODS, ROBOTS, STATUSES, SUFFIXES, Cleaning
from veilkit.weblog.collecting import Collector
from veilkit.weblog.events import TableSessions
from veilkit.weblog.format_string import FormatString
from veilkit.weblog.log import SessionLog
from veilkit.weblog.privacy import Masking, Privacy, Unmasked
from veilkit.weblog.reading import Reader
from veilkit.weblog.splitting import Splitting, Timeout
from veilkit.weblog.users import DEFAULT_KEY, UserKey

Names = str | Collection[Any] | None
"""A list, or one text with commas."""

_RECOGNISED = (
    *("auto", "common", "combined", "vhost", "vhost_combined", "iis", "w3c", "cloudfront", "json"),
    *("haproxy", "alb", "elb", "s3"),
)
_TABLES = (".csv", ".tsv", ".parquet", ".xlsx")


def sessions(source: Any, **options: Any) -> Any:
    """One row for each request that is kept, with its `user` and its `session`.

    The options are those of `sessionize`.
    A Polars, Arrow or Spark table gives one of its kind; anything else gives a pandas DataFrame.
    """
    if is_spark_frame(source):
        return spark_adapter().session_frame(source, SessionOptions(**options))
    return like(sessionize(source, **options).requests(), source)


@dataclass(frozen=True, kw_only=True)
class SessionOptions:
    """The options of `veilkit sessions`, under the same names. Spark pickles them for its workers."""

    rule: str = "wlp"
    timeout: Timeout = "30m"
    user: Names = None
    time: Hashable | None = None
    page: Hashable | None = None
    timezone: str | tzinfo | None = None
    log_format: str | None = None
    encoding: str | None = None
    date_order: Any = None
    methods: Names = METHODS
    statuses: Names = STATUSES
    suffixes: Names = SUFFIXES
    robots: Names = ROBOTS
    exclude: str | None = None
    agents: bool = False
    mask: Veil | bool = True
    """A `Veil` for a policy or a key of your own. False writes what was read."""

    @property
    def splitting(self) -> Splitting:
        return Splitting(self.rule, self.timeout)

    @property
    def veil(self) -> Veil | None:
        return default_veil() if self.mask is True else self.mask or None

    def new_privacy(self) -> Privacy:
        veil = self.veil
        return Masking(veil, Keys() if self.mask is True else veil.policy.keys) if veil else Unmasked()


def sessionize(source: Any, *, progress: Progress | None = None, **options: Any) -> SessionLog:
    """Clean a log, identify its users and split their requests.

    `source` is a file, a folder, a pattern, a list of those, or a table. A file is a table if `time` is given
    or its name says so. The options are those of the command, such as `rule`, `timeout`, `user` and `mask`.
    """
    asked = SessionOptions(**options)
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if not isinstance(paths, Iterable) or hasattr(paths, "columns") or isinstance(paths, dict):
        return split_table(source, asked)
    if not (paths := list(paths)):
        raise InputError("no log was given")
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        return split_table(paths, asked)
    files = log_files(paths)
    if asked.time is None and (asked.log_format or split_suffixes(files[0])[0] not in _TABLES):
        splitting = asked.splitting
        return _collector(asked).collect(files, splitting, progress)
    if len(files) > 1:
        raise InputError("only one table can be split at a time; join them first")
    return split_table(files[0], asked)


def split_lines(lines: Sequence[str], options: SessionOptions) -> SessionLog:
    """Some lines of a log. Whether too many are unparsable is for the caller to judge, on the whole log."""
    source = as_source(io.BytesIO("\n".join(lines).encode()), "<lines>")
    return _collector(options).collect_part(source, options.splitting)


def split_table(data: Any, options: SessionOptions) -> TableSessions:
    """Any table of events, or its file."""
    splitting, zone = options.splitting, _zone(options.timezone)
    rules = options.methods, options.statuses, options.suffixes, options.robots, options.exclude
    if rules != (METHODS, STATUSES, SUFFIXES, ROBOTS, None):
        raise PolicyError("the cleaning rules are for logs; filter a table's rows before it is split")
    table = as_table(data, ReadOptions(encoding=options.encoding, date_order=options.date_order))
    present = {str(name).strip().casefold() for name in table.frame}
    if (not options.user and "user" not in present) or (options.time is None and "time" not in present):
        cause = "name the columns that say whose each row is, and when it was (--user and --time)"
        raise InputError(cause, table.name)
    users, time = listed(options.user) or ["user"], "time" if options.time is None else options.time
    mask_others = options.veil.mask if options.veil else lambda frame: frame
    return TableSessions(
        table, users, time, options.page, zone, splitting, options.new_privacy(), mask_others
    )


def _collector(options: SessionOptions) -> Collector:
    key = UserKey(DEFAULT_KEY if options.user is None else listed(options.user))
    text = options.log_format
    layout = FormatString(text) if text and text.lower() not in _RECOGNISED else None
    methods, statuses = listed(options.methods), listed(options.statuses)
    cleaning = Cleaning(methods, statuses, listed(options.suffixes), listed(options.robots), options.exclude)
    reader = Reader(layout, _zone(options.timezone), options.encoding, key.wanted)
    return Collector(reader, cleaning, key, options.new_privacy(), options.agents)


def listed(names: Names | int) -> Sequence[Any]:
    if isinstance(names, str):
        return [name.strip() for name in re.split("[,，]", names) if name.strip()]
    return [names] if isinstance(names, int) else list(names or ())


def _zone(name: str | tzinfo | None) -> tzinfo | None:
    if not isinstance(name, str):
        return name
    try:
        if name.startswith(("+", "-")):
            return datetime.strptime(name, "%z").tzinfo
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (ValueError, KeyError, OSError):
        raise PolicyError("the time zone must be like Asia/Shanghai or +08:00") from None
