import gzip
import io
import tarfile

import pytest

from grader.intake import limits
from grader.intake.unpack import read_submission
from tests.intake.zips import tarred, write_tree, zipped

CODE = {"a.py": b"def run(): pass\n"}


@pytest.fixture
def read(tmp_path):
    return lambda data, name="sample.tar.gz": read_submission(write_tree(tmp_path, {name: data}) / name)


def entry(name, kind, target=""):
    header = tarfile.TarInfo(name)
    header.type, header.linkname = kind, target
    return header


@pytest.mark.parametrize(
    ("suffix", "compression"),
    [("tar", ""), ("tar.gz", "gz"), ("TGZ", "gz"), ("tar.bz2", "bz2"), ("tar.xz", "xz"), ("tar.zst", "zst"), ("zip", "gz")],
)  # fmt: skip
def test_a_tar_is_read(read, suffix, compression):
    data = tarred({"./a.py": CODE["a.py"], "./._a.py": b"x"}, compression, [entry(".", tarfile.DIRTYPE)])
    submission = read(data, f"j.sample.{suffix}")
    assert (submission.id, submission.files, submission.review) == ("j.sample", CODE, [])


def test_tars_and_zips_nest_down_to_one_limit(read):
    innermost = tarred({**CODE, "d.tgz": tarred(CODE)})
    submission = read(tarred({"b.zip": zipped({"c.tar.gz": innermost})}))
    assert set(submission.files) == {"b/c/a.py"} and "nested" in submission.left_out["b/c/d.tgz"]


def test_packed_data_stays_as_the_code_expects_it(read):
    files = {**CODE, "data.csv.gz": gzip.compress(b"1,2"), "images.tar.gz": tarred({"1.png": b"x"})}
    assert read(tarred(files)).files == files


def test_links_devices_and_outside_paths_are_left_out(read):
    odd = [
        entry("b.py", tarfile.SYMTYPE, "a.py"),
        entry("c.py", tarfile.LNKTYPE, "a.py"),
        entry("d.py", tarfile.FIFOTYPE),
    ]
    submission = read(tarred({**CODE, "../e.py": b"x", "/f.py": b"x"}, entries=odd))
    assert submission.files == CODE and submission.review
    assert set(submission.left_out) == {"b.py", "c.py", "d.py", "../e.py", "/f.py"}


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_one_that_was_cut_short_is_flagged(read, compression):
    data = tarred({"a.py": bytes(range(256)) * 100}, compression)
    assert "damaged" in read(data[: len(data) // 2]).refused


def test_bombs_share_one_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_BYTES", 3 * limits.MEGABYTE)
    bomb = tarred({"b.py": bytes(2 * limits.MEGABYTE)})
    submission = read(zipped({**CODE, "1.tgz": bomb, "2.tgz": bomb, "3.tgz": bomb}), "sample.zip")
    assert set(submission.files) == {"a.py", "1/b.py"}
    assert all("too large" in submission.left_out[name] for name in ("2.tgz", "3.tgz"))


def test_too_many_entries_and_enormous_headers_are_refused(read, monkeypatch):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a" * 2 * limits.MEGABYTE))
    assert "headers that are too large" in read(packed.getvalue()).refused
    monkeypatch.setattr(limits, "LISTED", 99)
    assert "99 entries" in read(tarred({str(n): b"" for n in range(100)})).refused
