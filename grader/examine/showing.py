"""Calls and values as a student should see them."""

from typing import Any

import numpy as np

from grader.examine.calling import Caller
from grader.judge.equality import agreeing
from grader.marks.findings import Difference
from grader.rubric.model import Tolerance
from grader.suite.model import Case
from grader.suite.size import describe, numbers
from grader.workers.runtime import Runtime

_MOST_ARGUMENTS = 400
_MOST_RESULTS = 60
_WINDOW = 8


def show_call(caller: Caller, case: Case) -> str:
    arguments = caller.arguments(case)
    if numbers(arguments) <= _MOST_ARGUMENTS:
        return caller.runtime.call(caller.question.function, arguments)
    parts = [f"{name} is {show_value(caller.runtime, value, None)}" for name, value in arguments.items()]
    return f"{caller.question.function}({', '.join(arguments)}), where {'; '.join(parts)}"


def show_value(runtime: Runtime, value: Any, digits: int | None = 7) -> str:
    if numbers(value) <= _MOST_RESULTS:
        text = runtime.literal(_rounded(value, digits) if digits else value)
        if len(text) <= 40 * _MOST_RESULTS:
            return text
    return f"{value[:200]!r}..." if isinstance(value, str) else describe(value)


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, float):
        return float(f"{value:.{digits}g}")
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return np.reshape([_rounded(entry, digits) for entry in value.ravel().tolist()], value.shape)
    if isinstance(value, list | tuple):
        return type(value)(_rounded(item, digits) for item in value)
    return {key: _rounded(item, digits) for key, item in value.items()} if isinstance(value, dict) else value


def show_both(runtime: Runtime, label: str, expected: Any, actual: Any) -> list[str]:
    right, given = show_value(runtime, expected), show_value(runtime, actual)
    if right == given:
        right, given = show_value(runtime, expected, None), show_value(runtime, actual, None)
    if len(right) + len(given) < 70:
        return [f"{label}expected {right}, got {given}"]
    return [f"{label}expected {right}", f"{label}got      {given}"]


def difference(
    name: str, expected: Any, actual: Any, tolerance: Tolerance, first_index: int
) -> Difference | None:
    """A window around the first wrong entry."""
    if not (isinstance(actual, np.ndarray) and isinstance(expected, np.ndarray)):
        return None
    if actual.shape != expected.shape or actual.ndim > 2 or actual.size < 2:
        return None
    expected, actual = expected.reshape(len(actual), -1), actual.reshape(len(actual), -1)
    wrong = ~agreeing(actual, expected, tolerance)
    if not wrong.any():
        return None
    row, column = (max(0, int(at) - _WINDOW + 3) for at in np.argwhere(wrong)[0])
    window = np.s_[row : row + _WINDOW, column : column + _WINDOW]
    right, given = (
        [[f"{entry:.7g}" for entry in line] for line in each[window].tolist()] for each in (expected, actual)
    )
    return Difference(name, right, given, wrong[window].tolist(), row + first_index, column + first_index)


def first_difference(found: Difference) -> str:
    row, column = np.argwhere(found.wrong)[0]
    place = f"row {row + found.first_row}, column {column + found.first_column}"
    return f"first at {place}: expected {found.expected[row][column]}, got {found.actual[row][column]}"


def is_too_long(value: Any) -> bool:
    return numbers(value) > _MOST_RESULTS
