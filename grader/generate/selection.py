"""Chooses a suite's cases from a larger pool, by what they tell apart."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from grader.examine.calling import Caller
from grader.examine.paper import Paper
from grader.examine.reference import Solver, find_reference
from grader.files import decode
from grader.generate.mutants import Mutant, mutants
from grader.judge.equality import same, same_output
from grader.marks import status
from grader.rubric.model import Tolerance
from grader.suite.model import Assignment, Case, Suite
from grader.suite.scripts import Scripts
from grader.workers.catalogue import Runtimes

T = TypeVar("T")

_MOST_MUTANTS = 100
_PER_VARIANT = 3
_BATCHES = (0, 8, 64, 256)
"""Most mutants fail at once, so they meet the pool a little at a time."""


def mutated(
    assignment: Assignment, name: str, mutate: Callable[[str, str, list[str]], list[Mutant]] = mutants
) -> list[tuple[Mutant, dict[str, bytes]]]:
    """Each mutant of a question's reference with its files. Only a Python 3 script has any."""
    questions = assignment.rubric.questions
    question = questions[name]
    runtime, entry = find_reference(assignment, question)
    if runtime != "python3" or not entry.endswith(".py"):
        return []
    others = [
        q.function for q in questions.values() if q.module == question.module and q.call != question.call
    ]
    found = mutate(decode(assignment.reference[entry]), question.function, others)
    return [(mutant, assignment.reference | {entry: mutant.source.encode()}) for mutant in found]


def impatient(caller: Caller, scripts: Scripts, tolerance: Tolerance) -> Caller:
    """Many mutants loop for ever."""
    limits = dataclasses.replace(caller.limits, cpu=caller.limits.cpu / 10)
    return Caller(
        dataclasses.replace(caller.question, limits=limits, tolerance=tolerance), caller.runtime, scripts
    )


def exposing_mutants(
    assignment: Assignment, name: str, solver: Solver, runtimes: Runtimes, pool: list[Case]
) -> Iterator[Case]:
    """The smallest case that exposes each mutant."""
    caller = impatient(solver.caller, Scripts(assignment.scripts), Tolerance())
    batches = [pool[start:stop] for start, stop in zip(_BATCHES, [*_BATCHES[1:], None], strict=True)]
    papers = [Paper(name, caller, Suite(batch)) for batch in batches if batch]
    for _, files in spread(mutated(assignment, name), _MOST_MUTANTS):
        with contextlib.closing(Solver(assignment, name, runtimes, files)) as mutant:
            attempts = (attempt for paper in papers for attempt in paper.sit(mutant.host))
            yield from next(([a.case] for a in attempts if set(a.ruling.statuses) != {status.RIGHT}), [])


def exposing_variant(variant: Solver, pool: list[Case]) -> Iterator[Case]:
    """For each output, the smallest edge cases and ordinary cases on which a variant differs."""
    answers = variant.answers(pool)
    for column, output in enumerate(variant.caller.question.returns.values()):
        differing = [
            case
            for case, answer in zip(pool, answers, strict=True)
            if isinstance(answer, tuple)
            and not same_output(answer[column], case.expected[column], Tolerance(), output)
        ]
        for edge in (True, False):
            yield from [case for case in differing if case.edge == edge][:_PER_VARIANT]


def choose(pool: list[Case], telling: Sequence[Case], count: int) -> list[Case]:
    """The telling cases, the smallest, and a spread of the rest, in the pool's order."""
    ordinary, edges = [case for case in pool if not case.edge], [case for case in pool if case.edge]
    chosen = {id(case) for case in [*telling, *pool[: count // 10], *_against_constants(pool)]}
    for group, share in ((ordinary, 2 / 3), (edges, 1), (pool, 1)):
        chosen.update(
            map(id, spread([c for c in group if id(c) not in chosen], round(share * (count - len(chosen)))))
        )
    return [case for case in pool if id(case) in chosen]


def _against_constants(pool: list[Case]) -> Iterator[Case]:
    """A constant must fail an ordinary case. Where only edge cases can show it up, some become ordinary."""
    for column in range(len(pool[0].expected)):
        usual = next((case for case in pool if not case.edge), pool[-1])
        differing = [
            case for case in pool if not same(case.expected[column], usual.expected[column], Tolerance())
        ]
        for case in [usual, *(spread([case for case in differing if not case.edge], 5) or differing[-3:])]:
            case.edge = False
            yield case


def spread(items: list[T], count: int) -> list[T]:
    """Up to `count` items, evenly spaced and ending with the last."""
    if count >= len(items):
        return items
    return [items[(step + 1) * len(items) // count - 1] for step in range(count)]
