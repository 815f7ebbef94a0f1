"""What one run of a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

VEILKIT = [sys.executable, "-m", "veilkit"]


class Cost(NamedTuple):
    cpu: float
    """Seconds, with those of the processes that it started."""
    wall: float
    peak_mb: float
    """Never less than this process holds when it starts the command."""
    output: str


def run(*command, statuses=(0,), **options) -> Cost:
    """`options` go to Popen. Any other exit status raises, with the command's messages."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=output, stderr=messages, **options)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        output.seek(0)
        messages.seek(0)
        if os.waitstatus_to_exitcode(status) not in statuses:
            raise RuntimeError(f"{child.args} failed:\n{messages.read().decode()}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output.read().decode())


def on_one_core_with_a_new_key() -> None:
    """For this process, if it has not loaded NumPy yet, and for those that it starts."""
    os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
    os.environ["VEILKIT_KEY"] = f"vk1_{os.urandom(32).hex()}"
    os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""  # or Presidio's e-mail recogniser tries the network
