import random

import pytest
from faker import Faker

from veilkit import InputError, Veil
from veilkit.formats.decoding import TextReader
from veilkit.masking.tables import parallel_parts

ROWS = 2000
KEY = bytes(range(7, 250, 7))
STYLES = ["copy", "a row a statement", "long statements"]
SCHEMA = """CREATE TABLE users (id int, name varchar(40){}, mobile bigint CHECK (mobile > 0), note text);
CREATE TABLE calls (id int, caller bigint{}, note text);
"""
EARLY = SCHEMA.format(" UNIQUE", " REFERENCES users (mobile)")
LATE = """ALTER TABLE users ADD UNIQUE (name);
ALTER TABLE calls ADD FOREIGN KEY (caller) REFERENCES users (mobile);
"""


@pytest.fixture(autouse=True)
def small_windows(monkeypatch):
    monkeypatch.setattr(TextReader.__init__, "__defaults__", (None, 4096))


@pytest.fixture
def adopted(monkeypatch):
    results, adopt = [], parallel_parts._adopt
    monkeypatch.setattr(parallel_parts, "_adopt", lambda *args: results.append(adopt(*args)) or results[-1])
    return results


def tables(seed, name):
    draw = random.Random(seed)
    mobiles = draw.sample(range(13900000000, 13999999999), ROWS)
    notes = ["(late), again", "it's; done", None, "write to ann{}@fernway.org"]

    def note():
        return (text := draw.choice(notes)) and text.format(draw.randrange(99))

    return {
        "users": [(at, name(), mobile, note()) for at, mobile in enumerate(mobiles)],
        "calls": [(at, draw.choice(mobiles), note()) for at in range(ROWS)],
    }


def written(table, rows, style, odd_row=None):
    if style == "copy":
        lines = ("\t".join(r"\N" if cell is None else str(cell) for cell in row) for row in rows)
        return "\n".join([f"COPY {table} FROM stdin;", *lines, "\\.\n"])

    def literal(cell):
        return (
            "NULL"
            if cell is None
            else "'" + cell.replace("'", "''") + "'"
            if type(cell) is str
            else str(cell)
        )

    values = [f"({', '.join(map(literal, row))})" for row in rows]
    if odd_row:
        values[odd_row] = values[odd_row][:-1] + " || ' tel 13800138000')"
    size = 1 if style == "a row a statement" else 700
    statements = (",".join(values[at : at + size]) for at in range(0, len(values), size))
    return "".join(f"INSERT INTO {table} VALUES {rows};\n" for rows in statements)


def dump(path, style, seed=0, is_late=False, odd_row=None, pool=None):
    fake = Faker("en_US")
    fake.seed_instance(seed)
    name = (lambda: fake.random_element(pool)) if pool else fake.unique.name
    data = "".join(written(table, rows, style, odd_row) for table, rows in tables(seed, name).items())
    path.write_text(SCHEMA.format("", "") + data + LATE * (not pool) if is_late else EARLY + data)
    return path


def assert_jobs_change_nothing(source):
    veil, results = Veil(key=KEY, ner=False), []
    for jobs in (1, 2):
        counts = veil.mask_file(source, target := source.with_stem("out"), jobs=jobs)
        results.append((counts, target.read_text(), veil.scan_file(source, jobs=jobs)))
    assert results[0] == results[1]
    assert results[0][0]["PHONE"] >= 2 * ROWS and "@fernway.org" not in results[0][1]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("seed", "is_late", "odd_row"), [(1, False, 1500), (2, True, None)])
def test_jobs_change_nothing_in_a_dump(tmp_path, style, seed, is_late, odd_row):
    assert_jobs_change_nothing(dump(tmp_path / "in.sql", style, seed, is_late, odd_row))


@pytest.mark.parametrize("style", STYLES)
def test_workers_do_most_of_a_long_table(tmp_path, adopted, style):
    source = dump(tmp_path / "in.sql", style, is_late=True, pool=["Ann Lee", "Tunde Okoye", "Mia Ruiz"])
    Veil(key=KEY, ner=False).mask_file(source, tmp_path / "out.sql", jobs=2)
    assert sum(adopted) >= max(10, 0.7 * len(adopted))


def test_workers_also_take_a_table_that_has_no_cell_to_read(tmp_path, adopted):
    rows = [(at % 9, "2024-01-02 10:00:00") for at in range(2 * ROWS)]
    text = "CREATE TABLE ticks (level smallint, at timestamp);\n" + written("ticks", rows, "copy")
    (source := tmp_path / "in.sql").write_text(text)
    Veil(key=KEY, ner=False).mask_file(source, target := tmp_path / "out.sql", jobs=2)
    assert target.read_text() == text and sum(adopted) >= 10


def test_a_part_whose_pseudonym_was_taken_is_edited_again(tmp_path, adopted):
    """A unique column of names gets the same pseudonym twice now and then."""
    source = dump(tmp_path / "in.sql", "copy")
    source.write_text(source.read_text().replace("name varchar(40)", "name varchar(9)"))
    assert_jobs_change_nothing(source)
    names = [line.split("\t")[1] for line in source.with_stem("out").read_text().splitlines()[3 : 3 + ROWS]]
    assert len(set(names)) == ROWS and not all(adopted)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_in_a_late_part_names_its_line(tmp_path, jobs):
    lines = dump(source := tmp_path / "in.sql", "copy").read_text().splitlines(keepends=True)
    source.write_text("".join([*lines[:1700], "1\t2\n", *lines[1700:]]))
    with pytest.raises(InputError, match="line 1701"):
        Veil(key=KEY, ner=False).mask_file(source, tmp_path / "out.sql", jobs=jobs)
    assert list(tmp_path.iterdir()) == [source]
