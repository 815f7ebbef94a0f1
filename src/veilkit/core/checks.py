"""Checks of parameters, shared by the estimators."""

from collections.abc import Collection, Hashable
from numbers import Integral, Real
from typing import Any, TypeVar

from veilkit.core.errors import MethodError

Choice = TypeVar("Choice")


def whole(name: str, value: Any, least: int = 1, most: int | None = None) -> int:
    if not isinstance(value, Integral) or value < least or (most is not None and int(value) > most):
        bounds = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise MethodError(f"{name} must be a whole number {bounds}, not {value!r}")
    return int(value)


def between(name: str, value: Any, least: float = 0, most: float = 1) -> float:
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise MethodError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)


def positive(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < float("inf"):
        raise MethodError(f"{name} must be a number above 0, not {value!r}")
    return float(value)


def one_of(name: str, value: Choice, choices: Collection[object]) -> Choice:
    if not isinstance(value, Hashable) or value not in choices:
        raise MethodError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")
    return value


def is_share(value: Any) -> bool:
    return isinstance(value, float) and 0 < value <= 1


def count_or_share(name: str, value: Any, total: int, most: int | None = None) -> int:
    """
    >>> count_or_share("size", 0.1, 200), count_or_share("size", 5, 200)
    (20, 5)
    """
    return max(1, round(value * total)) if is_share(value) else whole(name, value, 1, most)
