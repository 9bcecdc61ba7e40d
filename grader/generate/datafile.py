"""Reads a CSV file of numbers. Where a cell or the first row can be read in two ways, it names the row."""

import csv
import enum
import functools
import io
import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.errors import RubricError
from grader.files import decode

# A comma comes last, because it may also be a decimal mark in a file that uses one of the others.
_SEPARATORS = ("\t", ";", "|", ",")
_ROWS_TO_FIND_SEPARATOR = 200
_WHOLE = re.compile(r"[-+]?\d{1,9}")


class _Notation(enum.Enum):
    """How a file writes numbers: its decimal mark, and what may stand between thousands."""

    POINT = (".", ",")
    COMMA = (",", ".")

    def __init__(self, decimal: str, grouping: str) -> None:
        self._decimal = decimal
        self._between = re.compile(f"[{grouping} '\xa0\u202f]")
        whole = rf"[1-9]\d{{0,2}}(?:{self._between.pattern}\d{{3}})+|\d*"
        self._number = re.compile(rf"[-+]?(?=[\d{decimal}])(?:{whole})(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?")

    def read(self, cell: str) -> float:
        """NaN if the cell is not a number in this notation."""
        text = cell.replace("\u2212", "-")
        if text.lower().lstrip("+-") in ("inf", "infinity"):
            return float(text)
        if not self._number.fullmatch(text):
            return math.nan
        ungrouped = self._between.sub("", text)
        try:
            return float(ungrouped.replace(self._decimal, "."))
        except ValueError:
            return math.nan


@dataclass(frozen=True)
class _Row:
    number: int
    cells: list[str]


class DataFile:
    """The columns of one file. Only the columns that a rubric asks for need to hold numbers."""

    def __init__(self, name: str, data: bytes) -> None:
        self._name = name
        text = decode(data)
        try:
            self._separator = _separator_of(text)
            rows = _rows(text, self._separator)
        except csv.Error as error:
            raise RubricError(f"{name} cannot be read as CSV: {error}") from None
        first = self._first_row_of_data(rows)
        self._rows = rows[first:]
        self.titles = rows[first - 1].cells if first else []
        self.width = _width(self.titles, self._rows)
        self._require_even_rows()
        self._columns: dict[int, NDArray[np.float64]] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def column(self, index: int) -> NDArray[np.float64]:
        if index not in self._columns:
            notation = self._notation_of(index)
            numbers = [self._number(row, index, notation) for row in self._rows]
            self._columns[index] = np.array(numbers)
        return self._columns[index]

    def _number(self, row: _Row, index: int, notation: _Notation) -> float:
        cell = _cell(row, index)
        number = notation.read(cell)
        if math.isnan(number):
            found = f"{cell[:40]!r}, which is not a number like the others" if cell else "an empty cell"
            raise RubricError(f"{self._name}, row {row.number}, column {index + 1} holds {found}")
        return number

    def _notation_of(self, index: int) -> _Notation:
        """The column's own cells decide. If they cannot, the rest of the file does, and then its separator."""
        cells = [_cell(row, index) for row in self._rows]
        proven = _proven_notation(cells)
        if proven:
            return proven
        doubtful = [row for row in self._rows if _has_two_readings(_cell(row, index))]
        if not doubtful:
            return _Notation.POINT
        proven = _proven_notation([cell for row in self._rows for cell in row.cells])
        if proven:
            return proven
        cell = _cell(doubtful[0], index)
        if "." in cell:
            return _Notation.POINT
        if self._separator == ";":
            return _Notation.COMMA
        raise RubricError(
            f"{self._name}, row {doubtful[0].number}: {cell} could be {cell.replace(',', '')} or "
            f"{cell.replace(',', '.')}. Save the numbers with a decimal point and no thousands separator"
        )

    def _first_row_of_data(self, rows: list[_Row]) -> int:
        """Titles and a header may stand above the data."""
        numeric = _numeric_columns(rows)
        for position, row in enumerate(rows):
            cells = [_cell(row, index) for index in numeric]
            if not any(map(_is_number, cells)):
                continue
            is_last = position == len(rows) - 1
            has_header = position > 0 and all(_cell(rows[position - 1], index) for index in numeric)
            if not is_last and not has_header and self._is_header(row, rows[position + 1 :], numeric):
                return position + 1
            return position
        raise RubricError(f"{self._name} does not hold columns of numbers")

    def _is_header(self, row: _Row, below: list[_Row], numeric: list[int]) -> bool:
        """Whether a row that holds numbers names the columns, as 0,1,2 or name,2019,2020 does."""
        counted = [index for index in numeric if _WHOLE.fullmatch(_cell(row, index))]
        values = [int(row.cells[index]) for index in counted]
        others = [_cell(row, index) for index in numeric if index not in counted]
        if not values or any(map(_is_number, others)):
            return False
        if values != list(range(values[0], values[0] + len(values))):
            return False
        if others:
            # A word above numbers, or the blank that pandas leaves above its index.
            return len(values) > 1 or values == [0]
        if len(values) == 1:
            return False
        fractional = any(_is_fractional(below, index) for index in counted)
        if values[0] == 0 and fractional:
            return True
        apart = all(_lies_apart(row, below, index) for index in counted)
        if fractional or (values[0] == 0 and len(values) > 2) or (apart and values[0] != 1):
            raise RubricError(
                f"{self._name}, row {row.number} ({self._separator.join(row.cells)[:40]}) could be the columns' "
                "titles or data. Give the columns titles with letters, in its place or above it"
            )
        return False

    def _require_even_rows(self) -> None:
        """A row that is too long has a separator inside a cell, which would shift the cells after it."""
        for row in self._rows:
            if any(row.cells[self.width :]):
                raise RubricError(
                    f"{self._name}, row {row.number} has more cells than there are columns. "
                    "Is there a comma inside a number?"
                )


