import pytest

from grader.workers.catalogue import find_interpreter

RUBRIC = """
cases: 8
runtimes: [python3, r]
questions:
  f: {points: 1, args: {x: float}, returns: any}
"""


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")
def test_r_can_give_a_tuple_that_nothing_declares(course):
    course.set(RUBRIC, {"f.py": "def f(x): return {'a': x, 'b': (x, 2 * x)}"})
    marks = course.marks(
        "f.R",
        "f",
        listed="f <- function(x) list(a = c(named = x), b = list(x, 2 * x))",
        vector="f <- function(x) list(a = x, b = c(x, 2 * x))",
        swapped="f <- function(x) list(a = x, b = c(2 * x, x))",
    )
    assert {name: mark["score"] for name, mark in marks.items()} == {"listed": 1, "vector": 1, "swapped": 0}
