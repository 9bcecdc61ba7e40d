"""Writes the files that students start from."""

import contextlib
from pathlib import Path

from grader.course.assignment import Loaded, open_assignment
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.errors import RubricError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.model import Submission
from grader.marks.score import score
from grader.reports.console import say
from grader.reports.terminal import announce_building, points
from grader.scaffold.blanks import blanks
from grader.scaffold.newfiles import write_new
from grader.text import printable
from grader.workers.catalogue import runtime_class


def write_starters(rubric: Path, out: Path, options: Options) -> None:
    with open_assignment(rubric) as loaded:
        assignment = loaded.assignment
        files = assignment.provided | assignment.starters
        for name in reversed([options.runtime] if options.runtime else assignment.rubric.runtimes):
            files |= blanks(assignment, runtime_class(name))
        if assignment.starters:
            _require_no_marks(loaded, options)
    write_new(out, files)
    say(printable(f"Wrote {', '.join(sorted(files))} in {out}."))


def _require_no_marks(loaded: Loaded, options: Options) -> None:
    """A template with a solution left in it would give that away."""
    assignment = loaded.assignment
    with contextlib.closing(Grading(setup_for(loaded, options))) as grading:
        obtain_suites(grading, options.jobs, announce=announce_building)
        planner = Planner(grading, options.runtime)
        for suffix in dict.fromkeys(Path(name).suffix for name in assignment.starters):
            files = {name: data for name, data in assignment.starters.items() if name.endswith(suffix)}
            findings = findings_of(grading, planner.plan(Submission("starter", files)))
            for mark in score(findings, assignment.rubric).questions:
                if mark.score:
                    message = (
                        f"{', '.join(files)} earns {points(mark.score)} for {mark.id}. Take that solution out"
                    )
                    raise RubricError(message, "starters")
