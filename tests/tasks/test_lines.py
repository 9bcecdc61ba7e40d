"""Questions with `run`: objects, caches, closures and arguments that change."""

import pytest

from tests.support import grader
from tests.tasks.support import feedback, graded, scores

MEAN = """
class Mean:
    def __init__(self, start=0.0):
        self.total, self.count = start, 0

    def add(self, values):
        self.total += values.sum()
        self.count += len(values)

    def value(self):
        return self.total / self.count
"""
OBJECT = """
file: hw
cases: 12
questions:
  mean:
    points: 4
    sizes: {n: 1..5}
    args: {a: "float[n]", b: "float[n]"}
    run: |
      running = Mean(start=0.0)
      running.add(a)
      running.add(np.abs(b))
      running.value()
    returns: float
"""


def test_an_object_with_state(course):
    students = graded(
        course,
        OBJECT,
        MEAN,
        right=MEAN.replace("total", "_sum") + "np = len = None",
        in_a_notebook=["%matplotlib inline", MEAN, "Mean().value()"],
        forgets=MEAN.replace("total +=", "total ="),
        no_class="def mean(a, b):\n    return 0.0",
        no_method=MEAN.replace("def add", "def update"),
        signature=MEAN.replace("start=0.0", "first=0.0"),
        fails_inside=MEAN.replace("values.sum()", "values.total()"),
    )
    assert {name for name, score in scores(students).items() if score} == {"right", "in_a_notebook"}
    assert not any(student["review"] for student in students.values())
    assert feedback(students, "no_class").startswith("there is nothing named Mean")
    assert "It happened at: running.add(a)\nYour object must have the method" in feedback(
        students, "no_method"
    )
    assert "must take the arguments that this line gives" in feedback(students, "signature")
    assert "hw.py, line 6, in add" in feedback(students, "fails_inside")
    assert "must have the method" not in feedback(students, "fails_inside")


def test_the_counterexample_can_be_pasted(course):
    wrong = MEAN.replace("total +=", "total =")
    failure = graded(course, OBJECT, MEAN, sample=wrong)["sample"]["questions"]["mean"]["failure"]
    results = []
    for code in (MEAN, wrong):
        exec(f"import numpy as np\n{code}\n{failure['call']}", names := {})
        results.append(f"{names['running'].value():.7g}")
    assert failure["details"][0].startswith(f"expected {results[0]}, got {results[1]}")


def test_caches_closures_keywords_changed_arguments_and_operations(course):
    rubric = """
    file: hw
    cases: 12
    questions:
      passes:
        points: 1
        args: {x: "float[3]", dout: "float[3]"}
        run: |
          out, cache = forward(x)
          dx = backward(dout, cache)
        returns: {out: "float[3]", dx: "float[3]"}
      closure: {points: 1, args: {k: float, x: float}, run: "scaler(by=k)(x)"}
      in_place: {points: 1, args: {xs: "list[int]"}, run: "arrange(xs)", returns: {xs: "list[int]"}}
      stack:
        points: 1
        args: {steps: "list[int | None]"}
        run: |
          stack = Stack()
          [stack.pop() if step is None else stack.push(step) for step in steps]
    """
    right = """
    def forward(x): return x**2, x
    def backward(dout, x): return 2 * x * dout
    def scaler(by): return lambda x: by * x
    def arrange(xs): xs.sort()
    class Stack(list):
        def push(self, item): self.append(item)
        def pop(self): return list.pop(self) if self else None
    """
    own_cache = right.replace("x**2, x", "x**2, lambda: 2 * x").replace("2 * x * dout", "x() * dout")
    wrong = right.replace("2 * x * dout", "x * dout").replace("by * x", "by + x")
    wrong = wrong.replace("xs.sort()", "return sorted(xs)").replace("list.pop(self)", "list.pop(self, 0)")
    students = graded(course, rubric, right, own_cache=own_cache, wrong=wrong)
    assert students["own_cache"]["score"] == 4
    assert [mark["score"] for mark in students["wrong"]["questions"].values()] == [0.5, 0, 0, 0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Mean().total_of(a)", "mean.run: line 1 fails with the reference: AttributeError"),
        ("Meen().value()", "there is nothing named Meen"),
        ("Mean(.value()", "these lines cannot be read as python"),
        ("assert Mean().count == 0", "hold no assertion"),
        ("np.sum(a)", "use none of the student's names"),
        ("Mean().add(a)", "these lines give nothing"),
        ("Mean(fsum(a)).total", "fsum is the reference's own import"),
        ("Mean(max(a)).total", "max is Python's own"),
    ],
)
def test_an_error_that_the_reference_meets_is_the_rubrics(course, lines, message):
    rubric = f"file: hw\nquestions:\n  mean: {{points: 1, cases: 2, args: {{a: 'float[2]'}}, run: '{lines}'}}"
    course.set(rubric, {"hw.py": f"from math import fsum\ndef max(a): return 1\n{MEAN}"})
    ran = grader("cases", course.rubric, "mean")
    assert ran.status == 2 and message in ran.err


