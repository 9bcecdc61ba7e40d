"""Tells an edited or moved assignment from another one, so that neither gets the other's results or marks."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.course.assignment import Loaded
from grader.files import digest_files
from grader.lms.download import Entry
from grader.marks.results import Results

_SAMPLE = 10
"""Reading a whole class once more would slow every regrade."""
_TOO_MANY_TO_RESUBMIT = 3
_SIGNS_NEEDED = 2


@dataclass(frozen=True)
class Identity:
    """What is noted about an assignment in its results folder and beside its marks file.

    A rubric has no id, and anything in it may be edited, so no one field decides: see `objection`.
    A field is empty where it is not known, as for results that were written without this note.
    """

    name: str
    rubric: str = ""
    """The rubric's path. It is stored relative to the note, so that a course can be moved."""
    automatic: list[str] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)
    reference: str = ""
    """A digest of the reference's files."""
    attempts: dict[str, str] = field(default_factory=dict)
    """For some of the students, a digest of what they handed in."""

    def stored_in(self, folder: Path) -> Identity:
        return replace(self, rubric=os.path.relpath(self.rubric, folder.resolve()))

    def found_in(self, folder: Path) -> Identity:
        if not self.rubric:
            return self
        return replace(self, rubric=os.path.normpath(folder.resolve() / self.rubric))


def identify(loaded: Loaded, entries: Sequence[Entry]) -> Identity:
    questions = loaded.assignment.rubric.questions
    attempts = {}
    for entry in entries[:_SAMPLE]:
        files = entry.read().files
        if files:  # empty submissions are alike in every assignment
            attempts[entry.id] = digest_files(files)
    return Identity(
        name=loaded.assignment.name,
        rubric=str(loaded.rubric_path.parent.resolve() / loaded.rubric_path.name),
        automatic=[name for name, question in questions.items() if not question.manual],
        manual=[name for name, question in questions.items() if question.manual],
        reference=digest_files(loaded.assignment.reference),
        attempts=attempts,
    )


def identity_of(results: Results) -> Identity:
    """As much as the results themselves tell."""
    marks = [mark for student in results.students for mark in student.questions]
    names = dict.fromkeys(mark.id for mark in marks)
    run = {mark.id for mark in marks if mark.verdict != "manual"}
    return Identity(
        name=results.assignment,
        automatic=[name for name in names if name in run],
        manual=[name for name in names if name not in run],
        attempts={student.id: student.attempt for student in results.students},
    )


def objection(earlier: Identity, now: Identity) -> str | None:
    """Why `earlier` is another assignment, as the end of "It belongs to ...". None if it is this one."""
    if earlier.name != now.name:
        return f"the assignment {earlier.name}, not to {now.name}"

    same_place = earlier.rubric == now.rubric
    same_questions = {*earlier.automatic, *earlier.manual} == {*now.automatic, *now.manual}
    same_reference = earlier.reference == now.reference
    if not same_place and os.path.isfile(earlier.rubric):
        # Both rubrics exist, so nothing was moved. Only a copy is the same assignment.
        is_copy = same_questions and same_reference
        if is_copy or os.path.samefile(earlier.rubric, now.rubric):
            return None
        return f"the rubric {earlier.rubric}, not to {now.rubric}"

    # Last week's folder, copied and rewritten, keeps its place and often its questions' names.
    in_both = earlier.attempts.keys() & now.attempts.keys()
    some_same_work = any(earlier.attempts[student] == now.attempts[student] for student in in_both)
    if len(in_both) >= _TOO_MANY_TO_RESUBMIT and not some_same_work and not same_reference:
        return f"another assignment named {earlier.name}, for which the students handed in other work"

    # Manual questions are no sign: every assignment of a course may have its `report`.
    some_same_question = not set(earlier.automatic).isdisjoint(now.automatic)
    signs = [same_place, same_questions, some_same_question, same_reference, some_same_work]
    if signs.count(True) >= _SIGNS_NEEDED:
        return None
    questions = ", ".join([*earlier.automatic, *earlier.manual])
    return f"another assignment named {earlier.name}, whose questions are {questions}"
