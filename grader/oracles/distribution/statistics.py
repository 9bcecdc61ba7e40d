"""Tests of whether two samples come from one distribution. They assume nothing about what that is."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.oracles.distribution.draws import Matrix
from grader.values.comparison import Comparison

FALSE_ALARM = 1e-6
"""For a whole question. Each of four tests has its share."""
_FOR_QUANTILES = 0.7 * FALSE_ALARM
_FOR_EXTREMES = 0.1 * FALSE_ALARM
_FOR_STRAYS = 0.1 * FALSE_ALARM
FOR_LAWS = 0.1 * FALSE_ALARM

TRIALS = 5
"""The inputs on which distributions are compared."""
LOOKS = TRIALS + 2
"""A first small sample, each input, and all together."""
RANGE_DRAWS = 39
"""A further draw falls outside the range of this many once in twenty times."""

_LEVELS = np.array([0.002, 0.005, 0.01, 0.02, *np.arange(0.05, 0.96, 0.05), 0.98, 0.99, 0.995, 0.998])
_MOST_POSITIONS = 20
_ROUNDING_OF_SUMS = 1e-5


def differ(samples: Sequence[Matrix], references: Sequence[Matrix], comparison: Comparison) -> bool:
    """Whether the latest sample, or all of them together, cannot come from the reference's distribution.

    If both come from one distribution, the number of the student's draws below a quantile of the pooled draws
    is hypergeometric, and Hoeffding's bound holds for it and for its sum over inputs.
    """
    if _too_extreme(samples[-1], references[-1], comparison):
        return True
    tested = [_counts(samples[-1], references[-1], comparison)]
    if len(samples) == TRIALS:
        counts = [_counts(*pair, comparison) for pair in zip(samples, references, strict=True)]
        columns = min(each.shape[1] for each in counts)
        tested.append(np.sum([each[:, :columns] for each in counts], axis=0))
    for below, expected, size in tested:
        comparisons = 2 * below.size * LOOKS
        surprise = size * _divergence(below / size, expected / size)
        if surprise.max() > math.log(comparisons / _FOR_QUANTILES):
            return True
    return False


def _slack(reference: Matrix, comparison: Comparison) -> float:
    """Rounding must not split a tie. A sum of several entries carries the rounding of each, even if it is 0."""
    if reference.shape[1] == 1:
        return comparison.atol
    typical_entry = float(np.median(np.abs(reference[:, 0])))
    return comparison.atol + max(comparison.rtol, _ROUNDING_OF_SUMS) * typical_entry


def _too_extreme(sample: Matrix, reference: Matrix, comparison: Comparison) -> bool:
    """Whether too many draws lie beyond all of the reference's.

    The k most extreme of the pooled draws are all the student's with a chance below the k-th power of their share.
    """
    columns = min(sample.shape[1], reference.shape[1])
    slack = _slack(reference, comparison)
    low = reference[:, :columns].min(axis=0)
    high = reference[:, :columns].max(axis=0)
    below = (sample[:, :columns] < low - slack - comparison.rtol * np.abs(low)).sum(axis=0)
    above = (sample[:, :columns] > high + slack + comparison.rtol * np.abs(high)).sum(axis=0)
    share = len(sample) / (len(sample) + len(reference))
    most = int(max(below.max(), above.max()))
    return most * math.log(share) < math.log(_FOR_EXTREMES / (2 * columns * LOOKS))


def _counts(sample: Matrix, reference: Matrix, comparison: Comparison) -> Matrix:
    """For each column and quantile: the student's draws below it, how many should be, and their number."""
    pairs = [(_gaps(sample), _gaps(reference)), *zip(sample.T, reference.T, strict=False)]
    slack = _slack(reference, comparison)
    rows = []
    for ours, theirs in pairs:
        pooled = np.sort(np.concatenate([ours, theirs]))
        cuts = pooled[(_LEVELS * len(pooled)).astype(int)]
        cuts = cuts + slack + comparison.rtol * np.abs(cuts)
        below = np.searchsorted(np.sort(ours), cuts, "right")
        expected = np.searchsorted(pooled, cuts, "right") * len(ours) / len(pooled)
        rows.append([below, expected, np.full(len(cuts), len(ours))])
    return np.array(rows, float).transpose(1, 0, 2)


def _gaps(draws: Matrix) -> Matrix:
    """Differences within disjoint pairs, which expose draws that are sorted or depend on one another."""
    return np.abs(draws[:-1:2, 0] - draws[1::2, 0])


def _divergence(observed: Any, expected: Any) -> Any:
    p = np.clip(observed, 1e-12, 1 - 1e-12)
    q = np.clip(expected, 1e-12, 1 - 1e-12)
    return p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))


def outside(draws: Matrix, low: float, high: float, comparison: Comparison) -> Any:
    """Which of one case's draws lie outside the range of RANGE_DRAWS of the reference's."""
    first = draws[:, 0]
    slack = comparison.atol + comparison.rtol * np.abs(first)
    return (first < low - slack) | (first > high + slack)


def too_many_stray(strays: Sequence[Any]) -> bool:
    """Given `outside` for each case, whether chance cannot explain so many: in any one row, or in all together.

    The rows of one case share its range, so only different cases are independent.
    """
    shares = [[float(case.mean()) for case in strays], [float(case[-1]) for case in strays]]
    for row in range(_MOST_POSITIONS):
        shares.append([float(case[row]) for case in strays if row < len(case)])
    chance = 2 / (RANGE_DRAWS + 1)
    for of_cases in filter(None, shares):
        share = sum(of_cases) / len(of_cases)
        surprise = len(of_cases) * _divergence(share, chance)
        if share > chance and surprise > math.log(2 * len(shares) / _FOR_STRAYS):  # it may be tried twice
            return True
    return False
