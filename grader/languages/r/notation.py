"""Values as R code."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.values.wire import Provided, Unknown

_RESERVED = "if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA"
_NAME = re.compile(r"[A-Za-z][\w.]*", re.ASCII)


def literal(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        return _array(value) if isinstance(value, np.ndarray) and value.ndim else literal(value.item())
    if value is None or isinstance(value, bool):
        return "NULL" if value is None else str(value).upper()
    if isinstance(value, int | float):
        return _number(value)
    if isinstance(value, complex):
        return f"complex(real = {_number(value.real)}, imaginary = {_number(value.imag)})"
    if isinstance(value, dict):
        pairs = (f"{identifier(str(key))} = {literal(item)}" for key, item in value.items())
        return f"list({', '.join(pairs)})"
    if isinstance(value, list | tuple | set | frozenset):
        items = list(map(literal, value))
        return f"list({', '.join(items if isinstance(value, list | tuple) else sorted(items))})"
    if isinstance(value, Provided):
        return value.name.rpartition(".")[2]
    if isinstance(value, Unknown):
        return f"<an object of class {value.name}>"
    return json.dumps(value, ensure_ascii=False)


def strings(texts: Iterable[str]) -> str:
    return f"c({', '.join(map(literal, texts))})"


def identifier(name: str) -> str:
    if _NAME.fullmatch(name) and name not in _RESERVED.split():
        return name
    return "`" + re.sub(r"[`\\]", r"\\\g<0>", name) + "`"


def _number(value: float) -> str:
    if isinstance(value, int) and value.bit_length() > 1023:
        return "Inf" if value > 0 else "-Inf"
    if not math.isfinite(value):
        return repr(value).replace("nan", "NaN").replace("inf", "Inf")
    return repr(value).removesuffix(".0")


def _array(array: np.ndarray[Any, Any]) -> str:
    entries = list(map(literal, array.ravel("C" if array.ndim == 2 else "F").tolist()))
    empty = "logical(0)" if array.dtype == bool else "numeric(0)"
    vector = f"c({', '.join(entries)})" if entries else empty
    if array.ndim == 1:
        return vector
    if array.ndim == 2 and entries:
        return f"matrix({vector}, nrow = {len(array)}, byrow = TRUE)"
    return f"array({vector}, c({', '.join(map(str, array.shape))}))"
