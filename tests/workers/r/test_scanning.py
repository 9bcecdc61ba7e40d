"""Bans on loops and recursion, in functions and in the methods that a question's lines reach."""

import pytest

from grader.evaluation import bans
from grader.workers.runtime import Program

BANS = ["for", "while", "comprehension", "recursion"]
SLOW = "function(x) for (each in x) each"


def verdict(r, code, members=None):
    uses = r.names_used(Program({"hw.R": code.encode()}, "hw.R", members=members), "f")
    banned = bans.banned_run(uses, BANS)
    return banned.failure.headline.split(",")[0] if banned else "flag" * len(bans.doubts(uses, BANS))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("f <- function(x) { f <- sum(x); return(f) }", ""),
        ("f <- function(x) tapply(x, x, g)\ng <- function(x) base::sum(x)\nsapply(1:3, f)", ""),
        ("f <- function(x) sapply(x, abs)", "uses sapply to loop"),
        ("f <- function(x) if (x) Recall(x - 1)", "uses recursion"),
        ("f <- function(x) { go <- \\(n) if (n) go(n - 1); go(x) }", "uses recursion"),
        ("f <- function(x) g(x)\ng <- function(x) Reduce(f, x)", "uses recursion"),
        ("f <- function(x) UseMethod('f')\nf.node <- function(x) f(x$left)", "flag"),
    ],
)
def test_a_function(r, code, expected):
    assert verdict(r, code) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"f <- setRefClass('f', methods = list(slow = {SLOW}, quick = function(x) sum(x)))", ""),
        (f"f <- setRefClass('f', methods = list(slow = {SLOW}))\nf$methods(quick = \\(x) slow(x))", "uses a for loop"),
        (f"f <- function() {{ slow <- {SLOW}; list(slow = slow, quick = sum) }}", ""),
        (f"f <- function() {{ slow <- {SLOW}; list(quick = slow) }}", "uses a for loop"),
        ("f <- function() { self <- new.env(); self$quick <- function(x) self$quick(x); self }", "uses recursion"),
        (f"f <- function() structure(1, class = 'a')\npredict.a <- {SLOW}", "uses a for loop"),
        (f"f <- \\() structure(1, class = 'a')\ng <- \\() structure(1, class = 'b')\npredict.b <- {SLOW}", ""),
    ],
)  # fmt: skip
def test_only_the_methods_that_the_lines_reach(r, code, expected):
    assert verdict(r, code, ["new", "quick", "predict"]) == expected
