"""The default logs of HAProxy, AWS load balancers and S3."""

from collections.abc import Iterator
from datetime import tzinfo
from functools import cache

import numpy as np
import pyarrow.compute as pc

from veilkit.weblog.fields import Parsed
from veilkit.weblog.format_string import FormatString
from veilkit.weblog.kernels import NO_TIME, Integers
from veilkit.weblog.spans import Spans

_CLASSIC_BALANCER = '$time_iso8601 $_ $client_socket $_ $_ $_ $_ $status $_ $_ $bytes_sent "$request"'
_FORMATS = {
    "ALB": f'$_ {_CLASSIC_BALANCER} "$http_user_agent"',
    "ELB": f'{_CLASSIC_BALANCER} "$http_user_agent"',
    "ELB before 2015": _CLASSIC_BALANCER,
    "S3": '$_ $server_name [$time_local] $remote_addr $remote_user $_ $_ $_ "$request" $status $_ '
    '$bytes_sent $_ $_ $_ "$http_referer" "$http_user_agent"',
    "HAProxy": '%{client_socket}e [%{%d/%b/%Y:%H:%M:%S}t.%{msec_frac}t] %f %f %f %s %O %f "%r"',
}


def parse(lines: Spans, zone: tzinfo | None) -> Iterator[tuple[Integers, Parsed]]:
    """For each format that some lines are in, their positions and their fields."""
    rows = np.arange(len(lines.starts))
    for name in _FORMATS:
        if not len(rows):
            return
        times, fields, _ = _format(name).parse(lines.take(rows), zone)
        if (fits := times != NO_TIME).any():
            fields = {role: spans.take(fits) for role, spans in fields.items()}
            yield rows[fits], Parsed(times[fits], _in_usual_form(fields))
            rows = rows[~fits]


@cache
def _format(name: str) -> FormatString:
    return FormatString(_FORMATS[name])


def _in_usual_form(fields: dict[str, Spans]) -> dict[str, Spans]:
    """These services write the client with its port, and the URL with its site."""
    if socket := fields.pop("clientsocket", None):
        fields["address"] = Spans.of(
            pc.replace_substring_regex(socket.distinct().dictionary_decode(), r":\d+$", "")
        )
    size = fields["bytes"]
    fields["bytes"] = size.after(b"+").where(size.begins(b"+"), size)  # HAProxy's `option logasap`
    target = fields["request"].split(b" ", b" HTTP/", optional=True)[1]
    site, path = target.where(~target.begins(b"/")).split(b"://", b"/")[1:]
    if site.found.any():
        fields["site"] = site.split(b":", optional=True)[0]
        fields["target"] = path._replace(starts=path.starts - 1).where(site.found, target)
    return fields
