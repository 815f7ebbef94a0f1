"""A one-way keyed hash."""

import hmac
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from veilkit.maskers.identity import identity
from veilkit.maskers.keyed import Keyed
from veilkit.maskers.protocol import Context


@dataclass(frozen=True)
class Hash(Keyed):
    """The first `length` hex digits of an HMAC-SHA-256."""

    length: int = 32
    hides_all: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not 8 <= self.length <= 64:
            raise ValueError("length must be from 8 to 64")

    def __call__(self, value: str, context: Context) -> str:
        message = identity(value, context.type).encode("utf-8", "surrogatepass")
        return hmac.digest(self._key, message, "sha256").hex()[: self.length]

    @cached_property
    def _key(self) -> bytes:
        return self.keys.derive("hash")
