"""Gives the student's code the names that NumPy has dropped, which were only other spellings."""

import math
import sys

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Callable

_RENAMED = """
NaN:nan NAN:nan Inf:inf Infinity:inf infty:inf PINF:inf float_:float64 complex_:complex128 bool8:bool_ int0:intp
string_:bytes_ unicode_:str_ product:prod cumproduct:cumprod alltrue:all sometrue:any round_:round mat:asmatrix
row_stack:vstack trapz:trapezoid
"""
_BUILT_IN = {"float": float, "int": int, "bool": bool, "complex": complex, "object": object, "str": str}
_OTHERS = {
    "math": math,
    "NINF": -np.inf,
    "asscalar": lambda array: array.item(),
    "asfarray": lambda values, dtype=float: np.asarray(values, dtype),
    "in1d": lambda values, *rest, **named: np.isin(np.ravel(values), *rest, **named),
    "msort": lambda array: np.sort(array, axis=0),
}  # type: dict[str, Any]


def _dropped_names():
    # type: () -> dict[str, Any]
    spellings = dict(pair.split(":") for pair in _RENAMED.split())
    names = dict(_OTHERS, **{old: vars(np)[new] for old, new in spellings.items() if new in vars(np)})
    return {name: value for name, value in names.items() if name not in vars(np)}


_dropped = _dropped_names()


def install(is_students):
    # type: (Callable[[Any], bool]) -> None
    usual = vars(np).get("__getattr__")
    if usual is None:  # so old a NumPy has dropped nothing
        return

    def attribute(name):
        # type: (str) -> Any
        # Libraries ask for these names to learn which NumPy this is.
        if (name in _dropped or name in _BUILT_IN) and is_students(sys._getframe(1).f_globals):
            return _dropped.get(name) or _BUILT_IN[name]
        return usual(name)

    vars(np)["__getattr__"] = attribute


def add_to(namespace):
    # type: (dict[str, Any]) -> None
    """As `from numpy import *` once did."""
    for name, value in _dropped.items():
        namespace.setdefault(name, value)
