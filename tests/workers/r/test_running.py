"""Errors, limits, confinement and the rest of the runtime interface."""

import os

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.confinement.linux import Landlock
from grader.errors import GraderError
from grader.marks.findings import Place
from grader.rubric.model import Limits
from grader.values.wire import Provided
from grader.workers.r import errors
from grader.workers.r.runtime import R
from grader.workers.runtime import Cause, Fault, Program, Source

FAULTY = """\
helper <- function(X) {
  for (i in 1:2) X <- X + 1
  X[5, 5]
}
f <- function() {
  X <- diag(2)
  helper(X)
}
short <- function() solve(matrix(0))
deep <- function() deep()
"""


def lines(fault):
    return [(place.line, place.function) for place in fault.trace]


def test_errors_give_the_students_lines(load):
    program = load(FAULTY)
    for _ in range(4):  # R compiles a function after its first calls
        fault = program("f").fault
        assert fault.message == "Error in X[5, 5]: subscript out of bounds"
        assert lines(fault) == [(7, "f"), (3, "helper")]
    assert lines(program("short").fault) == [(9, "short")]
    assert program("deep").fault.hint == "Does the recursion ever stop?"
    assert "named short" in program("shrot").fault.hint


def test_a_whole_file_fails_at_its_line(load):
    assert lines(load("x <- 1\nstop('no')").loading.fault) == [(2, "")]
    fault = load("x <- 1\n\ny <- 2 3\n").loading.fault
    assert (fault.message, lines(fault)) == ("Syntax error: unexpected numeric constant", [(3, "")])


def test_variables_are_set_before_a_whole_run(load):
    code = "install.packages('x')\nplot(1:3)\nif (!exists('quiet')) stop('loud')"
    assert not load(code, variables={"quiet": True}).loading.fault
    assert "loud" in load(code, variables={}).loading.fault.message


def test_redefining_base_r_does_not_reach_the_driver(load):
    names = "c t length list lapply is.null names file writeBin eval"
    code = "".join(f"{name} <- function(...) stop('mine')\n" for name in names.split())
    code += "f <- function(x) { closeAllConnections(); x + 1 }"
    assert load(code).value("f", 1) == load(code, definitions=["f"]).value("f", 1) == 2


def test_printing_is_captured_with_its_lines(load):
    program = load("f <- function(x) {\n  cat('é\\n')\n  message('aside')\n  print(x)\n}\ng <- function() 1")
    outcome = program("f", 2)
    assert (outcome.value, outcome.printed) == (2, "é\n[1] 2\n")
    assert [place.line for place in outcome.printers] == [2, 4]
    assert program("g").printed == ""


@pytest.mark.parametrize(
    ("body", "verdict", "message"),
    [
        ("repeat try(1)", "timeout", "endless loop"),
        ("numeric(1e9)", "memory", "MB of memory"),
        ("repeat cat(strrep('x', 1e5))", "error", "printed more than"),
        ("quit()", "error", "exited"),
    ],
)
def test_limits(load, body, verdict, message):
    fault = load(f"f <- function() {body}", limits=Limits(cpu=0.7))("f").fault
    assert fault.verdict == verdict
    assert message in fault.message


def test_code_is_confined_to_its_folder(load, r, tmp_path):
    if not isinstance(r.launcher, Landlock):
        pytest.skip("this kernel has no Landlock")
    (secret := tmp_path / "secret").write_text("42\n")
    program = load("read <- function(path) readLines(path)\nwrite <- function(path) writeLines('1', path)")
    assert program("read", str(secret)).fault
    assert program("write", str(secret)).fault
    assert not program("write", "scratch").fault
    assert program.value("read", "scratch") == "1"


def test_seeds_repeat_and_salt_changes_a_fixed_seed(load):
    program = load("f <- function() runif(1)\nfixed <- function() { set.seed(1); runif(1) }")
    assert program.value("f", seeds=[2**32 - 1]) == program.value("f", seeds=[2**32 - 1])
    assert program.value("f", seeds=[1]) != program.value("f", seeds=[2])
    assert program.value("fixed", seeds=[5]) == pytest.approx(0.2655087)
    assert program.value("fixed", seeds=[5], salt=True) != pytest.approx(0.2655087)


@pytest.mark.parametrize("definitions", [None, ["f", "g"]])
def test_the_grader_can_answer_for_a_function(load, definitions):
    def answer(question, arguments, named):
        return "value", arguments[0] * named["by"] if question == "first" else None

    code = "g <- function(x, by) 0\nf <- function(x) g(x, by = 3) + 1"
    assert load(code, ask=[("first", "work", "g")], answer=answer, definitions=definitions).value("f", 2) == 7


def test_provided_functions(load):
    provided = {"tools.R": "twice <- function(x) 2 * median(x)"}
    program = load("f <- function(map) list(map(2) + twice(1), map)", others=provided, provided=["tools.R"])
    total, function = program.value("f", Provided("tools.twice"))
    assert (total, function.name) == (6, "tools.twice")


def test_a_promised_package_that_is_absent_is_our_fault(load):
    code = """
    library(promisedButAbsent)
    f <- function() from_it()
    g <- function() neverPromised::h()
    forged <- function() stop("there is no package called 'rpart'")
    """
    program = load(code, definitions=["f", "g"])
    assert program("f").fault.verdict == "ungraded"
    assert (program("g").fault.verdict, "neverPromised" in program("g").fault.review) == ("error", True)
    assert program("forged").fault.verdict == "error"


def test_names_used_follow_helpers_and_packages(r):
    code = b"""library(splines)
    helper <- function(X, sort) {
      solve(X) + sort + X$order
    }
    unused <- function(x) rev(x)
    f <- function(X) do.call("qr", list(helper(bs(X), stats::median)))
    """
    used = {name: place.line for name, place in r.names_used(Program({"a.R": code}, "a.R"), "f")}
    assert used["solve"] == 3
    assert {"qr", "bs", "splines", "splines::bs", "stats::median"} <= used.keys()
    assert not {"rev", "sort", "order", "helper", "X"} & used.keys()


def test_body_ignores_functions_comments_and_spacing(r):
    assert r.body("library(x)\nf <- function() 1\nx<-c(1,\n 2) # note") == ["x <- c(1, 2)"]


def test_a_starter_loads_and_says_that_it_is_unwritten(load, r):
    program = load(r.language.starter("f", ["in", "k"], ["a", "b"], ["A note."]))
    assert "not been written" in program("f", 1, 2).fault.hint


def test_conda_packages():
    assert R.conda_packages(["MASS", "stats", "rpart"]) == ["r-base", "r-mass", "r-rpart"]


@pytest.mark.skipif(os.name != "posix", reason="needs /bin/true")
def test_another_program_is_not_taken_for_r():
    with pytest.raises(GraderError, match="does not work as R"):
        R("true", [], confining_launcher()).inspect()


def test_parallel_code_runs_on_one_core(load):
    code = "library(parallel)\nf <- function() unlist(mclapply(1:3, sqrt, mc.cores = detectCores() + 1))[1]"
    assert load(code).value("f") == 1


@pytest.mark.parametrize(
    ("version", "cause"), [("R version 4.0.5", Cause.VERSION), ("R version 4.5.1", Cause.OWN)]
)
def test_newer_syntax_is_blamed_only_on_an_older_r(version, cause):
    fault = Fault("error", "Syntax error: unexpected '>'", [Place("a.R", 1, "", "x |> sum()")])
    fault = errors.explain(fault, Source({}, {}, {}), errors.Setting("R", version, []))
    assert (fault.cause, "R 4.1 or later" in fault.review) == (cause, cause is Cause.VERSION)
