"""Tables and series keep their labels, and are compared by them."""

import datetime

import numpy as np
import pandas as pd
import pytest

from grader.languages.python.language import PYTHON
from grader.values import wire
from grader.values.comparison import EXACT, Comparison
from grader.values.declarations import parse
from grader.values.equivalence import canonical
from grader.values.kind import decode, encode, from_python, kind_of, same, to_python
from grader.values.notation import Dialect
from grader.values.status import Status

STOCK = pd.DataFrame({"kg": [2.5, np.nan, 1.0], "kind": ["nut", None, "pear"]}, index=["c", "a", "b"])
NUMBERED = STOCK.reset_index(drop=True)
REPEATED = pd.DataFrame({"kg": [1.0, 2, 3]}, index=["a", "a", "b"])
DAYS = ["2020-03-01", "2020-03-30"]
PAIRS = pd.MultiIndex.from_tuples([("a", 1), ("a", 2)], names=["shop", "week"])
REAL = {
    "missing": STOCK,
    "filtered": NUMBERED.iloc[[2, 0]],
    "no rows": STOCK.iloc[:0],
    "no columns": pd.DataFrame(index=range(2)),
    "nothing": pd.DataFrame(),
    "repeated rows": REPEATED,
    "repeated columns": pd.DataFrame([[1, 2.5]], columns=["a", "a"]),
    "numbered columns": pd.DataFrame(np.eye(2)),
    "levels of rows": pd.Series([1, 2], PAIRS, name="sold"),
    "levels of columns": pd.DataFrame([[1, 2]], columns=PAIRS.set_names([None, None])),
    "category": pd.Series(pd.Categorical(["lo", None], ["lo", "hi"], ordered=True)),
    "category index": pd.Series([1, 2], pd.CategoricalIndex(["b", "a"], name="k")),
    "days": pd.DataFrame({"t": pd.to_datetime([DAYS[0], None])}, pd.to_datetime(DAYS)),
    "times": pd.Series(pd.to_datetime(["2020-03-01 00:00:00.0", "2020-03-01 09:30:00.5"])),
    "zones": pd.Series(pd.to_datetime(DAYS).tz_localize("Europe/London")),
    "date objects": pd.Series([datetime.date(2020, 3, 1), datetime.date(1999, 12, 31)]),
    "months": pd.Series([1, 2], pd.period_range("2020-01", periods=2, freq="M")),
    "durations": pd.Series(pd.to_timedelta(["1 day", None, "90 min"])),
    "nullable": pd.DataFrame({"n": pd.array([1, None], "Int64"), "b": pd.array([None, True], "boolean")}),
    "narrow": pd.DataFrame({"x": np.array([0.1], np.float32), "n": np.array([7], np.uint8)}),
    "lists": pd.Series([[1, 2], [], ["a"]]),
    "mixed": pd.Series([1, "a", 2.5, (1, 2)]),
}


def difference(actual, expected, **options):
    actual, expected = from_python(actual), from_python(expected)
    comparison = Comparison(**options)
    found = kind_of(expected).difference(actual, expected, comparison)
    assert same(actual, expected, comparison) == (not found)
    return found


@pytest.mark.parametrize("made", REAL.values(), ids=REAL)
def test_a_pandas_object_arrives_as_it_was_made_and_can_be_pasted(made):
    value = parse("any").adopt(made)
    require_equal = pd.testing.assert_frame_equal if made.ndim == 2 else pd.testing.assert_series_equal
    require_equal(to_python(value), made, check_freq=False, check_exact=True)
    pasted = eval(PYTHON.literal(value), {"np": np, "pd": pd})
    assert same(from_python(pasted), value, EXACT)
    assert repr(pasted) == repr(made)


RIGHT = {
    "shuffled": (STOCK.iloc[::-1, ::-1], STOCK),
    "None for NaN": (STOCK.astype(object).where(STOCK.notna(), None), STOCK),
    "a category for text": (STOCK.astype({"kind": "category"}), STOCK),
    "floats for integers": (pd.Series([1.0, 2]), pd.Series([1, 2])),
    "rounding": (REPEATED * (1 + 1e-9), REPEATED),
    "another name": (STOCK["kg"].rename("total").rename_axis("shop"), STOCK["kg"]),
    "shuffled within a label": (REPEATED.iloc[::-1], REPEATED),
    "shuffled levels": (pd.Series([2, 1], PAIRS[::-1]), pd.Series([1, 2], PAIRS)),
    "dates of another type": (pd.Series(pd.to_datetime(DAYS).date), pd.Series(pd.to_datetime(DAYS))),
    "numbers reset": (NUMBERED.iloc[[2, 0]].reset_index(drop=True), NUMBERED.iloc[[2, 0]]),
    "numbers not reset": (NUMBERED.iloc[[2, 0]], NUMBERED.iloc[[2, 0]].reset_index(drop=True)),
    "numbers written out": (NUMBERED.iloc[[2, 0, 1]].set_axis(pd.Index([0, 1, 2])), NUMBERED.iloc[[2, 0, 1]]),
    "shuffled with their numbers": (NUMBERED.iloc[[2, 0, 1]], NUMBERED),
    "counts of 0, 1 and 2": (pd.Series({2: 9, 0: 7, 1: 8}), pd.Series({0: 7, 1: 8, 2: 9})),
    "R's names": (pd.Series({"1e+05": 1, "TRUE": 2, "0.5": 3}), pd.Series({100000: 1, True: 2, 0.5: 3})),
    "empty": (STOCK.iloc[:0], pd.DataFrame(columns=["kind", "kg"])),
}


