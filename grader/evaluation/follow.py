"""Follow-through: the reference answers a submission's calls of its own earlier, wrong functions."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.evaluation.grading import Grading
from grader.rubric.model import Question
from grader.suite.model import Answer, Case
from grader.tasks.solution import Solution
from grader.values.kind import has_unknown
from grader.values.notation import Dialect
from grader.values.raised import is_raised
from grader.values.status import FIRST_WRONG
from grader.values.tensor import as_arrays, as_tensors
from grader.values.wire import Provided
from grader.workers.budget import Budget
from grader.workers.host import Files
from grader.workers.runtime import Fault

_MOST_CALLS = 100_000


def is_lent(question: Question) -> bool:
    """Whether what it marks is fetched from the reference by name. Else it is a function, asked for its answers."""
    return not question.calls_function or bool(question.file_arguments)


class StandIn:
    """Only values cross: the reference runs in a worker of its own, with its own limits."""

    def __init__(
        self, grading: Grading, allowed: Mapping[str, Sequence[str]], dialect: Dialect, budget: Budget
    ) -> None:
        """`allowed` has the names for which each question's reference may stand in."""
        self.asked: set[str] = set()
        self.refusal: str | None = None
        """Why a call could not be answered, if one could not."""
        self._grading = grading
        self._allowed = allowed
        self._dialect = dialect
        self._budget = budget
        self._calls = 0
        self._seconds = 0.0

    def answer(self, files: Files, name: str, arguments: list[Any], named: dict[str, Any]) -> tuple[str, Any]:
        """A reply to the worker. The request comes from student code, so it may ask for anything."""
        if name not in self._allowed:
            raise ValueError("that question may not be asked")
        question = self._grading.rubric.questions[name]
        if not is_lent(question):
            self.asked.add(name)
        self._calls += 1
        if self._calls > _MOST_CALLS or self._seconds > self._budget.seconds:
            return self._refuse(f"{name} is called too often")
        if has_unknown([arguments, named]):
            return self._refuse(
                f"{name} is given a function or object that cannot be passed to the reference"
            )
        if is_lent(question):
            return self._lend(name, files, named)
        for order in [list(question.args), *question.orders]:
            given = dict(zip(order, arguments, strict=False)) | named
            if len(arguments) + len(named) != len(order) or given.keys() != set(order):
                continue
            reference = self._grading.reference(name)
            answer = self._ask(reference, as_arrays(given))
            if answer is None:
                continue
            if question.has_tensors and not self._dialect.loose:
                if reference.task.passes_tensors:
                    return self._call_with_tensors(name, [given[each] for each in question.args])
                answer = as_tensors(answer)
            return "value", answer[0] if len(answer) == 1 else answer
        return self._refuse(f"the reference's {name} cannot answer the arguments that it is given")

    def _call_with_tensors(self, name: str, arguments: list[Any]) -> tuple[str, Any]:
        """An answer does not tell a tensor of rank 0 from a number, nor keep its type. The caller needs both."""
        status, function = self._lend(name, {}, {"operation": "get", "target": self._allowed[name][0]})
        if status != "value":
            return status, function
        return self._lend(
            name, {}, {"operation": "call", "target": function, "arguments": arguments, "named": {}}
        )

    def _lend(self, name: str, files: Files, request: dict[str, Any]) -> tuple[str, Any]:
        """The reference is loaded on the same files as the work that asks. `guest/lending.py` has the requests."""
        is_fetch = request["operation"] == "get"
        if is_fetch and request["target"] not in self._allowed[name]:
            raise ValueError("that name may not be asked for")
        reference = self._grading.reference(name)
        if not reference.task.runtime.lends:
            return self._refuse(f"the reference's {name} is in a language that cannot lend it")
        host = reference.host.beside(files) if files else reference.host
        before = host.spent
        outcome = host.request("lend", request, reference.task.terms.limits)
        self._charge(host.spent - before)
        if outcome.fault and request["operation"] == "attribute":
            return "error", "the reference's object has no such attribute"
        if outcome.fault or has_unknown(outcome.value):
            return self._refuse(f"the reference's {name} cannot do what is asked of it")
        if not (is_fetch and isinstance(outcome.value, Provided)):  # a function helps only once it is called
            self.asked.add(name)
        return "value", outcome.value

    def _charge(self, seconds: float) -> None:
        self._seconds += seconds
        self._budget.charge_reference(seconds)

    def _ask(self, reference: Solution, given: dict[str, Any]) -> Answer | None:
        case = Case({}, seed=self._calls)
        for name, value in given.items():
            case.args[name], status = reference.task.question.args[name].kind.at({}).fit(value, self._dialect)
            if status >= FIRST_WRONG:
                return None
        before = reference.host.spent
        answer = reference.answers([case])[0]
        self._charge(reference.host.spent - before)
        if isinstance(answer, Fault) or is_raised(answer):
            return None
        kinds = reference.task.outputs.kinds(case)
        return tuple(
            kind.to_language(value, self._dialect) for kind, value in zip(kinds, answer, strict=True)
        )

    def _refuse(self, reason: str) -> tuple[str, Any]:
        self.refusal = reason
        return "error", reason
