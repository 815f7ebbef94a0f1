"""The Common Log Format, and what Apache and nginx add before and after it. Each line is judged by itself."""

from datetime import tzinfo

from veilkit.weblog.addresses import FIRST_ADDRESS, PRIVATE_ADDRESS
from veilkit.weblog.fields import Parsed
from veilkit.weblog.spans import Spans, matches
from veilkit.weblog.times import read_times

_COMMON = (b" ", b" ", b" [", b'] "', b'" ', b" ", b" ")


def parse(lines: Spans, zone: tzinfo | None) -> Parsed:
    """`[site] address ident login [time] "request" status bytes ["referrer" "agent" ["extra"]] ...`"""
    first, second, login, time, request, status, size, rest = lines.split(*_COMMON, optional=True, lists=2)
    referrer, agent, tail = rest.after(b'"').split(b'" "', b'"')
    extra = tail.after(b' "').split(b'"')[0]

    parsed = size.found & (agent.found | ~rest.begins(b'"'))
    fields = {"address": first, "login": login}
    forwarded = extra.where(extra.found, tail.after(b" "))
    if (unusual := parsed & ~second.begins(b"-")).any():
        has_two_hosts = unusual & login.begins(b"- ")
        # More words than that are a prefix that we do not know, whose first word is no address.
        parsed &= ~unusual | has_two_hosts | ~login.split(b" ")[0].found
        fields = {
            "address": second.where(has_two_hosts, first),
            "login": login.after(b"- ").where(has_two_hosts, login),
        }
        forwarded = second.where(unusual & ~has_two_hosts, forwarded)  # in the place of the unused ident
        if has_two_hosts.any() and _is_forwarded(first.take(has_two_hosts), second.take(has_two_hosts)):
            forwarded = first.where(has_two_hosts, forwarded)
        elif has_two_hosts.any():
            fields["site"] = first.where(has_two_hosts)
    fields |= {"request": request, "status": status, "bytes": size, "referrer": referrer, "agent": agent}
    # After the agent, nginx puts the forwarded address and NCSA the cookies. Neither reads as the other.
    fields |= {"forwarded": forwarded, "cookie": extra}
    return Parsed(read_times(time.where(parsed), zone), fields)


def _is_forwarded(first: Spans, second: Spans) -> bool:
    """Whether two hosts are a forwarded client and its proxy, and not a site and its client."""
    firsts, seconds = first.distinct().dictionary, second.distinct().dictionary
    if not matches(firsts, rf"^$|{FIRST_ADDRESS}(,|$)").all():
        return False
    # If both are IP addresses, the side with more different ones is the clients.
    is_behind_proxy = matches(seconds, PRIVATE_ADDRESS).all() and not matches(firsts, PRIVATE_ADDRESS).all()
    return len(firsts) > len(seconds) or (bool(is_behind_proxy) and not matches(firsts, r"\.\d+:\d+$").any())
