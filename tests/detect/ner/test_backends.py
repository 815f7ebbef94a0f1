"""The real spaCy and Hugging Face models. .ci/install-ner-backends installs them."""

import os
import pickle
import sys
from functools import cache
from importlib.util import find_spec

import pytest

import veilkit
from veilkit.core.errors import PolicyError
from veilkit.detect.ner import load_backend

backend = cache(load_backend)


def needs(*modules):
    absent = not all(map(find_spec, modules)) and not os.environ.get("VEILKIT_TEST_NER_BACKENDS")
    return pytest.mark.skipif(absent, reason=f"needs {', '.join(modules)}")


needs_spacy = needs("spacy", "en_core_web_sm")
needs_transformers = needs("transformers", "torch")
english = pytest.mark.parametrize(
    "choice",
    [
        pytest.param(("spacy", "en_core_web_sm"), marks=needs_spacy, id="spacy"),
        pytest.param(("huggingface", "dslim/distilbert-NER"), marks=needs_transformers, id="huggingface"),
    ],
)


def found(detector, text, kind="PERSON"):
    return [text[f.start : f.end] for f in detector.find([text])[0] if f.type == kind]


@english
def test_finds_people_and_places(choice):
    text = "12345\r\nYesterday Margaret Kowalczyk flew to Berlin. \udc80"
    assert found(backend(*choice), text) == ["Margaret Kowalczyk"]
    assert found(backend(*choice), text, "LOCATION") == ["Berlin"]


@english
def test_a_long_line_is_not_cut_short(choice):
    filler = "The weather was fine and the road was long. " * 75
    text = f"{filler}Then Sarah Connor arrived. {filler}Later David Miller left."
    assert set(found(backend(*choice), text)) == {"Sarah Connor", "David Miller"}


@english
def test_chosen_in_the_policy_and_picklable(choice):
    veil = veilkit.Veil({"ner": {"backend": choice[0], "model": choice[1]}})
    (finding,) = veil.scan("I met Sarah Connor today.")
    assert finding.rule == f"ner.{choice[0]}"
    assert pickle.loads(pickle.dumps(veil)).mask("I met Sarah Connor today.") == "I met <PERSON> today."


@english
def test_quotes_and_line_ends_stay_outside_names(choice):
    names = found(
        backend(*choice), '["Sarah Connor","David Miller"]\nI met John\nSmith and Mary Jones there.'
    )
    assert "Mary Jones" in names
    assert not set('"\n[]') & set("".join(names))


@needs("spacy", "spacy_pkuseg", "zh_core_web_sm")
def test_chinese_spacy_pipeline():
    assert "陈志强" in found(backend("spacy", "zh_core_web_sm"), "公司总经理陈志强昨天在北京发表了讲话。")


@needs_spacy
def test_missing_pipeline_gives_the_install_command():
    with pytest.raises(PolicyError, match="python -m spacy download xx_absent_sm"):
        load_backend("spacy", "xx_absent_sm").find(["Ann"])


@needs_spacy
def test_a_pipeline_that_knows_no_names_is_refused():
    with pytest.raises(PolicyError, match="no label for people"):
        load_backend("spacy", "blank:en").find(["Ann"])


@needs_transformers
def test_missing_model_gives_the_download_command(tmp_path):
    with pytest.raises(PolicyError, match="hf download"):
        load_backend("huggingface", str(tmp_path)).find(["Ann"])


@pytest.mark.parametrize(("name", "module"), [("spacy", "spacy"), ("huggingface", "torch")])
def test_missing_library_gives_the_install_command(name, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(PolicyError, match=rf"\[{name}\]; run: .*pip install .*{module}"):
        load_backend(name).find(["Ann"])