@functools.cache
def read_data_file(name: str, data: bytes) -> DataFile:
    return DataFile(name, data)


def _separator_of(text: str) -> str:
    for separator in _SEPARATORS:
        rows = _rows("\n".join(text.split("\n")[:_ROWS_TO_FIND_SEPARATOR]), separator)
        divided = sum(len(row.cells) > 1 for row in rows)
        if 2 * divided >= len(rows):
            return separator
    return ","


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    for number, cells in enumerate(reader, 1):
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            rows.append(_Row(number, stripped))
    return rows


def _width(titles: list[str], rows: list[_Row]) -> int:
    """The header says how many columns there are. A line of prose above the data says nothing."""
    is_prose = len(titles) == 1 and " " in titles[0]
    if titles and not is_prose:
        return len(titles)
    return min(len(row.cells) for row in rows)


def _cell(row: _Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _is_number(cell: str) -> bool:
    return any(not math.isnan(notation.read(cell)) for notation in _Notation)


def _has_two_readings(cell: str) -> bool:
    with_point = _Notation.POINT.read(cell)
    with_comma = _Notation.COMMA.read(cell)
    return not math.isnan(with_point + with_comma) and with_point != with_comma


def _proven_notation(cells: list[str]) -> _Notation | None:
    """The notation of most of the cells that only one notation can read."""
    votes: Counter[_Notation] = Counter()
    for cell in set(cells):
        able = [notation for notation in _Notation if not math.isnan(notation.read(cell))]
        if len(able) == 1:
            votes[able[0]] += 1
    return votes.most_common(1)[0][0] if votes else None


def _numeric_columns(rows: list[_Row]) -> list[int]:
    """The columns that hold numbers in most of the last rows, which are sure to be data."""
    last = rows[len(rows) // 2 :][-20:]
    width = max((len(row.cells) for row in last), default=0)
    numeric = []
    for index in range(width):
        count = sum(_is_number(_cell(row, index)) for row in last)
        if 2 * count >= len(last):
            numeric.append(index)
    return numeric


def _is_fractional(rows: list[_Row], index: int) -> bool:
    return len(rows) > 1 and not any(_WHOLE.fullmatch(_cell(row, index)) for row in rows)


def _lies_apart(row: _Row, below: list[_Row], index: int) -> bool:
    """Whether a whole number is farther from the rest of its column than those are from one another."""
    values = [_Notation.POINT.read(_cell(other, index)) for other in below]
    values = [value for value in values if not math.isnan(value)]
    if len(values) < 2:
        return False
    low, high = min(values), max(values)
    return not low - (high - low) - 1 <= int(row.cells[index]) <= high + (high - low) + 1
