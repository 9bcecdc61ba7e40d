"""Tables and series that go to R, as arguments or as pasted code, and come back."""

import pandas as pd
import pytest

from grader.values.comparison import EXACT
from grader.values.kind import from_python, kind_of
from tests.workers.r.conftest import load, r  # noqa: F401

PROGRAM = "run <- function(code) eval(parse(text = code))\nsame <- function(x) x"
TABLES = {
    "missing": pd.DataFrame({"kg": [2.5, None], "a name": [None, "é"], "in": [True, False]}, ["b", "a"]),
    "filtered": pd.DataFrame({"kg": [1.0, 2]}, [7, 3]),
    "one row": pd.DataFrame({"kg": [1.0], "kind": ["nut"]}),
    "no rows": pd.DataFrame({"kg": [1.0], "kind": ["nut"]}).iloc[:0],
    "repeated columns": pd.DataFrame([[1, 2.5]], columns=["a", "a"]),
    "factor": pd.DataFrame({"size": pd.Categorical(["lo", None], ["lo", "hi"], ordered=True)}),
    "days": pd.DataFrame({"t": pd.to_datetime(["2020-03-01", None])}),
    "times": pd.DataFrame({"t": pd.to_datetime(["2020-03-01 00:00", "2020-03-01 09:30"])}),
    "series": pd.Series({"b": 1.5, "a": None}),
    "one label": pd.Series({"a": 1.5}),
    "repeated labels": pd.Series([1, 2], ["a", "a"]),
    "numbers as labels": pd.Series({100000: "x", 2: "y"}),
}


@pytest.mark.parametrize("made", TABLES.values(), ids=TABLES)
def test_a_table_and_its_literal_come_back_unchanged(load, r, made):  # noqa: F811
    program = load(PROGRAM)
    value = from_python(made)
    for back in (program.value("same", value), program.value("run", r.language.literal(value))):
        assert type(back) is type(value)
        assert kind_of(value).difference(back, value, EXACT) == ""


def test_row_numbers_are_those_that_r_shows(load, r):  # noqa: F811
    kept = load(PROGRAM).value("run", "data.frame(a = 5:8)[c(4, 2), , drop = FALSE]")
    assert r.language.literal(kept) == 'data.frame(a = c(8, 6), row.names = c("4", "2"))'
