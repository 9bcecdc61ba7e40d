import pytest

from grader.workers.catalogue import find_interpreter

RUBRIC = """
file: hw
cases: 5
runtimes: [python3, r]
provide: [kernels.py]
questions:
  f: {points: 1, args: {x: float, k: {function: [kernels.double]}}, returns: float}
"""


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")
def test_a_function_that_is_not_provided_in_the_students_language_costs_no_mark(course):
    right = "def f(x, k): return k(x)"
    course.set(RUBRIC, {"hw.py": right, "kernels.py": "def double(x): return 2 * x"})
    course.submit("in-python", {"hw.py": right})
    course.submit("in-r", {"hw.R": "f <- function(x, k) k(x)"})
    students = course.grade()
    assert students["in-python"]["score"] == 1
    assert students["in-r"]["questions"]["f"]["verdict"] == "ungraded"
    assert any("defines kernels.double" in flag for flag in students["in-r"]["review"])
