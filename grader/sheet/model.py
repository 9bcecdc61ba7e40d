"""What the marks file holds."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from grader.files import digest
from grader.marks.results import StudentResult

Kind = Literal["question", "penalty", "total", "extension", "submitted", "review", "comment"]


@dataclass(frozen=True)
class Line:
    """A row that somebody has filled in."""

    row: int
    student: str
    kind: Kind
    subject: str
    """The question's id, the penalty's rule, or else the kind."""
    value: float | datetime | timedelta | bool | None
    """None if there is only a comment."""
    comment: str = ""
    details: str = ""
    attempt: str = ""
    """The attempt that it was made for, if that is known."""

    @property
    def key(self) -> str:
        """Tells it from other lines, wherever it is moved to."""
        return digest(self.student, self.subject, self.comment if self.value is None else str(self.value))

    def is_earlier(self, student: StudentResult) -> bool:
        return self.attempt not in ("", attempt_label(student))


@dataclass
class Sheet:
    lines: dict[str, list[Line]] = field(default_factory=dict)
    """By student."""
    source: bytes | None = None
    """The bytes that all this was read from. None if there was no file."""

    def marks(self, student: StudentResult) -> dict[str, Line]:
        """The line that counts for each subject: the last, with the present attempt's before any other."""
        lines = [line for line in self._entries(student) if line.value is not None]
        return {line.subject: line for line in sorted(lines, key=lambda line: not line.is_earlier(student))}

    def in_force(self, student: StudentResult) -> list[Line]:
        """A mark supersedes what was said about the same subject for an earlier attempt."""
        marks = self.marks(student)
        return [
            line
            for line in self._entries(student)
            if not line.is_earlier(student) or marks.get(line.subject, line).attempt == line.attempt
        ]

    def outdated(self, student: StudentResult) -> list[str]:
        """The subjects of entries for an earlier attempt. An extension holds whatever is handed in."""
        lines = (line for line in self.in_force(student) if line.is_earlier(student))
        return list(dict.fromkeys(line.subject for line in lines if line.kind != "extension"))

    def seen(self, student: StudentResult) -> list[str]:
        """The details of the flags that were looked at for the present attempt."""
        lines = (line for line in self.lines.get(student.id, []) if line.kind == "review")
        return [line.details for line in lines if line.value and not line.is_earlier(student)]

    def _entries(self, student: StudentResult) -> list[Line]:
        return [line for line in self.lines.get(student.id, []) if line.kind != "review"]


def attempt_label(student: StudentResult) -> str:
    return label_of(student.attempt)


def label_of(attempt: str) -> str:
    """It starts with a letter so that no spreadsheet takes it for a number."""
    return f"v{attempt[:10].lower()}"
