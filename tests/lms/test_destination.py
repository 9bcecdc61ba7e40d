"""Export replaces or deletes only an earlier export that nobody has changed."""

import os
import shutil
import zipfile

import pytest

from grader.errors import GraderError
from grader.lms.export import export
from grader.marks.results import Results
from tests.intake.zips import write_tree, zipped
from tests.lms.samples import MOODLE_BOOK, result

PAGE = "Sample Zoë_11_assignsubmission_file_/feedback.html"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    files = {
        "book.csv": MOODLE_BOOK.format("", "", "").encode(),
        "other.csv": b"Login,Mark\nzoe,\n",
        "hw.yaml": b"questions: {}",
        "results/results.json": b"{}",
    }
    monkeypatch.chdir(write_tree(tmp_path, files))


@pytest.fixture
def run(tmp_path):
    def exporting(out="up.csv", score=5, book="book.csv"):
        write_tree(tmp_path, {"results/students/zoe.html": f"{score}<!-- new -->\n".encode()})
        results = Results(1, "hw", students=[result("zoe", score, page="zoe.html")])
        results.marks_file = "../results-marks.csv"
        column = "Mark" if book == "other.csv" else None
        lines = export(results, tmp_path / "results/students", tmp_path / book, tmp_path / out, column)
        return "\n".join(lines)

    return exporting


def snapshot(folder):
    paths = [path for path in folder.rglob("*") if "students" not in path.parts]
    return {path: (path.is_symlink(), path.is_file() and path.read_bytes()) for path in paths}


@pytest.fixture
def refused(tmp_path, run):
    def check(message, **arguments):
        before = snapshot(tmp_path)
        with pytest.raises(GraderError, match=message):
            run(**arguments)
        assert snapshot(tmp_path) == before

    return check


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("book.csv", "is the gradebook"),
        ("results-marks.csv", "is the marks file"),
        ("hw.yaml", "no record"),
        ("new/../hw.yaml", "no record"),
        ("results/results.json", "no record"),
        ("results", "is a folder"),
        ("new/..", "is a folder"),
        ("hw.yaml/up.csv", "up.csv cannot be written"),
    ],
)
def test_nobodys_file_is_replaced(refused, out, message):
    refused(message, out=out)


def test_the_typed_marks_are_not_replaced(tmp_path, refused):
    write_tree(tmp_path, {"results-marks.csv": b"student,question,mark\n"})
    refused("is the marks file", out="results/../results-marks.csv")


@pytest.mark.parametrize("name", ["up.csv", "up-feedback.zip", ".up.csv.exported"])
@pytest.mark.parametrize("target", ["hw.yaml", "absent", "results"])
def test_a_link_is_neither_followed_nor_replaced(refused, name, target):
    os.symlink(target, name)
    refused(name)


def test_a_second_name_of_the_gradebook(refused):
    os.link("book.csv", "up.csv")
    refused("is the gradebook")


@pytest.mark.parametrize("content", [b"mine", zipped({}), zipped({PAGE: b"mine"})])
def test_an_unrelated_zip_is_neither_replaced_nor_deleted(tmp_path, run, refused, content):
    write_tree(tmp_path, {"up-feedback.zip": content})
    refused("up-feedback.zip already exists")
    assert "no part of this export" in run(book="other.csv")
    assert (tmp_path / "up-feedback.zip").read_bytes() == content


def test_exporting_again_replaces_both_files_even_after_the_results_were_deleted(tmp_path, run):
    for score in (5, 6, 7):
        shutil.rmtree("results")
        run(score=score)
        assert (tmp_path / "up.csv").read_bytes() == MOODLE_BOOK.format(score, "", "").encode()
        with zipfile.ZipFile("up-feedback.zip") as feedback:
            assert feedback.read(PAGE).startswith(b"%d" % score)


def test_its_own_zip_goes_when_it_no_longer_belongs_to_the_marks(tmp_path, run):
    run()
    assert "no part of this export" in run(out="up.xls", book="other.csv")
    assert "Deleted" in run(book="other.csv")
    assert not (tmp_path / "up-feedback.zip").exists()


@pytest.mark.parametrize("name", ["up.csv", "up-feedback.zip"])
def test_an_export_that_was_edited_is_kept(tmp_path, run, refused, name):
    run()
    with (tmp_path / name).open("ab") as file:
        file.write(b"edited")
    refused(f"{name} is not as the last export left it", score=6)
    (tmp_path / name).unlink()
    assert "Wrote 1 feedback" in run(score=6)


def test_an_export_with_no_record_is_taken_over_if_it_holds_nothing_else(tmp_path, run, refused):
    earlier = {
        "up.csv": MOODLE_BOOK.format(5, "", "").encode(),
        "up-feedback.zip": zipped({PAGE: b"5<!-- old -->\n"}),
    }
    write_tree(tmp_path, earlier)
    refused("up.csv already exists", score=6)
    run(score=5)
    run(score=6)
    assert (tmp_path / "up.csv").read_bytes() == MOODLE_BOOK.format(6, "", "").encode()


def test_an_export_that_was_stopped_can_be_repeated(tmp_path, run, monkeypatch):
    run(score=5)
    replace = os.replace

    def stop_at_the_zip(source, target):
        if target.suffix == ".zip":
            raise KeyboardInterrupt
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", stop_at_the_zip)
        run(score=6)
    assert "Wrote 1 feedback" in run(score=7)


@pytest.mark.parametrize(("record", "message"), [(b"[", "damaged"), (b'{"format": 2}', "newer grader")])
def test_a_record_that_cannot_be_read_is_kept(tmp_path, refused, record, message):
    write_tree(tmp_path, {".up.csv.exported": record})
    refused(message)
