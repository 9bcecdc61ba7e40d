"""Running `grade` again redoes only what changed."""

import json

import pytest

from grader.workers.worker import Worker
from tests.support import grader, read_students, write

RUBRIC = """
    cases: 10
    submission: {misnamed: {penalty: 0.1}}
    questions:
      f: {points: 0.1, args: {x: float}, returns: float, variants: [{solution: mistakes/same, credit: 0.5}]}
      g: {points: 0.2, args: {x: float}, returns: float}
"""
F, G = "def f(x): return 2 * x", "def g(x): return x + 1"


@pytest.fixture
def regrade(course, monkeypatch):
    """Changes the rubric, grades again, and gives the output and the functions that were called."""
    course.set(RUBRIC, {"f.py": F, "g.py": G, "mistakes/same.py": "def f(x): return x"})
    course.submit("right", {"f.py": F, "g.py": G})
    course.submit("near", {"f.py": "def f(x): return x", "G.py": "def g(x): return x + 1.0001"})
    course.slips = True
    course.grade()
    called, call = [], Worker.call
    monkeypatch.setattr(
        Worker, "call", lambda self, calls: called.append(calls.function) or call(self, calls)
    )

    def again(old="", new=""):
        assert old in course.rubric.read_text()
        course.rubric.write_text(course.rubric.read_text().replace(old, new))
        ran = grader("grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1)
        assert ran.status == 0, ran.err
        return ran.out, set(called)

    return again


def test_nothing_changed_and_totals_have_no_dust(course, regrade):
    before = (course.out / "results.json").read_text()
    out, called = regrade()
    assert not called and "No mark moved." in out
    assert (course.out / "results.json").read_text() == before
    assert [student["score"] for student in read_students(course.out).values()] == [0, 0.3]


@pytest.mark.parametrize(
    ("old", "new", "moved"),
    [
        ("points: 0.1", "points: 5", "near 0 -> 2.4 (f)"),
        ("penalty: 0.1", "penalty: 0.01", "near 0 -> 0.04"),
        ("credit: 0.5", "credit: 0.9", "near 0 -> 0 (f)"),
        (
            "cases: 10",
            "cases: 10\nlate: {deadline: 2027-01-01 12:00, timezone: UTC, per_day: 1}",
            "No mark moved",
        ),
    ],
)
def test_new_prices_run_no_code(regrade, old, new, moved):
    out, called = regrade(old, new)
    assert not called and moved in out


def test_a_wider_tolerance_redoes_one_question(regrade):
    out, called = regrade("points: 0.2,", "points: 0.2, tolerance: {atol: 0.01},")
    assert called == {"g"} and "Moved: near 0 -> 0.15 (g)" in out


def test_a_changed_reference_is_not_stale(course, regrade):
    write(course.root, {"reference/g.py": "def g(x): return x + 1.0001"})
    out, _ = regrade()
    assert "Moved: right 0.3 -> 0.1 (g)" in out


def test_a_new_attempt_and_a_student_who_left(course, regrade):
    course.submit("near", {"f.py": F, "g.py": G})
    (course.submissions / "right.zip").unlink()
    out, _ = regrade()
    assert "Moved: near 0 -> 0.3" in out and "Gone: right" in out
    assert [len(list((course.out / folder).glob("[!.]*"))) for folder in ("students", "findings")] == [1, 1]


def test_damaged_suites_and_findings_are_made_again(course, regrade):
    for path in [*course.out.glob("suite/*"), *course.out.glob("findings/*.json")]:
        path.write_bytes(path.read_bytes()[:-20])
    out, called = regrade()
    assert called == {"f", "g"} and "No mark moved." in out


@pytest.mark.parametrize(
    ("content", "message"), [(json.dumps({"format": 99}), "newer"), ("{cut", "damaged"), ("[]", "damaged")]
)
def test_a_folder_that_cannot_be_read_is_left_alone(course, content, message):
    course.set(RUBRIC, {"f.py": F, "g.py": G, "mistakes/same.py": F})
    course.submit("a", {"f.py": F})
    write(course.out, {"results.json": content})
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
    assert ran.status == 2 and message in ran.err
    assert [(path.name, path.read_text()) for path in course.out.iterdir()] == [("results.json", content)]


def test_other_peoples_files_and_the_submissions_are_never_written_over(course):
    course.set(RUBRIC, {"f.py": F, "g.py": G, "mistakes/same.py": F})
    course.submit("a", {"f.py": F})
    write(course.out, {"students/notes.html": "mine"})
    for out, message in (
        (course.out, "did not write"),
        (course.submissions / "results", "one inside the other"),
    ):
        ran = grader("grade", course.rubric, course.submissions, "--out", out)
        assert ran.status == 2 and message in ran.err


def test_a_missing_runtime_stops_the_run_with_its_cure(course, monkeypatch, tmp_path):
    course.set("runtimes: [python3, r]\nquestions: {f: {points: 1, args: {x: float}, cases: 3}}", {"f.py": F})
    monkeypatch.setenv("GRADER_RUNTIMES", str(tmp_path / "none"))
    monkeypatch.setenv("PATH", str(tmp_path / "none"))
    assert course.marks("f.py", "f", a=F)["a"]["score"] == 1
    course.submit("b", {"f.R": "f <- function(x) 2 * x"})
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
    assert ran.status == 2 and "grader runtime install r" in ran.err
    assert "missing; to install it: grader runtime install r" in grader("runtime", "list").out


def test_export_refuses_results_that_are_older_than_the_marks_file(course, regrade):
    write(course.root, {"out-marks.csv": "student,question,mark\nnear,g,0.2\n"})
    ran = grader(
        "export", course.out, "--gradebook", course.root / "book.csv", "--out", course.root / "filled.csv"
    )
    assert ran.status == 2 and "Run `grader grade` again" in ran.err
    out, called = regrade()
    assert not called and "Moved: near 0 -> 0.15 (g)" in out
