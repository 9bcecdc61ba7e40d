"""What a Gradescope bundle runs: `setup` when the image is built, and `grade` for each submission."""

import contextlib
import json
import signal
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from grader.confinement.catalogue import confining_launcher
from grader.errors import GraderError, WorkerError
from grader.evaluation.evaluate import evaluate, no_findings_yet
from grader.evaluation.evidence import add_evidence
from grader.evaluation.grading import Grading, Setup
from grader.evaluation.plan import Plan, Planner
from grader.evaluation.rules import apply_rules
from grader.evaluation.runs import try_suite
from grader.evaluation.work import Work
from grader.gradescope.scoresheet import Scoresheet
from grader.intake.model import Submission
from grader.intake.unpack import read_submission
from grader.judge.solutions import find_reference
from grader.kit.package import PUBLIC, SECRET, Package, unpack
from grader.kit.selfcheck import SelfCheck
from grader.marks.entries import Entries, Timing
from grader.marks.feedback import as_text
from grader.marks.findings import Finding, Findings, Run
from grader.marks.score import score
from grader.oracles.catalogue import functions_of
from grader.reports.console import exit_status, say
from grader.rubric.model import Limits
from grader.slips.find import searches, unsearched
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import host_type, locate
from grader.workers.budget import Budget
from grader.workers.catalogue import runtime_class
from grader.workers.python.runtime import Python3

MOST_MEMORY = 384
"""Megabytes for student code. The rest of the 768 is for the grader, its fork servers and the reference."""
_MOST_MEMORY_COLD = 128
"""For Octave and R, which get 512 MB more to start in."""
_PUBLIC_SHARE = 1 / 3
_UNFINISHED = "the autograder ran out of time, or lost a worker"


class _OutOfTime(BaseException):
    """Nothing may mistake it for a fault of the student's code."""


def main(root: Path, words: list[str]) -> int:
    return exit_status(
        lambda: _setup(root) if words[0] == "setup" else _grade(root, float(words[1])), "grader"
    )


def runtimes_needed(package: Package) -> list[str]:
    """Besides the Python that runs this."""
    assignment = package.assignment
    references = [find_reference(assignment, assignment.rubric.questions[n])[0] for n in assignment.suites]
    names = {
        package.runtime or Python3.name,
        *assignment.rubric.runtimes,
        *references,
        *check_runtimes(assignment).values(),
    }
    return sorted(names - {Python3.name})


def check_runtimes(assignment: Assignment) -> dict[str, str]:
    """By the name of each check function and measure. Generators do not run here."""
    names = [name for each in assignment.rubric.automatic.values() for name in functions_of(each).values()]
    return {name: host_type(locate(name, assignment.modules)[0]).runtime_name for name in names}


def _setup(root: Path) -> None:
    """Install the runtimes, and fail the build unless the reference, confined, earns full marks."""
    package = _package(root, SECRET)
    assignment, others = package.assignment, runtimes_needed(package)
    for name in others:
        from grader.workers.install import install  # its libraries are there only if it is needed

        checks = [check for check, runtime in check_runtimes(assignment).items() if runtime == name]
        loaded = [library for check in checks for library in package.libraries.get(check, [])]
        install(name, [*assignment.rubric.packages.get(name, []), *loaded])
    with _grading(root, _capped(assignment, MOST_MEMORY)) as grading:
        for name in [Python3.name, *others]:
            say(f"{grading.runtimes[name].installation.version} is confined.")
        for name in assignment.suites:
            _require_right_reference(grading, name)
    say("The reference earns full marks.")


def _require_right_reference(grading: Grading, name: str) -> None:
    budget = Budget(grading.rubric.questions[name].limits.total_cpu)
    with contextlib.closing(grading.reference(name)) as reference:
        tried = try_suite(name, grading.reference_judge(name), reference.host, budget)
        add_evidence(tried, budget, grading, shrink=False)
    if tried.run.verdict != "correct":
        raise GraderError(
            f"The reference fails {name} here: {as_text(tried.run.failure, [])}\n"
            "Install what it needs in requirements.txt, or allow for these versions in the rubric."
        )


