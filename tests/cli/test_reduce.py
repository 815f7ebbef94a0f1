import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_iris

from veilkit.formats.sparse import NamedMatrix, write_matrix
from veilkit.reduce import PCA
from veilkit.reduce.table.methods import METHODS

MEASURES = ["花萼长", "花萼宽", "花瓣长", "花瓣宽"]
IRIS = pd.DataFrame(load_iris().data, columns=MEASURES).assign(品种=np.repeat(["山", "变色", "维"], 50))
IRIS.insert(0, "id", range(1, 151))


@pytest.fixture
def reduce(command):
    IRIS.to_csv("iris.csv", index=False)

    def run(line):
        result = command("reduce", *line.split())
        assert result.returncode == 0, result.stderr
        return pd.read_csv(io.StringIO(result.stdout))

    return run


def test_other_columns_are_carried_and_identifiers_are_not_reduced(reduce):
    table = reduce("iris.csv")
    assert table[["id", "品种"]].equals(IRIS[["id", "品种"]])
    np.testing.assert_allclose(table[["pca1", "pca2"]], PCA(2).fit_transform(IRIS[MEASURES]))
    assert reduce("iris.csv -n 90% --keep 花瓣长 --scale zscore").columns[:4].tolist() == [
        "id",
        "花瓣长",
        "品种",
        "pca1",
    ]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_makes_the_table_smaller(method, reduce):
    label = "花瓣宽" if method == "regression" else "品种"
    options = "--columns 花萼长,花瓣长,花瓣宽 --discretize none" * (method == "rough")
    table = reduce(f"iris.csv --method {method} --label {label} --seed 1 {options}")
    assert 0 < table.size < IRIS.size or (method, table.shape) == ("rough", IRIS.shape)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("-m isomap", "变色"),
        ("-m som", "grid row"),
        ("--plot-kind scree", "kept: 97.8%"),
        ("-m lle --plot-kind heatmap", "花瓣宽"),
        ("-m histogram", "花萼长"),
        ("-m kmeans", "reconstructed"),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_plots(options, shown, reduce):
    reduce(f"iris.csv --label 品种 --plot p.svg {options}")
    assert shown in Path("p.svg").read_text("utf-8")


@pytest.mark.parametrize("options", ["-m isomap --scale minmax", "-m tree", "-m rough"])
def test_a_saved_reducer_finds_its_columns_by_name(options, reduce):
    fitted = reduce(f"iris.csv --label 品种 --save r.npz {options}")
    IRIS.iloc[:3, ::-1].to_csv("new.csv", index=False)
    pd.testing.assert_frame_equal(reduce("new.csv --apply r.npz")[fitted.columns], fitted[:3])


def test_a_sparse_matrix_with_another_vocabulary(reduce):
    values = IRIS[MEASURES].to_numpy()
    write_matrix("a.npz", NamedMatrix(sparse.csr_array(values), MEASURES, {"kind": IRIS["品种"].tolist()}))
    fitted = reduce("a.npz -m lle --scale zscore --save r.npz --plot p.png --plot-kind heatmap")
    assert fitted.columns.tolist() == ["kind", "lle1", "lle2"]
    write_matrix(
        "b.npz",
        NamedMatrix(sparse.csr_array(np.c_[values, values[:, 0]][:, ::-1]), ["new", *MEASURES[::-1]], {}),
    )
    np.testing.assert_allclose(reduce("b.npz --apply r.npz"), fitted[["lle1", "lle2"]])


def test_categories_as_attributes(reduce):
    fitted = reduce("iris.csv --one-hot --save r.npz")
    assert fitted.columns.tolist() == ["id", "pca1", "pca2"]
    IRIS[:3].to_csv("one_kind.csv", index=False)
    pd.testing.assert_frame_equal(reduce("one_kind.csv --apply r.npz"), fitted[:3])
    chosen = reduce("iris.csv -m tree --one-hot --columns 花萼宽,品种 --label 花瓣宽 --rules rules.txt")
    assert (
        "品种" in chosen
        and "花萼宽" not in chosen
        and "品种=山 > 0.5" in Path("rules.txt").read_text("utf-8")
    )


