import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from veilkit import Veil
from veilkit.integrations.sklearn import MaskingTransformer
from veilkit.maskers.keys import generate_key

TICKETS = pd.DataFrame(
    {
        "c1": [f"u{number}@qq.com" for number in range(11)] + ["vrandle"],
        "note": [
            f"{verb} order, call 1380013{number:04}" for number in range(6) for verb in ("refund", "ship")
        ],
        "amount": np.arange(12.0),
    }
)


def test_no_value_reaches_the_model(rules_only):
    words = make_column_transformer((CountVectorizer(), "note"))
    pipeline = make_pipeline(MaskingTransformer(rules_only), words, LogisticRegression())
    assert cross_val_score(pipeline, TICKETS, [0, 1] * 6, cv=2).min() == 1
    saved = pickle.dumps(pipeline.fit(TICKETS, [0, 1] * 6))
    assert not any(value in saved for value in (b"13800130001", b"u1@qq.com", b"vrandle"))
    assert pickle.loads(saved).predict(TICKETS[:2]).tolist() == [0, 1]


def test_one_row_is_masked_as_it_was_in_training(rules_only):
    step = MaskingTransformer(rules_only).fit(TICKETS)
    assert rules_only.mask(TICKETS[-1:])["c1"].item() == "vrandle"
    pd.testing.assert_frame_equal(step.transform(TICKETS[-1:]), rules_only.mask(TICKETS)[-1:])
    assert step.transform(TICKETS[-1:])["c1"].item() != "vrandle"


@pytest.mark.parametrize("column", [list, np.array, pd.array, pd.Series, pl.Series])
def test_a_column_of_texts(rules_only, column):
    pipeline = make_pipeline(MaskingTransformer(rules_only), CountVectorizer())
    pipeline.fit(column(TICKETS["note"].tolist()))
    assert set(pipeline[-1].vocabulary_) == {"refund", "ship", "order", "call", "phone"}


def test_an_array_s_columns_are_told_apart(rules_only):
    masked = MaskingTransformer(rules_only).fit_transform(TICKETS.to_numpy())
    assert masked.tolist() == rules_only.mask(TICKETS).to_numpy().tolist()


@pytest.mark.parametrize(
    ("data", "names"),
    [
        (TICKETS, ["note", "amount"]),
        (pl.from_pandas(TICKETS), ["note", "amount"]),
        (TICKETS.to_numpy(), ["x1", "x2"]),
    ],
)
def test_names_leave_out_what_is_dropped(data, names):
    step = MaskingTransformer(Veil({"columns": {"#1": "drop"}}, ner=False)).set_output(transform="pandas")
    assert list(step.fit_transform(data).columns) == names


def test_a_clone_keeps_the_key_and_does_not_show_it():
    key = generate_key()
    step = MaskingTransformer(Veil(key=key, ner=False))
    assert clone(step).fit_transform(TICKETS).equals(step.fit_transform(TICKETS))
    assert key[4:20] not in repr(step) + repr(step.get_params())


def test_misuse(rules_only):
    with pytest.raises(NotFittedError):
        MaskingTransformer(rules_only).transform(TICKETS)
    with pytest.raises(ValueError, match="feature names"):
        MaskingTransformer(rules_only).fit(TICKETS).transform(TICKETS[["note", "c1", "amount"]])


class GivenTables(MaskingTransformer):
    """The checks give nothing but single columns to an estimator that says it takes them."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = False
        return tags


@estimator_checks.parametrize_with_checks(
    [GivenTables()],
    expected_failed_checks=lambda _: {"check_fit1d": "a single column of texts is welcome"},
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_set_output_transform_polars,
    ],
)
@pytest.mark.filterwarnings("ignore:X (does not have valid|has) feature names")
def test_checks_of_names_and_output(check):
    check("MaskingTransformer", GivenTables())


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_an_array_is_masked_by_the_columns_of_the_frame_that_was_fitted(rules_only):
    step = MaskingTransformer(rules_only).fit(TICKETS)
    assert (
        step.transform(TICKETS[-1:].to_numpy()).tolist() == step.transform(TICKETS[-1:]).to_numpy().tolist()
    )
