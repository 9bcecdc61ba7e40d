"""Finds each question's suite where it was stored, or builds it."""

import contextlib
import dataclasses
from collections.abc import Callable
from pathlib import Path

from grader.course.parallel import run_tasks
from grader.course.station import Station
from grader.examine.plan import code_version
from grader.files import digest, digest_files, write_whole
from grader.rubric.model import Bound, Question, Variant
from grader.suite import store
from grader.suite.model import Assignment
from grader.workers.catalogue import cache_folder


def obtain_suites(
    station: Station,
    jobs: int,
    folder: Path | None = None,
    building: Callable[[list[str]], None] | None = None,
) -> None:
    """Fill in the assignment's suites. One stored in `folder` is used whichever version of grader built it."""
    assignment = station.assignment
    keys = {
        name: _key(assignment, name, q) for name, q in assignment.rubric.questions.items() if not q.manual
    }

    def cached(name: str) -> Path:
        return cache_folder() / "suites" / f"{digest(code_version(), keys[name])}.suite"

    def take(name: str, data: bytes, source: Path | None) -> bool:
        if suite := store.parse(data, keys[name]):
            assignment.suites[name] = suite
            if folder and source != folder:
                _write(folder / f"{name}.suite", data)
        return suite is not None

    for name in keys:
        for path in [*([folder / f"{name}.suite"] if folder else []), cached(name)]:
            if path.is_file() and take(name, path.read_bytes(), path.parent):
                break
    if missing := [name for name in keys if name not in assignment.suites]:
        if building:
            building(missing)
        import grader.generate.build  # noqa: F401 - once, before the processes fork

        tasks = [(name, (name, keys[name])) for name in missing]
        for name, data in run_tasks(station, _build, tasks, min(jobs, len(missing))):
            take(name, data, None)
            with contextlib.suppress(OSError):  # the cache only saves time
                _write(cached(name), data)
    station.runtimes.probe()


def _build(station: Station, name: str, key: str) -> bytes:
    from grader.generate.build import build_suite

    return store.dump(build_suite(station.assignment, name, station.runtimes), key)


def _key(assignment: Assignment, name: str, question: Question) -> str:
    """Points, tolerances, limits, notes and rules are left out: they do not change the cases."""
    inputs = [
        getattr(question, key) for key in ("call", "sizes", "where", "inputs", "args", "examples", "cases")
    ]
    inputs += [
        question.boundaries,
        question.random,
        question.check,
        question.quality and question.quality.measure,
    ]
    inputs += [
        {key: dataclasses.replace(output, share=1, steps=None) for key, output in question.returns.items()}
    ]
    inputs += [Variant(variant.solution, variant.fair) for variant in question.variants]
    inputs += [Bound(bound.inputs, 0, bound.count) for bound in question.bounds]
    folders = [
        assignment.reference,
        assignment.provided,
        *(assignment.variants[v.solution] for v in question.variants),
    ]
    files = [digest_files(each) for each in folders]
    if assignment.other_files:
        files.append(assignment.other_files)
    if any(argument.data for argument in question.args.values()):
        files.append("data")  # format 1 could misread a data file, so such a suite is built again
    return digest(name, str(assignment.rubric.seed), assignment.rubric.load, repr(inputs), *files)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, data)
