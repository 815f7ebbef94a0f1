import gzip
import os

import pytest

from veilkit import InputError, OutputError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import open_source

DATA = os.urandom(50_000).hex().encode()


def read(path):
    with open_source(path) as source:
        return source.stream.read()


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_compression_is_written_by_name_and_read_by_content(tmp_path, suffix):
    with open_sink(path := tmp_path / f"a{suffix}") as sink:
        sink.write(DATA)
    assert path.stat().st_size < len(DATA)
    path = path.rename(tmp_path / "misnamed.log")
    assert read(path) == DATA
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"misnamed\.log: cannot be read: .*truncated"):
        read(path)


def test_endless_layers_of_compression_are_refused(tmp_path):
    data = b"x"
    for _ in range(5):
        data = gzip.compress(data)
    (tmp_path / "a.gz").write_bytes(data)
    with pytest.raises(InputError, match="times over"):
        read(tmp_path / "a.gz")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "out").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), open_sink(path) as sink:
        sink.write(b"new")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (path := tmp_path / "out").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    with open_sink(link) as sink:
        sink.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o600, True)


def test_a_missing_folder_is_an_error_that_names_the_output(tmp_path):
    with (
        pytest.raises(OutputError, match=r"out\.log: cannot be written"),
        open_sink(tmp_path / "no" / "out.log"),
    ):
        pass
