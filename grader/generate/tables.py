"""Makes a table from the declarations of its columns, or a sample of the rows of a data file."""

import csv
import dataclasses
import functools
import io
import math
import re
from typing import Any

import numpy as np

from grader.errors import RubricError, under
from grader.files import decode
from grader.rubric.model import Argument
from grader.values import sizes as expressions
from grader.values.array import Array
from grader.values.columns import Category, Date, entry_kind
from grader.values.filler import Filler, NoValue
from grader.values.frame import Column, Frame
from grader.values.other import Either
from grader.values.scalar import Scalar
from grader.values.sizes import Sizes
from grader.values.text import String

_USUALLY_MISSING = 0.2
_TRIES_FOR_DISTINCT = 30
_MOST_ROWS = 1_000_000
_USUAL_SAMPLE = (0.5, 0.9)
"""Shares of a data file's rows. Never all, so that an answer for the whole file is wrong."""
_MOST_SAMPLED = 2000
# None of them is read from a CSV file as a number, a truth value or a missing entry.
_WORDS = "ash birch cedar elm fir hazel larch maple oak pine rowan yew Ash Oak"


def generated_table(argument: Argument, filler: Filler, sizes: Sizes) -> Frame:
    assert argument.table is not None and argument.rows
    rows = int(expressions.evaluate(argument.rows, sizes))
    if not 0 <= rows <= _MOST_ROWS:
        raise RubricError(f"it would have {rows} rows; a table has from 0 to {_MOST_ROWS:,}", "rows")
    columns = []
    for name, declared in argument.table.items():
        with under("table", name):
            columns.append(_column(declared, rows, filler, sizes))
    return Frame(list(argument.table), columns, rows)


def with_gaps_as_in(file: bytes, table: Frame) -> Frame:
    """Code is written for the file that was handed out, and R takes NA for missing text, but not an empty cell."""
    if not _has_na(file):
        return table
    columns = []
    for column in table.columns:
        if column.is_text:
            column = dataclasses.replace(
                column, entries=["NA" if each is None else each for each in column.entries]
            )
        columns.append(column)
    return dataclasses.replace(table, columns=columns)


@functools.lru_cache(maxsize=4)
def _has_na(file: bytes) -> bool:
    return bool(re.search(rb"(?m)(^|[,\t])NA(?=[,\t\r]|$)", file))


def _column(declared: Argument, rows: int, filler: Filler, sizes: Sizes) -> Column:
    entries = _entries(declared, rows, filler, sizes)
    if declared.distinct:
        entries = _distinct(entries, declared, filler, sizes)
    for row in _missing_rows(declared, rows, filler):
        entries[row] = None
    kind = entry_kind(declared.kind)
    options = [value for value in declared.values or [] if value is not None]
    if isinstance(kind, Category):
        return Column("category", entries, options)
    if isinstance(kind, Date):
        return Column("date", entries)
    is_numeric = isinstance(kind, Scalar) or (
        options and all(isinstance(each, int | float) for each in options)
    )
    has_gaps = None in entries
    if not is_numeric or (has_gaps and any(isinstance(entry, bool) for entry in entries)):
        return Column("other", entries)
    return Column("number", np.array([math.nan if entry is None else entry for entry in entries]))


def _entries(declared: Argument, rows: int, filler: Filler, sizes: Sizes) -> list[Any]:
    kind = entry_kind(declared.kind)
    if declared.values:
        options = [value for value in declared.values if value is not None]
        if isinstance(kind, Scalar):
            return list(Array(kind.entry, (rows,)).choose(options, filler, sizes).tolist())
        return filler.pick(options, rows)
    if isinstance(kind, Date):
        return list(kind.dates(rows, filler))
    if isinstance(kind, Scalar):
        return list(np.asarray(kind.filled((rows,), filler, sizes)).tolist())
    if kind == String():
        vocabulary = filler.pick(_WORDS.split(), rows if declared.distinct else max(2, rows // 2))
        return filler.pick(vocabulary, rows)
    return [kind.generate(filler, sizes) for _ in range(rows)]


def _distinct(entries: list[Any], declared: Argument, filler: Filler, sizes: Sizes) -> list[Any]:
    rows = len(entries)
    if declared.kind == String() and not declared.values:
        return [
            f"{word}{number}" for word, number in zip(entries, filler.rng.permutation(rows) + 1, strict=True)
        ]
    found = dict.fromkeys(entries)
    for _ in range(_TRIES_FOR_DISTINCT):
        if len(found) >= rows:
            return list(found)[:rows]
        found |= dict.fromkeys(_entries(declared, rows, filler, sizes))
    raise NoValue


def _missing_rows(declared: Argument, rows: int, filler: Filler) -> list[int]:
    """Some but never all, since a table with no gap would show nothing, and a column of gaps has no type."""
    may_be_missing = isinstance(declared.kind, Either) or None in (declared.values or [])
    share = declared.missing or (_USUALLY_MISSING if may_be_missing else 0)
    if not share or rows < 2:
        return []
    count = int(filler.rng.binomial(rows, share))
    if not filler.special:
        count = max(count, 1)
    return list(filler.rng.permutation(rows)[: min(count, rows - 1)].tolist())


def sampled_text(argument: Argument, data: bytes, sizes: Sizes, seed: int) -> str:
    """The file's titles and some of its rows, in their order and just as they were written."""
    assert argument.data
    titles, *rows = _records(data) or [""]
    if len(rows) < 2:
        raise RubricError(f"{argument.data} has too few rows to take a sample of", "data")
    rng = np.random.default_rng([seed])
    if argument.rows:
        count = int(expressions.evaluate(argument.rows, sizes))
    else:
        count = max(1, int(min(len(rows), _MOST_SAMPLED) * rng.uniform(*_USUAL_SAMPLE)))
    if count > len(rows):
        raise RubricError(f"{argument.data} has {len(rows)} rows, but {count} are wanted", "rows")
    chosen = np.sort(rng.permutation(len(rows))[:count])
    return "".join([titles, *(rows[row] for row in chosen)])


@functools.lru_cache(maxsize=4)
def _records(data: bytes) -> list[str]:
    """A quoted cell may hold line ends, so a row can be several lines."""
    lines = io.StringIO(decode(data).rstrip("\n") + "\n").readlines()
    reader = csv.reader(lines)
    records = []
    start = 0
    try:
        for cells in reader:
            if cells:
                records.append("".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        raise RubricError(f"line {reader.line_num} of this file cannot be read: {error}", "data") from None
    return records
