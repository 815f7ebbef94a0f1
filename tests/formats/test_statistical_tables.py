from datetime import date

import pandas as pd
import pyreadstat
import pytest

from veilkit import InputError, anonymize
from veilkit.formats.tabular import read_table

SURVEY = pd.DataFrame(
    {
        "age": [31, 33, 52, None],
        "health": [3, 1, 2, 4],
        "town": ["Zürich", "北京", "Leeds", "Leeds"],
        "seen": [date(2024, 3, day) for day in (1, 2, 3, 4)],
    }
)
LABELS = {"health": {1: "poor", 2: "fair", 3: "good", 4: "best"}}


@pytest.mark.parametrize("suffix", ["dta", "sav"])
def test_values_labels_and_dates_are_read(tmp_path, suffix):
    path = tmp_path / f"survey.{suffix.upper()}"
    getattr(pyreadstat, f"write_{suffix}")(SURVEY, path, variable_value_labels=LABELS)
    table = read_table(path)
    assert list(map(table.kind, SURVEY)) == ["number", "text", "text", "date"]
    assert table.frame["health"].tolist() == ["good", "poor", "fair", "best"]
    assert table.frame["town"].tolist() == SURVEY["town"].tolist()
    assert table.missing("age").tolist() == [False, False, False, True]
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_an_ordinal_variable_keeps_its_order(tmp_path):
    path = tmp_path / "survey.sav"
    pyreadstat.write_sav(SURVEY, path, variable_value_labels=LABELS, variable_measure={"health": "ordinal"})
    release = anonymize(path, "health", 2, drop=["age", "town", "seen"])
    assert set(release.table["health"]) == {"poor|fair", "good|best"}
