"""Leave nothing in a value's place."""

from dataclasses import dataclass
from typing import ClassVar

from veilkit.maskers.protocol import Context


@dataclass(frozen=True)
class Remove:
    hides_all: ClassVar[bool] = True

    def __call__(self, value: str, context: Context) -> str:
        return ""
