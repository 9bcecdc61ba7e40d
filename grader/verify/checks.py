"""How strong and how fair is a rubric?"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.course.assignment import RECORD, Loaded, open_assignment
from grader.course.parallel import run_tasks
from grader.course.station import Options, Station, reseeded, setup_for
from grader.course.suites import obtain_suites
from grader.errors import RubricError
from grader.examine.plan import Planner
from grader.lms.download import open_download
from grader.marks.tally import tally
from grader.reports.console import say
from grader.reports.terminal import announce_building, points
from grader.rubric.document import Document
from grader.rubric.load import read
from grader.rubric.model import Section
from grader.text import printable
from grader.verify import trials

Line = trials.Line


@dataclass(frozen=True)
class Record(Section):
    """What the instructor expects, from the file beside the reference."""

    samples: str | None = None
    marks: dict[str, float] = field(default_factory=dict)
    survivors: dict[str, dict[str, str]] = field(default_factory=dict)


def verify(rubric: Path, options: Options, seeds: int) -> bool:
    """Print a line for each check, and say whether all passed."""
    faults = 0
    with open_assignment(rubric) as loaded:
        for passed, text in _checks(loaded, _record(loaded.reference_path / RECORD), options, seeds):
            say(printable(f"{'ok    ' if passed else 'FAULT '}{text}"))
            faults += not passed
    say(f"\n{faults} fault(s) found." if faults else "\nThe rubric is clean.")
    return not faults


def _record(path: Path) -> Record:
    if not path.exists():
        return Record()
    document = Document(path)
    try:
        return read(Record, document.data or {})
    except RubricError as error:
        raise document.locate(error) from None


def _checks(loaded: Loaded, record: Record, options: Options, seeds: int) -> Iterator[Line]:
    setup = setup_for(loaded, options)
    names = [name for name, question in loaded.assignment.rubric.questions.items() if not question.manual]
    with contextlib.closing(Station(setup)) as station:
        obtain_suites(station, options.jobs, building=announce_building)
        tasks: list[tuple[str, tuple[Any, ...]]] = [
            (name, (name, record.survivors.get(name, {}))) for name in names
        ]
        done = dict(run_tasks(station, trials.try_question, tasks, options.jobs))
        yield from (line for name in names for line in done[name])
        if record.samples:
            yield from _samples(station, loaded.reference_path / record.samples, record.marks, options)
    for seed in range(1, seeds):
        with contextlib.closing(
            Station(reseeded(setup, (setup.assignment.rubric.seed or 0) + seed))
        ) as station:
            obtain_suites(station, options.jobs)
            done = dict(
                run_tasks(station, trials.try_solutions, [(name, (name,)) for name in names], options.jobs)
            )
            faults = [
                (False, f"{text} (with seed + {seed})") for name in names for ok, text in done[name] if not ok
            ]
            yield from faults or [
                (True, f"with seed + {seed}: the reference, the variants and constants likewise")
            ]


def _samples(station: Station, folder: Path, marks: dict[str, float], options: Options) -> Iterator[Line]:
    planner = Planner(station.assignment, station.runtimes, options.runtime)
    with open_download(folder) as download:
        tasks = [(entry.id, (planner.plan(entry.read()),)) for entry in download.entries]
    found = dict(run_tasks(station, Station.examine, tasks, options.jobs))
    for student in sorted(found.keys() | marks.keys()):
        if student not in found:
            yield False, f"{student}: marks are recorded, but there is no such sample"
            continue
        earned = tally(student, found[student], station.assignment.rubric).points_so_far
        recorded = (
            "" if earned == marks.get(student) else f", but {RECORD} records {marks.get(student, 'nothing')}"
        )
        yield not recorded, f"{student} earns {points(earned)}{recorded}"
