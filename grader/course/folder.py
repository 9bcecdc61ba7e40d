"""The output folder. Each file is written whole or not at all, and only grader's own are replaced or deleted."""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from grader.course.identity import Identity, identity_of
from grader.errors import GraderError
from grader.files import digest, holds_something, is_partial, is_plain_file, write_whole
from grader.marks.findings import FORMAT as FINDINGS_FORMAT
from grader.marks.findings import INPUTS_FOLDER, Findings
from grader.marks.results import FORMAT, Results
from grader.reports import exhibits, inputs
from grader.reports.grades import grades_csv
from grader.reports.kept import Kept
from grader.rubric.model import Rubric
from grader.sheet.saving import contents, fingerprint
lazy from grader.course import format1_findings

_LOCK = ".lock"
_MARKER = "findings/.grader"
"""Every results folder has it, also one from before there was a note."""
_NOTE = ".grader.json"
_NOTE_FORMAT = 1
_FILES = ("results.json", "grades.csv", "index.html")
_FOLDERS = ("students", "similar", "suite", "findings", "marking")
_FINDINGS_NAME = re.compile(r"[0-9a-f]{24}\.json")
_SUITE_START = b"grader suite "


@dataclass
class _Stored:
    format: int
    findings: Findings


@dataclass
class _Note:
    """Is written before anything else, so that even an interrupted run's folder says whose it is."""

    format: int
    assignment: Identity
    written: dict[str, str] = field(default_factory=dict)
    """A digest of each file that cannot carry a seal of its own, as the pages do."""


_RESULTS, _STORED, _NOTED = TypeAdapter(Results), TypeAdapter(_Stored), TypeAdapter(_Note)


def read_results(folder: Path) -> Results | None:
    return _read(folder / "results.json", _RESULTS, FORMAT)


def _read_note(folder: Path) -> _Note | None:
    return _read(folder / _NOTE, _NOTED, _NOTE_FORMAT)


def _read[T](path: Path, adapter: TypeAdapter[T], newest: int) -> T | None:
    if not path.exists():
        return None
    data = path.read_bytes()
    try:
        version = json.loads(data)["format"]
        if version > newest:
            raise GraderError(
                f"{path} has format {version}, which is newer than this grader reads. Upgrade grader."
            )
        return adapter.validate_json(data)
    except ValueError, KeyError, TypeError:
        raise GraderError(
            f"{path} is damaged, or is not grader's. Move it away, or choose another folder."
        ) from None


def _parse_findings(data: bytes, rubric: Rubric) -> Findings:
    stored = json.loads(data)
    if stored["format"] == 1:
        return format1_findings.opened(stored["findings"], rubric)
    if stored["format"] != FINDINGS_FORMAT:
        raise ValueError("the findings have an unknown format")
    return _STORED.validate_python(stored).findings


def finished_results(folder: Path) -> Results:
    """Results that are fit to hand out: no entry has been typed since they were worked out."""
    results = read_results(folder)
    if not results:
        raise GraderError(f"{folder} holds no results.json. Give the --out folder of `grader grade`.")
    marks = (folder / results.marks_file).resolve()
    if marks.is_file() and fingerprint(contents(marks)) != results.marks_digest:
        raise GraderError(f"{marks} has changed since the last run. Run `grader grade` again, then export.")
    return results


def owner_of(folder: Path) -> Identity | None:
    note = _read_note(folder)
    if note:
        return note.assignment.found_in(folder)
    results = read_results(folder)
    if results:
        return identity_of(results)
    return None


def stored_suites(folder: Path) -> list[str]:
    """The questions that have a suite there."""
    return sorted(path.stem for path in (folder / "suite").glob("*.suite") if _is_suite(path))


def could_write(folder: Path, path: Path) -> bool:
    """Whether a run may need `path` for a file or folder of its own."""
    folder, path = folder.resolve(), path.resolve()
    if folder.is_relative_to(path):
        return True
    name = path.name.lower()  # some file systems ignore case
    if path.parent == folder:
        return name in (*_FILES, *_FOLDERS, _LOCK, _NOTE, Kept.FOLDER)
    in_our_folder = any(path.parent == (folder / each).resolve() for each in _FOLDERS)
    return in_our_folder and name.endswith((".html", ".json", ".suite"))


