"""Seeded property tests of the wire format, comparison, statistics, type expressions and mark arithmetic."""

import contextlib
import dataclasses

import numpy as np
import pytest
from grader.judge.equality import EXACT, same
from grader.judge.forms import Dialect, fit, form_of
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.errors import RubricError
from grader.judge import statistics
from grader.languages.python.notation import literal
from grader.marks import status
from grader.marks.credit import credit
from grader.marks.findings import Finding
from grader.marks.results import Penalty, QuestionMark, StudentResult
from grader.rubric import types
from grader.rubric.model import Deductions, Output, Question, Tolerance
from grader.values import wire

KEYS = st.none() | st.integers() | st.text(max_size=5) | st.tuples(st.integers(), st.text(max_size=2))
ARRAYS = arrays.arrays(st.sampled_from([bool, np.int64, float]), arrays.array_shapes(min_side=0, max_side=3))
VALUES = st.recursive(
    KEYS | st.booleans() | st.floats() | st.integers(-(10**40), 10**40) | ARRAYS | st.sets(KEYS, max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner, max_size=3)
    ),
    max_leaves=8,
)
TYPES = [
    "float",
    "int",
    "bool[_]",
    "float[_, 1]",
    "index[2]",
    "str",
    "list[int]",
    "set[str]",
    "dict[str, float]",
    "tuple[int, str]",
]


@given(VALUES)
def test_a_value_survives_the_wire_and_its_literal(value):
    assert same(wire.decode(wire.encode(value)), value, EXACT)
    assert same(eval(literal(value), {"np": np}), value, EXACT)


@given(VALUES, st.data())
def test_damaged_bytes_give_a_value_or_a_wire_error(value, data):
    encoded = bytearray(wire.encode(value))
    with pytest.raises(wire.WireError):
        wire.decode(bytes(encoded[: data.draw(st.integers(0, len(encoded) - 1))]))
    encoded[data.draw(st.integers(0, len(encoded) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(wire.WireError):
        assert len(wire.encode(wire.decode(bytes(encoded)))) <= 8 * len(encoded)


def test_deep_nesting_colliding_keys_and_vast_empty_arrays_are_refused():
    colliding = b"".join(wire.encode(n * ((1 << 61) - 1)) for n in range(1000))
    for data in (
        b"l\x01\0\0\0" * 10_000 + b"N",
        b"e" + wire.COUNT.pack(1000) + colliding,
        wire.encode(np.zeros((999, 999, 0))),
    ):
        with pytest.raises(wire.WireError):
            wire.decode(data)


@given(VALUES, VALUES, st.sampled_from([None, "order", "sign", "relabelling"]))
def test_any_two_values_can_be_compared_and_an_unknown_equals_nothing(actual, expected, up_to):
    assert same(actual, expected, Tolerance(), up_to) in (True, False)
    assert not same(wire.Unknown("thing"), expected, Tolerance(), up_to)


@given(VALUES, st.sampled_from(TYPES), st.booleans())
def test_what_has_been_fitted_fits(value, text, loose):
    form = form_of(types.parse(text), {})
    fitted, letter = fit(value, form, Dialect(0, loose))
    if letter == status.RIGHT:
        again, letter = fit(fitted, form, Dialect(0, loose))
        assert letter == status.RIGHT and same(again, fitted, EXACT)


@given(arrays.arrays(float, (3, 2), elements=st.floats(1, 1e6)), st.permutations(range(3)))
def test_tolerance_order_and_sign(array, order):
    assert same(array * (1 + 5e-7), array, Tolerance()) and not same(array * (1 + 5e-6), array, Tolerance())
    assert same(array[order] * (1 + 1e-9 * np.arange(3)[:, None]), array, Tolerance(), "order")
    assert same(array * [1, -1], array, Tolerance(), "sign") and not same(
        array * [[1], [-1], [1]], array, Tolerance(), "sign"
    )


@given(
    st.lists(
        st.sampled_from(
            [*types.KINDS, *["[](),|-*_", "n", "1", "0.5"], "[", "]", ",", "..", " in ", " of ", "'a'"]
        ),
        max_size=9,
    )
)
def test_any_type_expression_gives_a_type_or_a_rubric_error(parts):
    with contextlib.suppress(RubricError):
        assert types.parse("".join(parts)).kind in (*types.KINDS, "size", "either", "none")


@pytest.mark.parametrize(
    "draw", [lambda rng, n: rng.standard_cauchy((n, 1)), lambda rng, n: rng.poisson(1, (n, 2)) * 1.0]
)
def test_samples_of_one_distribution_never_differ_and_a_shifted_one_does(draw):
    rng = np.random.default_rng(0)
    references = [draw(rng, 10_000) for _ in range(statistics.TRIALS)]
    for _ in range(40):
        samples = [draw(rng, 2000) * (1 + 1e-12) for _ in references]
        assert not statistics.differ(samples, references, Tolerance())
    assert statistics.differ([sample + 0.2 for sample in samples], references, Tolerance())
    assert statistics.differ([np.sort(sample, axis=0) for sample in samples], references, Tolerance())


LETTERS = st.text(".svdxyenSVDXYEN", min_size=1, max_size=6)
SHARES = st.floats(0, 1)


@given(LETTERS, LETTERS, st.sampled_from("svSVE"), SHARES, SHARES)
def test_credit_lies_between_0_and_1_and_a_further_failure_never_raises_it(
    first, second, failure, edge, form
):
    question = Question(1, returns={"a": Output(share=1), "b": Output(share=3)})
    run = Finding("wrong-value", {"a": first, "b": second})
    worse = dataclasses.replace(run, outputs={"a": first + failure, "b": second})
    earned, less = (credit(each, question, Deductions(edge, form))[0] for each in (run, worse))
    assert 0 <= less <= earned <= 1


@given(st.lists(st.none() | st.integers(0, 999), min_size=1, max_size=20), st.integers(0, 999))
def test_totals_are_exact_never_negative_and_null_while_a_mark_is_open(hundredths, penalty):
    marks = [QuestionMark("q", None if n is None else n / 100, 10, "correct") for n in hundredths]
    student = StudentResult("s", questions=marks, penalties=[Penalty("late", penalty / 100, "")])
    student.add_up()
    assert student.points_so_far == max(0, sum(filter(None, hundredths)) - penalty) / 100
    assert student.score == (None if None in hundredths else student.points_so_far)
