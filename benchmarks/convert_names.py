"""Turn a public corpus of labelled names into the JSON Lines that names.py reads.

    python benchmarks/convert_names.py FILE... > DATA/names/eval/NAME.jsonl

A file has a token and its IOB or BMES tag on each line, or is CLUENER's JSON.
"""

import json
import re
import sys
from pathlib import Path

TYPES = {
    **dict.fromkeys(("per", "person", "name", "per.nam"), "PERSON"),
    **dict.fromkeys(
        ("org", "corporation", "group", "company", "government", "organization", "org.nam"), "ORG"
    ),
    **dict.fromkeys(("loc", "location", "address", "scene", "loc.nam", "gpe.nam"), "LOCATION"),
}
FOLLOWS_NO_SPACE = re.compile(r"[.,;:!?%)]+|n't|'(?:s|m|d|re|ve|ll)").fullmatch
# Weibo NER adds to each character its position in its word.
HAS_POSITIONS = re.compile(r"(?:.\d+\t\S+\n?)+").fullmatch


def from_cluener(line):
    record = json.loads(line)
    spans = [
        {"start": first, "end": last + 1, "type": TYPES[label]}
        for label, places in record["label"].items()
        if label in TYPES
        for ranges in places.values()
        for first, last in ranges
    ]
    return {"text": record["text"], "spans": sorted(spans, key=lambda span: span["start"])}


def from_tags(sentence, is_chinese):
    text, spans = "", []
    for token, tag in _tokens(sentence, is_chinese):
        if text and not (is_chinese or FOLLOWS_NO_SPACE(token) or text.endswith("(")):
            text += " "
        place, _, label = tag.partition("-")
        if type_ := TYPES.get(label.lower()):
            if place in "BS" or not spans or spans[-1]["type"] != type_ or text[spans[-1]["end"] :].strip():
                spans.append({"start": len(text), "end": None, "type": type_})
            spans[-1]["end"] = len(text) + len(token)
        text += token
    return {"text": text, "spans": spans}


def _tokens(sentence, is_chinese):
    has_positions = is_chinese and HAS_POSITIONS(sentence)
    for line in sentence.split("\n"):
        fields = re.split("[\t ]", line)
        if len(fields) > 1 and not re.match(r"# \w+( id)? =", line):
            token, tag = fields[1:3] if len(fields) > 2 else fields
            yield token[0] if has_positions else token, tag


def converted(content):
    if content.startswith('{"'):
        return list(map(from_cluener, content.strip().split("\n")))
    is_chinese = len(re.findall("[\u4e00-\u9fff]", content)) > content.count("\n") / 4
    sentences = (from_tags(sentence, is_chinese) for sentence in re.split(r"\n\s*\n", content.strip()))
    return [sentence for sentence in sentences if sentence["text"]]


if __name__ == "__main__":
    for path in sys.argv[1:]:
        for document in converted(Path(path).read_text("utf-8")):
            print(json.dumps(document))
