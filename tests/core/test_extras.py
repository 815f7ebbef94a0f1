import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from veilkit.core.extras import _IMPORT_NAMES, EXTRAS

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
EXTRA_MODULES = sorted({_IMPORT_NAMES.get(name, name) for names in EXTRAS.values() for name in names})


def packages_of(extra):
    for requirement in PROJECT["optional-dependencies"][extra]:
        if included := re.fullmatch(r"veilkit\[(.*)\]", requirement):
            yield from (name for other in included[1].split(",") for name in packages_of(other))
        else:
            yield re.match(r"[\w.-]+", requirement)[0]


def in_plain_install(code, folder):
    """Run Python with every library of an extra out of reach."""
    script = f"import sys; sys.modules.update(dict.fromkeys({EXTRA_MODULES}))\n{code}"
    return subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, encoding="utf-8")


def test_the_install_command_names_the_packages_of_each_extra():
    declared = PROJECT["optional-dependencies"].keys() - {"all", "dev", "spark"}
    assert {extra: set(packages_of(extra)) for extra in declared} == {e: set(p) for e, p in EXTRAS.items()}


def test_all_has_everything_but_spark_and_the_back_ends():
    wanted = EXTRAS.keys() - {"huggingface", "nltk", "spacy"}
    assert set(packages_of("all")) == {name for extra in wanted for name in EXTRAS[extra]}


def test_a_feature_without_its_extra_gives_one_line_with_the_command(tmp_path):
    done = in_plain_install(
        """
import veilkit
from veilkit.cli.main import main
for command in ("risk", "anonymize", "normalize", "sessions", "clean", "reduce", "compare"):
    assert main([command, "table.csv"]) == 2
for use in (
    "veilkit.anonymize", "veilkit.risk", "veilkit.sessions", "veilkit.normalize('cats')",
    "from veilkit.reduce import PCA", "import veilkit.clean", "veilkit.encode",
    "from veilkit.text import Vectorizer", "veilkit.text.lemmatize('cats')",
    "import veilkit.integrations.sklearn",
):
    try:
        exec(use)
    except veilkit.VeilkitError as error:
        print(error, file=sys.stderr)
""",
        tmp_path,
    )
    lines = done.stderr.splitlines()
    assert len(lines) == 17, done.stderr
    assert all(re.search(r"needs veilkit\[[\w,]+\]; run: .*pip install .*\w$", line) for line in lines)


@pytest.mark.parametrize("name", ["people.parquet", "people.zip", "people.bin"])
def test_a_file_that_needs_a_missing_extra_is_never_clean_or_copied(name, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    pq.write_table(pa.table({"phone": ["13907310042"]}), tmp_path / "table")
    if name.endswith(".zip"):
        with zipfile.ZipFile(folder / name, "w") as archive:
            archive.write(tmp_path / "table", "people.parquet")
    else:
        (tmp_path / "table").rename(folder / name)
    (folder / "staff.csv").write_text("id,name,phone\n1,Ingrid Okoye,15807310077\n")
    done = in_plain_install(
        "from veilkit.cli.main import main\nprint(main(['scan', 'in']), main(['mask', 'in', '-o', 'out']))",
        tmp_path,
    )
    assert "staff.csv:2: PHONE" in done.stdout and done.stdout.endswith("2 2\n")
    assert len(re.findall(rf"{name}: .*veilkit\[parquet\]; run: .* pyarrow\n", done.stderr)) == 2
    assert (tmp_path / "out/staff.csv").exists() and not (tmp_path / "out" / name).exists()
