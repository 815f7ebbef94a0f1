"""Each feature from files to Parquet, by the command and on Spark, and their rates per core.

    python benchmarks/spark.py [--rows 1000000] [--master 'local[1]'] [--inputs FOLDER] [FEATURE ...]

Times are CPU time: for Spark, that of the driver, the JVM and every worker together. Linux only.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from calls import QI
from overall import heading, input_file, show
from timing import VEILKIT, on_one_core_with_a_new_key, run

import veilkit

SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "4",
}
# The input, the command, and the same on Spark.
FEATURES = {
    "mask": ("members.parquet", "mask", lambda read, path: veilkit.mask(read.parquet(path))),
    "normalize": ("tickets.txt", "normalize", lambda read, path: veilkit.normalize(read.text(path))),
    "sessions": ("access.log", "sessions", lambda read, path: veilkit.sessions(read.text(path))),
    "anonymize": (
        "survey.parquet",
        f"anonymize --qi {','.join(QI)} -k 10",
        lambda read, path: veilkit.anonymize(read.parquet(path), QI, k=10).table,
    ),
}


def family_seconds() -> float:
    """Of this process and all below it, living or dead."""
    parents, seconds = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        process = int(path.parent.name)
        parents[process] = int(fields[1])
        seconds[process] = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    def total(process: int) -> float:
        return seconds[process] + sum(total(child) for child, parent in parents.items() if parent == process)

    return total(os.getpid())


def check_equal(feature, by_command, by_spark):
    """A release is drawn at random, and the command writes tokens as text, so only their rows are counted."""
    import pyarrow.parquet as pq

    expected, found = pq.read_table(by_command), pq.read_table(by_spark)
    assert len(found) == len(expected), feature
    if feature in ("mask", "sessions"):
        order = "id" if feature == "mask" else "time"
        assert found.cast(expected.schema).sort_by(order).equals(expected.sort_by(order)), feature


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("features", nargs="*", default=list(FEATURES))
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--master", default="local[1]")
    parser.add_argument("--inputs", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    on_one_core_with_a_new_key()
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    from pyspark.sql import SparkSession

    start = family_seconds()
    spark = SparkSession.builder.master(args.master).config(map=SETTINGS).getOrCreate()
    spark.range(1).collect()
    heading("Feature", "Rows", "Command, s", "Spark, s", "Rate per core")
    show("starting Spark", "", "", f"{family_seconds() - start:.1f}", "")
    with tempfile.TemporaryDirectory() as out:
        for feature in args.features:
            name, command, on_spark = FEATURES[feature]
            source = input_file(args.inputs or Path(out), name, args.rows)
            by_command, by_spark = (f"{out}/{feature}-{way}.parquet" for way in ("command", "spark"))
            alone = run(*VEILKIT, *command.split(), source, "-o", by_command).cpu
            start = family_seconds()
            on_spark(spark.read, str(source)).write.parquet(by_spark)
            job = family_seconds() - start
            check_equal(feature, by_command, by_spark)
            show(f"`{feature}`", f"{args.rows:,}", f"{alone:.1f}", f"{job:.1f}", f"{alone / job:.2f}")
    spark.stop()


if __name__ == "__main__":
    main()
