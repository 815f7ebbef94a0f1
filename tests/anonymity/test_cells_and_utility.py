"""What the cells of a release show, and what an analyst can do with them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, PolicyError, anonymize, risk

pytestmark = pytest.mark.filterwarnings("ignore::veilkit.anonymity.release.ReleaseWarning")
QUICK = {"effort": "low", "ner": False, "seed": 0}


def cells(values, name="x", **options):
    return anonymize({name: values}, name, 2, ner=False, seed=0, **options).table[name].sort_index().tolist()


@pytest.mark.parametrize(
    "labels",
    [
        ["under 18", "18-29", "30-44", "45 to 59", "60 or older"],
        ["[0-10)", "[10-20)", "[20-30)", "[90-100)", "[100-110)"],
        ["<$5,000", "$5,000-$9,999", "10-20k", "$20k-$100k", ">$100k"],
        ["0-5 months", "6-11 months", "1-4 years", "5-14 years", "15+"],
        ["18岁以下", "18~29岁", "30至44岁", "45-59岁", "60岁以上"],
    ],
)
def test_bands_merge_only_with_their_neighbours(labels):
    table = {"band": [labels[at] for at in (0, 2, 4, 3, 1, 1)], "ward": list("AABBCC")}
    release = anonymize(table, ["band", "ward"], 2, weights={"ward": 100}, **QUICK)
    assert release.table["band"].sort_index().tolist()[::2] == [
        "|".join(labels[:3]),
        "|".join(labels[3:]),
        labels[1],
    ]


def test_a_given_order_and_an_ordered_categorical_are_obeyed():
    order, values = ["none", "school", "college", "doctorate"], ["doctorate", "none", "college", "school"]
    expected = ["college|doctorate", "none|school"] * 2
    assert cells(values, order={"x": order}) == cells(pd.Categorical(values, order, ordered=True)) == expected
    with pytest.raises(InputError, match="its order does not list"):
        cells(values, order={"x": order[1:3]})


def test_numbers_with_open_ends_and_words_stay_numbers():
    values = ["<18", "19", "40", "42", "50", "51", "88", "90+", "refused", "refused"]
    assert cells(values)[::2] == ["<18..19", "40..42", "50..51", "88..90+", "refused"]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("age", [23, 26, 44, 47, 61, 104], ["20..26", "44..47", "61..105"]),
        ("age", [0, 2, 44, 47, 93, 100], ["0..2", "44..47", "90..105"]),
        ("age", [20.5, 21.31, 44.27, 47.9, 60.01, 61.7], ["20..22", "44..48", "60..65"]),
        (
            "dob",
            [19310203, 19330918, 19600229, 19600504, 19901107, 19920601],
            ["1930-01-01..1933-09-30", "1960-02-01..1960-05-31", "1990-11-01..1994-12-31"],
        ),
    ],
)
def test_ends_give_away_no_birth_date_or_extreme_age(name, values, expected):
    assert cells(values, name)[::2] == expected


def test_exact_ranges_and_other_extremes():
    assert cells([23, 26, 61, 104], "age", exact_ranges=True)[::2] == ["23..26", "61..104"]
    assert cells([*range(1, 11), 5_000, 987_654], "income")[-1].endswith("..1000000")


@settings(max_examples=30)
@given(st.lists(st.integers(0, 110) | st.none(), min_size=4, max_size=40), st.sampled_from([1, 0.37, 365]))
def test_ranges_cover_their_values_and_numbers_keep_the_mean(ages, unit):
    table = pd.DataFrame({"age": [*ages, 30]}, dtype=float) * unit
    release = anonymize(table, "age", 2, **QUICK)
    shown, numbers = release.table["age"], release.as_numbers()["age"]
    for at, cell in shown.dropna().items():
        assert cell == "*" or float(cell.split("..")[0]) <= table["age"][at] <= float(cell.split("..")[-1])
    assert numbers.mean() == pytest.approx(table["age"].mean())
    assert numbers.groupby(shown).nunique().max() == 1
    assert numbers.equals(anonymize(table, "age", 2, cells="numbers", **QUICK).table["age"])


def test_utility_compares_means_correlations_and_a_model():
    random = np.random.default_rng(0)
    age = random.integers(20, 80, 200)
    table = pd.DataFrame({"age": age, "pressure": age + random.normal(0, 15, 200), "old": age > 50})
    table["old"] ^= random.random(200) < 0.15
    utility = anonymize(table, "age", 200, label="old", **QUICK).utility
    assert utility.means["age"].before == pytest.approx(age.mean())
    assert utility.correlations["age", "pressure"] == pytest.approx((table.corr().iloc[0, 1], 0))
    assert utility.model.before > utility.model.after + 0.05
    assert utility.model.guess == max(table["old"].mean(), 1 - table["old"].mean())


def test_the_policy_applies(tmp_path):
    table = {
        "age": [30, 31, 40, 41],
        "note": ["lost B-20417", "fine"] * 2,
        "unit": list("abab"),
        "pin": list("qrqr"),
    }
    pd.DataFrame(table).to_csv(tmp_path / "log.csv", index=False)
    policy = {
        "rules": [{"id": "badge", "type": "BADGE", "pattern": r"B-\d{5}"}],
        "columns": {"log.unit": "drop", "pin": "SECRET"},
    }
    release = anonymize(tmp_path / "log.csv", "age", 2, policy=policy, **QUICK)
    assert set(release.table["note"]) == {"lost <BADGE>", "fine"}
    assert release.dropped == {"unit": "by the policy", "pin": "SECRET"}
    with pytest.raises(PolicyError, match="leaves out no rows"):
        anonymize(tmp_path / "log.csv", "age", 2, policy={"tables": {"log": {"drop": {"unit": "a"}}}})
    with pytest.raises(PolicyError, match="no column `units`"):
        anonymize(table, "age", 2, policy={"columns": {"units": "drop"}}, **QUICK)


def test_risk_in_a_population_follows_the_published_formulas():
    table = {"age": [20, 30, 30, 40, 40, 40], "stands_for": [10, 5, 15, 10, 10, 10]}
    found = risk(table, "age", sampling_weights="stands_for").population
    each = [np.log(10) / 9, 1 / 9 - np.log(10) / 81, 0.1 / 2.1]
    assert (found.size, found.highest) == (60, pytest.approx(each[0]))
    assert found.reidentifications == pytest.approx(np.dot(each, [1, 2, 3]))
    assert found == risk(table, "age", sampling_fraction=0.1).population
    census = risk(table, "age", sampling_fraction=1)
    assert (census.population.mean, census.population.unique_share) == pytest.approx((census.mean, 1 / 6))


@pytest.mark.parametrize("fraction", [0.1, 0.5])
def test_population_uniques_are_estimated_from_a_sample(fraction):
    everyone = pd.DataFrame({"place": np.random.default_rng(0).zipf(1.2, 20_000) % 10**9})
    truth = (~everyone.duplicated(keep=False)).mean()
    found = risk(everyone.head(int(20_000 * fraction)), "place", sampling_fraction=fraction, count_rows=True)
    assert found.population.unique_share == pytest.approx(truth, rel=0.25)
