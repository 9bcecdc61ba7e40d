"""The interface of a task."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from grader.marks.findings import Failure
from grader.rubric.model import Limits, Question
from grader.suite.model import Case
from grader.tasks.outputs import Outputs
from grader.tasks.results import CaseResult, without_result
from grader.values.kind import Kind
from grader.values.raised import Raised, is_raised
from grader.values.tensor import as_tensors
from grader.workers.host import Host
from grader.workers.loading import Loading
from grader.workers.patches import Patching
from grader.workers.replies import Outcome
from grader.workers.runtime import Fault, Program, Runtime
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
    parts: Sequence["Part"]
    limits: Limits

    def patched(self, patching: Patching, host: Host) -> "Batch":
        """With a patch for each case."""
        patches = [patch and host.runtime.patch(host.source, patch) for patch in patching.patches]
        parts = []
        for part in self.parts:
            own, patches = patches[: part.calls.count], patches[part.calls.count :]
            request = {"patches": own, "steps": patching.steps, "covers": patching.covers}
            parts.append(Part(dataclasses.replace(part.calls, patching=request), part.files))
        return dataclasses.replace(self, parts=parts)


@dataclass(frozen=True)
class Part:
    """One request to a worker, for one or more cases in a row."""

    calls: Calls
    files: dict[str, bytes] = field(default_factory=dict)
    """What must be in the worker's folder before the work is loaded."""


class Task(ABC):
    """What one question asks of a program, in one runtime.

    A task turns cases into requests to a worker, and replies into results whose form has been judged. It knows
    nothing of right values. The reference, its variants and every submission are run by the same task.
    """

    is_dear: ClassVar[bool] = False
    """Each case needs a process of its own, so few can be afforded."""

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

    @classmethod
    def names(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str]:
        """The functions, classes and variables that the work must have."""
        return [question.function]

    @classmethod
    def members(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str] | None:
        """The methods that it calls, unless it is a plain call, whose result could be anything's."""
        return None

    @classmethod
    def loading(cls, usual: Loading) -> Loading:
        """The way in which a submission is first loaded."""
        return usual

    def program(self, program: Program) -> Program:
        """How the instructor's own code is loaded, which is never forgiven an error."""
        return program

    @property
    def passes_tensors(self) -> bool:
        return self.question.has_tensors and self.runtime.has_tensors

    def as_passed(self, value: Any) -> Any:
        """A value as the work's own code has it."""
        return as_tensors(value) if self.passes_tensors else value

    def batch(self, cases: Sequence[Case], salt: bool = False, limits: Limits | None = None) -> Batch:
        """With `salt`, seeds that the program sets itself change from case to case too."""
        kinds: dict[int, list[Kind]] = {}
        for case in cases:
            if id(case) not in kinds:  # one case may be run hundreds of times
                like = case.expected if self.terms.single_answer else ()
                kinds[id(case)] = self.outputs.kinds(case, like)
        in_order = [kinds[id(case)] for case in cases]
        return Batch(cases, in_order, self.parts(cases, salt), limits or self.terms.limits)

    def run(self, host: Host, batch: Batch) -> list[CaseResult]:
        """A result for each case, up to the first that ends the worker."""
        if not batch.cases:
            return []
        results = []
        for case, outcome, kinds in zip(batch.cases, self.perform(host, batch), batch.kinds, strict=False):
            raised = self._as_answer(outcome.fault, case) if outcome.fault else None
            if raised:
                results.append(
                    self.outputs.fit(case, dataclasses.replace(outcome, value=raised, fault=None), kinds)
                )
            elif outcome.fault:
                outcome.fault = self.explain(outcome.fault)
                results.append(without_result(case, outcome, len(kinds)))
            else:
                results.append(self.read(case, outcome, kinds))
        return results

    def _as_answer(self, fault: Fault, case: Case) -> Raised | None:
        """An error that the rubric lists is an answer, except where the reference gives a value."""
        if fault.fatal or fault.verdict != "error" or not self.question.raises:
            return None
        if case.expected and not is_raised(case.expected):
            return None
        wanted = [case.expected[0].error] if case.expected else self.question.raises
        error = self.language.error_among(wanted, fault.errors)
        # Only the reference declines, and not with an error that the rubric names.
        declines = not case.expected and error not in fault.errors and "decline" in fault.message.lower()
        return Raised(error) if error and not declines else None

    def explain(self, fault: Fault) -> Fault:
        """Adds what the task knows about an error."""
        return fault

    def parts(self, cases: Sequence[Case], salt: bool) -> list[Part]:
        """What to send to the worker, if anything."""
        return []

    @abstractmethod
    def perform(self, host: Host, batch: Batch) -> list[Outcome]: ...

    def read(self, case: Case, outcome: Outcome, kinds: Sequence[Kind]) -> CaseResult:
        return self.outputs.fit(case, outcome, kinds)

    def counterexample(self, headline: str, case: Case) -> Failure:
        """A failure from which a student can run the case: by pasting it, or with a file that comes with it."""
        return Failure(headline, self.show(case), numbers=case.numbers)

    def doubts(self, host: Host) -> list[str]:
        """Flags for a person, if the work turns out wrong."""
        return []

    @abstractmethod
    def show(self, case: Case) -> str:
        """The case as code. Values that are too large to write out are described."""
