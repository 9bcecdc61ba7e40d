"""Tables and series: DataFrames and Series, R's data frames and named vectors. They are compared by label."""

import dataclasses
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from grader.values import equivalence, wire
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.frame import Column, Frame, SeriesFrame
from grader.values.grid import grid
from grader.values.kind import Fitted, Floats, Kind, Misfit, Parts, as_numbers, describe, same
from grader.values.notation import Dialect, Notation
from grader.values.numeric import as_array
from grader.values.other import Anything
from grader.values.sizes import Sizes
from grader.values.status import Status
from grader.values.text_column import Texts

_MOST_LISTED = 8
_MOST_MATCHED = 100
"""Rows, when it is only for the wording."""
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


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
        labelled = self._with_labels_moved(value) if type(value) is Frame else None
        if labelled is None and type(value) is self.frame_type:
            return value, Status.RIGHT
        labelled = labelled or self._labelled_otherwise(value)
        if labelled is not None:
            return labelled, Status.RIGHT if dialect.loose else Status.OTHER_TYPE
        if self.right is None or isinstance(value, Frame | dict):
            return value, Status.WRONG_TYPE
        return self._fit_unlabelled(value, self.right, dialect)

    def adopt(self, made: Any) -> Any:
        value = Anything().adopt(made)
        if type(value) is not self.frame_type:
            raise Misfit(f"{describe(value)}, which does not fit {self.spell()}")
        return value

    def choose(self, options: Sequence[Any], filler: Filler, sizes: Sizes) -> Any:
        return self.from_yaml(filler.pick_one(options))

    def _with_labels_moved(self, value: Frame) -> Frame | None:
        """A summary's groups may be its index or its columns. In dplyr they can only be columns."""
        right = self.right
        if right is None or value.is_only_numbered == right.is_only_numbered:
            return None
        if right.is_only_numbered:
            names = [*value.index_names, *value.names]
            is_meant = all(name in right.names and name not in value.names for name in value.index_names)
            return Frame(names, [*value.index, *value.columns], value.rows) if is_meant else None
        if not all(name in value.names and name not in right.names for name in right.index_names):
            return None
        return value.labelled_by([value.names.index(name) for name in right.index_names])

    def _labelled_otherwise(self, value: Any) -> Frame | None:
        """A dict of columns, or a series where one column is wanted."""
        if type(value) is SeriesFrame and self.right and len(self.right.columns) == 1:
            return Frame(self.right.names, value.columns, value.rows, value.index, value.index_names)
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
        pardoned = not right.has_labels or (dialect.loose and not (self.declared and right.rows))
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
            return f"it has {_counted(actual.rows, 'row')}; it should have {expected.rows}"
        actual = actual.with_columns(columns)
        if comparison.up_to:
            return "" if _same_up_to(actual, expected, comparison) else "its rows differ"
        if not actual.index and not expected.index:
            return _first_wrong_entry(actual, expected, comparison)
        pairings = _pairings(actual, expected)
        if not pairings:
            return f"its rows are {_listed(actual.labels())}; they should be {_listed(expected.labels())}"
        if comparison.ordered:
            return _difference_in_order(actual, expected, pairings, comparison)
        wrong = [_first_wrong_entry(actual.with_rows(rows), expected, comparison) for rows in pairings]
        if not all(wrong):
            return ""
        # Rows that share a label can be told apart only by what they hold.
        has_repeats = len(set(expected.row_keys())) < expected.rows
        if has_repeats and _same_rows_by_label(actual, expected, comparison):
            return ""
        return wrong[0]

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"a table of {_counted(value.rows, 'row')} and {_counted(len(value.columns), 'column')}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.table(value)

    @classmethod
    def lay_out(cls, value: Any) -> list[str] | None:
        return grid(value)

    @classmethod
    def parts(cls, value: Any) -> Parts:
        return [
            (key, _as_part(column)) for key, column in zip(value.column_keys(), value.columns, strict=True)
        ]

    @classmethod
    def rebuilt(cls, value: Any, parts: list[Any]) -> Any:
        columns = []
        for column, part in zip(value.columns, parts, strict=True):
            entries = part.entries if type(part) is Texts else part
            columns.append(dataclasses.replace(column, entries=entries))
        return dataclasses.replace(value, columns=columns)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        keys = value.column_keys()
        columns = [value.columns[number] for number in sorted(range(len(keys)), key=lambda n: repr(keys[n]))]
        return as_numbers([_as_part(column) for column in [*value.index, *columns]])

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

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        is_vector = isinstance(value, list | str | int | float) or (
            isinstance(value, np.ndarray) and value.ndim == 1
        )
        if self.right is None and dialect.loose and is_vector:  # R's series need have no names
            return _unlabelled_series(value), Status.RIGHT
        return super().fit(value, dialect)

    def from_yaml(self, written: Any) -> Any:
        return _unlabelled_series(written) if isinstance(written, list) else super().from_yaml(written)

    def _with_labels_moved(self, value: Frame) -> Frame | None:
        """A table of the labels and then the values."""
        levels = len(self.right.index) if self.right else 0
        if not levels or not value.is_only_numbered or len(value.columns) != levels + 1:
            return None
        return self._labelled_otherwise(value.labelled_by(list(range(levels))))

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


def _unlabelled_series(value: Any) -> Frame:
    column = Column.of(_as_entries(value))
    return SeriesFrame([None], [column], len(column.entries))


