from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from veilkit import InputError, OutputError, anonymize, risk
from veilkit.anonymity.local import search

pytestmark = pytest.mark.filterwarnings("ignore::veilkit.anonymity.release.ReleaseWarning")


@pytest.fixture
def patients():
    random = np.random.default_rng(0)
    table = {
        "id": range(100, 160),
        "name": [f"{family}{given}" for family in "王李张刘陈杨" for given in "伟芳娜敏静丽强磊军洋"],
        "phone": [f"138{number:08}" for number in random.integers(10**8, size=60)],
        "age": random.integers(20, 80, 60),
        "sex": random.choice(["F", "M"], 60),
        "diagnosis": random.choice(["flu", "gout", "asthma"], 60),
        "note": ["stable", "call 13900139000"] * 30,
    }
    return pd.DataFrame(table, index=[f"user{at}@example.com" for at in range(60)])


def cells(table, name="x", **options):
    return (
        anonymize(table, name, **{"k": 2, "seed": 0, **options}).table[name].sort_index().fillna("-").tolist()
    )


def test_identifiers_go_text_is_masked_and_the_rest_is_listed(patients):
    before = patients.copy()
    release = anonymize(patients, ["age", "sex"])
    assert release.dropped == {"id": "KEY", "name": "PERSON", "phone": "PHONE"}
    assert (release.masked, release.unchanged) == ({"note": 30}, ["diagnosis"])
    assert set(release.table["note"]) == {"stable", "call <PHONE>"}
    assert list(release.table) == ["age", "sex", "diagnosis", "note"]
    assert patients.equals(before)


def test_a_note_is_searched_for_its_own_rows_name():
    table = {"name": ["Qwyx Zorbel", "Ann Lee"], "age": [1, 2], "note": ["seen with zorbel's aunt", "fine"]}
    assert "zorbel" not in " ".join(anonymize(table, "age", 2, ner=False).table["note"])


def test_keep_and_drop(patients):
    release = anonymize(patients, "age", keep=["id", "note"], drop="sex")
    assert release.unchanged == ["id", "diagnosis", "note"]
    assert release.dropped["sex"] == "as asked"


def test_rows_are_shuffled_and_indexed_by_position(patients):
    first, second = (anonymize(patients, "age").table for _ in range(2))
    assert sorted(first.index) == list(range(60)) != list(first.index) != list(second.index)
    assert first["diagnosis"].tolist() == patients["diagnosis"].iloc[first.index].tolist()


def test_a_seed_repeats_a_release_and_is_not_needed_in_a_file(patients, tmp_path):
    first, second = (anonymize(patients, ["age", "sex"], seed=7) for _ in range(2))
    assert first.table.equals(second.table)
    first.write(tmp_path / "out.parquet")
    assert list(pl.read_parquet(tmp_path / "out.parquet").columns) == list(first.table)


@pytest.mark.parametrize(
    "convert", [pl.from_pandas, lambda frame: pa.Table.from_pandas(frame, preserve_index=False)]
)
def test_the_type_that_goes_in_comes_out(patients, convert):
    table = convert(patients)
    release = anonymize(table, ["age", "sex"], seed=0)
    assert type(release.table) is type(table)
    assert (
        release.table.to_pandas()["age"].tolist()
        == anonymize(patients, ["age", "sex"], seed=0).table["age"].tolist()
    )


def test_k_counts_people_and_their_column_goes():
    table = {"who": ["a"] * 4 + ["B", "b ", "", None, "c", "d"], "x": [1] * 4 + [2] * 4 + [8, 9]}
    assert cells(table, person="who") == ["1..2"] * 8 + ["8..9"] * 2
    assert anonymize(table, "x", 2, person="who").dropped == {"who": "person"}
    assert risk(table, "x", person="who").unique_rows == 10


def test_a_gap_or_another_spelling_is_no_diversity():
    table = {"x": [1, 1, 1, 9, 9], "illness": ["flu", "FLU ", None, "flu", "gout"]}
    assert risk(table, "x", sensitive="illness").l == 1
    assert anonymize(table, "x", 2, sensitive="illness", l=2).risk.l == 2


