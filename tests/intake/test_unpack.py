import os
import stat
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.intake import limits
from grader.intake.unpack import read_submission
from tests.intake.zips import write_tree, zipped

CODE = {"a.py": b"def run(): pass\n"}
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


@pytest.fixture
def read(tmp_path):
    return lambda data, name="sample.zip": read_submission(write_tree(tmp_path, {name: data}) / name)


def patched(data, offset, form, value):
    """Change a field of the last entry of the zip's directory."""
    data = bytearray(data)
    struct.pack_into(form, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize("method", METHODS)
def test_a_zip_is_read(read, method):
    files = {**CODE, "__init__.py": b""}
    submission = read(zipped(files, method), "sample.one.ZIP")
    assert (submission.id, submission.archive, submission.files) == ("sample.one", "sample.one.ZIP", files)
    assert not submission.review and not submission.refused and not submission.bare


def test_a_single_file_and_a_folder(read, tmp_path, monkeypatch):
    single = read(b"x = 1", "k123.m")
    assert (single.id, single.files, single.bare) == ("k123", {"k123.m": b"x = 1"}, True)
    monkeypatch.chdir(write_tree(tmp_path / "j.sample", {**CODE, "kit.pyz": zipped(CODE), ".git/HEAD": b"x"}))
    folder = read_submission(Path())
    assert (folder.id, folder.files, folder.review) == ("j.sample", CODE, [])


def test_a_folder_with_only_a_zip_stands_for_it(tmp_path):
    assert read_submission(write_tree(tmp_path, {"hw.zip": zipped(CODE)})).files == CODE


def test_a_missing_path_is_the_users_error(tmp_path):
    with pytest.raises(GraderError, match="does not exist"):
        read_submission(tmp_path / "nothing.zip")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "0 bytes"),
        (zipped({}), "holds no files"),
        (zipped({"__MACOSX/._a.py": b"x", "hw/": b""}), "holds no files"),
        (zipped(CODE)[:-30], "damaged"),
        (patched(zipped(CODE), 16, "<I", 1), "damaged"),
        (patched(zipped(CODE), 8, "<H", 1), "password"),
        (patched(zipped(CODE), 10, "<H", 9), "Deflate64"),
        (zipped({"é.py": b"x"}).replace("é".encode(), b"\xe9\xe9"), "damaged"),
        (b"7z\xbc\xaf\x27\x1c\0\4", "7z"),
        (b"Rar!\x1a\x07\0", "RAR"),
        (b"%PDF-1.7", "PDF"),
        (CODE["a.py"], "plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(read, data, cause):
    submission = read(data)
    assert cause in submission.refused
    assert submission.review and not submission.files


def test_clutter_is_dropped_without_a_flag(read):
    clutter = ["__MACOSX/._a.py", "._a.py", ".DS_Store", "__pycache__/a.pyc", "a.asv", "a.py~", "~$a.docx"]
    submission = read(zipped({**CODE, **dict.fromkeys([*clutter, ".ipynb_checkpoints/a.py"], b"x")}))
    assert (submission.files, submission.review) == (CODE, [])


@pytest.mark.parametrize(
    "sign", ["mine/pyvenv.cfg", "mine/lib/python3.11/site-packages/a.py", "mine/conda-meta/history"]
)
def test_an_environment_does_not_count_against_the_limits(read, tmp_path, sign, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 20)
    files = {**CODE, sign: b"x", **{f"mine/bin/tool{n}": b"x" for n in range(30)}}
    folder = write_tree(tmp_path / "folder", files)
    (folder / "mine/lib64").symlink_to("lib")
    for submission in read(zipped(files)), read_submission(folder):
        assert (submission.files, submission.review) == (CODE, [])


def test_work_inside_an_environments_folder_is_kept(read):
    files = {"pyvenv.cfg": b"", "bin/activate": b"", "hw/pyvenv.cfg": b"", "hw/bin/pip": b"", "hw/b.py": b""}
    assert set(read(zipped({**CODE, **files})).files) == {"a.py", "hw/b.py"}


def test_paths_are_tidied(read):
    data = zipped({"hw\\": b"", "hw\\a.py": b"1", "./b.py": b"2", "c//d.py": b"3", "Zo__.py": b"4"})
    files = read(data.replace(b"Zo__", "Zoë".encode())).files
    assert files == {"hw/a.py": b"1", "b.py": b"2", "c/d.py": b"3", "Zoë.py": b"4"}


@pytest.mark.parametrize(
    "name", ["../b.py", "..\\b.py", "/tmp/b.py", "C:\\b.py", "x/../../b.py", "x/" * 300 + "b"]
)
def test_a_path_that_leads_outside_is_skipped_and_flagged(read, name):
    submission = read(zipped({**CODE, name: b"x"}))
    assert submission.files == CODE and len(submission.review) == 1


def test_links_and_pipes_are_never_opened(read, tmp_path):
    secret = write_tree(tmp_path / "secret", {"answers.py": b"secret"})
    link = zipfile.ZipInfo("b.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    in_zip = read(zipped([*CODE.items(), (link, str(secret / "answers.py"))]))
    assert in_zip.files == CODE and "b.py is a link" in in_zip.review[0]
    folder = write_tree(tmp_path / "folder", CODE)
    (folder / "b.py").symlink_to(secret / "answers.py")
    (folder / "more").symlink_to(secret)
    os.mkfifo(folder / "c.py")
    submission = read_submission(folder)
    assert submission.files == CODE and set(submission.left_out) == {"b.py", "more", "c.py"}


def test_a_repeated_name_is_flagged_only_if_the_files_differ(read):
    assert not read(zipped([("a.py", b"1"), ("a.py", b"1")])).review
    submission = read(zipped([("a.py", b"11"), ("a.py", b"2")]))
    assert submission.files == {"a.py": b"2"} and "same name" in submission.review[0]


def test_nested_zips_open_as_folders_down_to_the_limit(read):
    data = zipped({"top.py": b"", "b.zip": zipped({"c.zip": zipped({**CODE, "d.zip": zipped(CODE)})})})
    submission = read(data)
    assert set(submission.files) == {"top.py", "b/c/a.py"} and "nested" in submission.left_out["b/c/d.zip"]
    assert set(read(zipped({"data.npz": zipped(CODE)})).files) == {"data.npz"}


def test_large_files_do_not_crowd_out_the_code(read):
    data = {f"{n}.csv": bytes(20 * limits.MEGABYTE) for n in range(3)}
    submission = read(zipped({"report.pdf": bytes(limits.FILE_BYTES + 1), **data, **CODE}))
    assert set(submission.files) == {"0.csv", "1.csv", "a.py"}
    assert "25 MB" in submission.left_out["report.pdf"] and "50 MB" in submission.left_out["2.csv"]


@pytest.mark.parametrize("method", METHODS[1:])
def test_a_bomb_that_lies_about_its_size_is_not_unpacked(read, method):
    data = patched(zipped({**CODE, "bomb": bytes(40 * limits.MEGABYTE)}, method), 24, "<I", 50_000)
    tracemalloc.start()
    submission = read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert submission.files == CODE and "bomb" in submission.left_out
    assert peak < 15 * limits.MEGABYTE


def test_too_many_files_are_refused_however_they_are_nested(read, monkeypatch):
    hundred = zipped({str(n): b"" for n in range(100)})
    assert "5,000 files" in read(zipped({f"{n}.zip": hundred for n in range(60)})).refused
    monkeypatch.setattr(limits, "LISTED", 99)
    assert "99 entries" in read(hundred).refused


def test_a_name_that_is_not_utf8_becomes_text(tmp_path):
    write_tree(tmp_path, {**CODE, os.fsdecode(b"Zo\xeb.txt"): b"x"})
    assert set(read_submission(tmp_path).files) == {"a.py", "Zo%eb.txt"}


def test_deep_and_very_many_folders_are_left_out_and_crowd_out_no_code(read):
    tree = {f"{number}/{'d/' * 20}x.txt": b"" for number in range(1000)}
    deep = "d/" * 200 + "x.txt"
    submission = read(zipped({**tree, deep: b"", "work/a.py": b"x = 1"}))
    folders = {folder for path in submission.files for folder in Path(path).parents[:-1]}
    assert submission.files["work/a.py"] == b"x = 1"
    assert limits.FOLDERS - 21 < len(folders) <= limits.FOLDERS
    assert submission.left_out[deep] == "lies more than 32 folders deep"
    assert "beyond the limit of 5,000 folders" in submission.review[0]
