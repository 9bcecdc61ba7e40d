"""What holds for every kind of value, and how each fits a result."""

import collections
import decimal
import fractions
import itertools
import types

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import RubricError
from grader.languages.python.language import PYTHON
from grader.values import objects, wire
from grader.values.comparison import EXACT, Comparison
from grader.values.declarations import parse
from grader.values.filler import Fill, Filler
from grader.values.kind import (
    BY_WORD,
    Misfit,
    decode,
    describe,
    encode,
    from_python,
    kind_of,
    leaves,
    same,
    to_python,
    transform,
)
from grader.values.notation import Dialect
from grader.values.status import Status
from grader.values.text_column import Texts

GENERATED = [
    *("float", "int in 1..9", "bool", "complex", "number", "index of n", "2 * n"),
    *("float[n, 2]", "float[n] in 0..1", "int[n]", "bool[n, 1]", "complex[n]", "index[2] of n"),
    *("str", "str[n]", 'str in "acgt"'),
    *("list[int]", "list[list[float], n]", "set[str]", "set[tuple[int, int]]"),
    *("tuple[int, ...]", "tuple[int, str]", "tuple[float[n], list[str]]"),
    *("dict[str, float]", "dict[int, list[str], n]", "int | None", "None"),
    *("int in 1..9 | None", "list[None | index of n]", 'str in "a|b" | int | None'),
]
CELLS = [
    st.integers(-9, 9),
    st.floats(-9, 9) | st.none(),
    st.text("ab", max_size=2) | st.none(),
    st.booleans(),
]
LABELS = st.sampled_from(["north", "south", "east"])


@st.composite
def tables(draw):
    rows = draw(st.integers(0, 4))
    names = draw(st.lists(st.sampled_from("abc"), min_size=1, max_size=3, unique=True))
    columns = {}
    for name in names:
        columns[name] = draw(st.lists(draw(st.sampled_from(CELLS)), min_size=rows, max_size=rows))
    index = draw(st.none() | st.lists(LABELS, min_size=rows, max_size=rows))
    return pd.DataFrame(columns, index=index)


@st.composite
def values_of(draw, text):
    """A value of the declared type, with the sizes that it was made at."""
    if text == "table":
        return from_python(draw(tables())), {}
    if text == "series":
        return from_python(draw(tables()).iloc[:, 0]), {}
    sizes = {"n": draw(st.integers(1, 4))}
    fill = draw(st.sampled_from(list(Fill)))
    filler = Filler(fill, [draw(st.integers(0, 999))], lambda count: draw(st.integers(0, count - 1)))
    return parse(text).generate(filler, sizes), sizes


def altered(leaf):
    if leaf is None:
        return 0
    if isinstance(leaf, Texts):
        return Texts([altered(entry) for entry in leaf.entries])
    if isinstance(leaf, str):
        return leaf + "!"
    if isinstance(leaf, bool):
        return not leaf
    if isinstance(leaf, np.ndarray):
        return ~leaf if leaf.dtype == bool else np.nan_to_num(leaf) + 1
    return leaf + 10**6


def test_every_word_for_a_type_is_tried_here():
    # The others are no values on their own: see test_words.py, and tests/tasks/ for columns, errors and tensors.
    tried = " ".join([*GENERATED, "table", "series", "any", "text", "date", "category", "error", "tensor"])
    assert [word for word in BY_WORD if word not in tried] == []


