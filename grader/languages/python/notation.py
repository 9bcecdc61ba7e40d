"""Values as Python code, with NumPy as np, pandas as pd and torch."""

import cmath
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.frame import Column, Frame
from grader.values.kind import write
from grader.values.notation import Notation

_USUAL_DTYPES = ("bool", "int64", "float64", "complex128")
_USUAL_IN_TORCH = ("bool", "int64", "float32", "complex64")


class PythonNotation(Notation):
    def nothing(self) -> str:
        return "None"

    def number(self, value: complex) -> str:
        if isinstance(value, float) and not math.isfinite(value):
            return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
        if isinstance(value, int) and value.bit_length() > 10_000:
            return hex(value)  # Python refuses to print it in decimal
        if isinstance(value, complex) and not cmath.isfinite(value):
            return f"complex({self.number(value.real)}, {self.number(value.imag)})"
        return repr(value)

    def text(self, value: str) -> str:
        return repr(value)

    def array(self, value: NDArray[Any]) -> str:
        is_usual = value.dtype.name in _USUAL_DTYPES
        if not value.size:
            dtype = type(value.dtype.type().item()).__name__ if is_usual else f"np.{value.dtype.name}"
            return f"np.zeros({value.shape}, dtype={dtype})"
        entries = self._entries(value)
        return f"np.array({entries})" if is_usual else f"np.array({entries}, dtype=np.{value.dtype.name})"

    def tensor(self, entries: NDArray[Any]) -> str:
        dtype = f"dtype=torch.{entries.dtype.name}"
        if not entries.size:
            return f"torch.zeros({entries.shape}, {dtype})"
        option = "" if entries.dtype.name in _USUAL_IN_TORCH else f", {dtype}"
        if entries.dtype == np.float32:  # the fewest digits that give the same number again
            entries = entries.astype(str).astype(float)
        return f"torch.tensor({self._entries(entries).replace('np.', 'torch.')}{option})"

    def _entries(self, value: Any) -> str:
        if not isinstance(value, np.ndarray):
            return write(value, self)
        if np.isfinite(value).all():
            return repr(value.tolist())  # far quicker than writing each entry
        return write(value.tolist(), self)

    def sequence(self, container: type, items: list[str]) -> str:
        listed = ", ".join(items)
        if container is list:
            return f"[{listed}]"
        if container is tuple:
            return f"({listed},)" if len(items) == 1 else f"({listed})"
        if container is frozenset:
            return f"frozenset([{listed}])"
        return f"{{{listed}}}" if items else "set()"

    def mapping(self, items: dict[Any, str]) -> str:
        return "{" + ", ".join(f"{write(key, self)}: {item}" for key, item in items.items()) + "}"

    def function(self, name: str) -> str:
        return name

    def table(self, value: Frame) -> str:
        columns = [self._column(column) for column in value.columns]
        names = [write(name, self) for name in value.names]
        if not columns and not value.index:
            return f"pd.DataFrame(index=range({value.rows}))"
        if len(set(value.column_keys())) < len(names):  # a dict cannot hold a name twice
            numbered = self.mapping(dict(enumerate(columns)))
            return f"pd.DataFrame({numbered}{self._index(value)}).set_axis([{', '.join(names)}], axis=1)"
        named = ", ".join(f"{name}: {column}" for name, column in zip(names, columns, strict=True))
        return f"pd.DataFrame({{{named}}}{self._index(value)})"

    def series(self, value: Frame) -> str:
        name = "" if value.names[0] is None else f", name={write(value.names[0], self)}"
        return f"pd.Series({self._column(value.columns[0])}{self._index(value)}{name})"

    def _column(self, column: Column) -> str:
        entries = self._entries(column.entries)
        if column.sort in ("category", "ordered"):
            ordered = ", ordered=True" if column.sort == "ordered" else ""
            return f"pd.Categorical({entries}, {write(column.levels, self)}{ordered})"
        if column.sort == "date":
            return self._dates(entries, column.dtype)
        if column.sort == "number" and not (
            len(column.entries) and column.entries.dtype.name in _USUAL_DTYPES
        ):
            return self.array(column.entries)
        if column.dtype in ("", "object", "str"):
            return entries
        return f"pd.array({entries}, dtype={column.dtype!r})"

    def _dates(self, entries: str, dtype: str) -> str:
        if "," in dtype:  # a time zone, whose offset may change within the column
            return f"pd.array({entries}, dtype={dtype!r})"
        times = f"pd.to_datetime({entries}, format='ISO8601')"
        return f"{times}.date" if dtype == "object" else times

    def _index(self, frame: Frame) -> str:
        levels = [self._column(level) for level in frame.index]
        if not levels:
            return ""
        if len(levels) > 1:
            names = write(frame.index_names, self)
            return f", index=pd.MultiIndex.from_arrays([{', '.join(levels)}], names={names})"
        if frame.index_names[0] is None:
            return f", index={levels[0]}"
        return f", index=pd.Index({levels[0]}, name={write(frame.index_names[0], self)})"
