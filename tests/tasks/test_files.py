"""Tables as arguments, and notebook variables on data that the student has never seen."""

import pytest

from tests.quality.habits import notebook
from tests.support import grader
from tests.tasks.support import feedback, graded, scores

READ = "import pandas as pd\nsales = pd.read_csv('sales.csv')"
ADDRESS = "https://course.invalid/data/sales.csv?raw=true"
CLEAN = "clean = sales.dropna()"
TOTALS = "by_region = clean.groupby('region')['amount'].mean()"
NOTEBOOK = """
file: hw
cases: 4
provide: [sales.csv]
questions:
  clean:
    points: 1
    args: &sales
      sales: {file: sales.csv, rows: 5..20, table: {region: {values: [north, south]}, amount: float | None}}
    run: clean
    returns: table
  by_region: {points: 2, args: *sales, run: by_region, returns: series, uses: [clean]}
"""
REFERENCE = {"hw.py": f"{READ}\n{CLEAN}\n{TOTALS}", "sales.csv": "region,amount\nnorth,1\nsouth,2\n"}


def test_a_notebooks_variables(course):
    students = graded(
        course,
        NOTEBOOK,
        REFERENCE,
        right=[
            READ,
            "sales.plot(kind='absent')",
            "clean = sales.copy()",
            "clean.dropna(inplace=True)",
            TOTALS,
        ],
        own_copy={"hw.py": REFERENCE["hw.py"].replace("sales.csv", "data/sales.csv"), "data/sales.csv": "x"},
        by_address=[READ.replace("sales.csv", ADDRESS), CLEAN, TOTALS],
        downloaded=[
            f"import urllib.request\nurllib.request.urlretrieve('{ADDRESS}', 'sales.csv')",
            READ,
            CLEAN,
            TOTALS,
        ],
        reused=[READ, CLEAN, TOTALS, "clean = sales.head(1)"],
        changed_then_reused=[
            READ,
            "clean = sales.copy()\nclean.dropna(inplace=True)",
            TOTALS,
            "clean = clean.values",
        ],
        extended=[
            READ,
            "clean = sales.copy()\nclean['n'] = 1\ndel clean['n']\nclean.dropna(inplace=True)",
            TOTALS,
            "clean['tax'] = 1",
        ],
        typed_in=[READ, CLEAN, "by_region = pd.Series({'north': 1.0, 'south': 2.0})"],
        failing_cell=[READ, CLEAN, "by_region = clean.groupby('area')"],
        first_wrong=[READ, "clean = sales.fillna(0)", TOTALS],
        chained=[
            READ,
            "clean = sales[['region', 'amount']]\nclean['amount'].fillna(0, inplace=True)",
            TOTALS,
        ],
        renamed=[READ.replace("sales.csv", "sales (1).csv"), CLEAN, TOTALS],
    )
    expected = {
        "right": 3,
        "own_copy": 3,
        "by_address": 3,
        "downloaded": 3,
        "reused": 3,
        "changed_then_reused": 3,
        "extended": 3,
        "typed_in": 1,
        "failing_cell": 1,
        "first_wrong": 2,
        "chained": 2,
        "renamed": 2,
    }
    assert scores(students) == expected
    assert {name for name, student in students.items() if student["review"]} == {
        "reused",
        "changed_then_reused",
        "chained",
        "renamed",
    }
    assert "worked before pandas 3" in str(students["chained"]["review"])
    assert "do not type it in" in feedback(students, "typed_in", "by_region")
    assert "with this in sales.csv:\n    region,amount\n" in feedback(students, "typed_in", "by_region")
    assert "hw.ipynb, cell 3, line 1" in feedback(students, "failing_cell", "by_region")


def test_a_variant_of_a_notebook_changes_what_follows_from_it(course):
    rubric = NOTEBOOK.replace("uses: [clean]", "variants: [{solution: zeros.py, credit: 0.5}]")
    reference = {
        "hw.ipynb": notebook(READ, CLEAN, TOTALS),
        "zeros.py": "clean = sales.fillna(0)",
        "sales.csv": "",
    }
    assert scores(graded(course, rubric, reference, sample=[READ, reference["zeros.py"], TOTALS])) == {
        "sample": 1
    }


