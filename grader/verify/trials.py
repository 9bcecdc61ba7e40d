"""Tries one question's suite on solutions whose worth is known."""

import contextlib
import json
from collections.abc import Iterator, Mapping

from grader.course.assignment import RECORD
from grader.course.station import Station
from grader.examine.calling import Host
from grader.examine.paper import Paper
from grader.examine.reference import Solver, variant_files
from grader.examine.run import Run
from grader.generate import mutants
from grader.generate.selection import impatient, mutated, spread
from grader.marks.credit import credit
from grader.marks.feedback import as_text
from grader.marks.findings import Finding
from grader.rubric.model import Limits
from grader.suite.scripts import Scripts
from grader.values import wire
from grader.workers.replies import Outcome
from grader.workers.worker import Calls

Line = tuple[bool, str]
"""Whether a check passed, and what it found."""

_CONSTANTS = 20


def try_question(station: Station, name: str, excuses: Mapping[str, str]) -> list[Line]:
    question = station.assignment.rubric.questions[name]
    if question.quality or question.bounds:
        skipped = (
            f"{name}: no mutants are tried, since it is judged by its results' quality and not by its method"
        )
        return [*try_solutions(station, name), (True, skipped)]
    return [
        *try_solutions(station, name),
        *_branches(station, name, excuses),
        *_mutants(station, name, excuses),
    ]


def try_solutions(station: Station, name: str) -> list[Line]:
    assignment, rubric = station.assignment, station.assignment.rubric
    question, paper = rubric.questions[name], _paper(station, name)
    finding = _run(station, paper, assignment.reference, explain=True)
    lines = [
        (
            finding.verdict == "correct",
            f"{name}: the reference is {finding.verdict} {as_text(finding.failure, [])}".strip(),
        )
    ]
    for variant in question.variants:
        finding = _run(
            station, paper, variant_files(assignment, question, variant.solution, station.runtimes)
        )
        earned = round(credit(finding, question, rubric.deductions)[0], 6)
        stated = "" if earned == variant.credit else f", but its credit is {variant.credit:g}"
        lines.append((not stated, f"{name}: {variant.solution} earns {earned:g} of the points{stated}"))
    best = max(_constants(station, name))
    lines.append(
        (not best, f"{name}: a constant answer earns {f'{best:g} of the points' if best else 'nothing'}")
    )
    return lines


def _paper(station: Station, name: str) -> Paper:
    return station.examiner.papers(name, station.examiner.solver(name).caller.runtime)[0]


def _run(station: Station, paper: Paper, files: Mapping[str, bytes], explain: bool = False) -> Finding:
    with contextlib.closing(Solver(station.assignment, paper.name, station.runtimes, files)) as solver:
        run = Run(paper, solver.host)
        if explain:
            run.explain(None)
        return run.finding


class _Constant(Host):
    """Gives one result for every call, without a process."""

    def __init__(self, like: Host, result: object) -> None:
        super().__init__(like.runtime, like.source)
        self._result = result

    def call(self, calls: Calls, limits: Limits) -> list[Outcome]:
        return [Outcome(self._result) for _ in range(calls.count)]


def _constants(station: Station, name: str) -> Iterator[float]:
    """What each of some of the reference's own answers earns when it is given for every input."""
    solver, suite = station.examiner.solver(name), station.assignment.suites[name]
    paper, judge = Paper(name, solver.caller, suite), solver.caller.judge
    distinct = {wire.encode(case.expected): case for case in suite.cases}
    for case in spread(list(distinct.values()), _CONSTANTS):
        answer = judge.in_language(case, case.expected)
        run = Run(paper, _Constant(solver.host, answer[0] if len(answer) == 1 else answer))
        yield credit(run.finding, paper.question, station.assignment.rubric.deductions)[0]


def _branches(station: Station, name: str, excuses: Mapping[str, str]) -> Iterator[Line]:
    paper = _paper(station, name)
    for trap, files in mutated(station.assignment, name, mutants.traps):
        if _run(station, paper, files).verdict == "correct":
            found = f"{name}: line {trap.line} of the reference {trap.after}\n        {trap.before}"
            yield trap.before in excuses, f"{found}\n        {_excuse(name, trap.before, excuses)}"


def _mutants(station: Station, name: str, excuses: Mapping[str, str]) -> Iterator[Line]:
    paper = _paper(station, name)
    caller = impatient(paper.caller, Scripts(station.assignment.scripts), paper.judge.tolerance)
    paper = Paper(name, caller, paper.suite)
    everyone = mutated(station.assignment, name)
    survivors = [mutant for mutant, files in everyone if _run(station, paper, files).verdict == "correct"]
    if everyone:
        yield True, f"{name}: {len(everyone) - len(survivors)} of {len(everyone)} mutants lose marks"
    for mutant in survivors:
        diff = f"\n        - {mutant.before}\n        + {mutant.after}\n        {_excuse(name, mutant.after, excuses)}"
        yield mutant.after in excuses, f"{name}: a mutant of line {mutant.line} survives{diff}"


def _excuse(name: str, line: str, excuses: Mapping[str, str]) -> str:
    entry = f"survivors: {{{name}: {{{json.dumps(line)}: the reason}}}}"
    cure = f"If an input can show a difference, add it to `examples`. If none can, say why in {RECORD}:"
    return excuses.get(line, f"{cure}\n        {entry}")
