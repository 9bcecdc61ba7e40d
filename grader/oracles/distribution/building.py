"""Stores the reference's draws, with which a student's will be compared."""

import dataclasses
import itertools

from grader.errors import RubricError
from grader.oracles.distribution import statistics
from grader.oracles.distribution.draws import (
    SEEDS,
    Draws,
    as_draws,
    cases_that_draw,
    features,
    limits_for_many,
)
from grader.oracles.distribution.laws import LAWS, LawFinder
from grader.oracles.oracle import Supplier
from grader.rubric.model import Question
from grader.suite.model import Case, Suite
from grader.suite.recipes import Recipe
from grader.tasks.solution import Solution, declined
from grader.values.comparison import Comparison
from grader.values.filler import Fill
from grader.workers.runtime import Fault

TRIALS = "trials"
"""The group of inputs on which distributions are compared."""
RANGE = "range"
"""Of a case of the suite: the least and greatest of a few draws."""
DRAWS = "draws"
"""Of a trial: the features of the reference's draws."""
VARIANTS = "variants"
"""Of a trial: the same for each variant whose distribution is not the reference's."""

_TRIAL_RECIPES = [
    Recipe(Fill.LAST_SPIKE, 0),
    Recipe(Fill.FIRST_SPIKE, 0),
    Recipe(Fill.NORMAL),
    Recipe(Fill.LAST_OUTLIER),
    Recipe(Fill.LAST_SPIKE),
]
_BATCHES = 5
"""The reference draws this many times as much as a student."""
_APART = 10_000_019
"""Keeps the seeds of stored draws apart from those that a student is given."""
_LEAST_SHARED_DRAWS = 100
"""A wrong function may agree with the reference under a few shared seeds, but hardly under this many."""


def build(suite: Suite, question: Question, supplier: Supplier, comparison: Comparison) -> None:
    laws = LawFinder([name for name, output in question.returns.items() if output.share])
    lucky = []
    for case in [*suite.cases, *supplier.answered(_repeats(suite.cases, question))]:
        draws = _draw(supplier.reference, case, statistics.RANGE_DRAWS, range(1))
        if draws and len(draws[0]) == statistics.RANGE_DRAWS:  # else a right answer could meet bad luck here
            first = features(draws)[:, 0]
            case.facts[RANGE] = (float(first.min()), float(first.max()))
            laws.observe(case, draws)
            lucky.append(case)
    if not lucky:
        raise RubricError("the reference declines too many of its draws. Use larger `sizes`", "random")
    suite.cases = sorted(lucky, key=Case.weight)
    trials = [_trial(question, number, supplier, laws) for number in range(len(_TRIAL_RECIPES))]
    suite.groups[TRIALS] = trials
    suite.facts[LAWS] = laws.finish()
    for number, variant in enumerate(supplier.variants):
        _add_variant(trials, number, variant, comparison)


def _repeats(cases: list[Case], question: Question) -> list[Case]:
    """The same inputs under other seeds, where the cases alone make too few draws."""
    assert question.random
    size = question.random.draws
    counts = [case.sizes.get(size, 1) if size else 1 for case in cases]
    missing = _LEAST_SHARED_DRAWS - sum(counts)
    repeats: list[Case] = []
    for case, count in itertools.cycle(zip(cases, counts, strict=True)):
        if missing <= 0:
            break
        missing -= max(1, count)
        seed = (case.seed + 1009 * (len(repeats) + 1)) % SEEDS
        repeats.append(dataclasses.replace(case, seed=seed, variants={}, facts={}))
    return repeats


def _trial(question: Question, number: int, supplier: Supplier, laws: LawFinder) -> Case:
    assert question.random
    resized = dataclasses.replace(question, sizes=question.sizes | question.random.sizes)
    candidates = supplier.answered(supplier.inputs(resized, [_TRIAL_RECIPES[number]], 8, f"trial {number}"))
    for case in reversed(candidates):
        draws = _draw(supplier.reference, case, question.random.samples, range(_BATCHES))
        if draws:
            case.facts[DRAWS] = features(draws)
            case.facts[VARIANTS] = {}
            laws.observe(case, draws)
            return case
    raise RubricError(
        "the reference declines, or is not finite, when it draws many times. Use larger `sizes`", "random"
    )


def _add_variant(trials: list[Case], number: int, variant: Solution, comparison: Comparison) -> None:
    question = variant.task.question
    assert question.random
    count = question.random.samples
    samples = []
    for trial in trials:
        draws = _draw(variant, trial, count, range(_BATCHES, _BATCHES + 1))
        if not draws:
            return
        samples.append(features(draws))
    references = [trial.facts[DRAWS] for trial in trials]
    ends = range(1, len(trials) + 1)
    if not any(statistics.differ(samples[:end], references[:end], comparison) for end in ends):
        return
    for trial, sample in zip(trials, samples, strict=True):
        # A fair reading earns full marks, so it is known as well as the reference is.
        more = _draw(variant, trial, count, range(_BATCHES)) if question.variants[number].fair else None
        trial.facts[VARIANTS][number] = features(more) if more else sample


def _draw(solution: Solution, case: Case, count: int, batches: range) -> Draws | None:
    """None if the solution declines, or gives no finite result, in a tenth of the calls."""
    task = solution.task
    calls = []
    for batch in batches:
        calls += cases_that_draw(task.question, case, count, (batch + 1) * _APART)
    usable = []
    for answer in solution.answers(calls, limits_for_many(task.question, task.terms.limits)):
        if not isinstance(answer, Fault):
            usable += [answer] if task.outputs.is_finite(answer) else []
        elif not declined(answer):
            raise solution.error(case, answer, "the reference or a variant")
    return as_draws(usable, task.question) if len(usable) > 0.9 * len(calls) else None
