"""Slips in Python, through `grader grade`."""

import pytest

from grader.workers.catalogue import find_interpreter
from tests.tasks.support import feedback, graded, scores

RUBRIC = """
file: hw
cases: 20
seed: 1
deductions: {slip: 0.4}
limits: {cpu: 1}
questions:
  above:
    points: 10
    args: {items: "list[int in 0..5]", limit: 1..4}
    returns: int
"""
RIGHT = """\
def above(items, limit):
    count = 0
    for item in items:
        if item > limit:
            count += 1
    return count
"""
WITH_WHILE = """\
def above(items, limit):
    count = at = 0
    while at < len(items):
        if items[at] > limit:
            count += 1
        at += 1
    return count
"""


def slips(students, question=None):
    found = {}
    for name, student in students.items():
        mark = student["questions"][question] if question else next(iter(student["questions"].values()))
        found[name] = mark["slip"] and (mark["slip"]["file"], *mark["slip"]["lines"])
    return found


def test_each_sort_of_slip_gets_its_line_and_its_credit(course):
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        comparison=RIGHT.replace(">", ">="),
        constant=RIGHT.replace("= 0", "= 1"),
        indented=RIGHT.replace("    return", "        return"),
        printed=RIGHT.replace("return count", "print(count)"),
        misspelt=RIGHT.replace("return count", "return cuont"),
        colon=RIGHT.replace("in items:", "in items"),
        misnamed=RIGHT.replace("def above", "def abvoe"),
        not_imported=RIGHT.replace("return count", "return math.floor(count)"),
        endless=WITH_WHILE.replace("        at += 1", "            at += 1"),
        accents=RIGHT.replace("if item >", "if 'é' and item <"),
        two=RIGHT.replace(">", ">=").replace("return count", "print(count)"),
        two_with_syntax=RIGHT.replace(">", ">=").replace("in items:", "in items"),
        notebook=["%matplotlib inline", "# mine\n" + RIGHT.replace(">", "<"), "above(absent, 1)"],
        helper={
            "hw.py": "from tools import beats\ndef above(items, limit):\n    return sum(beats(x, limit) for x in items)",
            "tools.py": "def beats(item, limit):\n    return item >= limit",
        },
        global_constant="START = 1\n" + RIGHT.replace("= 0", "= START") + "input()",
    )
    assert slips(students) == {
        "comparison": ("hw.py", 4),
        "constant": ("hw.py", 2),
        "indented": ("hw.py", 6),
        "printed": ("hw.py", 6),
        "misspelt": ("hw.py", 6),
        "colon": ("hw.py", 3),
        "misnamed": ("hw.py", 1),
        "not_imported": ("hw.py", 1),
        "endless": ("hw.py", 6),
        "accents": ("hw.py", 4),
        "two": ("hw.py", 4, 6),
        "two_with_syntax": ("hw.py", 3, 4),
        "notebook": ("hw.ipynb, cell 2", 5),
        "helper": ("tools.py", 2),
        "global_constant": ("hw.py", 1),
    }
    assert set(scores(students).values()) == {6}
    assert not any(student["review"] for student in students.values())
    assert "One change on line 4 makes this right." in feedback(students, "comparison")
    assert "Two changes on lines 4 and 6 make this right." in feedback(students, "two")


def test_no_starter_stub_or_constant_is_mended(course):
    rubric = """
    file: hw
    cases: 20
    deductions: {slip: 0.4}
    starters: [given/hw.py]
    questions:
      size: {points: 1, args: {items: "list[int]"}, returns: int}
    """
    given = "def size(items):\n    count = 1  # mend this\n    for item in items:\n        count += 1\n    return count\n"
    students = graded(
        course,
        rubric,
        {"hw.py": "def size(items):\n    return len(items)", "given/hw.py": given},
        starter=given,
        padded=given.replace("    return", "    unused = items * 2\n    return"),
        stub="def size(items):\n    pass",
        raises="def size(items):\n    raise NotImplementedError(len(items))",
        constant="def size(items):\n    return 0",
        sum_of_constants="def size(items):\n    return 1 + 2",
        identity="def size(items):\n    return items",
        prints="def size(items):\n    print(items[0])",
        placeholder="import numpy as np\ndef size(items):\n    return np.zeros(len(items))",
        misnamed_stub="def sise(items):\n    return items",
        beside_other_work="def size(items):\n    return 0\ndef other(x):\n    return x + 1",
        own="def size(items):\n    return len(items) - 1",
    )
    assert {name: score for name, score in scores(students).items() if score} == {"own": 0.6}