def test_questions_on_the_same_file_share_their_runs(course):
    """Each question's lines leave a mark in the notebook's variable, which the next question then finds."""
    rubric = """
    file: hw
    cases: 3
    questions:
      first: {points: 1, args: &n {n: {file: n.txt, type: int}}, run: "log.append(0) or value"}
      second: {points: 1, args: *n, run: "value if log or is_reference else None"}
    """
    work = "value = int(open('n.txt').read())\nlog = []\nis_reference = "
    assert scores(graded(course, rubric, work + "True", sample=work + "False")) == {"sample": 2}


def test_a_sample_of_a_data_file_keeps_its_rows_as_they_are(course):
    rows = "".join(f'{number},"note, on\ntwo lines",{number % 7:03}\n' for number in range(40))
    rubric = """
    file: hw
    provide: [log.csv]
    questions:
      codes: {points: 1, args: {log: {file: log.csv, data: log.csv}}, run: codes}
      count: {points: 1, args: {path: {file: in/other.csv, data: log.csv, rows: 3..9}}, returns: int}
    """
    code = "import csv\ncodes = [row[2] for row in csv.reader(open('log.csv'))]\n"
    code += "def count(path): return len(list(csv.DictReader(open(path))))"
    whole = ["code", *(f"{number % 7:03}" for number in range(40))]
    reference = {"hw.py": code, "log.csv": f"id,note,code\n{rows}"}
    students = graded(
        course, rubric, reference, right=code, typed_in=f"codes = {whole}\ncount = lambda path: 40"
    )
    assert scores(students) == {"right": 2, "typed_in": 0}
    failure = students["typed_in"]["questions"]["codes"]["failure"]
    sample = (course.out / "students" / "inputs" / failure["file"]).read_text()
    assert sample.startswith("id,note,code\n") and set(sample.splitlines()[1:]) <= set(rows.splitlines())


TABLE = """
file: hw
cases: 20
questions:
  summary:
    points: 4
    args:
      t:
        rows: 2..30
        table:
          id: {type: int in 1..999, distinct: true}
          size: {type: category, values: [small, large]}
          day: date in 2020..2021
          name: {type: str, missing: 0.3}
          price: {type: float in 0..9, missing: 0.2}
    returns: table
"""
SUMMARY = """
def summary(t):
    assert t.id.is_unique and t["size"].dtype == "category" and t.price.isna().sum() < len(t)
    return t.assign(month=t.day.dt.month, name=t.name.fillna("none"))[["id", "month", "name"]].set_index("id")
"""


def test_a_generated_table_and_its_counterexample(course):
    students = graded(
        course,
        TABLE,
        SUMMARY,
        reordered=SUMMARY.replace('"month", "name"]]', '"name", "month"]]').replace(
            '"id")\n', '"id")[::-1]\n'
        ),
        wrong=SUMMARY.replace("dt.month", "dt.day"),
    )
    assert scores(students) == {"reordered": 4, "wrong": 0}
    failure = students["wrong"]["questions"]["summary"]["failure"]
    assert failure["details"][-1].startswith("first at column 'month', row ")
    assert failure["details"][0].split("\n")[1].split() == ["id", "size", "day", "name", "price"]
    exec(f"import numpy as np, pandas as pd\n{SUMMARY}\nresult = {failure['call']}", names := {})
    assert len(names["result"]) <= 4


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("{table: {a: 'float[3]'}}", "give the type of one entry"),
        ("{table: {a: category}}", "give the categories"),
        ("{table: {a: {strategy: x.y}}}", "a column takes a `type` or `values`"),
        ("{table: {a: int}, rows: m}", "the size m is not defined"),
        ("{type: date}", "for a column of a `table`"),
        ("{type: int, rows: 3}", "would have no effect"),
        ("{type: int, missing: 0.5}", "would have no effect"),
        ("{type: int, file: ../n.txt}", "a plain path inside"),
    ],
)
def test_what_is_refused(course, argument, message):
    course.set(f"questions: {{f: {{points: 1, args: {{x: {argument}}}}}}}", {"f.py": "def f(x): return 1"})
    assert message in grader("cases", course.rubric, "f").err


def test_verify_lets_any_of_a_notebooks_questions_catch_a_mutant(course):
    rubric = """
    file: hw
    cases: 3
    questions:
      rows: {points: 1, args: &sales {sales: {file: sales.csv, table: {amount: float}}}, run: rows}
      total: {points: 1, args: *sales, run: total}
    """
    code = f"{READ}\nsales['tax'] = 0.2 * sales.amount\nrows = len(sales)\ntotal = sales.tax.sum()"
    course.set(rubric, {"hw.py": code})
    ran = grader("verify", course.rubric, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0, ran.out
