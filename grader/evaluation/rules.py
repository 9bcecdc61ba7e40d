"""The submission rules that need a look at the code, or a run of it."""

import contextlib
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.evaluation.evidence import fault_failure
from grader.evaluation.work import Work
from grader.files import decode, digest
from grader.intake.live import code_of
from grader.languages.notebooks import chunks
from grader.marks.findings import Breach, RulesFinding, Run
from grader.suite.assignment import Assignment
from grader.suite.model import Case
from grader.tasks.script import Script
from grader.workers.host import Host
from grader.workers.runtime import Source, Uses

_LARGE_CODE = 200_000
"""Characters. Far more than anyone writes, so it is mostly pasted data."""
_MOST_TOOLBOXES = 3


def apply_rules(work: Work) -> RulesFinding:
    rubric = work.grading.rubric
    finding = RulesFinding(list(work.plan.located.breaches), key=work.plan.rules_key)
    if rubric.submission.toolboxes:
        finding.breaches += _toolbox_breaches(work)
    main = work.plan.located.entries.get(rubric.file) if rubric.file else None
    if main is None or main not in work.hosts:
        return finding
    if rubric.submission.body:
        finding.breaches += _body_breaches(work.hosts[main], main, work.grading.assignment)
    finding.whole_file = _run_whole_file(work, main)
    return finding


def annotate(runs: Sequence[Run], work: Work, name: str) -> None:
    """Adds what the code's text says about a question's runs."""
    host = work.host_for(name)
    failures = [run.failure for run in runs if run.failure]
    if failures:
        for toolbox, place in _toolboxes_used(work, name)[:_MOST_TOOLBOXES]:
            for failure in failures:
                failure.hints.append(f"Line {place.line} uses the toolbox function {toolbox}.")
    for run in runs:
        _excuse_starter_lines(run, work.grading.assignment)
        has_loaded = run.loaded and (run.loaded_usually or run.verdict == "correct")
        if run.verdict in ("timeout", "memory") or not has_loaded:
            run.review += _large_code(host.source)


def _run_whole_file(work: Work, main: str) -> Run | None:
    rubric = work.grading.rubric
    if not rubric.submission.whole_file:
        return None
    runtime = work.hosts[main].runtime
    task = Script(runtime, rubric.limits, rubric.submission.whole_file.variables)
    with contextlib.closing(Host(runtime, runtime.prepare(task.program(work.programs[main])))) as host:
        outcome = task.perform(host, task.batch([Case({})]))[0]
    run = Run("correct", printing=list(outcome.printers))
    if outcome.fault:
        run.verdict = outcome.fault.verdict
        run.failure = fault_failure(outcome.fault)
    if run.verdict == "timeout" and runtime.stands_in:
        run.verdict = "ungraded"
    _excuse_starter_lines(run, work.grading.assignment)
    return run


def _excuse_starter_lines(run: Run, assignment: Assignment) -> None:
    """What the template prints is not the student's doing."""
    if not run.printing:
        return
    given: set[str] = set()
    for name, data in assignment.starters.items():
        for code in chunks(name, decode(code_of(data)), switched_off=True).values():
            given.update(line.strip() for line in code.split("\n"))
    run.printing = [place for place in run.printing if place.text not in given]


def _large_code(source: Source) -> list[str]:
    """Merely reading that much can use up a worker's limits, however right the functions are."""
    size = sum(map(len, source.texts.values()))
    if size <= _LARGE_CODE:
        return []
    largest = max(source.texts, key=lambda name: len(source.texts[name]))
    return [
        f"the code may be too large to load within the limits: {size:,} characters, "
        f"of which {largest} holds {len(source.texts[largest]):,}"
    ]


def _body_breaches(host: Host, main: str, assignment: Assignment) -> list[Breach]:
    suffix = PurePosixPath(main).suffix
    starters = [decode(code_of(data)) for name, data in assignment.starters.items() if name.endswith(suffix)]
    if not starters or main not in host.source.texts:
        return []
    body = host.runtime.body(host.source.texts[main])
    if not body or body in map(host.runtime.body, starters):  # a file of functions alone has none to edit
        return []
    reason = "The code outside the functions differs from the template's, which was not to be edited."
    return [Breach("body", reason, digest(*body))]


def _toolboxes_used(work: Work, question: str) -> Uses:
    runtime = work.host_for(question).runtime
    program = work.program_for(question)
    return [use for name in work.names_for(question) for use in runtime.toolboxes_used(program, name)]


def _toolbox_breaches(work: Work) -> list[Breach]:
    names: set[str] = set()
    for name in work.plan.entries:
        names.update(toolbox for toolbox, _ in _toolboxes_used(work, name))
    if not names:
        return []
    return [Breach("toolboxes", f"Toolbox functions are not allowed: {', '.join(sorted(names))}.")]
