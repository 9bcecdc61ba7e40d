"""Plain calls."""

import re

from grader.tasks import call
from tests.tasks.support import feedback, graded, scores

RUBRIC = """
cases: 12
questions:
  total: {points: 1, call: hw.total, sizes: {n: 2..9}, args: {x: "float[n]"}, returns: float}
"""
TOTAL = "def total(x):\n    return x.sum()"


def test_cases_that_are_too_large_for_one_request_go_in_several(course, monkeypatch):
    monkeypatch.setattr(call, "_COST_OF_A_REQUEST", 25)
    students = graded(
        course,
        RUBRIC,
        TOTAL,
        right=TOTAL,
        wrong=TOTAL + " + 1",
        exits=TOTAL.replace("x.sum()", "__import__('os')._exit(1)"),
    )
    assert scores(students) == {"right": 1, "wrong": 0, "exits": 0}
    assert re.match(r"wrong on (\d\d) of \1 inputs", feedback(students, "wrong"))
