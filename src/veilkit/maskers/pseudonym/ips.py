"""A public address becomes another public one, and a private or special one stays in its range."""

from ipaddress import ip_network

from veilkit.maskers.ip_addresses import read_ip
from veilkit.maskers.pseudonym.permutation import Permutation, walk

SPECIAL_RANGES = dict.fromkeys(
    """
    0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 224.0.0.0/3
    ::/96 fc00::/7 fe80::/64 ff00::/8 2000::/3
    """.split()  # noqa: SIM905 - a list literal would take a line a word
)
"""Each is nobody's, and is its own pseudonym."""
_RANGES = {
    bits: [
        (int(network.network_address) >> (bits - network.prefixlen), bits - network.prefixlen)
        for network in map(ip_network, SPECIAL_RANGES)
        if network.max_prefixlen == bits
    ]
    for bits in (32, 128)
}


def ip(text: str, permutation: Permutation) -> str | None:
    address = read_ip(text)
    if address is None:
        return None
    prefix, free = home = _range(address.number, address.bits)
    zeros = min(address.host_bits, free)
    base, size, tweak = prefix << free, 1 << (free - zeros), f"ip{prefix}"

    def accept(number: int) -> bool:
        is_network = address._replace(number=number).host_bits if address.after else 0
        return _range(number, address.bits) == home and is_network == address.host_bits

    def step(number: int) -> int:
        return base + (permutation.below(size, tweak)((number - base) >> zeros) << zeros)

    return address.rewrite(walk(step, address.number, accept))


def _range(number: int, bits: int) -> tuple[int, int]:
    """The leading bits that stay, and how many follow them."""
    for prefix, free in _RANGES[bits]:
        if number >> free == prefix:
            return prefix, free
    return 0, bits
