"""Grades wrong programs and searches each for a slip. The tests and a benchmark share it."""

import contextlib
import time
from dataclasses import dataclass

import psutil

from grader.course.assignment import open_assignment
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.model import Submission
from grader.marks.findings import Slip
from grader.marks.score import score
from grader.slips.find import with_slips
from tests.quality.slips.corpus import HERE, Program


@dataclass
class Searched:
    program: Program
    slip: Slip | None
    seconds: float
    """Of CPU time, in the grader and all its workers."""

    @property
    def is_true(self):
        """Every line that is named is one of the true ones."""
        true = {line for place in self.program.places for line in place}
        return self.slip is not None and all(place.line in true for place in self.slip.places)


def search_each(rubric, programs):
    with (
        open_assignment(rubric) as loaded,
        contextlib.closing(Grading(setup_for(loaded, Options(), [HERE]))) as grading,
    ):
        obtain_suites(grading, 1)
        planner = Planner(grading)
        for program in programs:
            only = [program.question]
            plan = planner.plan(Submission("sample", {program.file_name: program.code.encode()}))
            findings = findings_of(grading, plan, only=only)
            start = _cpu_seconds()
            findings = with_slips(grading, plan, findings)
            seconds = _cpu_seconds() - start
            assert findings.questions[program.question].search != "cut short", program
            yield Searched(program, score(findings, grading.rubric, only=only).questions[0].mend, seconds)


def _cpu_seconds():
    """A worker that has ended is counted in the process that waited for it."""
    ours = psutil.Process()
    seconds = time.process_time() + sum(ours.cpu_times()[2:4])
    for child in ours.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return seconds
