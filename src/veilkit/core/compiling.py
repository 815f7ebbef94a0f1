"""Compile a loop with numba, on its first use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiler(cache: bool = True, **options: Any) -> Callable[[Function], Function]:
    """A decorator that keeps the function's type. The machine code is cached on disk where it can be."""

    def compiled(function: Function) -> Function:
        try:
            return cast(Function, njit(cache=cache, **options)(function))
        except RuntimeError:  # neither the package's folder nor the user's cache can be written
            return cast(Function, njit(**options)(function))

    return compiled
