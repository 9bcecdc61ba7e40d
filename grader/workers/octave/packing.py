"""Arguments as MATLAB code that a worker reads quickly."""

from typing import Any

import numpy as np

from grader.errors import GraderError
from grader.languages.matlab.notation import Array, MatlabNotation, listed
from grader.values.frame import Frame
from grader.values.kind import write


class _Packer(MatlabNotation):
    """Octave parses numbers slowly, so arrays are written as slices of one vector, `d`."""

    def __init__(self) -> None:
        self.data: list[Array] = [np.zeros(0)]
        self._size = 0

    def matrix(self, value: Array) -> str:
        if value.dtype.kind == "c":
            return f"complex({self.matrix(value.real)},{self.matrix(value.imag)})"
        self.data.append(value.ravel("F"))
        entries = f"d({self._size + 1}:{self._size + value.size})"
        self._size += value.size
        if value.shape[1:] != (1,) or not value.size:
            entries = f"reshape({entries},{listed(value.shape)})"
        return f"({entries}~=0)" if value.dtype.kind == "b" else entries

    def table(self, value: Frame) -> str:
        raise GraderError(
            "A table or a series cannot be passed to MATLAB code: Octave, which runs it, has none. "
            "Pass its columns as arrays, or take octave out of `runtimes`."
        )

    series = table


def packed(value: Any) -> tuple[str, Array]:
    """Code for the value, and the vector `d` that it takes its arrays from."""
    packer = _Packer()
    code = write(value, packer)
    return code, np.concatenate(packer.data, dtype=float)
