import csv

import pytest

from tests.support import grader

RUBRIC = """
file: hw
cases: 5
questions:
  half: {points: 2, args: {n: 1..9}, returns: float}
"""
NEW = "def half(n):\n    return float(f'{n / 2}')\n"
OLD = "def half(n):\n    print 'halving'\n    return n / 2.0\n"


@pytest.fixture
def marks(course):
    course.set(RUBRIC, {"hw.py": NEW})
    course.submit("new", {"hw.py": NEW})
    course.submit("old", {"hw.py": OLD})
    return course.root / "out-marks.csv"


def scores(students):
    return {name: student["score"] for name, student in students.items()}


def test_the_flag_leads_to_a_column_that_moves_one_student(course, marks):
    marks.write_text("student,question,mark\nnew,,\n")  # from before there was such a column
    assert scores(course.grade()) == {"new": 2, "old": 0}
    header, *rows = csv.reader(marks.read_text(encoding="utf-8-sig").splitlines())
    flagged = next(row for row in rows if "write python2.7 in this student's runtime column" in str(row))
    flagged[header.index("runtime")] = "Python 2.7"
    with marks.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    students = course.grade()
    assert scores(students) == {"new": 2, "old": 2} and not students["old"]["review"]
    marks.unlink()
    assert scores(course.grade()) == {"new": 2, "old": 0}


def test_a_runtime_for_another_language_is_flagged_and_costs_nothing(course, marks):
    marks.write_text("student,question,mark,runtime\nnew,,,r\n")
    student = course.grade()["new"]
    assert student["score"] == 2 and "the work is in another language" in student["review"][0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("old,,,cobol", "row 2: there is no runtime named 'cobol'"),
        ("old,,,r\nold,,,octave", "row 3: row 2 gives old another runtime"),
    ],
)
def test_a_bad_runtime_stops_the_run(course, marks, rows, message):
    marks.write_text(f"student,question,mark,runtime\n{rows}\n")
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
    assert ran.status == 2 and message in ran.err
