import json

import pytest

from veilkit import Veil

VEIL = Veil(key=bytes(range(7, 250, 7)), ner=False)
NAMES = ["id", "username", "dob", "seen"]
ROWS = [[1, "aruiz", "1979-03-22", "2024-05-17"], [2, None, "1966-04-12", "2024-05-18"]]
SHAPES = {
    "first row": lambda rows: [NAMES, *rows],
    "sheet": lambda rows: {"range": "A1:D3", "values": [NAMES, *rows]},
    "split": lambda rows: {"columns": NAMES, "index": [0, 1], "data": rows},
    "described": lambda rows: {"meta": [{"name": name, "type": "String"} for name in NAMES], "data": rows},
}


def through_a_file(data, folder):
    (folder / "in.json").write_text(json.dumps(data))
    VEIL.mask_file(folder / "in.json", folder / "out.json")
    return json.loads((folder / "out.json").read_text())


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_rows_that_are_lists_are_masked_as_objects_would_be(shape, tmp_path):
    rows = [list(row.values()) for row in VEIL.mask([dict(zip(NAMES, row, strict=True)) for row in ROWS])]
    assert rows != ROWS
    assert VEIL.mask(shape(ROWS)) == through_a_file(shape(ROWS), tmp_path) == shape(rows)


@pytest.mark.parametrize(
    "data", [[["Cookie", "on"], ["Accept", "html"]], [["phone", "x", 3], ["desk", "y", 4]]]
)
def test_a_first_row_of_values_is_no_header(data, tmp_path):
    assert VEIL.mask(data) == through_a_file(data, tmp_path) == data
