"""Values on their way from a generator, through real workers, to a mark."""

import pytest

from grader.workers.catalogue import find_interpreter
from tests.support import grader

needs_r = pytest.mark.skipif(not find_interpreter("r"), reason="R is missing: grader runtime install r")

SALES = """
    import pandas as pd

    def sales(rng, n):
        table = pd.DataFrame({
            "shop": rng.choice(["north", "south", "east"], n),
            "size": pd.Categorical(rng.choice(["small", "large"], n), ["small", "large"], ordered=True),
            "day": pd.Timestamp("2021-05-01") + pd.to_timedelta(rng.permutation(n), "D"),
            "kg": rng.uniform(1, 9, n).round(3),
        })
        table.loc[table.index[1::3], "kg"] = None
        return table
"""
TABLES = """
    file: hw
    cases: 8
    questions:
      totals:
        points: 4
        sizes: {n: 1..7}
        args: {sales: {type: table, strategy: inputs.sales}}
        examples: [{args: {sales: {shop: [west, east, west], kg: [1, 2, null]}}}]
        returns: series
      latest:
        points: 4
        sizes: {n: 3..7}
        args: {sales: {type: table, strategy: inputs.sales}}
        returns: {rows: {type: table, ordered: true, finite: false}}
"""
PYTHON_TABLES = """
    def totals(sales):
        return sales.groupby("shop")["kg"].sum()

    def latest(sales):
        return sales[sales["size"] > "small"].sort_values("day", ascending=False)
"""
R_OTHER_WAY = """
    totals <- function(sales) rev(sapply(split(sales$kg, sales$shop), sum, na.rm = TRUE))
    latest <- function(sales) {
      stopifnot(inherits(sales$day, "Date"), is.ordered(sales$size), is.character(sales$shop))
      rows <- sales[rev(order(sales$day)), 4:1]
      rows <- rows[rows$size == "large", ]
      rownames(rows) <- NULL
      rows
    }
"""
R_WRONG = """
    totals <- function(sales) {
      sums <- tapply(sales$kg, sales$shop, sum, na.rm = TRUE)
      setNames(as.vector(sums), rev(names(sums)))
    }
    latest <- function(sales) sales[sales$size > "small", ]
"""


def scores(student):
    return [mark["score"] for mark in student["questions"].values()]


def test_tables_in_python(course):
    course.set(TABLES, {"hw.py": PYTHON_TABLES, "inputs.py": SALES})
    other_way = """
        def totals(sales):
            return sales["kg"].fillna(0).groupby(sales["shop"]).sum().iloc[::-1]

        def latest(sales):
            assert sales["day"].dt.month.eq(5).all()
            rows = sales.sort_values("day").iloc[::-1, ::-1]
            return rows[rows["size"].cat.codes == 1].reset_index(drop=True)
    """
    wrong = """
        def totals(sales):
            sums = sales.groupby("shop")["kg"].sum()
            return sums.set_axis(sums.index[::-1])

        def latest(sales):
            return sales[sales["size"] == "large"].sort_values("day")
    """
    course.submit("other-way", {"hw.py": other_way})
    course.submit("wrong", {"hw.py": wrong})
    course.submit("bare", {"hw.py": PYTHON_TABLES.replace(".sum()", ".sum().to_numpy()")})
    students = course.grade()
    assert scores(students["other-way"]) == [4, 4]
    assert scores(students["wrong"]) == [0, 0]
    assert scores(students["bare"]) == [3, 4]
    assert "first at row '" in students["wrong"]["questions"]["totals"]["feedback"]
    assert "its rows should come in the order" in students["wrong"]["questions"]["latest"]["feedback"]


@needs_r
@pytest.mark.parametrize("reference_in", ["python", "r"])
def test_tables_in_r(course, reference_in):
    in_r = """
        totals <- function(sales) tapply(sales$kg, sales$shop, sum, na.rm = TRUE)
        latest <- function(sales) {
          large <- sales[sales$size > "small", ]
          large[order(large$day, decreasing = TRUE), ]
        }
    """
    reference = {"hw.R": in_r} if reference_in == "r" else {"hw.py": PYTHON_TABLES}
    course.set("    runtimes: [r]" + TABLES, reference | {"inputs.py": SALES})
    course.submit("other-way", {"hw.R": R_OTHER_WAY})
    course.submit("wrong", {"hw.R": R_WRONG})
    students = course.grade()
    assert scores(students["other-way"]) == [4, 4]
    assert scores(students["wrong"]) == [0, 0]
    assert "totals(data.frame(shop = c(" in students["wrong"]["questions"]["totals"]["feedback"]


