"""The stored draws with which a randomised function is compared."""

from collections.abc import Mapping

from grader.errors import RubricError
from grader.examine.chance import drawing
from grader.examine.reference import Solver, declined
from grader.generate.answers import failed
from grader.generate.cases import Recipe
from grader.judge import statistics
from grader.rubric.model import Tolerance
from grader.suite.model import REFERENCE, Case, Draws
from grader.suite.size import is_finite
from grader.workers.runtime import Fault

TRIAL_RECIPES: list[Recipe] = [
    (0, "last-spike"),
    (0, "first-spike"),
    (None, "normal"),
    (None, "last-outlier"),
    (None, "last-spike"),
]
_BATCHES = 5
"""The reference draws this many times as much as a student."""
_APART = 10_000_019
"""Keeps the seeds of stored draws apart from those that a student is given."""


def draws(solver: Solver, case: Case, count: int, batches: range) -> Draws | None:
    """None if the solver declines or gives no finite result in a tenth of the calls."""
    question = solver.caller.question
    assert question.random
    calls = [drawing(question, case, count, (batch + 1) * _APART) for batch in batches]
    answers = solver.answers(
        [c for cases, _ in calls for c in cases], [seed for _, seeds in calls for seed in seeds]
    )
    if fault := next((a for a in answers if isinstance(a, Fault) and not declined(a)), None):
        raise failed(solver, case, fault, "the reference or a variant")
    usable = [answer for answer in answers if isinstance(answer, tuple) and is_finite(answer)]
    return statistics.as_draws(usable, question) if len(usable) > 0.9 * len(answers) else None


def with_ranges(solver: Solver, cases: list[Case]) -> list[Case]:
    """The cases on which a right answer is unlikely to meet bad luck, each with a few draws."""
    for case in cases:
        found = draws(solver, case, statistics.RANGE_DRAWS, range(1))
        if found is not None and len(found) == statistics.RANGE_DRAWS:
            case.draws[REFERENCE] = found[:, :1]
    return [case for case in cases if case.draws]


def as_trial(solver: Solver, candidates: list[Case]) -> Case:
    assert solver.caller.question.random
    for case in candidates:
        if (found := draws(solver, case, solver.caller.question.random.samples, range(_BATCHES))) is not None:
            case.draws[REFERENCE] = found
            return case
    raise RubricError(
        "the reference declines, or is not finite, when it draws many times. Use larger `sizes`", "random"
    )


def add_variants(trials: list[Case], variants: Mapping[str, Solver]) -> None:
    """Store the draws of each variant whose distribution is not the reference's."""
    for name, solver in variants.items():
        question = solver.caller.question
        assert question.random
        fair = next(variant.fair for variant in question.variants if variant.solution == name)
        count, seen = question.random.samples, []
        for trial in trials:
            if (found := draws(solver, trial, count, range(_BATCHES, _BATCHES + 1))) is None:
                break
            seen.append(found)
        references = [trial.draws[REFERENCE] for trial in trials]
        prefixes = range(1, len(trials) + 1) if len(seen) == len(trials) else []
        if any(statistics.differ(seen[:n], references[:n], Tolerance()) for n in prefixes):
            for trial, first in zip(trials, seen, strict=True):
                more = draws(solver, trial, count, range(_BATCHES)) if fair else None
                trial.draws[name] = first if more is None else more
