"""Brings what a person typed, and the late rule, to bear on one student's marks."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from grader.marks import late
from grader.marks.results import Penalty, QuestionMark, StudentResult
from grader.rubric.model import Late, Rubric
from grader.sheet.model import Kind, Line, Sheet
from grader.tables.cells import folded, safe_cell, show_number
from grader.text import printable

_MOST_DETAILS = 2000


def apply(
    sheet: Sheet,
    student: StudentResult,
    submission_time: datetime | None,
    lms_says_late: bool,
    rubric: Rubric,
) -> None:
    """Call it once, last: an overridden total does not survive another `add_up`."""
    marks = sheet.marks(student)
    if rubric.late:
        _charge_lateness(student, rubric.late, submission_time, lms_says_late, marks)
    for line in marks.values():
        if line.kind == "penalty" and isinstance(line.value, float):
            _set_penalty(student, line.subject.removeprefix("penalty "), line.value)
    lines = sheet.in_force(student)
    for question in student.questions:
        comments = _comments(line for line in lines if line.subject == question.id)
        _mark_question(question, marks.get(question.id), comments)
    student.notes += _comments(line for line in lines if line.kind != "question")
    seen = sheet.seen(student)
    student.review = [
        flag for flag in [*student.review, *_doubts(sheet, student)] if not is_among(flag, seen)
    ]
    student.add_up()
    if isinstance(points := _value(marks, "total"), float):
        student.score = student.points_so_far = points
        student.notes.append(f"The marker set the total to {show_number(points)}.")


def is_among(flag: str, details: Iterable[str]) -> bool:
    """A review row without details stands for every flag."""
    return any(not text or _gist(text) == _gist(as_details(flag)) for text in details)


def as_details(text: str) -> str:
    """As it is written in the marks file."""
    text = text.strip()
    return safe_cell(text if len(text) <= _MOST_DETAILS else f"{text[:_MOST_DETAILS]} [cut short]")


def _gist(text: str) -> str:
    """What survives being saved in any encoding."""
    return re.sub(r"[^A-Za-z0-9]", "", text).lower()


def _value(marks: dict[str, Line], kind: Kind) -> object:
    return next((line.value for line in marks.values() if line.kind == kind), None)


def _comments(lines: Iterable[Line]) -> list[str]:
    return list(dict.fromkeys(printable(line.comment) for line in lines if line.comment))


def _mark_question(question: QuestionMark, line: Line | None, comments: list[str]) -> None:
    notes = list(comments)
    if line and isinstance(line.value, float):
        if question.score is not None and question.score != line.value:
            change = f"from {show_number(question.score)} to {show_number(line.value)}"
            notes.insert(0, f"The marker changed this mark {change}.")
        if question.score is None:
            question.verdict = "manual"
        question.score = line.value
    question.notes += notes
    question.feedback = "\n".join(filter(None, [question.feedback, *notes]))


def _set_penalty(student: StudentResult, rule: str, points: float) -> None:
    old = [penalty for penalty in student.penalties if folded(penalty.rule) == folded(rule)]
    student.penalties = [penalty for penalty in student.penalties if penalty not in old]
    reason = " ".join(penalty.reason for penalty in old)
    if points:
        student.penalties.append(Penalty(rule, points, reason or "Set by the marker."))
    elif old:
        student.notes.append(f"The marker waived a penalty: {reason}")


def _charge_lateness(
    student: StudentResult, rule: Late, time: datetime | None, lms_says_late: bool, marks: dict[str, Line]
) -> None:
    if isinstance(typed := _value(marks, "submitted"), datetime):
        time = typed
    extension = _value(marks, "extension")
    settled = "penalty late" in marks
    if time is not None:
        if isinstance(extension, datetime | timedelta):
            penalty = late.penalty(rule, time, extension)
        else:
            penalty, doubt = _after_lms_extension(rule, time, student.lms)
            if doubt and not settled:
                student.review.append(f"{doubt} Add an `extension` or a `late` row to decide otherwise.")
        if penalty and penalty.points:
            student.penalties.append(penalty)
        elif penalty and not settled:
            student.review.append(f"{penalty.reason} The rubric sets no penalty.")
    elif not settled and (lms_says_late or student.lms.get("late") != "no"):
        known = (
            "The LMS says that it was late, but not by how much" if lms_says_late else "Its time is not known"
        )
        student.review.append(f"{known}, so no late penalty was applied. Add a `submitted` or a `late` row.")


def _after_lms_extension(rule: Late, time: datetime, lms: dict[str, str]) -> tuple[Penalty | None, str]:
    """The penalty that is left, and anything about the extension that a person should look at."""
    in_full = late.penalty(rule, time)
    if in_full is None or "extension" not in lms:
        return in_full, ""
    try:
        until = datetime.fromisoformat(lms["extension"])
    except ValueError:
        unread = f"The LMS gives an extension until {lms['extension']!r}, which cannot be read as a time"
        return None, f"{unread}, so no late penalty was applied."
    # The LMS's own due date may be earlier than the rubric's, and an extension never takes time away.
    if not late.is_later(rule, until):
        return in_full, ""
    penalty = late.penalty(rule, time, until)
    if "extensions_differ" in lms:
        differ = "Its rows in the LMS's worksheet do not all have the same extension"
        return penalty, f"{differ}, and the latest was used: {until:%Y-%m-%d %H:%M}."
    return penalty, ""


def _doubts(sheet: Sheet, student: StudentResult) -> Iterator[str]:
    for subject in sheet.outdated(student):
        yield f"The entry for {subject} in the marks file was made for an earlier attempt, and still applies."
    for subject, counted in sheet.marks(student).items():
        values = {line.value for line in sheet.in_force(student) if line.subject == subject}
        if values - {None, counted.value}:
            yield f"The marks file has different entries for {subject}, and the last was used."
