import subprocess

import pytest


@pytest.fixture
def git(command, monkeypatch):
    """An empty repository in the folder where `command` runs."""
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")

    def run(*arguments, check=True):
        return subprocess.run(["git", *arguments], capture_output=True, text=True, check=check)

    run("init", "--initial-branch=main")
    return run


@pytest.fixture
def customers():
    def rows(count, first=0):
        numbers = range(first, first + count)
        return "".join(f"{n},139{n * 7919 % 10**8:08},lin.yao{n * 31}@fernway.org\n" for n in numbers)

    return lambda count, first=0: ("" if first else "id,phone,email\n") + rows(count, first)