@needs_r
def test_in_r_one_name_counts_only_where_a_series_is_declared(course):
    course.set(
        """
        runtimes: [r]
        file: hw
        cases: 6
        questions:
          top: {points: 1, args: {x: "float[3]"}, returns: series}
          middle: {points: 1, args: {x: "float[3]"}}
          summary_of: {points: 1, args: {x: "float[3]"}}
        """,
        {
            "hw.R": """
                top <- function(x) setNames(x, c("a", "b", "c"))[which.max(x)]
                middle <- function(x) quantile(x, 0.5)
                summary_of <- function(x) list(mid = quantile(x, 0.5), ends = quantile(x, 0:1), sign = "+")
            """
        },
    )
    shared = """
        middle <- function(x) c(median = median(x))
        summary_of <- function(x) list(mid = median(x), ends = range(x), sign = c(plus = "+"))
    """
    course.submit("right", {"hw.R": shared + "top <- function(x) setNames(max(x), letters[which.max(x)])"})
    course.submit("mislabelled", {"hw.R": shared + "top <- function(x) c(z = max(x))"})
    students = course.grade()
    assert scores(students["right"]) == [1, 1, 1]
    assert scores(students["mislabelled"]) == [0, 1, 1]


def test_tuples_arrive_as_tuples(course):
    course.set(
        """
        file: hw
        cases: 8
        questions:
          declared: {points: 4, call: rotate, args: {t: "tuple[int, ...]"}, returns: "tuple[int, ...]"}
          made: {points: 4, call: rotate, args: {t: {type: "list[int]", strategy: inputs.row}}}
        """,
        {
            "hw.py": "def rotate(t): return t[1:] + t[:1]",
            "inputs.py": "def row(rng): return tuple(rng.integers(9, size=3).tolist())",
        },
    )
    course.submit("needs-a-tuple", {"hw.py": "def rotate(t): return t[1:] + (t[0],) if t else ()"})
    course.submit("needs-a-list", {"hw.py": "def rotate(t): return tuple(t[1:] + list(t[:1]))"})
    course.submit("gives-a-list", {"hw.py": "def rotate(t): return list(t[1:] + t[:1])"})
    students = course.grade()
    assert scores(students["needs-a-tuple"]) == [4, 4]
    assert scores(students["needs-a-list"]) == [0, 0]
    assert scores(students["gives-a-list"]) == [3, 3]


def test_results_are_read_by_their_values(course):
    course.set(
        """
        file: hw
        cases: 5
        questions:
          third: {points: 1, args: {n: 1..50}, returns: float}
          evens: {points: 1, args: {n: 2..6}, returns: "list[int]"}
          halves: {points: 1, args: {x: "float[2]"}, returns: "float[2]"}
        """,
        {
            "hw.py": """
                def third(n): return n / 3
                def evens(n): return [2 * i for i in range(n)]
                def halves(x): return x / 2
            """
        },
    )
    exact = """
        import fractions, numpy
        def third(n): return fractions.Fraction(n, 3)
        def evens(n): return range(0, 2 * n, 2)
        def halves(x): return numpy.array([x[:1] / 2, x[1] / 2], dtype=object)
    """
    lazy = """
        import collections, decimal
        def third(n): return decimal.Decimal(n) / 3
        def evens(n): yield from range(0, 2 * n, 2)
        def halves(x): return collections.deque(x / 2)
    """
    wrong = """
        import fractions, itertools
        def third(n): return fractions.Fraction(n, 4)
        def evens(n): return itertools.count(0, 2)
        def halves(x): yield 1 // 0
    """
    for student, code in {"exact": exact, "lazy": lazy, "wrong": wrong}.items():
        course.submit(student, {"hw.py": code})
    students = course.grade()
    assert scores(students["exact"]) == scores(students["lazy"]) == [1, 1, 1]
    assert scores(students["wrong"]) == [0, 0, 0]
    assert "more than 1000000 items" in students["wrong"]["questions"]["evens"]["feedback"]
    assert "ZeroDivisionError" in students["wrong"]["questions"]["halves"]["feedback"]


@pytest.mark.parametrize(
    ("argument", "more", "cause"),
    [
        ("{strategy: inputs.queue}", "", "x is an object of type deque, which cannot be passed as it is"),
        ("{type: table, values: [{a: [1]}]}", ", examples: [{args: {x: [1]}}]", "does not fit table"),
        ("{type: int, values: [1, 2.5]}", "", "2.5 does not fit int"),
    ],
)
def test_an_argument_that_cannot_cross_refuses_the_rubric(course, argument, more, cause):
    course.set(
        f"questions:\n  f: {{points: 1, args: {{x: {argument}}}{more}}}",
        {
            "f.py": "def f(x): return 1",
            "inputs.py": "import collections\nqueue = lambda: collections.deque()",
        },
    )
    ran = grader("cases", course.rubric, "f")
    assert ran.status == 2 and cause in ran.err
