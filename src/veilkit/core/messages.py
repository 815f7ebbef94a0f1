"""Tell the person at the terminal. Standard output is for data, so it all goes to standard error."""

import sys

from veilkit.core.wording import printable


def say(message: object) -> None:
    print(f"veilkit: {printable(message)}", file=sys.stderr)


def complain(message: object) -> None:
    say(f"error: {message}")