@pytest.mark.parametrize(("actual", "expected"), RIGHT.values(), ids=RIGHT)
def test_right_tables(actual, expected):
    assert difference(actual, expected) == ""


@pytest.mark.parametrize(
    ("actual", "expected", "told"),
    [
        (STOCK.set_axis(["a", "b", "c"]), STOCK, "first at column 'kg', row 'c': expected 2.5, got 1"),
        (STOCK.set_axis(["x", "a", "b"]), STOCK, "its rows are 'x', 'a', 'b'; they should be 'c', 'a', 'b'"),
        (NUMBERED, STOCK, "its rows are 0, 1, 2; they should be 'c', 'a', 'b'"),
        (STOCK[["kg"]], STOCK, "its columns are 'kg'; they should be 'kg', 'kind'"),
        (STOCK.iloc[:1], STOCK, "it has 1 row; it should have 3"),
        (NUMBERED.fillna({"kg": 0}), NUMBERED, "the 2nd row: expected a missing entry, got 0"),
        (NUMBERED, NUMBERED.iloc[[2, 0, 1]], "expected 1, got 2.5"),
        (REPEATED.set_axis(["a", "b", "a"]), REPEATED, "row 'a': expected 2, got 3"),
        (pd.Series([1, 2], PAIRS[::-1]), pd.Series([1, 2], PAIRS), "row ('a', 1): expected 1, got 2"),
        (pd.Series({5: 1, 6: 2}), pd.Series({4: 1, 6: 2}), "its rows are 5, 6"),
        (pd.Series({"007": 1}), pd.Series({"7": 1}), "its rows are '007'"),
        (pd.Series({"90000000000001": 1}), pd.Series({"90000000000002": 1}), "its rows are"),
    ],
)
def test_a_wrong_table_is_told_where(actual, expected, told):
    assert told in difference(actual, expected)


def test_ordered_rows_must_come_in_order_but_columns_need_not():
    assert difference(STOCK.iloc[:, ::-1], STOCK, ordered=True) == ""
    assert (
        difference(STOCK.iloc[::-1], STOCK, ordered=True) == "its rows should come in the order 'c', 'a', 'b'"
    )
    assert difference(REPEATED.iloc[[1, 0, 2]], REPEATED, ordered=True)
    assert difference(NUMBERED.iloc[::-1], NUMBERED, ordered=True)
    assert difference(NUMBERED.iloc[::-1].reset_index(drop=True), NUMBERED.iloc[::-1], ordered=True) == ""


def test_tables_up_to_order_sign_and_relabelling():
    assert difference(NUMBERED.iloc[::-1].reset_index(drop=True), NUMBERED, up_to="order") == ""
    assert difference(STOCK.set_axis(["a", "b", "c"]), STOCK, up_to="order")
    assert difference(STOCK.assign(kg=-STOCK["kg"]), STOCK, up_to="sign") == ""
    assert difference(STOCK.assign(kg=STOCK["kg"] * [1, 1, -1]), STOCK, up_to="sign")
    groups = pd.DataFrame({"group": [0, 0, 1]}, index=["a", "b", "c"])
    assert difference((1 - groups).iloc[::-1], groups, up_to="relabelling") == ""
    assert difference((1 - groups).iloc[::-1], groups, up_to="relabelling", ordered=True)
    assert difference(groups * 0, groups, up_to="relabelling")


def test_each_column_keeps_its_own_tolerance_in_any_order():
    expected = pd.DataFrame({"n": [1.0, 2.0], "p": [1e-12, 2e-12]})
    tight = {"p": Comparison(atol=1e-18)}
    assert difference(expected.iloc[::-1], expected, up_to="order", parts=tight) == ""
    assert difference(expected.assign(p=0.0), expected, up_to="order", parts=tight)


def test_draws_that_differ_only_in_a_free_order_are_one_draw():
    one, other = from_python(STOCK), from_python(STOCK.iloc[::-1])
    assert encode(canonical(one, None, ordered=False)) == encode(canonical(other, None, ordered=False))
    assert encode(canonical(one, None, ordered=True)) != encode(canonical(other, None, ordered=True))


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [x], lambda x: (1, x), lambda x: {"a": [x]}])
@pytest.mark.parametrize(("loose", "status"), [(False, Status.OTHER_TYPE), (True, Status.RIGHT)])
def test_right_numbers_without_labels_lose_only_their_form_at_any_depth(wrap, loose, status):
    expected = from_python(wrap(STOCK["kg"]))
    fitted, found = parse("any").at({}, expected).fit(wrap(STOCK["kg"].to_numpy()), Dialect(loose=loose))
    assert found is status and same(fitted, expected, EXACT)


def test_a_series_for_a_table_of_one_column_loses_only_its_form():
    expected = from_python(STOCK[["kg"]])
    fitted, status = parse("table").at({}, expected).fit(from_python(STOCK["kg"]), Dialect())
    assert status is Status.OTHER_TYPE and same(fitted, expected, EXACT)


@pytest.mark.parametrize(
    "damage", [{"rows": 9}, {"names": []}, {"columns": [None]}, {"index_names": []}, {"rows": "many"}]
)
def test_a_table_whose_parts_disagree_is_not_a_value(damage):
    content = from_python(STOCK).content() | damage
    with pytest.raises(wire.WireError):
        decode(wire.encode(wire.Tagged("table", content)))
