"""Pick the command, and turn every failure into a message and exit code 2."""

import argparse
import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from veilkit.cli.failures import describe
from veilkit.core.errors import VeilkitError
from veilkit.core.extras import require
from veilkit.core.garbage import OBJECTS_BETWEEN_COLLECTIONS
from veilkit.core.messages import complain
from veilkit.core.version import VERSION

ERROR = 2

COMMANDS = {
    "scan": "report where personal data is; exit 0 if there is none, 1 if there is",
    "mask": "replace personal data, and leave every other byte as it was",
    "verify": "check that a masked copy holds none of its original's personal values",
    "unmask": "bring back encrypted values, with the key that masked them",
    "keygen": "make a key for pseudonyms and encryption",
    "init": "write a policy for the columns of a data file",
    "rules": "list the rules, or check a pack against its examples",
    "risk": "measure how easily the rows of a table could be re-identified",
    "anonymize": "release a table in which each row hides among k",
    "normalize": "turn Chinese and English text into tokens",
    "sessions": "split web logs into visits",
    "clean": "profile a table, and mend duplicates, gaps and outliers",
    "reduce": "reduce a table's dimensions, attributes or rows",
    "compare": "cross-evaluate reducers with classifiers",
}
_EXTRAS_OF_COMMAND = {
    **dict.fromkeys(("risk", "anonymize", "sessions", "clean", "reduce", "compare"), ("analysis",)),
    "normalize": ("text",),
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    # The tagger's matrices are small: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if argv is None:
            _prepare_process()
        args = _parse(arguments)
        code: int = args.run(args)
        sys.stdout.flush()
        return code
    except SystemExit:
        raise
    except BrokenPipeError:
        pass  # the next program in the pipe, such as `head`, has stopped reading
    except BaseException as error:  # a Rust library's panic does not derive from Exception
        if sys.stderr:
            with suppress(OSError):
                complain(describe(error))
    if argv is None:
        _abandon_output()
    return ERROR


def _prepare_process() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python would search all of pandas for garbage as it exits
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    sys.unraisablehook = _unraisable
    if None in (sys.stdin, sys.stdout, sys.stderr):
        raise VeilkitError("standard input or output is closed; redirect it to /dev/null instead")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _interrupt(number: int, _: object) -> None:
    """Unwind, so that what is unfinished is removed. A second signal ends the process at once."""
    signal.signal(number, signal.SIG_DFL)
    raise KeyboardInterrupt


def _unraisable(event: "sys.UnraisableHookArgs") -> None:
    """Exit on a Ctrl-C in a finalizer or a callback, where Python would print a traceback and go on."""
    if isinstance(event.exc_value, KeyboardInterrupt):
        try:
            complain(describe(event.exc_value))
        finally:
            os._exit(ERROR)


def _abandon_output() -> None:
    """Discard output that cannot be written, or Python would print a traceback when it flushes at exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Raise a one-line error. The usage that argparse would print can push it off the screen."""
        raise VeilkitError(f"{message}; see `{self.prog} --help`")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _parser(arguments[0] if arguments else "")
    if not arguments:
        parser.exit(ERROR, parser.format_help())
    args, unknown = parser.parse_known_args(arguments)
    if unknown:
        hint = (
            "" if unknown[0].startswith("-") else " (a list is written A,B, and a name with spaces in quotes)"
        )
        args.parser.error(f"did not expect {' '.join(unknown)}{hint}")
    return args


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="veilkit",
        description="Make data safe to share and ready to analyse, in Chinese and English.",
        epilog="example: veilkit mask app.log -o safe.log. `veilkit COMMAND --help` has more.",
    )
    parser.add_argument("--version", action="version", version=f"veilkit {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        command.set_defaults(parser=command)
        if name == chosen:
            require(*_EXTRAS_OF_COMMAND.get(name, ()), needed_by=f"`veilkit {name}`")
            module = import_module(f"veilkit.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser
