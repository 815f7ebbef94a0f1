import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from veilkit.clean import Discretizer, find_hierarchy, interval_hierarchy
from veilkit.clean.natural import natural_edges

# With 21 values, the second and the last but one are the 5th and 95th percentiles.
PROFITS = np.array([-351_976, -159_876, *np.linspace(0, 1e6, 17), 1_838_761, 4_700_896])


def bins(values, method, **options):
    return Discretizer(method, **options).fit_transform(np.array(values, float)[:, None]).ravel().tolist()


def test_width_depth_and_clusters():
    values = [1, 2, 3, 4, 50, 51, 52, 99, 100]
    assert bins(values, "width", bins=2) == [0, 0, 0, 0, 0, 1, 1, 1, 1]
    assert bins(values, "depth", bins=3) == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert bins(values, "cluster", bins=3) == [0, 0, 0, 0, 1, 1, 1, 2, 2]
    assert bins([0] * 9 + [5], "depth", bins=2) == [0] * 9 + [1]
    assert bins([0, 0.3, 1], "width", bins=10) == [0, 3, 9]


def test_clusters_of_a_long_column():
    values = np.random.default_rng(0).normal([0, 10, 30], 1, (10_000, 3)).reshape(-1, 1)
    assert Discretizer("cluster", bins=3).fit(values).edges_[0][1:-1] == pytest.approx([5, 20], abs=0.1)


def test_entropy_cuts_iris():
    edges = Discretizer("entropy").fit(*load_iris(return_X_y=True)).edges_
    cuts = np.array([each[1:-1] for each in edges.values()])
    assert cuts == pytest.approx(np.array([[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]))


def test_entropy_leaves_noise_uncut():
    random = np.random.default_rng(0)
    assert len(Discretizer("entropy").fit(random.random((500, 1)), random.integers(0, 2, 500)).edges_[0]) == 2


def test_three_four_five():
    top, second = natural_edges(PROFITS, 2)
    assert top.tolist() == [-400_000, 0, 1e6, 2e6, 5e6]
    assert np.diff(np.searchsorted(second, top)).tolist() == [4, 5, 5, 3]
    assert natural_edges(np.linspace(0, 70, 50))[0].tolist() == [0, 20, 50, 70]
    assert natural_edges(np.linspace(-80, 80, 50))[0].tolist() == [-80, -50, 0, 50, 80]
    labels = Discretizer("3-4-5", labels=True).fit_transform(pd.DataFrame({"x": PROFITS}))["x"]
    assert labels[[0, 2, 20]].tolist() == ["[-400000, 0]", "[-400000, 0]", "(2000000, 5000000]"]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.floats(-1e9, 1e9, width=64).map(lambda x: round(x, 6)), min_size=1, max_size=20),
    st.sampled_from(["width", "depth", "3-4-5"]),
)
def test_every_value_lies_within_its_bin(values, method):
    discretizer = Discretizer(method, levels=2, labels=True)
    codes = discretizer.fit_transform(pd.DataFrame({"x": values}))["x"].cat.codes
    edges = discretizer.edges_["x"]
    assert ((edges[codes] <= values) & (values <= edges[codes + 1])).all()


def test_gaps_stay_and_new_extremes_take_the_outer_bins():
    result = Discretizer(bins=2).fit([[0], [10]]).transform([[-np.inf], [np.nan], [99]])
    np.testing.assert_array_equal(result.ravel(), [0, np.nan, 1])


def test_hierarchy_from_distinct_counts():
    places = pd.DataFrame(
        {"city": [*"aabbccde"], "country": [*"XXXXXXYY"], "street": [*"12345678"], "province": [*"ppppqqrr"]}
    )
    hierarchy = find_hierarchy(places)
    assert hierarchy.names == ("street", "city", "province", "country")
    assert hierarchy["5"] == ("5", "c", "q", "X", "*")


def test_misleading_counts_warn_and_an_order_overrides_them():
    days = pd.date_range("2001-01-01", "2020-12-31")
    with pytest.warns(UserWarning, match="does not nest"):
        found = find_hierarchy({"weekday": days.day_of_week, "month": days.month, "year": days.year})
    assert found.names == ("year", "month", "weekday")
    given = find_hierarchy({"b": ["x", "y"], "a": [1, 2]}, ["a", "b"], ordered=True)
    assert given["1"] == ("1", "x", "*")


def test_interval_hierarchy():
    hierarchy = interval_hierarchy({"profit": PROFITS}, "profit")
    assert hierarchy["1838761"] == ("1838761", "(1800000, 2000000]", "(1000000, 2000000]", "*")
    links = {((at, path[at]), path[at + 1]) for path in hierarchy.values() for at in range(hierarchy.height)}
    assert len(links) == len(dict(links)), "a label has several parents"
