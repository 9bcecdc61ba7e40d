"""Tasks, groups and hidden questions, on every route by which a mark reaches a student or the staff."""

import html
import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.intake.zips import zipped
from tests.lms import samples
from tests.support import ROOT, Course, grader, read_students

RUBRIC = """
    file: hw
    cases: 5
    questions:
      scale:
        points: 3
        args: {x: 1..9}
        returns: int
        groups: {small: {share: 2}, large: {args: {x: 100..200}}}
      total:
        points: 1
        args: {sales: {table: {amount: int in 1..9}, rows: 2..4}}
        run: total(sales)
        returns: int
      echo: {points: 1, program: "echo.py {k}", args: {k: 1..9}, cases: 2}
      secret:
        points: 2
        hidden: true
        args: {x: 7770..7779}
        run: |
          unseen_line = Box(x)
          near, far = unseen_line.near(), unseen_line.far()
        returns: {near: int, far: int}
      spills: {points: 1, hidden: true, args: {x: 7770..7779}, returns: int}
      large: {points: 1, hidden: true, args: {x: "int[500] in 7770..7779"}, returns: int}
      keeps: {points: 0, hidden: true, args: {x: "int[2] in 7770..7779"}, unchanged: [x]}
"""
RIGHT = """
def keeps(x): return x + 1
def scale(x): return 2 * x
def total(sales): return int(sales.amount.sum())
class Box:
    def __init__(self, x): self.x = x
    def near(self): return self.x
    def far(self): return self.x + 1000
def spills(x): return x
def large(x): return int(x[:250].sum())
"""
WRONG = (
    RIGHT.replace("2 * x", "2 * x if x < 50 else 0")
    .replace(".sum())\nclass", ".max())\nclass")
    .replace("+ 1000", "- 1")
    .replace("def spills(x): return x", "def spills(x): raise ValueError(x)")
    .replace("return x + 1\n", "x += 1; return x\n")
    .replace("[:250]", "[1:]")
)
ECHO = "import sys\nprint(sys.argv[1])"
SECRETS = ("777", "877", "unseen_line", "inputs_")
STUDENT = "51231"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("routes"))
    course.set(RUBRIC, {"hw.py": RIGHT, "echo.py": ECHO})
    course.submissions = course.root / "download.zip"
    work = zipped({"hw.py": WRONG.encode(), "echo.py": b"print(0)"})
    course.submissions.write_bytes(zipped({f"samplezoe_{STUDENT}_9001_work.zip": work}))
    (course.root / "work.zip").write_bytes(work)
    course.grade()
    return course


@pytest.fixture
def copied(graded, tmp_path):
    shutil.copytree(graded.root, tmp_path, dirs_exist_ok=True)
    course = Course(tmp_path)
    course.submissions = tmp_path / "download.zip"
    return course


def text_of(page):
    """Without its head and its seal, whose digests may hold any digits."""
    body = page.decode().partition("<body>")[2].partition("</body>")[0]
    return html.unescape(re.sub(r"<[^>]*>", "", body))


def require_readable_and_discreet(text):
    for words in (
        "scale.small",
        "scale.large",
        "total(sales)",
        "python echo.py",
        "def spills(x)",
        "ValueError",
    ):
        assert words in text
    assert "Points lost: 1 for wrong values of far." in text and "changes x, which it must not" in text
    assert [secret for secret in SECRETS if secret in text] == []


def test_a_students_page(graded):
    assert [path.name for path in (graded.out / "students").iterdir()] == [f"{STUDENT}.html"]
    require_readable_and_discreet(text_of((graded.out / "students" / f"{STUDENT}.html").read_bytes()))
    require_readable_and_discreet(
        "".join(
            name + mark["feedback"] for name, mark in read_students(graded.out)[STUDENT]["questions"].items()
        )
    )


def test_an_lms(graded):
    book = graded.root / "book.csv"
    book.write_text(samples.CANVAS_BOOK.format("", "", ""), encoding="utf-8")
    ran = grader("export", graded.out, "--gradebook", book, "--out", graded.root / "upload.csv")
    assert ran.status == 0, ran.err
    with zipfile.ZipFile(graded.root / "upload-feedback.zip") as feedback:
        (name,) = feedback.namelist()
        with zipfile.ZipFile(feedback.open(name)) as inner:
            assert inner.namelist() == ["feedback.html"]
            require_readable_and_discreet(text_of(inner.read("feedback.html")))


