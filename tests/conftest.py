import multiprocessing
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from veilkit import Veil
from veilkit.cli.main import main

# On the tests' small matrices more threads only spin, which on a busy machine takes ten times as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--start-method", help="how --jobs starts its workers; Windows and macOS use spawn")


def pytest_configure(config):
    multiprocessing.set_start_method(config.getoption("--start-method", None), force=True)


@pytest.fixture(autouse=True, scope="session")
def own_config_folder(tmp_path_factory):
    """No test may read or make the user's key, or reach the checkout through git's variables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)  # noqa: PTH120
        for name in ("VEILKIT_KEY", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def rules_only():
    return Veil(ner=False)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run `veilkit` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, code, *capsys.readouterr())

    return run