def test_a_table_of_distances(reduce):
    corners = [[0, 0], [3, 0], [0, 4]]
    pd.DataFrame(cdist(corners, corners), list("abc"), list("abc")).to_csv("d.csv", index_label="town")
    assert pdist(reduce("d.csv -m mds --set metric=precomputed")[["mds1", "mds2"]]) == pytest.approx(
        [3, 4, 5]
    )


def test_rules_reconstruction_and_weights(reduce):
    reduce("iris.csv -m rough --label 品种 --rules rules.txt")
    assert "then 山 (50 rows)" in Path("rules.txt").read_text("utf-8")
    pd.testing.assert_frame_equal(reduce("iris.csv -m wavelet -n 100% --reconstruct"), IRIS, atol=1e-9)
    assert reduce("iris.csv -m loglinear --reconstruct")["count"].sum() == pytest.approx(150)
    assert reduce("iris.csv -m hsdpa -n 15 --weights")["weight"].tolist() == [10] * 15
    assert len(reduce("iris.csv -m sample --error 0.02 --columns 花萼长")) == 85


def test_sampled_rows_stay_as_typed(command):
    text = "code;price\r\n007;1,50\r\n008;2,00\r\n"
    Path("a.csv").write_bytes(text.encode())
    assert command("reduce", "a.csv", "-m", "sample", "-n", "2", "-o", "b.csv").returncode == 0
    assert Path("b.csv").read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("reduce gap.csv", "gap.csv, line 4: column 花萼宽 has a missing"),
        ("reduce stray.csv", "stray.csv, line 4: column 花萼宽 has a cell that is not a number"),
        ("reduce iris.csv -m umap", "must be one of pca"),
        ("reduce iris.csv -m tree", "needs --label"),
        ("reduce iris.csv -n 9", "-n must be a whole number from 1 to 4"),
        ("reduce iris.csv -k 5", "-n says how much pca keeps"),
        ("reduce iris.csv -m sample --save r.npz", "--save does not go with sample"),
        ("reduce iris.csv --plot p.docx", "must end in .png"),
        ("reduce iris.csv --plot p.png --plot-kind map", "scatter, scree, heatmap"),
        ("reduce iris.csv --save iris.csv", "also an input"),
        ("reduce iris.csv --apply gap.csv", "not a saved reducer"),
        ("compare iris.csv --label 品种 --folds 60", "60 folds need"),
    ],
)
def test_errors_name_their_cause_and_write_nothing(line, message, reduce, command):
    for name, cell in ("gap", ""), ("stray", "secret"):
        IRIS.assign(花萼宽=IRIS["花萼宽"].astype(str).mask(IRIS.index == 2, cell)).to_csv(
            f"{name}.csv", index=False
        )
    result = command(*line.split(), "-o", "out.csv")
    assert result.returncode == 2 and message in result.stderr and "secret" not in result.stderr
    assert len(list(Path().iterdir())) == 3


def test_compare(reduce, command):
    line = "iris.csv --label 品种 --classifiers knn,bayes --repeats 1 -o scores.csv --plot p.svg"
    result = command("compare", *line.split())
    means = pd.read_csv("scores.csv").groupby("reducer")["accuracy"].agg(["mean", "size"])
    assert means["size"].to_dict() == {"isomap": 20, "lle": 20, "pca": 20}
    assert f"with a mean accuracy of {means['mean'].max():.2%}" in result.stdout
    assert "macro F1" in result.stdout and "品种" in Path("p.svg").read_text("utf-8")


def test_clusters_of_a_table_are_described_by_its_own_columns(reduce):
    table = reduce("iris.csv --clusters 3 --plot p.svg")
    assert table["cluster"].value_counts().index.tolist() == [1, 2, 3]
    setosa = table[table["品种"] == "山"]
    assert table.index[table["cluster"] == setosa["cluster"].iloc[0]].equals(setosa.index)
    assert setosa["traits"].iloc[0].startswith("low 花瓣长; low 花瓣宽")
    assert "low 花瓣长" in Path("p.svg").read_text("utf-8")


