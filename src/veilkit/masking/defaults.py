"""`veilkit.scan` and `veilkit.mask`: one shared `Veil` with the default settings."""

from functools import cache
from typing import TypeVar

from veilkit.core.finding import Finding
from veilkit.masking.veil import Veil

Data = TypeVar("Data")

default_veil = cache(Veil)


def scan(text: str) -> list[Finding]:
    """Find personal data with the default settings."""
    return default_veil().scan(text)


def mask(data: Data) -> Data:
    """Mask personal data with the default settings. What comes back has the type of what went in."""
    return default_veil().mask(data)
