"""Random results as tables of numbers, with a row for each draw."""

import dataclasses
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.rubric.model import Limits, Output, Question
from grader.suite.model import Answer, Case
from grader.values.equivalence import canonical
from grader.values.kind import as_numbers

Matrix = NDArray[np.float64]
Draws = list[Matrix]
"""For each judged output, its entries in each draw: a matrix if it always is one of the same shape, and
otherwise a row, filled up with NaN."""

SEEDS = 1 << 31
TIE = 1e-9
"""Entries that are nearer than this, for their size, are the same."""
_MOST_ENTRIES = 12


def cases_that_draw(question: Question, case: Case, count: int, offset: int) -> list[Case]:
    """The calls that make `count` draws on a case, under seeds that start `offset` after its own."""
    assert question.random
    size = question.random.draws
    if size:
        args = dict(case.args)
        args.update({name: count for name, argument in question.args.items() if argument.type == size})
        case = dataclasses.replace(case, args=args, sizes=case.sizes | {size: count})
    calls = 1 if size else count
    return [dataclasses.replace(case, seed=(case.seed + offset + call) % SEEDS) for call in range(calls)]


def limits_for_many(question: Question, limits: Limits) -> Limits:
    """One call may make all the draws, and so take all the time."""
    assert question.random
    if not question.random.draws:
        return limits
    return dataclasses.replace(limits, cpu=max(limits.cpu, limits.total_cpu))


def as_draws(answers: Sequence[Answer], question: Question) -> Draws:
    """Each answer is one draw, or holds one in each of its rows."""
    assert question.random
    draws = []
    for column, output in enumerate(question.returns.values()):
        if not output.share:
            continue
        values = [answer[column] for answer in answers]
        if question.random.draws:
            values = [row for value in values for row in value] if output.up_to else _rows(values)
        draws.append(values if isinstance(values, np.ndarray) else _stacked(values, output))
    return draws


def _rows(values: list[Any]) -> Any:
    """The rows of all these arrays as one table, if they are of one shape."""
    if len({value.shape[1:] for value in values}) > 1:
        return [row for value in values for row in value]
    table = np.concatenate(values).real.astype(float)
    return table if table.ndim == 3 else table.reshape(len(table), int(np.prod(table.shape[1:])))


def _stacked(values: list[Any], output: Output) -> Matrix:
    values = [
        canonical(value.item() if isinstance(value, np.generic) else value, output.up_to, output.ordered)
        for value in values
    ]
    if all(isinstance(value, np.ndarray) and value.ndim == 2 and np.isrealobj(value) for value in values):
        if len({value.shape for value in values}) == 1:
            return np.array(values, float)
    rows = [as_numbers(value) for value in values]
    table = np.full((len(rows), max([1, *map(len, rows)])), np.nan)
    for row, entries in zip(table, rows, strict=True):
        row[: len(entries)] = entries
    return table


def side_by_side(draws: Draws) -> Matrix:
    return np.hstack([table.reshape(len(table), int(np.prod(table.shape[1:]))) for table in draws])


def features(draws: Draws) -> Matrix:
    """The numbers whose distributions are compared. No column's meaning depends on how long the draws are."""
    entries = side_by_side(draws)
    filled = np.nan_to_num(entries, posinf=1e100, neginf=-1e100)
    width = entries.shape[1]
    if width == 1:
        return filled
    # Fixed blends, and summaries of each draw, show how its entries depend on one another.
    blends = filled @ np.cos(np.outer(np.arange(width) ** 2, [1.0, 2.0, 3.0]))
    summaries = _summaries(np.where(np.isnan(entries), np.nan, filled))
    return np.hstack([blends, summaries, filled[:, :_MOST_ENTRIES]])


def _summaries(entries: Matrix) -> Matrix:
    present = (~np.isnan(entries)).sum(axis=1)
    rows = np.arange(len(entries))
    steps = np.diff(entries, axis=1)
    in_order = np.sort(entries, axis=1)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of draws with no entries
        centred = entries - np.nanmean(entries, axis=1, keepdims=True)
        tie = TIE * np.nanmax(np.abs(entries), axis=1, keepdims=True)
        columns = [
            present,
            np.nansum(entries, axis=1),
            np.nanmin(entries, axis=1),
            np.nanmax(entries, axis=1),
            np.nanmean(np.abs(centred), axis=1),
            np.nanmean(np.abs(steps), axis=1),
            (steps > tie).sum(axis=1),
            (np.diff(in_order, axis=1) > tie).sum(axis=1),
            entries[rows, present // 2 % entries.shape[1]],
            entries[rows, present - 1],
        ]
    table: Matrix = np.nan_to_num(np.column_stack(columns).astype(float))
    return table
