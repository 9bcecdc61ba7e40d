"""Whole programs: a command line, standard input and files in; what is printed and written out."""

import pytest

from tests.support import grader
from tests.tasks.support import feedback, graded, scores

SCALE = """
cases: 8
questions:
  scale:
    points: 4
    args: {k: 2..9, values: "list[float]"}
    program: scale.py --by {k}
    stdin: values
"""
RIGHT = """
import sys
k = int(sys.argv[2])
for line in sys.stdin.read().split():
    print("scaled:", k * float(line))
print("by", k)
"""
WITH_ARGPARSE = """
import argparse
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--by", type=int)
    k = parser.parse_args().by
    while True:
        try:
            line = input("Next number: ")
        except EOFError:
            break
        if line:
            print(f"scaled :   {k * float(line):.12e}", end="\\r\\n\\r\\n")
    print(f"by {k}.0", end="")
    return 0
if __name__ == "__main__":
    raise SystemExit(main())
"""


def test_arguments_and_standard_input(course):
    students = graded(
        course,
        SCALE + "submission: {printing: {penalty: 1}}",
        RIGHT,
        "scale.py",
        own_spacing=WITH_ARGPARSE,
        misnamed={"main.py": RIGHT},
        imports={"scale.py": "import absent, mine\n" + RIGHT, "mine.py": "open('C:/sample/data.txt')"},
        wrong_number=RIGHT.replace("k * float", "k + float"),
        wrong_word=RIGHT.replace('"by"', '"times"'),
        crashes=RIGHT + "1 / 0",
        complains=RIGHT + "sys.exit('no more')",
    )
    assert scores(students) == dict.fromkeys(students, 0) | {"own_spacing": 4, "misnamed": 4, "imports": 4}
    assert "python scale.py --by " in feedback(students, "wrong_word")
    assert "with this as its input:" in feedback(students, "wrong_word")
    assert ": expected 'by " in feedback(students, "wrong_word")
    assert "scale.py, line 6" in feedback(students, "crashes")
    assert "it ended with status 1. no more" in feedback(students, "complains")


FILES = """
cases: 6
questions:
  totals:
    points: 3
    args:
      sales: {file: in.csv, table: {shop: {values: [a, b, c]}, amount: int}}
    program: totals.py {sales} out.csv
    returns:
      table: {type: table, from: out.csv, up_to: order}
      rows: int
      status: {type: int, from: status}
"""
TOTALS = """
import collections, csv, sys
rows = list(csv.DictReader(open(sys.argv[1])))
totals = collections.Counter()
for row in rows:
    totals[row["shop"]] += int(row["amount"])
out = csv.writer(open(sys.argv[2], "w"))
out.writerows([("shop", "total"), *totals.items()])
print(len(rows))
sys.exit(len(rows) % 2)
"""
WITH_PANDAS = """
import sys, pandas as pd
t = pd.read_csv(sys.argv[1])
t.groupby("shop", as_index=False).agg(total=("amount", "sum"))[["total", "shop"]].to_csv(sys.argv[2], index=False)
print(float(len(t)))
exit(len(t) % 2)
"""


def test_files_tables_and_the_status(course):
    students = graded(
        course,
        FILES,
        TOTALS,
        "totals.py",
        pandas=WITH_PANDAS,
        wrong_table=TOTALS.replace("] +=", "] ="),
        handed_in={"totals.py": "print(1)", "out.csv": "shop,total\na,1"},
    )
    assert scores(students) == {"pandas": 3, "wrong_table": 2, "handed_in": 0}
    assert "table: expected:\n    shop  total" in feedback(students, "wrong_table")


def test_a_program_beside_the_one_file_with_bans_variants_and_mutants(course):
    rubric = (
        SCALE + "    ban: [for]\n    variants: [{solution: terse, credit: 0.5, note: Say by how much.}]\n"
    )
    rubric += "  double: {points: 1, args: {x: float}}\nfile: hw"
    mapped = RIGHT.replace(
        'for line in sys.stdin.read().split():\n    print("scaled:", k * float(line))', "LINES"
    )
    mapped = mapped.replace(
        "LINES", 'list(map(lambda line: print("scaled:", k * float(line)), sys.stdin.read().split()))'
    )
    terse = mapped.replace('print("by", k)', "")
    double = {"mine.py": "def double(x): return 2 * x"}
    reference = {"scale.py": mapped, "terse.py": terse, "hw.py": double["mine.py"]}
    work = {"right": mapped, "loops": RIGHT, "terse": terse}
    students = graded(
        course, rubric, reference, **{name: double | {"scale.py": code} for name, code in work.items()}
    )
    assert scores(students) == {"right": 5, "loops": 1, "terse": 3}
    ran = grader("verify", course.rubric, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0 and "scale: 5 of 5 mutants" in ran.out, ran.out


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("{k}", "{j}"), "there is no argument named j"),
        ((" --by {k}", ""), "the program never gets k"),
        (("scale.py", "python scale.py"), "start with the script itself"),
        (("stdin: values", "stdin: numbers"), "there is no argument named numbers"),
    ],
)
def test_what_is_refused(course, change, message):
    course.set(SCALE.replace(*change), {"scale.py": RIGHT})
    assert message in grader("cases", course.rubric, "scale").err


def test_a_folder_that_the_command_names_exists(course):
    rubric = """
    cases: 3
    questions:
      twice:
        points: 1
        args: {k: 1..99}
        program: twice.py {k} out/twice.txt
        returns: {twice: {type: int, from: out/twice.txt}}
    """
    right = "import sys\nprint(2 * int(sys.argv[1]), file=open(sys.argv[2], 'w'))"
    students = graded(course, rubric, right, "twice.py", right=right, wrong=right.replace("2 *", "3 *"))
    assert scores(students) == {"right": 1, "wrong": 0}
