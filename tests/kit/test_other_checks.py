"""Public checks in R and in MATLAB."""

import zipfile

import pytest

from grader.gradescope.autograder import runtimes_needed
from grader.kit.package import PUBLIC, SECRET, unpack
from tests.support import grader, write

RUBRIC = """
    file: hw
    cases: 6
    questions:
      f: {points: 1, args: {x: float}, returns: float, check: %s, public: true}
"""
IN_R = "twice <- function(x) 2 * x\nf <- function(x) twice(x)\n"
IN_MATLAB = "function y = f(x)\ny = twice(x);\nend\nfunction y = twice(x)\ny = 2 * x;\nend\n"
IN_PYTHON = "def f(x): return 2 * x"
R_CHECK = "ok <- function(x, result) result == %s\n"
MATLAB_CHECK = "function yes = ok(x, result)\nyes = result == %s;\nend\n"
REFERENCE, BROKEN = "which is part of the reference", "it would not work in a kit"


@pytest.mark.parametrize(
    ("check", "files", "cause"),
    [
        ("checks.ok", {"hw.R": IN_R, "checks.R": R_CHECK % "twice(x)"}, f"hw.twice, {REFERENCE}"),
        ("checks.ok", {"hw.R": IN_R, "checks.R": "source('hw.R')\n" + R_CHECK % "sapply(x, 'f')"}, REFERENCE),
        ("hw.ok", {"hw.R": IN_R + R_CHECK % "twice(x)"}, REFERENCE),
        (
            "checks.ok",
            {
                "hw.R": "source('checks.R')\nf <- function(x) twice(x)",
                "checks.R": "twice <- function(x) 2 * x\n" + R_CHECK % "twice(x)",
            },
            f"checks.twice, {REFERENCE}",
        ),
        ("checks.ok", {"hw.R": IN_R, "checks.R": R_CHECK % "x * scan('two.txt')", "two.txt": "2\n"}, BROKEN),
        (
            "ok",
            {"hw.py": IN_PYTHON, "hw.m": IN_MATLAB, "ok.m": MATLAB_CHECK % "twice(x)"},
            f"hw.twice, {REFERENCE}",
        ),
        ("hw.ok", {"hw.m": IN_MATLAB + MATLAB_CHECK % "feval('twice', x)"}, REFERENCE),
        ("ok", {"f.m": IN_MATLAB, "ok.m": MATLAB_CHECK % "feval(char(102), x)"}, BROKEN),
    ],
)
def test_one_that_needs_more_than_a_kit_may_hold_is_refused(course, check, files, cause):
    course.set(RUBRIC % check, files)
    ran = grader("kit", course.rubric, "--out", course.root / "hw.pyz", "--jobs", 1)
    assert (ran.status, cause in ran.err, "remove `public`" in ran.err) == (2, True, True), ran.err
    assert not (course.root / "hw.pyz").exists()


SOURCING = {
    "hw.py": IN_PYTHON,
    "checks.R": """
        suppressMessages(library(splines))
        source(file.path("lib", "maths.R"))
        gap <- "A SECRET"
        limits <- c(0, 0)
        limits[2] <- 1 / 3  # A SECRET
        ok <- function(x, result) {
          gap <- distance(result, 2 * x)
          if (gap > limits[2]) "it is far off"
        }
    """,
    "lib/maths.R": "distance <- function(a, b) abs(a - b)\nother <- function() 'A SECRET'",
}


def test_r_follows_sourced_files_and_a_student_without_r_fails_nothing(make_kit, run_kit, course):
    kit = make_kit(RUBRIC % "checks.ok", SOURCING)
    with zipfile.ZipFile(kit) as archive:
        package = unpack(archive.read, PUBLIC)
    assert b"SECRET" not in b"".join(package.assignment.modules.values())
    assert package.libraries == {"checks.ok": ["splines"]}
    write(course.root / "work", {"hw.py": "def f(x): return x + 50"})
    assert "it is far off" in run_kit(kit, "work").out
    ran = run_kit(kit, "work", PATH="", GRADER_RUNTIMES=str(course.root))
    assert (ran.status, "To have its values judged too, install R" in ran.out) == (0, True), ran


def test_a_bundle_installs_the_runtime_and_the_packages_of_a_check(course):
    course.set(RUBRIC % "checks.ok", SOURCING)
    assert grader("gradescope", course.rubric, "--out", course.root / "a.zip", "--jobs", 1).status == 0
    with zipfile.ZipFile(course.root / "a.zip") as bundle:
        package = unpack(bundle.read, SECRET)
        assert b"py-rattler" in bundle.read("requirements.txt")
    assert (runtimes_needed(package), package.libraries) == (["r"], {"checks.ok": ["splines"]})
