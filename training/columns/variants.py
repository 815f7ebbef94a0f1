"""The same table as it may also turn up: exported to a file, without its header, or with other values."""

import re
from collections.abc import Callable, Iterator
from random import Random

from training.columns.tables import DOUBTFUL, HARMLESS, Table, is_personal
from veilkit.detect.columns.heading import heading_of
from veilkit.detect.columns.names import Meaning
from veilkit.detect.columns.shapes import PLAIN_WORDINGS, shape_of, wording_of
from veilkit.entities import entity
from veilkit.formats.table import Column, Kind

_FILE_NAMES = ("", "export", "data", "sheet1", "part-0", "result", "report", "test", "file", "items")
_NAME_SHAPES = ("capitalised words", "capitalised phrases", "short Chinese words")
_TABLES_OF_THINGS = ("product", "course", "room", "book", "vehicle", "menu", "report", "project", "orders")
_VALUE_MAKERS: dict[str, Callable[[Random], str]] = {
    "junk": lambda random: "".join(random.choices(random.choice(_KEYBOARDS), k=random.randint(2, 8))),
    "junk digits": lambda random: str(random.randint(2, 10 ** random.randint(1, 7))),
    "flags": lambda random: random.choice("01"),
    "switches": lambda random: random.choice(("true", "false", "no", "Y", "否")),
    "row numbers": lambda random: str(random.randint(1, random.choice((9, 60, 3000)))),
    "small keys": lambda random: str(random.randint(2, 99)),
    "times": lambda random: (
        f"2024-0{random.randint(1, 9)}-1{random.randint(0, 9)} 10:2{random.randint(0, 9)}:00"
    ),
    "roles": lambda random: random.choice(
        ("teacher", "Student", "doctor", "member", "客户", "员工", "admin")
    ),
    "links": lambda random: f"/upload/{random.randint(1, 999)}.jpg",
}
_KEYBOARDS = ("asdfghjkl", "qwerty123", "Testabc ", "撒大声地发的分")
# For which types such values prove a column harmless. A password may be "1", and a short phone number "110".
_IMPERSONAL: dict[str, Callable[[str], bool]] = {
    "flags": lambda label: True,
    "switches": lambda label: True,
    "row numbers": lambda label: label in ("PERSON", "ADDRESS", "EMAIL"),
    "small keys": lambda label: label not in ("SECRET", "BIRTH_DAY"),
    "times": lambda label: label not in ("BIRTH_DATE", "SECRET"),
    "roles": lambda label: False,
    "links": lambda label: label not in ("ACCOUNT", "SECRET"),
}
_STAND_IN = re.compile(r"[\u3400-\u9fff]+\d")
_CODE_SHAPES = re.compile("6 to 9|10 to 12|longer|groups|codes|strings|hashes|with a number|with numbers")
_WORD_SHAPES = re.compile("lower-case|capitalised|short phrases|capitals|dot")


def variants(table: Table, random: Random) -> Iterator[Table]:
    yield _exported(table, random.choice(_FILE_NAMES) if random.random() < 0.6 else table.columns[0].table)
    yield table._replace(cells=[cells[: random.choice((1, 2))] for cells in table.cells])
    yield _abbreviated(table, random)
    if any(map(is_personal, table.labels)) or random.random() < 0.5:
        yield _without_header(table, random)
    if any(map(is_personal, table.labels)):
        yield _with_other_values(table, random)
        yield _moved(table, random)
    if "PERSON" in table.labels and random.random() < 0.5:
        yield _named_like_people(table, random)
    if "PERSON" in table.labels and random.random() < 0.3:
        yield _misread(table)


def _exported(table: Table, name: str) -> Table:
    columns = [Column(name, column.name, position=column.position) for column in table.columns]
    return table._replace(columns=columns)


def _abbreviated(table: Table, random: Random) -> Table:
    """With the names run together behind a prefix, as in `stuphone`, and without comments."""
    prefix = random.choice("bcdghjkrvwxyz") + random.choice(("", "", "_"))
    columns = [
        column._replace(name=prefix + column.name.replace("_", "").lower(), comment="")
        if "." not in column.name
        else column
        for column in table.columns
    ]
    return table._replace(columns=columns)


