"""Read an IP address, with its prefix length if it has one, and write another like it."""

import re
from ipaddress import IPv6Address
from socket import AF_INET, AF_INET6, inet_ntoa, inet_pton
from typing import NamedTuple

# Systems disagree on the meaning of a leading zero in IPv4.
_WRITTEN = re.compile(r"(?!(?:.*\.)?0[0-9]+(?:\.|/|$))([0-9A-Fa-f:.]{2,45})(/[0-9]{1,3})?")
_MAPPED = bytes(10) + b"\xff\xff"


class WrittenIp(NamedTuple):
    number: int
    bits: int
    """32 or 128."""
    before: str
    after: str

    @property
    def host_bits(self) -> int:
        """How many low bits must stay zero: 16 in the network 10.1.0.0/16, as a `cidr` column demands."""
        bits = self.bits - int(self.after[1:]) if self.after and not self.before else 0
        return bits if bits > 0 and self.number % (1 << bits) == 0 else 0

    def rewrite(self, number: int) -> str:
        packed = (number >> self.host_bits << self.host_bits).to_bytes(self.bits // 8)
        return self.before + (inet_ntoa(packed) if self.bits == 32 else str(IPv6Address(packed))) + self.after


def read_ip(text: str) -> WrittenIp | None:
    """An IPv4 address inside an IPv6 one is read as IPv4.

    >>> read_ip("::ffff:10.0.0.1").rewrite(1), read_ip("10.1.0.0/16").rewrite(0x0A020304)
    ('::ffff:0.0.0.1', '10.2.0.0/16')
    """
    found = _WRITTEN.fullmatch(text)
    if found is None:
        return None
    try:
        packed = inet_pton(AF_INET6 if ":" in text else AF_INET, found[1])
    except OSError:
        return None
    before, packed = ("::ffff:", packed[12:]) if packed.startswith(_MAPPED) else ("", packed)
    return WrittenIp(int.from_bytes(packed), 8 * len(packed), before, found[2] or "")
