"""The interface of a task."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from grader.marks.findings import Failure
from grader.rubric.model import Limits, Question
from grader.suite.model import Case
from grader.tasks.outputs import Outputs
from grader.tasks.results import CaseResult, without_result
from grader.values.kind import Kind
from grader.workers.host import Host
from grader.workers.replies import Outcome
from grader.workers.runtime import Program, Runtime
from grader.workers.worker import Calls


@dataclass(frozen=True)
class Terms:
    """How a question's oracles need its task to be run."""

    limits: Limits
    seeded: bool = False
    """Each case seeds the generators of random numbers."""
    single_answer: bool = False
    """The reference's answer is the only right one, so it settles any form that the rubric leaves open."""


@dataclass(frozen=True)
class Batch:
    """Cases made ready for a worker. A suite's batches are made once, and serve the whole class."""

    cases: Sequence[Case]
    kinds: list[list[Kind]]
    """For each case, the form of each output."""
    calls: Calls | None
    limits: Limits


class Task(ABC):
    """What one question asks of a program, in one runtime.

    A task turns cases into requests to a worker, and replies into results whose form has been judged. It knows
    nothing of right values. The reference, its variants and every submission are run by the same task.
    """

    def __init__(self, question: Question, runtime: Runtime, terms: Terms, order: Sequence[str] = ()) -> None:
        self.question = question
        self.runtime = runtime
        self.language = runtime.language
        self.terms = terms
        self.order = list(order or question.args)
        """The order in which the arguments are passed."""
        self.outputs = Outputs(question, runtime.language.dialect)

    @classmethod
    def takes(cls, question: Question) -> bool:
        return False

    def program(self, program: Program) -> Program:
        """How the work must be loaded for this task."""
        return program

    def batch(self, cases: Sequence[Case], salt: bool = False, limits: Limits | None = None) -> Batch:
        """With `salt`, seeds that the program sets itself change from case to case too."""
        kinds = []
        for case in cases:
            like = case.expected if self.terms.single_answer else ()
            kinds.append(self.outputs.kinds(case, like))
        return Batch(cases, kinds, self.calls(cases, salt), limits or self.terms.limits)

    def run(self, host: Host, batch: Batch) -> list[CaseResult]:
        """A result for each case, up to the first that ends the worker."""
        if not batch.cases:
            return []
        results = []
        for case, outcome, kinds in zip(batch.cases, self.perform(host, batch), batch.kinds, strict=False):
            if outcome.fault:
                results.append(without_result(case, outcome, len(kinds)))
            else:
                results.append(self.read(case, outcome, kinds))
        return results

    def calls(self, cases: Sequence[Case], salt: bool) -> Calls | None:
        """What to send to the worker, if anything."""
        return None

    @abstractmethod
    def perform(self, host: Host, batch: Batch) -> list[Outcome]: ...

    def read(self, case: Case, outcome: Outcome, kinds: Sequence[Kind]) -> CaseResult:
        return self.outputs.fit(case, outcome, kinds)

    def counterexample(self, headline: str, case: Case) -> Failure:
        """A failure from which a student can run the case: by pasting it, or with a file that comes with it."""
        return Failure(headline, self.show(case), numbers=case.numbers)

    @abstractmethod
    def show(self, case: Case) -> str:
        """The case as code. Values that are too large to write out are described."""
