import pytest

from grader.workers.catalogue import find_interpreter
from tests.tasks.support import graded, scores

RUBRIC = """
cases: 6
runtimes: [python3, r]
questions:
  last: {points: 1, call: hw.last, args: {t: {table: {day: date}}}, returns: date}
"""


def last(expression):
    return f"def last(t):\n    return {expression}"


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")
def test_a_date_is_the_same_in_any_type(course):
    students = graded(
        course,
        RUBRIC,
        last("t.day.max()"),
        python=last("t.day.max().date()"),
        numpy=last("t.day.values.max()"),
        text=last("t.day.max().strftime('%Y-%m-%d')"),
        r={"hw.R": "last <- function(t) max(t$day)"},
        first=last("t.day.values.min()"),
        first_in_r={"hw.R": "last <- function(t) min(t$day)"},
    )
    assert scores(students) == {"python": 1, "numpy": 1, "text": 1, "r": 1, "first": 0, "first_in_r": 0}
