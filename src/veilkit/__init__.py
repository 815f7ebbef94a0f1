"""Make data safe to share and ready to analyse."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from veilkit.core.errors import InputError, OutputError, PolicyError, VeilkitError
from veilkit.core.finding import Finding
from veilkit.core.hit import Hit

if TYPE_CHECKING:
    from veilkit.engine.analysis.normalizing import normalize
    from veilkit.engine.analysis.sessionizing import sessionize, sessions
    from veilkit.engine.defaults import mask, scan
    from veilkit.engine.release.anonymizing import anonymize
    from veilkit.engine.release.exposure import risk
    from veilkit.engine.veil import Veil

__version__ = "0.1.0"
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
]

# Imported on first use, so that each program pays only for what it calls.
_ENGINE_MODULES = {
    "Veil": "veil",
    "scan": "defaults",
    "mask": "defaults",
    "anonymize": "release.anonymizing",
    "risk": "release.exposure",
    "normalize": "analysis.normalizing",
    "sessions": "analysis.sessionizing",
    "sessionize": "analysis.sessionizing",
}


_SUBPACKAGES = ("clean", "encode", "hierarchy", "reduce", "text")


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"veilkit.{name}")
    if name not in _ENGINE_MODULES:
        raise AttributeError(f"module 'veilkit' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"veilkit.engine.{_ENGINE_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*__all__, *_SUBPACKAGES, "__version__"})
