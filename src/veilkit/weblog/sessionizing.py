"""Split web logs, or any table of events, into sessions."""

import os
import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from veilkit.core.errors import InputError, PolicyError
from veilkit.formats.compression import split_suffixes
from veilkit.formats.libraries import is_spark_frame, spark_adapter
from veilkit.formats.streams import Progress, Source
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
from veilkit.weblog.privacy import Masking, Unmasked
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
        return spark_adapter().session_frame(source, **options)
    return like(sessionize(source, **options).requests(), source)


def sessionize(
    source: Any,
    *,
    rule: str = "wlp",
    timeout: Timeout = "30m",
    user: Names = None,
    time: Hashable | None = None,
    page: Hashable | None = None,
    timezone: str | tzinfo | None = None,
    log_format: str | None = None,
    encoding: str | None = None,
    date_order: Any = None,
    methods: Names = METHODS,
    statuses: Names = STATUSES,
    suffixes: Names = SUFFIXES,
    robots: Names = ROBOTS,
    exclude: str | None = None,
    agents: bool = False,
    mask: Veil | bool = True,
    progress: Progress | None = None,
) -> SessionLog:
    """Clean a log, identify its users and split their requests.

    `source` is a file, a folder, a pattern, a list of those, or a table. A file is a table if `time` is given
    or its name says so. `mask` is a `Veil` for a policy or a key of your own; False writes what was read.
    """
    splitting, zone = Splitting(rule, timeout), _zone(timezone)
    veil = default_veil() if mask is True else mask
    privacy = Masking(veil, Keys() if mask is True else veil.policy.keys) if veil else Unmasked()

    def collector() -> Collector:
        key = UserKey(DEFAULT_KEY if user is None else listed(user))
        layout = FormatString(log_format) if log_format and log_format.lower() not in _RECOGNISED else None
        cleaning = Cleaning(listed(methods), listed(statuses), listed(suffixes), listed(robots), exclude)
        return Collector(Reader(layout, zone, encoding, key.wanted), cleaning, key, privacy, agents)

    if isinstance(source, Source):
        return collector().collect_part(source, splitting)
    paths = [source] if isinstance(source, str | os.PathLike) else source
    files = None
    if isinstance(paths, Iterable) and not hasattr(paths, "columns") and not isinstance(paths, dict):
        source = paths = list(paths)
        if not paths:
            raise InputError("no log was given")
        files = log_files(paths) if all(isinstance(path, str | os.PathLike) for path in paths) else None

    if files is None or time is not None or (not log_format and split_suffixes(files[0])[0] in _TABLES):
        if (methods, statuses, suffixes, robots, exclude) != (METHODS, STATUSES, SUFFIXES, ROBOTS, None):
            raise PolicyError("the cleaning rules are for logs; filter a table's rows before it is split")
        if files and len(files) > 1:
            raise InputError("only one table can be split at a time; join them first")
        table = as_table(files[0] if files else source, ReadOptions(encoding=encoding, date_order=date_order))
        columns = listed(user) or ["user"]
        present = {str(name).strip().casefold() for name in table.frame}
        if (not user and "user" not in present) or (time is None and "time" not in present):
            cause = "name the columns that say whose each row is, and when it was (--user and --time)"
            raise InputError(cause, table.name)
        others = veil.mask if veil else lambda frame: frame
        return TableSessions(
            table, columns, "time" if time is None else time, page, zone, splitting, privacy, others
        )
    return collector().collect(files, splitting, progress)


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
