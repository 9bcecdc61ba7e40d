"""The floating-point numbers inside a value of any kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.kind import kind_of, leaves, transform

Path = tuple[Hashable, ...]
"""The fields, positions or columns that lead to a part of a value."""

_DEEPEST_PATH = 2


def is_float(leaf: Any) -> bool:
    if isinstance(leaf, np.ndarray):
        return leaf.dtype.kind in "fc"
    return isinstance(leaf, float | complex)


def floats(value: Any) -> Iterator[Any]:
    return filter(is_float, leaves(value))


def all_floats(value: Any) -> NDArray[Any]:
    return np.concatenate([np.zeros(0), *map(np.ravel, floats(value))])


def change_floats(value: Any, change: Callable[[NDArray[Any]], NDArray[Any]]) -> Any:
    """The value with `change` applied to its real floats, as arrays."""

    def change_leaf(leaf: Any) -> Any:
        if isinstance(leaf, float):
            return float(change(np.array([leaf]))[0])
        if isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f":
            return change(leaf.astype(float)).astype(leaf.dtype)
        return leaf

    return transform(value, change_leaf)


def is_finite(value: Any) -> bool:
    return all(np.isfinite(leaf).all() for leaf in floats(value))


def is_round(value: Any) -> bool:
    """Whether every number is a multiple of a quarter or of a tenth, in double or single precision."""
    entries = all_floats(value)
    with np.errstate(all="ignore"):
        tenths = np.round(entries, 1)
        is_tenth = (tenths == entries) | (tenths.real.astype(np.float32) == entries)
        return bool(np.all(is_tenth | (np.round(entries * 4) == entries * 4)))


def is_single_precision(values: Iterable[Any]) -> bool:
    """Whether these were worked out in 32 bits, whatever type they were then given.

    Every number must fit in 32 bits, and some must need nearly all of them: 0, 0.5 and 70001 prove nothing.
    """
    proven = False
    for value in values:
        entries = all_floats(value)
        entries = np.concatenate([entries.real, entries.imag])
        entries = entries[np.isfinite(entries)]
        with np.errstate(all="ignore"):
            if not np.array_equal(entries.astype(np.float32), entries):
                return False
        leading = np.frexp(entries)[0] * 2**16
        is_long = leading != np.round(leading)
        proven = proven or bool(np.any(is_long & (entries != np.round(entries))))
    return proven


def magnitudes(value: Any, path: Path = ()) -> Iterator[tuple[Path, NDArray[np.float64]]]:
    """The absolute floats of the value, and of each of its parts that has a meaning of its own."""
    yield path, np.abs(all_floats(value))
    if len(path) < _DEEPEST_PATH:
        for key, part in kind_of(value).parts(value) or []:
            if key is not None:
                yield from magnitudes(part, (*path, key))
