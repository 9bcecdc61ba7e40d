"""However a script is arranged, a right function earns its marks and a wrong one does not."""

import pytest

from grader.workers.worker import Worker
from tests.intake.documents import knitr, notebook
from tests.workers.habits import feedback, grade_habits, outcomes

pytestmark = pytest.mark.usefixtures("r")

PLAIN = "centre <- function(x) ANSWER\n"
SCALED = "centre <- function(x) K * (ANSWER)\n"
CALLS_HELPER = "centre <- function(x) helper(x)\n"
HELPER = "ONE <- 1\nhelper <- function(x) {\n  ONE * (ANSWER)\n}\n"
CLUTTER = """rm(list = ls()); dev.off(); windows()
setwd("C:/Users/sample"); setwd(dirname(rstudioapi::getActiveDocumentContext()$path))
knitr::opts_chunk$set(echo = TRUE); library(here); library(corrplot)
repeat if (nzchar(readline("Name? "))) break
x <- sort(read.csv("absent.csv")$x)
quit()
"""
RIGHT = {"right": "x - mean(x)"}


def markdown(*chunks):
    return {"hw.Rmd": knitr(*(("r", code) for code in chunks))}


HABITS = {
    "clutter": CLUTTER + PLAIN + "centre <- centre(x)\nrm(list = ls())",
    "cleared": "K <- 1\n" + SCALED + "rm(list = ls())",
    "localpath": 'K <- scan("C:\\\\data\\\\one.txt") * read.table(file.choose())$V1 * '
    'scan(here::here("data", "one.txt"))\n' + SCALED,
    "draws": "library(corrplot)\ncentre <- function(x) {\n  quartz(); setwd('D:/'); png('D:/a.png'); plot(x)\n"
    "  dev.off(); corrplot(x); write.csv(x, '/sample/x.csv')\n  ANSWER\n}",
    "sourced": {"hw.R": 'source("C:\\\\work\\\\tools.R")\n' + CALLS_HELPER, "R/tools.R": CLUTTER + HELPER},
    "beside": {"hw.R": "ONE <- 7\n" + CALLS_HELPER, "tools.R": HELPER, "old.R": "mean <- function(x) 0"},
    "namesake": {"hw.R": "centre <- function(x) cumsum(x)", "cumsum.R": "cumsum <- function(x) ANSWER"},
    "reused": markdown("K <- 1\n" + SCALED, "K <- 10"),
    "true": markdown("centre <- function(x) if (isTRUE(T)) ANSWER", "T <- nrow(cars)"),
    "setup": markdown("K <- 0\nsetup <- function() K <<- K + 1\nsetup()", SCALED),
    "order": {"hw.ipynb": notebook("K <- 1", "K <- 5", SCALED, kernel="R", counts=[2, 1, 3])},
    "unseen": markdown(CLUTTER, "for (name in 'K') assign(name, 1)", SCALED, "rm(list = ls())"),
}


def test_no_habit_changes_a_mark(course):
    students = grade_habits(course, "r", "hw.R", HABITS, RIGHT | {"bug": "x + mean(x)"})
    assert outcomes(students) == {(habit, name): (4 * (name == "right"), []) for habit, name in students}
    for habit in HABITS:
        assert "expected" in feedback(students[habit, "bug"]), habit


def test_statements_that_end_the_worker_cost_only_themselves(course):
    scripts = {
        "ends": "while (TRUE) {}\nbase::quit()\nrepeat cat(strrep('x', 1e5))\nattach(list(K = 1))\n" + SCALED,
        "sourced": {"hw.R": "source('tools.R')\n" + SCALED, "tools.R": "Sys.sleep(99)\nattach(list(K = 1))"},
    }
    students = grade_habits(course, "r", "hw.R", scripts, RIGHT)
    assert outcomes(students) == dict.fromkeys(students, (4, []))
    assert "the whole file run, going past" in feedback(students["ends", "right"])


