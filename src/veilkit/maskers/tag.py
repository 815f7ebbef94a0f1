"""The default for free text."""

from typing import ClassVar

from veilkit.maskers.protocol import Context


class Tag:
    """Replace a value by the name of its type.

    >>> Tag()("13800138000", Context("PHONE"))
    '<PHONE>'
    """

    hides_all: ClassVar[bool] = True

    def __call__(self, value: str, context: Context) -> str:
        return f"<{context.type}>"


tag = Tag()
"""Also what other maskers fall back on, for a value that they cannot read."""
