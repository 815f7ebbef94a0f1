"""A release protects people: keys are found by their values, and k counts whoever they stand for."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, anonymize, risk

pytestmark = pytest.mark.filterwarnings("ignore::veilkit.anonymity.release.ReleaseWarning")
QUICK = {"effort": "low", "ner": False, "seed": 0}


def visits(people=40, seed=0):
    """Each person's number is in the index."""
    random = np.random.default_rng(seed)
    who = np.repeat(np.arange(people), random.integers(1, 9, people))
    table = {
        "age": random.integers(20, 85, people)[who],
        "sex": random.choice(["F", "M"], people)[who],
        "pulse": random.integers(55, 110, len(who)),
        "result": random.choice(["normal", "raised", "low"], len(who)),
    }
    return pd.DataFrame(table, who)


def fewest_people(table, release, qi=("age", "sex")):
    people = pd.Series(table.index[release.table.index], release.table.index)
    return people.groupby([release.table[name] for name in qi], dropna=False).nunique().min()


@pytest.mark.parametrize("name", ["id", "patient_nbr", "Subject", "患者编号", "teilnehmer"])
@pytest.mark.parametrize(
    "number", [lambda who: who + 1, lambda who: 5000 + who * 37 % 4001, lambda who: f"K-{who * 7:03}"]
)
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_key_that_repeats_is_the_person(name, number, shuffled):
    table = visits().sample(frac=1, random_state=0) if shuffled else visits()
    table[name] = table.index.map(number)
    release = anonymize(table, ["age", "sex"], **QUICK)
    assert (release.dropped, release.risk.person) == ({name: "person"}, name)
    assert fewest_people(table, release) >= 5


def test_a_few_people_are_found_if_their_key_stands_first():
    table = visits(6)
    for numbers in (table.index + 1, table.index.map("T{}".format)):
        assert risk(pd.concat([pd.DataFrame({"tier": numbers}, table.index), table], axis=1)).person == "tier"


def test_unique_keys_and_rare_codes_go_and_measurements_stay():
    random = np.random.default_rng(1)
    table = {
        "age": random.integers(20, 80, 60),
        "lfd": random.permutation(60) + 300,
        "akte": random.choice(900_000, 60, replace=False) + 100_000,
        "hhid": np.arange(60) // 3,
        "seat": [f"{at * 13 % 45}C" for at in range(60)],
        "remark": ["none"] * 40 + [f"keeps {'very ' * at}odd hours" for at in range(20)],
        "seen": pd.date_range("2024-01-01", periods=60, freq="31h")[random.permutation(60)],
        "income": random.choice(60_000, 60, replace=False) + 20_000,
        "glucose": random.normal(5, 1, 60),
        "ward_id": random.integers(1, 4, 60),
        "paid": random.integers(0, 500, 60),
        "blood": random.choice(["A1", "B1", "O2"], 60),
    }
    release = anonymize(table, "age", **QUICK)
    assert release.unchanged == ["income", "glucose", "ward_id", "paid", "blood"]
    assert release.risk.person is None
    assert release.risk.unique_on_all_columns == 60
    assert "seat" in anonymize(table, "age", keep="seat", **QUICK).table


def test_the_patient_is_chosen_over_the_doctor_and_the_stay():
    table = visits()
    table["doctor_id"] = np.arange(len(table)) % 12
    table["stay_id"] = table.index * 10 + np.arange(len(table)) % 2
    table["kunde"] = table.index + 7000
    release = anonymize(table, ["age", "sex"], **QUICK)
    assert release.dropped == {"doctor_id": "KEY", "stay_id": "KEY", "kunde": "person"}


def test_an_unclear_person_is_refused_with_the_candidates():
    random = np.random.default_rng(0)
    table = {name: random.integers(0, 30, 90) for name in ("user_id", "member_id", "age")}
    with pytest.raises(InputError, match="user_id, member_id; name one with --person"):
        anonymize(table, "age", **QUICK)
    assert risk(table, "age").person is None
    assert anonymize(table, "age", count_rows=True, **QUICK).dropped == {"user_id": "KEY", "member_id": "KEY"}


