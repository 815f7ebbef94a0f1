import pickle
import subprocess
import sys
from dataclasses import dataclass

import pytest

from veilkit.core.config import Setting
from veilkit.core.errors import PolicyError
from veilkit.maskers import Context, build_masker, read_masker, registry
from veilkit.maskers.protocol import hides_all

NEEDED = {"band": {"size": 10}, "clamp": {"top": 9}, "noise": {"amount": 5}}


@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_a_masker_that_has_been_used_can_be_pickled(name, keys):
    masker = build_masker(name, NEEDED.get(name), keys)
    values = {"1980-03-15": "BIRTH_DATE", "10.0.0.1": "IP", "37": "AGE", "张三": "PERSON"}

    def run(one):
        return [one(value, Context(type, numbers={})) for value, type in values.items()]

    assert run(masker) == run(pickle.loads(pickle.dumps(masker)))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("psuedonym", 1, "did you mean `pseudonym`"),
        ("head: 3", 1, "needs `use`"),
        ("use: keep_ends\nhaed: 3", 2, "did you mean `head`"),
        ("use: keep_ends\nhead: three", 2, "must be a whole number"),
        ("use: keep_ends\nhead: true", 2, "must be a whole number"),
        ("use: keep_ends\nhead: -1", 1, "zero or more"),
        ("use: band\nedges:\n- 1\n- .nan", 4, "must be a number"),
        ("use: band\nedges: [5, 1]", 1, "must rise"),
        ("use: date_truncate\nto: week", 2, "choose from month, year"),
        ("use: pseudonym\ndialable: maybe", 2, "true or false"),
        ("use: hash\nkeys: abc", 2, "unknown key"),
        ("noise", 1, "either amount or percent"),
    ],
)
def test_a_wrong_option_is_an_error_with_its_line(tmp_path, keys, text, line, message):
    (tmp_path / "m.yaml").write_text(text)
    with pytest.raises(PolicyError, match=message) as error:
        read_masker(Setting.read(tmp_path / "m.yaml"), keys)
    assert error.value.line == line


@dataclass(frozen=True)
class Repeat:
    times: int

    def __call__(self, value, context):
        return "#" * self.times


def test_a_plugin_has_its_options_checked_too(monkeypatch):
    monkeypatch.setattr(
        registry, "load_plugin", lambda kind, name: {("maskers", "repeat"): Repeat}[kind, name]
    )
    assert build_masker("repeat", {"times": 2})("x", Context("VALUE")) == "##"
    with pytest.raises(PolicyError, match="needs `times`"):
        build_masker("repeat")


def test_tag_imports_no_cipher():
    code = "import sys; from veilkit.maskers import build_masker; build_masker('tag'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"cryptography", "fastfpe", "platformdirs", "veilkit.maskers.pseudonym"} & set(loaded)


def test_only_a_masker_that_says_so_is_trusted_to_hide_all():
    class Hash:
        """A plugin's, with the name of one of ours."""

    hiding = ("constant", "encrypt", "hash", "numbered", "pseudonym", "remove", "tag")
    assert all(hides_all(build_masker(name)) for name in hiding)
    assert not any(map(hides_all, [build_masker("keep"), build_masker("keep_ends"), Hash()]))
