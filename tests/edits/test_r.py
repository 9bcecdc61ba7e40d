"""R's edits, on code of every shape."""

import random

import pytest

from grader.edits.r.editor import REditor
from grader.languages.r.language import R
from tests.support import ROOT

DRIVER = (ROOT / "grader/workers/r/scan.R").read_text("utf-8")


def edits_of(text, names=()):
    editor = REditor({"hw.R": text}, names)
    return [edit for piece in editor.pieces(None) for edit in editor.edits(piece)]


def test_any_text_is_read_and_each_edit_lies_in_its_piece():
    tokens = R.tokens(DRIVER)
    chance = random.Random(1)
    texts = ["(" * 5000, "-" * 5000 + "x", "{" * 5000, "x" + "[1]" * 300, "f <- function", "else", "."]
    for _ in range(100):
        start = chance.randrange(len(tokens))
        some = [token for token in tokens[start : start + 60] if chance.random() < 0.9]
        texts.append(" ".join(some))
    edits = [edit for text in texts for edit in edits_of(text)]
    assert len(edits) > 5000
    for edit in edits:
        assert 0 <= edit.start <= edit.end <= len(edit.piece.text) and edit.lines[0] in edit.piece.lines


def test_the_pieces_are_what_the_question_reaches():
    text = """\
scale = 2
unused <- function(x) x
helper <- function(x) x - 1
helper <- function(x)
  x *
    scale
f <- function(x) {
  note <- "a string } of
two lines"
  if (x) 1
  else helper(x)
}
f <- f(3)
"""
    pieces = REditor({"hw.R": text}, ["f"]).pieces(None)
    assert [piece.lines for piece in pieces] == [range(1, 2), range(4, 7), range(7, 13)]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("x[1:n - 1]", "x[1:(n - 1)]"),
        ("x[1:n]", "x[1:(n - 1)]"),
        ("x / 2 * n", "x / (2 * n)"),
        ("x + 1 / n + 1", "(x + 1) / (n + 1)"),
        ("sum(x)^2", "sum(x^2)"),
        ("1 - log(x)", "log(1 - x)"),
        ("x[n, ]", "x[, n]"),
        ("x[[n]]", "x[n]"),
        ("x %*% n", "t(x) %*% n"),
        ("mean(x)", "mean(x, na.rm = TRUE)"),
        ("x == NA", "is.na(x)"),
        ("{\n  y <- x\n  + n\n  y\n}", "{\n  y <- x + n\n  y\n}"),
        ("{\n  append(x, n)\n  x\n}", "{\n  x <- append(x, n)\n  x\n}"),
        (
            "{\n  for (i in x) {\n    s <- 0\n    s <- s + i\n  }\n}",
            "{\n  s <- 0\n  for (i in x) {\n    s <- s + i\n  }\n}",
        ),
    ],
)
def test_an_edit_mends(wrong, right):
    edits = edits_of(f"f <- function(x, n) {wrong}", ["f"])
    assert f"f <- function(x, n) {right}" in [edit.edited for edit in edits]