def test_staff_see_the_whole_failure(graded):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-vv",
        "--rubric",
        graded.rubric,
        "--submission",
        graded.root / "work.zip",
    ]
    tested = subprocess.run(
        [*command, "--rootdir", graded.root], cwd=ROOT, capture_output=True, text=True
    ).stdout
    assert "::scale.large - " in tested and "7 failed, 1 passed" in tested
    checked = grader("check", graded.rubric, graded.root / "work.zip").out
    for text in (text_of((graded.out / "index.html").read_bytes()), checked, tested):
        assert all(secret in text for secret in SECRETS)
        assert "total(sales)" in text and "python echo.py" in text


def test_revealing_runs_no_code_and_hiding_again_takes_the_file_back(copied):
    findings = {path: path.stat().st_mtime_ns for path in (copied.out / "findings").glob("*.json")}
    hidden = copied.rubric.read_text()
    copied.rubric.write_text(
        hidden.replace("{points: 1, hidden: true", "{points: 1, hidden: true, reveal: true")
    )
    assert "ValueError: 777" in copied.grade()[STUDENT]["questions"]["spills"]["feedback"]
    assert [path.parent.parent.name for path in copied.out.rglob("inputs_*")] == ["students"]
    copied.rubric.write_text(hidden)
    copied.grade()
    assert [path.parent.parent.name for path in copied.out.rglob("inputs_*")] == ["findings"]
    assert {path: path.stat().st_mtime_ns for path in findings} == findings


@pytest.mark.parametrize(
    ("rows", "marks", "flagged"),
    [
        (["scale.large,,0.5"], [2, 0.5], False),
        (["scale,,1"], [0.6667, 0.3333], False),
        (["scale,,3", "scale.large,,0"], [2, 1], True),
    ],
)
def test_the_marks_file_takes_a_group_or_the_whole_question(copied, rows, marks, flagged):
    lines = ["student,question,out of,mark", *(f"{STUDENT},{row}" for row in rows)]
    (copied.root / "out-marks.csv").write_text("\n".join(lines))
    student = copied.grade()[STUDENT]
    assert [student["questions"][name]["score"] for name in ("scale.small", "scale.large")] == marks
    assert student["needs_review"] == flagged


def test_a_hidden_question_names_the_limit_that_was_reached(course):
    rubric = "questions: {f: {points: 1, hidden: true, cases: 3, args: {x: {table: {a: 7770..7779}}}}}"
    course.set(rubric, {"f.py": "def f(x): return len(x)"})
    feedback = course.marks("f.py", "f", greedy="def f(x): return bytearray(10**10)")["greedy"]["feedback"]
    assert "needed more than 1024 MB" in feedback and "777" not in feedback


def test_gradescope(graded, tmp_path):
    """tests/gradescope builds the image. Here the bundle's own code runs in this Python."""
    ran = grader("gradescope", graded.rubric, "--out", tmp_path / "bundle.zip", "--jobs", 1)
    assert ran.status == 0, ran.err
    root = tmp_path / "autograder"
    shutil.unpack_archive(tmp_path / "bundle.zip", root / "source")
    shutil.unpack_archive(graded.root / "work.zip", root / "submission")
    (root / "results").mkdir()
    assert "pandas" in (root / "source/requirements.txt").read_text().split()
    program = "import pathlib, sys; from grader.gradescope import autograder; autograder.main(pathlib.Path(sys.argv[1]), ['grade', '500'])"
    subprocess.run([sys.executable, "-c", program, root], cwd=root / "source", check=True)
    results = json.loads((root / "results/results.json").read_text())
    assert results["score"] == read_students(graded.out)[STUDENT]["score"] == 3
    marked = [test for test in results["tests"] if "score" in test]
    require_readable_and_discreet("".join(test["name"] + test["output"] for test in marked))
