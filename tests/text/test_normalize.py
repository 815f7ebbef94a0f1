import json
import os
import pickle
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from veilkit import InputError, PolicyError, Veil, normalize
from veilkit.cli.main import main
from veilkit.formats.sparse import read_matrix
from veilkit.reduce import PCA
from veilkit.text import Normalizer, Vectorizer

TICKETS = ["退款没有到账，电话13800138000", "Refunds never arrived", "The refund is late", "快递太慢"]
RULES_ONLY = Veil(ner=False)

with_extras = pytest.mark.skipif(
    not os.environ.get("CI"), reason="run .ci/install-lemmatizers, and set CI=true"
)


@pytest.mark.parametrize(
    ("text", "steps", "tokens"),
    [
        ("我买了iPhone15和T恤，but it's broken", {}, "买 iphone15 t恤 break"),
        ("ＡＢＣ１２ ﬁne re\u200bfund \x1b[1mAcme™", {}, "abc12 fine refund acme"),
        ("ＡＢＣ", {"fold": False}, "ａｂｃ"),
        (
            '<div class="a>b">cat<br>dog</div><!-- x --><style>p{}</style>fish &amp; chips',
            {},
            "cat dog fish chip",
        ),
        ("<b>cat</b>", {"html": False}, "b cat b"),
        ("x<y, z>w <ann@example.org> <ADDRESS>", {}, "x y z w ann@example.org <ADDRESS>"),
        ("请看https://example.org/a?b=1谢谢 (www.example.org).", {}, "请 看 谢谢"),
        ("see https://example.org/A.", {"urls": "tag"}, "see <URL>"),
        ("see:https://example.org/A.", {"urls": "keep"}, "see https://example.org/A"),
        ("好👍🏽 good❤️👨‍👩‍👧🇨🇳", {"emoji": "keep"}, "好 👍🏽 good ❤️ 👨‍👩‍👧 🇨🇳"),
        ("好👍🏽，good!", {"punctuation": "keep"}, "好 , good !"),
        ("3.14 1,000 4th 50%", {}, "3.14 1,000 4th 50"),
        ("3.14 1,000 4th 买3台", {"numbers": "remove"}, "4th 买 台"),
        ("Paris Dogs WENT", {"lowercase": False}, "Paris Dog GO"),
        ("軟體開發", {}, "软体 开发"),
        ("軟體開發", {"simplify": False, "segmenter": None}, "軟體開發"),
        ("the 的 cats", {"stop_words": False, "lemmas": None}, "the 的 cats"),
        ("the cats and 狗", {"extra_stop_words": ["Cat", "狗"], "keep_words": ["and"]}, "and"),
        ("C++ C# café Ann's U.S. US 用C++写", {}, "c++ c# café ann u.s. us 用 c++ 写"),
        ("node.js Windows", {"dictionary": ["Node.js", "windows"]}, "node.js windows"),
        ("电话<PHONE>和<PERSON_2>,<CN_ID>", {}, "电话 <PHONE> <PERSON_2> <CN_ID>"),
    ],
)
def test_steps(text, steps, tokens):
    assert normalize(text, **steps) == tokens.split()


@pytest.mark.parametrize("steps", [{}, {"lemmas": None}])
@pytest.mark.parametrize(
    "word",
    [
        "no",
        "not",
        "never",
        "nor",
        "neither",
        "nothing",
        "without",
        "不",
        "没",
        "没有",
        "不是",
        "无",
        "未",
        "别",
    ],
)
def test_negations_are_kept(word, steps):
    assert normalize(word, **steps) == [word]


@pytest.mark.parametrize("word", ["don't", "DON’T", "cannot", "can't", "wont", "isnt", "shouldn't've"])
def test_a_contraction_keeps_its_negation(word):
    assert normalize(word) == ["not"]


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_a_dictionary_changes_only_its_own_results(segmenter, tmp_path):
    (tmp_path / "words.txt").write_text("雲原生 5 n\n\n脱敏工具\n", "gbk")
    text = "云原生脱敏工具"
    assert normalize(text, segmenter=segmenter, dictionary=tmp_path / "words.txt") == ["云原生", "脱敏工具"]
    assert normalize(text, segmenter=segmenter) == ["云", "原生", "脱敏", "工具"]


