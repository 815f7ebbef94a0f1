import numpy as np
import pytest
from scipy import sparse
from sklearn import decomposition

from veilkit.reduce import PCA, ReductionError, load, save

INDICATORS = np.loadtxt(
    """40.4 24.7 7.2 6.1 8.3 8.7 2.442 20
    25 12.7 11.2 11 12.9 20.2 3.542 9.1
    13.2 3.3 3.9 4.3 4.4 5.5 0.578 3.6
    22.3 6.7 5.6 3.7 6 7.4 0.176 7.3
    34.3 11.8 7.1 7.1 8 8.9 1.726 27.5
    35.6 12.5 16.4 16.7 22.8 29.3 3.017 26.6
    22 7.8 9.9 10.2 12.6 17.6 0.847 10.6
    48.4 13.4 10.9 9.9 10.9 13.9 1.772 17.8
    40.6 19.1 19.8 19 29.7 39.6 2.449 35.8
    24.8 8 9.8 8.9 11.9 16.2 0.789 13.7
    12.5 9.7 4.2 4.2 4.6 6.5 0.874 3.9
    1.8 0.6 0.7 0.7 0.8 1.1 0.056 1
    32.3 13.9 9.4 8.3 9.8 13.3 2.126 17.1
    38.5 9.1 11.3 9.5 12.2 16.4 1.327 11.6""".splitlines()
)


def test_worked_example():
    pca = PCA().fit(INDICATORS)
    assert pca.n_components_ == 8
    assert pca.explained_variance_ratio_[:4] == pytest.approx(
        [0.774011, 0.156949, 0.042759, 0.024066], abs=1e-6
    )
    assert abs(pca.transform(INDICATORS)[0, :3]) == pytest.approx([8.1913, 16.9040, 3.9099], abs=1e-4)
    assert [PCA(share).fit(INDICATORS).n_components_ for share in (0.9737, 0.9738, 1.0)] == [3, 4, 8]


def test_worked_example_standardised():
    pca = PCA(standardize=True).fit(INDICATORS)
    assert pca.explained_variance_[:3] == pytest.approx([6.1366, 1.0421, 0.4360], abs=1e-4)
    assert PCA(0.8, standardize=True).fit(INDICATORS).n_components_ == 2
    np.testing.assert_allclose(pca.inverse_transform(pca.transform(INDICATORS)), INDICATORS)


@pytest.mark.parametrize("count", [3, 0.6, None])
@pytest.mark.parametrize("shape", [(200, 30), (150, 1200)])
def test_sparse_and_dense_agree(shape, count, same_up_to_sign):
    X = sparse.random_array(shape, density=0.05, rng=0, format="csr")
    found, expected = PCA(count).fit_transform(X), PCA(count).fit_transform(X.toarray())
    same_up_to_sign(found, expected)


def test_constant_data():
    assert not PCA(0.9, standardize=True).fit_transform(np.full((7, 3), 0.1)).round(12).any()


@pytest.mark.parametrize("offset", [0, 90, 1.7e9])
def test_columns_far_from_zero_keep_their_precision(offset):
    X = np.random.default_rng(0).normal(size=(3000, 4)) * [5, 3, 2, 1] + offset
    expected = decomposition.PCA(svd_solver="full").fit(X)
    pca = PCA()
    np.testing.assert_allclose(pca.fit_transform(X), (X - expected.mean_) @ expected.components_.T, atol=1e-8)
    np.testing.assert_allclose(pca.explained_variance_, expected.explained_variance_, rtol=1e-9)


def test_whitened_columns_have_unit_variance_and_survive_saving(tmp_path):
    X = np.column_stack([INDICATORS, INDICATORS[:, 0]])
    pca = PCA(whiten=True).fit(X)
    assert pca.transform(X).std(axis=0, ddof=1) == pytest.approx([1] * 8 + [0], abs=1e-6)
    np.testing.assert_allclose(pca.inverse_transform(pca.transform(X)), X)
    save(pca, tmp_path / "pca.npz")
    np.testing.assert_array_equal(load(tmp_path / "pca.npz").transform(X), pca.transform(X))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_mle_finds_the_rank(form):
    random = np.random.default_rng(0)
    X = random.normal(size=(500, 3)) @ random.normal(size=(3, 10)) + random.normal(size=(500, 10)) / 20
    assert PCA("mle").fit_transform(form(X)).shape == (500, 3)
    with pytest.raises(ReductionError, match="as many rows"):
        PCA("mle").fit(form(X[:5]))
