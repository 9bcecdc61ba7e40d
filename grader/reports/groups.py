"""Students who are wrong in the same way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.marks.hidden import for_staff
from grader.marks.results import QuestionMark, StudentResult

_WRONG_ANSWERS = ("wrong-value", "wrong-shape", "wrong-dtype")
_FAILURES = ("error", "timeout", "memory")
_FEWEST_TO_AGREE = 3


@dataclass
class MistakeGroup:
    example: QuestionMark
    """The first student's mark, as staff see it."""
    students: list[StudentResult] = field(default_factory=list)


def group_mistakes(students: Sequence[StudentResult]) -> list[MistakeGroup]:
    """Largest first; of equals, in the order of the questions."""
    groups: dict[tuple[int, str], MistakeGroup] = {}
    for student in students:
        for position, mark in enumerate(student.questions):
            if mark.behaviour and mark.verdict in _WRONG_ANSWERS + _FAILURES:
                groups.setdefault((position, mark.behaviour), MistakeGroup(for_staff(mark))).students.append(
                    student
                )
    return [groups[key] for key in sorted(groups, key=lambda key: (-len(groups[key].students), key[0]))]


@dataclass
class SlipGroup:
    question: str
    label: str
    members: list[tuple[StudentResult, QuestionMark]] = field(default_factory=list)


def group_slips(students: Sequence[StudentResult]) -> list[SlipGroup]:
    """By the edit that mends them, in the same order as mistakes."""
    groups: dict[tuple[int, str], SlipGroup] = {}
    for student in students:
        for position, mark in enumerate(student.questions):
            if mark.mend:
                group = groups.setdefault((position, mark.mend.label), SlipGroup(mark.id, mark.mend.label))
                group.members.append((student, mark))
    return [groups[key] for key in sorted(groups, key=lambda key: (-len(groups[key].members), key[0]))]


def agreement_warnings(groups: Sequence[MistakeGroup], students: Sequence[StudentResult]) -> Iterator[str]:
    """When most who handed in a question agree, the fault may well be the course's."""
    handed_in = Counter(mark.id for s in students for mark in s.questions if mark.verdict != "missing")
    for group in groups:
        question, size = group.example.id, len(group.students)
        if size < _FEWEST_TO_AGREE or 2 * size <= handed_in[question]:
            continue
        who = f"{question}: {size} of {handed_in[question]} students"
        if group.example.verdict in _WRONG_ANSWERS:
            yield (
                f"{who} agree on an answer that differs from the reference. "
                "Check the reference and the handout; if theirs is a fair reading, add it as a variant."
            )
        else:
            yield f"{who} fail in the same way. Check the provided files, the installed packages and the limits."
