"""The same table as it may also turn up: exported to a file, without its header, or with other values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from uuid import UUID

from faker import Faker

from training.columns.tables import DOUBTFUL, HARMLESS, Table, is_personal
from veilkit.detect.columns.heading import heading_of
from veilkit.detect.columns.names import Meaning, table_subject
from veilkit.detect.columns.shapes import PLAIN_WORDINGS, shape_of, wording_of
from veilkit.entities import entity
from veilkit.formats.table import Column, Kind

_FILE_NAMES = (
    "",
    "export",
    "data",
    "sheet1",
    "part-0",
    "result",
    "report",
    "test",
    "file",
    "orders",
    "events",
    "plan",
)
_LOCALES = (
    "zh_TW",
    "ja_JP",
    "ko_KR",
    "vi_VN",
    "ru_RU",
    "de_DE",
    "fr_FR",
    "es_ES",
    "pl_PL",
    "tr_TR",
    "ar_AA",
    "th_TH",
)
_TABLES_OF_THINGS = ("product", "course", "room", "book", "vehicle", "menu", "report", "project", "orders")
_VALUE_MAKERS: dict[str, Callable[[Random], str]] = {
    "junk": lambda random: "".join(random.choices(random.choice(_KEYBOARDS), k=random.randint(2, 8))),
    "junk digits": lambda random: str(random.randint(2, 10 ** random.randint(1, 7))),
    "flags": lambda random: random.choice("01"),
    "switches": lambda random: random.choice(("true", "false", "no", "Y", "否", "off")),
    "row numbers": lambda random: str(random.randint(1, random.choice((9, 60, 3000)))),
    "small keys": lambda random: str(random.randint(2, 99)),
    "times": lambda random: (
        f"2024-0{random.randint(1, 9)}-1{random.randint(0, 9)} 10:2{random.randint(0, 9)}:00"
    ),
    "roles": lambda random: random.choice(
        ("teacher", "Student", "doctor", "member", "客户", "员工", "admin")
    ),
    "links": lambda random: random.choice(_LINKS).format(random.randint(1, 999)),
    "generated keys": lambda random: str(random.randint(13 * 10**17, 19 * 10**17)),
    "padded keys": lambda random: f"{random.randint(1, 999):010}",
    "UUIDs": lambda random: str(UUID(int=random.getrandbits(128))),
    "hexadecimal keys": lambda random: f"{random.getrandbits(128):032x}",
}
_LINKS = ("/upload/{}.jpg", "static/img/{}.png", "https://fernway.org/app/{}", "?m=list&id={}")
_KEYBOARDS = ("asdfghjkl", "qwerty123", "Testabc ", "撒大声地发的分")
_KEYS = ("generated keys", "padded keys", "UUIDs", "hexadecimal keys")
# For which types such values prove a column harmless. A password may be "1", and a short phone number "110".
_IMPERSONAL: dict[str, Callable[[str], bool]] = {
    "flags": lambda label: True,
    "switches": lambda label: True,
    "row numbers": lambda label: label in ("PERSON", "ADDRESS", "EMAIL"),
    "small keys": lambda label: label not in ("SECRET", "BIRTH_DAY"),
    "times": lambda label: label not in ("BIRTH_DATE", "SECRET"),
    "roles": lambda label: False,
    "links": lambda label: label not in ("ACCOUNT", "SECRET"),
    **dict.fromkeys(_KEYS, lambda label: label in ("PERSON", "ADDRESS")),
}
_STAND_IN = re.compile(r"[\u3400-\u9fff]+\d")
_CODE_SHAPES = re.compile("6 to 9|10 to 12|longer|groups|codes|strings|hashes|with a number|with numbers")
_WORD_SHAPES = re.compile("lower-case|capitalised|short phrases|capitals|dot")


def variants(table: Table, catalogues: Sequence[Table], random: Random) -> Iterator[Table]:
    """`catalogues` are tables to join this one with."""
    yield _exported(table, random.choice(_FILE_NAMES) if random.random() < 0.6 else table.columns[0].table)
    yield table._replace(cells=[cells[: random.choice((1, 2))] for cells in table.cells])
    yield _abbreviated(table, random)
    if any(map(is_personal, table.labels)) or random.random() < 0.5:
        yield _without_header(table, random)
    if any(map(is_personal, table.labels)):
        yield _with_other_values(table, random)
        yield _moved(table, random)
        yield _renamed(table, random)
        yield _joined(table, random.choice(catalogues), random)
    if "PERSON" in table.labels:
        yield _named_like_people(table, random)
        yield _foreign(table, random)
        yield _with_careless_names(table, random)


def is_catalogue(table: Table) -> bool:
    return (
        table_subject(table.columns[0].table) == "thing"
        and set(table.labels) == {HARMLESS}
        and any(table.cells)
    )


def _joined(table: Table, catalogue: Table, random: Random) -> Table:
    """With the columns of a catalogue beside its own, under the name of either."""
    own, other = table.columns[0].table, catalogue.columns[0].table
    name = random.choice((own, own, other))

    def moved(column: Column) -> Column:
        is_qualified = column.table == name or heading_of(column).by_name.owner in ("person", "thing")
        return column._replace(
            table=name, name=column.name if is_qualified else f"{column.table}_{column.name}"
        )

    columns = [
        moved(column)._replace(position=at)
        for at, column in enumerate((*table.columns, *catalogue.columns), 1)
    ]
    return Table(table.application, columns, table.cells + catalogue.cells, table.labels + catalogue.labels)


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


def _renamed(table: Table, random: Random) -> Table:
    """With some names misspelt, followed by a short form, or in a language that the lists do not have."""
    columns, labels = list(table.columns), list(table.labels)
    for at, column in enumerate(table.columns):
        name, how = column.name, random.choice(("same", "same", "misspelt", "suffix", "foreign"))
        if how == "same" or len(name) < 5 or "." in name:
            continue
        cut = random.randrange(2, len(name) - 1)
        unknown = "".join(random.choice("bgkvz") + random.choice("aeiou") for _ in range(3))
        new = {
            "misspelt": name[:cut] + name[cut + 1 :],
            "suffix": f"{name}_{unknown[::2]}",
            "foreign": unknown,
        }
        columns[at] = column._replace(name=new[how], comment="")
        if how == "foreign":
            labels[at] = _label_without_header(labels[at], table.cells[at], holds_people=False)
    return table._replace(columns=columns, labels=labels)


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
            is_their_name = heading.meaning == Meaning("names") and (
                heading.table_subject == "person" or "EMAIL" in table.labels
            )
            labels[at] = label if is_their_name or _is_plainly_named(columns[at]) else DOUBTFUL
        else:
            kinds = (Kind.UNTYPED, Kind.INTEGER if cells[at][0].isdigit() else Kind.TEXT)
            columns[at] = columns[at]._replace(kind=random.choice(kinds))
            says_who = heading_of(columns[at]).meaning.role == "people"
            if what in _KEYS and label == "PERSON" and not says_who:  # a name may be stored as its hash
                labels[at] = DOUBTFUL
                continue
            is_role_or_key = says_who and what in ("roles", *_KEYS)
            is_harmless = len(set(cells[at]) - {"admin"}) > 0 and (is_role_or_key or _IMPERSONAL[what](label))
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
    """A catalogue whose brands or artists have people's names, or a list of who has which car or room."""
    cells = table.cells[table.labels.index("PERSON")]
    are_full_names = len(set(cells)) > 2 and all(wording_of(cell[:64]) == "known names" for cell in cells[:5])
    if are_full_names and random.random() < 0.6:
        thing = random.choice(
            ("car", "room", "seat", "locker", "course", "items", "grade", "exam", "shift", "prize")
        )
        name = random.choice(("name", "name", f"{thing[0]}_name"))
        column = Column(thing, name, random.choice((Kind.TEXT, Kind.UNTYPED)), position=1)
        return Table(table.application, [column], [cells], ["PERSON"])
    thing = random.choice(("brand", "artist", "product", "category", "hotel", "tag", "movie", "city"))
    name = random.choice(("name", f"{thing}_name"))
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


