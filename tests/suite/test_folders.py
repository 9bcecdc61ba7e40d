"""What generators and checks can reach: the reference, its folder, and the course's own Python."""

import venv
import zipfile
from pathlib import Path

import numpy
import pytest

from grader.course.assignment import open_assignment
from tests.support import grader, write

POOL = """
    file: hw
    cases: 6
    questions:
      f: {points: 1, args: {x: {type: float, strategy: inputs.pick}}, returns: float}
"""
PICKERS = {
    "inputs.R": """pick <- function() sample(scan(list.files("data", full.names = TRUE), quiet = TRUE), 1)""",
    "inputs.m": "function x = pick()\nall = load(sprintf('data/set%d.txt', 1));\nx = all(randi(3));\nend",
    "inputs.py": """
        from pathlib import Path
        def pick(rng):
            (path,) = (Path(__file__).parent / "data").iterdir()
            return float(rng.choice(path.read_text().split()))
    """,
}


@pytest.mark.parametrize("file", PICKERS)
def test_a_subfolder_is_read_and_a_change_to_it_is_noticed(course, file):
    course.set(POOL, {"hw.py": "def f(x): return abs(x)", file: PICKERS[file], "data/set1.txt": "1\n2\n3\n"})
    assert course.marks("hw.py", "f", same="def f(x): return x")["same"]["score"] == 1
    write(course.root / "reference", {"data/set1.txt": "-1\n-2\n-3\n"})
    assert course.marks("hw.py", "f")["same"]["score"] == 0


@pytest.mark.parametrize(
    ("file", "code", "said"),
    [
        ("inputs.R", "pick <- function() {\n  1 + nothing\n}", "(inputs.R, line 2)\nMend it"),
        ("inputs.R", "library(nosuchpackage)\npick <- function() 1", "(inputs.R, line 1)"),
        ("inputs.R", "pick <- function(rng) 1", "Take that out"),
        ("inputs.R", "pick <- function() 'one'", "does not fit float"),
        ("inputs.m", "function x = pick()\nx = nothing;\nend", "(inputs.m, line 2)\nMend it"),
        ("inputs.m", "function x = pick(m)\nx = 1;\nend", "asks for m, but may take only: special"),
    ],
)
def test_a_faulty_generator_is_explained(course, file, code, said):
    course.set(POOL, {"hw.py": "def f(x): return x", file: code})
    ran = grader("cases", course.rubric, "f")
    assert (ran.status, said in ran.err) == (2, True), ran.err


def test_a_pattern_hands_out_no_generator_or_check(course):
    rubric = """
        file: hw
        provide: ["*"]
        questions:
          f: {points: 1, args: {x: {type: float, strategy: pick}}, returns: float, check: checks.is.valid}
    """
    secret = ["hw.R", "checks.R", "checks.R~", "checks.R.txt", "checks.Rmd", "pick.m", "pick.asv"]
    course.set(rubric, dict.fromkeys([*secret, "checks.csv", "helpers.R"], ""))
    with open_assignment(course.rubric) as loaded:
        assert sorted(loaded.assignment.provided) == ["checks.csv", "helpers.R"]


def test_r_makes_tables_and_bounds_and_checks_a_table(course):
    rubric = """
        runtimes: [r]
        file: hw
        cases: 6
        questions:
          best:
            points: 1
            args: {sales: {type: table, strategy: staff.sales}}
            returns: table
            check: staff.is.best
          centre:
            points: 1
            args: {x: "float[20]"}
            returns: float
            check: staff.is_within
            bounds: [{inputs: staff.noise, at_most: 0, spread: 0.25, note: It is biased.}]
    """
    right = "best <- function(sales) sales[which.max(sales$amount), ]\ncentre <- function(x) mean(x)"
    staff = """
        sales <- function() data.frame(region = c("north", "south", "east"), amount = runif(3))
        is.best <- function(sales, result) is.data.frame(result) && result$amount == max(sales$amount)
        is_within <- function(x, result) result >= mean(x) - 1e-6 && result <= max(x)
        noise <- function() list(x = rnorm(20))
    """
    course.set(rubric, {"hw.R": right, "staff.R": staff})
    course.submit("right", {"hw.R": right})
    course.submit("wrong", {"hw.R": right.replace("which.max", "which.min").replace("mean", "max")})
    students = course.grade()
    assert [mark["score"] for mark in students["right"]["questions"].values()] == [1, 1]
    assert [mark["score"] for mark in students["wrong"]["questions"].values()] == [0, 0]


PACKAGE = """
    cases: 8
    interpreters: {%s}
    questions:
      forward:
        points: 1
        call: net.layers.forward
        args: {x: {type: float, strategy: staff.pick}}
        returns: float
        check: staff.is_close
        public: true
"""
STAFF = """
    import net.layers
    from net import maths
    %s
    calls = []

    def pick(rng):
        return net.layers.forward(rng.uniform(1, 9))

    def is_close(x, result):
        return maths.gap(result, 2 * x) < 0.1 or "it is far off"
"""
NET = {
    "net/__init__.py": "",
    "net/layers.py": "from .scale import TWO\ndef forward(x): return TWO * x",
    "net/scale.py": "TWO = 2",
    "net/maths.py": "def gap(a, b): return abs(a - b)\ndef unrelated(): pass",
}