def test_a_lost_mark_has_its_true_cause(course):
    scripts = {
        "absent": "df <- read.csv('prices.csv')\ncentre <- function(x) df$k * (ANSWER)",
        "masked": markdown("df <- read.csv('prices.csv')\nK <- nrow(df)", SCALED),
        "unsaved": markdown("load('prices.RData')", SCALED),
        "misspelt": "library(corrplot)\ncentre <- function(x) x - meen(x)",
        "syntax": "centre <- function(x) x mean(x)",
        "slow": "settle <- function() repeat {}\nK <- settle()\n" + SCALED,
        "package": "library(absent)\ncentre <- function(x) demean(x)",
        "stale": markdown("K <- 2\nK <- absent::K", SCALED),
        "cluster": "centre <- function(x) {\n  parallel::makeCluster(1)\n  ANSWER\n}",
        "defunct": "centre <- function(x) {\n  default.stringsAsFactors()\n  ANSWER\n}",
        "twice": PLAIN + "centre <- function(x) x",
    }
    students = {name: each for (name, _), each in grade_habits(course, "r", "hw.R", scripts, RIGHT).items()}
    assert {student["questions"]["centre"]["score"] for student in students.values()} == {0}
    assert "prices.csv" in feedback(students["absent"])
    assert "prices.csv" in feedback(students["masked"])
    assert "prices.RData" in feedback(students["unsaved"])
    flags = {name: str(student["review"]) for name, student in students.items() if student["review"]}
    causes = {
        "slow": "stopped (hw.R, line 2)",
        "package": "loads absent",
        "stale": "loads absent",
        "cluster": "confinement refused",
        "defunct": "another version",
        "twice": "hw.R, line 1 and at hw.R, line 2",
    }
    assert flags.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in flags[name]


def test_no_way_of_loading_hides_a_banned_function(course):
    unseen = {
        "replaced": "centre <- function(x) x\nif (TRUE) " + PLAIN,
        "text": f"centre <- function(x) x\neval(parse(text = '{PLAIN}'))",
        "looped": {
            "hw.R": "helper <- function(x) x\nfor (f in 'a.R') source(f)\n" + CALLS_HELPER,
            "a.R": HELPER,
        },
        "failed": markdown("sort <- stop()", "centre <- function(x) x - mean(lapply(list(x), sort)[[1]])"),
    }
    seen = {habit: HABITS[habit] for habit in ("sourced", "beside", "unseen")}
    seen["later"] = markdown(PLAIN, "centre(1)", "sort <- function(x) 0")
    seen["earlier"] = markdown(PLAIN, "centre <- function(x) x")
    students = grade_habits(course, "r", "hw.R", unseen | seen, {"banned": "x - mean(sort(x))"})
    for (habit, _), (score, flags) in outcomes(students).items():
        assert score == 0 or (habit in unseen and "could hide" in str(flags)), habit


def test_a_banned_function_that_no_longer_counts_costs_nothing(course):
    scripts = {"redone": "centre <- function(x) sort(x)\n" + PLAIN + "centre <- centre(sort(1:3))"}
    assert outcomes(grade_habits(course, "r", "hw.R", scripts, RIGHT)) == {("redone", "right"): (4, [])}


@pytest.mark.parametrize("answer", ["x + mean(x)", "x - meen(x)", "repeat {}"])
def test_a_plain_mistake_is_loaded_in_no_other_way(course, monkeypatch, answer):
    requests = []
    request = Worker.request

    def noted(worker, operation, body):
        if worker.runtime.name == "r":
            requests.append((operation, body["way"]))
        return request(worker, operation, body)

    monkeypatch.setattr(Worker, "request", noted)
    grade_habits(course, "r", "hw.R", {"plain": "library(stats)\n" + PLAIN}, {"wrong": answer})
    assert set(requests) == {("scan", "whole"), ("load", "whole")}


PROJECT = """
runtimes: [r]
cases: 4
provide: [data, lib]
questions:
  twice: {points: 1, call: R.twice.twice, args: {x: float}, returns: float}
  four: {points: 2, call: R.four.four, args: {x: float}, returns: float, uses: [twice]}
"""


def test_functions_in_files_beside_each_other_and_provided_folders(course):
    right = {
        "R/twice.R": "twice <- function(x) times(x, scan('data/n.txt'))",
        "R/four.R": "four <- function(x) twice(twice(x))",
    }
    provided = {"data/n.txt": "2\n", "lib/util.R": "times <- function(x, n) x * n"}
    course.set(PROJECT, right | provided)
    failing = {"R/twice.R": "twice <- function(x) {\n  stop('no')\n}"}
    course.submit("right", right)
    course.submit(
        "sourced", right | {"R/four.R": "source('twice.R')\nsource('../lib/util.R')\n" + right["R/four.R"]}
    )
    course.submit("followed", right | failing)
    course.submit("own", right | {"R/four.R": "twice <- function(x) x\nfour <- function(x) 4 * twice(x)"})
    students = course.grade()
    scores = {name: student["score"] for name, student in students.items()}
    assert scores == {"right": 3, "sourced": 3, "followed": 2, "own": 3}
    assert not any(student["review"] for student in students.values())
