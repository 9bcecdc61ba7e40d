"""Moodle: "Download all submissions", the offline grading worksheet and the feedback zip."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from statistics import mode

from grader.intake.archive import read
from grader.intake.model import Member, Submission, Unreadable
from grader.intake.unpack import read_uploads
from grader.lms.feedback import PAGE
from grader.lms.items import Folder, Item
from grader.lms.model import Claim, Column, Entry, Gradebook, NoFeedback, Person, Platform
from grader.lms.names import agree, name_keys
from grader.marks.results import StudentResult
from grader.tables.cells import folded, one_line, parse_time
from grader.tables.table import MOST_BYTES, CsvFile, Row, parse_table

NAME = "Moodle"

_STORED = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?", re.DOTALL
)
_DRAFT = "Moodle shows it as a draft that was never submitted."
_EXTENSION = "Extension granted until"
_DROPPED = re.compile(r"""&?(?:amp|lt|gt|quot);|[&<>"`|':\\/*?]""")
"""Moodle escapes a group's name as HTML and then drops these, but for the last two, which Windows does."""

_Worksheet = tuple[CsvFile, Gradebook]


def place(items: Sequence[Item]) -> tuple[list[Entry], list[Item]]:
    """A worksheet among the items supplies the times and extensions, which the download lacks."""
    uploads: dict[tuple[str, str], list[Item]] = defaultdict(list)
    left = []
    for item in items:
        stored = _STORED.fullmatch(item.name)
        if not stored or (stored["file"] and isinstance(item, Folder)):
            left.append(item)
            continue
        own = uploads[stored["number"] or "", one_line(stored["name"])]
        if stored["plugin"] == "file":
            own.append(item if isinstance(item, Folder) else replace(item, path=stored["file"] or "file"))
    worksheets = {}
    for item in left:
        table = _worksheet(item) if uploads else None
        if table:
            worksheets[item.name] = (table, read_gradebook(table))
    entries = []
    for (number, name), own in uploads.items():
        load = partial(_load, number, name, own, list(worksheets.values()))
        entries.append(Entry(number or name, f"{name}_{number}", load))
    return entries, [item for item in left if item.name not in worksheets]


def _worksheet(item: Item) -> CsvFile | None:
    if isinstance(item, Folder) or not item.name.lower().endswith(".csv") or item.size > MOST_BYTES:
        return None
    try:
        return parse_table(read(item), item.name, is_header)
    except Unreadable:
        return None


def _load(number: str, name: str, uploads: list[Item], worksheets: Sequence[_Worksheet]) -> Submission:
    def listing() -> list[Member]:
        return [m for item in uploads for m in (item.members() if isinstance(item, Folder) else [item])]

    submission = Submission(number or name, name=name, lms={"platform": NAME, "key": number})
    statuses, times = [], []
    for table, book in worksheets:
        claim = _claim(number, name, book)
        if claim.doubt:
            submission.review.append(f"The worksheet does not fit this submission. {claim.doubt}")
            continue
        if len(claim.people) > 1 and not claim.is_team:
            submission.review.append("Several people or groups in the worksheet fit this submission.")
            continue
        for person in claim.people:
            statuses.append(table.cell(person.row, "status"))
            times.append(table.cell(person.row, "lastmodifiedsubmission"))
    _note_time(submission, times)
    _note_extension(submission, statuses)
    if any(_is_draft(status) for status in statuses):
        submission.review.append(_DRAFT)
    if not uploads:
        submission.refuse("No file was handed in, only typed text.")
        return submission
    return read_uploads(submission, listing)


def _note_time(submission: Submission, cells: Sequence[str]) -> None:
    """There is a cell for each member of a team, in each worksheet."""
    times = {parse_time(cell) for cell in cells} - {None}
    if len(times) == 1:
        submission.submitted = times.pop()
    elif times:
        submission.review.append("Its rows in the worksheets give different times, so none was used.")


def _note_extension(submission: Submission, statuses: Sequence[str]) -> None:
    """Moodle grants an extension to a person, but a team has one mark: the latest counts."""
    dates = []
    for status in statuses:
        _, found, rest = status.partition(_EXTENSION)
        if not found:
            continue
        written = re.split(r" - |\n", rest)[0].strip(": ")
        date = parse_time(written)
        if date is None:
            submission.lms["extension"] = one_line(written) or "a date that is not given"
            return
        dates.append(date)
    if not dates:
        return
    submission.lms["extension"] = max(dates, key=datetime.timestamp).isoformat()
    if len(dates) < len(statuses) or len(set(dates)) > 1:
        submission.lms["extensions_differ"] = "yes"


