"""Grades the model-written corpus of `boosting` under one suite seed. The tests and a benchmark share it."""

import contextlib
from dataclasses import dataclass

from grader.course.assignment import open_assignment
from grader.course.parallel import run_tasks
from grader.course.setup import Options, reseeded, setup_for
from grader.course.suites import obtain_suites
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.model import Submission
from grader.marks.score import score
from tests.support import BOOSTING, CORPUS, files_in


@dataclass
class Measured:
    right: dict
    """Each style's result."""
    bugs: dict
    """By "question/bug", its mark on that question."""


def measure(seed, jobs=1):
    with open_assignment(BOOSTING) as loaded:
        setup = setup_for(loaded, Options(), [CORPUS])
        with contextlib.closing(Grading(reseeded(setup, setup.assignment.rubric.seed + seed))) as grading:
            obtain_suites(grading, jobs)
            planner = Planner(grading)
            files = {folder.name: files_in(folder) for folder in sorted((CORPUS / "right").iterdir())}
            for path in sorted(CORPUS.glob("bugs/*/*.py")):
                files[f"{path.parent.name}/{path.stem}"] = {f"{path.parent.name}.py": path.read_bytes()}
            tasks = ((name, (planner.plan(Submission(name, each)),)) for name, each in files.items())
            found = run_tasks(grading, findings_of, tasks, jobs)
            results = {name: score(findings, grading.assignment.rubric) for name, findings in found}
    return Measured(
        {name: result for name, result in results.items() if "/" not in name},
        {
            name: mark
            for name, result in results.items()
            for mark in result.questions
            if name.startswith(f"{mark.id}/")
        },
    )
