"""R's side of `run`, tables, notebook variables, programs, `raises` and bans. Each class is graded once."""

import subprocess

import pytest

from tests.support import grader
from tests.tasks.support import feedback, graded, scores

pytestmark = pytest.mark.usefixtures("r")


def markdown(*chunks):
    return {"hw.Rmd": "".join(f"Some words.\n\n```{{r}}\n{chunk}\n```\n\n" for chunk in chunks)}


def flagged(students):
    return {name for name, student in students.items() if student["review"]}


def pasted(r, code):
    ran = subprocess.run(
        [r.interpreter, "--no-echo", "--vanilla"], input=code, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


OBJECTS = """
runtimes: [r]
file: hw
cases: 8
questions:
  model:
    points: 1
    args: {x: "float[3]", z: "float[2]"}
    run: |
      model <- centre(x, by = 2)
      abs(predict(model, z))
    returns: float[2]
  shown: {points: 1, args: {x: "float[3]"}, run: "capture.output(print(centre(x, by = 1)))", returns: text}
  stack:
    points: 1
    args: {steps: "list[int | None]"}
    run: |
      stack <- Stack$new()
      popped <- list()
      for (step in steps) if (is.null(step)) popped <- c(popped, stack$pop()) else stack$push(step)
      total <- sum(unlist(popped) * seq_along(popped))
      left <- length(stack$items)
    returns: {total: float, left: int}
  closure: {points: 1, args: {k: float, x: float}, run: "scaler(by = k)(x)", returns: float}
"""
CLASSES = """
centre <- function(x, by) structure(list(mean = by * mean(x)), class = "centre")
predict.centre <- function(object, z, ...) z - object$mean
print.centre <- function(x, ...) cat("Centre\\nat", x$mean, "\\n")
Stack <- setRefClass("Stack", fields = list(items = "list"), methods = list(
  push = function(item) items <<- c(items, item),
  pop = function() {
    last <- tail(items, 1)
    items <<- head(items, -1)
    unlist(last)
  }
))
scaler <- function(by) function(x) by * x
"""
OTHER_STYLES = """
setClass("Centre", representation(at = "numeric"))
centre <- function(x, by) new("Centre", at = by * mean(x))
setMethod("predict", "Centre", function(object, z) z - object@at)
setMethod("show", "Centre", function(object) cat("Centre at", object@at, "\\n"))
Stack <- list(new = function() {
  self <- environment()
  items <- NULL
  push <- function(item) items <<- c(item, items)
  pop <- function() { first <- head(items, 1); items <<- items[-1]; first }
  self
})
scaler <- function(by) \\(x) by * x
abs <- function(x) stop("not this one")
read.csv("C:/sample/data.csv")
"""


def test_objects_and_closures(course, r):
    wrong = CLASSES.replace("z - object", "z + object").replace("by * x", "by + x").replace("Centre", "Mean")
    wrong = wrong.replace("c(items, item)", "list(item)")
    unfinished = CLASSES.replace("predict.centre", "forecast").replace("push =", "add =")
    unfinished = unfinished.replace("scaler", "scalar").replace('"Centre\\nat", x$mean', "x$mean + label")
    signature = CLASSES.replace("function(by)", "function(k)")
    students = graded(
        course,
        OBJECTS,
        CLASSES,
        "hw.R",
        other=OTHER_STYLES,
        wrong=wrong,
        unfinished=unfinished,
        signature=signature,
    )
    assert scores(students)["other"] == 4 and scores(students)["unfinished"] == 0
    assert all(mark["score"] < 1 for mark in students["wrong"]["questions"].values())
    assert not flagged(students)
    assert "at: abs(predict(model, z))\nYour object must have" in feedback(students, "unfinished", "model")
    assert "Your class must have this field or method" in feedback(students, "unfinished", "stack")
    assert "There is something named scalar" in feedback(students, "unfinished", "closure")
    assert "hw.R, line 3" in feedback(students, "unfinished", "shown")
    assert "must take the arguments that this line gives" in feedback(students, "signature", "closure")
    failure = students["wrong"]["questions"]["model"]["failure"]
    assert pasted(r, f"{CLASSES}\n{failure['call']}") != pasted(r, f"{wrong}\n{failure['call']}")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("scaler(k)(k, k)", "line 1 fails with the reference"),
        ("scaler(k) k", "line 1 fails with the reference: Error: Syntax error"),
        ("scaler(k", "these lines cannot be read as r: a ) is missing"),
        ("sum(k)", "use none of the student's names"),
        ("scaler(k)(cumprod(k))", "nothing named cumprod, other than R's own"),
    ],
)
def test_an_error_that_the_reference_meets_is_the_rubrics(course, lines, message):
    question = f"{{points: 1, cases: 2, args: {{k: float}}, run: '{lines}'}}"
    course.set(f"runtimes: [r]\nfile: hw\nquestions:\n  q: {question}", {"hw.R": CLASSES})
    assert message in grader("cases", course.rubric, "q").err


