import hashlib
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


def found(command, *arguments):
    report = json.loads(command("scan", *arguments, "--format", "json").stdout)
    return sorted({finding["path"] for finding in report["findings"]})


def test_staged_reads_the_index_not_the_work_tree(command, git, customers, monkeypatch):
    Path("sub").mkdir()
    Path("客户.csv").write_text(customers(2))
    Path("clean.log").write_text("nothing")
    git("add", ".")
    Path("客户.csv").write_text("emptied")
    Path("clean.log").write_text("13907310042")
    assert found(command, "--staged") == ["客户.csv"]
    monkeypatch.chdir("sub")
    assert found(command, "--staged") == [str(Path("../客户.csv"))]


def test_a_range_shows_what_was_removed_again_and_what_a_merge_added(command, git, commit, customers):
    commit("old.csv", customers(2))
    git("switch", "-c", "work")
    commit("gone.csv", customers(3))
    git("rm", "gone.csv")
    commit("a.txt", "a")
    git("switch", "main")
    commit("theirs.csv", customers(4))
    git("switch", "work")
    git("merge", "--no-commit", "main")
    commit("merged.csv", customers(5))
    assert found(command, "--commits", "main..work") == ["gone.csv", "merged.csv"]
    for mistake in (["--commits", "no..such"], ["--commits", ""], ["--staged", "typo.cvs"]):
        assert command("scan", *mistake).returncode == 2


def test_a_folder_scan_follows_gitignore_but_not_for_tracked_or_named_paths(command, git, customers):
    Path(".gitignore").write_text("*.csv\nbuild/\n")
    Path("build").mkdir()
    for name in ("ignored.csv", "forced.csv", "build/out.csv"):
        Path(name).write_text(customers(2))
    git("add", "--force", "forced.csv")
    assert found(command, ".") == ["forced.csv"]
    assert found(command, "ignored.csv", "build") == [str(Path("build/out.csv")), "ignored.csv"]


def test_gitignore_holds_outside_a_repository_too(command, customers):
    Path(".gitignore").write_text("ignored.csv\n")
    for name in ("ignored.csv", "kept.csv"):
        Path(name).write_text(customers(2))
    assert found(command, ".") == ["kept.csv"]
    assert command("scan", "--staged").returncode == 2


@pytest.fixture
def commit(git):
    def run(name, text):
        Path(name).write_text(text)
        git("add", ".")
        git("commit", "-m", name)
        return git("rev-parse", "HEAD").stdout.strip()

    return run


@pytest.fixture
def push(git, tmp_path_factory, monkeypatch):
    """A real push to an empty remote, through pre-commit and the published hook's settings."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    hook |= {"language": "system", "additional_dependencies": []}
    Path(".pre-commit-config.yaml").write_text(json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}))
    subprocess.run(["pre-commit", "install", "--hook-type", "pre-push"], check=True, capture_output=True)
    git("init", "--bare", remote := str(tmp_path_factory.mktemp("remote")))
    git("remote", "add", "origin", remote)
    return lambda *arguments: git("push", "origin", *arguments, check=False)


def test_a_push_is_judged_by_its_commits_and_not_by_the_work_tree(push, commit, git, customers):
    commit("early.csv", customers(2))
    commit("early.csv", "id\n1\n")
    assert "early.csv:2: PHONE" in push("main").stdout
    assert push("main", "--no-verify").returncode == 0

    git("switch", "-c", "work")
    commit("gone.csv", customers(3))
    git("rm", "gone.csv")
    git("commit", "-m", "Remove it")
    git("switch", "main")
    assert "gone.csv:2: PHONE" in push("work").stdout

    commit("notes.txt", "harmless")
    Path("notes.txt").write_text("call 13907310042")
    assert push("main").returncode == 0


def test_a_commit_hook_with_no_files_reads_nothing(command):
    assert command("scan", "--pre-commit").returncode == 0


def test_each_version_of_a_masked_file_passes_by_the_baseline_of_its_commit(command, commit, customers):
    start = commit("notes.txt", "first")
    for count in (3, 4):
        Path("users.csv").write_text(customers(count))
        command("mask", "--accept", "--in-place", "users.csv")
        commit("notes.txt", f"{count} users")
    assert found(command, "--commits", f"{start}..") == []
    commit("users.csv", customers(5))
    assert found(command, "--commits", f"{start}..") == ["users.csv"]


def test_a_file_in_git_lfs_is_read_from_the_clone_or_is_an_error(command, commit, customers):
    content = customers(2).encode()
    digest = hashlib.sha256(content).hexdigest()
    commit(
        "big.csv", f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(content)}\n"
    )
    assert command("scan", "--commits", "HEAD").returncode == 2
    stored = Path(".git/lfs/objects", digest[:2], digest[2:4], digest)
    stored.parent.mkdir(parents=True)
    stored.write_bytes(content)
    assert found(command, "--commits", "HEAD") == ["big.csv"]


@pytest.mark.skipif(not os.environ.get("CI"), reason="installs the last commit afresh; set CI=true to run it")
def test_the_whole_loop_under_the_real_pre_commit(git, customers, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    revision = git("-C", str(ROOT), "rev-parse", "HEAD").stdout.strip()
    config = {"repos": [{"repo": ROOT.as_uri(), "rev": revision, "hooks": [{"id": "veilkit"}]}]}
    Path(".pre-commit-config.yaml").write_text(json.dumps(config))
    subprocess.run(["pre-commit", "install"], check=True, capture_output=True)

    def commit():
        git("add", ".")
        return git("commit", "-m", "Add data", check=False)

    (path := Path("customers.csv")).write_text(customers(50), "utf-16")
    blocked = commit()
    assert blocked.returncode == 1
    (advice,) = [line for line in blocked.stderr.splitlines() if "veilkit mask" in line]
    subprocess.run(shlex.split(advice), check=True)
    assert commit().returncode == 0
    path.write_text(path.read_text("utf-16") + customers(1, first=99), "utf-16")
    assert "PHONE in column" in commit().stderr
