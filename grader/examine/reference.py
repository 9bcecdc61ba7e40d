"""The reference and its variants, run through the same workers as a submission."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from grader.errors import RubricError
from grader.examine.calling import Caller, Host, program_of
from grader.files import decode
from grader.marks.status import RIGHT
from grader.rubric.model import Question
from grader.suite.model import Answer, Assignment, Case
from grader.suite.scripts import Scripts
from grader.suite.size import describe, leaves
from grader.values.wire import Unknown
from grader.workers.catalogue import NAMES, Runtimes, runtime_class
from grader.workers.runtime import Fault, Program


def declined(fault: Fault) -> bool:
    """A reference declines an input by raising an error whose message holds this word."""
    return fault.verdict == "error" and not fault.fatal and "decline" in fault.message.lower()


def find_reference(assignment: Assignment, question: Question) -> tuple[str, str]:
    """The runtime and the file of a question's reference."""
    for runtime in (*assignment.rubric.runtimes, *NAMES):
        for stem in (question.module, question.function):
            for suffix in runtime_class(runtime).suffixes:
                if stem + suffix in assignment.reference:
                    return runtime, stem + suffix
    raise RubricError(f"the reference's folder has no {question.module}.py, .m or .R", "call")


def variant_files(
    assignment: Assignment, question: Question, solution: str, runtimes: Runtimes
) -> dict[str, bytes]:
    """The reference with a variant laid over it. A single file lies over the question's own file."""
    runtime, entry = find_reference(assignment, question)
    files = dict(assignment.reference)
    for name, data in assignment.variants[solution].items():
        target = entry if name.startswith(".") else name
        if PurePosixPath(target).suffix == PurePosixPath(entry).suffix and target in files:
            data = runtimes[runtime].overlay(decode(files[target]), decode(data)).encode()
        files[target] = data
    return files


class Solver:
    """Answers cases with the reference, or with `files` in its place."""

    def __init__(
        self, assignment: Assignment, name: str, runtimes: Runtimes, files: Mapping[str, bytes] | None = None
    ) -> None:
        question = dataclasses.replace(assignment.rubric.questions[name], unchanged=[])
        runtime, entry = find_reference(assignment, question)
        self.caller = Caller(question, runtimes[runtime], Scripts(assignment.scripts))
        self.program: Program = program_of(assignment, files or assignment.reference, entry)
        self.host = Host(runtimes[runtime], runtimes[runtime].prepare(self.program))

    def answers(self, cases: Sequence[Case], seeds: Sequence[int] = ()) -> list[Answer | Fault]:
        """An answer or a fault for each case. After a fatal fault, that fault stands for the rest."""
        blank = [dataclasses.replace(case, expected=()) for case in cases]
        outcomes = self.caller.run(self.host, blank, seeds)
        answers = [o.fault or self._fitted(case, o.value) for case, o in zip(cases, outcomes, strict=False)]
        return answers + answers[-1:] * (len(cases) - len(answers))

    def _fitted(self, case: Case, result: object) -> Answer | Fault:
        judge = self.caller.judge
        ruling = judge.fit(result, judge.forms(case))
        if any(isinstance(leaf, Unknown) for leaf in leaves(result)):
            return Fault("wrong-dtype", f"it returns {describe(result)}, whose type cannot be compared")
        if set(ruling.statuses) == {RIGHT}:
            return ruling.answer
        declared = ", ".join(
            output.type if not output.fields else "a record" for output in judge.question.returns.values()
        )
        sizes = ", ".join(f"{name} = {size}" for name, size in case.sizes.items())
        return Fault("wrong-shape", f"it returns {describe(result)}, but `returns` says {declared} ({sizes})")

    def close(self) -> None:
        self.host.close()
