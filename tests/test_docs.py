"""Run the examples of each page, in order, in an empty folder.

A block whose first line is `# name.ext` is saved as that file. `pycon` blocks are doctests. In `console`
blocks each `$ command` must print what follows it, where `...` stands for anything. `sh` blocks are not run.
"""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    for folder in ("corpora", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    names = {}
    for language, body in re.findall(
        r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        if named := re.match(r"# ([\w./-]*\.\w+)\n", body):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(body[named.end() :], "utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                check_command(*re.split(r"(?<!\\)\n", step, maxsplit=1))


def check_command(line, expected):
    result = subprocess.run(
        ["bash", "-c", line], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False
    )
    assert doctest.OutputChecker().check_output(expected, result.stdout, FLAGS), f"$ {line}\n{result.stdout}"
    assert result.returncode < 2 or "error" in expected, f"$ {line}\n{result.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], name


def test_both_readmes_list_every_page_and_give_the_same_figures():
    figures = []
    for readme in ROOT.glob("README*.md"):
        text = readme.read_text("utf-8")
        assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in text] == []
        table = text.partition("| | veilkit |")[2].partition("\n\n")[0]
        figures.append(re.findall(r"\d+(?:[.,]\d+)*", table))
    assert figures[0] == figures[1] != []
