"""Which binary columns are keys, and so must stay for the joins' sake."""

from veilkit.detect.columns.heading import heading_of
from veilkit.detect.columns.vocabulary import ends_in
from veilkit.formats.table import Cells, Column

_UUID_BYTES = 16
_MAX_KEY_BYTES = 32


def is_binary_key(column: Column, cells: Cells, declared: bool) -> bool:
    """A key that is itself personal, such as an enciphered phone number, does not count."""
    if heading_of(column).meaning.type:
        return False
    lengths = {len(cell) for cell in cells if cell}
    if declared or (ends_in(column.name, "keys") and max(lengths) <= _MAX_KEY_BYTES):
        return True
    return lengths == {_UUID_BYTES} and (
        column.width == _UUID_BYTES or heading_of(column).meaning.role == "people"
    )
