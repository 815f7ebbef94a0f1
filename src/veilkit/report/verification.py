"""The result of `verify`, for a person."""

from collections.abc import Iterator

from veilkit.core.hit import count_by_type
from veilkit.core.wording import by_type, counted, first_few, printable
from veilkit.masking.verifying.verification import Verification

_SHOWN_COLUMNS = 10


def fault_lines(result: Verification) -> Iterator[str]:
    for hit in result.left:
        where = f" {'on' if hit.is_on_page else 'in'} {hit.field}" if hit.field else ""
        yield printable(f"{hit.path}:{hit.line}: {hit.type} left{where}, {counted(hit.values, 'time')}")
    yield from map(printable, result.damage)


def summary_lines(result: Verification, every_column: bool) -> Iterator[str]:
    found = f"{counted(result.checked, 'personal value')} found in the original"
    yield (
        f"left {by_type(count_by_type(result.left))} of the {found}"
        if result.left
        else f"nothing is left of the {found}"
    )
    if result.damage:
        yield f"{counted(len(result.damage), 'count')} of files, rows, keys or joins changed"
    yield "a value that detection misses is missed here too, so read a sample of the copy"
    if result.unchanged:
        listed = first_few(result.unchanged, len(result.unchanged) if every_column else _SHOWN_COLUMNS)
        yield printable(f"unchanged, the likeliest to be personal first: {listed}")
