"""A person may save the marks file at any moment of a run."""

import resource

import pytest

from grader.course import copies
from grader.course import grade as grading
from grader.sheet import prefill
from grader.sheet.saving import save
from tests.support import grader, read_students, write

RUBRIC = """
    seed: 1
    cases: 3
    questions:
      f: {points: 1, args: {x: float}}
      report: {points: 5, manual: true}
"""
SHORT = "student,question,mark\n"
FULL = "student,question,mark,name,out of,comment,details,attempt\n"


@pytest.mark.parametrize("header", [None, SHORT, FULL], ids=["no file", "gains columns", "gains rows"])
@pytest.mark.parametrize(
    ("module", "step", "in_time"),
    [
        (grading, "run_tasks", True),
        (grading, "prefill", False),
        (prefill, "save", False),
        (copies, "adding_similar", False),
    ],
)
def test_a_mark_saved_during_a_run_is_applied_or_stops_the_export(
    course, monkeypatch, header, module, step, in_time
):
    course.set(RUBRIC, {"f.py": "def f(x): return 2 * x"})
    course.submit("sample-a", {"f.py": "def f(x): return x + x"})
    write(course.root, {"book.csv": "username,hw\nsample-a,\n"})
    marks, upload = course.root / "out-marks.csv", course.root / "upload.csv"
    if header:
        marks.write_text(header)
    real = getattr(module, step)

    def save_first(*arguments):
        marks.write_text(f"{header or SHORT}sample-a,report,4\n")
        return real(*arguments)

    def export():
        book = course.root / "book.csv"
        return grader("export", course.out, "--gradebook", book, "--column", "hw", "--out", upload)

    with monkeypatch.context() as patch:
        patch.setattr(module, step, save_first)
        ran = grader("grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1)
    assert ran.status == 0, ran.err
    assert ("was saved during this run" not in ran.out) == in_time
    if not in_time:
        assert "has changed since the last run" in export().err
        course.grade()
    assert read_students(course.out)["sample-a"]["score"] == 5
    assert export().status == 0
    assert "sample-a,5" in upload.read_text()


def test_rows_are_added_to_the_file_that_an_editor_has_open(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(b"old\n")
    with path.open("ab") as editor:
        assert save(path, b"old\n", b"old\nours\n")
        editor.write(b"typed\n")
    assert path.read_bytes() == b"old\nours\ntyped\n"


@pytest.mark.parametrize("new", [b"old\n" + b"row\n" * 100, b"wider\n" * 100])
def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path, new):
    path = tmp_path / "marks.csv"
    path.write_bytes(b"old\n")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save(path, b"old\n", new)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old\n"]
