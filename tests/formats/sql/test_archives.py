"""pg_dump's custom, tar and directory archives, masked, must restore as its plain script does."""

import shutil
import subprocess
import tarfile
from hashlib import sha256
from pathlib import Path

import pytest

from veilkit import Veil
from veilkit.cli.main import main
from veilkit.core.errors import InputError

from .test_loading import PERSONAL

KEY = sha256(b"dumps").digest()
MORE = b"""SELECT lo_from_bytea(0, 'quyll');
CREATE TABLE inbox (email text) PARTITION BY HASH (email);
CREATE TABLE inbox0 PARTITION OF inbox FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE inbox1 PARTITION OF inbox FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO inbox SELECT 'quyll' || n || '@brill.net' FROM generate_series(1, 20) n;
"""


@pytest.fixture(scope="module")
def shop(postgresql):
    return postgresql.load(Path(__file__).with_name("shop.postgresql.sql").read_bytes() + MORE)


def restore(postgresql, *arguments):
    program = Path(postgresql.client("")[0]).with_name("pg_restore")
    return subprocess.run([program, "--exit-on-error", *arguments], capture_output=True, check=True).stdout


@pytest.mark.parametrize("options", ["-Fc", "-Fc -Z0 --inserts", "-Ft", "-Fd", "-Fd -Z0"])
def test_an_archive_restores(postgresql, shop, counts, tmp_path, monkeypatch, options):
    source, target = tmp_path / "shop", tmp_path / "safe"
    postgresql.dump(shop, "-f", str(source), *options.split())
    monkeypatch.setenv("VEILKIT_KEY", KEY.hex())
    assert main(["mask", str(source), "-o", str(target), "--no-ner"]) == 0
    assert not PERSONAL.findall(restore(postgresql, "-f", "-", target))
    assert not any(
        PERSONAL.findall(path.read_bytes()) for path in (target, *target.glob("*")) if path.is_file()
    )
    masked = postgresql.load(b"")
    restore(postgresql, *postgresql.login, "-d", masked, *["-j2"] * (options != "-Ft"), target)
    before, after = counts(postgresql, shop), counts(postgresql, masked)
    assert all(after[name] == count for name, count in before.items() if not name[-2].isdigit())


def test_rows_are_dropped_and_an_output_named_sql_is_a_script(postgresql, shop, tmp_path):
    postgresql.dump(shop, "-Fc", "-f", str(tmp_path / "a.dump"))
    veil = Veil({"tables": {"Customer": {"sample": "50%"}}}, key=KEY, ner=False)
    veil.mask_file(tmp_path / "a.dump", tmp_path / "b.dump")
    veil.mask_file(tmp_path / "a.dump", tmp_path / "b.sql")
    scripts = restore(postgresql, "-f", "-", tmp_path / "b.dump"), (tmp_path / "b.sql").read_bytes()
    query = 'SELECT id FROM "Customer" ORDER BY 1'
    one, other = (postgresql.query(postgresql.load(script), query) for script in scripts)
    assert one == other and 0 < len(one) < len(postgresql.query(shop, query))


@pytest.mark.parametrize("form", ["-Fc", "-Ft"])
def test_an_archive_that_is_cut_short_is_refused(postgresql, shop, tmp_path, form):
    whole, veil = postgresql.dump(shop, form), Veil(key=KEY, ner=False)
    end = whole.index(b"restore.sql\0") - 512 if form == "-Ft" else len(whole)
    for size in range(600, end, end // 12):
        (tmp_path / "a").write_bytes(whole[:size])
        with pytest.raises(InputError, match=r"cut short|truncated"):
            veil.mask_file(tmp_path / "a", tmp_path / "b")
    assert not (tmp_path / "b").exists()


def test_a_directory_inside_another_archive_is_refused(postgresql, shop, tmp_path):
    postgresql.dump(shop, "-Fd", "-f", str(tmp_path / "shop"))
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "shop" / "toc.dat", "shop/toc.dat")
    shutil.rmtree(tmp_path / "shop")
    with pytest.raises(InputError, match="unpack it first"):
        Veil(key=KEY, ner=False).mask_file(tmp_path / "a.tar", tmp_path / "b.tar")
