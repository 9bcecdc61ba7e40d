"""Adds slips to a submission's findings."""

import contextlib
import dataclasses
from collections.abc import Iterator

from grader.edits.catalogue import editor_for
from grader.errors import GraderError
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan
from grader.evaluation.work import Work
from grader.marks.credit import best_run
from grader.marks.findings import Finding, Findings
from grader.rubric.model import Rubric
from grader.slips.search import Search
from grader.slips.subject import Subject
from grader.suite.model import Suite
from grader.values.kind import encode

_MENDABLE = ("wrong-value", "wrong-shape", "wrong-dtype", "error", "timeout", "memory", "missing")
_ENOUGH_CASES = 16
_ENOUGH_ANSWERS = 3


def unsearched(findings: Findings, rubric: Rubric) -> list[str]:
    """The questions on which a slip is yet to be looked for."""
    names = []
    for name, finding in findings.questions.items():
        if finding.search == "not made" and name in rubric.automatic:
            run = best_run(finding.runs, rubric.questions[name], rubric.deductions)
            has_code = run.loaded or run.verdict != "missing"
            if run.verdict in _MENDABLE and has_code and not run.banned:
                names.append(name)
    return names


def with_slips(grading: Grading, plan: Plan, findings: Findings) -> Findings:
    if not unsearched(findings, grading.rubric):
        return findings
    with contextlib.closing(Work(grading, plan)) as work:
        searched = dict(searches(work, findings))
    return dataclasses.replace(findings, questions=findings.questions | searched)


def searches(work: Work, findings: Findings) -> Iterator[tuple[str, Finding]]:
    """A new finding for each of the `unsearched` questions."""
    for name in unsearched(findings, work.grading.rubric):
        finding = findings.questions[name]
        try:
            yield name, _searched(work, name, findings)
        except (GraderError, OSError):
            raise
        except Exception:  # CutShort, or a bug of ours, which must not stop the class
            yield name, dataclasses.replace(finding, search="cut short")


def _searched(work: Work, name: str, findings: Findings) -> Finding:
    rubric = work.grading.rubric
    finding = findings.questions[name]
    best = best_run(finding.runs, rubric.questions[name], rubric.deductions)
    editor = editor_for(work.host_for(name).runtime.language)
    slip = None
    if editor and _rules_out_luck(work.grading.assignment.suites[name]):
        slip = Search(Subject(work, name, best, findings.questions, editor)).find()
    runs = [dataclasses.replace(run, slip=slip) if run is best else run for run in finding.runs]
    return dataclasses.replace(finding, runs=runs, search="made")


def _rules_out_luck(suite: Suite) -> bool:
    """Among thousands of edits, some wrong one would pass a suite that has few cases and few answers."""
    if len(suite.cases) >= _ENOUGH_CASES:
        return True
    return len({encode(case.expected) for case in suite.cases}) >= _ENOUGH_ANSWERS
