"""Answers for cases, leaving out the inputs that have no single right one."""

import dataclasses
import enum
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.oracles.catalogue import oracles_for
from grader.oracles.comparer import Comparer
from grader.oracles.tolerance import measure_scales
from grader.rubric.model import Limits, Tolerance
from grader.suite.model import Answer, Case, Scales
from grader.tasks.solution import Solution, declined
from grader.values.floats import all_floats, change_floats
from grader.values.raised import is_raised
from grader.workers.runtime import Fault

_NUDGE = 1e-10
"""Against the default tolerance, this rejects inputs that magnify rounding more than 10,000 times."""
_NEAR_ZERO = 1e-12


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
            for direction in (1, -1):
                self._drop_unstable(answered, direction)
            if self._boundaries:
                self._mark_boundaries(answered)
            else:
                self._drop_ties_of_zeros(answered)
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

    def _drop_unstable(self, answered: list[Answered], direction: int) -> None:
        kept = [(position, case) for position, case in enumerate(answered) if isinstance(case, Case)]
        moved = [nudged(case, direction, self._boundaries) for _, case in kept]
        for (position, case), other in zip(kept, self.solution.answers(moved, self._limits), strict=True):
            if isinstance(other, Fault) or not self.comparer.alike(other, case.expected):
                answered[position] = Dropped.UNSTABLE
            elif not case.sensitivity:
                case.sensitivity = tuple(map(_sensitivity, case.expected, other, strict=True))

    def _mark_boundaries(self, answered: list[Answered]) -> None:
        """An input that chance has put on a boundary is an edge case, as one that was put there on purpose is."""
        for direction in (1, -1):
            cases = [
                case for case in answered if isinstance(case, Case) and case.continuous and not case.edge
            ]
            moved = [nudged(case, direction, boundaries=False) for case in cases]
            for case, other in zip(cases, self.solution.answers(moved, self._limits), strict=True):
                case.edge = isinstance(other, Fault) or not self.comparer.alike(other, case.expected)

    def _drop_ties_of_zeros(self, answered: list[Answered]) -> None:
        """Zeros stay, since a sign at zero is defined; but an answer must not rest on a tie between two of them."""
        tied = [(at, case) for at, case in enumerate(answered) if isinstance(case, Case) and _zeros(case) > 1]
        up = self.solution.answers([nudged(case, 1, False, _NEAR_ZERO) for _, case in tied], self._limits)
        down = self.solution.answers([nudged(case, -1, False, _NEAR_ZERO) for _, case in tied], self._limits)
        for (position, _), one, other in zip(tied, up, down, strict=True):
            if isinstance(one, tuple) and isinstance(other, tuple) and not self.comparer.alike(one, other):
                answered[position] = Dropped.UNSTABLE


def scales_of(solution: Solution, sample: Sequence[Case]) -> Scales:
    """How large each output usually is."""
    question = solution.task.question
    moved = [nudged(case, 1, question.boundaries) for case in sample]
    pairs = zip(solution.answers(sample), solution.answers(moved), strict=True)
    answers = [(one, other) for one, other in pairs if isinstance(one, tuple) and isinstance(other, tuple)]
    scales = []
    for column in range(len(question.returns)):
        scales.append(
            measure_scales([one[column] for one, _ in answers], [other[column] for _, other in answers])
        )
    return scales


def _sensitivity(value: Any, moved: Any) -> float:
    before, after = all_floats(value), all_floats(moved)
    if before.shape != after.shape:
        return 0.0
    with np.errstate(all="ignore"):
        gaps = np.abs(after - before)
    return float(gaps[np.isfinite(gaps)].max(initial=0)) / _NUDGE


def _zeros(case: Case) -> int:
    return int(np.count_nonzero(all_floats([case.args[name] for name in case.continuous]) == 0))


def nudged(case: Case, direction: int, boundaries: bool, zero: float = 0) -> Case:
    """The case with each float moved by a part in 10^10, and each zero by about `zero`."""
    rng = np.random.default_rng(0)

    def nudge(entries: NDArray[Any], whole_too: bool) -> NDArray[Any]:
        with np.errstate(all="ignore"):
            if boundaries:  # equal magnitudes move together, so exact equalities and cancellations survive
                jitter = direction * np.sin(1 + 12.9898 * np.abs(entries) + entries**2)
            else:
                jitter = direction * rng.uniform(-1, 1, entries.shape)
            moved = np.where(entries == 0, zero * (2 + jitter), entries * (1 + _NUDGE * jitter))
        may_move = np.isfinite(entries) & (whole_too | (entries != np.round(entries)))
        return np.where(may_move, moved, entries)

    args = {}
    for name, value in case.args.items():
        if name in case.continuous:
            args[name] = change_floats(value, lambda entries: nudge(entries, whole_too=True))
        else:
            args[name] = change_floats(value, lambda entries: nudge(entries, whole_too=False))
    return Case(args, case.sizes, seed=case.seed)
