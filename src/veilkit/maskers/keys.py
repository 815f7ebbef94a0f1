"""Where the key comes from, and the separate keys that are derived from it."""

import os
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from veilkit.core.errors import PolicyError
from veilkit.core.messages import say

VARIABLE = "VEILKIT_KEY"
_PREFIX = "vk1_"
_ADVICE = "make one with `veilkit keygen`"
_MAX_KEY_BYTES = 4096
_KEY_FILE_BYTES = 100
_PHRASE = rb"(?:[A-Z][a-z]++|[a-z]{3,}+|[A-Z]{3,}+|[A-Za-z]{1,2}+(?![A-Za-z0-9])|[0-9]++|[ -/:-@_])*+"


class Keys:
    """Holds `key`, or the key in `file`, in VEILKIT_KEY or in the config folder, in that order.

    The last two are not looked at until a masker needs a key, or until this object is pickled: a copy
    on another machine must carry the key, or it would make its own.
    """

    file: str | os.PathLike[str] | None = None

    def __init__(self, key: str | bytes | None = None, file: str | os.PathLike[str] | None = None) -> None:
        self._variable = os.environ.get(VARIABLE)
        self._failure: PolicyError | None = None
        self._key: bytes | None = None
        if key is not None:
            self._key = _checked(key, None)
        elif file is not None:
            self._key, self.file = _read(Path(file)), file

    def derive(self, purpose: str, size: int = 32) -> bytes:
        """A key of up to 64 bytes that says nothing about those for other purposes."""
        import hmac

        return hmac.digest(self.load(), f"veilkit/1/{purpose}".encode(), "sha512")[:size]

    def load(self, create: bool = True) -> bytes:
        if self._failure:
            raise self._failure
        if self._key is None:
            self._key = _stored(create) if self._variable is None else _checked(self._variable, VARIABLE)
        return self._key

    def __getstate__(self) -> dict[str, Any]:
        from multiprocessing.context import get_spawning_popen

        # A process that we start sees the same config folder, so it can make the key if it ever needs one.
        is_for_child = get_spawning_popen() is not None
        try:
            return {"_key": self.load(create=not is_for_child), "_failure": None}
        except PolicyError as error:
            if is_for_child:
                return vars(self)
            # The copy may never need a key, so only its use of one fails.
            return {"_key": None, "_failure": error}

    def __repr__(self) -> str:
        return "Keys(...)"


def generate_key() -> str:
    return _PREFIX + os.urandom(32).hex()


def is_key_file(path: Path) -> bool:
    """True for a small file that holds a key from `veilkit keygen`."""
    try:
        small = path.is_file() and path.stat().st_size < _KEY_FILE_BYTES
        return small and re.search(f"{_PREFIX}[0-9a-f]{{64}}".encode(), path.read_bytes()) is not None
    except OSError:
        return False


def write_new_key(path: Path) -> None:
    """Only its owner can read the file. It appears whole, and raises FileExistsError if one is there."""
    import tempfile

    descriptor, draft = tempfile.mkstemp(prefix=".veilkit-", dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as stream:
            stream.write(generate_key() + "\n")
            stream.flush()
            os.fsync(descriptor)
        # Unlike a rename, a link cannot replace the key of a process that got there first.
        os.link(draft, path)
    finally:
        Path(draft).unlink()


def _stored(create: bool) -> bytes:
    from platformdirs import user_config_path

    path = user_config_path("veilkit", appauthor=False) / "key"
    try:
        if not path.exists():
            if not create:
                raise PolicyError(
                    f"the key that masked this data is needed: set {VARIABLE} or pass --key-file"
                )
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_new_key(path)
            say(f"made a key in {path}; keep it secret, and keep a copy")
    except OSError as error:
        if not (isinstance(error, FileExistsError) and path.exists()):
            cause = f"a key cannot be stored here ({error.strerror}); {_ADVICE} and set {VARIABLE}"
            raise PolicyError(cause, str(path)) from None
    return _read(path)


def _read(path: Path) -> bytes:
    # A key given by mistake in place of its file's name must not reach a log.
    source = "the key file" if _PREFIX in str(path) else str(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(_MAX_KEY_BYTES + 1)
    except OSError as error:
        raise PolicyError(f"cannot be read: {error.strerror}", source) from None
    # PowerShell's `>` writes UTF-16.
    if content.startswith((b"\xff\xfe", b"\xfe\xff")) and _PREFIX in content.decode("utf-16", "replace"):
        return _checked(content.decode("utf-16", "replace"), source)
    return _checked(content, source)


def _checked(key: str | bytes, source: str | None) -> bytes:
    material = key.encode("utf-8", "surrogateescape") if isinstance(key, str) else bytes(memoryview(key))
    text = re.fullmatch(rb"(?:\xef\xbb\xbf)?([ -~\t\r\n]*)", material)
    is_text = bool(text) or isinstance(key, str)
    if is_text:
        material = (text[1] if text else material).strip()
    if fault := _fault(material, shortest=32 if is_text else 16):
        raise PolicyError(f"the key {fault}; {_ADVICE}", source)
    return material


def _fault(key: bytes, shortest: int) -> str | None:
    if len(key) < shortest:
        return "is too short" if key else "is empty"
    if len(key) > _MAX_KEY_BYTES:
        return "is too long to be one"
    if key.startswith(_PREFIX.encode()) and not re.fullmatch(rb"[0-9a-f]{64}", key[len(_PREFIX) :]):
        return "was not copied whole and unchanged"
    # Count the distinct pairs of neighbouring bytes, leaving out runs such as `aaa` and `12345`. A random key
    # has many. A key made only of words and numbers is refused too, since a word list would find it.
    distinct_pairs = {pair for pair in pairwise(key) if abs(pair[0] - pair[1]) > 1}
    is_phrase = re.fullmatch(_PHRASE, key)
    return "is easy to guess" if len(distinct_pairs) < 11 or is_phrase else None
