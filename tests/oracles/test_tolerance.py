"""The default tolerance follows the answer. A stated one means what it says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.oracles import tolerance
from grader.rubric.model import Output, Tolerance
from grader.values.kind import same
from tests.oracles.support import marks_for, scores_of

VECTOR = 'sizes: {n: 2..20}, args: {x: "float[n]"}'


def comparison_at(scale, stated=None, single=False):
    return tolerance.comparison_for(Output(), stated or Tolerance(), {(): scale}, single)


@given(st.floats(-200, 100), st.booleans())
def test_at_any_scale_rounding_passes_and_a_mistake_does_not(exponent, single):
    answer = np.array([1.0, -0.7, 0.3]) * 10.0**exponent
    comparison = comparison_at(10.0**exponent, single=single)
    rounding = 1e-6 if single else 1e-12
    assert same(answer * (1 + rounding), answer, comparison)
    assert not same(answer * 1.01, answer, comparison)
    assert not same(answer * 0, answer, comparison)


@given(st.floats(-200, 100), st.booleans())
def test_a_stated_tolerance_is_used_as_it_stands(exponent, single):
    comparison = comparison_at(10.0**exponent, Tolerance(rtol=0.125, atol=0.5), single)
    assert (comparison.rtol, comparison.atol) == (0.125, 0.5)


def test_what_a_subtraction_leaves_is_not_a_scale():
    rng = np.random.default_rng(0)
    vectors = [rng.normal(size=9) for _ in range(40)]

    def scale_of(function):
        answers = [float(function(x)) for x in vectors]
        nudged = [float(function(x * (1 + 1e-10 * rng.uniform(-1, 1, 9)))) for x in vectors]
        return tolerance.measure_scales(answers, nudged)[()]

    assert scale_of(lambda x: (x - x.mean()).mean()) == 1
    assert 1e-16 < scale_of(lambda x: 1e-15 * np.abs(x).mean()) < 1e-14


def test_tiny_answers_are_told_apart(course):
    marks = marks_for(
        course,
        f"{VECTOR}, returns: float",
        "def f(x): return 1e-20 * float(np.prod(1 / (1 + x**2)))",
        logarithms="def f(x): return math.exp(math.log(1e-20) - np.log1p(x**2).sum())",
        zero="def f(x): return 0.0",
        doubled="def f(x): return 2e-20 * float(np.prod(1 / (1 + x**2)))",
    )
    assert scores_of(marks) == {"logarithms": 4, "zero": 0, "doubled": 0}


@pytest.mark.parametrize(("stated", "earned"), [("", 4), (", tolerance: {rtol: 1.0e-12, atol: 0}", 0)])
def test_single_precision_is_right_unless_the_rubric_asks_for_more(course, stated, earned):
    marks = marks_for(
        course,
        f'{VECTOR}, returns: "float[n]"{stated}',
        "def f(x): return x - x.mean()",
        single="def f(x): return x.astype('float32') - x.astype('float32').mean()",
        wrong="def f(x): return (x - x.sum() / (len(x) + 0.1)).astype('float32')",
        sloppy="def f(x): return (x - x.mean()) * (1 + 3e-5)",
    )
    assert scores_of(marks) == {"single": earned, "wrong": 0, "sloppy": 0}
