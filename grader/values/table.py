"""Tables and series: DataFrames and Series, R's data frames and named vectors. They are compared by label."""

import dataclasses
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from grader.values import equivalence, wire
from grader.values.comparison import Comparison
from grader.values.frame import Column, Frame, SeriesFrame, label_key
from grader.values.kind import Fitted, Floats, Kind, Parts, as_numbers, same
from grader.values.notation import Dialect, Notation
from grader.values.numeric import as_array
from grader.values.sizes import Sizes
from grader.values.status import Status

_MOST_LISTED = 8


@dataclass(frozen=True)
class Table(Kind):
    """The order of columns is free. So is that of labelled rows, unless the comparison is `ordered`."""

    words = ("table",)
    holds = (Frame,)
    frame_type: ClassVar[type[Frame]] = Frame

    right: Frame | None = None
    """A right value, which lends its labels to a result that has none."""
    declared: bool = True

    @classmethod
    def like(cls, value: Any) -> Kind:
        return cls(value, declared=False)

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        return type(self)(like if type(like) is self.frame_type else None)

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        if type(value) is self.frame_type:
            return value, Status.RIGHT
        labelled = self._labelled_otherwise(value)
        if labelled is not None:
            return labelled, Status.RIGHT if dialect.loose else Status.OTHER_TYPE
        if self.right is None or isinstance(value, Frame | dict):
            return value, Status.WRONG_TYPE
        return self._fit_unlabelled(value, self.right, dialect)

    def _labelled_otherwise(self, value: Any) -> Frame | None:
        """A dict of columns."""
        if not isinstance(value, dict) or not value:
            return None
        columns = [Column.of(_as_entries(entries)) for entries in value.values()]
        if len({len(column.entries) for column in columns}) > 1:
            return None
        return Frame(list(value), columns, len(columns[0].entries))

    def _fit_unlabelled(self, value: Any, right: Frame, dialect: Dialect) -> Fitted:
        array = as_array(value)
        width = len(right.columns)
        if array is not None and array.shape == (right.rows, width):
            columns = [Column.of(entries) for entries in array.T]
        elif width == 1 and len(_as_entries(value)) == right.rows and value is not None:
            columns = [Column.of(_as_entries(value))]
        else:
            return value, Status.WRONG_TYPE if array is None else Status.WRONG_SHAPE
        # Labels come and go unasked in R, and MATLAB has none, so only a declaration makes them count there.
        pardoned = not right.has_labels or (dialect.loose and not self.declared)
        return dataclasses.replace(right, columns=columns), Status.RIGHT if pardoned else Status.OTHER_TYPE

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        return type(actual) is type(expected) and not cls.difference(actual, expected, comparison)

    @classmethod
    def difference(cls, actual: Any, expected: Any, comparison: Comparison) -> str:
        if type(actual) is not type(expected):
            return ""
        columns = _matching(actual.column_keys(), expected.column_keys())
        if columns is None:
            return f"its columns are {_listed(actual.names)}; they should be {_listed(expected.names)}"
        if actual.rows != expected.rows:
            return f"it has {actual.rows} rows; it should have {expected.rows}"
        actual = actual.with_columns(columns)
        if comparison.up_to:
            return "" if _same_up_to(actual, expected, comparison) else "its rows differ"
        rows = _matching_rows(actual, expected)
        if rows is None:
            return f"its rows are {_listed(actual.labels())}; they should be {_listed(expected.labels())}"
        if comparison.ordered and rows != list(range(len(rows))):
            return f"its rows should come in the order {_listed(expected.labels())}"
        return _first_wrong_entry(actual.with_rows(rows), expected, comparison)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"a table of {value.rows} rows and {len(value.columns)} columns"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.table(value)

    @classmethod
    def parts(cls, value: Any) -> Parts:
        return [(key, column.entries) for key, column in zip(value.column_keys(), value.columns, strict=True)]

    @classmethod
    def rebuilt(cls, value: Any, parts: list[Any]) -> Any:
        pairs = zip(value.columns, parts, strict=True)
        columns = [dataclasses.replace(column, entries=entries) for column, entries in pairs]
        return dataclasses.replace(value, columns=columns)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        keys = value.column_keys()
        columns = [value.columns[number] for number in sorted(range(len(keys)), key=lambda n: repr(keys[n]))]
        return as_numbers([column.entries for column in [*value.index, *columns]])

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        return wire.Tagged(cls.words[0], value.content())

    @classmethod
    def unpack(cls, tagged: wire.Tagged) -> Any:
        return cls.frame_type.from_content(tagged.content)


