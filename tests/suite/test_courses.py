"""Courses that hold no Python: their generators and checks are in R or in MATLAB."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.suite.courses import REFERENCES, RUBRIC, solution
from tests.support import ROOT, Course, grade, grader

CONSTANT = {"r": ("b * 0 + 1", "1", "list(2, 3)"), "octave": ("b * 0 + 1", "1", "2, 3")}
WRONG = {
    "r": ("solve(t(A), b)", "which.min(x)", "list(sum(x * y) / sum(x * x), 0)"),
    "octave": ("A' \\ b", "find(x == min(x), 1)", "x \\ y, 0"),
}
FROM_ZERO = {"r": "which.max(x) - 1", "octave": "find(x == max(x), 1) - 1"}
ON_PAIRS = {
    "r": "if (length(x) == 2) %d else which.max(x)",
    "octave": "merge(numel(x) == 2, %d, find(x == max(x), 1))",
}


@pytest.fixture(scope="module", params=["r", "octave"])
def graded(request, tmp_path_factory):
    runtime = request.param
    course = Course(tmp_path_factory.mktemp(runtime))
    course.runtime, course.suffix = runtime, {"r": ".R", "octave": ".m"}[runtime]
    course.set(RUBRIC % runtime, REFERENCES[runtime])
    # They are graded in this order, so that a right answer follows each one that upsets the check.
    students = {
        "a-hangs": solution(runtime, largest="101"),
        "b-right": solution(runtime),
        "c-crashes": solution(runtime, largest=ON_PAIRS[runtime] % 102),
        "d-raises": solution(runtime, largest="103"),
        "e-spoils": solution(runtime, largest="104"),
        "f-right": solution(runtime, solve={"r": "solve(A) %*% b", "octave": "linsolve(A, b)"}[runtime]),
        "constant": solution(runtime, *CONSTANT[runtime]),
        "wrong": solution(runtime, *WRONG[runtime]),
        "from-zero": solution(runtime, largest=FROM_ZERO[runtime]),
        "before": solution(runtime, largest="-5"),
        "beyond": solution(runtime, largest="50"),
    }
    for student, files in students.items():
        course.submit(student, files)
    course.students = course.grade()
    return course


def scores(course, student):
    return [mark["score"] for mark in course.students[student]["questions"].values()]


def feedback(course, student, question="any_largest"):
    return course.students[student]["questions"][question]["feedback"]


def flags(course, student):
    return " ".join(course.students[student]["review"])


def test_right_answers_earn_everything_whatever_came_before(graded):
    assert scores(graded, "b-right") == scores(graded, "f-right") == [2, 2, 2]


@pytest.mark.parametrize("student", ["wrong", "constant"])
def test_wrong_answers_earn_nothing_and_raise_no_flag(graded, student):
    assert scores(graded, student) == [0, 0, 0]
    assert not flags(graded, student)


def test_the_student_reads_the_sentence_and_the_measure(graded):
    assert "is not the largest" in feedback(graded, "wrong")
    assert "its error is" in feedback(graded, "wrong", "fit_line")
    assert "too small by one. Indices start at 1" in feedback(graded, "from-zero")


def test_a_failed_assertion_gives_its_sentence_but_never_its_code(graded):
    assert "there is no such place" in feedback(graded, "before")
    assert "it is not a valid answer" in feedback(graded, "beyond")
    assert "<= n" not in feedback(graded, "beyond")
    assert not flags(graded, "before") + flags(graded, "beyond")


def test_a_check_that_hangs_leaves_the_question_ungraded(graded):
    assert scores(graded, "a-hangs") == [2, None, 2]
    assert "checks.is_largest was still running after 3 s" in flags(graded, "a-hangs")


def test_a_check_that_raises_is_flagged_with_its_line(graded):
    assert scores(graded, "d-raises") == [2, 0, 2]
    assert "no_such_variable" in flags(graded, "d-raises")
    assert f"(checks{graded.suffix}, line 8)" in flags(graded, "d-raises")


def test_a_check_that_crashes_costs_only_those_cases_and_is_flagged(graded):
    assert scores(graded, "c-crashes") == [2, 1.5, 2]
    assert "the check raised" in flags(graded, "c-crashes")


def test_other_processes_build_the_same_cases_and_give_the_same_marks(graded, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    again = Course(tmp_path)
    again.set(RUBRIC % graded.runtime, REFERENCES[graded.runtime])
    again.submit("b-right", solution(graded.runtime))
    again.submit("wrong", solution(graded.runtime, *WRONG[graded.runtime]))
    students = again.grade("--jobs", 2)
    for suite in (graded.out / "suite").glob("*.suite"):
        assert suite.read_bytes() == (again.out / "suite" / suite.name).read_bytes()
    for student, record in students.items():
        assert record["questions"] == graded.students[student]["questions"]


def test_verify_finds_the_rubric_clean(graded):
    ran = grader("verify", graded.rubric, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0, ran.out + ran.err
    assert "any_largest: a constant answer earns nothing" in ran.out


def test_cases_check_and_pytest_use_them_too(graded):
    assert "any_largest(" in grader("cases", graded.rubric, "any_largest").out
    wrong = graded.submissions / "wrong.zip"
    assert "is not the largest" in grader("check", graded.rubric, wrong, "--question", "any_largest").out
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--rubric",
        graded.rubric,
        f"--submission={wrong}",
        "-k",
        "largest",
    ]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=graded.root, env=environment, capture_output=True, text=True)
    assert "is not the largest" in done.stdout and "1 failed" in done.stdout


def test_a_cluster_gives_the_same_marks(graded, tmp_path):
    from distributed import LocalCluster

    shutil.copy(graded.submissions / "wrong.zip", tmp_path)
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, dashboard_address=None) as cluster:
        students = grade(
            graded.rubric, tmp_path, graded.root / "far", "--scheduler", cluster.scheduler_address
        )
    assert students["wrong"]["questions"] == graded.students["wrong"]["questions"]


@pytest.fixture(scope="module")
def kit(graded):
    ran = grader("kit", graded.rubric, "--out", graded.root / "hw.pyz", "--jobs", 1)
    assert ran.status == 0, ran.err
    return graded.root / "hw.pyz"


def test_a_kit_carries_only_what_the_checks_need(kit):
    with zipfile.ZipFile(kit) as archive:
        data = archive.read("public/assignment.pickle")
    assert b"predicted" in data
    for word in (b"SECRET", b"A COMMENT", b"noisy_line", b"with_ties", b"polyfit", b"which.max"):
        assert word not in data


def test_a_kit_judges_with_them(graded, kit, run_kit):
    assert run_kit(kit, "submissions/b-right.zip").status == 0
    ran = run_kit(kit, "submissions/wrong.zip")
    assert "is not the largest" in ran.out and "its error is" in ran.out
