"""How many small cases pass: each value hidden, and the text around it intact.

python benchmarks/small_cases.py
"""

from pathlib import Path

from scoring import offsets, read_lines

from veilkit import Veil

TELLING_LENGTH = 6


def is_hidden(case, veil):
    text = case["text"]
    covered = offsets(veil.scan(text))
    places = (enumerate(hide["value"], text.index(hide["value"])) for hide in case["hide"])
    return all(offset in covered or not char.isalnum() for value in places for offset, char in value)


def has_right_output(case, veil):
    """No piece that only a value has is left, and all that must survive does."""
    text, masked = case["text"], veil.mask(case["text"])
    pieces = {
        value[start : start + TELLING_LENGTH]
        for value in (hide["value"] for hide in case["hide"])
        for start in range(max(len(value) - TELLING_LENGTH, 0) + 1)
    }
    is_left = any(piece in masked for piece in pieces if text.count(piece) == 1)
    return not is_left and all(kept in masked for kept in case["keep"])


def report(title, cases, veil):
    hidden = [case for case in cases if is_hidden(case, veil)]
    passed = sum(has_right_output(case, veil) for case in hidden)
    print(f"{title}: {passed} of {len(cases)} pass; every value hidden in {len(hidden)}")


def main():
    default, rules_only = Veil(), Veil(ner=False)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl")):
        cases = read_lines(path)
        report(f"{path.name}, default settings", cases, default)
        if plain := [c for c in cases if not {hide["type"] for hide in c["hide"]} & {"PERSON", "ADDRESS"}]:
            report("  those with no name or address, rules only", plain, rules_only)


if __name__ == "__main__":
    main()
