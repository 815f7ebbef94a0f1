import numpy as np
import pytest

from veilkit.core.data import CORPORA
from veilkit.detect.ner import network

MODEL = CORPORA / "ner" / "model"


@pytest.fixture(scope="module")
def net():
    return network.Network(MODEL)


def test_the_model_is_small_and_holds_no_pickle():
    assert sum(path.stat().st_size for path in (CORPORA / "ner").rglob("*") if path.is_file()) <= 30_000_000
    with np.load(MODEL / "network.npz", allow_pickle=False) as stored:
        assert all(stored[name].dtype.kind in "fiu" for name in stored)
    assert {path.suffix for path in MODEL.iterdir()} == {".npy", ".npz", ".txt"}


def test_tokens(net):
    passages = ["O'Neil 00号", "𠮷x"]
    tokens = net.tokenizer.tokenize(passages)
    joined = "\n" + "\n".join(passages)
    found = [joined[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert found == ["O", "'", "Neil", "00", "号", "𠮷", "x"]
    assert tokens.passages.tolist() == [0, 0, 0, 0, 0, 1, 1]
    assert tokens.han.tolist() == [4, 5]


def test_case_accents_and_script_fold_to_one_key(net):
    tokens = net.tokenizer.tokenize(["JOSÉ 陳國"])
    assert tokens.words.tolist() == net.tokenizer.hash(["jose", "陈", "国"]).tolist()
    assert tokens.ngrams[0, 0] == net.tokenizer.hash(["陈国"])[0]


def test_block_edges_do_not_show(net, monkeypatch):
    tokens = net.tokenizer.tokenize(["昨天刘晓燕把合同交给了 Maria Okafor of Leeds, " * 10, "安"])
    whole = net.probabilities(tokens)
    monkeypatch.setattr(network, "_BLOCK", 7)
    np.testing.assert_allclose(net.probabilities(tokens), whole, atol=1e-4)
