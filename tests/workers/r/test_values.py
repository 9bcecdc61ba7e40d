"""Values crossing into and out of R."""

import numpy as np
import pytest

from grader.values import wire
from grader.values.other import Anything
from grader.values.status import Status
from tests.workers.calls import shown_call

EVALUATE = "run <- function(code) eval(parse(text = code))\nsame <- function(x) x"
MATRIX = np.array([[1.0, 2, 3], [4, 5, 6]])
RESULTS = {
    "2L": 2.0,
    "c(TRUE, FALSE)": np.array([True, False]),
    "c(TRUE, NA)": np.array([1, np.nan]),
    "numeric(0)": np.zeros(0),
    "matrix(1:6, 2, byrow = TRUE, dimnames = list(c('a', 'b'), NULL))": MATRIX,
    "scale(matrix(c(1, 2, 3)))": np.array([[-1.0], [0], [1]]),
    "dist(c(0, 3))": np.array([[0.0, 3], [3, 0]]),
    "Matrix::Matrix(rbind(1:3, 4:6), sparse = TRUE)": MATRIX,
    "factor(c(1, 0, 1))": np.array([1.0, 0, 1]),
    "factor(c(TRUE, FALSE))": np.array([True, False]),
    "factor(c('no', 'yes'))": ["no", "yes"],
    "list(a = 1, b = list('é', NULL))": {"a": 1.0, "b": ["é", None]},
    "list(a = 1, 2)": [1.0, 2.0],
    "1i": 1j,
    "function(x) x": wire.Unknown("function"),
    "new.env()": wire.Unknown("environment"),
}
# Each with the labels that it keeps, and the plain value that it also stands for.
LABELLED = {
    "c(a = 1, b = NA)": (["a", "b"], np.array([1, np.nan])),
    "tapply(1:4, c(1, 1, 2, 2), sum)": (["1", "2"], np.array([3.0, 7])),
    "table(c(5, 5, 7))": (["5", "7"], np.array([2.0, 1])),
    "data.frame(a = c(1, 4), b = factor(c(2, 5)), c = c(3L, 6L))": (["a", "b", "c"], MATRIX),
    "data.frame(a = 1:2, b = c('x', 'y'))": (["a", "b"], {"a": np.array([1.0, 2]), "b": ["x", "y"]}),
}
ARGUMENTS = [
    MATRIX,
    np.arange(24.0).reshape(2, 3, 4),
    np.array([[0.1], [1e-300]]),
    np.zeros((0, 3)),
    np.array([True, False]),
    np.array([np.inf, -np.inf, np.nan]),
    {"W 1": MATRIX, "in": [1.5, 'a "quoted"\\\nline é', None, True]},
    1 - 2j,
]


def test_results_cross_as_their_data(load):
    program = load(EVALUATE)
    for code, expected in RESULTS.items():
        assert wire.encode(program.value("run", code)) == wire.encode(expected), code


def test_labelled_results_keep_their_labels_and_are_right_where_plain_values_are(load, r):
    program = load(EVALUATE)
    for code, (labels, plain) in LABELLED.items():
        result = program.value("run", code)
        assert list(result.as_dict()) == labels, code
        fitted, status = Anything().at({}, plain).fit(result, r.language.dialect)
        assert (wire.encode(fitted), status) == (wire.encode(plain), Status.RIGHT), code


def test_arguments_and_their_literals_come_back_unchanged(load, r):
    program = load(EVALUATE)
    for value in ARGUMENTS:
        np.testing.assert_equal(program.value("same", value), value)
        np.testing.assert_equal(program.value("run", r.language.literal(value)), value)
        assert np.shape(program.value("run", r.language.literal(value))) == np.shape(value)


def test_integers_arrive_as_doubles(load):
    numbers = [0, -1, 2**31, -(2**31), 2**40 + 1, -(2**40)]
    program = load("f <- function(x) if (is.double(x)) x")
    assert program.value("f", np.array(numbers)).tolist() == numbers
    assert [program.value("f", n) for n in [*numbers, -(2**70)]] == [*numbers, -(2**70)]


def test_a_matrix_arrives_with_its_rows_and_columns(load):
    assert load("f <- function(X) X[1, 3] * 10 + X[2, 1]").value("f", MATRIX) == 34


@pytest.mark.parametrize("result", ["list(1, 2)", "list(a = 1, b = 2)", "c(1, 2)"])
def test_several_outputs(load, result):
    assert load(f"f <- function() {result}").value("f", outputs=2) == (1, 2)


def test_endless_nesting_is_an_error(load):
    outcome = load("f <- function() Reduce(function(x, i) list(x), 1:100, 1)")("f")
    assert "nested" in outcome.fault.message


def test_a_call_is_printed_as_r(r):
    call = shown_call(r, "f", {"X": MATRIX, "k": 2, "metric": "manhattan"})
    assert call == 'f(matrix(c(1, 2, 3, 4, 5, 6), nrow = 2, byrow = TRUE), 2, "manhattan")'
