"""No pattern of ours may take more than linear time, whether in a rule or in the source.

For each repeat in a pattern, a text is built that leads up to it, feeds it many times and then fails to
match. The test compares the CPU time on two lengths of that text, so the machine's speed does not matter.
"""

import ast
import re
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from re import _compiler, _parser

import pandas as pd
import pytest
import regex

import veilkit
from veilkit.detect.rules.packs import builtin_rules
from veilkit.entities import declared

PACKAGE = Path(veilkit.__file__).parent
TREES = {path: ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}
USING_PATTERNS = [path for path in TREES if re.search(r"\bre(gex)?\.[a-z]+\(", path.read_text("utf-8"))]
SEARCHING = {"search", "finditer", "findall", "sub", "subn", "split"}
METHODS = SEARCHING | {"match", "fullmatch"}

GROWTH = 8
# On 8 times the text, linear time grows 8 times and quadratic time 64 times.
MOST_GROWTH = 28
# Up to this length, a bounded repeat such as {0,256} may look quadratic.
LENGTHS = (250, 2000, 16_000)
LONG_REPEAT = 20
PROBES = "a0 A中\n"
MISMATCH = "\x01\n\x01"


def class_members(item, state):
    """A character of each broad kind that a class takes, and the first few that it names."""
    accepts = _compiler.compile(_parser.SubPattern(state, [item])).match
    members = item[1] if isinstance(item[1], list) else []
    named = [chr(v if op.name == "LITERAL" else v[0]) for op, v in members if op.name in ("LITERAL", "RANGE")]
    return list(dict.fromkeys(filter(accepts, PROBES + "".join(named[:3]))))[:6] or ["-"]


def parts_of(item):
    """The sequences inside a group, branch, repeat or look-around."""
    name, value = item[0].name, item[1]
    if name == "BRANCH":
        return value[1]
    if name == "GROUPREF_EXISTS":
        return [part for part in value[1:] if part]
    if name == "ATOMIC_GROUP":
        return [value]
    return [value[-1]] if name.endswith("REPEAT") or name.startswith(("SUBPATTERN", "ASSERT")) else []


def samples(sequence, state):
    """Short texts that a sequence matches, each differing from the first in one choice."""
    choices = [item_samples(item, state) for item in sequence]
    first = [texts[0] for texts in choices]
    variants = (
        "".join([*first[:at], text, *first[at + 1 :]])
        for at, texts in enumerate(choices)
        for text in texts[1:]
    )
    return list(dict.fromkeys(["".join(first), *variants]))[:8]


def item_samples(item, state):
    name, value = item[0].name, item[1]
    if name == "LITERAL":
        return [chr(value)]
    if name in ("IN", "ANY", "NOT_LITERAL"):
        return class_members(item, state)
    if name.startswith("ASSERT") or not parts_of(item):
        return [""]
    texts = [text for part in parts_of(item)[:8] for text in samples(part, state)]
    if name.endswith("REPEAT"):
        return [text * value[0] for text in texts] if value[0] else ["", *texts]
    return texts


def repeats(sequence, state, lead=""):
    """For each long repeat: a text that leads up to it, and one that it takes again and again."""
    for item in sequence:
        for part in parts_of(item):
            if item[0].name.endswith("REPEAT") and item[1][1] > LONG_REPEAT:
                yield from ((lead, text) for text in samples(part, state) if text)
            yield from repeats(part, state, lead)
        lead += item_samples(item, state)[0]


def hard_texts(pattern, flags):
    """Pairs of a start, and a piece to repeat after it."""
    source = pattern.decode("latin-1") if isinstance(pattern, bytes) else pattern
    # Python's parser lacks these parts of the `regex` syntax, and they do not change what to try.
    source = re.sub(r"\\[pP]\{[^}]+\}", r"\\w", re.sub(r"\(\?P?<\w+>", "(", source))
    source = re.sub(r"\(\?P=\w+\)|\\L<\w+>", "a", re.sub(r"\(\?\(\w+\)", "(?:", source))
    parsed = _parser.parse(source, flags & (re.VERBOSE | re.DOTALL))
    found = list(repeats(parsed, parsed.state))
    pairs = dict.fromkeys([*found, *(("", lead + text) for lead, text in found)])
    if isinstance(pattern, bytes):
        return [tuple(text.encode("latin-1", "replace") for text in pair) for pair in pairs]
    return list(pairs)


def seconds(run, lead, piece, length, tries):
    text = lead + piece * (length // len(piece) + 1)
    text += MISMATCH.encode() if isinstance(text, bytes) else MISMATCH
    best = float("inf")
    for _ in range(tries):
        started = time.thread_time()
        run(text)
        best = min(best, time.thread_time() - started)
    return best


@cache
def patience():
    """Twice as long as this machine takes over a quadratic search of the longest text."""
    return 2 * seconds(re.compile("[ab]+c").search, "", "a", LENGTHS[-1], 1)


def give_up(*_):
    raise TimeoutError


def is_super_linear(run, lead, piece):
    def grows(length, tries):
        short, long = (seconds(run, lead, piece, length * times, tries) for times in (1, GROWTH))
        return long > MOST_GROWTH * short

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, patience())
    try:
        # The later, longer runs rule out noise and bounded repeats.
        return grows(LENGTHS[0], 1) and grows(LENGTHS[1], 1) and grows(LENGTHS[1], 3)
    except TimeoutError:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def slow_text(run, pattern, flags=0):
    """What to write, and then repeat, to make it slow; None if nothing does."""
    return next((pair for pair in hard_texts(pattern, flags) if is_super_linear(run, *pair)), None)


