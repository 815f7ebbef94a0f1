"""What the user is told of an exception that ended a command."""

import errno
import os
import re

from veilkit.core.errors import VeilkitError

# How the loader, the thread library and C++ say that they got no memory.
_NO_MEMORY = re.compile(
    "failed to map segment|cannot map zero-fill|[Cc]annot allocate memory|can't start new thread|bad_alloc"
)


def describe(error: BaseException) -> str:
    if isinstance(error, VeilkitError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    if _lacks_memory(error):
        return "out of memory; allow more, or give less input or fewer --jobs at a time"
    if isinstance(error, OSError):
        cause = error.strerror or type(error).__name__
        return str(VeilkitError(cause, error.filename and str(error.filename)))
    return _unexpected(error)


def _lacks_memory(error: BaseException | None) -> bool:
    """True if memory ran out, even where a library wrapped that in an error of its own."""
    while error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if isinstance(error, ImportError | OSError | RuntimeError) and _NO_MEMORY.search(str(error)):
            return True
        error = error.__context__
    return False


def _unexpected(error: BaseException) -> str:
    """Describe an error by its kind and place only, since its message may quote the data."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if "veilkit" in frame.filename), frames[-1])
    place = f"{frame.filename.rpartition('veilkit' + os.sep)[2]}:{frame.lineno}"
    return f"unexpected {type(error).__name__} at {place}; please report this"