def _as_entries(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ravel()
    if isinstance(value, SeriesFrame):
        return value.columns[0].entries
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_part(column: Column) -> Any:
    return Texts(column.entries) if column.is_text else column.entries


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


def _pairings(actual: Frame, expected: Frame) -> list[list[int]]:
    """Each fair way to pair the rows, as the place of ours for each of theirs. The likeliest comes first."""
    by_label = _matching(actual.row_keys(), expected.row_keys())
    # A table that has been filtered or sorted keeps its old row numbers, and resetting them is no mistake.
    # The numbers of a series are its labels, as those of counts by value are.
    numbers_are_free = expected.is_only_numbered and (type(expected) is Frame or not expected.index)
    if not numbers_are_free or not actual.is_only_numbered:
        return [] if by_label is None else [by_label]
    in_place = list(range(expected.rows))
    if actual.labels() == in_place:
        return [in_place]
    if by_label is not None and expected.labels() != in_place:
        return [by_label]
    # They are numbered otherwise, as R's are from 1, but the numbers still say where each row came from.
    by_rank = _matching(_ranks(actual.labels()), _ranks(expected.labels()))
    return [in_place] if by_rank in (None, in_place) else [in_place, by_rank]


def _difference_in_order(
    actual: Frame, expected: Frame, pairings: list[list[int]], comparison: Comparison
) -> str:
    misplaced = f"its rows should come in the order {_listed(expected.labels())}"
    if list(range(expected.rows)) not in pairings:
        return misplaced
    wrong = _first_wrong_entry(actual, expected, comparison)
    may_be_shuffled = wrong and expected.rows <= _MOST_MATCHED
    if may_be_shuffled and _same_records(actual.records(), expected.records(), expected, comparison):
        return misplaced
    return wrong


def _ranks(numbers: list[int]) -> list[Hashable]:
    rank_of = {number: rank for rank, number in enumerate(sorted(set(numbers)))}
    return [rank_of[number] for number in numbers]


def _first_wrong_entry(actual: Frame, expected: Frame, comparison: Comparison) -> str:
    for number, key in enumerate(expected.column_keys()):
        ours, theirs = actual.columns[number], expected.columns[number]
        inner = comparison.of_part(key)
        if isinstance(theirs.entries, np.ndarray) and same(ours.entries, theirs.entries, inner):
            continue
        if theirs.is_text and ours.is_text and ours.entries == theirs.entries:
            continue
        for row, (given, right) in enumerate(zip(ours.as_list(), theirs.as_list(), strict=True)):
            if not same(given, right, inner):
                place = _row_in_words(expected, row)
                if type(expected) is Frame:
                    place = f"column {expected.names[number]!r:.40}, {place}"
                return f"first at {place}: expected {_shown(right)}, got {_shown(given)}"
    return ""


def _row_in_words(frame: Frame, row: int) -> str:
    """A row without a label is told by its place, in words that hold whether one counts from 0 or from 1."""
    if frame.index:
        return f"row {frame.labels()[row]!r:.40}"
    place = row + 1
    ending = "th" if place % 100 in (11, 12, 13) else _ENDINGS.get(place % 10, "th")
    return f"the {place}{ending} row"


def _same_up_to(actual: Frame, expected: Frame, comparison: Comparison) -> bool:
    """Up to order, rows are matched by what they hold, with their labels unless those only number them."""
    if comparison.up_to == "order" and expected.is_only_numbered:
        return _same_records(actual.records(), expected.records(), expected, comparison)
    if comparison.up_to == "order":
        return _same_rows_by_label(actual, expected, comparison)
    for rows in _pairings(actual, expected):
        if comparison.ordered and rows != list(range(expected.rows)):
            continue
        if _same_columns_up_to(actual.with_rows(rows), expected, comparison):
            return True
    return False


def _same_columns_up_to(actual: Frame, expected: Frame, comparison: Comparison) -> bool:
    """Each column has its own sign, or its own names for labels. One that can have neither must be equal."""
    for key, ours, theirs in zip(expected.column_keys(), actual.columns, expected.columns, strict=True):
        inner = dataclasses.replace(comparison.of_part(key), up_to=comparison.up_to)
        if not same(_with_nan(ours), _with_nan(theirs), inner):
            return False
    return True


def _with_nan(column: Column) -> list[Any]:
    return [math.nan if entry is None else entry for entry in column.as_list()]


def _same_rows_by_label(actual: Frame, expected: Frame, comparison: Comparison) -> bool:
    ours, theirs = _records_by_label(actual), _records_by_label(expected)
    if ours.keys() != theirs.keys():
        return False
    return all(_same_records(ours[key], theirs[key], expected, comparison) for key in theirs)


def _records_by_label(frame: Frame) -> dict[Hashable, list[Any]]:
    grouped: dict[Hashable, list[Any]] = {}
    for key, record in zip(frame.row_keys(), frame.records(), strict=True):
        grouped.setdefault(key, []).append(record)
    return grouped


def _same_records(ours: list[Any], theirs: list[Any], expected: Frame, comparison: Comparison) -> bool:
    """In any order, each column by its own tolerance."""
    by_place: dict[Hashable, Comparison] = dict(enumerate(map(comparison.of_part, expected.column_keys())))
    return equivalence.in_any_order(ours, theirs, dataclasses.replace(comparison.plain, parts=by_place))


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _shown(entry: Any) -> str:
    if entry is None:
        return "a missing entry"
    return f"{entry:.7g}" if isinstance(entry, float) else f"{entry!r:.60}"


def _listed(labels: list[Any]) -> str:
    shown = ", ".join(f"{label!r:.40}" for label in labels[:_MOST_LISTED]) or "none"
    return shown if len(labels) <= _MOST_LISTED else f"{shown} and {len(labels) - _MOST_LISTED} more"
