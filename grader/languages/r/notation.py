"""Values as R code."""

import json
import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.frame import Column, Frame
from grader.values.kind import write
from grader.values.notation import Notation

_RESERVED = "if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA"
_NAME = re.compile(r"[A-Za-z][\w.]*", re.ASCII)


class RNotation(Notation):
    def nothing(self) -> str:
        return "NULL"

    def number(self, value: complex) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, complex):
            return f"complex(real = {self.number(value.real)}, imaginary = {self.number(value.imag)})"
        if isinstance(value, int) and value.bit_length() > 1023:
            return "Inf" if value > 0 else "-Inf"
        if not math.isfinite(value):
            return repr(value).replace("nan", "NaN").replace("inf", "Inf")
        return repr(value).removesuffix(".0")

    def text(self, value: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    def array(self, value: NDArray[Any]) -> str:
        if not value.size:
            vector = "logical(0)" if value.dtype == bool else "numeric(0)"
        else:
            entries = value.ravel("C" if value.ndim == 2 else "F").tolist()
            vector = f"c({', '.join(map(self.number, entries))})"
        if value.ndim == 1:
            return vector
        if value.ndim == 2 and value.size:
            return f"matrix({vector}, nrow = {len(value)}, byrow = TRUE)"
        return f"array({vector}, c({', '.join(map(str, value.shape))}))"

    def sequence(self, container: type, items: list[str]) -> str:
        return f"list({', '.join(items)})"

    def mapping(self, items: dict[Any, str]) -> str:
        return f"list({', '.join(f'{identifier(str(key))} = {item}' for key, item in items.items())})"

    def function(self, name: str) -> str:
        return name.rpartition(".")[2]

    def table(self, value: Frame) -> str:
        names = [".".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in value.names]
        parts = [
            f"{identifier(name)} = {self._column(column)}"
            for name, column in zip(names, value.columns, strict=True)
        ]
        if value.index:
            labels = self._labels(value)
            has_repeats = len(set(value.row_keys())) < value.rows  # which R refuses
            parts.append(f"row.names = make.unique({labels})" if has_repeats else f"row.names = {labels}")
        if len(set(names)) < len(names) or any(identifier(name) != name for name in names):
            parts.append("check.names = FALSE")
        return f"data.frame({', '.join(parts)})"

    def series(self, value: Frame) -> str:
        entries = self._column(value.columns[0])
        return f"setNames({entries}, {self._labels(value)})" if value.index else entries

    def vector(self, entries: list[Any]) -> str:
        written = ["NA" if entry is None else write(entry, self) for entry in entries]
        return f"c({', '.join(written)})" if written else "character(0)"

    def _labels(self, frame: Frame) -> str:
        """R's labels are text, with one level."""
        levels = [level.as_list() for level in frame.index]
        labels = [".".join(map(self._label, parts)) for parts in zip(*levels, strict=True)]
        return self.vector(labels)

    def _label(self, part: Any) -> str:
        return self.number(part) if isinstance(part, int | float) else str(part)

    def _column(self, column: Column) -> str:
        if isinstance(column.entries, np.ndarray) and not len(column.entries):
            return self.array(column.entries)
        entries = self.vector(column.as_list())
        if column.sort in ("category", "ordered"):
            ordered = ", ordered = TRUE" if column.sort == "ordered" else ""
            return f"factor({entries}, levels = {self.vector(column.levels)}{ordered})"
        if column.sort != "date":
            return entries
        if not any(" " in str(entry) for entry in column.entries):
            return f"as.Date({entries})"
        # If one entry lacks a time, R drops the times of all.
        times = [
            entry if entry is None or " " in str(entry) else f"{entry} 00:00:00" for entry in column.entries
        ]
        return f'as.POSIXct({self.vector(times)}, tz = "UTC")'


def identifier(name: str) -> str:
    if _NAME.fullmatch(name) and name not in _RESERVED.split():
        return name
    return "`" + re.sub(r"[`\\]", r"\\\g<0>", name) + "`"
