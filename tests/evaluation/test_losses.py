"""Feedback shows the case that cost the mark, and names every deduction."""

from tests.oracles.support import marks_for, scores_of
from tests.support import read_students

VECTOR = 'sizes: {n: 1..12}, args: {x: "float[n]"}'


def test_an_ordinary_case_is_shown_when_one_cost_the_mark(course):
    two_bugs = "def f(x): return -1.0 if len(x) == 1 else float(x[:8].sum())"
    marks = marks_for(
        course, f"{VECTOR}, returns: float", "def f(x): return float(x.sum())", two_bugs=two_bugs
    )
    assert scores_of(marks) == {"two_bugs": 0}
    assert marks["two_bugs"]["failure"]["numbers"] > 8


def test_a_wrong_value_and_a_wrong_shape_are_both_told(course):
    marks = marks_for(
        course,
        f'{VECTOR}, returns: "float[n, 1]"',
        "def f(x): return 2 * x[:, None]",
        both="def f(x): return 2 * x + (len(x) == 1)",
    )
    feedback = marks["both"]["feedback"]
    assert scores_of(marks) == {"both": 2}
    assert "only edge cases" in feedback and "flattened" in feedback
    assert "Points lost: 1 for edge cases; 1 for the shape or type." in feedback


def test_an_output_worth_nothing_is_not_mentioned(course):
    marks = marks_for(
        course,
        "args: {x: float}, returns: {out: float, cache: {type: any, share: 0}}",
        "def f(x): return 2 * x, 'private'",
        right="def f(x): return 2 * x, None",
        wrong="def f(x): return 3 * x, None",
    )
    assert scores_of(marks) == {"right": 4, "wrong": 0}
    assert "cache" not in marks["wrong"]["feedback"] and "private" not in marks["wrong"]["feedback"]


def test_loops_can_be_banned(course):
    marks = marks_for(
        course,
        f"{VECTOR}, returns: float, ban: [for, while]",
        "def f(x): return float(x.sum())",
        vectorised="def f(x): return float(x @ np.ones(len(x)))  # for a while",
        loop="def f(x):\n    total = 0.0\n    for entry in x:\n        total += entry\n    return total",
        comprehension="def f(x): return float(sum(entry for entry in x))",
    )
    assert scores_of(marks) == {"vectorised": 4, "loop": 0, "comprehension": 4}
    (flag,) = read_students(course.out)["comprehension"]["review"]
    assert "has a comprehension" in flag
