"""Runs submissions against an assignment's suites. One examiner serves many submissions, one at a time."""

import contextlib
from collections.abc import Collection

from grader.examine.calling import Caller
from grader.examine.follow import all_uses
from grader.examine.paper import Paper
from grader.examine.plan import WHOLE, Plan
from grader.examine.reference import Solver
from grader.examine.run import Shrinker
from grader.examine.sitting import Sitting, our_fault
from grader.marks.findings import Findings
from grader.suite.model import Assignment
from grader.suite.scripts import Scripts
from grader.workers.catalogue import Runtimes
from grader.workers.runtime import Runtime


class Examiner:
    def __init__(self, assignment: Assignment, runtimes: Runtimes, shrink: Shrinker | None = None) -> None:
        self.assignment, self.runtimes, self.shrink = assignment, runtimes, shrink
        self._scripts = Scripts(assignment.scripts)
        self._papers: dict[tuple[str, str], list[Paper]] = {}
        self._solvers: dict[str, Solver] = {}

    def examine(
        self, plan: Plan, known: Findings | None = None, only: Collection[str] | None = None
    ) -> Findings:
        """Findings for every question, or `only` these and what they use. Those `known` are kept if still true."""
        questions = self.assignment.rubric.questions
        wanted = {each for name in only or () for each in (name, *all_uses(questions, name))}
        names = [name for name in plan.keys if name != WHOLE and (only is None or name in wanted)]
        # What a manual question prints is shown, so it runs before its worker has met any input.
        names.sort(key=lambda name: not questions[name].manual)
        try:
            with contextlib.closing(Sitting(self, plan, known or Findings())) as sitting:
                for name in names:
                    sitting.question(name)
                sitting.whole(only is None)
                return sitting.findings
        except Exception as error:
            return Findings(questions={name: [our_fault(error)] for name in names})
        finally:
            self.close()  # no student's calls can then affect the reference's answers to another

    def papers(self, name: str, runtime: Runtime) -> list[Paper]:
        """The question once for each accepted order of its arguments."""
        if (name, runtime.name) not in self._papers:
            question = self.assignment.rubric.questions[name]
            callers = [Caller(question, runtime, self._scripts, order) for order in [[], *question.orders]]
            self._papers[name, runtime.name] = [Paper(name, c, self.assignment.suites[name]) for c in callers]
        return self._papers[name, runtime.name]

    def solver(self, name: str) -> Solver:
        if name not in self._solvers:
            self._solvers[name] = Solver(self.assignment, name, self.runtimes)
        return self._solvers[name]

    def close(self) -> None:
        for solver in self._solvers.values():
            solver.close()
