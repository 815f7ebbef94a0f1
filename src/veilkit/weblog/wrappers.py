"""Take off what Docker, Compose, Kubernetes and syslog put before each line of a log."""

import numpy as np
import pyarrow.compute as pc

from veilkit.weblog.kernels import Integers
from veilkit.weblog.spans import Spans

# The control character at the very start of a line has been trimmed.
_COLOUR = r"(?:\x1b?\[[0-9;]*m)*"
_ISO_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*"
_TAG = r"[^\s:\"]+: +"
_PREFIXES = (
    rf"{_COLOUR}[\w.@-]+ +\|{_COLOUR} {_COLOUR} *",  # Compose and Swarm
    r"\[pod/[^\] ]+\] ",  # kubectl logs --prefix
    rf"{_ISO_TIME} std(?:out|err) [FP] ",  # containerd and CRI-O
    rf"(?:<\d+>)?(?:[A-Z][a-z]{{2}} +\d+ \d\d:\d\d:\d\d\S*|{_ISO_TIME}) (?:\S+ ){{0,2}}?{_TAG}",  # syslog
    r"(?:\d+ )?<\d+>1 (?:\S+ ){5}(?:-|(?:\[[^\]]*\])+) ",  # syslog by RFC 5424
    r"(?:<\d+>)?[\w./-]+\[\d+\]: ",
)
# `docker logs --timestamps` puts a bare time first, as a classic load balancer's own lines do.
_WRAPPED = rf"^(?:{'|'.join(_PREFIXES)})+|^{_ISO_TIME} (\{{|\S+ - |\S+ \[)"
_LONGEST_PREFIX = 300
_MOST_LAYERS = 3
_SAMPLE_LINES = 500


def unwrapped(lines: Spans) -> Spans:
    """The same lines, each starting after its prefixes."""
    starts = lines.starts.copy()
    # In the Common Log Format the second word is a dash, and most logs are in that.
    rows = np.flatnonzero(~lines.split(b" ")[1].begins(b"- ") & ~lines.begins(b"{"))
    if not _prefix_sizes(lines.take(rows[:: len(rows) // _SAMPLE_LINES + 1])).any():
        return lines
    for _ in range(_MOST_LAYERS):
        sizes = _prefix_sizes(Spans(lines.data, starts[rows], lines.ends[rows]))
        starts[rows] += sizes
        rows = rows[sizes > 0]
    return lines._replace(starts=starts)


def _prefix_sizes(lines: Spans) -> Integers:
    heads = lines._replace(ends=np.minimum(lines.ends, lines.starts + _LONGEST_PREFIX)).distinct_bytes()
    rests = pc.replace_substring_regex(heads.dictionary, _WRAPPED, r"\1", max_replacements=1)
    sizes = pc.subtract(pc.binary_length(heads.dictionary), pc.binary_length(rests))
    return np.asarray(sizes.take(heads.indices), np.int64)