@pytest.mark.parametrize(
    "text", ["13800138000", "138<b>0013</b>8000", "&#49;3800138000", "𝟏𝟑𝟖00138000", "138 0013 8000"]
)
def test_masking_sees_what_the_other_steps_would_bring_out(text):
    veil = Veil({"maskers": {"PHONE": "keep_ends"}}, ner=False)
    assert normalize(f"电话{text}", mask=veil) == ["电话", "<PHONE>"]


def test_a_value_may_span_the_lines_of_a_file(tmp_path):
    body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n" * 3
    path = tmp_path / "notes.txt"
    path.write_text(f"cat\n-----BEGIN PRIVATE KEY-----\n{body}-----END PRIVATE KEY-----\ndog\n")
    lines = normalize(path, mask=RULES_ONLY)
    assert (len(lines), lines[0], lines[-1]) == (7, ["cat"], ["dog"])
    assert "miiev" not in str(lines)


@given(st.text(st.characters() | st.sampled_from("<>&'’ 的猫\ud800")), st.booleans())
def test_no_token_is_empty_or_holds_a_space(text, keep):
    steps = dict.fromkeys(("urls", "emoji", "punctuation"), "keep") if keep else {}
    tokens = normalize(text, **steps)
    assert " ".join(tokens).split() == tokens


@given(st.text("ab1 猫好，.'<>/&"), st.text("ab1 猫好，.'"))
def test_a_tag_survives_among_anything(before, after):
    assert "<BANK_CARD>" in normalize(f"{before}<BANK_CARD>{after}", html=False)


def test_columns():
    cells, expected = ["Cats", None, "好评"], [["cat"], [], ["好评"]]
    series = normalize(pd.Series(cells, [7, 8, 9], name="text"))
    assert (series.tolist(), list(series.index), series.name) == (expected, [7, 8, 9], "text")
    assert normalize(pl.Series(cells)).to_list() == normalize(pa.array(cells)).to_pylist() == expected
    assert normalize(cells) == normalize(np.array(cells)) == normalize(iter(cells)) == expected


@pytest.mark.parametrize("data", [b"cats", 7, [["cats"]], pd.DataFrame({"a": ["x"], "b": ["y"]})])
def test_what_is_no_column(data):
    with pytest.raises(InputError):
        normalize(data)


@pytest.mark.parametrize("steps", [{"lemma": None}, {"urls": True}, {"stop_words": ["a"]}, {"mask": "yes"}])
def test_bad_options(steps):
    with pytest.raises(PolicyError):
        normalize("cats", **steps)


def test_a_long_file_keeps_its_lines(tmp_path):
    path = tmp_path / "long.txt"
    path.write_bytes("Cats\r\n\r\n好评\r\n".encode("gbk") * 90_000)
    assert normalize(path) == [["cat"], [], ["好评"]] * 90_000


def test_a_document_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("veilkit.normalizing.tokens.MAX_DOCUMENT", 10)
    (tmp_path / "a.txt").write_text("x" * 11)
    with pytest.raises(InputError, match="more than 10 characters"):
        normalize(tmp_path / "a.txt")


def test_the_vectorizer_is_tf_idf_of_the_tokens():
    vectorizer = Vectorizer(Normalizer(mask=RULES_ONLY))
    expected = TfidfVectorizer(analyzer=lambda text: normalize(text, mask=RULES_ONLY)).fit_transform(TICKETS)
    assert np.allclose(vectorizer.fit_transform(TICKETS).toarray(), expected.toarray())
    assert "<PHONE>" in vectorizer.get_feature_names_out()
    assert "13800138000" not in vectorizer.get_feature_names_out()


