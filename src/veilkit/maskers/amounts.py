"""Parse a number with its currency sign or unit, and write another number in the same layout."""

import re
from decimal import Decimal
from typing import NamedTuple

from veilkit.maskers.protocol import Context
from veilkit.maskers.spelling import plain

_WRITTEN = re.compile(
    r"(\s*+[$£€¥￥]?\s*+)"
    r"([-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,7}|[0-9]{1,24}|(?=\.[0-9]))(?:\.[0-9]{1,24})?(?:[eE][-+]?[0-9]{1,2})?)"
    r"(\s*+(?:%|岁|元)?\s*+)"
)


class WrittenAmount(NamedTuple):
    number: Decimal
    before: str
    after: str
    grouped: bool

    def rewrite(self, number: Decimal, context: Context) -> str:
        """Write `number` with as many decimals as the original, clamped to the column's range."""
        places = max(0, -int(self.number.as_tuple().exponent))
        if context.maximum is not None:
            number = max(Decimal(-context.maximum), min(number, Decimal(context.maximum)))
        elif context.kind == "decimal" and context.width is not None:
            largest = 10**context.width - Decimal(1).scaleb(-places)
            number = max(-largest, min(number, largest))
        return f"{self.before}{number:z{',' * self.grouped}.{places}f}{self.after}"


def read_amount(value: str) -> WrittenAmount | None:
    """
    >>> read_amount("$1,234.50").rewrite(Decimal(20000), Context("SALARY"))
    '$20,000.00'
    """
    found = _WRITTEN.fullmatch(plain(value))
    if found is None:
        return None
    return WrittenAmount(Decimal(found[2].replace(",", "")), found[1], found[3], "," in found[2])


def exact(number: float) -> Decimal:
    """The number as the policy wrote it, without the error of binary fractions."""
    return Decimal(str(number))
