"""Answers for cases, leaving out the inputs that have no single right one."""

import dataclasses
import enum
import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.generate.nudges import Nudge, nudges_for
from grader.oracles.catalogue import oracles_for
from grader.oracles.comparer import Comparer
from grader.oracles.tolerance import measure_scales
from grader.rubric.model import Limits, Tolerance
from grader.suite.model import Answer, Case, Scales
from grader.tasks.solution import Solution, declined
from grader.values.floats import all_floats
from grader.values.raised import is_raised
from grader.workers.runtime import Fault

_NEAR_ZERO = 1e-12
_MAGNIFIED_BY_NOISE = 1e4
"""An answer that magnifies a nudge more than this is only what is left of a subtraction."""


class Dropped(enum.Enum):
    """Why an input has no single right answer."""

    DECLINED = "the reference declined them"
    NOT_FINITE = "the answer held NaN or an infinity (if that is right, set `finite: false` on the output)"
    UNSTABLE = "the answer changed when the input was nudged (if the function draws at random, set `random`)"


Answered = Case | Fault | Dropped
"""A copy of the case with its answer, or why it has none."""


class Answerer:
    """Asks a solution, and asks again with each input nudged, to find the answers that rounding cannot change.

    It compares by the default tolerance, so that changing the rubric's never changes the cases.
    """

    def __init__(self, solution: Solution, scales: Scales, limits: Limits | None = None) -> None:
        question = solution.task.question
        self.solution = solution
        self.comparer = Comparer(question, scales, Tolerance())
        self._boundaries = question.boundaries
        self._nudges = any(oracle.needs_stable_inputs for oracle in oracles_for(question))
        self._limits = limits

    def answer(self, cases: Sequence[Case]) -> list[Answered]:
        answered = [
            self._first(*pair) for pair in zip(cases, self.solution.answers(cases, self._limits), strict=True)
        ]
        if self._nudges:
            answers = [case.expected for case in answered if isinstance(case, Case)]
            nudges = nudges_for(self.solution.task.question, answers)
            for nudge, direction in itertools.product(nudges, (1, -1)):
                self._drop_unstable(answered, nudge, direction)
            if self._boundaries:
                self._mark_boundaries(answered, nudges[-1])
            elif not nudges[-1].moves_zeros:
                self._drop_ties_of_zeros(answered, nudges[-1])
        return answered

    def usable(self, cases: Sequence[Case], dropped: Counter[Dropped] | None = None) -> list[Case]:
        """The cases that have a single right answer, with it. The solution must not fail on any."""
        kept = []
        for case, answered in zip(cases, self.answer(cases), strict=True):
            if isinstance(answered, Fault):
                raise self.solution.error(case, answered)
            if isinstance(answered, Case):
                kept.append(answered)
            elif dropped is not None:
                dropped[answered] += 1
        return kept

    def _first(self, case: Case, answer: Answer | Fault) -> Answered:
        if isinstance(answer, Fault):
            return Dropped.DECLINED if declined(answer) else answer
        if not self.solution.task.outputs.is_finite(answer):
            return Dropped.NOT_FINITE
        edge = case.edge or is_raised(answer)  # so that a missing guard costs the same under every seed
        return dataclasses.replace(case, edge=edge, expected=answer, sensitivity=(), variants={}, facts={})

    def _stays(self, moved: Answer | Fault, answer: Answer, nudge: Nudge) -> bool:
        if isinstance(moved, Fault):
            return False
        if nudge.allowed is None:
            return self.comparer.alike(moved, answer)
        return self.comparer.near(moved, answer, nudge.allowed)

    def _drop_unstable(self, answered: list[Answered], nudge: Nudge, direction: int) -> None:
        kept = [(position, case) for position, case in enumerate(answered) if isinstance(case, Case)]
        moved = [nudge.apply(case, direction, self._boundaries) for _, case in kept]
        for (position, case), other in zip(kept, self.solution.answers(moved, self._limits), strict=True):
            if isinstance(other, Fault) or not self._stays(other, case.expected, nudge):
                answered[position] = Dropped.UNSTABLE
                continue
            # The most in any direction, so that a jump too small to matter widens the tolerance by as much.
            rates = [gap / nudge.size for gap in map(_largest_gap, case.expected, other, strict=True)]
            case.sensitivity = tuple(map(max, rates, case.sensitivity or rates, strict=True))

    def _mark_boundaries(self, answered: list[Answered], nudge: Nudge) -> None:
        """An input that chance has put on a boundary is an edge case, as one that was put there on purpose is."""
        for direction in (1, -1):
            cases = [
                case for case in answered if isinstance(case, Case) and case.continuous and not case.edge
            ]
            moved = [nudge.apply(case, direction, boundaries=False) for case in cases]
            for case, other in zip(cases, self.solution.answers(moved, self._limits), strict=True):
                case.edge = not self._stays(other, case.expected, nudge)

    def _drop_ties_of_zeros(self, answered: list[Answered], nudge: Nudge) -> None:
        """Zeros stay, since a sign at zero is defined; but an answer must not rest on a tie between two of them."""
        tied = [(at, case) for at, case in enumerate(answered) if isinstance(case, Case) and _zeros(case) > 1]
        up = self.solution.answers(
            [nudge.apply(case, 1, False, _NEAR_ZERO) for _, case in tied], self._limits
        )
        down = self.solution.answers(
            [nudge.apply(case, -1, False, _NEAR_ZERO) for _, case in tied], self._limits
        )
        for (position, _), one, other in zip(tied, up, down, strict=True):
            if isinstance(one, tuple) and isinstance(other, tuple) and not self._stays(one, other, nudge):
                answered[position] = Dropped.UNSTABLE


def scales_of(solution: Solution, sample: Sequence[Case]) -> Scales:
    """How large each output usually is."""
    question = solution.task.question
    unmoved = solution.answers(sample)
    nudge = nudges_for(question, [answer for answer in unmoved if isinstance(answer, tuple)])[0]
    moved = [nudge.apply(case, 1, question.boundaries) for case in sample]
    pairs = zip(unmoved, solution.answers(moved), strict=True)
    answers = [(one, other) for one, other in pairs if isinstance(one, tuple) and isinstance(other, tuple)]
    scales = []
    for column in range(len(question.returns)):
        before = [one[column] for one, _ in answers]
        after = [other[column] for _, other in answers]
        scales.append(measure_scales(before, after, nudge.size * _MAGNIFIED_BY_NOISE))
    return scales


def _largest_gap(value: Any, moved: Any) -> float:
    before, after = all_floats(value), all_floats(moved)
    if before.shape != after.shape:
        return 0.0
    with np.errstate(all="ignore"):
        gaps = np.abs(after - before)
    return float(gaps[np.isfinite(gaps)].max(initial=0))


def _zeros(case: Case) -> int:
    return int(np.count_nonzero(all_floats([case.args[name] for name in case.continuous]) == 0))
