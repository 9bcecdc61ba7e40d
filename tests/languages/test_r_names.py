"""Which names in a rubric's lines of R are the student's, and how a variant lies over a notebook."""

import pytest

from grader.languages.r.language import R


@pytest.mark.parametrize(
    ("lines", "free"),
    [
        ("model <- fit(X, k = 1)\npredict(model, Z)", ["fit", "X", "Z"]),
        ("summary", ["summary"]),
        ("clean <- clean[clean$x > 0, ]  # by rows\nnrow(clean)", ["clean"]),
        ("sapply(xs, function(x, n = 2) length(x) + n * pi)", ["xs"]),
        ("for (step in steps) { top = s$pop(step) }\ntop", ["steps", "s"]),
        ("stats::lm(y ~ x + z, subset(clean, age > 3)) -> m\nm %o% other", ["clean", "other"]),
        ("`my f`(1) %+% 2", ["my f", "%+%"]),
    ],
)
def test_free_names(lines, free):
    assert R.names_in(lines).free == free


def test_a_variant_changes_what_follows_from_a_variable():
    base = "a <- 1 +\n  2\nb <- c(a,\n  1)\n"
    overlaid = R.overlay(base, "a <- 5\nf <- function() a")
    assert overlaid == "a <- 1 +\n  2\na <- 5\nb <- c(a,\n  1)\n\nf <- function() a"