def test_an_order_changes_the_distance():
    table = pd.DataFrame({"x": [1, 2, 2], "stage": ["mid", "early", "late"]})
    stages = ["early", "mid", "late"]
    assert risk(table, "x", sensitive="stage").t == pytest.approx(2 / 3)
    assert risk(table, "x", sensitive="stage", order={"stage": stages}).t == pytest.approx(1 / 3)
    table["stage"] = pd.Categorical(table["stage"], stages, ordered=True)
    assert risk(table, "x", sensitive="stage").t == pytest.approx(1 / 3)
    assert risk(table, "x", sensitive="stage", categorical="stage").t == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ([-7, -5, 40.5, 41], {}, ["-7..-5", "40.5..41"]),
        (["1,200.5", "1,300", "n/a", ""], {}, ["1200.5..1300", "-"]),
        ([1, 1, 9, None], {}, ["1", "*"]),
        ([date(1980, 1, 2), date(1980, 3, 4), None, None], {}, ["1980-01-02..1980-03-04", "-"]),
        (
            ["25/3/1980", "1/4/1980", "1/1/1999", "2/1/1999"],
            {"hierarchies": {"x": "dates"}},
            ["1980", "1999-01"],
        ),
        (["a|b", "a|b", "*", "*"], {}, ["a\\|b", "\\*"]),
        ([True, True, False, False], {}, ["True", "False"]),
        ([10001, 10002, 20001, 20011], {"hierarchies": {"x": "postcode"}}, ["1000*", "200**"]),
        ([440305, 440306, 110101, 110101], {"hierarchies": {"x": "cn-region"}}, ["4403**", "110101"]),
        (
            [1.0, 2, 3, 4],
            {"hierarchies": {"x": [[1, "low"], [2, "low"], [3, "top"], [4, "top"]]}},
            ["low", "top"],
        ),
        (
            [1, 2, 6, 7],
            {"hierarchies": {"x": [[1, "0-4"], [2, "0-4"], [6, "5-9"], [7, "5-9"]]}},
            ["0-4", "5-9"],
        ),
        ([21, 28, 63, 66], {"method": "full-domain"}, ["20..29", "60..69"]),
        ([1, 2, 10, 20], {"method": "microaggregation"}, [1.5, 15]),
        (["13800138000"] * 2 + ["none"] * 2, {"keep": "x"}, ["13800138000", "-"]),
    ],
)
def test_cells(values, options, expected):
    assert cells({"x": values}, **options) == [cell for cell in expected for _ in range(2)]


def test_a_stray_identifier_in_a_quasi_identifier_is_masked():
    jobs = ["cook", "vet", "nurse", "pilot", "ask ann@example.com"]
    assert "example" not in " ".join(cells({"x": jobs}))


def test_weights_choose_the_column_that_stays_exact():
    table = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}
    for name in table:
        assert anonymize(table, list(table), 2, weights={name: 3}, seed=0).column_loss[name] == 0


def test_an_outlier_is_suppressed_only_where_allowed():
    table = {"x": [*range(40), 10**6], "kind": pd.Categorical(["usual"] * 40 + ["rare"])}
    assert anonymize(table, "x").suppressed == 0
    release = anonymize(table, "x", suppression=0.1, seed=0)
    assert set(range(41)) - set(release.table.index) == {40}
    assert list(release.table["kind"].cat.categories) == ["usual"]


def test_a_faulty_search_is_caught_by_the_check(patients, monkeypatch):
    monkeypatch.setattr(search, "find_classes", lambda *_: np.arange(60) // 4)
    with pytest.raises(OutputError, match="failed its check"):
        anonymize(patients, "age", 5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 61}, "k=60 or less would work"),
        ({"k": 1}, "2 or more"),
        ({"qi": "agee"}, "did you mean age"),
        ({"qi": "phone"}, "identifies people directly"),
        ({"l": 2}, "name it"),
        ({"sensitive": "diagnosis", "l": 4}, "l=3 or less would work"),
        (
            {"sensitive": "diagnosis", "l": 3, "diversity": "entropy"},
            "entropy l=2, or distinct l=3 would work",
        ),
        (
            {"sensitive": "diagnosis", "l": 3, "diversity": "recursive", "c": 1},
            r"c=1\.\d+ or more would work",
        ),
        ({"sensitive": "age"}, "only one of"),
        ({"suppression": 5}, "less than 1"),
        ({"weights": {"age": -1}}, "above 0"),
        ({"drop": "age"}, "both released and dropped"),
        ({"qi": "sex", "hierarchies": {"sex": [["F", "*"]]}}, "lacks 1 of its values"),
        ({"hierarchies": {"agee": "numbers"}}, "no hierarchy is named after"),
        ({"qi": "sex", "method": "microaggregation"}, "holds numbers"),
    ],
)
def test_refusals(patients, options, message):
    with pytest.raises(InputError, match=message):
        anonymize(patients, **{"qi": "age", **options})


def test_risk_suggests_columns(patients):
    found = risk(patients.assign(出生日期="1980-01-02", admitted="2024-05-06"))
    assert found.qi == found.suggested == ("age", "sex", "出生日期", "admitted")
    assert list(found.identifiers) == ["id", "name", "phone"]
