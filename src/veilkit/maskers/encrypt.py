"""Tokens that the key turns back into their values."""

import re
from base64 import b32decode, b32encode
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from veilkit.core.errors import InputError
from veilkit.maskers.keys import Keys
from veilkit.maskers.protocol import Context

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

MARKER = "veil1-"
"""Starts every token, and names the format's version."""
# A token ends in "0", which Base32 never uses, so its end is clear even where a word follows at once.
TOKEN = re.compile(rf"{MARKER}([A-Z0-9_]*)-([a-z2-7]+)0")


class Encrypt:
    """AES-256-SIV (RFC 5297) of the value exactly as written, bound to its type.

    A token needs no escaping in a URL, JSON, CSV, SQL or HTML.
    """

    hides_all: ClassVar[bool] = True

    # Not a `Keyed` dataclass: every run imports this module, and `dataclasses` is slow to import.
    def __init__(self, keys: Keys) -> None:
        self.keys = keys

    def __reduce__(self) -> tuple[type["Encrypt"], tuple[Keys]]:
        return Encrypt, (self.keys,)

    def __call__(self, value: str, context: Context) -> str:
        label = re.sub(r"[^A-Z0-9_]", "_", context.type.upper())
        # The leading byte is there because older OpenSSL refuses an empty message.
        sealed = self._cipher.encrypt(
            b"\0" + value.encode("utf-8", "surrogatepass"), [f"{MARKER}{label}".encode()]
        )
        return f"{MARKER}{label}-{_base32(sealed)}0"

    def decrypt(self, token: str) -> str:
        from cryptography.exceptions import InvalidTag

        self.keys.load(create=False)
        found = TOKEN.fullmatch(token)
        if found is None:
            raise InputError("a token is cut short or altered")
        label, body = found.groups()
        try:
            sealed = b32decode(body + "=" * (-len(body) % 8), casefold=True)
            # Decoding ignores the last letter's spare bits, so compare the spelling to catch a change there.
            if _base32(sealed) == body:
                plain = self._cipher.decrypt(sealed, [f"{MARKER}{label}".encode()])
                return plain[1:].decode("utf-8", "surrogatepass")
        except (InvalidTag, ValueError):
            pass
        raise InputError("a token was altered, or made with another key")

    @cached_property
    def _cipher(self) -> "AESSIV":
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        return AESSIV(self.keys.derive("encrypt", 64))


def _base32(sealed: bytes) -> str:
    return b32encode(sealed).decode().rstrip("=").lower()
