"""Mask thousands of small files in many encodings, and count those in which a planted value stays.

    python benchmarks/misreading.py results.json [--against earlier.json]

Each file has a twin in clean UTF-8. A value that stays in both is one that detection misses, which no
decoding could mend. All the names are made up by Faker, from a fixed seed.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from faker import Faker

import veilkit

LANGUAGES = {
    # locale, encoding, the label of a name, and harmless text
    "GBK": ("zh_CN", "gbk", "姓名", "订单已发货，等待签收"),
    "UTF-8": ("zh_CN", "utf-8", "姓名", "订单已发货，等待签收"),
    "Big5": ("zh_TW", "big5", "姓名", "訂單已經出貨，等待簽收"),
    "Shift-JIS": ("ja_JP", "cp932", "氏名", "注文の品を発送しました"),
    "EUC-KR": ("ko_KR", "cp949", "이름", "주문한 상품을 발송했습니다"),
    "Windows-1251": ("ru_RU", "cp1251", "ФИО", "Заказ отправлен покупателю"),
    "Windows-1252": ("de_DE", "cp1252", "Name", "Bestellung geprüft und Größe geändert"),
}
LAYOUTS = {
    "table.csv": ("id,name,tier", "{n},{name},gold"),
    "notes.csv": ("id,note", "{n},{label}: {name} / {prose}"),
    "labelled.log": ("started", "INFO job {n} real_name={name} ok"),
    "prose.log": ("{prose}", "{n} {label}: {name}"),
    "bare.log": ("started", "INFO job {n} for {name} done"),
}
DAMAGE = (
    "none",
    "none",
    "cut character",
    "first line in Windows-1252",
    "first line in UTF-8",
    "first line in GBK",
)
FILES_OF_A_KIND = 4


def files():
    """Each file's kind, name, bytes and twin, and its planted values in the encoding that they are in."""
    chance = random.Random(1)
    for language, (locale, encoding, label, prose) in LANGUAGES.items():
        faker = Faker(locale)
        faker.seed_instance(1)
        for name, (first, row) in LAYOUTS.items():
            for count in (1, 2, 5, 30):
                for damage in DAMAGE * FILES_OF_A_KIND:
                    names = [made_up_name(faker, encoding) for _ in range(count)]
                    rows = [
                        row.format(n=n, name=one, label=label, prose=prose) for n, one in enumerate(names)
                    ]
                    first_line = first.format(prose=prose) + "\n"
                    text = "\n".join([*rows, ""])
                    before, after = damaged(damage, prose.encode(encoding), first.count(","), chance)
                    data = first_line.encode(encoding) + before + text.encode(encoding) + after
                    yield (language, damage), name, data, (first_line + text).encode(), names, encoding


def made_up_name(faker, encoding):
    while True:
        name = faker.name()
        if not name.isascii() and name.encode(encoding, "ignore").decode(encoding) == name:
            return name


def damaged(damage, prose, commas, chance):
    """The lines to put before and after the rows."""
    start = b"9" * bool(commas) + b"," * commas
    if damage == "cut character":
        return b"", start + prose[: chance.choice([1, 5, 7, 11, 13])]
    other = {
        "first line in Windows-1252": "café fermé".encode("cp1252"),
        "first line in UTF-8": "服务启动，等待请求".encode(),
        "first line in GBK": "服务启动，等待请求".encode("gbk"),
    }.get(damage)
    return (start + other + b"\n" if other else b""), b""


def left_in(veil, path, data, names, encoding):
    """Which of the names stay, by position; None if the file is refused."""
    path.write_bytes(data)
    masked = path.with_stem("masked")
    try:
        veil.mask_file(path, masked)
    except veilkit.VeilkitError:
        return None
    return [at for at, name in enumerate(names) if name.encode(encoding) in masked.read_bytes()]


def outcomes():
    veil = veilkit.Veil(key=random.Random(1).randbytes(32))
    with tempfile.TemporaryDirectory() as folder:
        for kind, name, data, twin, names, encoding in files():
            left = left_in(veil, Path(folder, name), data, names, encoding)
            in_twin = left and left_in(veil, Path(folder, name), twin, names, "utf-8")
            misread = bool(left and set(left) - set(in_twin))
            outcome = (
                "refused"
                if left is None
                else "leaks"
                if misread
                else "missed in UTF-8 too"
                if left
                else "masked"
            )
            yield {"kind": " / ".join(kind), "file": name, "outcome": outcome, "left": left}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--against", type=Path, help="the results of another version")
    args = parser.parse_args()
    results = list(outcomes())
    args.results.write_text(json.dumps(results))
    by_kind = defaultdict(Counter)
    for result in results:
        by_kind[result["kind"]][result["outcome"]] += 1
    for kind, counts in by_kind.items():
        print(f"{kind:<45}{dict(counts)}")
    print(len(results), "files:", dict(sum(by_kind.values(), Counter())))
    if args.against:
        pairs = zip(json.loads(args.against.read_text()), results, strict=True)
        for (old, new), count in sorted(
            Counter((old["outcome"], new["outcome"]) for old, new in pairs).items()
        ):
            print(f"{old} -> {new}: {count}")


if __name__ == "__main__":
    main()
