import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parent.parent
MOST_MEGABYTES = 200
IMPORT_EVERYTHING = """
import importlib, pkgutil, veilkit
for module in pkgutil.walk_packages(veilkit.__path__, "veilkit."):
    try:
        importlib.import_module(module.name)
    except ModuleNotFoundError as error:
        assert error.name in ("nltk", "polars", "pyspark", "spacy", "torch", "transformers"), error
"""


@pytest.mark.skipif(not os.environ.get("CI"), reason="builds and installs a wheel; set CI=true to run it")
def test_a_plain_install_is_small_and_masks_outside_the_checkout(tmp_path):
    def run(*command, code=0):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", str(ROOT))
    (wheel,) = tmp_path.glob("veilkit-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith((".pkl", ".pyc"))]
    run(sys.executable, "-m", "venv", "fresh")
    run("fresh/bin/pip", "install", wheel.name)
    assert int(run("du", "-sk", "fresh").split()[0]) * 1024 < MOST_MEGABYTES * 10**6

    (tmp_path / "in.txt").write_text("昨天刘晓燕把合同交给了陈志强，电话13800138000", "utf-8")
    assert run("fresh/bin/veilkit", "mask", "in.txt") == "昨天<PERSON>把合同交给了<PERSON>，电话<PHONE>"
    shutil.copytree(ROOT / "tests/formats/sql", tmp_path / "in", ignore=shutil.ignore_patterns("*.py", "_*"))
    table = pa.table({"name": ["Ingrid Okoye"], "phone": ["13907310042"]})
    table.to_pandas().to_csv(tmp_path / "in/people.csv")
    table.to_pandas().to_json(tmp_path / "in/people.json", orient="records")
    table.to_pandas().to_excel(tmp_path / "in/people.xlsx")
    run("fresh/bin/veilkit", "mask", "in", "-o", "out")

    pq.write_table(table, tmp_path / "people.parquet")
    run(
        *shlex.split(
            run("fresh/bin/veilkit", "scan", "people.parquet", code=2).split("run: ")[1].split("\n")[0]
        )
    )
    run("fresh/bin/veilkit", "scan", "people.parquet", code=1)

    # A module that imports something undeclared would work beside the test tools, and fail here.
    run("fresh/bin/pip", "install", "--no-compile", f"{wheel.name}[all]")
    run("fresh/bin/python", "-c", IMPORT_EVERYTHING)
