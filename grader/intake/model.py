"""What intake hands to the rest of the program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO

DAMAGED = "is damaged, perhaps by an upload that was cut short"


class Unreadable(Exception):
    """The message completes a sentence that begins with the file's name."""


@dataclass(frozen=True)
class Member:
    """A file in a folder or an archive, not yet read."""

    path: str
    size: int
    open: Callable[[], IO[bytes]]
    problem: str | None = None
    """Why it must not be opened, worded as for `Unreadable`."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


Listing = Callable[[], Sequence[Member]]


def tidy_path(name: str, is_folder: bool) -> str:
    """An archive's name for an entry, as a member's path. What leads outside stays, so as to be reported."""
    path = "/".join(part for part in name.split("/") if part not in ("", "."))
    if is_folder and path:
        path += "/"
    return f"/{path}" if name.startswith("/") else path


@dataclass
class Submission:
    """One student's latest attempt, unpacked in memory."""

    id: str
    files: dict[str, bytes] = field(default_factory=dict)
    """By relative path with forward slashes; clutter is left out and the LMS's renaming undone."""
    name: str = ""
    archive: str | None = None
    """The name that the student gave the archive, if there was one."""
    account: str | None = None
    """The student's account, if the LMS tells us."""
    submitted: datetime | None = None
    late: bool = False
    """The LMS says that it was late."""
    refused: str | None = None
    """Why nothing could be read, in words for the student."""
    review: list[str] = field(default_factory=list)
    lms: dict[str, str] = field(default_factory=dict)
    """What the LMS needs in order to take marks and feedback back, and what it says of lateness.

    `late` is "yes" or "no". `extension` is a deadline in ISO form, or the LMS's own words if they cannot
    be read. `extensions_differ` is there if that is only the latest of several, as in a team.
    """
    left_out: dict[str, str] = field(default_factory=dict)
    """Files that were handed in but not read, with the reason."""
    bare: bool = False
    """It is one file, whose name is the student's id."""
    unnumbered: dict[str, str] = field(default_factory=dict)
    """For files that the LMS may have given a number, the name without it."""

    def refuse(self, reason: str) -> None:
        self.files.clear()
        self.refused = reason
        self.review.append(f"Nothing could be graded. {reason}")
