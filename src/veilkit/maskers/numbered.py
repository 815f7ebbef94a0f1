"""Tags that tell one document's values apart."""

from dataclasses import dataclass
from typing import ClassVar

from veilkit.maskers.identity import identity
from veilkit.maskers.protocol import Context


@dataclass(frozen=True)
class Numbered:
    """Number each type's values as they first appear.

    A column that cannot hold the tag gets the number alone.

    >>> context = Context("PHONE", numbers={})
    >>> [Numbered()(phone, context) for phone in ("13800138000", "13900139000", "+86 138 0013 8000")]
    ['<PHONE_1>', '<PHONE_2>', '<PHONE_1>']
    """

    hides_all: ClassVar[bool] = True

    def __call__(self, value: str, context: Context) -> str:
        if context.numbers is None:
            raise ValueError("a numbered tag needs a context with `numbers`")
        numbers = context.numbers.setdefault(context.type, {})
        number = numbers.setdefault(identity(value, context.type), len(numbers) + 1)
        tag = f"<{context.type}_{number}>"
        return str(number) if context.is_numeric or len(tag) > (context.width or len(tag)) else tag
