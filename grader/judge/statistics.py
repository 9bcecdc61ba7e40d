"""Tests for results that vary by chance. Together they fail a right answer at most once in a million."""

import math
import zlib
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np

from grader.judge.equality import canonical
from grader.rubric.model import Bound, Question, Tolerance
from grader.suite.model import Answer, Draws
from grader.values import wire

FALSE_ALARM = 1e-6
TRIALS = 5
RANGE_DRAWS = 39
"""A further draw falls outside the range of this many once in twenty times."""

_MOST_COLUMNS = 12
_LEVELS = np.array([0.002, 0.005, 0.01, 0.02, *np.arange(0.05, 0.96, 0.05), 0.98, 0.99, 0.995, 0.998])


def as_draws(answers: Sequence[Answer], question: Question) -> Draws:
    """A row of numbers for each draw: each answer is one, or holds one in each of its rows."""
    if question.random and question.random.draws:
        blocks = ([np.reshape(np.real(value), (len(value), -1)) for value in answer] for answer in answers)
        table = np.vstack([np.hstack(block) for block in blocks]).astype(float)
    else:
        up_to = [output.up_to for output in question.returns.values()]
        rows = [np.concatenate([[], *map(_as_numbers, map(canonical, answer, up_to))]) for answer in answers]
        table = np.zeros((len(rows), max(1, *map(len, rows))))
        for row, values in zip(table, rows, strict=True):
            row[: len(values)] = values
    if (width := table.shape[1]) == 1:
        return table
    # Fixed blends show how the columns depend on one another. No column's meaning depends on the width.
    blends = np.cos(np.outer(np.arange(width) ** 2, [1.0, 2.0, 3.0]))
    return np.hstack([table @ blends, table[:, :_MOST_COLUMNS]])


def _as_numbers(value: Any) -> Any:
    if isinstance(value, dict | set | frozenset):
        value = [
            (key, value[key]) if isinstance(value, dict) else key for key in sorted(value, key=wire.encode)
        ]
    if isinstance(value, list | tuple):
        return np.concatenate([[], *map(_as_numbers, value)])
    if isinstance(value, np.ndarray | float | complex) or (isinstance(value, int) and abs(value) < 2**53):
        return np.ravel(value).astype(complex).view(float) if np.iscomplexobj(value) else np.ravel(value)
    return [zlib.crc32(wire.encode(value)) / 2**32]


def differ(samples: Sequence[Draws], references: Sequence[Draws], tolerance: Tolerance) -> bool:
    """Whether the latest sample, or all of them together, cannot come from the reference's distribution.

    If both come from one distribution, the number of the student's draws below a quantile of the pooled draws
    is hypergeometric, and Hoeffding's bound holds for it and for its sum over inputs. The false-alarm rate is
    shared among all the comparisons that a question can make.
    """
    counts = [
        _counts(sample, reference, tolerance) for sample, reference in zip(samples, references, strict=True)
    ]
    tested = counts[-1:]
    if len(counts) == TRIALS:
        columns = min(each.shape[1] for each in counts)
        tested.append(np.sum([each[:, :columns] for each in counts], axis=0))
    for below, expected, size in tested:
        comparisons = 2 * below.size * (TRIALS + 2)  # each input, all together, and a first small look
        surprise = size * _divergence(below / size, expected / size)
        if surprise.max() > math.log(comparisons / (0.9 * FALSE_ALARM)):
            return True
    return False


def _counts(sample: Draws, reference: Draws, tolerance: Tolerance) -> Draws:
    pairs = [*zip(sample.T, reference.T, strict=False), (_gaps(sample), _gaps(reference))]
    rows = []
    for ours, theirs in pairs:
        pooled = np.sort(np.concatenate([ours, theirs]))
        cuts = pooled[(_LEVELS * len(pooled)).astype(int)]
        cuts = cuts + tolerance.atol + tolerance.rtol * np.abs(cuts)  # rounding must not split a tie
        expected = np.searchsorted(pooled, cuts, "right") * len(ours) / len(pooled)
        rows.append([np.searchsorted(np.sort(ours), cuts, "right"), expected, np.full(len(cuts), len(ours))])
    return np.array(rows, float).transpose(1, 0, 2)


def _gaps(draws: Draws) -> Draws:
    """Differences within disjoint pairs, which expose draws that are sorted or depend on one another."""
    return np.abs(draws[:-1:2, 0] - draws[1::2, 0])


def _divergence(observed: Draws, expected: Draws) -> Draws:
    p, q = np.clip(observed, 1e-12, 1 - 1e-12), np.clip(expected, 1e-12, 1 - 1e-12)
    return p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))


def strays(draws: Sequence[float], references: Sequence[Draws], tolerance: Tolerance) -> list[int]:
    """Given one draw on each case, those outside the reference's range, if chance cannot explain so many."""
    outside = []
    for number, (draw, reference) in enumerate(zip(draws, references, strict=True)):
        slack = tolerance.atol + tolerance.rtol * abs(draw)
        if not reference[:, 0].min() - slack <= draw <= reference[:, 0].max() + slack:
            outside.append(number)
    share, chance = np.array(len(outside) / max(1, len(draws))), np.array(2 / (RANGE_DRAWS + 1))
    surprise = len(draws) * _divergence(share, chance)
    return outside if share > chance and surprise > math.log(2 / (0.1 * FALSE_ALARM)) else []


def allowed(bound: Bound, bounds: int) -> tuple[float, float]:
    """The range for the mean, taking it to be normal with the spread that the rubric states."""
    slack = NormalDist().inv_cdf(1 - FALSE_ALARM / bounds) * bound.spread / math.sqrt(bound.count)
    return (
        -math.inf if bound.at_least is None else bound.at_least - slack,
        math.inf if bound.at_most is None else bound.at_most + slack,
    )