def _with_other_values(table: Table, random: Random) -> Table:
    """Half of the personal columns get other values. Junk that a tester typed leaves a column personal,
    while flags, row numbers, times and links show that it was only named after something personal."""
    columns, cells, labels = list(table.columns), list(table.cells), list(table.labels)
    for at, label in enumerate(table.labels):
        if not is_personal(label) or random.random() < 0.5:
            continue
        what = random.choice(("junk", "junk", "junk digits", *_IMPERSONAL))
        cells[at] = [_VALUE_MAKERS[what](random) for _ in range(random.choice((1, 2, 4, 12)))]
        if what.startswith("junk"):
            columns[at] = columns[at]._replace(kind=Kind.TEXT)
            heading = heading_of(columns[at])
            is_their_name = heading.meaning == Meaning("names") and heading.table_subject == "person"
            labels[at] = label if is_their_name or _is_plainly_named(columns[at]) else DOUBTFUL
        else:
            kinds = (Kind.UNTYPED, Kind.INTEGER if cells[at][0].isdigit() else Kind.TEXT)
            columns[at] = columns[at]._replace(kind=random.choice(kinds))
            says_who = what == "roles" and heading_of(columns[at]).meaning.role == "people"
            is_harmless = len(set(cells[at]) - {"admin"}) > 0 and (says_who or _IMPERSONAL[what](label))
            labels[at] = HARMLESS if is_harmless else DOUBTFUL
    return Table(table.application, columns, cells, labels)


def _moved(table: Table, random: Random) -> Table:
    """A few columns that say for themselves what they hold, in a table of something else."""
    kept = [
        at for at, column in enumerate(table.columns) if _is_plainly_named(column) and random.random() < 0.5
    ]
    name = random.choice(_TABLES_OF_THINGS)
    columns = [table.columns[at]._replace(table=name) for at in kept]
    labels = [DOUBTFUL if entity(table.labels[at]).is_place else table.labels[at] for at in kept]
    return Table(table.application, columns, [table.cells[at] for at in kept], labels)


def _named_like_people(table: Table, random: Random) -> Table:
    """A catalogue whose brands, artists or products have people's names."""
    thing = random.choice(("brand", "artist", "product", "category", "hotel", "tag", "movie", "city"))
    name = random.choice(("name", f"{thing}_name"))
    cells = table.cells[table.labels.index("PERSON")]
    return Table(table.application, [Column(thing, name, Kind.TEXT, position=1)], [cells], [HARMLESS])


def _is_plainly_named(column: Column) -> bool:
    meaning = heading_of(column).meaning
    return bool(meaning.type and not meaning.weak) or (meaning.role, meaning.owner) == ("names", "person")


def _without_header(table: Table, random: Random) -> Table:
    name = random.choice((table.columns[0].table, "export"))
    columns = [Column(name, "", position=at) for at in range(1, len(table.columns) + 1)]
    labels = [
        _label_without_header(label, cells, holds_people="PERSON" in table.labels or "EMAIL" in table.labels)
        for label, cells in zip(table.labels, table.cells, strict=True)
    ]
    return table._replace(columns=columns, labels=labels)


def _label_without_header(label: str, cells: list[str], holds_people: bool) -> str:
    """Without a name, an order's number cannot be told from a passport's, nor a junk value from anything."""
    if not cells or _STAND_IN.fullmatch(cells[-1]):
        return DOUBTFUL
    shape, are_distinct = shape_of(cells[-1]), len(set(cells)) > 0.6 * len(cells)
    is_ordinary = wording_of(cells[-1][:64]) in PLAIN_WORDINGS
    is_unexplained = _CODE_SHAPES.search(shape) or (_WORD_SHAPES.search(shape) and not is_ordinary)
    if label == HARMLESS and holds_people and are_distinct and is_unexplained:
        return DOUBTFUL
    is_junk = _WORD_SHAPES.search(shape) and is_ordinary
    return DOUBTFUL if is_personal(label) and is_junk else label


def _misread(table: Table) -> Table:
    """With the names in a script that neither the tagger nor the lists of names know."""
    cells = [
        [
            "".join(chr(0x430 + ord(letter) % 32) if letter.isalpha() else letter for letter in cell)
            for cell in own
        ]
        if label == "PERSON" and own and shape_of(own[-1]) in _NAME_SHAPES
        else own
        for label, own in zip(table.labels, table.cells, strict=True)
    ]
    return table._replace(cells=cells)
