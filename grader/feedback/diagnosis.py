"""Names the mistake, where one account explains every case."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.rubric.model import Output
from grader.values.array import agreeing
from grader.values.comparison import Comparison
from grader.values.kind import same
from grader.values.numeric import Numbers, as_array

ENOUGH_CASES = 3
"""With fewer, a pattern could be a coincidence."""


@dataclass(frozen=True)
class Pair:
    """What one output was on one case, and what it should have been."""

    actual: Any
    expected: Any
    sizes: dict[str, int]


Account = tuple[str, Callable[[Pair], Any]]
"""A sentence, and the result that it predicts."""


def diagnose(pairs: Sequence[Pair], subject: str, counting: str, comparison: Comparison) -> str | None:
    """A sentence on how one output's values are wrong. `counting` says where indices start, if they are indices."""
    arrays = _as_arrays(pairs)
    if arrays is None:
        return None
    title = subject[0].upper() + subject[1:] if " " in subject else subject
    with np.errstate(all="ignore"):
        for sentence, predict in _accounts(arrays, title, counting):
            if all(agreeing(pair.actual, np.asarray(predict(pair)), comparison).all() for pair in arrays):
                return sentence
    place = _only_wrong_part(arrays, comparison)
    if place:
        return f"Only the {place} of {subject} is wrong. Check where your loop or slice starts and ends."
    return None


def _as_arrays(pairs: Sequence[Pair]) -> list[Pair] | None:
    arrays = []
    for pair in pairs:
        actual, expected = as_array(pair.actual), as_array(pair.expected)
        if actual is None or expected is None or actual.shape != expected.shape:
            return None
        arrays.append(Pair(np.real(actual) * 1.0, np.real(expected) * 1.0, pair.sizes))
    return arrays


def _accounts(pairs: list[Pair], title: str, counting: str) -> Iterator[Account]:
    yield f"{title} has the wrong sign.", lambda pair: -pair.expected
    yield f"{title} is too large by one. {counting}".strip(), lambda pair: pair.expected + 1
    yield f"{title} is too small by one. {counting}".strip(), lambda pair: pair.expected - 1
    yield f"{title} is transposed.", _transposed
    if any(np.any(pair.actual) for pair in pairs):
        truncated = f"{title} is cut to whole numbers. Is it an array of integers, or a division of integers?"
        yield truncated, lambda pair: np.trunc(pair.expected)
        yield truncated, lambda pair: np.floor(pair.expected)
    yield f"{title} is in reverse order.", _reversed
    for name in max((pair.sizes for pair in pairs), key=len):
        seen = {pair.sizes[name] for pair in pairs if name in pair.sizes}
        if len(seen) > 1:
            yield from _scalings(name, title)
    largest = max(pairs, key=lambda pair: np.abs(pair.expected).max(initial=0))
    if largest.expected.size:
        where = np.abs(largest.expected).argmax()
        factor = largest.actual.flat[where] / largest.expected.flat[where]
        if factor and np.isfinite(factor):
            yield f"{title} is {factor:.4g} times the right value.", lambda pair: pair.expected * factor


def _transposed(pair: Pair) -> Any:
    turned = pair.expected.T
    return turned if turned.shape == pair.expected.shape else np.nan


def _reversed(pair: Pair) -> Any:
    return pair.expected[::-1] if pair.expected.ndim else np.nan


def _scalings(name: str, title: str) -> Iterator[Account]:
    def size(pair: Pair) -> Any:
        return np.float64(pair.sizes.get(name, np.nan))

    def off_by_one(pair: Pair, power: float) -> Any:
        return pair.expected * (size(pair) / (size(pair) - 1)) ** power

    too_large = f"{title} is {name} times too large. Is it a sum where a mean is wanted?"
    yield too_large, lambda pair: pair.expected * size(pair)
    too_small = f"{title} is {name} times too small. Is it divided by {name} once too often?"
    yield too_small, lambda pair: pair.expected / size(pair)
    for power in (1, 0.5, -0.5, -1):
        root = " under a square root" if abs(power) < 1 else ""
        sentence = f"{title} is off by a factor from mixing up {name} and {name} - 1{root}."
        yield sentence, functools.partial(off_by_one, power=power)


def _only_wrong_part(pairs: list[Pair], comparison: Comparison) -> str | None:
    wrong = [~agreeing(pair.actual, pair.expected, comparison) for pair in pairs]
    if any(entries.ndim not in (1, 2) for entries in wrong):
        return None
    grids = [entries.reshape(len(entries), -1) for entries in wrong if entries.size]
    are_vectors = all(entries.ndim == 1 for entries in wrong)
    end = _only_wrong_end(grids)
    if end:
        return f"{end} entry" if are_vectors else f"{end} row"
    end = _only_wrong_end([grid.T for grid in grids])
    return f"{end} column" if end else None


def _only_wrong_end(grids: list[Numbers]) -> str | None:
    telling = sum(len(grid) > 2 and bool(grid.any()) for grid in grids)
    if telling < ENOUGH_CASES:
        return None
    if not any(grid[:-1].any() for grid in grids):
        return "last"
    if not any(grid[1:].any() for grid in grids):
        return "first"
    return None


def wrong_steps(
    actual: Any,
    expected: Any,
    output: Output,
    comparison: Comparison,
    first_index: int,
    field: str | None = None,
) -> Iterator[str]:
    """For each trajectory in an output, the first step that differs."""
    if output.fields and isinstance(actual, dict):
        for name, inner in output.fields.items():
            part = comparison.of_part(name)
            yield from wrong_steps(actual[name], expected[name], inner, part, first_index, name)
    ours, theirs = as_array(actual), as_array(expected)
    if not output.steps or ours is None or theirs is None or ours.size < 2 or not theirs.ndim:
        return
    if output.steps == "columns":
        ours, theirs = ours.T, theirs.T
    for step, (given, right) in enumerate(zip(ours.tolist(), theirs.tolist(), strict=False)):
        if not same(given, right, comparison.plain):
            subject = f"The first step of {field}" if field else "The first step"
            yield f"{subject} that differs is {output.steps[:-1]} {step + first_index}."
            return