def test_sessions_are_clustered_by_their_pages_and_never_by_their_numbers(reduce, command):
    kinds = np.arange(60) % 4 // 3
    values = sparse.csr_array(np.eye(2)[kinds] * (1 + np.arange(60) % 3)[:, None])
    write_matrix("pages.npz", NamedMatrix(values, ["/shop", "/blog"], {"session": list(range(1, 61))}))
    table = reduce("pages.npz -m mds --set metric=cosine --clusters 2")
    assert table["cluster"].tolist() == (kinds + 1).tolist()
    assert table["traits"].tolist() == np.array(["/shop", "/blog"])[kinds].tolist()
    assert "--clusters N" in command("reduce", "pages.npz", "-m", "kmeans").stderr
    reduce("pages.npz").to_csv("places.csv", index=False)
    assert "session" not in reduce("places.csv -m kmeans -n 2")


def test_a_list_may_be_given_in_two_options(reduce):
    assert reduce("iris.csv --columns 花萼长 --columns 花瓣长").equals(
        reduce("iris.csv --columns 花萼长,花瓣长")
    )


def test_personal_numbers_are_no_measurements(reduce):
    rows = np.arange(150)
    numbers = {"手机号码": 13800138000 + rows // 2 * 9999, "user_id": rows // 3 * 77}
    IRIS.assign(**numbers, phone=rows % 2).to_csv("people.csv", index=False)
    table = reduce("people.csv")
    assert {*numbers, "phone"} & set(table) == set(numbers)
    assert table["pca1"].abs().max() < 5


def test_compare_predicts_numbers_and_recommends_nothing_for_noise(reduce, command):
    quick = ["--methods", "pca", "--repeats", 1, "--folds", 3, "--classifiers", "knn,svm,bayes,logistic"]
    shown = command("compare", "iris.csv", "--label", "花瓣长", *quick).stdout
    assert all(words in shown for words in ("R², %", "linear", "spread", "recommended: pca, with a mean R²"))
    random = np.random.default_rng(0)
    for noise, guess in ((np.arange(150) % 10 < 7, "class: 70.00%"), (random.random(150), "mean: 0.00%")):
        IRIS.assign(noise=random.permutation(noise)).to_csv("noise.csv", index=False)
        shown = command("compare", "noise.csv", "--label", "noise", *quick).stdout
        assert guess in shown and "no reducer is recommended" in shown


@pytest.mark.parametrize("name", ["id", "patientid", "store_id", "teilnehmer"])
def test_an_identifier_that_repeats_is_no_attribute(reduce, name):
    IRIS[MEASURES].assign(**{name: 7000 + np.arange(150) // 5 * 13}).to_csv("visits.csv", index=False)
    np.testing.assert_allclose(reduce("visits.csv")[["pca1", "pca2"]], PCA(2).fit_transform(IRIS[MEASURES]))


def test_personal_columns_that_are_copied_are_named(command):
    IRIS.assign(contact=[f"u{at}@qq.com" for at in range(150)]).to_csv("people.csv", index=False)
    assert "unmasked (see `veilkit mask`): contact (EMAIL)" in command("reduce", "people.csv").stderr


def test_a_release_is_reduced_as_it_is(reduce):
    Path("release.csv").write_text("age,job\n30..40,cook\n50,cook|vet\n*,*\n20..22,vet\n")
    numbers = [[35, 1, 0], [50, 0.5, 0.5], [106 / 3, 0.5, 0.5], [21, 0, 1]]
    np.testing.assert_allclose(reduce("release.csv --one-hot"), PCA(2).fit_transform(numbers), atol=1e-9)


def test_a_plot_shows_overlaps_and_shares_of_variance(reduce):
    pd.concat([IRIS, IRIS.iloc[[0] * 39]]).to_csv("repeats.csv", index=False)
    reduce("repeats.csv --plot p.svg")
    share = PCA(2).fit(pd.read_csv("repeats.csv")[MEASURES]).explained_variance_ratio_[0]
    picture = Path("p.svg").read_text("utf-8")
    assert "40 rows" in picture and f"pca1 ({share:.0%} of the variance)" in picture
