"""Release real tables with only their quasi-identifiers and k, and count people and keys in the result.

    python benchmarks/releases.py FOLDER

FOLDER holds these CSV files of Rdatasets (github.com/vincentarelbundock/Rdatasets), each under its own name.
A table with several rows a person is released twice: the second time, that column has a meaningless name.
"""

import argparse
import warnings
from pathlib import Path

import pandas as pd

import veilkit

K = 5
# For each table: its quasi-identifiers, the column that really says whose a row is, and its other keys.
TABLES = {
    "survival/colon": ("age,sex", "id", ""),
    "survival/rhDNase": ("inst,entry.dt", "id", ""),
    "nlme/Orthodont": ("age,Sex", "Subject", ""),
    "MASS/epil": ("age", "subject", ""),
    "AER/PSID7682": ("gender,education,ethnicity,experience", "id", ""),
    "COUNT/rwm5yr": ("age,female,married,educ", "id", ""),
    "mosaicData/HELPrct": ("age,sex,racegrp", None, "id"),
    "mosaicData/Gestation": ("age,race,ht,wt.1", None, "id"),
    "medicaldata/opt": ("Age,Black,Education", None, "PID"),
    "openintro/ncbirths": ("mage,marital,whitemom", None, ""),
    "survival/flchain": ("age,sex", None, ""),
    "MASS/Aids2": ("age,sex,state", None, ""),
    "MASS/birthwt": ("age,race,lwt", None, ""),
}


def judge(label, table, qi, person, keys):
    release = veilkit.anonymize(table, qi, K, effort="low").table
    people = (table[person] if person else table.index.to_series())[release.index]
    fewest = people.groupby([release[name] for name in qi], dropna=False).nunique().min()
    left = [name for name in (table.columns[0], person, *keys) if name in release]
    print(f"{label:32} fewest people in a class {fewest:3}; keys released: {', '.join(left) or 'none'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    warnings.simplefilter("ignore", UserWarning)
    for name, (qi, person, keys) in TABLES.items():
        table = pd.read_csv(folder / f"{Path(name).name}.csv", dtype=str)
        judge(name, table, qi.split(","), person, keys.split())
        if person:
            judge("  renamed", table.rename(columns={person: "zq"}), qi.split(","), "zq", keys.split())
