"""What is told about R files without R."""

import pytest

from grader.languages.r.outline import holds_only_functions, neighbours

FUNCTION = "f <- function(x) {\n  y <- x  # a ( in a comment\n  y\n}\n"


def test_a_file_of_functions_is_recognised():
    assert holds_only_functions([f"library(stats)\n{FUNCTION}", "g = function(x)\n{\n  ')'\n}"])


@pytest.mark.parametrize(
    "more",
    [FUNCTION, "k <- 1", "f(1)", "g <- function() 1; k <- 2", "g <- function() k <<- 1", "g <- function("],
)
def test_anything_more_is_left_to_r(more):
    assert not holds_only_functions([FUNCTION + more])


def test_a_function_comes_from_the_file_most_likely_meant():
    others = {
        "a.R": "f <- function() 0\ng <- function() 0\nh <- function() 0",
        "tools.R": "g <- function() h() + deeper()\nh <- function() 0\nunused <- function() 0",
        "far/h.R": "h <- \\() 1",
        "far/more.R": "deeper = function() 1",
    }
    found = neighbours("hw.R", ["f <- function() g()"], others)
    assert {name: found[name] for name in ("g", "h", "deeper")} == {
        "g": "tools.R",
        "h": "far/h.R",
        "deeper": "far/more.R",
    }
    assert "f" not in found
