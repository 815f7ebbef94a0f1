"""The commit hook beside detect-secrets, on one core and by CPU time.

pip install . detect-secrets
python benchmarks/hook.py [SOURCE_TREE ...]   # with trees: list the files that are blocked in them
"""

import argparse
import json
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import chdir
from pathlib import Path

from timing import VEILKIT, run

MODULES = [
    "argparse",
    "calendar",
    "configparser",
    "csv",
    "ftplib",
    "getpass",
    "netrc",
    "shlex",
    "smtplib",
    "uuid",
]


def speed(folder):
    library = Path(sysconfig.get_path("stdlib"))
    sources = [library / f"{name}.py" for name in MODULES]
    detect_secrets = Path(sys.executable).with_name("detect-secrets-hook")
    subprocess.run(["git", "init", "--quiet"], check=True)
    for name, command in {"veilkit": [*VEILKIT, "scan"], "detect-secrets": [detect_secrets]}.items():
        median = sorted(run(*command, *sources, statuses=(0, 1)).cpu for _ in range(7))[3]
        print(f"ten source files, {name}: {median:.2f} s")

    with (dump := folder / "shop.sql").open("w", encoding="utf-8") as file:
        file.write(
            "CREATE TABLE customer (id int, name varchar(40), phone varchar(20), email varchar(80));\n"
        )
        file.write(
            "CREATE TABLE sale (id int, customer_id int, sku varchar(20), total decimal(9,2), at datetime);\n"
        )
        for first in range(0, 50_000, 1000):
            rows = (
                f"({n},'林瑶',{13900000000 + n * 7},'c{n}@fernway.org')" for n in range(first, first + 1000)
            )
            file.write(f"INSERT INTO customer VALUES {','.join(rows)};\n")
        while file.tell() < 100e6:
            first += 1000
            rows = (
                f"({n},{n % 50_000},'SKU-{n * 31 % 9973}',{n % 997}.50,"
                f"'2026-03-{n % 28 + 1:02} 10:{n % 60:02}:00')"
                for n in range(first, first + 1000)
            )
            file.write(f"INSERT INTO sale VALUES {','.join(rows)};\n")
    print(f"a 100 MB dump with 50,000 customers: {run(*VEILKIT, 'scan', dump, statuses=(1,)).cpu:.1f} s")


def false_alarms(tree):
    result = subprocess.run(
        [*VEILKIT, "scan", ".", "--format", "json"], cwd=tree, capture_output=True, check=False
    )
    report = json.loads(result.stdout)
    blocked = {finding["path"]: finding["type"] for finding in report["findings"]}
    blocked |= {error["path"]: "unreadable" for error in report["errors"]}
    print(f"{tree.name}: {len(blocked)} of {report['files']} files")
    for path, why in blocked.items():
        print(f"  {path}: {why}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="*", type=Path)
    trees = parser.parse_args().trees
    for tree in trees:
        false_alarms(tree)
    if not trees:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            speed(Path(folder))


if __name__ == "__main__":
    main()
