"""Values as MATLAB code."""

import re
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from grader.values.frame import Frame
from grader.values.kind import write
from grader.values.notation import Notation

Array = NDArray[Any]


class MatlabNotation(Notation):
    def nothing(self) -> str:
        return "[]"

    def number(self, value: complex) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, complex):
            return f"complex({self.number(value.real)}, {self.number(value.imag)})"
        if isinstance(value, int) and value.bit_length() > 1024:
            return "Inf" if value > 0 else "-Inf"
        return repr(value).removesuffix(".0").replace("inf", "Inf").replace("nan", "NaN")

    def text(self, value: str) -> str:
        return quote(value)

    def array(self, value: Array) -> str:
        """A vector is a column."""
        return self.matrix(value[:, None] if value.ndim == 1 else value)

    def matrix(self, value: Array) -> str:
        if value.dtype.kind == "b":
            return f"logical({self.matrix(value.astype(int))})"
        if not value.size:
            return f"zeros({listed(value.shape)})"
        if value.ndim > 2:
            return f"reshape({self.matrix(value.reshape(1, -1, order='F'))}, {listed(value.shape)})"
        rows = "; ".join(" ".join(map(self.number, row)) for row in value.tolist())
        return rows if value.size == 1 else f"[{rows}]"

    def sequence(self, container: type, items: list[str]) -> str:
        return "{" + ", ".join(items) + "}"

    def mapping(self, items: dict[Any, str]) -> str:
        fields = []
        for key, item in items.items():
            # A cell goes in braces, since `struct` would spread it over an array of structs.
            fields += [quote(str(key)), f"{{{item}}}" if item.startswith("{") else item]
        return f"struct({', '.join(fields)})"

    def function(self, name: str) -> str:
        return "@" + name.rpartition(".")[2]

    def table(self, value: Frame) -> str:
        """Only to be read: it shows what a result should hold."""
        columns = {
            name: write(column.entries, self) for name, column in zip(value.names, value.columns, strict=True)
        }
        return self.mapping(columns)

    def series(self, value: Frame) -> str:
        return write(value.columns[0].entries, self)


def quote(text: str) -> str:
    pieces = []
    for number, piece in enumerate(re.split(r"([\x00-\x1f])", text)):
        is_control = number % 2
        pieces.append(f"char({ord(piece)})" if is_control else "'" + piece.replace("'", "''") + "'")
    return pieces[0] if len(pieces) == 1 else f"[{', '.join(pieces)}]"


def listed(shape: Sequence[int]) -> str:
    return ", ".join(map(str, shape))
