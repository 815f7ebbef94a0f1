"""Prefix-preserving addresses: Crypto-PAn (Xu, Fan, Ammar and Moon, 2002)."""

from dataclasses import dataclass
from functools import cached_property

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from veilkit.maskers.ip_addresses import read_ip
from veilkit.maskers.keyed import Keyed
from veilkit.maskers.protocol import Context
from veilkit.maskers.spelling import plain, respell
from veilkit.maskers.tag import tag

_TOP_BIT = b"0" * 128 + b"1" * 128


class CryptoPan:
    def __init__(self, key: bytes) -> None:
        self._cipher = Cipher(algorithms.AES(key[:16]), modes.ECB())
        pad = int.from_bytes(self._cipher.encryptor().update(key[16:]))
        self._blocks = [(~((1 << rest) - 1), pad % (1 << rest)) for rest in range(128, 0, -1)]

    def __call__(self, address: int, bits: int) -> int:
        """Each bit is flipped if the AES encryption of the bits before it starts with a 1."""
        aligned = address << (128 - bits)
        blocks = b"".join([(aligned & prefix | pad).to_bytes(16) for prefix, pad in self._blocks[:bits]])
        return address ^ int(self._cipher.encryptor().update(blocks)[::16].translate(_TOP_BIT), 2)


@dataclass(frozen=True)
class IpPrefix(Keyed):
    """Two addresses that share their first n bits share exactly n bits after masking too."""

    def __call__(self, value: str, context: Context) -> str:
        text = plain(value)
        address = read_ip(text)
        if address is None:
            return tag(value, context)
        return respell(address.rewrite(self._map(address.number, address.bits)), text, value)

    @cached_property
    def _map(self) -> CryptoPan:
        return CryptoPan(self.keys.derive("ip_prefix"))