@dataclass(frozen=True)
class Series(Table):
    """One column. Its name does not count."""

    words = ("series",)
    holds = (SeriesFrame,)
    frame_type = SeriesFrame

    def _labelled_otherwise(self, value: Any) -> Frame | None:
        """A dict, or a table of one column."""
        if type(value) is Frame and len(value.columns) == 1:
            return SeriesFrame(value.names, value.columns, value.rows, value.index, value.index_names)
        if isinstance(value, dict):
            labels = Column.of(list(value))
            return SeriesFrame([None], [Column.of(list(value.values()))], len(value), [labels], [None])
        return None

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"a series of {value.rows}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.series(value)


def _as_entries(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ravel()
    if isinstance(value, SeriesFrame):
        return value.columns[0].entries
    return list(value) if isinstance(value, list | tuple) else [value]


def _matching(ours: list[Hashable], theirs: list[Hashable]) -> list[int] | None:
    """Where each of their labels is among ours. Labels that are repeated are matched in order."""
    if len(ours) != len(theirs):
        return None
    positions: dict[Hashable, list[int]] = {}
    for position in reversed(range(len(ours))):
        positions.setdefault(ours[position], []).append(position)
    found = []
    for label in theirs:
        if not positions.get(label):
            return None
        found.append(positions[label].pop())
    return found


def _matching_rows(actual: Frame, expected: Frame) -> list[int] | None:
    in_place = list(range(expected.rows))
    if not expected.index and actual.is_only_numbered:
        return in_place
    by_label = _matching(list(map(label_key, actual.labels())), list(map(label_key, expected.labels())))
    # A table that has been filtered or sorted keeps its old row numbers, and resetting them is no mistake.
    if type(expected) is Frame and expected.is_only_numbered and actual.is_only_numbered:
        if not actual.index or by_label is None:
            return in_place
    return by_label


def _first_wrong_entry(actual: Frame, expected: Frame, comparison: Comparison) -> str:
    for number, key in enumerate(expected.column_keys()):
        ours, theirs = actual.columns[number], expected.columns[number]
        inner = comparison.of_part(key)
        if isinstance(theirs.entries, np.ndarray) and same(ours.entries, theirs.entries, inner):
            continue
        for row, (given, right) in enumerate(zip(ours.as_list(), theirs.as_list(), strict=True)):
            if not same(given, right, inner):
                place = f"row {expected.labels()[row]!r:.40}"
                if type(expected) is Frame:
                    place = f"column {expected.names[number]!r:.40}, {place}"
                return f"first at {place}: expected {_shown(right)}, got {_shown(given)}"
    return ""


def _same_up_to(actual: Frame, expected: Frame, comparison: Comparison) -> bool:
    """Up to order, rows are matched by what they hold, with their labels unless those only number them."""
    if comparison.up_to == "order" and not expected.is_only_numbered:
        ours = list(zip(map(label_key, actual.labels()), actual.as_list(), strict=True))
        theirs = list(zip(map(label_key, expected.labels()), expected.as_list(), strict=True))
        return equivalence.in_any_order(ours, theirs, comparison.plain)
    if comparison.up_to == "order":
        return same(actual.as_list(), expected.as_list(), comparison)
    rows = _matching_rows(actual, expected)
    return rows is not None and same(actual.with_rows(rows).as_list(), expected.as_list(), comparison)


def _shown(entry: Any) -> str:
    if entry is None:
        return "a missing entry"
    return f"{entry:.7g}" if isinstance(entry, float) else f"{entry!r:.60}"


def _listed(labels: list[Any]) -> str:
    shown = ", ".join(f"{label!r:.40}" for label in labels[:_MOST_LISTED]) or "none"
    return shown if len(labels) <= _MOST_LISTED else f"{shown} and {len(labels) - _MOST_LISTED} more"