def runner(compiled, method):
    return partial(compiled.findall if method in SEARCHING - {"search"} else getattr(compiled, method))


def methods_called_on(name, path):
    """In its own module or, for a public name, anywhere."""
    return set().union(*(uses(other)[name] for other in ([path] if name.startswith("_") else TREES)))


@cache
def uses(path):
    methods = defaultdict(set)
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.Attribute) and node.attr in METHODS:
            methods[ast.unparse(node.value).rpartition(".")[2]].add(node.attr)
    return methods


def patterns_in(path):
    """The line, the compiled pattern and how it is called, for each one that needs no local variable."""
    parents = {child: node for node in ast.walk(TREES[path]) for child in ast.iter_child_nodes(node)}
    for call, parent in parents.items():
        library, _, method = (
            ast.unparse(call.func).partition(".") if isinstance(call, ast.Call) else ("",) * 3
        )
        if library not in ("re", "regex") or method not in METHODS | {"compile"}:
            continue
        module = import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        flags = [ast.unparse(one) for one in [*call.args[1:], *(word.value for word in call.keywords)]]
        flags = [flag for flag in flags if re.fullmatch(r"(?:re(?:gex)?\.[A-Z1]+(?: \| )?)+", flag)]
        with suppress(NameError):
            compiled = eval(
                f"{library}.compile({', '.join([ast.unparse(call.args[0]), *flags])})", vars(module)
            )
            methods = {method, getattr(parent, "attr", None)} & METHODS
            if not methods and isinstance(parent, ast.Assign):
                methods = methods_called_on(ast.unparse(parent.targets[0]).rpartition(".")[2], path)
            yield from ((call.lineno, compiled, one) for one in sorted(methods or {"fullmatch"}))


@pytest.mark.parametrize(
    ("pattern", "method"),
    [(r"(?:[-.]?[0-9]+)+$", "search"), (r"\s+$", "search"), (r"<!--.*?-->", "sub"), (r"x\w+\d+;", "match")],
)
def test_a_slow_pattern_is_noticed(pattern, method):
    assert slow_text(runner(re.compile(pattern), method), pattern)


@pytest.mark.parametrize("path", USING_PATTERNS, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_patterns_in_the_source(path):
    slow = {
        (line, method): text
        for line, compiled, method in patterns_in(path)
        if (text := slow_text(runner(compiled, method), compiled.pattern, compiled.flags))
    }
    assert not slow, str(slow)


RECORD_PATTERNS = """
import re, sys, veilkit
from pathlib import Path

def recording(pattern, flags, compile=re._compile):
    method, caller = sys._getframe(1).f_code.co_name, sys._getframe(2)
    if caller.f_globals["__name__"].startswith("veilkit.") and isinstance(pattern, str | bytes):
        seen.add((pattern, int(flags), method, caller.f_code.co_filename, caller.f_lineno))
    return compile(pattern, flags)

seen, re._compile = set(), recording
veil = veilkit.Veil(ner=False)
for path in map(Path, sys.argv[1:]):
    veil.mask_file(path, f"masked{path.suffix}")
print(ascii(sorted(seen, key=ascii)))
"""


def test_patterns_that_are_built_while_a_file_is_read(tmp_path):
    table = pd.DataFrame({"name": ['Ingrid "I" Okoye'], "phone": ["+44 7911 123456"]})
    table.to_csv(tmp_path / "a.csv")
    table.to_excel(tmp_path / "a.xlsx")
    inputs = ["a.csv", "a.xlsx", *Path(__file__).parent.glob("formats/sql/shop.*.sql")]
    printed = subprocess.check_output(
        [sys.executable, "-c", RECORD_PATTERNS, *inputs], cwd=tmp_path, text=True
    )
    known = {compiled.pattern for path in USING_PATTERNS for _, compiled, _ in patterns_in(path)}
    built = {row[0]: row[1:] for row in ast.literal_eval(printed) if row[0] not in known}
    assert len(built) > 10
    slow = {}
    for pattern, (flags, method, file, line) in built.items():
        run = runner(re.compile(pattern, flags), method.replace("compile", "match"))
        if text := slow_text(run, pattern, flags):
            slow[f"{Path(file).name}:{line}"] = text
    assert not slow, str(slow)


def test_patterns_that_declare_a_type():
    patterns = {
        one for type in declared().values() for one in (type.shape, type.unlike, type.examples) if one
    }
    slow = {one: text for one in patterns if (text := slow_text(re.compile(one).fullmatch, one))}
    assert patterns and not slow, str(slow)


@pytest.mark.parametrize("rule", builtin_rules(), ids=lambda rule: rule.id)
def test_rules(rule):
    # A rule with labels is tried only where one of them stands.
    compiled = regex.compile(rule.pattern, regex.MULTILINE)
    slow = slow_text(runner(compiled, "match" if rule.labels else "findall"), rule.pattern)
    assert not slow, slow
