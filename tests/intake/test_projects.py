"""Work inside packages, and handed-out files that keep their paths."""

import zipfile

import pytest

from tests.support import files_in, grader

RUBRIC = """
cases: 5
provide: [net, "data/*.txt"]
submission: {flat: {penalty: 0.5}}
questions:
  forward: {points: 2, call: net.layers.forward, args: {x: float}, returns: float}
  loss: {points: 2, call: net.train.steps.loss, args: {x: float}, returns: float, uses: [forward]}
"""
LAYERS = "from .tools import weight\ndef forward(x):\n    return weight() * x\n"
STEPS = "from ..layers import forward\ndef loss(x):\n    return forward(x) + 1\n"
REFERENCE = {
    "net/__init__.py": "from .layers import forward",
    "net/tools.py": "def weight():\n    return float(open('data/w.txt').read())",
    "net/layers.py": LAYERS,
    "net/train/__init__.py": "",
    "net/train/steps.py": STEPS,
    "data/w.txt": "3",
    "data/secret.csv": "1",
}


def scores(course):
    return {name: student["score"] for name, student in course.grade().items()}


def test_a_package_however_it_is_laid_out(course):
    course.set(RUBRIC, REFERENCE)
    work = {"net/layers.py": LAYERS, "net/train/steps.py": STEPS}
    absolute = STEPS.replace("from ..layers", "from net.layers")
    course.submit("as_asked", work | {"net/tools.py": "def weight(): return 0", "data/w.txt": "0"})
    course.submit("wrapped", {f"hw1/src/{name}": code for name, code in work.items()})
    course.submit("loose", {"layers.py": LAYERS, "steps.py": absolute})
    course.submit(
        "renamed", {"mine/layers.py": LAYERS, "mine/steps.py": STEPS.replace("..layers", "mine.layers")}
    )
    course.submit("one_mistake", work | {"net/layers.py": LAYERS.replace("* x", "+ x")})
    course.submit("one_file", {"net/layers.py": LAYERS})
    assert scores(course) == {
        "as_asked": 4,
        "wrapped": 3.5,
        "loose": 4,
        "renamed": 3.5,
        "one_mistake": 2,
        "one_file": 2,
    }


def test_a_provided_folder_gives_no_answer_away(course, run_kit):
    course.set(RUBRIC, REFERENCE)
    assert grader("starter", course.rubric, "--out", course.root / "start").status == 0
    written = {
        path.relative_to(course.root / "start").as_posix() for path in (course.root / "start").rglob("*.*")
    }
    assert written == REFERENCE.keys() - {"data/secret.csv"}
    assert b"NotImplementedError" in files_in(course.root / "start" / "net")["layers.py"]
    assert grader("kit", course.rubric, "--out", course.root / "hw.pyz", "--jobs", 1).status == 0
    with zipfile.ZipFile(course.root / "hw.pyz") as kit:
        assert not any(b"weight() * x" in kit.read(name) for name in kit.namelist())
    assert run_kit(course.root / "hw.pyz", "start").status == 1
    ran = run_kit(course.root / "hw.pyz", "reference", "--zip", "sample")
    assert ran.status == 0, ran.out


@pytest.mark.parametrize("reference", ["net/layers.py", "src/net/layers.py", "net/layers/__init__.py"])
def test_file_with_dots(course, reference):
    code = "def forward(x):\n    return 3 * x\n"
    course.set(
        "file: net.layers\ncases: 5\nquestions: {forward: {points: 1, args: {x: float}}}", {reference: code}
    )
    course.submit("module", {"net/layers.py": code, "net/other.py": "def forward(x): return 0"})
    course.submit("package", {"net/layers/__init__.py": "from .core import *", "net/layers/core.py": code})
    course.submit("wrong", {"net/layers.py": code.replace("3", "4")})
    assert scores(course) == {"module": 1, "package": 1, "wrong": 0}


def test_modules_of_one_name_in_two_packages(course):
    rubric = "cases: 5\nquestions:\n" + "".join(
        f"  {name}: {{points: 1, call: {name}.model.run, args: {{x: float}}}}\n" for name in "ab"
    )
    work = {"a/model.py": "def run(x): return x + 1", "b/model.py": "def run(x): return x + 2"}
    course.set(rubric, work)
    course.submit("right", {f"hw/{name}": code for name, code in work.items()})
    assert course.grade()["right"]["score"] == 2


def test_a_module_with_a_standard_modules_name(course):
    course.set(
        "cases: 5\nquestions: {f: {points: 1, call: statistics.mean, args: {x: float}}}",
        {"statistics.py": "def mean(x): return 2 * x"},
    )
    twice = "def twice(x):\n    return 2 * x\n"
    course.submit(
        "itself", {"statistics.py": "import statistics\ndef mean(x):\n    return statistics.fmean([2 * x])"}
    )
    for name in ("random", "math", "types", "queue", "code"):
        course.submit(name, {"statistics.py": f"from {name} import twice as mean", f"{name}.py": twice})
    course.submit(
        "unrelated",
        {
            "statistics.py": "import random, numpy, concurrent.futures.thread\nrandom.seed(1)\nmean = lambda x: 2 * x",
            "random.py": "seed = input()",
            "numpy.py": "def array(): pass",
            "queue.py": "raise SystemExit",
        },
    )
    students = course.grade()
    assert {name: each["questions"]["f"]["feedback"] for name, each in students.items()} == dict.fromkeys(
        students, ""
    )


def test_a_pattern_that_matches_nothing_is_refused(course):
    course.set(RUBRIC.replace("*.txt", "*.dat"), REFERENCE)
    assert "provide.1: there is no file" in grader("cases", course.rubric, "loss").err
