"""Looks for a smaller input on which a submission fails. Marks never depend on it."""

import contextlib
from collections import Counter
from collections.abc import Callable

from grader.errors import RubricError
from grader.examine.reference import Solver
from grader.files import digest
from grader.generate.answers import single_answers
from grader.generate.build import question_seed
from grader.generate.cases import TINY_AND_ROUND, Enough, Inputs, Interesting, Recipe
from grader.suite.model import Assignment, Case
from grader.suite.size import is_tiny, weight
from grader.values import wire

CALLS = 120
"""The most calls of the student's function that one search may make."""
_NUMBERS = 2_000_000
"""With huge arguments the search stops sooner."""
_RECIPES: list[Recipe] = [*TINY_AND_ROUND, (5, "round"), (None, "round"), (2, "normal"), (None, "normal")]


class Shrinker:
    def __init__(self, assignment: Assignment, solver: Callable[[str], Solver]) -> None:
        self._assignment, self._solver = assignment, solver
        self._found: dict[str, Case | None] = {}

    def __call__(
        self, name: str, failing: Case, fails: Callable[[Case], bool], behaviour: str
    ) -> Case | None:
        # Students who are wrong in the same way share one search.
        if behaviour not in self._found:
            self._found[behaviour] = self._search(name, failing, fails)
        return self._found[behaviour]

    def _search(self, name: str, failing: Case, fails: Callable[[Case], bool]) -> Case | None:
        question = self._assignment.rubric.questions[name]
        if not question.cases or (not failing.sizes and weight(failing)[0] > _NUMBERS):
            return None
        inputs = Inputs(self._assignment, question, question_seed(self._assignment, name, "shrink"))
        tried: dict[str, bool] = {}
        best, spent = failing, 0

        def visit(case: Case) -> None:
            nonlocal best, spent
            if (key := digest(wire.encode(case.args))) not in tried:
                spent += weight(case)[0]
                answer = single_answers(self._solver(name), [case], Counter())[0]
                case.expected = answer if isinstance(answer, tuple) else ()
                tried[key] = bool(case.expected) and fails(case)
                best = min(best, case, key=weight) if tried[key] else best
            if is_tiny(best) or len(tried) >= CALLS or spent > _NUMBERS:
                raise Enough
            if tried[key]:
                raise Interesting

        with contextlib.suppress(RubricError):
            inputs.explore(inputs.cases(_RECIPES, failing.sizes), CALLS, visit, shrink=True)
        return None if best is failing else best
