"""What a kit withholds, and how it says so."""

import zipfile

import pytest

from grader.kit.package import PUBLIC, unpack
from grader.workers.catalogue import find_interpreter
from tests.support import grader, write

FACTOR = """
    file: hw
    cases: 15
    questions:
      factor:
        points: 1
        inputs: checks.product
        args: {n: int}
        returns: int
        check: checks.divides
        public: %s
"""
SOLUTION = """
    def search(n):
        return next(d for d in range(2, n) if n % d == 0)

    def factor(n):
        return search(n)
"""
CHECKS = """
    from hw import factor
    import maths

    def product(rng):
        p = int(rng.integers(2, 999))
        return {"n": p * int(rng.integers(2, 999)), "secret_factor": p}

    def divides(n, result):  # a private remark
        return maths.is_proper(result, n) or "it is not a proper factor"
"""
MATHS = """
    def is_proper(d, n):
        return 1 < d < n and n % d == 0

    def unrelated(): pass
"""
FILES = {"hw.py": SOLUTION, "checks.py": CHECKS, "maths.py": MATHS}


def contents(kit):
    with zipfile.ZipFile(kit) as archive:
        data = b"".join(archive.read(name) for name in archive.namelist() if name.startswith(PUBLIC))
        return unpack(archive.read, PUBLIC).assignment, data


def check(run_kit, kit, code, name="hw.py"):
    write(kit.parent / "work", {name: code})
    return run_kit(kit, f"work/{name}")


@pytest.mark.parametrize("argument", ["float[3]", "0..11"])
def test_answers_looked_up_in_the_kit_pass_it_and_earn_nothing(course, make_kit, run_kit, argument):
    rubric = f"""
        file: hw
        cases: 20
        questions:
          f:
            points: 1
            args:
              x: {argument}
    """
    kit = make_kit(rubric, {"hw.py": "import numpy\ndef f(x): return float(numpy.sum(x) ** 3 + 1)"})
    cases = contents(kit)[0].suites["f"].cases
    table = {str(case.args["x"]): case.expected[0] for case in cases}
    cheat = f"def f(x): return {table}.get(str(x), 0.0)"
    assert check(run_kit, kit, cheat).status == 0
    assert course.marks("hw.py", "f", cheat=cheat)["cheat"]["score"] == 0


def test_the_instructor_is_told_where_inputs_are_too_few_to_keep_any_secret(course):
    rubric = """
        file: hw
        questions:
          written: {points: 1, cases: 0, args: {x: int}, examples: [{args: {x: 1}}, {args: {x: 2}}]}
          fixed: {points: 2, args: {x: {data: table.csv}}}
    """
    table = "".join(f"{row},{row / 7}\n" for row in range(20))
    course.set(
        rubric, {"hw.py": "def written(x): return x\ndef fixed(x): return x.sum()", "table.csv": table}
    )
    ran = grader("kit", course.rubric, "--out", course.root / "hw.pyz", "--jobs", 1)
    assert "can see every ordinary case of written" in ran.err
    assert "fixed is left out" in ran.err
    assert list(contents(course.root / "hw.pyz")[0].suites) == ["written"]


def test_a_public_check_ships_with_only_what_it_needs(make_kit, run_kit):
    kit = make_kit(FACTOR % "true", FILES)
    assignment, data = contents(kit)
    assert b"is_proper" in data
    for word in (b"search", b"product", b"unrelated", b"secret_factor", b"private remark"):
        assert word not in data
    assert {case.expected for case in assignment.suites["factor"].cases} == {(0,)}
    assert (
        check(
            run_kit, kit, "def factor(n): return max(d for d in range(2, 999) if d < n and n % d == 0)"
        ).status
        == 0
    )
    ran = check(run_kit, kit, "def factor(n): return n")
    assert (ran.status, "it is not a proper factor" in ran.out) == (1, True)


def test_a_private_check_leaves_errors_and_form(make_kit, run_kit):
    kit = make_kit(FACTOR % "false", FILES)
    assert b"divides" not in contents(kit)[1]
    ran = check(run_kit, kit, "def factor(n): return n")
    assert ran.status == 0
    assert (
        "? factor  ? / 1   It runs, and its form is right. Its values are judged only in grading." in ran.out
    )
    ran = check(run_kit, kit, "def factor(n): return 'two'")
    assert (ran.status, "expected an integer, got a string" in ran.out) == (1, True)


def test_a_check_whose_library_the_student_lacks_fails_nobody(make_kit, run_kit):
    maths = "def is_proper(d, n):\n    import yaml\n    return n % d == 0"
    ran = check(run_kit, make_kit(FACTOR % "true", FILES | {"maths.py": maths}), SOLUTION)
    assert (ran.status, "To have its values judged too, install yaml." in ran.out) == (0, True)


