"""A random result is judged as a whole."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.oracles.distribution.laws import LawCheck, LawFinder
from grader.suite.model import Case
from tests.oracles.support import marks_for, scores_of

SAMPLERS = {
    "permutation": lambda rng: rng.permutation(8),
    "sample": lambda rng: rng.choice(12, 6, replace=False),
    "simplex": lambda rng: rng.dirichlet(np.ones(4)),
    "sorted": lambda rng: np.sort(rng.normal(size=5)),
    "rarely repeating": lambda rng: rng.integers(3000, size=3),
    "rarely negative": lambda rng: rng.normal(3.3, size=2),
}


def drawn(sampler, rng, count):
    return [np.array([SAMPLERS[sampler](rng) for _ in range(count)], float)]


def broken_laws(reference, student):
    case = Case({}, {})
    finder = LawFinder(["result"])
    finder.observe(case, reference)
    check = LawCheck(["result"], finder.finish(), 1e-6)
    check.observe(case, student)
    return {violation.key[1] for violation in check.proven()}


@settings(max_examples=60)
@given(st.sampled_from(sorted(SAMPLERS)), st.integers(0, 10**6))
def test_drawing_as_the_reference_does_breaks_no_law(sampler, seed):
    rng = np.random.default_rng(seed)
    assert broken_laws(drawn(sampler, rng, 300), drawn(sampler, rng, 300)) == set()


@pytest.mark.parametrize(
    ("sampler", "law"), [("permutation", "entries"), ("sample", "distinct"), ("simplex", "sum")]
)
@settings(max_examples=10)
@given(row=st.integers(0, 199))
def test_one_draw_in_any_row_breaks_an_enforced_law(sampler, law, row):
    rng = np.random.default_rng(row)
    student = drawn(sampler, rng, 200)
    student[0][row, 0] = student[0][row, 1]
    assert law in broken_laws(drawn(sampler, rng, 200), student)


def test_a_permutation_has_no_repeats(course):
    marks = marks_for(
        course,
        'sizes: {n: 5..12}, args: {n: n}, returns: "int[n]", random: true',
        "def f(n): return np.random.permutation(n)",
        sorting="def f(n): return np.random.rand(n).argsort()",
        repeats="def f(n): return np.random.randint(n, size=n)",
        rotation="def f(n): return np.roll(np.arange(n), np.random.randint(n))",
    )
    assert scores_of(marks) == {"sorting": 4, "repeats": 0, "rotation": 0}
    assert "one draw gave" in marks["repeats"]["feedback"]


def test_dependence_between_entries_counts(course):
    marks = marks_for(
        course,
        'args: {mean: float}, returns: "float[2]", random: true',
        "def f(mean): return np.random.multivariate_normal([mean, mean], [[1, 0.8], [0.8, 1]])",
        factored="def f(mean): return mean + np.array([[1, 0], [0.8, 0.6]]) @ np.random.randn(2)",
        independent="def f(mean): return mean + np.random.randn(2)",
    )
    assert scores_of(marks) == {"factored": 4, "independent": 0}


def test_every_row_of_many_draws_counts(course):
    middle = "def f(B):\n    rows = np.random.rand(B)\n    rows[1:-1] = -5\n    return rows"
    marks = marks_for(
        course,
        'sizes: {B: 1..6}, args: {B: B}, returns: "float[B]", random: {draws: B}',
        "def f(B): return np.random.rand(B)",
        flipped="def f(B): return 1 - np.random.rand(B)",
        middle=middle,
        middle_of_few=middle.replace("rows[1:-1]", "rows[1 : -1 if B < 10 else 1]"),
    )
    assert scores_of(marks) == {"flipped": 4, "middle": 0, "middle_of_few": 0}


def test_a_few_cases_are_enough_to_find_a_wrong_range(course):
    marks = marks_for(
        course,
        "sizes: {n: 4..9}, args: {n: n}, returns: int, random: true, cases: 3",
        "def f(n): return random.randint(1, n)",
        numpy="def f(n): return np.random.randint(1, n + 1)",
        short="def f(n): return np.random.randint(1, n)",
    )
    assert scores_of(marks) == {"numpy": 4, "short": 0}