@pytest.fixture(scope="module")
def course_python(tmp_path_factory):
    """It has a package that the grader's own Python lacks."""
    folder = tmp_path_factory.mktemp("course-python")
    venv.create(folder, symlinks=True)
    libraries = next(folder.glob("lib/*/site-packages"))
    for part in Path(numpy.__file__).parent.parent.glob("numpy*"):
        (libraries / part.name).symlink_to(part)
    record = {"METADATA": "Name: course-kit\nVersion: 1\n", "top_level.txt": "coursekit\n"}
    write(
        libraries, {"coursekit.py": "", **{f"course_kit-1.dist-info/{n}": text for n, text in record.items()}}
    )
    return folder


@pytest.mark.parametrize("root", ["", "src/"])
@pytest.mark.parametrize("is_foreign", [False, True])
def test_python_imports_a_reference_that_is_a_package(course, course_python, root, is_foreign):
    files = {root + name: text for name, text in NET.items()}
    staff = STAFF % ("import coursekit" if is_foreign else "")
    course.set(PACKAGE % (f"python3: {course_python}" if is_foreign else ""), files | {"staff.py": staff})
    marks = course.marks(
        "net/layers.py", "forward", near="def forward(x): return x + x + 0.01", far="def forward(x): return x"
    )
    assert (marks["near"]["score"], marks["far"]["score"]) == (1, 0)
    assert "it is far off" in marks["far"]["feedback"]


def test_a_generator_that_needs_the_graders_python_stays_there(course, course_python):
    inputs = """
        from hypothesis import strategies
        import hw
        def pick(): return strategies.floats(1, 9)
    """
    solution = "def f(x):\n    import coursekit\n    return x"
    course.set(
        POOL + f"    interpreters: {{python3: {course_python}}}", {"hw.py": solution, "inputs.py": inputs}
    )
    assert course.marks("hw.py", "f", right=solution)["right"]["score"] == 1


def test_a_check_in_the_courses_python_forgets_hangs_and_crashes(course, course_python):
    staff = """
        import os, coursekit
        seen = []
        def pick(rng): return rng.uniform(1, 9)
        def is_close(x, result):
            seen.append(result)
            while result == -1: pass
            if result == -2: os._exit(1)
            return -3 not in seen and result == 2 * x
    """
    course.set(
        PACKAGE % f"python3: {course_python}" + "    limits: {total_cpu: 2}", NET | {"staff.py": staff}
    )
    results = {"a": "-1", "b": "-2", "c": "-3", "d": "x + x"}
    solutions = {student: f"def forward(x): return {result}" for student, result in results.items()}
    marks = course.marks("net/layers.py", "forward", **solutions)
    assert [marks[student]["score"] for student in results] == [None, 0, 0, 1]


def test_a_bundle_installs_what_only_the_courses_python_has(course, course_python):
    course.set(PACKAGE % f"python3: {course_python}", NET | {"staff.py": STAFF % "import coursekit"})
    ran = grader("gradescope", course.rubric, "--out", course.root / "a.zip", "--jobs", 1)
    assert ran.status == 0, ran.err
    with zipfile.ZipFile(course.root / "a.zip") as bundle:
        assert bundle.read("requirements.txt").split() == [b"course-kit", b"numpy", b"scipy", b"tzdata"]


def test_a_kit_takes_from_a_package_only_what_the_check_needs(make_kit, run_kit):
    kit = make_kit(PACKAGE % "", NET | {"staff.py": STAFF % ""})
    with zipfile.ZipFile(kit) as archive:
        data = archive.read("public/assignment.pickle")
    assert b"def gap" in data and b"TWO" not in data and b"unrelated" not in data
    write(kit.parent / "work", {"net/layers.py": "def forward(x): return x"})
    assert "it is far off" in run_kit(kit, "work").out


@pytest.mark.parametrize(
    "maths",
    [
        "from .layers import forward\ndef gap(a, b): return abs(a - forward(b / 2))",
        "from . import layers as L\ndef gap(a, b): return abs(a - L.forward(b / 2))",
        "import net.layers\ndef gap(a, b): return abs(a - net.layers.forward(b / 2))",
        "import net.layers\ndef gap(a, b): return abs(a - vars(net)['layers'].forward(b / 2))",
    ],
)
def test_a_kit_refuses_to_carry_the_package(course, maths):
    course.set(PACKAGE % "", NET | {"staff.py": STAFF % "", "net/maths.py": maths})
    ran = grader("kit", course.rubric, "--out", course.root / "hw.pyz")
    assert (ran.status, "without net.layers.forward, which is part of the reference" in ran.err) == (2, True)
