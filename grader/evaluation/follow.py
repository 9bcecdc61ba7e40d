"""Follow-through: the reference answers a submission's calls of its own earlier, wrong functions."""

from collections.abc import Sequence
from typing import Any

from grader.evaluation.grading import Grading
from grader.suite.model import Answer, Case
from grader.tasks.solution import Solution
from grader.values.kind import has_unknown
from grader.values.notation import Dialect
from grader.values.status import FIRST_WRONG
from grader.workers.budget import Budget
from grader.workers.runtime import Fault

_MOST_CALLS = 100_000


class StandIn:
    """Only values cross: the reference runs in a worker of its own, with its own limits."""

    def __init__(self, grading: Grading, allowed: Sequence[str], dialect: Dialect, budget: Budget) -> None:
        self.asked: set[str] = set()
        self.refusal: str | None = None
        """Why a call could not be answered, if one could not."""
        self._grading = grading
        self._allowed = allowed
        self._dialect = dialect
        self._budget = budget
        self._calls = 0
        self._seconds = 0.0

    def answer(self, name: str, arguments: list[Any], named: dict[str, Any]) -> tuple[str, Any]:
        """A reply to the worker. The request comes from student code, so it may ask for anything."""
        if name not in self._allowed:
            raise ValueError("that question may not be asked")
        self.asked.add(name)
        self._calls += 1
        if self._calls > _MOST_CALLS or self._seconds > self._budget.seconds:
            return self._refuse(f"{name} is called too often")
        if has_unknown([arguments, named]):
            return self._refuse(
                f"{name} is given a function or object that cannot be passed to the reference"
            )
        question = self._grading.rubric.questions[name]
        for order in [list(question.args), *question.orders]:
            given = dict(zip(order, arguments, strict=False)) | named
            if len(arguments) + len(named) != len(order) or given.keys() != set(order):
                continue
            answer = self._ask(self._grading.reference(name), given)
            if answer is not None:
                return "value", answer[0] if len(answer) == 1 else answer
        return self._refuse(f"the reference's {name} cannot answer the arguments that it is given")

    def _ask(self, reference: Solution, given: dict[str, Any]) -> Answer | None:
        case = Case({}, seed=self._calls)
        for name, value in given.items():
            case.args[name], status = reference.task.question.args[name].kind.at({}).fit(value, self._dialect)
            if status >= FIRST_WRONG:
                return None
        before = reference.host.spent
        answer = reference.answers([case])[0]
        self._seconds += reference.host.spent - before
        self._budget.charge_reference(reference.host.spent - before)
        if isinstance(answer, Fault):
            return None
        kinds = reference.task.outputs.kinds(case)
        return tuple(
            kind.to_language(value, self._dialect) for kind, value in zip(kinds, answer, strict=True)
        )

    def _refuse(self, reason: str) -> tuple[str, Any]:
        self.refusal = reason
        return "error", reason
