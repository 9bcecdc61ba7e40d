"""What one process makes once and uses for every submission."""

from collections.abc import Callable
from dataclasses import dataclass, field

from grader.confinement.launcher import Launcher
from grader.judge.judge import Judge
from grader.judge.solutions import open_solution
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import InstructorCode
from grader.suite.model import Case
from grader.tasks.solution import Solution
from grader.workers.catalogue import Runtimes
from grader.workers.runtime import Runtime


@dataclass(frozen=True)
class Setup:
    """Enough to start grading, here or on another machine."""

    assignment: Assignment
    launcher: Callable[[], Launcher]
    """Chooses how workers are confined, on the machine where it is called."""
    interpreters: dict[str, str] = field(default_factory=dict)
    shrinks: bool = False
    """Counterexamples are made smaller, which needs the reference and Hypothesis."""


class Grading:
    """An assignment with its interpreters running: the runtimes, a judge for each question, and the reference.

    It serves one submission at a time. Nothing that it keeps can change another submission's marks.
    """

    def __init__(self, setup: Setup, runtimes: type[Runtimes] = Runtimes) -> None:
        self.setup = setup
        self.assignment = setup.assignment
        self.rubric = setup.assignment.rubric
        self.runtimes = runtimes(setup.interpreters, self.rubric.packages, setup.launcher())
        self.code = InstructorCode(self.assignment, self.runtimes)
        self.smaller_cases: dict[str, Case | None] = {}
        """By behaviour: students who are wrong in the same way share one search."""
        self._judges: dict[tuple[str, str], list[Judge]] = {}
        self._references: dict[str, Solution] = {}

    def judges(self, name: str, runtime: Runtime) -> list[Judge]:
        """One for each accepted order of the question's arguments."""
        if (name, runtime.name) not in self._judges:
            question = self.rubric.questions[name]
            suite = self.assignment.suites[name]
            orders = [list(question.args), *question.orders]
            self._judges[name, runtime.name] = [
                Judge(question, suite, runtime, self.code, each) for each in orders
            ]
        return self._judges[name, runtime.name]

    def reference(self, name: str) -> Solution:
        if name not in self._references:
            self._references[name] = open_solution(self.assignment, name, self.runtimes)
        return self._references[name]

    def reference_judge(self, name: str) -> Judge:
        """For solutions in the reference's own language."""
        return self.judges(name, self.reference(name).task.runtime)[0]

    def end_references(self) -> None:
        """After each submission, so that its calls cannot affect the reference's answers to another."""
        for reference in self._references.values():
            reference.close()

    def close(self) -> None:
        try:
            self.end_references()
            self.code.close()
        finally:
            self.runtimes.close()
