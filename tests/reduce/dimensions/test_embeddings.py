import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr
from sklearn import manifold
from sklearn.base import clone
from sklearn.datasets import load_digits, make_blobs, make_swiss_roll

from veilkit.reduce import LLE, MDS, PCA, Isomap, ReductionError
from veilkit.reduce.dimensions.neighbours import nearest

ROLL = make_swiss_roll(900, random_state=0)[0]
ALL = [PCA(2), MDS(), MDS(method="smacof"), MDS(metric="manhattan"), Isomap(), LLE()]
WITH_LANDMARKS = [MDS(method="smacof", n_landmarks=40), Isomap(n_landmarks=40), LLE(n_landmarks=40)]


def test_classical_scaling_of_distances_is_pca(iris, same_up_to_sign):
    X = iris[0].to_numpy()
    given_distances = MDS(metric="precomputed").fit(cdist(X[1:], X[1:]))
    same_up_to_sign(given_distances.embedding_, PCA(2).fit_transform(X[1:]))
    assert abs(given_distances.transform(cdist(X[:1], X[1:]))) == pytest.approx(
        abs(PCA(2).fit(X[1:]).transform(X[:1]))
    )
    for mds in MDS().fit(X), MDS(metric="precomputed").fit(cdist(X, X)):
        assert mds.eigenvalues_ == pytest.approx([630.008, 36.158], abs=1e-3)


def test_similarities_are_not_taken_for_distances():
    with pytest.raises(ReductionError, match="zeros on its diagonal"):
        MDS(metric="precomputed").fit([[1, 0.5], [0.5, 1]])


def test_smacof_lowers_the_stress_with_landmarks_too():
    X = load_digits().data[:400]
    classical, landmarks, exact = (
        np.linalg.norm(pdist(mds.fit_transform(X)) - pdist(X))
        for mds in (MDS(), MDS(method="smacof", n_landmarks=150), MDS(method="smacof"))
    )
    assert landmarks < 1.03 * exact < 0.7 * classical


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(Isomap(), manifold.Isomap(n_neighbors=10)), (LLE(), manifold.LocallyLinearEmbedding(n_neighbors=10))],
)
def test_exact_results_are_scikit_learns(ours, theirs, same_up_to_sign):
    same_up_to_sign(ours.fit_transform(ROLL[:800]), theirs.fit_transform(ROLL[:800]), 1e-5)
    same_up_to_sign(ours.transform(ROLL[800:]), theirs.transform(ROLL[800:]), 1e-5)
    assert ours.n_landmarks_ is None


@pytest.mark.parametrize("reducer", [Isomap(max_graph_rows=4000), LLE()], ids=repr)
def test_landmarks_are_chosen_for_large_data_and_unroll_it(reducer):
    X, turn = make_swiss_roll(7000, random_state=1)
    places = reducer.fit_transform(X)
    assert f"{reducer.n_landmarks_:,} landmarks" in reducer.describe()
    assert max(abs(spearmanr(axis, turn).statistic) for axis in places.T) > 0.99


def test_landmarks_keep_isomaps_trustworthiness():
    X = load_digits().data[:900]
    exact, estimated = (
        manifold.trustworthiness(X, Isomap(n_landmarks=n).fit_transform(X)) for n in ("all", 80)
    )
    assert estimated > exact - 0.01


@pytest.mark.parametrize("reducer", [Isomap(), LLE()], ids=repr)
def test_repeated_rows_change_nothing(reducer):
    once = reducer.fit_transform(ROLL[:300])
    np.testing.assert_allclose(
        reducer.fit_transform(np.repeat(ROLL[:300], 12, axis=0)), np.repeat(once, 12, axis=0)
    )
    with pytest.raises(ReductionError, match="all rows are equal"):
        reducer.fit(np.ones((20, 3)))


@pytest.mark.parametrize("reducer", [Isomap(), Isomap(n_landmarks=30), LLE()], ids=repr)
def test_pieces_of_the_graph_stay_apart_and_keep_their_shape(reducer):
    X, blobs = make_blobs(300, 3, centers=5, cluster_std=0.3, random_state=3)
    places = reducer.fit_transform(X)
    assert reducer.n_graph_pieces_ == 5
    assert (blobs[np.argsort(cdist(places, places))[:, 1]] == blobs).all()
    assert min(pdist(places[blobs == blob]).max() for blob in range(5)) > 0.005 * pdist(places).max()


@pytest.mark.parametrize("reducer", ALL + WITH_LANDMARKS, ids=repr)
def test_sparse_dense_and_far_from_zero_agree(reducer, random, same_up_to_sign):
    X = random.random((90, 12)) * (random.random((90, 12)) < 0.6)
    expected = clone(reducer).fit_transform(X)
    fitted = clone(reducer).fit(sparse.csr_matrix(X))
    same_up_to_sign(fitted.transform(X), expected, 1e-4)
    same_up_to_sign(clone(reducer).fit_transform(X + 1e8), expected, 1e-3)


@pytest.mark.parametrize("reducer", [PCA(2), MDS(), MDS(metric="cosine"), Isomap(), LLE()], ids=repr)
def test_sparse_rows_are_never_made_dense(reducer):
    X = sparse.random_array((300, 60_000), density=5e-4, rng=0, format="csr")
    tracemalloc.start()
    reducer.fit(X).transform(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300 * 60_000 * 8 / 5


def test_sparse_search_finds_the_nearest():
    X = sparse.random_array((1000, 40), density=0.1, rng=0, format="csr")
    expected = np.sort(cdist(X.toarray(), X.toarray()))[:, :7]
    np.testing.assert_allclose(nearest(X, X, 7)[0], expected, atol=1e-9)


@settings(max_examples=40)
@given(
    arrays(float, st.tuples(st.integers(1, 25), st.just(3)), elements=st.integers(-2, 2)), st.integers(1, 4)
)
def test_any_small_table_has_finite_places_that_transform_repeats(rows, neighbours):
    X = np.vstack([rows, [[9, 9, 9]]])
    for reducer in (
        Isomap(n_neighbors=neighbours),
        LLE(n_neighbors=neighbours),
        MDS(method="smacof", max_iter=5),
    ):
        places = reducer.fit_transform(X)
        assert places.shape == (len(X), 2) and np.isfinite(places).all()
        np.testing.assert_allclose(reducer.transform(X), places, atol=1e-6)


def test_neighbours_on_a_thin_sheet_in_many_columns_are_exact():
    random = np.random.default_rng(0)
    X = random.normal(size=(4000, 3)) @ random.normal(size=(3, 20)) + random.normal(1e6, 0.01, (4000, 20))
    distances = cdist(X[:2000], X[2000:])
    assert (nearest(X[:2000], X[2000:], 5)[1] == distances.argsort(axis=1)[:, :5]).all()
