"""The data of a table or a series, as the grader holds it. It needs no pandas, so a kit can compare them."""

import dataclasses
import math
import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

SORTS = ("number", "category", "ordered", "date", "other")
_R_EXPONENT = re.compile(r"-?\d(\.\d+)?e\+\d\d")
"""R spells 100000 as 1e+05."""


@dataclass(frozen=True, eq=False)
class Column:
    sort: str
    """One of SORTS. `ordered` is a category whose levels have an order."""
    entries: Any
    """An array for numbers. Otherwise a list, with None for a missing entry and dates as ISO text."""
    levels: list[Any] = field(default_factory=list)
    dtype: str = ""
    """pandas' own name for the type, if it came from there."""

    @classmethod
    def of(cls, entries: Any) -> "Column":
        return cls("number" if isinstance(entries, np.ndarray) else "other", entries)

    @property
    def is_text(self) -> bool:
        return isinstance(self.entries, list) and set(map(type, self.entries)) <= {str, NoneType}

    def as_list(self) -> list[Any]:
        """With None for NaN too, since either may stand for a missing entry."""
        entries = self.entries.tolist() if isinstance(self.entries, np.ndarray) else self.entries
        return [None if isinstance(entry, float) and math.isnan(entry) else entry for entry in entries]

    def as_array(self) -> NDArray[Any] | None:
        if isinstance(self.entries, np.ndarray):
            return self.entries
        entries = [math.nan if entry is None else entry for entry in self.entries]
        if not all(isinstance(entry, int | float) for entry in entries):
            return None
        array = np.array(entries)
        return array if array.dtype.kind in "bif" else None

    def with_rows(self, rows: list[int]) -> "Column":
        if isinstance(self.entries, np.ndarray):
            return dataclasses.replace(self, entries=self.entries[rows])
        return dataclasses.replace(self, entries=[self.entries[row] for row in rows])


@dataclass(frozen=True, eq=False)
class Frame:
    """A table. Every column, and every level of the index, has `rows` entries."""

    names: list[Any]
    columns: list[Column]
    rows: int
    index: list[Column] = field(default_factory=list)
    """The labels of the rows, level by level. Without any, rows are known by position."""
    index_names: list[Any] = field(default_factory=list)

    @classmethod
    def from_content(cls, content: Any) -> "Frame":
        """The content may come from student code, so anything amiss raises ValueError, TypeError or KeyError."""
        frame = cls(
            list(content["names"]),
            [_checked(column) for column in content["columns"]],
            int(content["rows"]),
            [_checked(level) for level in content["index"]],
            list(content["index_names"]),
        )
        lengths = {len(column.entries) for column in [*frame.columns, *frame.index]}
        is_even = lengths == {frame.rows} or (not lengths and 0 <= frame.rows <= 1_000_000)
        is_named = len(frame.names) == len(frame.columns) and len(frame.index_names) == len(frame.index)
        if not is_even or not is_named or (cls is SeriesFrame and len(frame.columns) != 1):
            raise ValueError("a table's parts do not agree")
        return frame

    def content(self) -> dict[str, Any]:
        columns = [vars(column) for column in self.columns]
        return vars(self) | {"columns": columns, "index": [vars(level) for level in self.index]}

    @property
    def has_labels(self) -> bool:
        return bool(self.index) or self.names != list(range(len(self.names)))

    @property
    def is_only_numbered(self) -> bool:
        """Its rows have no labels, or only whole numbers that nobody has given a name."""
        if not self.index:
            return True
        level = self.index[0].entries
        is_whole = isinstance(level, np.ndarray) and level.dtype.kind in "iu"
        return is_whole and self.index_names == [None]

    def labels(self) -> list[Any]:
        if not self.index:
            return list(range(self.rows))
        if len(self.index) == 1:
            return self.index[0].as_list()
        return list(zip(*(level.as_list() for level in self.index), strict=True))

    def row_keys(self) -> list[Hashable]:
        return [label_key(label) for label in self.labels()]

    def column_keys(self) -> list[Hashable]:
        return [label_key(name) for name in self.names]

    def records(self) -> list[tuple[Any, ...]]:
        """The entries of each row."""
        columns = [column.as_list() for column in self.columns]
        return [tuple(column[row] for column in columns) for row in range(self.rows)]

    def with_columns(self, numbers: list[int]) -> "Frame":
        names = [self.names[number] for number in numbers]
        return dataclasses.replace(self, names=names, columns=[self.columns[number] for number in numbers])

    def labelled_by(self, numbers: list[int]) -> "Frame":
        """With these columns as its index."""
        labels = self.with_columns(numbers)
        rest = self.with_columns([number for number in range(len(self.names)) if number not in numbers])
        return dataclasses.replace(rest, index=labels.columns, index_names=labels.names)

    def with_rows(self, rows: list[int]) -> "Frame":
        columns = [column.with_rows(rows) for column in self.columns]
        return dataclasses.replace(
            self, columns=columns, index=[level.with_rows(rows) for level in self.index]
        )

    # The other kinds call these, where a declaration asks only for the values.

    def as_array(self) -> NDArray[Any] | None:
        arrays = [array for array in map(Column.as_array, self.columns) if array is not None]
        if not arrays or len(arrays) < len(self.columns):
            return None
        return np.column_stack(arrays)

    def as_list(self) -> list[Any]:
        return [list(row) for row in zip(*(column.as_list() for column in self.columns), strict=True)]

    def as_dict(self) -> dict[Any, Any]:
        return {
            _hashable(name): column.entries for name, column in zip(self.names, self.columns, strict=True)
        }


