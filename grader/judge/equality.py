"""Whether two values are the same answer. An unknown type never is."""

import cmath
import itertools
from typing import Any

import numpy as np

from grader.judge.forms import as_array
from grader.rubric.model import Output, Tolerance
from grader.values.wire import Provided, encode

EXACT = Tolerance(0, 0)
_MOST_TO_MATCH = 2000
_FEW = 16
"""Up to this many entries, plain numbers are quicker than NumPy."""


def same(actual: Any, expected: Any, tolerance: Tolerance, up_to: str | None = None) -> bool:
    if up_to and isinstance(expected, np.ndarray | list | tuple):
        comparable = type(actual) is type(expected) and len(actual) == len(expected)
        return comparable and _UP_TO[up_to](actual, expected, tolerance)
    if isinstance(expected, np.ndarray):
        return isinstance(actual, np.ndarray) and _same_array(actual, expected, tolerance)
    if isinstance(expected, int | float | complex):
        return isinstance(actual, int | float | complex) and _same_number(actual, expected, tolerance)
    if isinstance(expected, list | tuple):
        return type(actual) is type(expected) and _pairwise(actual, expected, tolerance)
    if isinstance(expected, dict):
        keys_agree = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keys_agree and all(same(actual[key], item, tolerance) for key, item in expected.items())
    if isinstance(expected, set):
        return isinstance(actual, set) and (
            actual == expected
            or same(sorted(actual, key=encode), sorted(expected, key=encode), tolerance, "order")
        )
    if isinstance(expected, Provided):
        return isinstance(actual, Provided) and actual.name == expected.name
    return isinstance(expected, str | None) and type(actual) is type(expected) and actual == expected


def same_output(actual: Any, expected: Any, tolerance: Tolerance, output: Output) -> bool:
    """As `same`, with what the output and each of its fields ignore."""
    if not (output.fields and isinstance(actual, dict) and isinstance(expected, dict)):
        return same(actual, expected, tolerance, output.up_to)
    return actual.keys() == expected.keys() and all(
        same_output(actual[name], expected[name], tolerance, field) for name, field in output.fields.items()
    )


def agreeing(actual: Any, expected: Any, tolerance: Tolerance) -> Any:
    """Which entries agree. Whole numbers must be equal; NaN matches NaN, and an infinity only itself."""
    if expected.dtype.kind in "bi":
        return actual == expected
    with np.errstate(all="ignore"):
        gap = np.abs(actual - expected) - tolerance.rtol * np.abs(expected)  # NaN unless both are finite
        close = gap <= tolerance.atol
        return (
            close
            if close.all()
            else close | (actual == expected) | ((actual != actual) & (expected != expected))
        )


def _same_array(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    if actual.shape != expected.shape:
        return False
    if actual.size > _FEW:
        return bool(agreeing(actual, expected, tolerance).all())
    left, right = actual.ravel().tolist(), expected.ravel().tolist()
    return left == right or all(map(_same_number, left, right, itertools.repeat(tolerance)))


def _same_number(actual: complex, expected: complex, tolerance: Tolerance) -> bool:
    if actual == expected or isinstance(expected, int):
        return actual == expected
    try:
        if not cmath.isfinite(expected):
            return cmath.isnan(expected) and cmath.isnan(actual)
        return abs(actual - expected) <= tolerance.atol + tolerance.rtol * abs(expected)
    except OverflowError:
        return False


def canonical(value: Any, up_to: str | None) -> Any:
    """One representative of all the values that are the same up to order, sign or relabelling."""
    if not up_to or not isinstance(value, np.ndarray | list | tuple) or not len(value):
        return value
    if up_to == "order":
        return _sorted(value)
    if up_to == "relabelling":
        first: dict[bytes, int] = {}
        return [first.setdefault(encode(label), len(first)) for label in value]
    if (array := as_array(value)) is None:
        return value
    return array * np.where(np.real(array).sum(axis=0) < 0, -1, 1)


def _pairwise(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    return len(actual) == len(expected) and all(
        same(a, e, tolerance) for a, e in zip(actual, expected, strict=True)
    )


def _in_any_order(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    left, right = _sorted(actual), _sorted(expected)
    if _pairwise(left, right, tolerance):
        return True
    # Rounding can reorder rows that begin alike, so match what is left one by one.
    pairs = [(a, e) for a, e in zip(left, right, strict=True) if not same(a, e, tolerance)]
    unmatched = [a for a, _ in pairs]
    for _, item in pairs:
        found = (i for i, other in enumerate(unmatched[:_MOST_TO_MATCH]) if same(other, item, tolerance))
        if (index := next(found, None)) is None:
            return False
        del unmatched[index]
    return True


def _sorted(items: Any) -> list[Any]:
    plain = items.tolist() if isinstance(items, np.ndarray) else list(items)
    try:
        return sorted(plain)
    except (TypeError, ValueError):
        return plain


def _up_to_sign(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    try:
        actual, expected = np.asarray(actual, complex), np.asarray(expected, complex)
    except (TypeError, ValueError, OverflowError):
        return False
    return actual.shape == expected.shape and bool(
        np.all(
            agreeing(actual, expected, tolerance).all(axis=0)
            | agreeing(-actual, expected, tolerance).all(axis=0)
        )
    )


def _up_to_relabelling(actual: Any, expected: Any, _: Tolerance) -> bool:
    left, right = (v.ravel().tolist() if isinstance(v, np.ndarray) else v for v in (actual, expected))
    if len(left) != len(right) or not all(
        isinstance(label, int | float | str) and label == label for label in left
    ):
        return False
    return len(set(left)) == len(set(right)) == len(set(zip(left, right, strict=True)))


_UP_TO = {"order": _in_any_order, "sign": _up_to_sign, "relabelling": _up_to_relabelling}