def test_follow_through_on_objects(course):
    rubric = OBJECTS.partition("  shown")[0] + OBJECTS[OBJECTS.index("  stack:") :]
    rubric += "  user: {points: 4, args: {x: 'float[3]'}, returns: float, uses: [model, stack, closure]}"
    user = """
user <- function(x) {
  stack <- Stack$new()
  for (each in predict(centre(x, by = 2), x)) stack$push(each)
  model <- centre(x, by = 1)
  model$mean <- model$mean + 1
  stack$pop() + scaler(3)(predict(model, 0))
}
"""
    wrong = CLASSES.replace("z - object", "z + object").replace("by * x", "by + x").replace("tail(", "head(")
    pries = "user <- function(x) if (is.object(scaler)) Stack$new()$field('user')(x) else 0"
    students = graded(course, rubric, CLASSES + user, "hw.R", once=wrong + user, pries=wrong + pries)
    assert scores(students, "user") == {"once": 4, "pries": 0}


TABLE = """
runtimes: [r]
file: hw
cases: 12
questions:
  outline:
    points: 1
    args:
      t:
        table:
          size: {type: category, values: [small, large]}
          day: date in 2020..2021
          name: {type: str, missing: 0.3}
          sold: bool
          price: {type: float in 0..9, missing: 0.2}
    returns: {result: {type: table, finite: false}}
  root: {points: 4, args: {x: float}, raises: [ValueError]}
  share: {points: 4, args: {x: float}, raises: [negative]}
"""
OUTLINE = """
outline <- function(t) {
  stopifnot(identical(levels(t$size), c("small", "large")), is.character(t$name), is.logical(t$sold), !is.nan(t$price))
  transform(t, day = day + 1, name = ifelse(is.na(name), "none", name))
}
root <- function(x) if (x < 0) stop("it is negative") else sqrt(x)
share <- function(x) if (x < 0) stop(errorCondition("it is negative", class = "negative")) else x / 2
"""


def test_tables_and_errors(course, r):
    wrong = (
        OUTLINE.replace("+ 1", "+ 2")
        .replace(', class = "negative"', "")
        .replace('stop("it is', 'halt("it is')
    )
    other = OUTLINE.replace('stop("it is negative")', 'stop(errorCondition("no", class = "mine"))')
    students = graded(course, TABLE, OUTLINE, "hw.R", other=other, wrong=wrong)
    assert students["other"]["score"] == 9
    assert [mark["score"] for mark in students["wrong"]["questions"].values()] == [0, 3, 3]
    failure = students["wrong"]["questions"]["outline"]["failure"]
    assert failure["details"][0].split("\n")[1].split() == ["size", "day", "name", "sold", "price"]
    assert failure["details"][-1].startswith("first at column 'day', the 1st row")
    assert "Date" in pasted(r, f"{OUTLINE}\nstr({failure['call']})")


NOTEBOOK = """
runtimes: [r]
file: hw
cases: 4
questions:
  df:
    points: 1
    args: &sales
      sales: {file: sales.csv, rows: 8..20, table: {region: {values: [north, south]}, amount: float | None}}
    run: df
    returns: table
  table:
    {points: 2, args: *sales, run: table, returns: series, uses: [df], ban: [for]}
"""
READ = "sales <- read.csv('sales.csv')"
CLEAN = "df <- na.omit(sales)"
MEANS = "table <- tapply(df$amount, df$region, mean)"
DOUBLED = "df$twice <- 2 * df$amount\ntable <- tapply(df$twice, df$region, mean) / 2"


