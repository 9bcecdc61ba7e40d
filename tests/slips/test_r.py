"""Slips in R, through `grader grade`."""

import pytest

from grader.workers.catalogue import find_interpreter
from tests.slips.test_python import slips
from tests.tasks.support import graded, scores

pytestmark = pytest.mark.skipif(not find_interpreter("r"), reason="R is missing: grader runtime install r")

RUBRIC = """
file: hw
runtimes: [r]
cases: 20
seed: 1
deductions: {slip: 0.4}
limits: {cpu: 1}
questions:
  above:
    points: 10
    sizes: {n: 1..6}
    args: {items: "int[n] in 0..5", limit: 1..4}
    returns: int
"""
RIGHT = """\
above <- function(items, limit) {
  count <- 0
  for (item in items) {
    if (item > limit) {
      count <- count + 1
    }
  }
  return(count)
}
"""
WITH_WHILE = """\
above <- function(items, limit) {
  count <- 0
  at <- 1
  while (at <= length(items)) {
    if (items[at] > limit) {
      count <- count + 1
    }
    at <- at + 1
  }
  count
}
"""


def test_each_sort_of_slip_gets_its_line_and_its_credit(course):
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        "hw.R",
        comparison=RIGHT.replace(">", ">="),
        early_return=RIGHT.replace("  }\n  return(count)", "    return(count)\n  }"),
        no_result=RIGHT.replace("  return(count)\n", ""),
        syntax=RIGHT.replace("item > limit", "limit + 1 =< item"),
        misnamed=RIGHT.replace("above", "abvoe"),
        two=RIGHT.replace(">", ">=").replace("return(count)", "cat(count)"),
        beside_broken_code="other <- function(x) {\n  (x\n" + RIGHT.replace(">", "<"),
        document={"hw.Rmd": f"```{{r}}\nabsent()\n```\n\n```{{r}}\n{RIGHT.replace('>', '<')}```\n"},
        sourced={
            "hw.R": 'source("tools.R")\nabove <- function(items, limit) sum(beats(items, limit))',
            "tools.R": "beats <- function(item, limit) item >= limit",
        },
        neighbour={
            "hw.R": "above <- function(items, limit) sum(beats(items, limit))",
            "tools.R": "beats <- function(a, b) gap(a, b) > 0\ngap <- function(a, b) a + b",
        },
        global_constant="START <- 1\n" + RIGHT.replace("<- 0", "<- START") + "absent()",
    )
    assert slips(students) == {
        "comparison": ("hw.R", 4),
        "early_return": ("hw.R", 7),
        "no_result": ("hw.R", 7),
        "syntax": ("hw.R", 4),
        "misnamed": ("hw.R", 1),
        "two": ("hw.R", 4, 8),
        "beside_broken_code": ("hw.R", 6),
        "document": ("hw.Rmd, chunk 2", 4),
        "sourced": ("tools.R", 1),
        "neighbour": ("tools.R", 2),
        "global_constant": ("hw.R", 1),
    }
    assert set(scores(students).values()) == {6}


def test_endless_loops_are_stopped_in_the_work_and_among_its_edits(course):
    stuck = WITH_WHILE.replace("    }\n    at <- at + 1", "      at <- at + 1\n    }")
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        "hw.R",
        endless=stuck,
        already_compiled=stuck + "for (round in 1:3) above(5, 1)\n",
        among_edits=WITH_WHILE.replace("items[at] >", "at >"),
    )
    assert slips(students) == {
        "endless": ("hw.R", 7),
        "already_compiled": ("hw.R", 7),
        "among_edits": ("hw.R", 5),
    }


def test_no_stub_or_constant_is_mended_and_no_edit_breaks_a_ban(course):
    rubric = """
    file: hw
    runtimes: [r]
    cases: 20
    deductions: {slip: 0.4}
    questions:
      largest: {points: 1, sizes: {n: 2..6}, args: {items: "int[n]"}, returns: int, ban: [max, which.max]}
    """
    right = "largest <- function(items) sort(items, decreasing = TRUE)[1]"
    students = graded(
        course,
        rubric,
        right,
        "hw.R",
        stub='largest <- function(items) stop("not written yet")',
        constant="largest <- function(items) 1 + 2",
        identity="largest <- function(items) {\n  result <- items\n  return(result)\n}",
        placeholder="largest <- function(items) numeric(length(items))",
        would_be_banned="largest <- function(items) min(items)",
        wrong_end=right.replace("TRUE", "FALSE"),
    )
    assert {name: score for name, score in scores(students).items() if score} == {"wrong_end": 0.6}


S3 = """\
account <- function(start) structure(list(total = start), class = "account")
spend <- function(x, amount) UseMethod("spend")
spend.account <- function(x, amount) x$total - amount
"""
S4 = """\
account <- function(start) new("Account", total = start)
setClass("Account", representation(total = "numeric"))
setGeneric("spend", function(x, amount) standardGeneric("spend"))
setMethod("spend", "Account", function(x, amount) amount - x@total)
"""
REFERENCE_CLASS = """\
account <- function(start) Account$new(total = start)
spend <- function(x, amount) x$take(amount)
Account <- setRefClass("Account", fields = list(total = "numeric"), methods = list(
  take = function(amount) {
    total <<- total + amount
    total
  }
))
"""


def test_a_slip_in_a_method(course):
    rubric = """
    file: hw
    runtimes: [r]
    cases: 10
    questions:
      left:
        points: 1
        args: {start: float, amount: float}
        run: spend(account(start), amount)
    """
    students = graded(
        course, rubric, S3, "hw.R", s3=S3.replace("- amount", "+ amount"), s4=S4, with_fields=REFERENCE_CLASS
    )
    assert slips(students) == {"s3": ("hw.R", 3), "s4": ("hw.R", 4), "with_fields": ("hw.R", 5)}


def test_a_slip_in_a_program_and_in_a_scripts_variable(course):
    rubric = """
    runtimes: [r]
    cases: 3
    seed: 1
    questions:
      total:
        points: 1
        file: report
        args: {sales: {file: sales.csv, table: {amount: float}}}
        run: total
      more: {points: 1, args: {k: 3..99}, program: "more.R {k}"}
    """
    right = {
        "report.R": "sales <- read.csv('sales.csv')\ntotal <- sum(sales$amount)\n",
        "more.R": "k <- as.numeric(commandArgs(TRUE))\ncat(k + 5)\n",
    }
    wrong = {
        "report.R": right["report.R"].replace("sum", "mean"),
        "more.R": right["more.R"].replace("+", "-"),
    }
    students = graded(course, rubric, right, wrong=wrong)
    assert slips(students, "total") == {"wrong": ("report.R", 2)}
    assert slips(students, "more") == {"wrong": ("more.R", 2)}
