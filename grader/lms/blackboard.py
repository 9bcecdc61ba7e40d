"""Blackboard (Original view): the assignment download, and the Grade Center's offline file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from grader.errors import GraderError
from grader.intake.archive import read
from grader.intake.limits import MEGABYTE
from grader.intake.model import Member, Submission, Unreadable
from grader.intake.unpack import read_uploads, some
from grader.lms.items import Item
from grader.lms.model import Claim, Column, Entry, Gradebook, Person, Platform
from grader.lms.names import agree
from grader.marks.results import StudentResult
from grader.tables.cells import folded, one_line, parse_time
from grader.tables.table import CsvFile

NAME = "Blackboard"

_STORED = re.compile(r"(?P<head>.+?)_attempt_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.DOTALL)
_MARKS = re.compile(r"(?P<title>.*?)(?: *\[(?P<about>[^\[\]]*)\])? *\|(?P<id>\d+)")


@dataclass
class _Attempt:
    receipt: Member | None = None
    uploads: dict[str, Member] = field(default_factory=dict)
    """By stored name."""


@dataclass(frozen=True)
class _Receipt:
    name: str = ""
    username: str | None = None
    submitted: datetime | None = None
    originals: dict[str, str] = field(default_factory=dict)
    """The student's name for each stored file."""


def place(items: Sequence[Item]) -> tuple[list[Entry], list[Item]]:
    attempts: dict[str, dict[str, _Attempt]] = defaultdict(lambda: defaultdict(_Attempt))
    left = []
    for item in items:
        if not isinstance(item, Member) or not (stored := _STORED.fullmatch(item.name)):
            left.append(item)
        elif stored["file"]:
            attempts[stored["head"]][stored["stamp"]].uploads[item.name] = replace(item, path=stored["file"])
        else:
            attempts[stored["head"]][stored["stamp"]].receipt = item
    receipts = {head: _receipt(own[max(own)].receipt, head) for head, own in attempts.items()}
    assignment = _assignment(receipts)
    is_guessed = not any(receipt.username for receipt in receipts.values())
    entries = []
    for head, own in attempts.items():
        username = receipts[head].username or head.removeprefix(assignment)
        lms = {"platform": NAME, "key": username, "account": username}
        if is_guessed:
            lms["title"] = assignment
        entries.append(Entry(username, head, partial(_load, lms, own, receipts[head])))
    return entries, left


def _assignment(receipts: dict[str, _Receipt]) -> str:
    """What comes before the username. Both may hold underscores, so receipts decide if there are any."""
    named = {head.removesuffix(r.username) for head, r in receipts.items() if r.username}
    if len(named) > 1:
        titles = some(sorted(repr(title[:-1]) for title in named))
        raise GraderError(f"The download holds several assignments: {titles}. Give each a folder of its own.")
    if named:
        return named.pop()
    shared = ""
    for words in zip(*(head.split("_")[:-1] for head in receipts), strict=False):
        if len(set(words)) > 1:
            break
        shared += f"{words[0]}_"
    return shared


def _receipt(member: Member | None, head: str) -> _Receipt:
    """Students write the middle of a receipt, so only its first lines and its last list are believed."""
    if member is None or member.size > 10 * MEGABYTE:
        return _Receipt()
    try:
        lines = re.split(r"\r?\n", read(member).decode("utf-8-sig", errors="replace"))
    except Unreadable:
        return _Receipt()
    who = re.fullmatch(r"[^:]*: *(.*) \(([^()]+)\) *", lines[0][:500])
    date = next((line.partition(":")[2] for line in lines[:4] if line.startswith("Date Submitted:")), "")
    # Normalising is quadratic in a run of combining marks, and no file's name is this long.
    short = "\n".join(line[:1000] for line in lines)
    listed = unicodedata.normalize("NFC", short.rpartition("\nFiles:")[2])
    pairs = re.findall(r"^\s?Original filename: (.+)\n\s?Filename: (.+)", listed, re.MULTILINE)
    prefix = member.name.removesuffix(".txt") + "_"
    return _Receipt(
        name=one_line(who[1]) if who else "",
        username=who[2] if who and head.endswith(f"_{who[2]}") else None,
        # A zone that is not understood is left to the rubric's.
        submitted=parse_time(date) or parse_time(date.rpartition(" ")[0]),
        originals={
            stored: re.split(r"[/\\]", name)[-1] for name, stored in pairs if stored.startswith(prefix)
        },
    )


def _load(lms: dict[str, str], attempts: dict[str, _Attempt], receipt: _Receipt) -> Submission:
    stamp = max(attempts)
    uploads = attempts[stamp].uploads
    submission = Submission(lms["key"], name=receipt.name, account=receipt.username, lms=dict(lms))
    with suppress(ValueError):
        submission.submitted = receipt.submitted or datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    if lost := [name for stored, name in receipt.originals.items() if stored not in uploads]:
        submission.review.append(f"The receipt lists files that are not in the download: {some(lost)}.")
    members = [replace(m, path=receipt.originals.get(stored) or m.path) for stored, m in uploads.items()]
    read_uploads(submission, members.copy)
    if _may_be_incomplete(submission, attempts):
        submission.review.append("Only the latest attempt was graded, and an earlier one may hold more.")
    return submission


def _may_be_incomplete(submission: Submission, attempts: dict[str, _Attempt]) -> bool:
    """Some students upload one file for each attempt, or only the file that they corrected."""
    *earlier, latest = ({m.path for m in attempts[stamp].uploads.values()} for stamp in sorted(attempts))
    if submission.refused or not earlier:
        return bool(earlier)
    return not submission.archive and any(names - latest for names in earlier)


def is_header(cells: list[str]) -> bool:
    return "username" in map(folded, cells) and any(_MARKS.fullmatch(cell[-500:]) for cell in cells)


def read_gradebook(table: CsvFile) -> Gradebook:
    people = [
        Person(
            row,
            key=table.cell(row, "username"),
            name=f"{table.cell(row, 'firstname')} {table.cell(row, 'lastname')}".strip(),
            accounts=[table.cell(row, "username"), table.cell(row, "studentid")],
        )
        for row in table.body
    ]
    columns = []
    for index, heading in enumerate(table.header.cells):
        marks = _MARKS.fullmatch(heading[-500:])
        # "up to" marks a column that Blackboard calculates.
        if marks and "up to" not in (about := marks["about"] or ""):
            maximum = re.search(r"\d[\d.,]*", about)
            shown = re.search(r"(Percentage|Letter|Text|Complete/Incomplete)$", about)
            problem = (
                f"is shown as {shown[1]}. Set its display to Score and download it again" if shown else ""
            )
            columns.append(Column(index, marks["title"], marks["id"], maximum[0] if maximum else "", problem))
    return Gradebook(people, columns)


def find(student: StudentResult, book: Gradebook) -> Claim:
    username = student.lms.get("key", "")
    people = []
    for person in book.with_key(username):
        # 0123 may be what a spreadsheet made 123 of, or may be somebody else.
        has_names = bool(student.name and person.name)
        if person.key == username or not has_names or agree(student.name, person.name):
            people.append(person)
    # With no receipts, the start of a username may have been taken for the end of the title.
    title_parts = student.lms.get("title", "").split("_")[1:-1]
    for part in reversed(title_parts):
        username = f"{part}_{username}"
        people += book.with_key(username)
    return Claim(people)


PLATFORM = Platform(
    NAME,
    place,
    is_header,
    read_gradebook,
    find,
    upload="Upload it in the Grade Center, under Work Offline. Blackboard takes no feedback files in bulk.",
)
