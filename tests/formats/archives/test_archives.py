import gzip
import io
import tarfile
import zipfile
from hashlib import sha256

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError
from veilkit.formats.archives import limits

veil = Veil(key=sha256(b"archives").digest(), ner=False)
TABLE = "姓名,电话\n欧阳修,13800138000\n".encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.uname = len(data), "quyll"
            member.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def untarred(data):
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        assert not any(member.uname for member in archive)
        return {
            m.name + "/" * m.isdir(): archive.extractfile(m).read() if m.isreg() else b"" for m in archive
        }


@pytest.fixture
def mask(tmp_path):
    def run(name, data):
        (tmp_path / name).write_bytes(data)
        try:
            veil.mask_file(tmp_path / name, tmp_path / f"out-{name}")
        except InputError:
            assert [path.name for path in tmp_path.iterdir()] == [name]
            raise
        return (tmp_path / f"out-{name}").read_bytes()

    return run


both = pytest.mark.parametrize(
    ("name", "pack", "unpack"),
    [
        ("a.zip", zipped, unzipped),
        ("a.tar", tarred, untarred),
        ("a.tgz", lambda files: gzip.compress(tarred(files)), untarred),
    ],
)


@both
def test_each_member_is_masked_in_its_own_format(mask, name, pack, unpack):
    files = {
        "d/": b"",
        "d/t.csv": TABLE,
        "t.csv.gz": gzip.compress(TABLE),
        "in.zip": zipped({"t.csv": TABLE}),
        "app.log": b"call 13800138000\n",
        "empty.json": b"",
        "__MACOSX/._t.csv": b"\0\5\x16\7\0\2\0\0quyll",
    }
    masked = unpack(mask(name, pack(files)))
    table = mask("t.csv", TABLE)
    assert list(masked) == list(files)
    assert (
        masked["d/t.csv"]
        == gzip.decompress(masked["t.csv.gz"])
        == unzipped(masked["in.zip"])["t.csv"]
        == table
        != TABLE
    )
    assert (masked["app.log"], masked["__MACOSX/._t.csv"]) == (b"call <PHONE>\n", b"")


@both
def test_names_are_masked_and_stay_distinct(mask, name, pack, unpack):
    names = [
        "quyll@mail.test/call_13800138000.txt",
        "quyll@mail.test/call_13900139000.txt",
        "a_b-2024.tar.txt",
    ]
    masked = list(unpack(mask(name, pack(dict.fromkeys(names, b"x")))))
    assert masked == ["EMAIL/call_PHONE.txt", "EMAIL/call_PHONE-2.txt", "a_b-2024.tar.txt"]


def test_names_from_chinese_windows_are_read(mask):
    data = zipped({"########.csv": TABLE}).replace(b"########", "客户名单".encode("gbk"))
    assert list(unzipped(mask("a.zip", data))) == ["客户名单.csv"]


@both
def test_a_member_that_cannot_be_read_is_emptied(mask, name, pack, unpack):
    assert unpack(mask(name, pack({"scan.pdf": b"%PDF-1.7"}))) == {"scan.pdf": b""}


@both
def test_a_malformed_member_is_named(mask, name, pack, unpack):
    with pytest.raises(InputError, match=r"/b\.json, line 2: "):
        mask(name, pack({"t.csv": TABLE, "b.json": b'[1,\n"x'}))


@both
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_cut_archive_is_refused(mask, name, pack, unpack, share):
    data = pack({f"{number}.txt": b"x" * 512 for number in range(40)})
    with pytest.raises(InputError, match=r"cut short|truncated"):
        mask(
            name,
            data[
                : int(len(data) * share)
                // (1024 if name == "a.tar" else 1)
                * (1024 if name == "a.tar" else 1)
            ],
        )


@both
def test_expansion_is_limited(mask, monkeypatch, name, pack, unpack):
    monkeypatch.setattr(limits, "FREE_BYTES", 1000)
    with pytest.raises(InputError, match="times its size"):
        mask(name, pack({"a.txt.gz": gzip.compress(gzip.compress(b"\n" * 5_000_000))}))


def test_nesting_is_limited(mask):
    data = TABLE
    for name in ["t.csv", *["in.zip"] * limits.MAX_NESTING]:
        data = zipped({name: data})
    with pytest.raises(InputError, match="inside more than"):
        mask("a.zip", data)


_NAME_PARTS = ["13800138000", "13900139000", "PHONE", "-2", "-3", "_", "call "]


@given(st.lists(st.lists(st.sampled_from(_NAME_PARTS), min_size=1, max_size=2).map("".join), unique=True))
@example(["13800138000", "PHONE"])
def test_members_keep_names_of_their_own(tmp_path_factory, stems):
    old, new = (tmp_path_factory.getbasetemp() / name for name in ("names.zip", "masked.zip"))
    old.write_bytes(zipped({f"{stem}.txt": f"member {number}" for number, stem in enumerate(stems)}))
    veil.mask_file(old, new)
    members = unzipped(new.read_bytes())
    assert list(members.values()) == [f"member {number}".encode() for number in range(len(stems))]
    assert len({name.lower() for name in members}) == len(stems)


def test_a_link_follows_its_target_to_its_new_name(mask):
    link = zipfile.ZipInfo("latest")
    link.create_system, link.external_attr = 3, 0o120777 << 16
    files = unzipped(mask("a.zip", zipped({"call_13907310042.txt": b"sent", link: b"call_13907310042.txt"})))
    assert files == {"call_PHONE.txt": b"sent", "latest": b"call_PHONE.txt"}


def test_no_part_of_a_name_is_taken_for_its_suffix(mask):
    files = unzipped(mask("a.zip", zipped({"ann_quyll@fernway.org.uk.csv.bak": b"", ".a.csv.crc": b"crc\0"})))
    assert list(files) == ["EMAIL.csv.bak"]
