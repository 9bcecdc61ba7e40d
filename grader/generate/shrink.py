"""Looks for a smaller input on which a submission fails. Marks never depend on it."""

import contextlib

from grader.errors import RubricError
from grader.files import digest
from grader.generate.answers import Answerer
from grader.generate.draws import Draws, Enough, Interesting, explore
from grader.generate.inputs import Inputs, question_seed
from grader.judge.judge import Judge
from grader.suite.assignment import Assignment
from grader.suite.instructor.function import NoVerdict
from grader.suite.model import Case
from grader.suite.recipes import SHORT, TINY_AND_ROUND, Recipe
from grader.tasks.results import CaseResult
from grader.tasks.solution import Solution
from grader.values.filler import Fill, NoValue
from grader.values.kind import encode
from grader.workers.host import Host

CALLS = 120
"""The most calls of the student's function that one search may make."""
_DEAR_CALLS = 8
_NUMBERS = 2_000_000
"""With huge arguments the search stops sooner."""

_ORDINARY = [
    *SHORT,
    Recipe(Fill.SHORT, above_least=True),
    Recipe(Fill.NORMAL, 2, above_least=True),
    Recipe(Fill.NORMAL, above_least=True),
]
_ANY = [
    *TINY_AND_ROUND,
    Recipe(Fill.ROUND, 5),
    Recipe(Fill.ROUND),
    Recipe(Fill.NORMAL, 2),
    Recipe(Fill.NORMAL),
]


def shrink(
    assignment: Assignment, name: str, reference: Solution, judge: Judge, host: Host, failing: CaseResult
) -> Case | None:
    """A smaller case that fails in the same way, and so would have cost the same: an ordinary one stays ordinary."""
    question = judge.question
    best = failing.case
    if not question.cases or (not best.sizes and best.weight()[0] > _NUMBERS):
        return None
    must_be_ordinary = not failing.case.edge and not failing.values_right
    recipes = _ORDINARY if must_be_ordinary else _ANY
    seed = question_seed(assignment, name, "shrink")
    inputs = Inputs(assignment, question, judge.code, seed)
    answerer = Answerer(reference, judge.suite.scales)
    tried: dict[str, bool] = {}
    spent = 0
    most = _DEAR_CALLS if judge.task.is_dear else CALLS

    def visit(draws: Draws) -> None:
        nonlocal best, spent
        case = inputs.case(draws, recipes[draws.integer(0, len(recipes) - 1)], failing.case.sizes)
        if must_be_ordinary and case.edge:
            raise NoValue
        key = digest(encode(case.args))
        if key not in tried:
            spent += case.weight()[0]
            answered = answerer.answer([case])[0]
            try:
                tried[key] = isinstance(answered, Case) and judge.try_alone(host, answered).fails_like(
                    failing
                )
            except NoVerdict:  # Hypothesis would try it again, and wait for the check each time
                raise Enough from None
            if tried[key] and isinstance(answered, Case):
                best = min(best, answered, key=Case.weight)
        if judge.suite.is_small_enough(best) or len(tried) >= most or spent > _NUMBERS:
            raise Enough
        if tried[key]:
            raise Interesting

    with contextlib.suppress(RubricError):
        explore(visit, seed, CALLS, shrink=True)
    return None if best is failing.case else best
