"""Reads Python's own objects by their values, and makes them again. It also runs under Python 2.7.

Only data crosses: the methods of a subclass never reach the grader.
"""

import array
import collections
import datetime
import importlib
import itertools
import numbers
import sys

import numpy as np

from grader.values import frames, tensors
from grader.values.wire import Tagged, Unknown

MYPY = False
if MYPY:
    from typing import Any

MOST_ITEMS = 1000000
"""An iterator that gives more than this is taken never to end."""

_BUILT_IN = (float, int, complex, str, list, tuple, dict, set, frozenset)  # type: tuple[Any, ...]
_RANGE = type(range(0)) if sys.version_info[0] > 2 else xrange  # type: ignore[name-defined] # noqa: F821
_VIEWS = (type({}.keys()), type({}.values()), type({}.items()))  # type: tuple[Any, ...]
_LISTED = (_RANGE, collections.deque, array.array) + _VIEWS  # type: tuple[Any, ...]
_ABSTRACT = importlib.import_module("collections.abc" if sys.version_info[0] > 2 else "collections")  # type: Any
_WIDEST = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8", "c": "<c16"}


def simplify(value):
    # type: (Any) -> Any
    """The same data in one of the wire format's own types."""
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
        return None if value is None else frames.label(value)
    if isinstance(value, np.generic):
        return float(value) if isinstance(value, np.floating) else value.item()
    if isinstance(value, np.ndarray):
        return _simplify_array(value)
    for base in _BUILT_IN:
        if isinstance(value, base):
            return base(value)
    if tensors.is_tensor(value):
        return tensors.as_array(value)
    if isinstance(value, datetime.date) and value == value:  # pandas' NaT claims to be a date
        return frames.label(value)
    package = (type(value).__module__ or "").partition(".")[0]
    if package == "pandas":
        return frames.simplify(value)
    if package == "scipy" and hasattr(value, "toarray"):
        return value.toarray()
    if isinstance(value, numbers.Number) and hasattr(value, "__float__"):
        return _simplify_number(value)
    if isinstance(value, _LISTED) or hasattr(type(value), "next" if sys.version_info[0] == 2 else "__next__"):
        return _listed(value)
    if isinstance(value, _ABSTRACT.Mapping):
        return dict(value)
    if hasattr(type(value), "__array__"):
        return np.asarray(value)
    return Unknown(type(value).__name__)


def simplify_for_code(value):
    # type: (Any) -> Any
    """For a value that other Python code will be given, and not an oracle: a tensor stays one."""
    return tensors.pack(tensors.as_array(value)) if tensors.is_tensor(value) else simplify(value)


def revive(value):
    # type: (Any) -> Any
    """The object that a `Tagged` value stands for."""
    if not isinstance(value, Tagged):
        return value
    if value.name == tensors.TAG:
        return tensors.revive(value)
    return frames.revive(value) if value.name in ("table", "series") else value.content


def _simplify_array(value):
    # type: (Any) -> Any
    if type(value) is not np.ndarray:
        return np.asarray(value)
    if value.ndim and value.dtype.kind in _WIDEST:
        return value.astype(_WIDEST[value.dtype.kind])
    if not value.ndim:
        return value[()]
    if value.dtype.kind == "M":
        return list(value)
    if value.dtype.kind != "O":
        return value.tolist()
    entries = [_as_number(entry) for entry in value.flat]
    if any(entry is None for entry in entries):
        return value.tolist()
    numeric = np.array(entries).reshape(value.shape)
    return numeric.tolist() if numeric.dtype.kind == "O" else numeric


def _as_number(entry):
    # type: (Any) -> Any
    """An entry of an array of objects, if it is a number or an array of one number."""
    if isinstance(entry, np.ndarray) and entry.size == 1:
        entry = entry.item()
    if isinstance(entry, (int, float, complex, np.number, np.bool_)):
        return entry
    return _simplify_number(entry) if isinstance(entry, numbers.Number) else None


def _simplify_number(value):
    # type: (Any) -> Any
    """A fraction or a decimal. A whole one stays exact."""
    try:
        if value == int(value):
            return int(value)
    except (ArithmeticError, ValueError):  # NaN or an infinity
        pass
    return float(value)


def _listed(values):
    # type: (Any) -> Any
    items = list(itertools.islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        return Unknown("%s, with more than %d items" % (type(values).__name__, MOST_ITEMS))
    return items
