"""No LMS: an archive, a folder or a single file for each student, and any CSV as the gradebook."""

import re
from collections.abc import Sequence
from functools import partial

from grader.intake.archive import ARCHIVE_SUFFIX
from grader.intake.clutter import is_clutter
from grader.intake.unpack import OUTSIDE, read_file, read_folder
from grader.lms.companions import student_of, without_companions
from grader.lms.items import Folder, Item
from grader.lms.model import Column, Entry, Gradebook, Person
from grader.tables.cells import folded
from grader.tables.table import CsvFile

_PAPERWORK = re.compile(
    r"[^.]*\.(?:txt|json)|.*\.(?:csv|tsv|xlsx?|ods|md|ya?ml|log)|readme|index\.html", re.I
)
_ACCOUNT = re.compile(r"\bid\b|_id|user|login|mail|account|student|number", re.IGNORECASE)
_NOT_THEIR_OWN = re.compile(
    r"\b(?:group|team|section|course|class|lab|seat|room|phone|tutor|teacher|marker|grader|supervisor|partner"
    r"|parent|attempt|mark|grade|score|point|total|number of)s?\b"
)
_PARTS_OF_NAMES = {"firstname", "lastname", "surname"}
_NAMES = {"name", "fullname", *_PARTS_OF_NAMES}


def is_paperwork(item: Item) -> bool:
    return not isinstance(item, Folder) and _PAPERWORK.fullmatch(item.name) is not None


def place(items: Sequence[Item]) -> tuple[list[Entry], list[Item]]:
    work = []
    left = []
    # Where two share an id, the first keeps it: an archive, then a folder.
    for item in sorted(items, key=lambda i: (not ARCHIVE_SUFFIX.search(i.name), not isinstance(i, Folder))):
        if is_paperwork(item) or is_clutter(item.name) or OUTSIDE.search(item.name):
            left.append(item)
        else:
            work.append(item)
    return [_entry(item) for item in without_companions(work)], left


def _entry(item: Item) -> Entry:
    student = student_of(item)
    if isinstance(item, Folder):
        return Entry(student, item.name + "/", partial(read_folder, student, item.members))
    return Entry(student, item.name, partial(read_file, student, item))


def read_gradebook(table: CsvFile) -> Gradebook:
    """The first cell may be a label and a number, as in a worksheet whose headings are translated."""
    headings = list(enumerate(table.header.cells))
    accounts = _account_columns(table.header.cells)
    names = [column for column, heading in headings if folded(heading) in _NAMES]
    people = []
    for row in table.body:
        numbered = re.fullmatch(r"(\D{5,})(\d+)", row[0])
        alias, key = numbered.groups() if numbered else ("", "")
        name = " ".join(row[column] for column in names)
        people.append(Person(row, key, name, [row[column] for column in accounts], alias=alias))
    return Gradebook(people, [Column(column, heading) for column, heading in headings])


def _account_columns(headings: Sequence[str]) -> list[int]:
    """Those that say who a row is: "Student number" does, and "Group number" or "Tutor email" does not."""
    columns = []
    for column, heading in enumerate(headings):
        words = heading.lower().replace("_", " ")
        if _ACCOUNT.search(heading) and not _NOT_THEIR_OWN.search(words):
            columns.append(column)
    # The first column says so whatever its heading, unless it is half of a name and there are ids.
    is_half_a_name = folded(headings[0]) in _PARTS_OF_NAMES
    if 0 not in columns and not (is_half_a_name and columns):
        columns.insert(0, 0)
    return columns