@pytest.mark.parametrize(
    "maths",
    [
        "from hw import search as s\ndef is_proper(d, n): return d >= s(n)",
        "from hw import *\ndef is_proper(d, n): return d >= factor(n)",
        "def is_proper(d, n):\n    import hw as solution\n    return d >= solution.search(n)",
        "import hw\ndef is_proper(d, n): return d >= getattr(hw, 'factor')(n)",
    ],
)
def test_a_public_check_that_needs_the_reference_is_refused(course, maths):
    course.set(FACTOR % "true", FILES | {"maths.py": maths})
    ran = grader("kit", course.rubric, "--out", course.root / "hw.pyz")
    assert ran.status == 2
    assert "hw.search" in ran.err and "remove `public`" in ran.err
    assert not (course.root / "hw.pyz").exists()


def test_it_says_what_it_cannot_tell(make_kit, run_kit, course):
    rubric = """
        cases: 10
        submission: {other_files: {penalty: 1}}
        questions:
          double: {points: 1, args: {x: float}}
          surprise: {points: 2, call: extra.run, hidden: true, args: {unseen_argument: float}}
          quadruple: {points: 1, args: {x: float}, uses: [double, surprise]}
          essay: {points: 5, manual: true}
    """
    files = {
        "double.py": "def double(x): return 2 * x",
        "extra.py": "def run(x): return -x",
        "quadruple.py": "from double import double\ndef quadruple(x): return double(double(x))",
    }
    kit = make_kit(rubric, files)
    assert b"surprise" not in contents(kit)[1] and b"unseen_argument" not in contents(kit)[1]
    write(course.root / "work", files | {"double.py": "def double(x): return x"})
    ran = run_kit(kit, "work", "--zip", "me")
    assert "holding double.py, quadruple.py, extra.py." in ran.out
    assert "Mend double first" in ran.out
    assert "A person marks this question" in ran.out
    assert "1 hidden question(s), worth 2 more" in ran.out
    assert "other-files" not in ran.out
    (course.root / "me.zip").rename(course.root / "work" / "me.zip")
    assert "other-files" not in run_kit(kit, "work").out


def test_a_public_measure_and_bounds_judge_as_in_grading(make_kit, run_kit):
    rubric = """
        file: hw
        cases: 10
        questions:
          centre:
            points: 1
            inputs: checks.sample
            args: {x: "float[_]"}
            returns: float
            quality: {measure: checks.error, margin: 0.5, better: lower, over: mean}
            public: true
            bounds: [{inputs: checks.pure_noise, at_most: 0, spread: 0.1, note: It is biased.}]
    """
    checks = """
        def sample(rng):
            truth = rng.uniform(5, 50)
            return {"x": rng.normal(truth, 1, 20), "truth": truth}

        def pure_noise(rng): return {"x": rng.normal(0, 1, 100)}

        def error(result, truth): return abs(result - truth)
    """
    kit = make_kit(rubric, {"hw.py": "def centre(x): return x.mean()", "checks.py": checks})
    assert b"pure_noise" not in contents(kit)[1]
    assert check(run_kit, kit, "def centre(x): return x[1:].mean()").status == 0
    assert "must come within 0.5" in check(run_kit, kit, "def centre(x): return x.min()").out
    assert "It is biased." in check(run_kit, kit, "def centre(x): return max(1, x.mean())").out


@pytest.mark.parametrize(
    ("runtime", "name", "code"),
    [
        ("octave", "k1.m", "function y = f(x)\n  y = 2 * x;\nend\n"),
        ("r", "k1.R", "f <- function(x) 2 * x\n"),
    ],
)
def test_other_languages(make_kit, run_kit, course, runtime, name, code):
    rubric = """
        file: hw
        cases: 10
        runtimes: [python3, octave, r]
        submission: {file_name: {pattern: 'k\\d+', penalty: 1}}
        questions: {f: {points: 1, args: {x: "float[3]"}, returns: "float[3]"}}
    """
    kit = make_kit(rubric, {"hw.py": "def f(x): return 2 * x"})
    write(course.root, {f"my{name}": code})
    ran = run_kit(kit, f"my{name}", PATH="", GRADER_RUNTIMES=str(course.root))
    assert (ran.status, "-project.org" in ran.err or "octave.org" in ran.err) == (2, True)
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is not installed")
    ran = run_kit(kit, f"my{name}", "--zip", "k1")
    assert (ran.status, f"holding {name}." in ran.out) == (0, True), ran
