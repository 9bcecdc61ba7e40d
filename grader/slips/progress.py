"""How near to right a try came. It chooses which edits are worth a second one, and never decides a mark."""

from collections.abc import Sequence

import numpy as np

from grader.slips.bench import Try
from grader.tasks.results import CaseResult
from grader.values.kind import as_numbers, has_unknown, size

Progress = tuple[float, ...]

_MOST_COMPARED = 200


def progress(done: Try) -> Progress:
    """More is better: a right result, any result, one of the right form, one that is partly right."""
    fault = done.result.fault
    if not fault:
        return done.is_right, 0, -sum(done.result.forms), 1 if done.is_right else _nearness(done.result), 0
    if fault.loading or fault.verdict == "missing":
        stage = -3
    else:
        stage = -2 if done.looped else -1
    return 0, stage, 0, 0, fault.trace[0].line if fault.trace else 0  # an error further down has got further


def total_progress(tries: Sequence[Try]) -> Progress:
    return tuple(map(sum, zip(*map(progress, tries), strict=True)))


def _nearness(result: CaseResult) -> float:
    """From 0 to 1, in a few steps: how much of the answer's length it has, and of its entries."""
    answers = (result.answer, result.case.expected)
    if not all(answers) or max(map(size, answers)) > _MOST_COMPARED or has_unknown(result.answer):
        return 0
    try:
        ours, theirs = map(as_numbers, answers)
    except (OverflowError, ValueError):  # a student's number may be of any size
        return 0
    shared, longer = sorted([len(ours), len(theirs)])
    if not longer:
        return 0
    with np.errstate(all="ignore"):
        equal = int(np.sum(np.abs(ours[:shared] - theirs[:shared]) <= 1e-6 * np.abs(theirs[:shared])))
    return round((shared + equal) / (2 * longer), 1)
