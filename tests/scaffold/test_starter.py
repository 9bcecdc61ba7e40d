import pytest

from grader.workers.catalogue import find_interpreter
from tests.support import files_in, grader

RUBRIC = """
    file: hw
    cases: 10
    runtimes: [python3, octave, r]
    provide: [tools.py]
    questions:
      largest:
        points: 1
        about: |
          Where the largest entry is,
          and what it is.
        args: {x: "float[3] in 7..9"}
        returns: {place: index, value: float}
      discussion: {points: 1, manual: true, capture: true}
      essay: {points: 1, manual: true}
"""
FILES = {"hw.py": "def largest(x): return int(x.argmax()), x.max()", "tools.py": "ONE = 1"}


def starters(course, *options):
    return grader("starter", course.rubric, "--out", course.root / "start", "--jobs", 1, *options)


@pytest.mark.parametrize(("runtime", "name"), [("python3", "hw.py"), ("octave", "hw.m"), ("r", "hw.R")])
def test_a_starter_loads_and_earns_nothing(course, runtime, name):
    course.set(RUBRIC, FILES)
    assert starters(course).status == 0
    files = files_in(course.root / "start")
    assert sorted(files) == ["hw.R", "hw.m", "hw.py", "tools.py"]
    text = files[name].decode()
    assert "Where the largest entry is, and what it is." in text
    assert f"counted from {int(runtime != 'python3')}" in text
    assert "discussion" in text and "essay" not in text and "7" not in text
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is not installed")
    mark = course.marks(name, "largest", sample=text)["sample"]
    assert (mark["score"], "not been written yet" in mark["feedback"]) == (0, True)


def test_the_instructors_template_is_handed_out_and_edits_are_kept(course):
    course.set(RUBRIC + "    starters: [template.py]", FILES | {"template.py": "def largest(x): pass"})
    assert starters(course, "--runtime", "python3").status == 0
    assert sorted(files_in(course.root / "start")) == ["template.py", "tools.py"]
    (course.root / "start" / "template.py").write_text("edited")
    assert starters(course, "--runtime", "python3").status == 2
    assert (course.root / "start" / "template.py").read_text() == "edited"


def test_a_template_that_holds_a_solution_is_refused(course):
    course.set(RUBRIC + "    starters: [template.py]", FILES | {"template.py": FILES["hw.py"]})
    assert "template.py earns 1 for largest" in starters(course).err
    assert "the reference itself" in grader("kit", course.rubric, "--out", course.root / "hw.pyz").err
    assert not (course.root / "start").exists()


TASKS = """
    file: course.hw
    cases: 4
    questions:
      stack:
        points: 2
        args: {x: float, operation: {values: [peek, pop]}}
        returns: float
        groups:
          one: {run: "pile = Stack()\\npile.push(x + 1)\\ngetattr(pile, operation)() + len(pile)"}
          two: {run: "Stack(limit=2).push(x).push(-x).pop() + len(operation)"}
      passes:
        points: 1
        args: {x: float}
        run: |
          out, cache = forward(abs(x))
          backward(out, cache, scale=2)
      forward: {points: 1, args: {x: float}}
      total: {points: 1, cases: 2, args: {numbers: {file: numbers.txt, type: "float[3]"}}, run: total}
      count: {points: 1, cases: 2, args: {k: int, words: str}, program: "count.py --top {k}", stdin: words}
"""
SOLVED = {
    "course/hw.py": """
        import os

        class Stack:
            def __init__(self, limit=7777):
                self.secret = []
            def push(self, item):
                self.secret.append(item)
                return self
            def peek(self): return self.secret[-1]
            def pop(self): return self.secret.pop()
            def _secret(self): pass
            def __len__(self): return len(self.secret)

        def forward(x): return 2 * x, x
        def backward(dout, cache, scale): return dout * cache * scale
        total = sum(map(float, open("numbers.txt"))) if os.path.exists("numbers.txt") else 0
    """,
    "count.py": "import sys\nprint(sys.argv[2], len(input()))",
}


