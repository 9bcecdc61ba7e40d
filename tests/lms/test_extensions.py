"""Extensions that were granted in Moodle, from the worksheet to the late penalty."""

from datetime import datetime, timedelta

import pytest

from grader.marks.entries import Entries, Timing, with_entries
from grader.rubric.model import Late
from grader.sheet.entries import with_typed
from grader.sheet.model import Sheet, TypedRow
from tests.lms.samples import RIGHT, download, result

RULE = Late(datetime(2024, 3, 5, 23, 59), "Europe/London", per_day=1)


def until(day):
    return f"Submitted for grading - Extension granted until: {day} March 2024, 11:59 PM"


def graded(tmp_path, statuses, typed=None):
    """A team with a member for each status, which handed in three days after the rubric's deadline."""
    book = "Identifier,Full name,Status,Group,Grade,Last modified (submission)\n"
    for number, status in enumerate(statuses):
        book += f'Participant {number},Sample,"{status}",Blue,,"Friday, 8 March 2024, 10:00 AM"\n'
    files = {"Blue_7_assignsubmission_file/a.py": RIGHT, "book.csv": book.encode()}
    submission = download(tmp_path, files)[0]["7"]
    known = Entries("7", lms=submission.lms, timing=Timing(submission.submitted, submission.late))
    rows = [] if typed is None else [TypedRow(2, "7", "extension", "extension", typed)]
    return with_entries(result("7", 10), with_typed(known, Sheet({"7": rows})), RULE)


@pytest.mark.parametrize(
    ("status", "score"),
    [
        ("Submitted for grading - 2 days 10 hours late", 7),
        (until("Sunday, 10"), 10),
        (until("Thursday, 7"), 9),
        (until("Friday, 1"), 7),
        (until("Sunday, 10") + " - Released", 10),
        ("Submitted for grading\nGraded\nExtension granted until: Sunday, March 10, 2024, 23:59\n", 10),
    ],
)
def test_an_extension_moves_the_deadline_but_never_forward(tmp_path, status, score):
    student = graded(tmp_path, [status, status])
    assert (student.score, student.review) == (score, [])


@pytest.mark.parametrize(("typed", "score"), [(timedelta(0), 7), (timedelta(1), 8), (timedelta(5), 10)])
def test_a_row_in_the_marks_file_wins(tmp_path, typed, score):
    student = graded(tmp_path, [until("Thursday, 7"), "Submitted"], typed)
    assert (student.score, student.review) == (score, [])


def test_a_team_has_its_latest_extension_and_is_flagged(tmp_path):
    student = graded(tmp_path, ["Submitted", until("Sunday, 10"), until("Thursday, 7")])
    assert student.score == 10 and "latest was used: 2024-03-10 23:59" in student.review[0]


def test_a_date_that_cannot_be_read_costs_nothing_and_is_flagged(tmp_path):
    student = graded(tmp_path, ["Submitted - Extension granted until: 10/03/2024, 23:59"])
    assert student.score == 10 and "'10/03/2024, 23:59'" in student.review[0]