def test_an_edit_may_not_break_a_ban_or_only_fit_the_cases_that_it_saw(course):
    rubric = """
    file: hw
    cases: 20
    deductions: {slip: 0.4}
    questions:
      largest: {points: 1, sizes: {n: 2..6}, args: {items: "list[int, n]"}, returns: int, ban: [max]}
    """
    right = "def largest(items):\n    return sorted(items)[-1]"
    students = graded(
        course,
        rubric,
        right,
        would_be_banned="def largest(items):\n    return min(items)",
        wrong_idea="def largest(items):\n    return items[0] if items[0] > items[1] else items[1]",
        wrong_end=right.replace("-1", "0"),
    )
    assert scores(students) == {"would_be_banned": 0, "wrong_idea": 0, "wrong_end": 0.6}


def test_a_class_a_program_and_a_notebooks_variable(course):
    rubric = """
    file: hw
    cases: 6
    seed: 1
    questions:
      mean:
        points: 1
        args: {a: "float[2]", b: "float[3]"}
        run: |
          running = Mean()
          running.add(a)
          running.add(b)
          running.value()
      total:
        points: 1
        file: report
        args: {sales: {file: sales.csv, table: {amount: float}}}
        run: total
      twice: {points: 1, args: {k: 3..99}, program: "twice.py {k}"}
    """
    right = {
        "hw.py": """\
class Mean:
    def __init__(self):
        self.total = self.count = 0

    def add(self, values):
        self.total += values.sum()
        self.count += len(values)

    def value(self):
        return self.total / self.count
""",
        "report.py": "import pandas as pd\nsales = pd.read_csv('sales.csv')\ntotal = sales['amount'].sum()\n",
        "twice.py": "import sys\nk = int(sys.argv[1])\nprint(2 * k)\n",
    }
    wrong = {
        "hw.py": right["hw.py"].replace("count +=", "count ="),
        "report.py": right["report.py"].replace("sum", "mean"),
        "twice.py": right["twice.py"].replace("2 *", "2 +"),
    }
    typed_in = {"report.py": right["report.py"].replace("sales['amount'].sum()", "12.5")}
    students = graded(course, rubric, right, wrong=wrong, typed_in=typed_in)
    found = [slips(students, question)["wrong"] for question in ("mean", "total", "twice")]
    assert found == [("hw.py", 7), ("report.py", 3), ("twice.py", 3)]
    assert slips(students, "total")["typed_in"] is None
    assert scores(students) == {"wrong": 0, "typed_in": 0}


def test_a_slip_is_found_with_the_same_help_and_order_of_arguments_as_the_mark(course):
    rubric = """
    file: hw
    cases: 12
    deductions: {slip: 0.5}
    questions:
      square: {points: 2, args: {x: float}}
      gap: {points: 2, args: {x: float, y: float}, uses: [square], orders: [[y, x]]}
    """
    right = "def square(x):\n    return x * x\ndef gap(x, y):\n    return square(x) - y\n"
    both = "def square(x):\n    return None\ndef gap(x, y):\n    return square(x) + y\n"
    students = graded(course, rubric, right, both=both)
    assert slips(students, "gap") == {"both": ("hw.py", 4)}
    assert scores(students) == {"both": 1}


@pytest.mark.skipif(not find_interpreter("python2.7"), reason="Python 2.7 is missing")
def test_python_2(course):
    wrong = RIGHT.replace(">", ">=").replace("    return", "    print 'done', count\n    return")
    course.set(RUBRIC, {"hw.py": RIGHT})
    course.submit("sample", {"hw.py": wrong})
    assert slips(course.grade("--runtime", "python2.7")) == {"sample": ("hw.py", 4)}


def test_a_beginners_wrong_index_is_not_taken_for_python_2(course):
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        list_as_count=RIGHT.replace("in items", "in range(items)"),
        list_as_slice=RIGHT.replace("in items", "in items[:items]"),
        halved=RIGHT.replace("in items", "in items[: len(items) * 2 / 2]"),
    )
    assert [name for name, student in students.items() if student["review"]] == ["halved"]


def test_a_suite_that_an_edit_could_pass_by_luck_is_not_searched(course):
    rubric = """
    file: hw
    deductions: {slip: 0.4}
    questions:
      size: {points: 1, cases: 0, args: {items: "list[int]"}, examples: [{args: {items: [5, 2]}}]}
    """
    students = graded(
        course,
        rubric,
        "def size(items):\n    return len(items)",
        luck="def size(items):\n    return items[0]",
    )
    assert scores(students) == {"luck": 0}
