"""How findings are scored against labels. Nothing here calls veilkit."""

import json
from collections import Counter
from pathlib import Path

MASKED_ONLY_ON_REQUEST = ("ORG", "LOCATION")


def read_lines(path):
    with Path(path).open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def offsets(spans):
    return {offset for start, end, *_ in spans for offset in range(start, end)}


def name_scores(documents, findings):
    """Precision, recall and F1 for PERSON, and the share of unlabelled characters that are masked.

    A name is recalled when findings of any masked type cover all of it. Of several findings on one name,
    only one counts as right.
    """
    counts = Counter()
    for document, found in zip(documents, findings, strict=True):
        labelled = [(span["start"], span["end"], span["type"]) for span in document["spans"]]
        names = [span for span in labelled if span[2] == "PERSON"]
        claims = [span for span in found if span[2] == "PERSON"]
        visible = {offset for offset, char in enumerate(document["text"]) if not char.isspace()}
        exposed = visible - offsets(span for span in found if span[2] not in MASKED_ONLY_ON_REQUEST)
        unlabelled = visible - offsets(labelled)
        touched = (next((name for name in names if offsets([name]) & offsets([c])), None) for c in claims)
        counts.update(
            names=len(names),
            recalled=sum(exposed.isdisjoint(offsets([name])) for name in names),
            claims=len(claims),
            right=len(set(touched) - {None}),
            unlabelled=len(unlabelled),
            lost=len(unlabelled - exposed),
        )
    precision, recall = counts["right"] / (counts["claims"] or 1), counts["recalled"] / (counts["names"] or 1)
    return {
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall or 1),
        "over": counts["lost"] / (counts["unlabelled"] or 1),
    }


def identifier_scores(documents, scan):
    """Shares, by name: of each label, of direct identifiers (whose labels end in *), and two more.

    An identifier is covered when findings of any type cover all its letters and digits.
    """
    outcomes = {}
    for document in documents:
        text, spans = document["text"], document["spans"]
        letters = {offset for offset, char in enumerate(text) if char.isalnum()}
        masked = offsets(scan(text))
        judged = [(span[2], own <= masked) for span in spans if (own := offsets([span]) & letters)]
        if direct := [is_covered for label, is_covered in judged if label.endswith("*")]:
            judged += [*(("direct", is_covered) for is_covered in direct), ("none left", all(direct))]
        judged += [("unlabelled masked", offset in masked) for offset in letters - offsets(spans)]
        for name, outcome in judged:
            outcomes.setdefault(name, []).append(outcome)
    return {name: sum(each) / len(each) for name, each in outcomes.items()}


def information_loss(original, released, columns, hierarchies=None):
    """The normalised certainty penalty of a release without suppressed rows, from 0 to 1.

    A range costs its share of the column's range. A set or a label costs (members - 1) / (values - 1).
    """
    costs = []
    for name in columns:
        values, cells = original[name], released[name].astype(str).loc[original.index]
        if values.dtype.kind in "iuf":
            ends = cells.replace("*", "-inf..inf").str.split("..", regex=False)
            low, high = ends.str[0].astype(float), ends.str[-1].astype(float)
            assert values.between(low, high).all(), f"a range of {name} does not hold its value"
            width = high.clip(upper=values.max()) - low.clip(lower=values.min())
            costs.append(width.mean() / (values.max() - values.min()))
            continue
        domain = set(values)
        rows = [row for row in (hierarchies or {}).get(name, []) if row[0] in domain]
        under = {label: {row[0] for row in rows if label in row[1:]} for row in rows for label in row[1:]}
        under["*"] = domain
        members = [
            {value} if cell == value else under.get(cell) or set(cell.split("|"))
            for value, cell in zip(values, cells, strict=True)
        ]
        assert all(map(set.__contains__, members, values)), f"a cell of {name} does not hold its value"
        costs.append(sum(len(one) - 1 for one in members) / len(values) / (len(domain) - 1))
    return sum(costs) / len(costs)
