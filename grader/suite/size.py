"""How much a case asks of its reader."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.suite.model import Case
from grader.values.wire import Named, Unknown, encode

TINY = 12
_SCALARS = {
    bool: "a boolean",
    int: "an integer",
    float: "a float",
    complex: "a complex number",
    str: "a string",
}


def leaves(value: Any) -> Iterator[Any]:
    """The arrays and scalars inside a value."""
    if isinstance(value, dict | list | tuple | set | frozenset):
        items = sorted(value, key=encode) if isinstance(value, set | frozenset) else value
        for item in items.values() if isinstance(items, dict) else items:
            yield from leaves(item)
    else:
        yield value


def numbers(value: Any) -> int:
    """Its numbers, with four characters of text counting as one."""
    return sum(
        (len(leaf) + 3) // 4 if isinstance(leaf, str) else getattr(leaf, "size", 1) for leaf in leaves(value)
    )


def floats(value: Any) -> Iterator[Any]:
    return (
        leaf
        for leaf in leaves(value)
        if isinstance(leaf, float | np.ndarray) and np.result_type(leaf).kind in "fc"
    )


def is_finite(value: Any) -> bool:
    return all(np.isfinite(leaf).all() for leaf in floats(value))


def is_round(value: Any) -> bool:
    """Whether every number is a multiple of a quarter or of a tenth."""
    return all(
        np.all((np.round(leaf, 1) == leaf) | (np.round(leaf * 4) == leaf * 4)) for leaf in floats(value)
    )


def is_tiny(case: Case) -> bool:
    return numbers(case.args) <= TINY and is_round(case.args)


def weight(case: Case) -> tuple[int, float]:
    """Orders cases from small and round to large."""
    magnitude = sum(
        float(np.abs(leaf).sum()) if isinstance(leaf, np.ndarray) else min(abs(leaf), 1e9)
        for leaf in leaves(case.args)
        if isinstance(leaf, np.ndarray | int | float)
    )
    return numbers(case.args) * (1 if is_round(case.args) else 4), magnitude if np.isfinite(
        magnitude
    ) else 1e18


def describe(value: Any, depth: int = 0) -> str:
    """A value's kind and size in words."""
    if isinstance(value, np.ndarray):
        kind = {"b": "booleans", "i": "integers", "f": "floats", "c": "complex numbers"}[value.dtype.kind]
        return f"an array of {kind} with shape {value.shape}"
    if isinstance(value, tuple | dict) and 0 < len(value) <= 6 and not depth:
        if isinstance(value, tuple):
            return f"({'; '.join(describe(item, 1) for item in value)})"
        if all(isinstance(key, str) for key in value):
            return f"{{{'; '.join(f'{key:.20}: {describe(item, 1)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple | set | dict):
        return f"a {type(value).__name__} of {len(value)}"
    if isinstance(value, Named):
        return f"an object of type {value.name:.60}" if isinstance(value, Unknown) else "a function"
    return _SCALARS.get(type(value), "nothing (None)")
