"""What people and the LMS have said about one student, and how it changes their marks."""

import copy
import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from grader.marks import late
from grader.marks.results import Penalty, QuestionMark, StudentResult, tidy, total
from grader.rubric.model import Late
from grader.tables.cells import folded, safe_cell, show_number

MOST_DETAILS = 2000


@dataclass(frozen=True)
class Timing:
    """When the work was handed in, as far as anyone knows."""

    submitted: datetime | None = None
    lms_says_late: bool = False
    extension: datetime | timedelta | None = None
    """From the marks file. It takes the place of any that the LMS gives."""


@dataclass(frozen=True)
class Entries:
    """The default is a submission about which nobody has said anything."""

    student: str = ""
    name: str = ""
    attempt: str = ""
    lms: Mapping[str, str] = field(default_factory=dict)
    timing: Timing | None = None
    """None where lateness is not being judged, as in a student's own check."""
    marks: Mapping[str, float] = field(default_factory=dict)
    comments: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """These two are by question."""
    remarks: Sequence[str] = ()
    """Comments on the submission as a whole."""
    penalties: Mapping[str, float] = field(default_factory=dict)
    """By rule, what it costs in place of the rubric's penalty."""
    total: float | None = None
    doubts: Sequence[str] = ()
    """What a person should check about these entries themselves."""
    seen: Sequence[str] = ()
    """The details of the flags that a person has looked at."""


def with_entries(automatic: StudentResult, entries: Entries, rule: Late | None) -> StudentResult:
    """The result after the late rule and what was typed, with its totals."""
    result = copy.copy(automatic)
    result.id = entries.student
    result.name = entries.name
    result.attempt = entries.attempt
    result.lms = dict(entries.lms)
    entries = _shared_among_groups(entries, automatic.questions)
    result.questions = [_marked(mark, entries) for mark in automatic.questions]
    result.penalties = list(automatic.penalties)
    result.review = list(automatic.review)
    result.notes = list(automatic.notes)
    if rule and entries.timing:
        _charge_lateness(result, rule, entries.timing, settled="late" in entries.penalties)
    for name, points in entries.penalties.items():
        _set_penalty(result, name, points)
    result.notes += entries.remarks
    result.review = [flag for flag in [*result.review, *entries.doubts] if not is_among(flag, entries.seen)]
    result.add_up()
    if entries.total is not None:
        result.score = result.points_so_far = entries.total
        result.notes.append(f"The marker set the total to {show_number(entries.total)}.")
    return result


def is_among(flag: str, details: Iterable[str]) -> bool:
    """A review row without details stands for every flag."""
    return any(not text or _gist(text) == _gist(as_details(flag)) for text in details)


def as_details(text: str) -> str:
    """As it is written in the marks file."""
    text = text.strip()
    return safe_cell(text if len(text) <= MOST_DETAILS else f"{text[:MOST_DETAILS]} [cut short]")


def _gist(text: str) -> str:
    """What survives being saved in any encoding."""
    return re.sub(r"[^A-Za-z0-9]", "", text).lower()


def _shared_among_groups(entries: Entries, questions: Sequence[QuestionMark]) -> Entries:
    """A mark for a whole question goes to its groups in proportion, and a comment on it to the first."""
    marks, comments, doubts = dict(entries.marks), dict(entries.comments), list(entries.doubts)
    for whole in sorted({*entries.marks, *entries.comments} - {each.id for each in questions}):
        groups = [each for each in questions if each.id.rpartition(".")[0] == whole]
        if not groups:
            continue
        said = list(entries.comments.get(whole, ()))
        if whole in entries.marks:
            left, points = entries.marks[whole], total(each.max_score for each in groups)
            said.insert(0, f"The marker gave {whole} {show_number(left)} in all, which its parts share.")
            for group in groups[:-1]:
                marks[group.id] = tidy(entries.marks[whole] * group.max_score / points) if points else 0.0
                left -= marks[group.id]
            marks[groups[-1].id] = max(0.0, tidy(left))
            for name in (each.id for each in groups if each.id in entries.marks):
                doubts.append(
                    f"The marks file has entries for both {whole} and {name}, and that for {whole} was used."
                )
        comments[groups[0].id] = [*said, *comments.get(groups[0].id, ())]
    return dataclasses.replace(entries, marks=marks, comments=comments, doubts=doubts)


def _marked(automatic: QuestionMark, entries: Entries) -> QuestionMark:
    mark = copy.copy(automatic)
    notes = list(entries.comments.get(mark.id, ()))
    if mark.id in entries.marks:
        mark.score = entries.marks[mark.id]
        if automatic.score is None:
            mark.verdict = "manual"
        elif automatic.score != mark.score:
            change = f"from {show_number(automatic.score)} to {show_number(mark.score)}"
            notes.insert(0, f"The marker changed this mark {change}.")
    mark.notes = [*automatic.notes, *notes]
    mark.feedback = "\n".join(filter(None, [automatic.feedback, *notes]))
    return mark


def _set_penalty(result: StudentResult, rule: str, points: float) -> None:
    old = [penalty for penalty in result.penalties if folded(penalty.rule) == folded(rule)]
    result.penalties = [penalty for penalty in result.penalties if penalty not in old]
    reason = " ".join(penalty.reason for penalty in old)
    if points:
        result.penalties.append(Penalty(rule, points, reason or "Set by the marker."))
    elif old:
        result.notes.append(f"The marker waived a penalty: {reason}")


def _charge_lateness(result: StudentResult, rule: Late, timing: Timing, settled: bool) -> None:
    """It is `settled` if a person has said what lateness costs, and then nothing is left to flag."""
    flags = []
    if timing.submitted is None:
        if timing.lms_says_late or result.lms.get("late") != "no":
            known = "Its time is not known"
            if timing.lms_says_late:
                known = "The LMS says that it was late, but not by how much"
            flags.append(f"{known}, so no late penalty was applied. Add a `submitted` or a `late` row.")
    else:
        if timing.extension is not None:
            penalty = late.penalty(rule, timing.submitted, timing.extension)
        else:
            penalty, doubt = _after_lms_extension(rule, timing.submitted, result.lms)
            if doubt:
                flags.append(f"{doubt} Add an `extension` or a `late` row to decide otherwise.")
        if penalty and penalty.points:
            result.penalties.append(penalty)
        elif penalty:
            flags.append(f"{penalty.reason} The rubric sets no penalty.")
    if not settled:
        result.review += flags


def _after_lms_extension(
    rule: Late, time: datetime, lms: Mapping[str, str]
) -> tuple[Penalty | None, str | None]:
    """The penalty that is left, and anything about the extension that a person should look at."""
    in_full = late.penalty(rule, time)
    if in_full is None or "extension" not in lms:
        return in_full, None
    try:
        until = datetime.fromisoformat(lms["extension"])
    except ValueError:
        unread = f"The LMS gives an extension until {lms['extension']!r}, which cannot be read as a time"
        return None, f"{unread}, so no late penalty was applied."
    # The LMS's own due date may be earlier than the rubric's, and an extension never takes time away.
    if not late.is_later(rule, until):
        return in_full, None
    penalty = late.penalty(rule, time, until)
    if "extensions_differ" in lms:
        differ = "Its rows in the LMS's worksheet do not all have the same extension"
        return penalty, f"{differ}, and the latest was used: {until:%Y-%m-%d %H:%M}."
    return penalty, None
