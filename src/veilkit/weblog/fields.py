"""What the parsers produce, and the names that servers give to the fields."""

import re
from functools import lru_cache
from typing import NamedTuple

from veilkit.weblog.kernels import Integers
from veilkit.weblog.spans import Spans

# For each role, the best name first: those of nginx, W3C, CloudFront, Caddy, Traefik, Cloudflare, Envoy,
# Google Cloud, Logstash and the Elastic Common Schema.
_NAMES = {
    "address": "client_ip c_ip remote_addr remote_ip client_host remote_host client_addr remote_address "
    "client_address source_ip source_address src_ip downstream_remote_address ip ip_address address "
    "client remote",
    "login": "remote_user cs_username client_username auth login username user_name user_id user",
    "time": "time_iso8601 time_local timestamp datetime start_utc edge_start_timestamp start_time "
    "ts msec time",
    "date": "date",
    "request": "request request_line",
    "method": "request_method cs_method client_request_method http_method method verb",
    "target": "request_uri client_request_uri url_original cs_uri request_path request_url cs_uri_stem uri "
    "url_path path url page",
    "query": "cs_uri_query query_string url_query args query",
    "status": "status sc_status status_code response_code response_status downstream_status "
    "edge_response_status http_status response code",
    "bytes": "body_bytes_sent bytes_sent sc_bytes response_body_bytes response_size downstream_content_size "
    "edge_response_bytes bytes size length",
    "referrer": "http_referer http_referrer cs_referer cs_referrer request_referer client_request_referer "
    "referer referrer",
    "agent": "http_user_agent cs_user_agent request_user_agent client_request_user_agent user_agent_original "
    "user_agent agent ua",
    "site": "x_host_header http_host cs_host request_host client_request_host server_name vhost url_domain "
    "authority host",
    "forwarded": "http_x_forwarded_for x_forwarded_for cs_x_forwarded_for request_x_forwarded_for "
    "forwarded_for xff http_cf_connecting_ip http_x_real_ip x_real_ip",
    "cookie": "http_cookie cs_cookie request_cookie cookie cookies",
}


class Parsed(NamedTuple):
    """Lines of one form. A line that could not be parsed has no time."""

    times: Integers
    fields: dict[str, Spans]
    """By role, and by `plain` name where the log has names."""
    other_messages: Integers | None = None
    """Those without a time that are some program's messages, and no damaged requests."""


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """
    >>> plain("cs(User-Agent)"), plain("@timestamp")
    ('csuseragent', 'timestamp')
    """
    return re.sub(r"[\W_]", "", name).lower()


_RANKS = {
    plain(name): (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())
}


def roles(names: list[str]) -> dict[str, str]:
    """The name that best fills each role. A nested one, like `request.method`, counts by its end.

    >>> roles(["host", "request.remote_ip", "timestamp", "time"])
    {'site': 'host', 'address': 'request.remote_ip', 'time': 'timestamp'}
    """
    best: dict[str, tuple[tuple[int, int], str]] = {}
    for name in names:
        parts = name.split(".")
        endings = (plain("".join(parts[skipped:])) for skipped in range(len(parts)))
        if known := next(filter(None, map(_RANKS.get, endings)), None):
            role, rank = known
            if role not in best or (rank, len(parts)) < best[role][0]:
                best[role] = (rank, len(parts)), name
    chosen = {role: name for role, (_, name) in best.items()}
    # Where nothing else names the client, "host" has its meaning in the Common Log Format.
    if "address" not in chosen and chosen.get("site") == "host":
        chosen["address"] = chosen.pop("site")
    return chosen
