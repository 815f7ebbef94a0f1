import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.core.data import CORPORA
from veilkit.core.errors import PolicyError
from veilkit.detect.ner import load_backend
from veilkit.detect.thresholds import DEFAULT_THRESHOLD

DETECTOR = load_backend()
PIECES = [
    "Maria Okafor",
    "刘晓燕",
    "请联系",
    "Dear ",
    " said ",
    "O'Neil",
    "张",
    "𠮷",
    "\udc80",
    "7",
    "member ID: AB-48213",
    "add me as ann_lee84",
    "滨江区翠湖苑7-9-1702",
    *" \n\r\t\"'\\,:/{|",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def found(text, kind="PERSON"):
    (findings,) = DETECTOR.find([text])
    return [text[f.start : f.end] for f in findings if f.type == kind and f.score >= DEFAULT_THRESHOLD]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("昨天刘晓燕把合同交给了陈志强。", ["刘晓燕", "陈志强"]),
        ("請把報告交給陳美玲。", ["陳美玲"]),
        ("这份材料是上官雪琴整理的。", ["上官雪琴"]),
        ("客户约翰·史密斯已经到了。", ["约翰·史密斯"]),
        ("请联系John Carter确认，抄送王建国。", ["John Carter", "王建国"]),
        ("PLEASE CALL MARGARET OLSEN TODAY", ["MARGARET OLSEN"]),
        ("i gave the keys to jennifer walsh yesterday", ["jennifer walsh"]),
        ("Dr. Okonkwo will see you now.", ["Okonkwo"]),
        ("Kind regards,\nHelen Prescott\nOffice Manager", ["Helen Prescott"]),
        ("The visa for Wang Xiaoming was approved.", ["Wang Xiaoming"]),
        ("José Álvarez's badge expired.", ["José Álvarez"]),
        ('{"level":"warn","msg":"refund sent to Alice Moreno","ms":12}', ["Alice Moreno"]),
        ("2026-03-01 10:00:02 INFO [pay-3] 用户赵丽娟支付成功 trace=9f3a", ["赵丽娟"]),
    ],
)
def test_finds_names(text, names):
    assert found(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "高峰时段请提前出发。",
        "Will the bill be paid in May?",
        "Grafana pushes the alert to Slack.",
        "We restarted Jenkins and Cassandra.",
        "History of Parkinson's disease, on Lipitor.",
        '10.0.0.1 - - [01/Mar/2026:10:00:00 +0000] "GET /a/b?x=1 HTTP/1.1" 200 5 "-" '
        '"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15) AppleWebKit/537.36 (KHTML, like Gecko)"',
        "SELECT MAX(price) FROM orders WHERE status = 'Paid';",
        "class Parser(Base):\n    def mark(self, token: Token) -> None:\n        raise Exit('Bad token')",
    ],
)
def test_leaves_other_words(text):
    assert found(text) == []


def test_finds_organisations_and_places():
    assert found("She joined Barclays Bank in Manchester.", "ORG") == ["Barclays Bank"]
    assert found("他下周去杭州出差。", "LOCATION") == ["杭州"]


def test_quality_on_sentences_that_were_not_trained_on():
    wanted = right = claimed = 0
    for line in (CORPORA / "ner" / "sentences" / "held_out.txt").read_text("utf-8").splitlines()[1:]:
        names, ours = re.findall("⟦P:(.*?)⟧", line), found(re.sub("⟦.:|⟧", "", line))
        wanted, claimed, right = wanted + len(names), claimed + len(ours), right + len({*names} & {*ours})
    assert right / wanted > 0.88
    assert right / claimed > 0.88


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(TEXTS, max_size=4))
def test_findings_are_sound_and_independent_of_the_batch(texts):
    for text, findings in zip(texts, DETECTOR.find(texts), strict=True):
        assert [f[:3] for f in findings] == [f[:3] for f in DETECTOR.find([text])[0]]
        for start, end, _, score, _ in findings:
            assert 0 <= start < end <= len(text)
            assert 0 < score <= 1
            assert not re.search(r"""[\n\r\t"\\{|]|(?<!\w)'|'(?!\w)""", text[start:end])


def test_initials_join_the_name_and_never_stand_alone():
    assert found("The book is by R. K. Narayan.") == ["R. K. Narayan"]
    assert found("Written by J, then K.") == []


def test_a_long_line_is_read_to_its_end():
    names = found("We spoke to Maria Okafor about the lease. " * 3000)
    assert " ".join(names).split() == ["Maria", "Okafor"] * 3000


def test_pickles_and_runs_in_threads():
    texts = [[f"Ticket {n}: ask Maria Okafor or 刘晓燕" + "." * n] for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(DETECTOR)).find, texts)) == list(
            map(DETECTOR.find, texts)
        )


def test_nothing_heavy_loads_until_a_text_has_words():
    code = (
        "import sys; from veilkit.detect.ner import load_backend;"
        "load_backend().find(['12:30 /a/b_c', '']); load_backend('spacy').find(['12']);"
        "assert not {'numpy', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("arguments", "message"), [(["bert"], "choose from"), (["builtin", "x"], "one model")]
)
def test_wrong_choices_are_errors(arguments, message):
    with pytest.raises(PolicyError, match=message):
        load_backend(*arguments)


def test_a_name_from_a_web_form_is_found_whole():
    text = "GET /search?q=Maria+Okafor&page=1"
    (findings,) = load_backend().find([text])
    assert [text[finding.start : finding.end] for finding in findings] == ["Maria+Okafor"]
