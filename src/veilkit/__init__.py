"""Make data safe to share and ready to analyse."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from veilkit.core.errors import InputError, OutputError, PolicyError, VeilkitError
from veilkit.core.finding import Finding
from veilkit.core.hit import Hit
from veilkit.core.version import VERSION

if TYPE_CHECKING:
    from veilkit.anonymity.anonymizing import anonymize
    from veilkit.anonymity.exposure import risk
    from veilkit.masking.defaults import mask, scan, verify
    from veilkit.masking.veil import Veil
    from veilkit.normalizing.tokens import normalize
    from veilkit.weblog.sessionizing import sessionize, sessions

__version__ = VERSION
__all__ = [
    "Finding",
    "Hit",
    "InputError",
    "OutputError",
    "PolicyError",
    "Veil",
    "VeilkitError",
    "anonymize",
    "mask",
    "normalize",
    "risk",
    "scan",
    "sessionize",
    "sessions",
    "verify",
]

# Imported on first use, so that each program pays only for what it calls.
_MODULE_OF = {
    "Veil": "masking.veil",
    "scan": "masking.defaults",
    "mask": "masking.defaults",
    "verify": "masking.defaults",
    "anonymize": "anonymity.anonymizing",
    "risk": "anonymity.exposure",
    "normalize": "normalizing.tokens",
    "sessions": "weblog.sessionizing",
    "sessionize": "weblog.sessionizing",
}
_SUBPACKAGES = ("clean", "encode", "hierarchy", "reduce", "text")


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"veilkit.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'veilkit' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"veilkit.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*__all__, *_SUBPACKAGES, "__version__"})
