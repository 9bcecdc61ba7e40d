"""The hidden note beside a marks file, which spares editing anybody's rows.

It says which assignment the file is for, and which attempt each row typed by hand was first applied to.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.files import write_whole
from grader.marks.results import StudentResult
from grader.sheet.model import Sheet, label_of

FORMAT = 2
"""Format 1 is the attempts alone, with no number."""


@dataclass(frozen=True)
class Note:
    assignment: dict[str, Any] = field(default_factory=dict)
    attempts: dict[str, str] = field(default_factory=dict)
    """By `TypedRow.key`."""


def note_path(marks: Path) -> Path:
    """Beside the file itself, so that every link to the file leads to the one note."""
    return _beside(marks.resolve())


def read_note(marks: Path) -> Note:
    for path in (note_path(marks), _beside(marks)):  # format 1 lay beside the link
        if path.exists():
            return _parse(path)
    return Note()


def note_assignment(marks: Path, assignment: dict[str, Any]) -> None:
    """No note is begun for a marks file that does not exist."""
    if marks.exists() or note_path(marks).exists():
        old = read_note(marks)
        _update(marks, old, replace(old, assignment=assignment))


def remember(marks: Path, sheet: Sheet, students: Sequence[StudentResult]) -> None:
    old = read_note(marks)
    attempts = {}
    for student in students:
        for line in sheet.lines.get(student.id, []):
            if not line.attempt:
                attempts[line.key] = label_of(student.attempt)
            elif old.attempts.get(line.key) == line.attempt:
                attempts[line.key] = line.attempt
    _update(marks, old, replace(old, attempts=attempts))


def unreadable(path: Path) -> GraderError:
    return GraderError(f"{path} is damaged, or is not grader's. Move it away: it holds no marks.")


def _parse(path: Path) -> Note:
    try:
        stored = json.loads(path.read_bytes())
        version = stored.get("format", 1)
        if version > FORMAT:
            raise GraderError(
                f"{path} has format {version}, which is newer than this grader reads. Upgrade grader."
            )
        if version == 1:
            stored = {"assignment": {}, "attempts": stored}
        note = Note(dict(stored["assignment"]), stored["attempts"])
        all_labels = all(label.startswith("v") for label in note.attempts.values())
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise unreadable(path) from error
    if not all_labels:
        raise unreadable(path)
    return note


def _update(marks: Path, old: Note, new: Note) -> None:
    if new == old:
        return
    path = note_path(marks)
    try:
        write_whole(path.resolve(), json.dumps({"format": FORMAT, **asdict(new)}, indent=1).encode())
    except OSError as error:
        raise GraderError(
            f"{path} cannot be written: {error.strerror}. Check that you may write there, and grade again."
        ) from error


def _beside(marks: Path) -> Path:
    return marks.with_name(f".{marks.name}.attempts")
