"""The options that `veilkit reduce` and `veilkit compare` share."""

import argparse
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from veilkit.cli.table_options import COLUMNS, add_table_options, share, table_of
from veilkit.core.errors import InputError
from veilkit.core.messages import say
from veilkit.formats.streams import STDIO

if TYPE_CHECKING:
    from veilkit.reduce.table.inputs import Attributes


def add_attribute_options(parser: argparse.ArgumentParser, label_help: str, label_required: bool) -> None:
    add_table_options(parser)
    add = parser.add_argument
    add("--label", metavar="COLUMN", required=label_required, help=label_help)
    add("--columns", help="the attributes (default: all but identifiers)", **COLUMNS)
    add("--keep", default=[], help="columns to copy, which are not attributes", **COLUMNS)
    add("--one-hot", action="store_true", help="use columns of categories too, as 0 or 1 for each")
    add("-n", type=_amount, metavar="N", help="how much to keep: a count, or a share such as 0.9 or 90%%")
    add("-k", "--neighbors", type=int, metavar="K", help="for isomap and lle (default: 10)")


def attributes_of(args: argparse.Namespace) -> "Attributes":
    from veilkit.formats.sparse import read_matrix
    from veilkit.formats.tabular import output_format
    from veilkit.reduce.table.inputs import Attributes

    if not args.table.lower().endswith(".npz"):
        return Attributes(table_of(args), None, args.label, args.columns, args.keep, args.one_hot)
    output_format(args.output or STDIO)
    matrix = read_matrix(args.table)
    return Attributes(Attributes.rows_of(matrix, args.table), matrix, args.label, args.columns, args.keep)


@contextmanager
def plain_messages(data: "Attributes") -> Iterator[None]:
    """Print what was chosen for the user, and turn the numeric libraries' errors into ours."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        try:
            yield
        except MemoryError:
            raise InputError("is too large for this method in the memory there is", data.table.name) from None
        finally:
            for note in data.notes:
                say(f"{data.table.name}: {note}")
    lines = (
        str(one.message).strip().splitlines()[0] for one in caught if issubclass(one.category, UserWarning)
    )
    glyphs = "the plot lacks some characters; install a font such as Noto Sans CJK"
    for line in dict.fromkeys(glyphs if line.startswith("Glyph") else line for line in lines):
        say(f"warning: {line}")


def _amount(text: str) -> float:
    """
    >>> _amount("2"), _amount("0.9"), _amount("90%")
    (2, 0.9, 0.9)
    """
    try:
        return int(text) if text.isdecimal() else share(text)
    except ValueError:
        raise argparse.ArgumentTypeError("must be a count, or a share such as 0.9 or 90%") from None
