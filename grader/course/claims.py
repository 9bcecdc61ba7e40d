"""Refuses a results folder or a marks file that belongs to another assignment."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from grader.course.folder import owner_of, read_results, stored_suites
from grader.course.identity import Identity, objection
from grader.errors import GraderError
from grader.files import digest_files
from grader.lms.download import Entry
from grader.sheet import attempts
from grader.sheet.model import label_of
from grader.sheet.read import attempts_named

MARKS_SUFFIX = "-marks.csv"
"""Follows the results folder's name in that of its default marks file."""

_IDENTITY = TypeAdapter(Identity)
_OTHER_FOLDER = "Give this assignment its own --out."
_OTHER_MARKS = "Give this assignment its own --marks file."


def require_own_folder(out: Path, now: Identity) -> None:
    owner = owner_of(out)
    if owner:
        _refuse(out, objection(owner, now), _OTHER_FOLDER)
        return
    # A run that left no note, and was interrupted before it had results.
    questions = stored_suites(out)
    if questions and set(questions).isdisjoint(now.automatic):
        _refuse(out, f"another assignment, whose questions include {', '.join(questions)}", _OTHER_FOLDER)


def require_own_marks(marks: Path, out: Path, now: Identity, entries: Sequence[Entry]) -> None:
    """A file that gives no sign of its assignment, such as a new one written by hand, is taken to be this one's."""
    if not marks.exists():
        return
    owner = _noted_owner(marks) or _owner_by_results(marks, out)
    if owner:
        _refuse(marks, objection(owner, now), _OTHER_MARKS)
    elif _was_made_for_other_work(marks, entries):
        _refuse(marks, "another assignment: none of its rows was made for these submissions", _OTHER_MARKS)


def claim_marks(marks: Path, now: Identity) -> None:
    attempts.note_assignment(marks, asdict(now.stored_in(marks.resolve().parent)))


def _noted_owner(marks: Path) -> Identity | None:
    noted = attempts.read_note(marks).assignment
    if not noted:
        return None
    try:
        return _IDENTITY.validate_python(noted).found_in(marks.resolve().parent)
    except ValidationError:
        raise attempts.unreadable(attempts.note_path(marks)) from None


def _owner_by_results(marks: Path, out: Path) -> Identity | None:
    """Results name the marks file that they were made with. They lie in `out`, or beside a default file."""
    marks = marks.resolve()
    beside = marks.parent / marks.name.removesuffix(MARKS_SUFFIX)
    for folder in (out, beside):
        try:
            results = read_results(folder)
            if results and results.marks_digest and (folder / results.marks_file).resolve() == marks:
                return owner_of(folder)
        except GraderError:
            continue  # a folder that cannot be read says nothing about this file
    return None


def _was_made_for_other_work(marks: Path, entries: Sequence[Entry]) -> bool:
    labels = attempts_named(marks, [entry.id for entry in entries])
    named = [entry for entry in entries if entry.id in labels]
    if len(named) < 2:  # one student may well have handed in again
        return False
    for entry in named:
        attempt = digest_files(entry.read().files)
        if label_of(attempt) in labels[entry.id]:
            return False
    return True


def _refuse(path: Path, reason: str | None, cure: str) -> None:
    if reason:
        raise GraderError(
            f"{path} belongs to {reason}. Nothing in it was changed. {cure}\n"
            "If it is the same assignment, and the rubric was only renamed, moved or edited, run this command "
            "once with --same-assignment. That keeps the marks that you typed."
        )