def test_classes_variables_and_programs_have_stubs_that_earn_nothing(course):
    course.set(TASKS, SOLVED)
    assert starters(course).status == 0
    start = course.root / "start"
    files = {path.relative_to(start).as_posix(): path.read_text() for path in start.rglob("*.py")}
    assert sorted(files) == ["count.py", "course/__init__.py", "course/hw.py"]
    code = files["course/hw.py"]
    assert [
        line.strip() for line in code.splitlines() if line.strip().startswith(("def", "class", "total"))
    ] == [
        "class Stack:",
        "def __init__(self, limit=None):",
        "def push(self, item):",
        "def peek(self):",
        "def pop(self):",
        "def __len__(self):",
        "def forward(x):",
        "def backward(dout, cache, scale):",
        "total = None",
    ]
    assert "secret" not in code and "7777" not in code and "in the file numbers.txt" in code
    assert "Usage: python count.py --top <k>" in files["count.py"]
    course.submit("sample", files)
    marks = course.grade()["sample"]["questions"]
    assert [mark["score"] for mark in marks.values()] == [0] * 6
    assert all("not been written yet" in mark["feedback"] for name, mark in marks.items() if name != "total")


OBJECTS = """
    file: hw
    cases: 4
    runtimes: [python3, r, octave]
    questions:
      mean:
        points: 1
        args: {x: "float[3]"}
        returns: float
        run:
          python3: "running = Mean(0)\\nrunning.add(x)\\nscaled(running.value()) + offset"
          r: "running <- Mean(0)\\nrunning$add(x)\\nscaled(sum(running$value())) + offset"
          octave: "running = Mean(0);\\nrunning.add(x);\\nscaled(sum(running.value())) + offset"
"""
MEAN = """
    class Mean:
        def __init__(self, start): self.total = start
        def add(self, values): self.total += values.mean()
        def value(self): return self.total
    def scaled(number): return 2 * number
    offset = 1
"""


@pytest.mark.parametrize(
    ("runtime", "expected"),
    [
        (
            "r",
            [
                "Mean <- function(start)",
                "add = function(values)",
                "scaled <- function(number)",
                "offset <- NULL",
            ],
        ),
        ("octave", ["classdef Mean < handle", "function result = add(obj, values)", "offset = [];"]),
    ],
)
def test_an_object_has_a_stub_in_each_language(course, runtime, expected):
    course.set(OBJECTS, {"hw.py": MEAN})
    assert starters(course, "--runtime", runtime).status == 0
    files = files_in(course.root / "start")
    code = b"".join(files.values()).decode()
    assert [line for line in expected if line not in code] == []
    assert "sum <-" not in code and "= sum" not in code
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is not installed")
    course.submit("sample", files)
    mark = course.grade()["sample"]["questions"]["mean"]
    assert mark["score"] == 0


def test_a_method_of_a_derived_object_takes_what_the_lines_pass(course):
    course.set(
        'questions: {hw: {points: 1, args: {x: float}, run: "(Value(x) + 1).scaled()"}}',
        {
            "hw.py": """
            class Value:
                def __init__(self, x): self.x = x
                def __add__(self, other): return Value(self.x + other)
                def scaled(self, by=2): return self.x * by
            """
        },
    )
    assert starters(course).status == 0
    assert "def scaled(self):" in (course.root / "start" / "hw.py").read_text()


def test_an_s3_method_has_a_stub_and_its_generic_has_none(course):
    course.set(
        'runtimes: [r]\nquestions: {knn: {points: 1, args: {x: float}, run: "predict(knn(x), newdata = x)"}}',
        {
            "knn.R": 'knn <- function(x) structure(list(x), class = "knn")\npredict.knn <- function(object, newdata) 1'
        },
    )
    assert starters(course).status == 0
    defined = [line for line in (course.root / "start" / "knn.R").read_text().splitlines() if "<-" in line]
    assert sorted(defined) == ["knn <- function(x) {", "predict.knn <- function(object, newdata) {"]
