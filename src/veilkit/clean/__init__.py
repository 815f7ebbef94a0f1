"""Cleaning, integration, scaling and discretisation, as scikit-learn transformers over mixed tables.

They are imported on first use, since profiling a table needs none of them and scikit-learn loads slowly.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from veilkit.core.extras import require

require("analysis", needed_by="veilkit.clean")

if TYPE_CHECKING:
    from veilkit.clean.public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    is_module = find_spec(f"{__name__}.{name}")
    return import_module(f"{__name__}.{name}") if is_module else getattr(__getattr__("public"), name)


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
