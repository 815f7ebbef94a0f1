"""Releases of random tables, judged by plain loops that share nothing with the package."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, product
from math import exp, log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, anonymize, risk

JOBS = ["a", "b", "c|d", "e\\", "*", "f..g"]
TOWNS = [[f"t{town}", f"county{town // 2}", f"land{town // 5}"] for town in range(8)]
pytestmark = pytest.mark.filterwarnings("ignore::veilkit.anonymity.release.ReleaseWarning")
QI = ["amount", "job", "town"]


@st.composite
def tables(draw, gaps=True):
    rows = draw(st.sampled_from([2, 3, 5, 9, 20, 50, 130]))
    random = np.random.default_rng(draw(st.integers(0, 10**6)))

    def skewed(count):
        return random.choice(count, rows, p=random.dirichlet(np.ones(count)))

    table = pd.DataFrame(
        {
            "amount": (skewed(draw(st.sampled_from([1, 3, 40]))) - 9)
            * draw(st.sampled_from([1, 0.25, 1e-7])),
            "job": np.array(JOBS)[skewed(draw(st.integers(1, 6)))],
            "town": [f"t{town}" for town in skewed(8)],
            "who": skewed(rows),
            "illness": [f"i{illness}" for illness in skewed(draw(st.integers(2, 6)))],
            "score": skewed(draw(st.sampled_from([2, 7, 30]))),
        }
    )
    if gaps and draw(st.booleans()):
        table[QI] = table[QI].mask(random.random((rows, 3)) < 0.15)
    return table


@st.composite
def models(draw):
    model = {"k": draw(st.sampled_from([2, 3, 7])), "suppression": draw(st.sampled_from([0, 0, 0.2]))}
    model["sensitive"] = draw(st.sampled_from([["illness"], ["score"], ["illness", "score"]]))
    model |= draw(st.sampled_from([{}, {}, {"person": "who"}]))
    model |= draw(st.sampled_from([{}, {}, {"t": 0.3}, {"t": 0.1}, {"t": 0}]))
    recursive = {"l": draw(st.integers(2, 3)), "diversity": "recursive", "c": 2.5}
    return model | draw(st.sampled_from([{}, {}, {"l": 3}, {"l": 2, "diversity": "entropy"}, recursive]))


def classes_of(cells):
    classes = defaultdict(list)
    for position, *row in cells.astype(object).fillna("").itertuples():
        classes[*row].append(position)
    return list(classes.values())


def entropy_l(values):
    return exp(-sum(count / len(values) * log(count / len(values)) for count in Counter(values).values()))


def distance(values, everyone):
    kinds = sorted(set(everyone))
    differences = [values.count(kind) / len(values) - everyone.count(kind) / len(everyone) for kind in kinds]
    if isinstance(kinds[0], str):
        return sum(map(abs, differences)) / 2
    return sum(map(abs, accumulate(differences))) / max(len(kinds) - 1, 1)


def meets(table, rows, released, model):
    if len(set(table["who"][rows]) if "person" in model else rows) < model["k"]:
        return False
    for name in model.get("sensitive", ()):
        values = table[name][rows].tolist()
        counts = sorted(Counter(values).values(), reverse=True)
        if (
            len(counts) < model.get("l", 1)
            or (model.get("diversity") == "entropy" and entropy_l(values) < model["l"] - 1e-9)
            or ("c" in model and counts[0] >= model["c"] * sum(counts[model["l"] - 1 :]))
            or ("t" in model and distance(values, table[name][released].tolist()) > model["t"] + 1e-9)
        ):
            return False
    return True


def members(cell):
    return [
        re.sub(r"\\(.)", r"\1", part) for part in re.findall(r"(?:^|(?<=\|))(?:\\.|[^\\|])*(?=\||$)", cell)
    ]


def cell_loss(column, value, cell, tree):
    """Fails where the cell does not cover the value."""
    kinds = set(column.astype(object).fillna(""))
    if pd.isna(cell):
        assert pd.isna(value)
        return 0
    if cell == "*":
        return 1
    if column.name == "amount":
        low, high = (float(end) for end in (cell.split("..") * 2)[:2])
        assert low <= value <= high
        return (min(high, column.max()) - max(low, column.min())) / (column.max() - column.min() or 1)
    covered = {row[0] for row in tree if cell in row} & kinds if tree else members(cell)
    assert ("" if pd.isna(value) else value) in covered
    return (len(covered) - 1) / max(len(kinds) - 1, 1)


@settings(max_examples=80)
@given(tables(), models(), st.sampled_from(["local", "full-domain", "microaggregation"]))
def test_every_class_meets_the_model_or_no_release_could(table, model, method):
    everyone = list(table.index)
    if table["amount"].isna().all():
        return
    request = {"hierarchies": {"town": TOWNS}, "method": method, "ner": False, "seed": 0, **model}
    if not meets(table, everyone, everyone, model):
        with pytest.raises(InputError, match=r"would work|so few|leave out l"):
            anonymize(table, QI, **request)
        return
    release = anonymize(table, QI, **request)
    released = list(release.table.index)
    assert len(set(released)) == len(released) >= len(table) * (1 - model["suppression"]) - 1e-9
    assert release.table["illness"].tolist() == table["illness"][released].tolist()
    for rows in classes_of(release.table[QI]):
        assert meets(table, rows, released, model)


@settings(max_examples=40)
@given(tables(), st.sampled_from([2, 3]), st.sampled_from(["low", "medium"]), st.sampled_from([0, 0.3]))
def test_cells_cover_their_values_at_the_stated_loss(table, k, effort, suppression):
    if len(table) < k or table["amount"].isna().all():
        return
    release = anonymize(
        table, QI, k, {"town": TOWNS}, effort=effort, suppression=suppression, ner=False, seed=0
    )
    for name in QI:
        tree = TOWNS if name == "town" else None
        losses = [
            cell_loss(table[name], table[name][at], cell, tree) for at, cell in release.table[name].items()
        ]
        assert release.column_loss[name] == pytest.approx((sum(losses) + release.suppressed) / len(table))


@settings(max_examples=40)
@given(tables(), st.sampled_from(["illness", "score"]))
def test_risk_is_measured_as_defined(table, sensitive):
    table["job"] = table["job"].replace("*", "h")  # a star would mark the row as suppressed
    found = risk(table, ["job", "town"], sensitive=sensitive, ner=False)
    classes = classes_of(table[["job", "town"]])
    answers = [table[sensitive][rows].tolist() for rows in classes]
    assert found.k == min(map(len, classes)) == round(1 / found.highest)
    assert found.unique_rows == sum(len(rows) == 1 for rows in classes)
    assert found.mean == pytest.approx(len(classes) / len(table))
    assert found.l == min(len(set(values)) for values in answers)
    assert found.entropy_l == pytest.approx(min(map(entropy_l, answers)))
    assert found.t == pytest.approx(max(distance(values, table[sensitive].tolist()) for values in answers))


@settings(max_examples=25)
@given(
    tables(gaps=False),
    st.sampled_from([0, 0.1, 0.5]),
    st.sampled_from([{}, {"l": 2}, {"l": 2, "diversity": "entropy"}]),
)
def test_full_domain_is_the_best_of_all_levels(table, suppression, rule):
    model, everyone = {"k": 3, "sensitive": ["score"], **rule}, list(table.index)
    if not meets(table, everyone, everyone, model):
        return
    trees = {"town": TOWNS, "illness": [[f"i{at}", f"kind{at % 3}"] for at in range(6)]}
    losses = []
    for levels in product(range(4), range(3)):
        cells = pd.DataFrame(
            {
                name: table[name].map({row[0]: [*row, "*"][level] for row in tree})
                for (name, tree), level in zip(trees.items(), levels, strict=True)
            }
        )
        kept = [at for rows in classes_of(cells) if meets(table, rows, everyone, model) for at in rows]
        if kept and len(table) - len(kept) <= suppression * len(table):
            lost = sum(
                cell_loss(table[n], table[n][at], cells[n][at], trees[n]) for n in trees for at in kept
            )
            losses.append((lost / 2 + len(table) - len(kept)) / len(table))
    release = anonymize(
        table,
        list(trees),
        hierarchies=trees,
        method="full-domain",
        suppression=suppression,
        ner=False,
        **model,
    )
    assert release.loss == pytest.approx(min(losses))
