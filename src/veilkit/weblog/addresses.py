"""Clients' addresses, as servers and proxies write them. The patterns are for RE2."""

import pyarrow as pa
import pyarrow.compute as pc

_IPV4 = r"\d{1,3}(?:\.\d{1,3}){3}"
_IPV6 = r"\[?[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*\]?"
# A port changes with each connection, and a server on two stacks writes ::ffff: before an IPv4 address.
_DECORATED = rf"^(?:(?:::ffff:)?({_IPV4})(?::\d+)?|\[([0-9A-Fa-f:.]+)\](?::\d+)?)$"

FIRST_ADDRESS = rf"^(?:[^,=]*,[ +]*)??(?P<value>(?:{_IPV4}|{_IPV6})(?::\d+)?)"
"""Finds the first address of a list such as `unknown, 203.0.113.5, 10.0.0.1`."""
PRIVATE_ADDRESS = r"(?i)^(::ffff:)?(10\.|127\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|::1$|f[cde][0-9a-f]{2}:)"


def first_addresses(texts: pa.Array) -> pa.Array:
    """Empty where a text has none."""
    firsts = pc.struct_field(pc.extract_regex(texts, FIRST_ADDRESS + r"(?:[,;\s+%]|$)"), "value")
    return bare(firsts.fill_null(pa.scalar("", texts.type)))


def own_addresses(texts: pa.Array) -> pa.Array:
    """For the client's own field, which may also hold a host name or a forwarded list."""
    if pc.any(is_list := pc.match_substring(texts, ",")).as_py():
        firsts = first_addresses(texts)
        texts = pc.if_else(pc.and_(is_list, pc.not_equal(firsts, "")), firsts, texts)
    return bare(texts)


def bare(texts: pa.Array) -> pa.Array:
    if not pc.any(pc.match_substring(texts, ":")).as_py():
        return texts
    return pc.replace_substring_regex(texts, _DECORATED, r"\1\2")
