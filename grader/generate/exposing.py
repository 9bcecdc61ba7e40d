"""Finds the cases that expose each mutant of the reference."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence

from grader.generate import mutants
from grader.generate.mutants import Mutant, Target
from grader.judge.judge import Judge
from grader.judge.solutions import code_in, find_reference, open_solution, with_code
from grader.rubric.model import Limits, Tolerance
from grader.suite.assignment import Assignment, Files
from grader.suite.instructor.code import InstructorCode
from grader.suite.model import Case, Suite, spread
from grader.tasks.catalogue import names_of, task_type
from grader.values.status import Status
from grader.workers.catalogue import Runtimes, runtime_class
from grader.workers.host import Host

_MOST_MUTANTS = 100
_BATCHES = (0, 8, 64, 256)
"""Most mutants fail at once, so they meet the pool a little at a time."""

Mutated = tuple[Mutant, Files]


def mutated(
    assignment: Assignment,
    name: str,
    cases: Sequence[Case],
    mutate: Callable[[str, Target], list[Mutant]] = mutants.mutants,
) -> list[Mutated]:
    """Each mutant of a question's reference with its files. Only one in Python 3 has any."""
    questions = assignment.rubric.questions
    question = questions[name]
    runtime_name, entry = find_reference(assignment, question)
    if runtime_name != "python3" or not entry.endswith((".py", ".ipynb")):
        return []
    runtime = runtime_class(runtime_name)
    names = names_of(question, runtime)
    neighbours = [other for other in questions.values() if other.module == question.module]
    others = {each for other in neighbours for each in names_of(other, runtime)} - set(names)
    shapes = [{getattr(case.args[argument], "shape", ()) for case in cases} for argument in question.args]
    members = task_type(question).members(question, runtime)
    target = Target(names, others, shapes if question.calls_function else (), members, question.raises)
    found = mutate(code_in(entry, assignment.reference[entry]), target)
    return [
        (mutant, assignment.reference | {entry: with_code(entry, mutant.source, runtime.language)})
        for mutant in found
    ]


def impatient(limits: Limits) -> Limits:
    """Many mutants loop for ever."""
    return dataclasses.replace(limits, cpu=limits.cpu / 10)


class Exposer:
    """Tries a question's mutants on cases that have their answers, and remembers those that survive."""

    def __init__(
        self, assignment: Assignment, name: str, runtimes: Runtimes, suite: Suite, code: InstructorCode
    ) -> None:
        question = assignment.rubric.questions[name]
        self._assignment = assignment
        self._name = name
        self._runtimes = runtimes
        self._suite = suite
        self._code = code
        self._runtime = runtimes[find_reference(assignment, question)[0]]
        # The rubric's tolerance and other rules must not change the cases.
        self._question = dataclasses.replace(
            question, limits=impatient(question.limits), tolerance=Tolerance(), unchanged=[]
        )
        self._survivors: list[Mutated] = []

    @property
    def has_survivors(self) -> bool:
        return any(not mutant.changes_epsilon for mutant, _ in self._survivors)

    def in_pool(self, pool: list[Case]) -> Iterator[Case]:
        """For each mutant, the smallest ordinary case and the smallest edge case that expose it."""
        groups = [self._judges([case for case in pool if case.edge is edge]) for edge in (False, True)]
        for mutant, files in spread(mutated(self._assignment, self._name, pool), _MOST_MUTANTS):
            with self._host(files) as host:
                found = [next(self._exposing(judges, host), None) for judges in groups]
            yield from filter(None, found)
            if not any(found):
                self._survivors.append((mutant, files))

    def among(self, cases: list[Case]) -> list[Case]:
        """The smallest of these further cases that expose a survivor.

        A case whose answer depends on one of the reference's tiny constants is of no use: a right solution may
        well guard against the same danger with another.
        """
        for mutant, files in self._survivors:
            if mutant.changes_epsilon:
                with self._host(files) as host:
                    unfair = {id(case) for case in self._exposing(self._judges(cases), host)}
                cases = [case for case in cases if id(case) not in unfair]
        judges = self._judges(cases)
        chosen = []
        for mutant, files in list(self._survivors):
            with self._host(files) as host:
                case = next(self._exposing(judges, host), None)
            if case:
                chosen.append(case)
                self._survivors.remove((mutant, files))
        return chosen

    def _judges(self, cases: list[Case]) -> list[Judge]:
        batches = [cases[start:stop] for start, stop in zip(_BATCHES, [*_BATCHES[1:], None], strict=True)]
        suites = [dataclasses.replace(self._suite, cases=batch) for batch in batches if batch]
        return [Judge(self._question, suite, self._runtime, self._code) for suite in suites]

    @contextlib.contextmanager
    def _host(self, files: Files) -> Iterator[Host]:
        with contextlib.closing(
            open_solution(self._assignment, self._name, self._runtimes, files)
        ) as solution:
            yield solution.host

    def _exposing(self, judges: list[Judge], host: Host) -> Iterator[Case]:
        for judge in judges:
            for result in judge.run_cases(host):
                if result.outcome and result.worst is not Status.RIGHT:
                    yield result.case
