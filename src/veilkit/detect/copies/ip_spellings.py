"""Find what may be an IPv4 address, as host names and file names spell it."""

import re
from collections.abc import Iterator

from veilkit.detect.copies.keys import ip_key
from veilkit.text.skipping import skipper

_IN_HEX = r"[0-9a-fA-F]{8}\.[a-zA-Z]"
_RUN = re.compile(r"[-._][0-9]{1,3}[-._][0-9]{1,3}(?:[-._][0-9]{1,3}(?![0-9]))+|" + _IN_HEX)
"""Four numbers from the end of the first one on, or an address in hex at the start of a host name."""
_SIGN = "[-._][0-9]{1,3}[-._][0-9]{1,3}[-._][0-9]|" + _IN_HEX
_SHORT_TEXT = 1 << 10
_FIRST_PART = re.compile(r"(?<![0-9])[0-9]{1,3}\Z")
_PART = re.compile("[0-9]+")
_DOMAIN = re.compile(r"[\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}")
_NOBODYS = ("127", "000", "255")


def spelled_ips(text: str) -> Iterator[tuple[int, int, str]]:
    """The span of each run of four numbers, with the key of each address that it may stand for.

    Providers also write an address backwards, with its last part first, or in hex.

    >>> [key for _, _, key in spelled_ips("host9.81.23.144.fernnet.net, 81_23_144_9")]
    ['009081023144', '144023081009', '081023144009', '081023144009']
    """
    for run in _runs(text):
        if run[0][0].isalnum():
            if not (key := ip_key(list(map(str, bytes.fromhex(run[0][:8]))))).startswith(_NOBODYS):
                yield run.start(), run.start() + 8, key
            continue
        first = _FIRST_PART.search(text, max(run.start() - 3, 0), run.start())
        parts = list(_PART.finditer(text, (first or run).start(), run.end()))
        in_host_name = _DOMAIN.match(text, run.end())
        # A longer run of dotted numbers is a version or an object identifier.
        if len(parts) > 4 and not in_host_name and not run[0].strip(".0123456789"):
            continue
        for at in range(len(parts) - 3):
            four = [part[0] for part in parts[at : at + 4]]
            start, end = parts[at].start(), parts[at + 3].end()
            if len({text[part.end()] for part in parts[at : at + 3]}) == 1:
                orders = (four, four[::-1], four[1:] + four[:1]) if in_host_name else (four,)
                yield from ((start, end, key) for key in map(ip_key, orders) if not key.startswith(_NOBODYS))


def _runs(text: str) -> Iterator[re.Match[str]]:
    """In a long text, RE2 skips ahead to each run."""
    data, at = text.encode("ascii", "replace") if len(text) > _SHORT_TEXT else b"", 0
    while True:
        if data:
            if not (ahead := skipper(_SIGN)(data, at)):
                return
            at = max(at, ahead.end() - 14)
        if not (run := _RUN.search(text, at)):
            return
        yield run
        at = run.end()