def _grade(root: Path, seconds: float) -> None:
    sheet = Scoresheet(root / "results" / "results.json")
    submission = read_submission(root / "submission")
    # Public cases go first, so that nothing learnt from the others can reach what students see.
    left = _grade_public(root, submission, sheet, seconds * _PUBLIC_SHARE)
    package = _package(root, SECRET)
    entries = Entries(timing=Timing(_time_of_submission(root / "submission_metadata.json")))
    with _grading(root, package.assignment) as grading:
        plan = Planner(grading, package.runtime).plan(submission)
    for findings in _progress(root, package.assignment, plan, seconds * (1 - _PUBLIC_SHARE) + left):
        result = score(findings, package.assignment.rubric, entries)
        if findings.rules.key is None:
            result.review.append("The autograder did not get as far as the rules for the whole file.")
        sheet.set_marks(result)
    for flag in result.review:
        say(f"Review: {as_text(None, [flag])}")  # only the staff see this stream


def _grade_public(root: Path, submission: Submission, sheet: Scoresheet, seconds: float) -> float:
    """Gives the seconds that it did not use."""
    start = time.monotonic()
    check = SelfCheck(_package(root, PUBLIC))
    with _grading(root, check.assignment) as grading:
        check.forgo_checks_that_cannot_run(grading)
        plan = check.plan(submission, grading)
    for findings in _progress(root, check.assignment, plan, seconds):
        sheet.set_public(check.result(plan, findings))
    return seconds - (time.monotonic() - start)


def _progress(root: Path, assignment: Assignment, plan: Plan, seconds: float) -> Iterator[Findings]:
    """The findings at first and after each step. What is not yet done is `ungraded`."""
    deadline = time.monotonic() + seconds
    warm = all(issubclass(runtime_class(entry.runtime), Python3) for entry in plan.entries.values())
    capped = _capped(assignment, MOST_MEMORY if warm else _MOST_MEMORY_COLD)
    with _grading(root, capped) as grading, contextlib.closing(Work(grading, plan)) as work:
        findings = no_findings_yet(work)
        findings.questions = {name: Finding([Run("ungraded", review=[_UNFINISHED])]) for name in plan.keys}
        yield findings
        steps = evaluate(work)
        with contextlib.suppress(_OutOfTime, WorkerError):
            for _ in plan.keys:
                with _alarm(deadline - time.monotonic()):
                    name, finding = next(steps)
                findings.questions[name] = finding
                yield findings
            with _alarm(deadline - time.monotonic()):
                findings.rules = apply_rules(work)
            yield findings
            if assignment.reference:
                yield from _with_slips(work, findings, deadline)


def _with_slips(work: Work, findings: Findings, deadline: float) -> Iterator[Findings]:
    names = unsearched(findings, work.grading.rubric)
    steps = searches(work, replace(findings, questions=dict(findings.questions)))
    for name in names:  # until it is known otherwise
        findings.questions[name] = replace(findings.questions[name], search="cut short")
    yield findings
    for _ in names:
        with _alarm(deadline - time.monotonic()):
            name, finding = next(steps)
        findings.questions[name] = finding
        yield findings


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Gradescope gives 0 to a run that reaches its time limit, whatever was written before."""

    def ring(*_: object) -> None:
        raise _OutOfTime

    if seconds <= 0:
        ring()
    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _time_of_submission(metadata: Path) -> datetime | None:
    try:
        created = json.loads(metadata.read_bytes())["created_at"]
        return datetime.fromisoformat(created.replace("Z", "+00:00"))
    except (OSError, ValueError, LookupError, AttributeError):
        return None


def _package(root: Path, folder: str) -> Package:
    return unpack(lambda name: (root / "source" / name).read_bytes(), folder)


def _grading(root: Path, assignment: Assignment) -> "contextlib.closing[Grading]":
    secrets = (root / "source" / SECRET, *root.iterdir())
    return contextlib.closing(Grading(Setup(assignment, partial(confining_launcher, secrets))))


def _capped(assignment: Assignment, megabytes: float) -> Assignment:
    def cap(limits: Limits) -> Limits:
        return replace(limits, memory=min(limits.memory, megabytes))

    rubric = assignment.rubric
    questions = {name: replace(q, limits=cap(q.limits)) for name, q in rubric.questions.items()}
    return replace(assignment, rubric=replace(rubric, limits=cap(rubric.limits), questions=questions))
