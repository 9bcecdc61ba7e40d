"""Seeded property tests of the wire format, comparison, fitting and type expressions."""

import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.errors import RubricError
from grader.languages.python.language import PYTHON
from grader.values import wire
from grader.values.comparison import EXACT, Comparison
from grader.values.declarations import parse
from grader.values.kind import BY_WORD, Kind, same
from grader.values.notation import Dialect
from grader.values.status import Status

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
    "tuple[int, ...]",
    "table",
    "series",
]


@given(VALUES)
def test_a_value_survives_the_wire_and_its_literal(value):
    assert same(wire.decode(wire.encode(value)), value, EXACT)
    assert same(eval(PYTHON.literal(value), {"np": np}), value, EXACT)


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
    assert same(actual, expected, Comparison(up_to=up_to)) in (True, False)
    assert not same(wire.Unknown("thing"), expected, Comparison(up_to=up_to))


@given(VALUES, st.sampled_from(TYPES), st.booleans())
def test_what_has_been_fitted_fits(value, text, loose):
    kind = parse(text).at({})
    fitted, status = kind.fit(value, Dialect(0, loose))
    if status is Status.RIGHT:
        again, status = kind.fit(fitted, Dialect(0, loose))
        assert status is Status.RIGHT and same(again, fitted, EXACT)


@given(arrays.arrays(float, (3, 2), elements=st.floats(1, 1e6)), st.permutations(range(3)))
def test_tolerance_order_and_sign(array, order):
    assert same(array * (1 + 5e-7), array, Comparison()) and not same(array * (1 + 5e-6), array, Comparison())
    assert same(array[order] * (1 + 1e-9 * np.arange(3)[:, None]), array, Comparison(up_to="order"))
    assert same(array * [1, -1], array, Comparison(up_to="sign")) and not same(
        array * [[1], [-1], [1]], array, Comparison(up_to="sign")
    )


@given(
    st.lists(
        st.sampled_from(
            [*BY_WORD, "...", *["[](),|-*_", "n", "1", "0.5"], "[", "]", ",", "..", " in ", " of ", "'a'"]
        ),
        max_size=9,
    )
)
def test_any_type_expression_gives_a_type_or_a_rubric_error(parts):
    with contextlib.suppress(RubricError):
        kind = parse("".join(parts))
        assert isinstance(kind, Kind) and kind.spell()
