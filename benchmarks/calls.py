"""The calls that overall.py and against.py time. Each function loads its input, and returns the call.

python benchmarks/calls.py MODULE.FUNCTION WARM_UP_INPUT INPUT   # prints the call's CPU seconds
"""

import logging
import os
import sys
import time
from collections import deque
from functools import cache, partial
from importlib import import_module
from itertools import chain
from pathlib import Path

import veilkit

QI = ["age", "sex", "district", "schooling", "hours"]


@cache
def rules_only():
    """A program that makes many small calls keeps its `Veil`."""
    return veilkit.Veil(ner=False)


@cache
def with_names():
    return veilkit.Veil()


def lines(path):
    return path.read_text("utf-8").splitlines()


def frame(path):
    import pandas as pd

    return pd.read_csv(path) if path.suffix == ".csv" else pd.DataFrame({"text": lines(path)})


def mask_text_by_rules(path):
    return partial(veilkit.Veil(ner=False).mask, path.read_text("utf-8"))


def mask_text(path):
    return partial(veilkit.mask, path.read_text("utf-8"))


def mask_four_types(path):
    veil = veilkit.Veil({"types": {"only": ["EMAIL", "IP", "BANK_CARD", "PHONE"]}})
    return partial(veil.mask, path.read_text("utf-8"))


def mask_file(path):
    return partial(veilkit.Veil().mask_file, path, path.with_stem("masked"))


def mask_file_by_rules(path):
    return partial(veilkit.Veil(ner=False).mask_file, path, path.with_stem("masked"))


def mask_each_line(path):
    return partial(deque, map(veilkit.mask, lines(path)), 0)


def mask_each_line_by_rules(path):
    return partial(deque, map(rules_only().mask, lines(path)), 0)


def mask_each_turn(path):
    """Fifty turns a conversation."""
    veil, prompts = with_names(), lines(path)
    turns = (map(veil.conversation().mask, prompts[at : at + 50]) for at in range(0, len(prompts), 50))
    return partial(deque, chain.from_iterable(turns), 0)


def log_each_line(path):
    from veilkit.integrations.logging import MaskingFormatter

    handler, log = logging.FileHandler(os.devnull), logging.Logger("timed")
    handler.setFormatter(MaskingFormatter())
    log.addHandler(handler)
    return partial(deque, map(log.warning, lines(path)), 0)


def mask_pandas(path):
    return partial(veilkit.mask, frame(path))


def mask_polars(path):
    import polars as pl

    return partial(veilkit.mask, pl.read_csv(path))


def mask_dicts(path):
    return partial(veilkit.mask, frame(path).to_dict("records"))


def mask_each_dict(path):
    return partial(deque, map(veilkit.mask, frame(path).to_dict("records")), 0)


def anonymize(path):
    return partial(veilkit.anonymize, frame(path), QI, k=10, seed=0)


def risk(path):
    return partial(veilkit.risk, frame(path), QI)


def normalize_each_line(path):
    return partial(deque, map(veilkit.normalize, lines(path)), 0)


def normalize_column(path):
    return partial(veilkit.normalize, frame(path)["text"])


def sessions(path):
    return partial(veilkit.sessions, path)


def clean(path):
    from sklearn.pipeline import make_pipeline

    from veilkit.clean import DropDuplicates, Imputer, Outliers

    table, steps = frame(path), make_pipeline(Outliers("3sigma"), Imputer("median"))
    return lambda: steps.fit_transform(DropDuplicates().fit_filter(table))


def pca(path):
    from veilkit.reduce import PCA

    return partial(PCA(n_components=2).fit_transform, frame(path).drop(columns="state"))


def isomap(path):
    from veilkit.reduce import Isomap

    return partial(Isomap(n_neighbors=10).fit_transform, frame(path).drop(columns="state"))


if __name__ == "__main__":
    module, name = sys.argv[1].split(".")
    prepare = getattr(import_module(module), name)
    prepare(Path(sys.argv[2]))()
    call = prepare(Path(sys.argv[3]))
    start = time.process_time()
    call()
    print(time.process_time() - start)
