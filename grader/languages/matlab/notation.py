"""Values as MATLAB code: for a student to paste, and for a worker to read quickly."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.wire import Provided, Unknown

Array = NDArray[Any]


def literal(value: Any) -> str:
    return _code(value, _spelled_out)


def packed(value: Any) -> tuple[str, Array]:
    """Code for the value, and the vector `d` that it takes arrays from: Octave parses numbers slowly."""
    data: list[Array] = [np.zeros(0)]
    size = 0

    def slice_of_data(array: Array) -> str:
        nonlocal size
        if array.dtype.kind == "c":
            return f"complex({slice_of_data(array.real)},{slice_of_data(array.imag)})"
        data.append(array.ravel("F"))
        size += array.size
        entries = f"d({size - array.size + 1}:{size})"
        if array.shape[1:] != (1,) or not array.size:
            entries = f"reshape({entries},{_listed(array.shape)})"
        return f"({entries}~=0)" if array.dtype.kind == "b" else entries

    return _code(value, slice_of_data), np.concatenate(data, dtype=float)


def quote(text: str) -> str:
    pieces = [
        f"char({ord(piece)})" if number % 2 else "'" + piece.replace("'", "''") + "'"
        for number, piece in enumerate(re.split(r"([\x00-\x1f])", text))
    ]
    return pieces[0] if len(pieces) == 1 else f"[{', '.join(pieces)}]"


def _code(value: Any, array: Callable[[Array], str]) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return array(value[:, None] if value.ndim == 1 else value)
    if isinstance(value, np.ndarray | np.generic):
        return _code(value.item(), array)
    if isinstance(value, dict):
        # In braces, since `struct` would spread a cell over an array of structs.
        fields = {
            quote(str(key)): [item] if isinstance(item, list | tuple) else item for key, item in value.items()
        }
        return f"struct({', '.join(f'{key}, {_code(item, array)}' for key, item in fields.items())})"
    if isinstance(value, list | tuple | set | frozenset):
        items = value if isinstance(value, list | tuple) else sorted(value, key=repr)
        return "{" + ", ".join(_code(item, array) for item in items) + "}"
    if isinstance(value, Provided):
        return "@" + value.name.rpartition(".")[2]
    if isinstance(value, Unknown):
        return f"<a value of class {value.name}>"
    return "[]" if value is None else quote(value) if isinstance(value, str) else _number(value)


def _number(value: complex) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, complex):
        return f"complex({_number(value.real)}, {_number(value.imag)})"
    if isinstance(value, int) and value.bit_length() > 1024:
        return "Inf" if value > 0 else "-Inf"
    return repr(value).removesuffix(".0").replace("inf", "Inf").replace("nan", "NaN")


def _spelled_out(array: Array) -> str:
    if array.dtype.kind == "b":
        return f"logical({_spelled_out(array.astype(int))})"
    if not array.size:
        return f"zeros({_listed(array.shape)})"
    if array.ndim > 2:
        return f"reshape({_spelled_out(array.reshape(1, -1, order='F'))}, {_listed(array.shape)})"
    rows = "; ".join(" ".join(map(_number, row)) for row in array.tolist())
    return rows if array.size == 1 else f"[{rows}]"


def _listed(shape: Sequence[int]) -> str:
    return ", ".join(map(str, shape))
