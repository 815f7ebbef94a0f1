"""Files that a team has accepted, each by the digest of all of it.

A digest of a value or a row could be reversed by trying every phone number, so there is none.
"""

import json
import re
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import PolicyError
from veilkit.formats.output.atomic import open_sink

BASELINE_FILE = ".veilkit-baseline.json"
BASELINE_VERSION = 1


class Baseline:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.digests: dict[str, str] = digests_in(path.read_bytes(), str(path)) if path.exists() else {}

    def accept(self, name: str, digest: str) -> None:
        self.digests[name] = digest

    def save(self) -> None:
        files = {name: {"sha256": digest} for name, digest in sorted(self.digests.items())}
        with open_sink(self.path) as sink:
            sink.write(json.dumps({"version": BASELINE_VERSION, "files": files}, indent=2).encode() + b"\n")


def digest_of(stream: BinaryIO) -> str:
    """SHA-256, with CRLF read as LF, since git rewrites line ends between machines."""
    from hashlib import sha256

    digest, held = sha256(), b""
    while block := stream.read(1 << 20):
        block = held + block
        held = b"\r" * block.endswith(b"\r")
        digest.update(block[: len(block) - len(held)].replace(b"\r\n", b"\n"))
    digest.update(held)
    return digest.hexdigest()


def digests_in(baseline: bytes, source: str) -> dict[str, str]:
    try:
        content = json.loads(baseline)
        if content["version"] != BASELINE_VERSION:
            raise PolicyError(
                f"this veilkit reads baselines of version {BASELINE_VERSION}; upgrade it", source
            )
        digests = {name: entry["sha256"] for name, entry in content["files"].items()}
        if all(re.fullmatch("[0-9a-f]{64}", digest) for digest in digests.values()):
            return digests
    except json.JSONDecodeError as error:
        raise PolicyError(
            f"is not valid JSON: {error.msg} (a merge conflict?)", source, error.lineno
        ) from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        pass
    raise PolicyError("is not a veilkit baseline", source)