@pytest.mark.parametrize("text", [*GENERATED, "table", "series"])
@settings(max_examples=25)
@given(data=st.data())
def test_a_generated_value_fits_crosses_prints_and_equals_only_itself(text, data):
    value, sizes = data.draw(values_of(text))
    for kind in (parse(text), parse("any")):
        fitted, status = kind.at(sizes, value).fit(value, Dialect())
        assert status is Status.RIGHT and same(fitted, value, EXACT)
    for up_to in (None, "order", "sign", "relabelling"):
        assert same(value, value, Comparison(up_to=up_to))

    crossed = decode(encode(value))
    assert type(crossed) is type(value) and encode(crossed) == encode(value)
    assert encode(parse(text).at({}).adopt(to_python(value))) == encode(value)

    pasted = from_python(eval(PYTHON.literal(value), {"np": np, "pd": pd}))
    assert type(pasted) is type(value) and same(pasted, value, EXACT)

    has_content = any(np.size(getattr(leaf, "entries", leaf)) for leaf in leaves(value))
    assert same(transform(value, altered), value, Comparison()) is not has_content


@pytest.mark.parametrize(
    ("text", "result", "status"),
    [
        ("float", 2, Status.RIGHT),
        ("float", np.array([[2.0]]), Status.RIGHT),
        ("float", "2", Status.OTHER_TYPE),
        ("float", np.ones(2), Status.WRONG_SHAPE),
        ("float", None, Status.WRONG_TYPE),
        ("bool", 1, Status.OTHER_TYPE),
        ("float[2]", [1, 2], Status.RIGHT),
        ("float[2]", pd.Series([1, 2], index=["a", "b"]), Status.RIGHT),
        ("float[2, 1]", np.ones(2), Status.OTHER_SHAPE),
        ("float[2, 3]", np.ones((3, 2)), Status.OTHER_SHAPE),
        ("float[2, 3]", np.ones((3, 3)), Status.WRONG_SHAPE),
        ("str", ["a"], Status.WRONG_TYPE),
        ("list[int]", (1, 2), Status.OTHER_TYPE),
        ("list[int]", {1, 2}, Status.WRONG_TYPE),
        ("set[int]", [1, 2], Status.OTHER_TYPE),
        ("set[int]", [1, 1], Status.WRONG_TYPE),
        ("tuple[int, ...]", (), Status.RIGHT),
        ("tuple[int, ...]", (1, 2, 3), Status.RIGHT),
        ("tuple[int, ...]", [1, 2, 3], Status.OTHER_TYPE),
        ("tuple[int, ...]", (1, "a"), Status.WRONG_TYPE),
        ("tuple[int, int]", (1, 2, 3), Status.WRONG_SHAPE),
        ("dict[str, int]", pd.Series({"a": 1}), Status.OTHER_TYPE),
        ("dict[str, int]", [("a", 1)], Status.WRONG_TYPE),
        ("int | None", None, Status.RIGHT),
        ("table", {"a": [1, 2]}, Status.OTHER_TYPE),
        ("table", {"a": [1, 2], "b": [1]}, Status.WRONG_TYPE),
        ("series", {"a": 1}, Status.OTHER_TYPE),
        ("series", pd.DataFrame({"a": [1], "b": [2]}), Status.WRONG_TYPE),
    ],
)
def test_how_near_a_result_is_to_its_declaration(text, result, status):
    assert parse(text).at({}).fit(from_python(result), Dialect())[1] is status


