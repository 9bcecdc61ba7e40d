"""Values as a student should see them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.marks.findings import Difference
from grader.values.array import agreeing
from grader.values.comparison import Comparison
from grader.values.floats import change_floats
from grader.values.kind import describe, kind_of, size, write
from grader.values.notation import Notation

MOST_SHOWN = 60
"""A result with more numbers than this is described, not written out."""
_DIGITS = 7
_WINDOW = 8
_ONE_LINE = 70


def show_value(value: Any, notation: Notation) -> str:
    if is_too_long(value):
        return show_exactly(value, notation)
    return show_exactly(change_floats(value, _rounded), notation)


def show_exactly(value: Any, notation: Notation) -> str:
    if not is_too_long(value):
        text = write(value, notation)
        if len(text) <= 40 * MOST_SHOWN:
            return text
    return f"{value[:200]!r}..." if isinstance(value, str) else describe(value)


def is_too_long(value: Any) -> bool:
    return size(value) > MOST_SHOWN


def show_both(label: str, expected: Any, actual: Any, notation: Notation) -> list[str]:
    laid_out = [show_laid_out(f"{label}expected", expected), show_laid_out(f"{label}got", actual)]
    if any(laid_out):
        return [
            laid_out[0] or f"{label}expected {show_value(expected, notation)}",
            laid_out[1] or f"{label}got {show_value(actual, notation)}",
        ]
    right = show_value(expected, notation)
    given = show_value(actual, notation)
    if right == given:
        right = show_exactly(expected, notation)
        given = show_exactly(actual, notation)
    if len(right) + len(given) < _ONE_LINE:
        return [f"{label}expected {right}, got {given}"]
    return [f"{label}expected {right}", f"{label}got      {given}"]


def show_laid_out(heading: str, value: Any) -> str | None:
    """A table or a text of several lines, under a heading."""
    lines = kind_of(value).lay_out(value)
    return indented(f"{heading}:", lines) if lines else None


def indented(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(f"    {line}" for line in lines)])


def show_forms(label: str, expected: Any, actual: Any) -> str:
    text = f"{label}expected {describe(expected)}, got {describe(actual)}"
    if isinstance(actual, np.ndarray) and isinstance(expected, np.ndarray) and actual.shape != expected.shape:
        if actual.shape == expected.shape[::-1]:
            return f"{text}: transposed"
        if actual.ndim < expected.ndim:
            return f"{text}: flattened"
    return text


def window(
    name: str, expected: Any, actual: Any, comparison: Comparison, first_index: int
) -> Difference | None:
    """The entries around the first wrong one, if both values are small enough in rank to be laid out."""
    if not (isinstance(actual, np.ndarray) and isinstance(expected, np.ndarray)):
        return None
    if actual.shape != expected.shape or actual.ndim > 2 or actual.size < 2:
        return None
    expected = expected.reshape(len(actual), -1)
    actual = actual.reshape(len(actual), -1)
    wrong = ~agreeing(actual, expected, comparison)
    if not wrong.any():
        return None
    row, column = (max(0, int(at) - _WINDOW + 3) for at in np.argwhere(wrong)[0])
    part = np.s_[row : row + _WINDOW, column : column + _WINDOW]
    cells = _printed(expected[part]), _printed(actual[part])
    return Difference(name, *cells, wrong[part].tolist(), row + first_index, column + first_index)


def first_difference(found: Difference) -> str:
    row, column = np.argwhere(found.wrong)[0]
    place = f"row {row + found.first_row}, column {column + found.first_column}"
    return f"first at {place}: expected {found.expected[row][column]}, got {found.actual[row][column]}"


def _printed(entries: NDArray[Any]) -> list[list[str]]:
    return [[f"{entry:.{_DIGITS}g}" for entry in row] for row in entries.tolist()]


def _rounded(entries: NDArray[Any]) -> NDArray[Any]:
    rounded = [float(f"{entry:.{_DIGITS}g}") for entry in entries.ravel().tolist()]
    return np.array(rounded).reshape(entries.shape)
