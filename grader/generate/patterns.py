"""Inputs that chance makes only now and then: sorted ones, and those whose entries are nearly all the same.

A bug that shows only on such an input must earn the same mark under every seed. So every suite is given
them on purpose, and whether one is an edge case follows from what it holds, not from how it was made.
"""

from collections import Counter
from typing import Any

import numpy as np

from grader.suite.recipes import Pattern
from grader.values.filler import NoValue
from grader.values.kind import Kind, size

MAKE_EDGES = (Pattern.REPEATS,)
_MOST_COUNTED = 10_000
"""Chance never makes a larger value degenerate, and a pattern is not tried on one."""
_LEAST_WITH_ONE_APART = 4
"""Among fewer entries of two values, one nearly always stands apart."""


def rearranged(value: Any, kind: Kind, pattern: Pattern, rng: np.random.Generator) -> Any:
    """Only the value's own entries are used, so it stays within its declaration."""
    entries = kind.entries(value)
    if not entries or len(entries) < 2:
        raise NoValue
    try:
        in_order = sorted(entries)
    except TypeError, ValueError:
        raise NoValue from None
    if pattern is Pattern.RISING:
        entries = in_order
    elif pattern is Pattern.FALLING:
        entries = in_order[::-1]
    elif pattern is Pattern.REPEATS:
        few = entries[: max(1, len(entries) // 2)]
        entries = [few[index] for index in rng.integers(len(few), size=len(entries))]
    else:
        least, greatest = in_order[0], in_order[-1]
        usual = least if pattern in (Pattern.ALL_LEAST, Pattern.ONE_GREATEST) else greatest
        entries = [usual] * len(entries)
        if pattern in (Pattern.ONE_LEAST, Pattern.ONE_GREATEST):
            entries[int(rng.integers(len(entries)))] = least if pattern is Pattern.ONE_LEAST else greatest
    return kind.from_entries(entries, value)


def is_degenerate(value: Any, kind: Kind) -> bool:
    """Whether its entries are all the same, or all but one."""
    entries = kind.entries(value) if size(value) <= _MOST_COUNTED else None
    if not entries or len(entries) < 2:
        return False
    try:
        commonest = max(Counter(entries).values())
    except TypeError:  # lists or arrays
        return False
    if len(entries) < _LEAST_WITH_ONE_APART:
        return commonest == len(entries)
    return commonest >= len(entries) - 1
