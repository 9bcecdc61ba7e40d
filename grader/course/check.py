"""Checks one submission against the instructor's own rubric."""

import contextlib
from pathlib import Path

from grader.course.assignment import open_assignment, require_questions
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.errors import GraderError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.unpack import read_submission
from grader.marks.results import StudentResult
from grader.marks.score import score
from grader.reports.terminal import announce_building
from grader.slips.find import with_slips


def check(rubric: Path, path: Path, options: Options, only: list[str] | None = None) -> StudentResult:
    if not path.exists():
        raise GraderError(f"{path} does not exist. Give a zip, a folder or a file.")
    with (
        open_assignment(rubric) as loaded,
        contextlib.closing(Grading(setup_for(loaded, options, [path]))) as grading,
    ):
        only = grading.rubric.with_groups(only) if only else None
        require_questions(only or [], list(grading.rubric.questions))
        obtain_suites(grading, options.jobs, announce=announce_building)
        plan = Planner(grading, options.runtime).plan(read_submission(path))
        findings = findings_of(grading, plan, only=only)
        if options.slips:
            findings = with_slips(grading, plan, findings)
        return score(findings, grading.rubric, only=only)
