"""Taking the functions from an analysis without running it."""

import json

import pytest

from grader.values.other import without_lone_names

# Each gives f(1) == 6. The analysis would end the process if it ran.
SCRIPTS = {
    "clutter": """
rm(list = ls()); setwd("C:/Users/sample")
install.packages("skimr"); library(skimr)
if (!require(absent)) install.packages("absent")
musk <- read.csv("https://example.invalid/Musk1.csv")
plot(musk); base::quit()
f <- function(x) x + 5""",
    "constants": """
A <- 1; B <- A * 2; A <- 3
TABLE <- c(); for (i in 1:2) TABLE[i] <- i
4 -> C; assign("E", 0); names(C) <- "c"
f <- function(x, c = C) A + B + TABLE[x] + c - 4 + E""",
    "own names": """
x <- base::quit(); total <- base::quit(); y <- base::quit(); i <- base::quit()
f <- function(x) {
  total <- 0
  for (i in 1:3) total <- total + i
  total * nrow(model.frame(y ~ ., data.frame(y = x, z = 2)))
}""",
    "variables named like functions": """
c <- base::quit(); dist <- dist(base::quit()); gamma <- 2
f <- function(x) c(dist(c(x, 4))) * gamma""",
    "a function overwritten by its result": """
f <- function(x) x + 5
f <- f(base::quit())
for (i in 1:2) f <- base::quit()
f <- c(f, 1)""",
    "a wrapped function": "f <- function(x) x\nf <- function(x) x + 5\ng <- f\nf <- Vectorize(f)",
    "an alias": "mine = function(x) x + 5\nf <- mine",
    "a closure": "adder <- function(n) function(x) x + n\nf <- adder(5)",
    "a helper by name": "f <- function(x) do.call('later', list(x))\n`later` <- \\(x) x + 5",
    "a method": "size.box <- function(x) 6\nsize <- function(x) UseMethod('size')\n"
    "f <- function(x) size(structure(x, class = 'box'))",
    "a constant used as a loop's variable": "k <- 5\nf <- function(x) x + k\nfor (k in 1:9) base::quit()",
    "a constant whose update fails": "k <- 5\nk <- nrow(read.csv('absent.csv'))\nf <- function(x) x + k",
    "a counter": "n <- 4\nf <- function(x) { n <<- n + 1; x + n }",
    "libraries in a block": """
suppressMessages({ library(absent); library("splines"); base::quit() })
f <- function(x) ncol(bs(1:9, df = 6))""",
    "computed libraries": """
wanted <- c("absent", "splines")
invisible(lapply(wanted, library, character.only = TRUE))
f <- function(x) ncol(bs(1:9, df = 6))""",
    "syntax errors elsewhere": """
this is prose
unclosed <- function(x) {
y <- (x
f <- function(x) {
y <- x +
5
if (y > 0) y
else 0
}
path <- "C:\\Users"
}""",
    "a very long sum": "z <- " + " + ".join(["a"] * 1500) + "\nf <- function(x) x + 5",
    "odd statements": "NULL\n{}\nlibrary(,)\nsource()\nfoo() <- 2\nassign(a, 2)\n'f' <- function(x) x + 5",
    "a constant that R has too": "pi <- round(pi)\nT <- nrow(absent)\nf <- function(x) 2 * pi * T",
    "changes in place": """
store <- new.env(); assign("a", 2, envir = store)
set_up <- function() k <<- k + 2
k <- 1; set_up()
f <- function(x) store$a * k""",
    "empty arguments": "M <- diag(6)\nM[, 1] <- 1\nf <- function(x, unused) sum(M[, x])",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_only_what_a_function_needs_is_run(load, name):
    value = load(SCRIPTS[name], definitions=["f"]).value("f", 1)
    assert without_lone_names(value) == 6


def test_a_sourced_file_is_read_the_same_way(load):
    others = {"helpers.R": "base::quit()\nhelp <- function(x) {\n  stop('here')\n}\nsource('helpers.R')"}
    fault = load("source('./helpers.R')\nf <- function() help(1)", others=others, definitions=["f"])(
        "f"
    ).fault
    assert [(place.file, place.line) for place in fault.trace] == [("work.R", 2), ("helpers.R", 3)]


def test_a_failed_constant_is_blamed_for_each_call(load):
    program = load("K <- log('a')\nf <- function() {\n  K\n}\ng <- function() 1", definitions=["f", "g"])
    for _ in range(2):
        fault = program("f").fault
        assert "non-numeric" in fault.message
        assert [place.line for place in fault.trace] == [3, 1]
    assert program.value("g") == 1


def test_a_broken_function_is_a_load_error_of_its_own(load):
    program = load("g <- function() 1\nf <- function(x) {\n  x y\n}\n", definitions=["f", "g"])
    fault = program("f", 1).fault
    assert (fault.loading, fault.message, fault.trace[-1].line) == (
        True,
        "Syntax error: unexpected symbol",
        3,
    )
    assert program.value("g") == 1


def test_errors_name_the_chunk(load):
    text = (
        "Prose\n```{r setup}\nquit()\n```\n```{r steps, echo=FALSE}\nf <- function() {\n  stop('no')\n}\n```"
    )
    (place,) = load(text, entry="work.Rmd", definitions=["f"])("f").fault.trace
    assert (place.file, place.line, place.text) == ("work.Rmd, chunk 2 (steps)", 2, "stop('no')")


def test_errors_name_the_cell(load):
    cells = [{"cell_type": "code", "source": code} for code in ["oops(", "\nf <- function() log('a')"]]
    text = json.dumps({"cells": cells, "metadata": {"kernelspec": {"name": "ir"}}})
    (place,) = load(text, entry="work.ipynb", definitions=["f"])("f").fault.trace
    assert (place.file, place.line) == ("work.ipynb, cell 2", 2)


def test_a_corrupt_notebook_is_a_load_error(load):
    assert (
        "not valid JSON" in load('{"cells": [', entry="work.ipynb", definitions=["f"]).loading.fault.message
    )


def test_a_promised_package_is_loaded_when_it_is_first_used(load):
    code = """
    library(glmnet); library(glmnet)
    installed <- function() nzchar(system.file(package = "glmnet"))
    loaded <- function() isNamespaceLoaded("glmnet")
    f <- function() Diagonal(2)  # from Matrix, which glmnet attaches
    g <- function() is.function(cv.glmnet)
    """
    program = load(code, definitions=["installed", "loaded", "f", "g"])
    if not program.value("installed"):
        pytest.skip("glmnet is not installed")
    assert program.value("loaded") is False
    assert program.value("f").tolist() == [[1, 0], [0, 1]]
    assert program.value("loaded") is program.value("g") is True
