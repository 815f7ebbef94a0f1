"""Parse lines by an Apache `LogFormat` or an nginx `log_format`."""

import re
from datetime import tzinfo
from functools import reduce

import pandas as pd

from veilkit.core.errors import PolicyError
from veilkit.weblog.fields import Parsed, plain, roles
from veilkit.weblog.spans import Spans, joined
from veilkit.weblog.times import read_times

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_DIRECTIVE = re.compile(r"%[<>!0-9,]*(?:\{([^{}]*)\})?[<>]?(\^t[io]|[A-Za-z%])")
_AS_NGINX = {
    **{"h": "$remote_host", "a": "$remote_addr", "u": "$remote_user", "t": "[$time_local]", "r": "$request"},
    **{"s": "$status", "b": "$body_bytes_sent", "B": "$body_bytes_sent", "O": "$bytes_sent", "%": "%"},
    **{"m": "$request_method", "U": "$uri", "q": "$args", "v": "$server_name", "V": "$server_name"},
}
_FRACTIONS = {"msec_frac": "%f", "usec_frac": "%f"}
_SHORTHANDS = {"%T": "%H:%M:%S", "%F": "%Y-%m-%d", "%D": "%m/%d/%y", "%R": "%H:%M", "%h": "%b"}
_PATH_AND_QUERY = re.compile(r"\$\{?uri\}?(\$\{?is_args\}?)?\$(\{args\}|args\b|query_string\b)")
_UNNAMED = "_"


class FormatString:
    def __init__(self, text: str) -> None:
        text = _unwrapped(text)
        self._patterns: dict[str, str] = {}
        if not _VARIABLE.search(text):
            text = _DIRECTIVE.sub(self._as_nginx, text)
        pieces = _VARIABLE.split(_PATH_AND_QUERY.sub("${request_uri}", text))
        self._names = [braced or bare for braced, bare in zip(pieces[1::3], pieces[2::3], strict=True)]
        self._literals = [literal.encode() for literal in pieces[::3]]
        self._roles = roles(self._names)
        if not self._patterns and "time" not in self._roles:
            raise PolicyError("the log format has no time, such as %t or $time_local")
        if b"" in self._literals[1:-1]:
            raise PolicyError("the log format has two fields with nothing between them")
        try:
            pd.to_datetime([""], format=" ".join(self._patterns.values()) or None)
        except (ValueError, re.error):
            raise PolicyError("the log format has a time that `strptime` cannot read") from None

    def parse(self, lines: Spans, zone: tzinfo | None) -> Parsed:
        columns = {}
        field = rest = lines.after(self._literals[0])
        for name, literal in zip(self._names, self._literals[1:], strict=True):
            start = rest.starts
            if literal == b" ":
                for _ in range(self._spaces_in(name)):
                    rest = rest.split(b" ")[1]
            field, rest = rest.split(literal, lists=1) if literal else (rest, rest)
            columns[name] = field._replace(starts=start).where(field.found)
        parts = [columns[name] for name in self._patterns] or [columns[self._roles["time"]]]
        time = reduce(lambda first, second: joined(first, " ", second), parts).where(field.found)
        fields = {plain(name): column for name, column in columns.items()}
        fields |= {role: columns[name] for role, name in self._roles.items()}
        return Parsed(read_times(time, zone, " ".join(self._patterns.values())), fields)

    def _spaces_in(self, name: str) -> int:
        return {"time_local": 1, "request": 2}.get(name) or self._patterns.get(name, "").count(" ")

    def _as_nginx(self, directive: re.Match[str]) -> str:
        argument, letter = directive.groups()
        if argument and letter == "t":
            pattern = re.sub("^(begin|end):", "", argument)
            if pattern in ("sec", "msec", "usec", "%s"):
                return "${msec}"
            name = f"time_part_{len(self._patterns)}"
            self._patterns[name] = _FRACTIONS.get(pattern) or re.sub(
                "%.", lambda code: _SHORTHANDS.get(code[0], code[0]), pattern
            )
            return f"${{{name}}}"
        if argument and letter in "iCen":
            prefix = {"i": "http_", "C": "cookie_"}.get(letter, "")
            return f"${{{prefix}{plain(argument) or _UNNAMED}}}"
        return _VARIABLE.sub(r"${\2}", _AS_NGINX.get(letter, f"${_UNNAMED}"))


def _unwrapped(text: str) -> str:
    """The format itself, from a directive that was pasted whole."""
    text = text.strip()
    if apache := re.fullmatch(r'(?:LogFormat|CustomLog\s+\S+)\s+"(.*)"(?:\s+[\w-]+)?', text, re.DOTALL):
        text = re.sub(r"\\\n", "", apache[1])
    elif text.startswith("log_format"):
        text = "".join(
            single or double for single, double in re.findall(r"'([^']*)'|\"((?:\\.|[^\"\\])*)\"?", text)
        )
    return text.replace('\\"', '"').replace("\\t", "\t").removesuffix("\\n")