LAYERS = """
class Scale:
    def __init__(self, k): self.k = k
    def forward(self, x): return self.k * x

class Chain:
    def __init__(self, *ks): self.layers = [Scale(k) for k in ks]
    def forward(self, x):
        self.layers[0].k += 1
        for layer in self.layers: x = layer.forward(x)
        return x
"""
CHAIN = """
file: hw
cases: 8
questions:
  scale: {points: 1, args: {k: float, x: float}, run: Scale(k).forward(x)}
  chain: {points: 2, args: {k: float, x: float}, run: "Chain(k, 3).forward(x)", uses: [scale]}
"""


def test_follow_through_on_a_class(course):
    wrong = LAYERS.replace("self.k * x", "self.k + x")
    students = graded(
        course,
        CHAIN,
        LAYERS,
        one_mistake=wrong,
        two_mistakes=wrong.replace("+= 1", "+= 2"),
        pries=wrong + "Chain = lambda *ks: Scale(1).forward.__globals__['Chain'](*ks)",
    )
    assert scores(students) == {"one_mistake": 2, "two_mistakes": 0, "pries": 0}
    assert "Graded with a right scale" in feedback(students, "one_mistake", "chain")


def test_bans_reach_only_the_methods_that_a_question_uses(course):
    rubric = """
    file: hw
    cases: 6
    questions:
      quick: {points: 1, args: {x: "float[3]"}, run: Sums().quick(x), ban: [for, while, comprehension, recursion]}
    """
    slow = "class Sums:\n    def slow(self, x):\n        for each in x: pass\n        return x.sum()\n"
    bodies = {
        "right": "return x.sum()",
        "loops": "return self.slow(x)",
        "comprehension": "return sum([each for each in x])",
        "recursion": "return x[0] + self.quick(x[1:]) if len(x) else 0.0",
        "mutual": "return head(x)\ndef head(x): return x[0] + tail(x[1:])\ndef tail(x): return head(x) if len(x) else 0",
    }
    work = {name: f"{slow}    def quick(self, x):\n        {body}" for name, body in bodies.items()}
    students = graded(course, rubric, work["right"], **work)
    assert scores(students) == dict.fromkeys(bodies, 0) | {"right": 1}
    assert students["right"]["review"] == []
    assert "uses recursion" in feedback(students, "mutual")


def test_raises(course):
    rubric = "file: hw\ncases: 20\nquestions:\n  root: {points: 4, args: {x: float}, raises: [ValueError]}"
    right = "def root(x):\n    if x < 0:\n        raise ValueError('negative')\n    return x**0.5"
    students = graded(
        course,
        rubric,
        right,
        library="from math import sqrt as root",
        subclass="class Negative(ValueError): pass\n" + right.replace("ValueError", "Negative"),
        no_guard="def root(x):\n    return abs(x) ** 0.5",
        other_error=right.replace("ValueError", "TypeError"),
        always="def root(x):\n    raise ValueError",
    )
    assert scores(students) == {"library": 4, "subclass": 4, "no_guard": 3, "other_error": 3, "always": 0}
    assert "should raise ValueError" in feedback(students, "no_guard")
    assert "should raise ValueError" in feedback(students, "other_error")
    course.set(rubric.replace("x: float", "x: float in 1..2"))
    assert "raises ValueError on no input" in grader("cases", course.rubric, "root").err


GROUPS = """
file: hw
cases: 10
questions:
  scale:
    points: 3
    args: {x: float, training: bool}
    groups:
      training: {share: 2, args: {training: {values: [true]}}}
      testing: {args: {training: {values: [false]}}}
  twice: {points: 1, args: {x: float}, uses: [scale]}
"""
SCALE = (
    "def scale(x, training):\n    return 2 * x if training else x\ndef twice(x):\n    return scale(x, True)"
)


def test_groups_share_a_questions_points(course):
    students = graded(
        course,
        GROUPS,
        SCALE,
        testing=SCALE.replace("else x", "else -x"),
        training=SCALE.replace("2 *", "3 *"),
    )
    assert list(students["testing"]["questions"]) == ["scale.training", "scale.testing", "twice"]
    assert scores(students) == {"testing": 3, "training": 2}
    ran = grader("check", course.rubric, course.submissions / "testing.zip", "-q", "scale")
    assert "Total: 2 / 3" in ran.out
    assert grader("verify", course.rubric, "--seeds", 1, "--jobs", 1).status == 0


def test_an_error_in_a_group_names_its_line(course):
    course.set(GROUPS.replace("testing: {args", "testing: {arg"), {"hw.py": SCALE})
    assert (
        "hw.yaml:9: questions.scale.groups.testing.arg: unknown key"
        in grader("cases", course.rubric, "twice").err
    )


def test_verify_mutates_a_class_and_a_kit_holds_none_of_it(course, make_kit, run_kit):
    kit = make_kit(OBJECT, {"hw.py": MEAN})
    assert "9 of 9 mutants" in grader("verify", course.rubric, "--seeds", 1, "--jobs", 1).out
    course.submit("sample", {"hw.py": MEAN.replace("total +=", "total =")})
    assert "running = Mean(start=0.0)" in run_kit(kit, course.submissions / "sample.zip").out
    assert run_kit(kit, course.root / "reference").status == 0
