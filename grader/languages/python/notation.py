"""Values as Python code."""

import keyword
import math
from typing import Any

import numpy as np

from grader.values.wire import Unknown


def literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.zeros({value.shape}, dtype={type(value.dtype.type().item()).__name__})"
        return f"np.array({literal(value.tolist())})"
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)  # Python refuses to print it in decimal
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
    if isinstance(value, list | tuple):
        items = ", ".join(map(literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    return f"<an object of type {value.name}>" if isinstance(value, Unknown) else repr(value)


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name
