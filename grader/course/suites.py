"""Finds each question's suite where it was stored, or builds it."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from grader.course import format1
from grader.course.parallel import run_tasks
from grader.errors import RubricError, under
from grader.evaluation.grading import Grading
from grader.files import code_version, digest, digest_files, write_whole
from grader.judge.constants import a_constant_passes
from grader.judge.judge import Judge
from grader.judge.solutions import find_reference
from grader.rubric.keys import Affects, fingerprint
from grader.suite import store
from grader.suite.assignment import Assignment
from grader.suite.model import Suite
from grader.workers.catalogue import Runtimes, cache_folder
lazy from grader.generate.build import build_suite

Announcer = Callable[[list[str]], None]

_CURE = "Tighten the `tolerance` or the `check`, or allow inputs whose answers differ"
_CURE_WITH_FILES = (
    "Take fewer `rows`, so that the answers differ. If it is the same for any data, as the names of the columns "
    "are, remove this question's `args`: it is then marked on the provided file, and may be typed in"
)


def obtain_suites(
    grading: Grading, jobs: int, folder: Path | None = None, announce: Announcer | None = None
) -> None:
    """Fills in the assignment's suites, and stops unless each can tell a right answer from a constant."""
    find_or_build_suites(grading, jobs, folder, announce)
    for name, question in grading.rubric.automatic.items():
        runtime = grading.runtimes[find_reference(grading.assignment, question)[0]]
        judge = Judge(question, grading.assignment.suites[name], runtime, grading.code)
        with under("questions", name):
            is_too_weak = a_constant_passes(judge)
        if is_too_weak:
            cure = _CURE_WITH_FILES if question.file_arguments else _CURE
            message = "one constant answer passes every case, so a student who ignores the input would earn the marks."
            raise RubricError(f"{message} {cure}", "questions", name)
    if jobs > 1:
        grading.code.close()  # each process starts workers of its own, and must not inherit these


def find_or_build_suites(
    grading: Grading, jobs: int, folder: Path | None = None, announce: Announcer | None = None
) -> None:
    """One stored in `folder` is used whichever version of grader built it, so that upgrading moves no mark."""
    assignment = grading.assignment
    keys = {name: _key(assignment, name) for name in assignment.rubric.automatic}
    for name, key in keys.items():
        if folder:
            _take_stored(assignment, name, key, folder / f"{name}.suite")
        if name not in assignment.suites and _cached(key).is_file():
            _take(assignment, name, key, _cached(key).read_bytes(), folder)
    missing = [name for name in keys if name not in assignment.suites]
    if missing:
        if announce:
            announce(missing)
        # Naming the builder here imports it once, before the processes fork.
        tasks = [(name, (build_suite, name, keys[name])) for name in missing]
        for name, data in run_tasks(grading, _build, tasks, min(jobs, len(missing))):
            _take(assignment, name, keys[name], data, folder)
            with contextlib.suppress(OSError):  # the cache only saves time
                _write(_cached(keys[name]), data)
    grading.runtimes.probe()


def _take_stored(assignment: Assignment, name: str, key: str, path: Path) -> None:
    if not path.is_file():
        return
    data = path.read_bytes()
    suite = store.parse(data, key) or format1.usable_suite(data, assignment, name)
    if suite:
        assignment.suites[name] = suite


def _take(assignment: Assignment, name: str, key: str, data: bytes, folder: Path | None) -> None:
    suite = store.parse(data, key)
    if suite:
        assignment.suites[name] = suite
        if folder:
            _write(folder / f"{name}.suite", data)


def _build(
    grading: Grading, build: Callable[[Assignment, str, Runtimes], Suite], name: str, key: str
) -> bytes:
    return store.dump(build(grading.assignment, name, grading.runtimes), key)


def _key(assignment: Assignment, name: str) -> str:
    """A digest of all that a question's cases depend on."""
    question = assignment.rubric.questions[name]
    # A variant or a provided file may lie outside the reference's folder.
    outside = [assignment.provided, *(assignment.variants[variant.solution] for variant in question.variants)]
    return digest(
        name,
        fingerprint([assignment.rubric, question], Affects.CASES),
        *find_reference(assignment, question),
        repr(assignment.folder),
        *map(digest_files, outside),
    )


def _cached(key: str) -> Path:
    return cache_folder() / "suites" / f"{digest(code_version(), key)}.suite"


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, data)