def test_the_transformers_work_in_pipelines():
    pipeline = make_pipeline(make_column_transformer((Vectorizer(Normalizer()), "text")), PCA(n_components=2))
    pipeline = clone(pipeline).set_params(columntransformer__vectorizer__normalizer__lemmas=None)
    assert pipeline.fit_transform(pd.DataFrame({"text": TICKETS})).shape == (4, 2)
    assert "vectorizer__refunds" in pipeline[0].get_feature_names_out()


def test_a_stored_model_masks_but_holds_no_key():
    key = "vk1_3f9a1c7e5b2d8046a9e1f3c5b7d902468ace13579bdf0246813579acebdf0f1e"
    vectorizer = Vectorizer(Normalizer(mask=Veil(key=key, ner=False))).fit(TICKETS)
    stored = pickle.dumps(vectorizer)
    assert key.encode() not in stored
    assert pickle.loads(stored).transform(["13900139000"]).sum() == 1


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"id": ["01", "02", "03", "04"], "text": TICKETS}).to_csv("t.csv", index=False)
    table = ["normalize", "t.csv", "--column", "text", "--keep", "id", "--mask", "--no-ner"]
    assert main([*table, "-o", "t.jsonl"]) == main([*table, "--min-df", "2", "-o", "t.npz"]) == 0
    first = json.loads((tmp_path / "t.jsonl").read_text("utf-8").splitlines()[0])
    assert first == {"id": "01", "tokens": "退款 没有 账 电话 <PHONE>"}
    assert read_matrix("t.npz")[1:] == (["refund"], {"id": ["01", "02", "03", "04"]})
    (tmp_path / "p.html").write_text("<script>\nx()\n</script><p\nid=a>Cats\nran</p>")
    assert main(["normalize", "p.html"]) == 0
    assert capsys.readouterr().out == "cat run\n"
    assert main(["normalize", "t.csv"]) == main([*table, "-o", "t.csv"]) == main([*table, "--tfidf"]) == 2


@with_extras
def test_snowball():
    assert normalize("The generously running 猫", lemmas="snowball") == ["generous", "run", "猫"]


@with_extras
def test_wordnet():
    assert normalize("The geese weren't studying us", lemmas="wordnet") == ["goose", "not", "study"]


@with_extras
def test_spacy_goes_by_context():
    texts = ["We are meeting <PERSON> at the meeting.", "", "He didn't take the saw. 退款了", "cats " * 2001]
    expected = [["meet", "<PERSON>", "meeting"], [], ["not", "take", "saw", "退款"], ["cat"] * 2001]
    assert normalize(texts, lemmas="spacy") == expected


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "nltk", None)
    with pytest.raises(PolicyError, match=r"veilkit\[nltk\]"):
        Normalizer(lemmas="snowball").transform(["cats"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hepatitis A vaccine, vitamin a", "hepatitis a vaccine vitamin a"),
        ("Type I diabetes is the type I have", "type i diabetes type"),
        ("A nurse got an A. Buy A New Car", "nurse get a buy new car"),
        ("Today I eat under Charles I.", "today eat charles i"),
        ("维生素A和A/B", "维生素 a a b"),
        ("-50 (−0.5) -$3 .5 x=-2 1e-5", "-50 -0.5 -3 .5 x -2 1e-5"),
        ("10-20 covid-19 5%-9% 3岁-5岁 气温-5度", "10 20 covid 19 5 9 3 岁 5 岁 气温 -5 度"),
        ("10² 10⁻³ 1½ 5m²", "10^2 10^-3 1 1/2 5m2"),
        ("They were feeding cats in the building", "feed cat building"),
        ("We are not meeting at the meeting", "not meet meeting"),
        ("It is interesting that she saw the saw", "interesting see saw"),
    ],
)
def test_meaning_is_kept(text, expected):
    assert " ".join(normalize(text)) == expected


def test_dictionary_entries_may_hold_punctuation_and_cut_no_word():
    entries = ["华为(中国)", "*ST长生", "mg/dL", "v领", "node.js"]
    tokens = normalize("华为（中国）和*ST长生是mg/dL，nav领先v领 www.node.js/x", dictionary=entries)
    assert tokens == ["华为(中国)", "*st长生", "mg/dl", "nav", "领先", "v领"]
