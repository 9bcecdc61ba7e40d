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

from grader.confinement.policy import Sandbox
from grader.errors import GraderError, WorkerError
from grader.examine.examiner import Examiner
from grader.examine.plan import WHOLE, Plan, Planner
from grader.examine.reference import find_reference
from grader.examine.run import Run
from grader.examine.stepwise import Stepwise
from grader.gradescope.scoresheet import Scoresheet
from grader.intake.model import Submission
from grader.intake.unpack import read_submission
from grader.kit.package import PUBLIC, SECRET, Package, unpack
from grader.kit.selfcheck import SelfCheck
from grader.marks import late
from grader.marks.feedback import as_text
from grader.marks.findings import Finding, Findings
from grader.marks.results import StudentResult
from grader.marks.tally import tally
from grader.reports.console import exit_status, say
from grader.rubric.model import Late, Limits
from grader.suite.model import Assignment
from grader.workers.catalogue import Runtimes, runtime_class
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
    names = {package.runtime or Python3.name, *assignment.rubric.runtimes, *references}
    return sorted(names - {Python3.name})


def _setup(root: Path) -> None:
    """Install the runtimes, and fail the build unless the reference, confined, earns full marks."""
    package = _package(root, SECRET)
    assignment, others = package.assignment, runtimes_needed(package)
    for name in others:
        from grader.workers.install import install  # its libraries are there only if it is needed

        install(name, assignment.rubric.packages.get(name, []))
    with _runtimes(root, assignment) as runtimes:
        for name in [Python3.name, *others]:
            say(f"{runtimes[name].installation.version} is confined.")
        with contextlib.closing(Examiner(_capped(assignment, MOST_MEMORY), runtimes)) as examiner:
            for name in assignment.suites:
                solver = examiner.solver(name)
                run = Run(examiner.papers(name, solver.caller.runtime)[0], solver.host)
                run.explain(None)
                solver.close()
                if run.finding.verdict != "correct":
                    raise GraderError(
                        f"The reference fails {name} here: {as_text(run.finding.failure, [])}\n"
                        "Install what it needs in requirements.txt, or allow for these versions in the rubric."
                    )
    say("The reference earns full marks.")


def _grade(root: Path, seconds: float) -> None:
    sheet = Scoresheet(root / "results" / "results.json")
    submission = read_submission(root / "submission")
    # Public cases go first, so that nothing learnt from the others can reach what students see.
    left = _grade_public(root, submission, sheet, seconds * _PUBLIC_SHARE)
    package = _package(root, SECRET)
    rubric = package.assignment.rubric
    with _runtimes(root, package.assignment) as runtimes:
        plan = Planner(package.assignment, runtimes, package.runtime).plan(submission)
        for findings in _progress(package.assignment, runtimes, plan, seconds * (1 - _PUBLIC_SHARE) + left):
            result = tally("", findings, rubric)
            if rubric.late:
                _charge_lateness(result, rubric.late, root / "submission_metadata.json")
            if WHOLE not in findings.keys:
                result.review.append("The autograder did not get as far as the rules for the whole file.")
            result.add_up()
            sheet.set_marks(result)
    for flag in result.review:
        say(f"Review: {as_text(None, [flag])}")  # only the staff see this stream


def _grade_public(root: Path, submission: Submission, sheet: Scoresheet, seconds: float) -> float:
    """Gives the seconds that it did not use."""
    check, start = SelfCheck(_package(root, PUBLIC)), time.monotonic()
    with _runtimes(root, check.assignment) as runtimes:
        plan = check.plan(submission, runtimes)
        for findings in _progress(check.assignment, runtimes, plan, seconds):
            sheet.set_public(check.result(plan, findings))
    return seconds - (time.monotonic() - start)


def _progress(assignment: Assignment, runtimes: Runtimes, plan: Plan, seconds: float) -> Iterator[Findings]:
    """The findings at first and after each step. What is not yet done is `ungraded`."""
    warm = all(issubclass(runtime_class(name), Python3) for name, _ in plan.entries.values())
    deadline = time.monotonic() + seconds
    capped = _capped(assignment, MOST_MEMORY if warm else _MOST_MEMORY_COLD)
    with contextlib.closing(Examiner(capped, runtimes)) as examiner, contextlib.suppress(_OutOfTime):
        steps = Stepwise(examiner.examine, plan)
        waiting = {name: [Finding("ungraded", review=[_UNFINISHED])] for name in steps.names}
        yield Findings(questions=waiting)
        for step in [*(partial(steps.question, name) for name in steps.names), partial(steps.whole)]:
            with _alarm(deadline - time.monotonic()), contextlib.suppress(WorkerError):
                step()
            yield replace(steps.findings, questions=waiting | steps.findings.questions)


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


def _charge_lateness(result: StudentResult, rule: Late, metadata: Path) -> None:
    try:
        created = json.loads(metadata.read_bytes())["created_at"]
        penalty = late.penalty(rule, datetime.fromisoformat(created.replace("Z", "+00:00")))
    except (OSError, ValueError, LookupError, AttributeError):
        result.review.append("Its time is not known, so no late penalty was applied.")
        return
    if penalty and penalty.points:
        result.penalties.append(penalty)
    elif penalty:
        result.review.append(penalty.reason)


def _package(root: Path, folder: str) -> Package:
    return unpack(lambda name: (root / "source" / name).read_bytes(), folder)


def _runtimes(root: Path, assignment: Assignment) -> "contextlib.closing[Runtimes]":
    secrets = (root / "source" / SECRET, *root.iterdir())
    return contextlib.closing(Runtimes({}, assignment.rubric.packages, Sandbox(secrets)))


def _capped(assignment: Assignment, megabytes: float) -> Assignment:
    def cap(limits: Limits) -> Limits:
        return replace(limits, memory=min(limits.memory, megabytes))

    rubric = assignment.rubric
    questions = {
        name: replace(q, limits=cap(q.limits or rubric.limits)) for name, q in rubric.questions.items()
    }
    return replace(assignment, rubric=replace(rubric, limits=cap(rubric.limits), questions=questions))
