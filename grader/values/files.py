"""Values as the text of a file or a stream, and back."""

import csv
import io
import json
import math
from typing import Any

import numpy as np

from grader.values.frame import Column, Frame, SeriesFrame
from grader.values.kind import Kind, transform
from grader.values.numeric import Numeric
from grader.values.other import Anything
from grader.values.record import Dict, Record
from grader.values.sequence import Sequence
from grader.values.table import Series, Table
from grader.values.words import Text, Words

_MISSING = ("", "NA", "NaN", "nan")
_TRUTH = {"True": True, "TRUE": True, "False": False, "FALSE": False}


def as_text(value: Any, name: str = "") -> str:
    """A table as CSV; an array or a list with an item or a row on each line. The file's `name` sets the separator."""
    if name.endswith(".json") or isinstance(value, dict):
        return json.dumps(_plain(value)) + "\n"
    if isinstance(value, str):
        return value
    separator = "\t" if name.endswith(".tsv") else ","
    if isinstance(value, Frame):
        columns = [_cells(column) for column in [*value.index, *value.columns]]
        return _rows_as_text([[*value.index_names, *value.names], *zip(*columns, strict=True)], separator)
    items = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(items, list | tuple | set):
        return f"{items}\n"
    rows = [item if isinstance(item, list | tuple) else [item] for item in _in_order(items)]
    if name.endswith((".csv", ".tsv")):
        return _rows_as_text(rows, separator)
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _cells(column: Column) -> list[Any]:
    """As a spreadsheet writes them. R takes True for a word, and a gap must not turn a count into 6.0."""
    entries = column.as_list()
    known = [entry for entry in entries if entry is not None]
    if all(isinstance(entry, bool) for entry in known):
        return [None if entry is None else str(entry).upper() for entry in entries]
    if len(known) < len(entries) and all(isinstance(entry, float) and entry.is_integer() for entry in known):
        return [None if entry is None else int(entry) for entry in entries]
    return entries


def _in_order(items: Any) -> list[Any]:
    return sorted(items, key=repr) if isinstance(items, set) else list(items)


def _plain(value: Any) -> Any:
    if isinstance(value, Frame):
        return [dict(zip(value.names, record, strict=True)) for record in value.records()]
    return transform(value, lambda leaf: leaf.tolist() if isinstance(leaf, np.ndarray) else leaf)


def _rows_as_text(rows: list[Any], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def from_text(text: str, kind: Kind, name: str = "") -> Any:
    """What a program wrote, read as the declared kind. Text that is no such thing stays text, and so will not fit."""
    try:
        if isinstance(kind, Table):
            return _table(text, "\t" if name.endswith(".tsv") else ",", isinstance(kind, Series))
        if isinstance(kind, Numeric):
            return _numbers(text, len(kind.shape))
        if isinstance(kind, Dict | Record) or name.endswith(".json"):
            return json.loads(text)
    except (ValueError, csv.Error, RecursionError, OverflowError):
        return text
    if isinstance(kind, Sequence):
        return kind.container(
            _entry(line) if isinstance(kind.item, Numeric) else line for line in text.splitlines()
        )
    return Words(text) if isinstance(kind, Anything | Text) else text


def _numbers(text: str, dimensions: int) -> Any:
    rows = [
        [_entry(word) for word in line.replace(",", " ").split()]
        for line in text.splitlines()
        if line.strip()
    ]
    entries = [entry for row in rows for entry in row]
    if not all(isinstance(entry, int | float) for entry in entries):
        raise ValueError("it holds more than numbers")
    if not dimensions and len(entries) == 1:
        return entries[0]
    return np.array(rows if dimensions > 1 else entries, float)


def _table(text: str, separator: str, is_series: bool) -> Frame:
    titles, *rows = [
        row for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True) if row
    ]
    columns = [_column([cell.strip() for cell in cells]) for cells in zip(*rows, strict=True)]
    if not rows:
        columns = [_column([]) for _ in titles]
    if len(columns) != len(titles):
        raise ValueError("its rows and its titles differ in length")
    names = [title.strip() for title in titles]
    # pandas and R write the labels of rows under an empty title.
    labelled = int(len(names) > 1 and (is_series or not names[0]))
    if is_series and len(names) > 2:
        raise ValueError("it has more than labels and values")
    made = SeriesFrame if is_series else Frame
    index_names = [name or None for name in names[:labelled]]
    return made(names[labelled:], columns[labelled:], len(rows), columns[:labelled], index_names)


def _column(cells: list[str]) -> Column:
    entries = [_entry(cell) for cell in cells]
    if all(isinstance(entry, int | float | None) for entry in entries):
        numbers = np.array([math.nan if entry is None else entry for entry in entries])
        # Whole numbers past 64 bits have no integer type.
        return Column.of(numbers if numbers.dtype.kind in "bif" else numbers.astype(float))
    return Column.of([None if cell in _MISSING else cell for cell in cells])


def _entry(cell: str) -> Any:
    if cell in _MISSING:
        return None
    for read in (_TRUTH.__getitem__, int, float):
        try:
            return read(cell)
        except (KeyError, ValueError):
            continue
    return cell
