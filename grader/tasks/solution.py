"""The reference, a variant or a mutant in a worker. It is run just as a submission is."""

import dataclasses
from collections.abc import Sequence

from grader.errors import RubricError
from grader.rubric.model import Limits
from grader.suite.model import Answer, Case
from grader.tasks.results import CaseResult
from grader.tasks.task import Task
from grader.values.kind import describe, has_unknown
from grader.values.status import Status
from grader.workers.host import Host
from grader.workers.runtime import Fault, Program

_LONGEST_CALL = 600


class Solution:
    """Gives answers, in the declared form and with indices from 0. Close it to end its worker."""

    def __init__(self, task: Task, program: Program) -> None:
        self.task = task
        self.host = Host(task.runtime, task.runtime.prepare(task.program(program)))

    def answers(self, cases: Sequence[Case], limits: Limits | None = None) -> list[Answer | Fault]:
        """An answer or a fault for each case. After a fatal fault, that fault stands for the rest."""
        unanswered = [dataclasses.replace(case, expected=()) for case in cases]
        results = self.task.run(self.host, self.task.batch(unanswered, limits=limits))
        answers = [result.fault or self._answer(result) for result in results]
        return answers + answers[-1:] * (len(cases) - len(answers))

    def _answer(self, result: CaseResult) -> Answer | Fault:
        assert result.outcome
        outputs = self.task.outputs
        returned = result.outcome.value
        if result.answer and any(has_unknown(result.answer[column]) for column in outputs.judged):
            return Fault("wrong-dtype", f"it returns {describe(returned)}, whose type cannot be compared")
        if result.worst is Status.RIGHT:
            return result.answer
        declared = ", ".join(output.kind.spell() for output in outputs.declared)
        sizes = ", ".join(f"{name} = {size}" for name, size in result.case.sizes.items())
        declared += f" ({sizes})" if sizes else ""
        return Fault("wrong-shape", f"it returns {describe(returned)}, but `returns` says {declared}")

    def error(self, case: Case, fault: Fault, who: str = "the reference") -> RubricError:
        """What to tell the instructor about a fault of this solution."""
        where = "".join(f" ({place.file}, line {place.line})" for place in fault.trace[-1:])
        if fault.loading or fault.verdict == "missing":
            return RubricError(
                f"{who} cannot be loaded: {fault.message}{where} {fault.hint}".strip(), self._key
            )
        call = self.show(case)
        if fault.own_line and not fault.trace:
            message = f"line {fault.own_line} fails with {who}: {fault.message}\nThe case was:\n{call}"
            return RubricError(message, "run")
        if fault.verdict in ("wrong-shape", "wrong-dtype"):
            return RubricError(f"{who} contradicts this: {fault.message}. The call was {call}", "returns")
        cure = "Mend it, narrow the inputs, or raise an error that says 'decline' for an input with no right answer."
        return RubricError(f"{who} fails: {fault.message}{where}\nThe call was {call}\n{cure}")

    @property
    def _key(self) -> str:
        question = self.task.question
        return "call" if question.calls_function else "run" if question.run else "program"

    def show(self, case: Case) -> str:
        return self.task.show(case)[:_LONGEST_CALL]

    def close(self) -> None:
        self.host.close_all()


def declined(fault: Fault) -> bool:
    """A reference declines an input by raising an error whose message holds this word."""
    return fault.verdict == "error" and not fault.fatal and "decline" in fault.message.lower()
