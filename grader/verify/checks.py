"""How strong and how fair is a rubric?"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.assignment import Loaded, open_assignment
from grader.course.parallel import run_tasks
from grader.course.reference import RECORD
from grader.course.setup import Options, reseeded, setup_for
from grader.course.suites import find_or_build_suites
from grader.errors import RubricError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading, Setup
from grader.evaluation.plan import Plan, Planner
from grader.lms.download import open_download
from grader.marks.findings import Findings
from grader.marks.score import score
from grader.reports.console import say
from grader.reports.terminal import announce_building, points
from grader.rubric.document import Document
from grader.rubric.load import read
from grader.rubric.model import Section
from grader.slips.find import with_slips
from grader.text import printable
from grader.verify.trials import Observation, try_question, try_solutions


@dataclass(frozen=True)
class Expectations(Section):
    """What the instructor expects, from the file beside the reference."""

    samples: str | None = None
    marks: dict[str, float] = field(default_factory=dict)
    survivors: dict[str, dict[str, str]] = field(default_factory=dict)

    def excuses_for(self, question: str) -> dict[str, str]:
        """A group has those of its whole question too."""
        return self.survivors.get(question.rpartition(".")[0], {}) | self.survivors.get(question, {})


def verify(rubric: Path, options: Options, seeds: int) -> bool:
    """Print a line for each check, and say whether all passed."""
    faults = 0
    with open_assignment(rubric) as loaded:
        for observation in _observations(loaded, options, seeds):
            label = "ok    " if observation.passed else "FAULT "
            say(printable(label + observation.text))
            faults += not observation.passed
    say(f"\n{faults} fault(s) found." if faults else "\nThe rubric is clean.")
    return not faults


def _expectations(path: Path) -> Expectations:
    if not path.exists():
        return Expectations()
    document = Document(path)
    try:
        return read(Expectations, document.data or {})
    except RubricError as error:
        raise document.locate(error) from None


def _observations(loaded: Loaded, options: Options, seeds: int) -> Iterator[Observation]:
    expected = _expectations(loaded.reference_path / RECORD)
    setup = setup_for(loaded, options)
    names = list(loaded.assignment.rubric.automatic)
    with contextlib.closing(Grading(setup)) as grading:
        find_or_build_suites(grading, options.jobs, announce=announce_building)
        tasks = [(name, (name, expected.excuses_for(name))) for name in names]
        done = dict(run_tasks(grading, try_question, tasks, options.jobs))
        for name in names:
            yield from done[name]
        if expected.samples:
            yield from _samples(grading, loaded.reference_path / expected.samples, expected.marks, options)
    for step in range(1, seeds):
        yield from _with_another_seed(setup, step, options)


def _with_another_seed(setup: Setup, step: int, options: Options) -> list[Observation]:
    rubric = setup.assignment.rubric
    assert rubric.seed is not None
    with contextlib.closing(Grading(reseeded(setup, rubric.seed + step))) as grading:
        find_or_build_suites(grading, options.jobs)
        done = dict(
            run_tasks(grading, try_solutions, [(name, (name,)) for name in rubric.automatic], options.jobs)
        )
    faults = []
    for name in rubric.automatic:
        faults += [
            Observation(False, f"{each.text} (with seed + {step})") for each in done[name] if not each.passed
        ]
    return faults or [
        Observation(True, f"with seed + {step}: the reference, the variants and constants likewise")
    ]


def _all_that_counts(grading: Grading, plan: Plan) -> Findings:
    findings = findings_of(grading, plan)
    return findings if grading.rubric.deductions.slip is None else with_slips(grading, plan, findings)


def _samples(
    grading: Grading, folder: Path, marks: dict[str, float], options: Options
) -> Iterator[Observation]:
    planner = Planner(grading, options.runtime)
    with open_download(folder) as download:
        tasks = [(entry.id, (planner.plan(entry.read()),)) for entry in download.entries]
    found = dict(run_tasks(grading, _all_that_counts, tasks, options.jobs))
    for student in sorted(found.keys() | marks.keys()):
        if student not in found:
            yield Observation(False, f"{student}: marks are recorded, but there is no such sample")
            continue
        earned = score(found[student], grading.rubric).points_so_far
        text = f"{student} earns {points(earned)}"
        if earned != marks.get(student):
            text += f", but {RECORD} records {marks.get(student, 'nothing')}"
        yield Observation(earned == marks.get(student), text)
