"""Teams, and names as Moodle spells them in a download."""

import csv
import zipfile
from datetime import datetime

import pytest

from tests.lms.samples import RIGHT, download, exported, marked, result

MONDAY = "Monday, 4 March 2024, 10:00 AM"
FRIDAY = "Friday, 8 March 2024, 10:00 AM"


def worksheet(*rows):
    """Each row is a number, a name, a group and a time. A sure match is added, so that export has work."""
    lines = ["Identifier,Full name,Status,Group,Grade,Last modified (submission)"]
    for number, name, group, time in [*rows, (900, "Sample Sure", "Sure", MONDAY)]:
        lines.append(f'Participant {number},"{name}",Submitted,"{group}",{{}},"{time}"')
    return "\n".join(lines) + "\n"


def round_trip(tmp_path, prefixes, book):
    """The times by id, whose mark each row got, the folders of the feedback zip, and what was printed."""
    blank = book.replace("{}", "")
    files = {f"{prefix}_assignsubmission_file/a.py": RIGHT for prefix in [*prefixes, "Sure_901"]}
    submissions, _ = download(tmp_path, {**files, "book.csv": blank.encode()}, packed=True)
    scores = {submission.id: rank + 1 for rank, submission in enumerate(submissions.values())}
    students = [result(s.id, scores[s.id], name=s.name, lms=s.lms) for s in submissions.values()]
    filled, printed = exported(tmp_path, students, blank)
    owners = {str(score): student for student, score in scores.items()}
    rows = list(csv.DictReader(filled.splitlines()))[:-1]
    marks = [owners.get(row["Grade"]) for row in rows]
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as feedback:
        folders = [name.partition("_assign")[0] for name in feedback.namelist()]
    folders.remove("Sure_901")
    return {s.id: s.submitted for s in submissions.values()}, marks, folders, printed


def test_a_team_has_its_members_time_and_one_page_under_its_own_number(tmp_path):
    book = worksheet(
        (1, "Sample A", "Lab 1 Group 2", FRIDAY),
        (8, "Sample B", "Lab 1 Group 2", FRIDAY),
        (7, "Sample C", "Lab 2 Group 1", "-"),
        (4, "Sample D", "Tue 10:00", MONDAY),
    )
    times, marks, folders, _ = round_trip(tmp_path, ["Lab 1 Group 2_7", "Tue 1000_8"], book)
    assert (times["7"], times["8"]) == (datetime(2024, 3, 8, 10), datetime(2024, 3, 4, 10))
    assert marks == ["7", "7", None, "8"]
    assert folders == ["Lab 1 Group 2_7", "Tue 1000_8"]


@pytest.mark.parametrize(
    ("group", "stored", "similar"),
    [
        ("R & D", "R amp; D", "D & R"),
        ("R & D", "R  D", "RD"),
        ("A/B_test", "AB test", "A B test"),
        ("C++", "C++", "C#"),
        ("Group 1.1", "Group 1.1", "Group 11"),
        ("Red Blue", "Red Blue", "Blue Red"),
    ],
)
def test_a_group_is_found_as_it_downloads_and_no_similar_one(tmp_path, group, stored, similar):
    book = worksheet((1, "Sample A", group, MONDAY), (2, "Sample B", similar, MONDAY))
    assert round_trip(tmp_path, [f"{stored}_2"], book)[1] == ["2", None]


def test_two_groups_that_download_alike_get_neither_mark_nor_time(tmp_path):
    book = worksheet((1, "Sample A", "Tue 10:00", MONDAY), (2, "Sample B", "Tue 1000", FRIDAY))
    times, marks, folders, printed = round_trip(tmp_path, ["Tue 1000_7"], book)
    assert (times["7"], marks, folders) == (None, [None, None], [])
    assert "ambiguous: 7 (Tue 1000) (row 2, 3)" in printed


@pytest.mark.parametrize("name", ["Sample Lee", ""])
def test_a_team_that_is_not_listed_does_not_fall_to_the_participant_with_its_number(tmp_path, name):
    times, marks, _, printed = round_trip(tmp_path, ["Team Lee_7"], worksheet((7, name, "Blue", FRIDAY)))
    assert (times["7"], marks) == (None, [None])
    assert "Row 2 has that number but not that name" in printed


def test_before_moodle_4_1_each_member_has_a_copy(tmp_path):
    book = worksheet((1, "Sample A", "Blue", MONDAY), (2, "Mononym", "Blue", MONDAY), (3, "", "Red", MONDAY))
    prefixes = ["Blue-Sample A_1", "Blue-Mononym_2", "Red-Participant_3"]
    assert round_trip(tmp_path, prefixes, book)[1:3] == (["1", "2", "3"], prefixes)


def test_the_default_group_gets_marks_but_can_have_no_feedback(tmp_path):
    book = worksheet((1, "Sample A", "Default group", MONDAY))
    _, marks, folders, printed = round_trip(tmp_path, ["Default group"], book)
    assert (marks, folders) == (["Default group"], [])
    assert "no feedback files for the default group" in printed


@pytest.mark.parametrize(
    ("listed", "stored", "fits"),
    [
        ("D'Sample O'Test", "DSample OTest", True),
        ("Sample Zoë", "szoe1 Sample Zoë", True),
        ("Sample Zoë", "Sample Zo├½", True),
        ("Sample Zoë", "Sample Other", False),
        ("样本 一", "样本 二", False),
    ],
)
def test_the_name_must_bear_a_participants_number_out(tmp_path, listed, stored, fits):
    times, marks, _, _ = round_trip(tmp_path, [f"{stored}_7"], worksheet((7, listed, "", MONDAY)))
    assert (times["7"] is not None, marks == ["7"]) == (fits, fits)


def test_a_participants_number_is_never_given_as_a_group_id(tmp_path):
    book = worksheet((1, "Sample A", "Blue", MONDAY))
    filled, printed = exported(tmp_path, [result("Sample A", 3)], book.format("", ""))
    assert filled == book.format(3, "")
    assert "group id" in printed and not (tmp_path / "upload-feedback.zip").exists()


def test_a_translated_worksheet_does_not_take_a_team_for_a_participant(tmp_path):
    book = "ID,Vollständiger Name,Bewertung\nTeilnehmer/in7,Sample A,{}\nTeilnehmer/in8,Sample B,{}\n"
    files = {f"{prefix}_assignsubmission_file/a.py": RIGHT for prefix in ("Blau_7", "Teilnehmerin_8")}
    filled, _ = exported(tmp_path, marked(download(tmp_path, files)[0]), book.format("", ""), "Bewertung")
    assert filled == book.format("", 7.5)


@pytest.mark.parametrize(("prefix", "flag"), [("Red_1", "not that name"), ("Tue 1000_7", "Several people")])
def test_a_submission_that_the_worksheet_cannot_place_is_flagged(tmp_path, prefix, flag):
    book = worksheet((1, "Sample A", "Tue 10:00", MONDAY), (2, "Sample B", "Tue 1000", FRIDAY))
    files = {f"{prefix}_assignsubmission_file/a.py": RIGHT, "book.csv": book.encode()}
    (team,) = download(tmp_path, files)[0].values()
    assert flag in team.review[0]


def test_worksheets_that_disagree_give_no_time(tmp_path):
    files = {"Blue_7_assignsubmission_file/a.py": RIGHT}
    for name, time in ("old.csv", MONDAY), ("new.csv", FRIDAY):
        files[name] = worksheet((1, "Sample A", "Blue", time)).encode()
    team = download(tmp_path, files)[0]["7"]
    assert team.submitted is None and "different times" in team.review[0]
