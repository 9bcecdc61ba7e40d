"""Canvas: "Download Submissions", the gradebook export and "Re-Upload Submissions"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.intake.model import Member, Submission
from grader.intake.unpack import read_uploads
from grader.lms.feedback import WRITERS, kind_of
from grader.lms.items import Item
from grader.lms.model import Claim, Column, Entry, Gradebook, NoFeedback, Person, Platform
from grader.marks.results import StudentResult
from grader.tables.cells import folded, loose_id
from grader.tables.table import CsvFile

NAME = "Canvas"

_STORED = re.compile(
    r"""(?:(?P<name>[^\s.]*?)_)??
    (?:(?P<late>LATE|late)_)?
    (?P<user>anon_[A-Za-z0-9]+|\d+)_
    (?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)""",
    re.VERBOSE | re.DOTALL,
)
_NUMBERED = re.compile(
    r"""-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})  # A counter, or a UUID once that reaches 8,
    (?=(?:\.[A-Za-z][A-Za-z0-9]*)*(?:\.[A-Za-z0-9]*)?$)       # before all the extensions.""",
    re.VERBOSE,
)
_MARKS = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")


@dataclass(frozen=True)
class _Reading:
    """A name in the download, taken apart. Typed text has no attachment and no file."""

    name: str
    late: bool
    user: str
    attachment: str
    file: str


@dataclass(frozen=True)
class _Upload:
    member: Member
    reading: _Reading
    other: _Reading | None
    """A less likely reading, which only the gradebook can rule out."""


def place(items: Sequence[Item]) -> tuple[list[Entry], list[Item]]:
    uploads: dict[tuple[str, str], list[_Upload]] = defaultdict(list)
    readings = []
    left = []
    for item in items:
        upload = _upload(item) if isinstance(item, Member) else None
        if upload:
            uploads[upload.reading.user, upload.reading.name].append(upload)
            readings.append(upload.reading)
        else:
            left.append(item)
    if _only_looks_alike(readings):
        return [], list(items)
    entries = [Entry(user, f"{name}_{user}", partial(_load, own)) for (user, name), own in uploads.items()]
    return entries, left


def _upload(member: Member) -> _Upload | None:
    stored = _STORED.fullmatch(member.name)
    if not stored:
        return None
    parts = stored.groupdict("")
    first = _Reading(parts["name"], bool(parts["late"]), parts["user"], parts["attachment"], parts["file"])
    # In team_5_51240_9088102_a.py, either the group's name ends in a number or the file's begins with one.
    number, _, rest = first.file.partition("_")
    if first.late or not (first.user.isdecimal() and number.isdecimal() and rest):
        return _Upload(member, first, None)
    group = f"{first.name}_{first.user}".removeprefix("_")
    second = _Reading(group, False, first.attachment, number, rest)
    # Ids are long, and Canvas always puts a name before them.
    first_is_odd = len(first.user) <= 2 or stored["name"] is None
    if first_is_odd and len(second.user) >= 3 and len(second.attachment) >= 5:
        return _Upload(member, second, first)
    return _Upload(member, first, second)


def _only_looks_alike(readings: Sequence[_Reading]) -> bool:
    """A plain folder of `hw_2024_03_ann.zip` and `hw_2024_03_bo.zip` is not one student."""
    if len({reading.user for reading in readings}) != 1:
        return False
    names = {reading.name for reading in readings}
    attachments = {reading.attachment for reading in readings}
    return len(names) > 1 or len(attachments) < len(readings)


def _load(uploads: list[_Upload]) -> Submission:
    user, name = uploads[0].reading.user, uploads[0].reading.name
    late = any(upload.reading.late for upload in uploads)
    lms = {"platform": NAME, "key": user, "late": "yes" if late else "no"}
    submission = Submission(user, name=name, late=late, lms=lms)
    files = [upload for upload in uploads if upload.reading.file]
    if not files:
        submission.refuse("No file was handed in, only typed text or a link.")
        return submission
    files.sort(key=lambda upload: int(upload.reading.attachment))

    carrier = min(files, key=_rank_for_feedback)
    lms["attachment"] = carrier.reading.attachment
    lms["upload"] = carrier.reading.file
    # Another reading is possible only if it gives all of the files to one user.
    other_users = {upload.other.user if upload.other else None for upload in uploads}
    if carrier.other and len(other_users) == 1:
        lms["other_key"] = carrier.other.user
        lms["other_name"] = carrier.other.name
        lms["other_attachment"] = carrier.other.attachment

    members = [replace(upload.member, path=upload.reading.file) for upload in files]
    # Canvas numbers a name that the student has used before, in any assignment.
    for member in members:
        if _NUMBERED.search(member.path):
            submission.unnumbered[member.path] = _NUMBERED.sub("", member.path, count=1)
    return read_uploads(submission, members.copy)


def _rank_for_feedback(upload: _Upload) -> int:
    kinds = [*WRITERS, None]
    return kinds.index(kind_of(upload.reading.file))


def is_header(cells: list[str]) -> bool:
    headings = list(map(folded, cells))
    return headings[0] in ("student", "lastname") and "id" in headings[1:3] and "section" in headings


def read_gradebook(table: CsvFile) -> Gradebook:
    people = [
        Person(
            row,
            key=table.cell(row, "id"),
            name=f"{table.cell(row, 'firstname')} {row[0]}".strip(),
            accounts=[table.cell(row, heading) for heading in ("id", "sisuserid", "sisloginid")],
        )
        for row in table.body
        if table.cell(row, "id")
    ]
    possible = next((row for row in table.body if "pointspossible" in folded(row[0])), None)
    columns = [
        Column(index, marks["title"], marks["id"], possible[index] if possible else "")
        for index, heading in enumerate(table.header.cells)
        if (marks := _MARKS.fullmatch(heading))
    ]
    return Gradebook(people, columns)


def find(student: StudentResult, book: Gradebook) -> Claim:
    """Where the file's name has two readings, the gradebook's ids decide, and then its names."""
    readings = {student.lms.get("key", ""): student.name}
    if "other_key" in student.lms:
        readings[student.lms["other_key"]] = student.lms["other_name"]
    people = []
    named = []
    for key, name in readings.items():
        for person in book.with_key(key):
            people.append(person)
            # The download runs the surname and the given names together.
            if sorted(folded(person.name)) == sorted(folded(name)):
                named.append(person)
    if len({person.key for person in people}) > 1:
        return Claim(named or people)
    return Claim(people)


def feedback_name(student: StudentResult, person: Person) -> str:
    """Canvas takes the first two numbers between underscores for the user and the attachment.

    It hands the file to the student under that attachment's name, so the two must be of one kind.
    """
    lms = student.lms
    if "attachment" not in lms:
        raise NoFeedback("Canvas takes feedback only for files that were uploaded there")
    if "upload" not in lms:
        raise NoFeedback("an earlier version of grader wrote these results. Run `grader grade` again")
    kind = kind_of(lms["upload"])
    if kind is None:
        raise NoFeedback("Canvas would give it the name of an upload that cannot hold it, such as a PDF")
    user, attachment = lms["key"], lms["attachment"]
    if loose_id(person.key) == lms.get("other_key"):
        user, attachment = lms["other_key"], lms["other_attachment"]
    name = folded(student.name)
    if not name or name.isdigit():
        name = "student"
    return f"{name}_{user}_{attachment}_feedback{kind}"


PLATFORM = Platform(
    NAME,
    place,
    is_header,
    read_gradebook,
    find,
    upload='Use "Import" in the gradebook, and "Re-Upload Submissions" on the assignment for the feedback.',
    feedback_name=feedback_name,
)
