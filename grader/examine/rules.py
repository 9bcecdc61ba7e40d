"""The submission rules that need a look at the code, or a run of it."""

import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from grader.examine.calling import Host
from grader.examine.evidence import fault_failure
from grader.files import decode, digest
from grader.languages.notebooks import chunks
from grader.marks.findings import Breach, Finding
from grader.rubric.model import Question, Rubric
from grader.suite.model import Assignment
from grader.workers.runtime import Program, Runtime, Source

_LARGE_CODE = 200_000
"""Characters. Far more than anyone writes, so it is mostly pasted data."""


def run_whole_file(runtime: Runtime, program: Program, assignment: Assignment) -> Finding | None:
    rubric = assignment.rubric
    if not (rule := rubric.submission.whole_file):
        return None
    host = Host(
        runtime, runtime.prepare(dataclasses.replace(program, definitions=None, variables=rule.variables))
    )
    try:
        outcome = host.start(dataclasses.replace(rubric.limits, cpu=rubric.limits.total_cpu / 2))
    finally:
        host.close()
    finding = Finding("correct", printing=list(outcome.printers))
    if outcome.fault:
        finding.verdict, finding.failure = outcome.fault.verdict, fault_failure(outcome.fault)
    if finding.verdict == "timeout" and runtime.stands_in:
        finding.verdict = "ungraded"
    excuse_starter_lines([finding], assignment)
    return finding


def excuse_starter_lines(runs: Iterable[Finding], assignment: Assignment) -> None:
    """What the template prints is not the student's doing."""
    for run in runs:
        if run.printing:
            given = _starter_lines(assignment)
            run.printing = [place for place in run.printing if place.text not in given]


def _starter_lines(assignment: Assignment) -> set[str]:
    lines: set[str] = set()
    for name, data in assignment.starters.items():
        for code in chunks(name, decode(data), switched_off=True).values():
            lines.update(line.strip() for line in code.split("\n"))
    return lines


def flag_large_code(runs: Iterable[Finding], source: Source) -> None:
    """Merely reading that much can use up a worker's limits, however right the functions are."""
    size = sum(map(len, source.texts.values()))
    if size <= _LARGE_CODE:
        return
    for run in runs:
        if run.verdict in ("timeout", "memory") or not run.loaded:
            largest = max(source.texts, key=lambda name: len(source.texts[name]))
            run.review.append(
                f"the code may be too large to load within the limits: {size:,} characters, "
                f"of which {largest} holds {len(source.texts[largest]):,}"
            )


def body_breaches(host: Host, entry: str, assignment: Assignment) -> list[Breach]:
    if not assignment.rubric.submission.body or entry not in host.source.texts:
        return []
    suffix = PurePosixPath(entry).suffix
    if not (
        starters := [decode(data) for name, data in assignment.starters.items() if name.endswith(suffix)]
    ):
        return []
    body = host.runtime.body(host.source.texts[entry])
    if not body or body in map(host.runtime.body, starters):  # a file of functions alone has none to edit
        return []
    reason = "The code outside the functions differs from the template's, which was not to be edited."
    return [Breach("body", reason, digest(*body))]


def toolbox_breaches(functions: Sequence[tuple[Runtime, Program, Question]], rubric: Rubric) -> list[Breach]:
    if not rubric.submission.toolboxes:
        return []
    names = {
        name for runtime, program, q in functions for name, _ in runtime.toolboxes_used(program, q.function)
    }
    return (
        [Breach("toolboxes", f"Toolbox functions are not allowed: {', '.join(sorted(names))}.")]
        if names
        else []
    )


def note_toolboxes(runs: Sequence[Finding], runtime: Runtime, program: Program, question: Question) -> None:
    failures = [run.failure for run in runs if run.failure]
    for name, place in runtime.toolboxes_used(program, question.function)[:3] if failures else []:
        for failure in failures:
            failure.hints.append(f"Line {place.line} uses the toolbox function {name}.")
