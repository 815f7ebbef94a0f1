from argparse import Namespace

from veilkit.cli import options


def test_large_files_get_the_cores_unless_jobs_are_given(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "_cores", lambda: 64)
    (half := tmp_path / "a.log").write_bytes(b"\n" * 5_000_000)

    def jobs(asked, *paths):
        given = Namespace(encoding=None, input_format=None, schema=None, dialect=None, jobs=asked)
        return options.file_options_of(given, paths).jobs

    assert [jobs(None, half), jobs(None, "-"), jobs(None, half, half), jobs(1, half, half)] == [1, 1, 8, 1]
