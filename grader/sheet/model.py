"""What the marks file holds."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from grader.files import digest

Kind = Literal["question", "penalty", "total", "extension", "submitted", "review", "comment", "runtime"]
RUNTIME = "the runtime"
"""The subject of a filled cell in the `runtime` column."""


@dataclass(frozen=True)
class TypedRow:
    """A row that somebody has filled in."""

    row: int
    student: str
    kind: Kind
    subject: str
    """The question's id, the penalty's rule, or else the kind."""
    value: float | datetime | timedelta | bool | str | None
    """None if there is only a comment."""
    comment: str = ""
    details: str = ""
    attempt: str = ""
    """The attempt that it was made for, if that is known."""

    @property
    def key(self) -> str:
        """Tells it from other lines, wherever it is moved to."""
        return digest(self.student, self.subject, self.comment if self.value is None else str(self.value))

    def is_earlier(self, attempt: str) -> bool:
        """Whether it was made for another attempt than this."""
        return self.attempt not in ("", label_of(attempt))


@dataclass
class Sheet:
    lines: dict[str, list[TypedRow]] = field(default_factory=dict)
    """By student."""
    source: bytes | None = None
    """The bytes that all this was read from. None if there was no file."""

    def marks(self, student: str, attempt: str) -> dict[str, TypedRow]:
        """The row that counts for each subject: the last, with the present attempt's before any other."""
        rows = [row for row in self._entries(student) if row.value is not None]
        return {row.subject: row for row in sorted(rows, key=lambda row: not row.is_earlier(attempt))}

    def in_force(self, student: str, attempt: str) -> list[TypedRow]:
        """A mark supersedes what was said about the same subject for an earlier attempt."""
        marks = self.marks(student, attempt)
        return [
            row
            for row in self._entries(student)
            if not row.is_earlier(attempt) or marks.get(row.subject, row).attempt == row.attempt
        ]

    def outdated(self, student: str, attempt: str) -> list[str]:
        """The subjects of entries for an earlier attempt. An extension holds whatever is handed in."""
        rows = [row for row in self.in_force(student, attempt) if row.is_earlier(attempt)]
        return list(dict.fromkeys(row.subject for row in rows if row.kind != "extension"))

    def runtime(self, student: str, attempt: str) -> str | None:
        row = self.marks(student, attempt).get(RUNTIME)
        return str(row.value) if row else None

    def seen(self, student: str, attempt: str) -> list[str]:
        """The details of the flags that were looked at for the present attempt."""
        rows = [row for row in self.lines.get(student, []) if row.kind == "review"]
        return [row.details for row in rows if row.value and not row.is_earlier(attempt)]

    def _entries(self, student: str) -> list[TypedRow]:
        return [row for row in self.lines.get(student, []) if row.kind != "review"]


def label_of(attempt: str) -> str:
    """It starts with a letter so that no spreadsheet takes it for a number."""
    return f"v{attempt[:10].lower()}"