class ResultsFolder:
    """A results folder while one run holds it.

    People put their own files among ours, and edit ours. A file that is no longer needed is deleted only if it is
    recognisably ours. Any other that is in the way of a new one goes to `kept`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.suites = path / "suite"
        self._inputs = path / "students" / INPUTS_FOLDER
        self._withheld_inputs = path / "findings" / INPUTS_FOLDER
        """Those that no student's page shows."""
        self.previous = read_results(path)
        self.kept = Kept(path)
        self._note = _read_note(path)
        self._stale_suites: set[str] = set()

    def claim(self, assignment: Identity) -> None:
        """Makes the folder this assignment's. It comes before any other writing."""
        earlier = set(self._note.assignment.automatic) if self._note else set()
        if self.previous:
            earlier.update(identity_of(self.previous).automatic)
        self._stale_suites = earlier - set(assignment.automatic)

        self._note = _Note(_NOTE_FORMAT, assignment.stored_in(self.path), self._written())
        self._write_note()
        if self.previous and not self._is_as_written("results.json"):
            self.previous.compared = ""  # so that an edited ranking is not carried over
        (self.path / "findings").mkdir(mode=0o700, exist_ok=True)
        (self.path / _MARKER).touch()
        for name in assignment.automatic:
            suite = self.suites / f"{name}.suite"
            if not _is_suite(suite):
                self.kept.take(suite)

    def findings(self, student: str, rubric: Rubric) -> Findings | None:
        """None if they are absent, damaged or of a newer format, or if a file that comes with them is gone."""
        try:
            findings = _parse_findings(self._file(student).read_bytes(), rubric)
        except FileNotFoundError, ValueError, KeyError, TypeError, AttributeError:
            return None
        for failure in findings.failures():
            folders = (self._inputs, self._withheld_inputs)
            if failure.file and not any((folder / failure.file).is_file() for folder in folders):
                return None
        for attachment in findings.attachments():
            if not (self.path / exhibits.FOLDER / attachment.file).is_file():
                return None
        return findings

    def keep(self, student: str, findings: Findings) -> Findings:
        """Gives the findings as they are stored, without the text of any file that comes with them."""
        has_files = inputs.write_inputs(findings.failures(), self._withheld_inputs)
        has_files |= exhibits.write_attachments(findings.attachments(), self.path)
        data = _STORED.dump_json(_Stored(FINDINGS_FORMAT, findings))
        write_whole(self._file(student), data)
        return _STORED.validate_json(data).findings if has_files else findings

    def place_inputs(self, results: Results, students: Mapping[str, Findings]) -> None:
        """Leaves beside the students' pages just those that some page shows. It comes before the pages."""
        failures = [
            mark.failure for student in results.students for mark in student.questions if mark.failure
        ]
        shown = {each.file for failure in failures for each in failure.with_further() if each.file}
        inputs.move_inputs(_inputs_of(students) - shown, self._inputs, self._withheld_inputs)
        unplaced = {name for name in shown if not (self._inputs / name).exists()}
        inputs.move_inputs(unplaced, self._withheld_inputs, self._inputs)

    def write_results(self, results: Results) -> None:
        self._replace("grades.csv", grades_csv(results))
        self._replace("results.json", _RESULTS.dump_json(results, indent=1))

    def remove_stale(self, students: Mapping[str, Findings]) -> None:
        """Removes other students' findings and files, former questions' suites, and what a crash left half written."""
        current = {self._file(student) for student in students}
        for path in list((self.path / "findings").iterdir()):
            if path not in current and _FINDINGS_NAME.fullmatch(path.name) and is_plain_file(path):
                path.unlink()
        needed = _inputs_of(students)
        inputs.remove_inputs_but(needed, self._inputs)
        withheld = {name for name in needed if not (self._inputs / name).exists()}
        inputs.remove_inputs_but(withheld, self._withheld_inputs)
        attached = {each.file for findings in students.values() for each in findings.attachments()}
        exhibits.remove_attachments_but(attached, self.path)
        for name in self._stale_suites.intersection(stored_suites(self.path)):
            (self.suites / f"{name}.suite").unlink()
        for folder in (".", *_FOLDERS, exhibits.FOLDER):
            for path in list((self.path / folder).glob(".*")):
                if is_partial(path):
                    path.unlink()

    def _written(self) -> dict[str, str]:
        if self._note:
            return self._note.written
        if not self.previous:
            return {}
        # Without a note, the results are taken as they are, and tell what the table was.
        return {
            "results.json": digest((self.path / "results.json").read_bytes()),
            "grades.csv": digest(grades_csv(self.previous)),
        }

    def _is_as_written(self, name: str) -> bool:
        path = self.path / name
        if not self._note or not is_plain_file(path):
            return False
        return digest(path.read_bytes()) == self._note.written.get(name)

    def _replace(self, name: str, data: bytes) -> None:
        assert self._note, "the folder has been claimed"
        path = self.path / name
        is_up_to_date = is_plain_file(path) and path.read_bytes() == data
        if not is_up_to_date and not self._is_as_written(name):
            self.kept.take(path)
        write_whole(path, data)
        self._note.written[name] = digest(data)
        self._write_note()

    def _write_note(self) -> None:
        assert self._note, "the folder has been claimed"
        write_whole(self.path / _NOTE, _NOTED.dump_json(self._note, indent=1))

    def _file(self, student: str) -> Path:
        return self.path / "findings" / f"{digest(student)}.json"


def _inputs_of(students: Mapping[str, Findings]) -> set[str]:
    return {each.file for findings in students.values() for each in findings.failures() if each.file}


@contextlib.contextmanager
def open_folder(path: Path) -> Iterator[ResultsFolder]:
    """The folder, held against other runs."""
    if path.exists() and not path.is_dir():
        raise GraderError(f"{path} is a file. Give a folder for the results.")
    ours = _read_note(path) or read_results(path) or (path / _MARKER).exists()
    if not ours:
        _require_free_names(path)
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / _LOCK).acquire(timeout=0)
    except Timeout:
        raise GraderError(
            f"Another run is writing to {path}. Wait for it, or choose another folder."
        ) from None
    with lock:
        yield ResultsFolder(path)


def _require_free_names(folder: Path) -> None:
    taken = [name for name in (*_FILES, *_FOLDERS, _NOTE) if os.path.lexists(folder / name)]
    if holds_something(folder / _LOCK):
        taken.append(_LOCK)
    if taken:
        raise GraderError(
            f"{folder} already holds {taken[0]}, which grader did not write. Choose another folder."
        )


def _is_suite(path: Path) -> bool:
    if not is_plain_file(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_SUITE_START)) == _SUITE_START
