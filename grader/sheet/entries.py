"""Gathers the rows of the marks file that count for one student."""

import dataclasses
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from grader.marks.entries import Entries, Timing
from grader.sheet.model import Sheet, TypedRow
from grader.text import printable


def with_typed(known: Entries, sheet: Sheet) -> Entries:
    """`known` holds what the download says about the student."""
    counted = sheet.marks(known.student, known.attempt)
    in_force = sheet.in_force(known.student, known.attempt)
    marks = {}
    penalties = {}
    total = None
    timing = known.timing or Timing()
    for row in counted.values():
        if row.kind == "question" and isinstance(row.value, float):
            marks[row.subject] = row.value
        elif row.kind == "penalty" and isinstance(row.value, float):
            penalties[row.subject.removeprefix("penalty ")] = row.value
        elif row.kind == "total" and isinstance(row.value, float):
            total = row.value
        elif row.kind == "submitted" and isinstance(row.value, datetime):
            timing = dataclasses.replace(timing, submitted=row.value)
        elif row.kind == "extension" and isinstance(row.value, datetime | timedelta):
            timing = dataclasses.replace(timing, extension=row.value)
    questions = {row.subject for row in in_force if row.kind == "question"}
    return dataclasses.replace(
        known,
        timing=timing,
        marks=marks,
        comments={name: _comments(row for row in in_force if row.subject == name) for name in questions},
        remarks=_comments(row for row in in_force if row.kind != "question"),
        penalties=penalties,
        total=total,
        doubts=list(_doubts(sheet, known, counted, in_force)),
        seen=sheet.seen(known.student, known.attempt),
    )


def _comments(rows: Iterable[TypedRow]) -> list[str]:
    return list(dict.fromkeys(printable(row.comment) for row in rows if row.comment))


def _doubts(
    sheet: Sheet, known: Entries, counted: dict[str, TypedRow], in_force: list[TypedRow]
) -> Iterator[str]:
    for subject in sheet.outdated(known.student, known.attempt):
        yield f"The entry for {subject} in the marks file was made for an earlier attempt, and still applies."
    for subject, last in counted.items():
        values = {row.value for row in in_force if row.subject == subject}
        if values - {None, last.value}:
            yield f"The marks file has different entries for {subject}, and the last was used."
