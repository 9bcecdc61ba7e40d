"""A suite holds the cases on which bugs turn, under every seed."""

import pytest

from grader.generate.mutants import Target, mutants
from grader.values.filler import Fill, Filler
from tests.oracles.support import marks_for, scores_of

MATRIX = 'sizes: {n: 1..40, d: 1..4}, args: {X: "float[n, d]"}, returns: float, cases: 10'


def test_a_mutant_takes_one_dimension_for_another():
    source = "def f(X): return X.sum() / len(X)"
    found = mutants(source, Target(["f"], [], [{(2, 3), (3, 2)}]))
    assert {"return X.sum() / max(X.shape)", "return X.sum() / min(X.shape)"} <= {
        each.after for each in found
    }


@pytest.mark.parametrize("seed", [1, 2])
def test_each_two_sizes_come_in_every_order(course, seed):
    marks = marks_for(
        course,
        MATRIX,
        "def f(X): return float(X.mean(axis=0).sum())",
        seed,
        longest="def f(X): return X.sum() / max(X.shape)",
        shortest="def f(X): return X.sum() / min(X.shape)",
        square="def f(X): return X.mean(axis=int(len(X) == X.shape[1])).sum() + (len(X) == X.shape[1])",
    )
    assert scores_of(marks) == {"longest": 0, "shortest": 0, "square": 0}


def test_a_guard_against_overflow_is_tested_as_an_edge_case(course):
    marks = marks_for(
        course,
        'sizes: {n: 1..6}, args: {x: "float[n]"}, returns: float',
        "def f(x):\n    top = x.max()\n    return float(top + np.log(np.exp(x - top).sum()))",
        guarded="def f(x): return np.logaddexp.reduce(x)",
        unguarded="def f(x): return np.log(np.exp(x).sum())",
    )
    assert scores_of(marks) == {"guarded": 4, "unguarded": 3}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_bug_on_degenerate_inputs_earns_one_mark_under_every_seed(course, seed):
    marks = marks_for(
        course,
        'sizes: {n: 3..12}, args: {keep: {shape: [n], values: [0, 1]}, x: "float[n]"}, returns: float',
        "def f(keep, x): return float((keep * x).sum() / max(keep.sum(), 1))",
        seed,
        none_kept="def f(keep, x): return (keep * x).sum() / keep.sum()",
    )
    assert scores_of(marks) == {"none_kept": 3}
    assert "only edge cases" in marks["none_kept"]["feedback"]


def test_rounding_puts_no_zero_into_an_ordinary_case():
    filler = Filler(Fill.SMALL, [0], lambda count: 0)
    assert filler.floats((100_000,), None, is_vector=True).all()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_slight_error_shows_in_an_output_of_choices(course, seed):
    question = 'sizes: {n: 1..30, k: 1..8}, args: {X: "float[n, k]"}, returns: "index[n] of k"'
    marks = marks_for(
        course,
        question,
        "def f(X): return X.argmax(axis=1)",
        seed,
        tilted="def f(X): return (X + 0.01 * np.arange(X.shape[1])).argmax(axis=1)",
    )
    assert scores_of(marks) == {"tilted": 0}