def test_a_kept_key_still_counts_people_and_is_warned_of():
    table = visits().assign(patient_id=lambda table: table.index)
    with pytest.warns(UserWarning, match="link to other exports: patient_id") as caught:
        release = anonymize(table, ["age", "sex"], keep="patient_id", **QUICK)
    assert release.warnings == [str(warning.message) for warning in caught]
    assert fewest_people(table, release) >= 5


@settings(max_examples=20)
@given(
    st.integers(0, 999),
    st.sampled_from([{}, {"suppression": 0.1}, {"t": 0.1}, {"l": 3, "diversity": "recursive", "c": 2}]),
)
def test_linked_people_are_each_in_one_class(seed, model):
    table = visits(25, seed)
    table["age"] += table.groupby(level=0).cumcount().to_numpy()
    table["who"] = table.index + 500
    release = anonymize(
        table, ["age", "sex"], 3, person="who", linked=True, sensitive="result", **model, **QUICK
    )
    released = release.table
    assert released["who"].is_monotonic_increasing
    assert set(released["who"]) == set(range(1, released["who"].nunique() + 1))
    true = pd.Series(table.index[released.index], released.index)
    assert true.groupby(released["who"]).nunique().max() == 1
    assert true.value_counts().sort_index().equals(table.index.value_counts()[np.unique(true)])
    assert not true.is_monotonic_increasing
    assert released.groupby("who")[["age", "sex"]].nunique().max().max() == 1
    assert fewest_people(table, release) >= 3
    assert release.risk.t <= model.get("t", 1)
    for cell, age in zip(released["age"], table["age"].iloc[released.index], strict=True):
        assert int(cell.split("..")[0]) <= age <= int(cell.split("..")[-1])


def test_linking_needs_a_person_and_a_method_that_can_keep_one_together():
    table = visits()
    with pytest.raises(InputError, match="--person"):
        anonymize(table, "age", linked=True, **QUICK)
    with pytest.raises(InputError, match="pulse changes between the rows of one person"):
        anonymize(table.assign(id=table.index), "pulse", linked=True, method="full-domain", **QUICK)


def test_columns_that_restate_a_quasi_identifier_are_generalised_with_it():
    random = np.random.default_rng(2)
    qi = {
        "age": random.integers(10, 80, 300),
        "sex": random.choice(["F", "M"], 300, p=[0.05, 0.95]),
        "height": random.integers(150, 195, 300),
        "weight": random.integers(50, 110, 300),
    }
    table = pd.DataFrame(qi).assign(
        flag=lambda table: (table["sex"] == "F").astype(int),
        title=lambda table: np.where(table["sex"] == "F", "Ms", random.choice(["Mr", "Sir"], 300)),
        cohort=lambda table: 2024 - table["age"] - random.integers(0, 2, 300),
        stage=lambda table: np.where(table["age"] < 40, "young", "older"),
        bmi=lambda table: (table["weight"] / (table["height"] / 100) ** 2).round(1),
        pressure=lambda table: table["age"] + random.integers(80, 140, 300),
        result=random.choice(["normal", "raised"], 300),
    )
    release = anonymize(table, list(qi), **QUICK)
    assert list(release.restated) == ["flag", "title", "cohort", "stage", "bmi"]
    assert release.table.groupby([*qi, *release.restated]).size().min() >= 5
    assert release.unchanged == ["pressure", "result"]
    warnings = anonymize(table, list(qi), sensitive="stage", **QUICK).warnings
    assert any("stage restates age" in warning for warning in warnings)


def test_a_column_is_no_function_of_two_amounts_merely_because_they_single_rows_out():
    random = np.random.default_rng(0)
    table = {"age": random.integers(1, 80, 600), "fare": random.random(600) * 90}
    table["port"] = random.choice(["S", "C", "Q"], 600, p=[0.7, 0.2, 0.1])
    table["group"] = np.where(table["age"] < 16, "child", "adult")
    assert anonymize(table, ["age", "fare"], **QUICK).restated == {"group": ["age"]}


def test_suppressed_rows_form_no_class():
    table = {"age": ["<50", "<50", "*"], "zip": ["81***", "81***", "*****"], "illness": ["a", "b", "c"]}
    found = risk(table, ["age", "zip"], sensitive="illness")
    assert (found.k, found.l, found.unique_rows, found.suppressed) == (2, 2, 0, 1)
    assert risk({"age": ["*", "*", "*"]}).k == 3
