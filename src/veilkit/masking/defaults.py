"""`veilkit.scan`, `mask` and `verify`: one shared `Veil` with the default settings."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from veilkit.core.finding import Finding
from veilkit.masking.policy import PolicySource
from veilkit.masking.veil import Veil

if TYPE_CHECKING:
    from veilkit.masking.verifying.verification import Verification

Data = TypeVar("Data")

default_veil = cache(Veil)


def scan(text: str) -> list[Finding]:
    """Find personal data with the default settings."""
    return default_veil().scan(text)


def mask(data: Data) -> Data:
    """Mask personal data with the default settings. What comes back has the type of what went in."""
    return default_veil().mask(data)


def verify(original: Any, masked: Any, policy: PolicySource = None) -> "Verification":
    """Check a masked copy against its original. Both are paths of files or folders, or tables."""
    return (default_veil() if policy is None else Veil(policy)).verify(original, masked)
