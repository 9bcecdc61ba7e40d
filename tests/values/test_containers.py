import numpy as np
import pytest

from grader.values.containers import in_containers_of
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


def test_a_vector_stands_for_a_tuple_and_a_matrix_does_not():
    assert in_containers_of((1, 2, 3, 4), np.arange(4).reshape(4, 1)) == (0, 1, 2, 3)
    assert isinstance(in_containers_of((1, 2, 3, 4), np.arange(4).reshape(2, 2)), np.ndarray)


def test_an_array_in_a_dict_has_a_form_of_its_own(course):
    right = "import numpy as np\ndef f(x): return {'layer': {'b': np.array([x, 2 * x])}}"
    course.set(RUBRIC, {"f.py": right})
    marks = course.marks(
        "f.py",
        "f",
        listed=right.replace("np.array", "list"),
        row=right.replace("np.array", "np.atleast_2d"),
        wrong_row=right.replace("np.array", "-np.atleast_2d"),
    )
    assert {name: mark["score"] for name, mark in marks.items()} == {"listed": 1, "row": 0.75, "wrong_row": 0}


def test_an_array_in_a_list_has_a_form_of_its_own(course):
    right = "import numpy as np\ndef f(x): return [np.array([x]), np.array([x, 2 * x])]"
    course.set(RUBRIC, {"f.py": right})
    marks = course.marks(
        "f.py", "f", listed=right.replace("np.array", "list"), wrong=right.replace("2 *", "3 *")
    )
    assert {name: mark["score"] for name, mark in marks.items()} == {"listed": 1, "wrong": 0}