@dataclass(frozen=True, eq=False)
class SeriesFrame(Frame):
    """A series: a frame of one column."""

    @property
    def has_labels(self) -> bool:
        return bool(self.index)

    def column_keys(self) -> list[Hashable]:
        return [None]

    def as_array(self) -> NDArray[Any] | None:
        return self.columns[0].as_array()

    def as_list(self) -> list[Any]:
        entries = self.columns[0].entries
        return list(entries.tolist() if isinstance(entries, np.ndarray) else entries)

    def as_dict(self) -> dict[Any, Any]:
        return dict(zip(map(_hashable, self.labels()), self.as_list(), strict=True))


def label_key(label: Any) -> Hashable:
    """The same for labels that mean the same. R's are always text, so "2" is 2 and "TRUE" is True."""
    if isinstance(label, tuple):
        return tuple(map(label_key, label))
    if isinstance(label, float) and label.is_integer():
        return int(label)  # with every digit, since it may be an id
    if isinstance(label, float):
        return float(f"{label:.12g}") if math.isfinite(label) else str(label)
    if isinstance(label, str):
        return _spelled_number(label)
    return _hashable(label)


def _spelled_number(text: str) -> Hashable:
    """Only a number's own spelling counts, so that the codes "007" and "7" stay apart."""
    if text in ("TRUE", "FALSE"):
        return text == "TRUE"
    try:
        number = float(text)
    except ValueError:
        return text
    is_own_spelling = f"{number:.15g}" == text or _R_EXPONENT.fullmatch(text)
    return label_key(number) if math.isfinite(number) and is_own_spelling else text


def _hashable(label: Any) -> Hashable:
    if isinstance(label, tuple):
        return tuple(map(_hashable, label))
    return label if isinstance(label, str | int | float | None) else repr(label)


def _checked(content: Any) -> Column:
    column = Column(content["sort"], content["entries"], list(content["levels"]), content["dtype"])
    if column.sort not in SORTS or not isinstance(column.dtype, str):
        raise ValueError("a column's type is not known")
    is_vector = isinstance(column.entries, np.ndarray) and column.entries.ndim == 1
    if not (is_vector or isinstance(column.entries, list)):
        raise ValueError("a column is not a list")
    return column
