"""Errors that a user can act on. Their messages name a place and a cause, never a value or a key."""


class VeilkitError(Exception):
    """The base of our errors: the command line prints its message and exits with 2."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        place = [self.source, self.line and f"line {self.line}"]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


class InputError(VeilkitError):
    """Data could not be read whole, so nothing may be said about it."""


class OutputError(VeilkitError):
    """A result could not be written."""


class PolicyError(VeilkitError):
    """A policy, rule pack, word list or key is wrong."""


class MissingExtraError(PolicyError, ImportError):
    """A library that a plain install leaves out is needed.

    It is no `InputError`, so nothing can take the file for a damaged one and pass over it.
    """


class MethodError(VeilkitError, ValueError):
    """A parameter is wrong, or the data does not allow the method. scikit-learn expects a ValueError."""