def _is_draft(status: str) -> bool:
    return status.startswith("Draft")


def is_header(cells: list[str]) -> bool:
    return {"identifier", "grade"} <= set(map(folded, cells))


def read_gradebook(table: CsvFile) -> Gradebook:
    people = [_person(table, row) for row in table.body if re.search(r"\d", table.cell(row, "identifier"))]
    maximum = mode([table.cell(person.row, "maximumgrade") for person in people] or [""])
    problem = (
        "takes a scale's labels. Set the assignment's grade type to Point" if "scale" in table.columns else ""
    )
    return Gradebook(people, [Column(table.columns["grade"], "Grade", maximum=maximum, problem=problem)])


def _person(table: CsvFile, row: Row) -> Person:
    cell = partial(table.cell, row)
    number = re.sub(r"^\D*", "", cell("identifier"))
    alias = cell("identifier").removesuffix(number)
    remark = _DRAFT if _is_draft(cell("status")) else ""
    if cell("gradecanbechanged") == "No":
        remark = "The grade is locked or overridden in Moodle, which will skip this mark."
    accounts = [number, cell("emailaddress"), cell("idnumber"), cell("username")]
    return Person(row, number, cell("fullname"), accounts, cell("group"), remark, alias)


def find(student: StudentResult, book: Gradebook) -> Claim:
    return _claim(student.lms.get("key", ""), student.name, book)


def _claim(number: str, name: str, book: Gradebook) -> Claim:
    """A team's number is a group id, which may equal some participant's, so the name must fit as well."""
    numbered = book.with_key(number)
    owners = [person for person in numbered if _could_own(person, name)]
    teams = [members for group, members in book.groups.items() if _as_stored(group) == _as_stored(name)]
    if teams:
        members = [person for team in teams for person in team]
        outsiders = [person for person in owners if person not in members]
        return Claim(members + outsiders, is_team=len(teams) == 1 and not outsiders)
    if numbered and not owners:
        cause = f"Row {numbered[0].row.number} has that number but not that name, and no group has the name."
        return Claim(doubt=f"{cause} Download the worksheet and the submissions again.")
    return Claim(owners)


def _could_own(person: Person, name: str) -> bool:
    # Before 4.1, each member of a team has a copy of its work, under "Group-Full name".
    stored = _as_stored(name)
    team = f"{_as_stored(person.group)}-"
    is_members_copy = bool(person.group) and stored.startswith(team)
    own_name = stored.removeprefix(team) if is_members_copy else stored
    if own_name.strip() == _as_stored(person.alias):
        return True
    if person.name:
        return agree(own_name, _as_stored(person.name))
    # An anonymous worksheet leaves only the number, which is a participant's if there are no teams.
    return is_members_copy or not person.group


@cache
def _as_stored(name: str) -> str:
    """A name as it stands in the download."""
    kept = _DROPPED.sub("", unicodedata.normalize("NFC", name))
    return one_line(kept.replace("_", " "))


def find_translated(student: StudentResult, book: Gradebook) -> Claim:
    """It is not known which column holds the names, so any cell may bear the number out."""
    people = []
    for person in book.with_key(student.lms.get("key", "")):
        cells = [person.alias, person.name, *person.row.cells]
        names = [_as_stored(cell) for cell in cells if any(character.isalpha() for character in cell)]
        if any(name_keys(name) & name_keys(_as_stored(student.name)) for name in names):
            people.append(person)
    return Claim(people)


def feedback_name(student: StudentResult, person: Person) -> str:
    """Moodle goes by the number, which is a group id if the assignment has teams."""
    if student.lms.get("platform") == NAME:
        name, number = student.name, student.lms.get("key")
    elif person.group:
        raise NoFeedback("Moodle wants a team's group id, which only its own download gives")
    else:
        name, number = person.name, person.key
    if not number:
        raise NoFeedback("Moodle takes no feedback files for the default group")
    # Moodle splits the name at underscores. Versions before 4.1 need the last one.
    name = _as_stored(name).lstrip(".~ ") or "Participant"
    return f"{name}_{number}_assignsubmission_file_/{PAGE}"


PLATFORM = Platform(
    NAME,
    place,
    is_header,
    read_gradebook,
    find,
    upload='Use "Upload grading worksheet", and "Upload multiple feedback files in a zip" for the feedback. '
    "Moodle skips a mark that has changed there since the worksheet was downloaded.",
    feedback_name=feedback_name,
    find_translated=find_translated,
)
