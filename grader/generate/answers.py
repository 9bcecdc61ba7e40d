"""Answers for cases, leaving out the inputs that have no single right one."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.examine.reference import Solver, declined
from grader.examine.showing import show_call
from grader.judge.equality import same_output
from grader.rubric.model import Tolerance
from grader.suite.model import Answer, Case
from grader.suite.size import floats, is_finite
from grader.workers.runtime import Fault

_NUDGE = 1e-10
"""Against the default tolerance, this rejects inputs that magnify rounding more than 10,000 times."""
_NEAR_ZERO = 1e-12

DECLINED = "the reference declined them"
NOT_FINITE = "the answer held NaN or an infinity (if that is right, set `finite: false` on the output)"
UNSTABLE = "the answer changed when the input was nudged (if the function draws at random, set `random`)"


def single_answers(
    solver: Solver, cases: Sequence[Case], dropped: Counter[str]
) -> list[Answer | Fault | None]:
    """For each case its answer, a fault, or None with the reason counted in `dropped`."""
    question = solver.caller.question
    outputs = list(question.returns.values())
    answers: list[Answer | Fault | None] = list(solver.answers(cases))

    def drop(index: int, reason: str) -> None:
        answers[index] = None
        dropped[reason] += 1

    for index, answer in enumerate(answers):
        if isinstance(answer, Fault):
            if declined(answer):
                drop(index, DECLINED)
        elif answer and not all(
            is_finite(v) for v, output in zip(answer, outputs, strict=True) if output.finite
        ):
            drop(index, NOT_FINITE)
    if solver.caller.judge.by_property or question.bounds:
        return answers
    for direction in (1, -1):
        kept = [(index, answer) for index, answer in enumerate(answers) if isinstance(answer, tuple)]
        nudged = solver.answers([_nudged(cases[index], direction, question.boundaries) for index, _ in kept])
        for (index, answer), other in zip(kept, nudged, strict=True):
            if isinstance(other, Fault) or not alike(solver, other, answer):
                drop(index, UNSTABLE)
    if not question.boundaries:
        # Zeros stay, since a sign at zero is defined; but an answer must not rest on a tie between two of them.
        tied = [
            index
            for index, answer in enumerate(answers)
            if isinstance(answer, tuple) and _zeros(cases[index]) > 1
        ]
        up, down = (
            solver.answers([_nudged(cases[i], way, False, _NEAR_ZERO) for i in tied]) for way in (1, -1)
        )
        for index, one, other in zip(tied, up, down, strict=True):
            if isinstance(one, tuple) and isinstance(other, tuple) and not alike(solver, one, other):
                drop(index, UNSTABLE)
    return answers


def alike(solver: Solver, one: Answer, other: Answer) -> bool:
    """By the default tolerance, so that changing the rubric's never changes the cases."""
    outputs = solver.caller.question.returns.values()
    return all(
        same_output(a, b, Tolerance(), output) for a, b, output in zip(one, other, outputs, strict=True)
    )


def answered(solver: Solver, cases: Sequence[Case], dropped: Counter[str]) -> list[Case]:
    """The cases that have a single right answer, with it."""
    kept = []
    for case, answer in zip(cases, single_answers(solver, cases, dropped), strict=True):
        if isinstance(answer, Fault):
            raise failed(solver, case, answer, "the reference")
        if answer is not None:
            kept.append(dataclasses.replace(case, expected=answer))
    return kept


def failed(solver: Solver, case: Case, fault: Fault, who: str) -> RubricError:
    where = "".join(f" ({place.file}, line {place.line})" for place in fault.trace[-1:])
    if fault.loading or fault.verdict == "missing":
        return RubricError(f"{who} cannot be loaded: {fault.message}{where} {fault.hint}".strip(), "call")
    call = show_call(solver.caller, case)[:600]
    if fault.verdict in ("wrong-shape", "wrong-dtype"):
        return RubricError(f"{who} contradicts this: {fault.message}. The call was {call}", "returns")
    cure = (
        "Mend it, narrow the inputs, or raise an error that says 'decline' for an input with no right answer."
    )
    return RubricError(f"{who} fails: {fault.message}{where}\nThe call was {call}\n{cure}")


def _zeros(case: Case) -> int:
    return sum(
        int(np.count_nonzero(leaf == 0)) for name in case.continuous for leaf in floats(case.args[name])
    )


def _nudged(case: Case, direction: int, boundaries: bool, zero: float = 0) -> Case:
    rng = np.random.default_rng(0)

    def nudge(value: Any, whole_too: bool) -> Any:
        if isinstance(value, dict):
            return {key: nudge(item, whole_too) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(nudge(item, whole_too) for item in value)
        if not isinstance(value, float | np.ndarray) or np.result_type(value).kind != "f":
            return value
        array = np.asarray(value)
        with np.errstate(all="ignore"):
            # With `boundaries`, equal magnitudes move together, so exact equalities and cancellations survive.
            jitter = (
                np.sin(1 + 12.9898 * np.abs(array) + array**2)
                if boundaries
                else rng.uniform(-1, 1, array.shape)
            )
            moved = np.where(
                array == 0, zero * (2 + direction * jitter), array * (1 + direction * _NUDGE * jitter)
            )
        moved = np.where(np.isfinite(array) & (whole_too | (array != np.round(array))), moved, array)
        return moved if isinstance(value, np.ndarray) else float(moved)

    return Case(
        {name: nudge(value, name in case.continuous) for name, value in case.args.items()},
        case.sizes,
        seed=case.seed,
    )