def _with_careless_names(table: Table, random: Random) -> Table:
    """Beside an e-mail address or a phone, a name is a name, even in lower case or as a mere word."""
    is_contact = not {"EMAIL", "PHONE"}.isdisjoint(table.labels)
    word = random.choice(("abc", "ram", "sunny", "hero", "demo", "max", "小小", "天天"))
    cells = [
        (
            [word]
            if is_contact and heading_of(column).meaning == Meaning("names")
            else [cell.lower() for cell in own]
        )
        if label == "PERSON"
        else own
        for column, label, own in zip(table.columns, table.labels, table.cells, strict=True)
    ]
    name = random.choice((table.columns[0].table, "message", "applied", "booking", "entries"))
    return table._replace(cells=cells, columns=[column._replace(table=name) for column in table.columns])


def _foreign(table: Table, random: Random) -> Table:
    """With the names of another country, which the tagger and the lists of names may not know."""
    faker = _faker(random.choice(_LOCALES))
    faker.seed_instance(random.random())
    cells = [
        [faker.name() for _ in range(random.choice((3, 12, 30)))] if label == "PERSON" and own else own
        for label, own in zip(table.labels, table.cells, strict=True)
    ]
    at = table.labels.index("PERSON")
    if random.random() < 0.5 and cells[at]:
        column = Column(random.choice(_FILE_NAMES), "name", position=1)
        return Table(table.application, [column], [cells[at]], ["PERSON"])
    return table._replace(cells=cells)


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale)