@pytest.mark.parametrize(
    ("made", "value"),
    [
        (fractions.Fraction(1, 4), 0.25),
        (fractions.Fraction(3**50), 3**50),
        (decimal.Decimal("0.1"), 0.1),
        (decimal.Decimal("-Infinity"), -np.inf),
        (range(1, 6, 2), [1, 3, 5]),
        (collections.deque("ab"), ["a", "b"]),
        (iter(()), []),
        (zip("ab", range(2), strict=True), [("a", 0), ("b", 1)]),
        ((range(n) for n in (1, 2)), [[0], [0, 1]]),
        ({"a": 1}.items(), [("a", 1)]),
        (collections.Counter("aab"), {"a": 2, "b": 1}),
        (types.MappingProxyType({"a": 1}), {"a": 1}),
        (collections.namedtuple("Point", "x y")(1, 2), (1, 2)),
        (np.array([fractions.Fraction(1, 2), np.array([2.0])], object), np.array([0.5, 2])),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_result_is_read_by_its_values(made, value):
    assert encode(from_python(made)) == encode(value)


@pytest.mark.parametrize("made", [itertools.count(), range(10**30)], ids=["iterator", "range"])
def test_what_never_ends_equals_nothing_and_says_why(made, monkeypatch):
    monkeypatch.setattr(objects, "MOST_ITEMS", 100)
    value = from_python(made)
    assert not same(value, list(range(100)), EXACT) and not same(value, value, EXACT)
    assert "more than 100 items" in describe(value)


def test_a_provided_function_is_known_by_its_name():
    crossed = decode(encode(wire.Provided("maps.square")))
    assert kind_of(crossed).write(crossed, PYTHON.notation) == "maps.square"
    assert same(crossed, wire.Provided("maps.square"), EXACT)
    assert not same(crossed, wire.Provided("maps.cube"), EXACT)


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("list[int]", (1, 2)),
        ("tuple[int, ...]", [1, 2]),
        ("list[list[int]]", [(1,), [2]]),
        ("dict[str, list[int]]", {"a": (1, 2)}),
        ("float[_]", np.ones(2, np.float32)),
        ("int[_]", np.ones(2, np.uint8)),
        ("any", {(1, 2): [{3}, None, 2**70]}),
    ],
)
def test_what_a_generator_makes_arrives_as_it_was_made(text, made):
    assert repr(to_python(parse(text).at({}).adopt(made))) == repr(made)


@pytest.mark.parametrize(
    ("text", "made", "cause"),
    [
        ("any", fractions.Fraction(1, 3), "Fraction"),
        ("any", [1, (decimal.Decimal(2),)], "Decimal"),
        ("any", range(3), "range"),
        ("any", np.array(["a"]), "an array of <U1"),
        ("any", np.array([fractions.Fraction(1, 3)]), "an array of object"),
        ("list[int]", collections.deque([1]), "deque"),
        ("list[int]", iter([1]), "list_iterator"),
        ("dict[str, int]", collections.Counter("a"), "Counter"),
        ("tuple[int, int]", (1, 2, 3), "a tuple of 3"),
        ("float[_]", pd.Series([1.0]), "to_numpy"),
        ("table", {"a": [1]}, "does not fit table"),
        ("series", pd.DataFrame({"a": [1]}), "a table of 1 row and 1 column"),
        ("table", pd.DataFrame({"price": [decimal.Decimal("0.1")]}), "column 'price'"),
        ("any", pd.Series(pd.cut([1, 5], 2)), "a Series of type category"),
        ("table", pd.DataFrame({pd.Timestamp("2020-01-01"): [1]}), "column names"),
    ],
)
def test_what_would_arrive_as_something_else_is_refused_with_the_cause(text, made, cause):
    with pytest.raises(Misfit, match=cause):
        parse(text).at({}).adopt(made)


@pytest.mark.parametrize(
    ("text", "options", "chosen"),
    [
        ("tuple[int, ...]", [[1, 2]], (1, 2)),
        ("tuple[str, tuple[int, int]]", [["a", [1, 2]]], ("a", (1, 2))),
        ("list[tuple[int, int], 2]", [[1, 2]], [(1, 2), (1, 2)]),
        ("table", [{"a": [1, 2]}], pd.DataFrame({"a": [1, 2]})),
        ("series", [[0.5, None]], pd.Series([0.5, np.nan])),
    ],
)
def test_a_rubrics_values_take_the_declared_type(text, options, chosen):
    filler = Filler(Fill.NORMAL, [0], lambda count: 0)
    assert repr(to_python(parse(text).choose(options, filler, {}))) == repr(chosen)


@pytest.mark.parametrize("text", ["table", "series", "any", "list", "dict"])
def test_a_type_that_says_too_little_cannot_be_generated(text):
    with pytest.raises(RubricError, match=r"generator|say what"):
        parse(text).generate(Filler(Fill.NORMAL, [0], lambda count: 0), {})
