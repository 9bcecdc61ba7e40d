"""`total_cpu` holds for a whole question, and our own extra runs never cost a right answer its marks."""

import pytest

from grader.workers.budget import Budget
from grader.workers.catalogue import find_interpreter

BURN = """
import time
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""


@pytest.fixture
def charged(monkeypatch):
    """All that has been charged to budgets of one second."""
    charges = []
    charge = Budget.charge

    def record(budget, seconds):
        if budget.seconds == 1:
            charges.append(seconds)
        charge(budget, seconds)

    monkeypatch.setattr(Budget, "charge", record)
    return charges


def test_two_runs_get_their_whole_time_and_a_third_the_rest():
    budget = Budget(10)
    budget.charge(10.5)
    assert budget.used_up and budget.too_slow
    budget.begin_run()
    budget.charge(9.75)
    assert not budget.used_up
    budget.begin_run()
    budget.charge(0.25)
    assert budget.used_up and not budget.too_slow


def test_shrinking_gets_what_the_runs_have_left():
    budget = Budget(10)
    budget.charge(8)
    budget.begin_shrinking()
    assert not budget.used_up
    budget.charge(2)
    assert budget.used_up and not budget.too_slow


def test_the_references_time_counts_but_proves_nothing():
    budget = Budget(10)
    budget.charge_reference(20)
    assert budget.used_up and not budget.too_slow


def test_a_slow_wrong_order_leaves_the_right_one_its_time(course):
    rubric = (
        "questions: {f: {points: 1, cases: 10, args: {a: float, b: float}, returns: float, orders: [[b, a]]}}"
    )
    course.set(rubric + "\nlimits: {total_cpu: 1}", {"f.py": "def f(a, b): return a - b"})
    marks = course.marks(
        "f.py",
        "f",
        swapped=BURN + "def f(b, a):\n    burn(0.07)\n    return a - b",
        slow=BURN + "def f(a, b):\n    burn(0.3)\n    return a - b",
    )
    assert marks["swapped"]["score"] == 1
    assert marks["slow"]["score"] == 0 and "more than 1 s in all" in marks["slow"]["feedback"]


def test_a_run_that_others_left_no_time_goes_to_a_person(course, charged):
    orders = "[[a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]"
    rubric = f"questions: {{f: {{points: 1, cases: 10, args: {{a: float, b: float, c: float}}, returns: float, orders: {orders}}}}}"
    course.set(rubric + "\nlimits: {total_cpu: 1}", {"f.py": "def f(a, b, c): return a + 2 * b + 3 * c"})
    course.submit("last", {"f.py": BURN + "def f(c, b, a):\n    burn(0.07)\n    return a + 2 * b + 3 * c"})
    student = course.grade()["last"]
    assert student["needs_review"] and student["questions"]["f"]["verdict"] == "ungraded"
    assert "total_cpu" in student["questions"]["f"]["feedback"]
    assert sum(charged) < 3


def test_shrinking_stops_and_the_failure_is_still_shown(course, charged):
    rubric = (
        'questions: {f: {points: 1, cases: 10, sizes: {n: 20..40}, args: {x: "float[n]"}, returns: float}}'
    )
    course.set(rubric + "\nlimits: {total_cpu: 1}", {"f.py": "def f(x): return x.sum()"})
    mark = course.marks("f.py", "f", a=BURN + "def f(x):\n    burn(0.07)\n    return x.sum() + 1")["a"]
    assert mark["verdict"] == "wrong-value"
    assert "expected" in mark["feedback"] and "keeps state" not in mark["feedback"]
    assert sum(charged) < 2


def test_a_sampler_too_slow_for_our_draws_goes_to_a_person(course):
    rubric = (
        "questions: {f: {points: 1, cases: 5, args: {m: float}, returns: float, random: {samples: 2000}}}"
    )
    reference = "import numpy as np\ndef f(m): return m + np.random.normal()"
    course.set(rubric + "\nlimits: {total_cpu: 1}", {"f.py": reference})
    mirrored = "import numpy as np\ndef f(m):\n    burn(COST)\n    return m - np.random.normal()"
    marks = course.marks(
        "f.py", "f", quick=BURN + mirrored.replace("COST", "0"), slow=BURN + mirrored.replace("COST", "0.002")
    )
    assert (marks["quick"]["score"], marks["slow"]["verdict"]) == (1, "ungraded")


TWO_QUESTIONS = """
    file: work
    cases: 10
    runtimes: [python3, octave]
    limits: {total_cpu: 1}
    questions:
      g: {points: 1, args: {x: float}, returns: float}
      f: {points: 1, args: {x: float}, returns: float, uses: [g]}
"""
REFERENCE = {"work.py": "def g(x): return 2 * x\ndef f(x): return g(x) + 1"}


def test_a_helper_that_uses_all_the_time_is_charged_once(course):
    course.set(TWO_QUESTIONS, REFERENCE)
    mark = course.marks("work.py", "f", a="def g(x):\n    while True: pass\ndef f(x): return g(x) + 1")["a"]
    assert mark["score"] == 1


@pytest.mark.skipif(not find_interpreter("octave"), reason="Octave is missing")
def test_questions_that_share_a_process_are_charged_apart(course):
    course.set(TWO_QUESTIONS, REFERENCE)
    burn = "t = cputime; while cputime - t < 0.055, end"
    code = f"1;\nfunction y = g(x)\n{burn}\ny = 2 * x;\nend\nfunction y = f(x)\n{burn}\ny = 2 * x + 1;\nend\n"
    course.submit("a", {"work.m": code})
    assert course.grade()["a"]["score"] == 2
