"""Follow-through: the reference answers a submission's calls of its own earlier, wrong functions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.examine.reference import Solver
from grader.judge.forms import Dialect, fit, to_language
from grader.marks import status
from grader.rubric.model import Question
from grader.suite.model import Case
from grader.suite.size import leaves
from grader.values.wire import Unknown
from grader.workers.runtime import Fault

_MOST_CALLS = 100_000


def all_uses(questions: Mapping[str, Question], name: str) -> list[str]:
    """The questions that one may use, directly or through others, in the rubric's order."""
    reached = set(questions[name].uses)
    for other in reversed(list(questions)):  # a question uses only earlier ones, so one pass is enough
        if other in reached:
            reached.update(questions[other].uses)
    return [other for other in questions if other in reached]


class Helper:
    """Only values cross: the reference runs in a worker of its own, with its own limits."""

    def __init__(
        self, solver: Callable[[str], Solver], allowed: Sequence[str], dialect: Dialect, seconds: float
    ) -> None:
        self._solver, self._allowed, self._dialect = solver, allowed, dialect
        self._calls, self._seconds = 0, seconds
        self.asked: set[str] = set()
        self.unanswered = ""
        """Why a call could not be answered, if one could not."""

    def __call__(self, question: str, arguments: list[Any], named: dict[str, Any]) -> tuple[str, Any]:
        if question not in self._allowed:
            raise ValueError("that question may not be asked")
        self.asked.add(question)
        self._calls += 1
        if self._calls > _MOST_CALLS or self._seconds < 0:
            return self._refuse(f"{question} is called too often")
        if any(isinstance(leaf, Unknown) for leaf in leaves([arguments, named])):
            return self._refuse(
                f"{question} is given a function or object that cannot be passed to the reference"
            )
        solver = self._solver(question)
        for order in [solver.caller.order, *solver.caller.question.orders]:
            given = dict(zip(order, arguments, strict=False)) | named
            complete = len(arguments) + len(named) == len(order) and given.keys() == set(order)
            if complete and (result := self._answer(solver, given)) is not None:
                return "value", result[0] if len(result) == 1 else result
        return self._refuse(f"the reference's {question} cannot answer the arguments that it is given")

    def _answer(self, solver: Solver, given: dict[str, Any]) -> tuple[Any, ...] | None:
        fitted = {
            name: fit(value, solver.caller.argument_forms[name], self._dialect)
            for name, value in given.items()
        }
        if not all(status.values_right(letter) for _, letter in fitted.values()):
            return None
        case = Case({name: value for name, (value, _) in fitted.items()}, seed=self._calls)
        before = solver.host.spent
        answer = solver.answers([case])[0]
        self._seconds -= solver.host.spent - before
        if isinstance(answer, Fault):
            return None
        forms = solver.caller.judge.forms(case)
        return tuple(
            to_language(value, form, self._dialect) for value, form in zip(answer, forms, strict=True)
        )

    def _refuse(self, reason: str) -> tuple[str, Any]:
        self.unanswered = reason
        return "error", reason
