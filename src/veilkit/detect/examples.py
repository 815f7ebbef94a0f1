"""Values that standards reserve for examples and tests, and which are therefore nobody's."""

import re

from veilkit.core.checksums import compact
from veilkit.entities import Comparison, entity
from veilkit.text.folding import fold


def is_example(value: str, type: str) -> bool:
    """
    >>> is_example("ana@example.org", "EMAIL"), is_example("ana@fernway.org", "EMAIL")
    (True, False)
    """
    declaration = entity(type)
    if not declaration.examples:
        return False
    if declaration.comparison in (Comparison.LETTERS_AND_DIGITS, Comparison.PHONE_NUMBER):
        value = compact(value)
    elif "%" in value:
        value = fold(value).text
    return bool(re.fullmatch(declaration.examples, value.strip()))
