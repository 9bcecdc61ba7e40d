"""All that one process needs in order to build suites and examine submissions."""

import dataclasses
import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.confinement.policy import Sandbox
from grader.course.assignment import Loaded
from grader.errors import WorkerError
from grader.examine.examiner import Examiner
from grader.examine.plan import Plan
from grader.marks.findings import Findings
from grader.suite.model import Assignment, Case
from grader.workers.catalogue import Runtimes, cache_folder, runtime_class

if TYPE_CHECKING:
    from grader.generate.shrink import Shrinker


@dataclass(frozen=True)
class Options:
    """What the commands that run code have in common."""

    runtime: str | None = None
    interpreter: str | None = None
    unconfined: bool = False
    jobs: int = 1


@dataclass(frozen=True)
class Setup:
    """Enough to make a station, here or on another machine."""

    assignment: Assignment
    sandbox: Sandbox
    interpreters: dict[str, str]


def setup_for(loaded: Loaded, options: Options, secrets: Iterable[Path] | None = None) -> Setup:
    """Without `secrets` only the instructor's own code will run, so it is confined only where that is easy."""
    rubric = loaded.assignment.rubric
    runtime = runtime_class(options.runtime or rubric.runtimes[0]).name
    interpreters = rubric.interpreters | ({runtime: options.interpreter} if options.interpreter else {})
    hidden = (loaded.rubric_path, loaded.reference_path, cache_folder() / "suites", *(secrets or ()))
    enforced = not options.unconfined and (secrets is not None or bool(Sandbox().landlock))
    return Setup(
        loaded.assignment, Sandbox(tuple(path.absolute() for path in hidden), enforced), interpreters
    )


def reseeded(setup: Setup, seed: int) -> Setup:
    """The same assignment with other cases, which are yet to be built."""
    rubric = dataclasses.replace(setup.assignment.rubric, seed=seed)
    return dataclasses.replace(
        setup, assignment=dataclasses.replace(setup.assignment, rubric=rubric, suites={})
    )


class Station:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.assignment = setup, setup.assignment
        self.runtimes = Runtimes(setup.interpreters, setup.assignment.rubric.packages, setup.sandbox)
        self.examiner = Examiner(setup.assignment, self.runtimes, self._shrink)

    def examine(self, plan: Plan, known: Findings | None = None, only: list[str] | None = None) -> Findings:
        try:
            return self.examiner.examine(plan, known, only)
        except WorkerError:  # a fork server that has died is replaced when it is next needed
            return self.examiner.examine(plan, known, only)

    def _shrink(self, name: str, case: Case, fails: Callable[[Case], bool], behaviour: str) -> Case | None:
        return self._shrinker(name, case, fails, behaviour)

    @functools.cached_property
    def _shrinker(self) -> "Shrinker":
        from grader.generate.shrink import Shrinker  # Hypothesis is slow to import, and seldom needed

        return Shrinker(self.assignment, self.examiner.solver)

    def close(self) -> None:
        try:
            self.examiner.close()
        finally:
            self.runtimes.close()