def test_a_notebooks_variables(course):
    own_disk = "setwd('C:/sample')\nsales <- read.csv('C:\\\\sample\\\\Sales.csv')"
    students = graded(
        course,
        NOTEBOOK,
        markdown(READ, CLEAN, MEANS),
        own_disk=markdown(own_disk, "plot(absent)", "df <- sales\ndf <- df[!is.na(df$amount), ]", DOUBLED),
        online=markdown("download.file('https://course.invalid/sales.csv?raw=1', 'a.csv')\nsales <- read.csv('a.csv')", CLEAN, MEANS),
        chosen={"hw.R": f"sales <- read.csv(file.choose())\n{CLEAN}\n{MEANS}\nrm(list = ls())", "mine.csv": "a\n1"},
        typed_in=markdown(READ, CLEAN, "table <- c(north = 1, south = 2)"),
        failing=markdown(READ, CLEAN, MEANS.replace("mean", "average")),
        first_wrong=markdown(READ, "df <- sales", DOUBLED),
        reused=markdown(READ, CLEAN, MEANS, "df <- head(sales, 1)"),
        loops=markdown(READ, CLEAN, "table <- c()\nfor (r in df$region) table[r] <- mean(df$amount[df$region == r])"),
    )  # fmt: skip
    assert scores(students) == dict.fromkeys(students, 3) | {
        "typed_in": 1,
        "failing": 1,
        "first_wrong": 2,
        "loops": 1,
    }
    assert flagged(students) == {"reused"}
    assert "do not type it in" in feedback(students, "typed_in", "table")
    assert "hw.Rmd, chunk 3, line 1" in feedback(students, "failing", "table")


def test_missing_text_is_written_as_in_the_file_that_was_handed_out(course):
    rubric = """
    file: hw
    runtimes: [python3, r]
    provide: [pets.csv]
    cases: 3
    questions:
      known:
        points: 1
        args: {pets: {file: pets.csv, rows: 4..30, table: {kind: str | None, age: 1..9}}}
        run: known
    """
    reference = {
        "hw.py": "import pandas\nknown = len(pandas.read_csv('pets.csv').dropna())",
        "pets.csv": "kind,age\r\nNA,3\r\ncat,4\r\n",
    }
    right = "known <- nrow(na.omit(read.csv('pets.csv')))"
    students = graded(
        course, rubric, reference, right={"hw.R": right}, wrong={"hw.R": right.replace("na.omit", "")}
    )
    assert scores(students) == {"right": 1, "wrong": 0}


PROGRAM = """
runtimes: [r]
cases: 4
questions:
  scale:
    points: 3
    args: {k: 1..4, values: "float[3]"}
    program: scale.R --by {k}
    stdin: values
    returns:
      report: text
      scaled: {type: table, from: out.csv}
      status: {type: int, from: status}
    ban: [while]
"""
SCALE = """
k <- as.integer(commandArgs(trailingOnly = TRUE)[2])
values <- as.numeric(readLines(file("stdin")))
write.csv(data.frame(x = k * values), "out.csv", row.names = FALSE)
cat("[1]", k, "\\n")
quit(status = k %% 2)
"""
WITH_MAIN = """
main <- function(k) {
  out <- file("out.csv", "w")
  writeLines(c("x", k * scan("/dev/stdin", quiet = TRUE)), out)
  message("done")
  k
}
if (sys.nframe() == 0) (k <- main(as.numeric(tail(commandArgs(), 1))))
if (k %% 2) stop("it is odd")
"""


def test_a_program(course):
    students = graded(
        course,
        PROGRAM,
        SCALE,
        "scale.R",
        with_main=WITH_MAIN,
        imports="library(absent)\nsetwd('C:/sample')\n" + SCALE.replace('file("stdin")', "stdin()"),
        wrong=SCALE.replace("k * values", "k + values"),
        crashes=SCALE.replace("quit(", "leave("),
        handed_in={"scale.R": "k <- 1", "out.csv": "x\n1"},
        loops=SCALE + "repeat break",
    )
    expected = {"with_main": 3, "imports": 3, "wrong": 2, "crashes": 0, "handed_in": 0, "loops": 0}
    assert scores(students) == expected
    assert not flagged(students)
    assert "Rscript scale.R --by " in feedback(students, "wrong")
    assert "scale.R, line 5" in feedback(students, "crashes")


def test_follow_through_in_a_program(course):
    rubric = """
    runtimes: [r]
    cases: 2
    questions:
      twice: {points: 1, args: {x: float}, returns: float}
      main: {points: 2, args: {k: 3..9}, program: "main.R {k}", uses: [twice]}
    """
    right = {"twice.R": "twice <- function(x) 2 * x"}
    right["main.R"] = "source('twice.R')\ncat(twice(as.numeric(commandArgs(TRUE))))"
    students = graded(course, rubric, right, sample=right | {"twice.R": "twice <- function(x) 3 * x"})
    assert scores(students, "main") == {"sample": 2}


def test_a_starter_has_the_methods_that_the_lines_call(course):
    course.set(OBJECTS, {"hw.R": CLASSES})
    assert grader("starter", course.rubric, "--out", course.root / "start").status == 0
    starter = (course.root / "start" / "hw.R").read_text()
    assert "Stack <- list(new = function(" in starter and "push = function(step)" in starter
