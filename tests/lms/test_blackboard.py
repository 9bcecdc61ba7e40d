from datetime import UTC, datetime

import pytest

from grader.errors import GraderError
from tests.lms.samples import BLACKBOARD, BLACKBOARD_BOOK, RIGHT, attempt, download, exported, marked


@pytest.mark.parametrize("packed", [False, True])
def test_the_latest_attempt_is_taken_whole(tmp_path, packed):
    submissions, unplaced = download(tmp_path, {**BLACKBOARD, "stray.zip": b""}, packed)
    zoe = submissions["s_zoe"]
    assert (zoe.name, zoe.account, zoe.archive) == ("Sample Zoë", "s_zoe", "s_zoe.zip")
    assert (zoe.files, zoe.review) == ({"double.py": RIGHT}, [])
    assert zoe.submitted == datetime(2024, 3, 5, 23, 41, 7, tzinfo=UTC)
    assert set(submissions["s.late"].files) == {"double.py", "my notes.txt"}
    assert len(submissions) == 3 and [line.partition(":")[0] for line in unplaced] == ["stray.zip"]


def test_names_alone_will_do(tmp_path):
    submissions, _ = download(tmp_path, {n: d for n, d in BLACKBOARD.items() if not n.endswith("07.txt")})
    assert list(submissions) == ["s-wrong", "s.late", "s_zoe"]
    assert submissions["s.late"].submitted == datetime(2024, 3, 6, 23, 41, 7)


def test_nothing_that_a_student_writes_is_believed(tmp_path):
    other = "Home_work 3_s.late_attempt_2024-03-06-23-41-07_double.py"
    comment = (
        "Name: Sample Late (s.late)\nDate Submitted: Friday, March 1, 2024 1:00:00 PM EST\n"
        f"Files:\n\tOriginal filename: double.py\n\tFilename: {other}"
    )
    forged = attempt("forger", "Sample Forger", 9, {other.replace(" ", ""): b"x"}, comment)
    submissions, _ = download(tmp_path, {**BLACKBOARD, **forged})
    assert list(submissions["forger"].files.values()) == [b"x"] and submissions["forger"].submitted.day == 9
    assert len(submissions) == 4


@pytest.mark.parametrize("uploads", [{}, {"report.pdf": b"x"}])
def test_a_last_attempt_that_lacks_the_code_is_flagged_and_not_mixed(tmp_path, uploads):
    submission = download(tmp_path, {**BLACKBOARD, **attempt("s-wrong", "Sample Wrong", 7, uploads)})[0][
        "s-wrong"
    ]
    assert submission.files == uploads and "latest attempt" in submission.review[-1]


def test_a_file_lost_from_the_download_is_flagged(tmp_path):
    submissions, _ = download(tmp_path, {n: d for n, d in BLACKBOARD.items() if "notes" not in n})
    assert "my notes.txt" in submissions["s.late"].review[0]


def test_two_assignments_are_not_mixed(tmp_path):
    other = {name.replace("work 3", "work 4"): data for name, data in BLACKBOARD.items()}
    with pytest.raises(GraderError, match="several assignments"):
        download(tmp_path, {**BLACKBOARD, **other})


def test_only_the_marks_change(tmp_path):
    students = marked(download(tmp_path, BLACKBOARD)[0])
    book = "\ufeff" + BLACKBOARD_BOOK
    filled, printed = exported(tmp_path, students, book.format("Needs Grading", "", ""), encoding="utf-16-le")
    assert filled == book.format(7.5, 7.5, 7.5) and "No submission: s.absent (Sample Absent)" in printed
    assert not list(tmp_path.glob("*.zip"))


def test_without_receipts_the_end_of_a_username_is_not_taken_for_another(tmp_path):
    files = {"HW_s_zoe_attempt_2024-03-05-23-41-07_a.py": RIGHT}
    students = marked(download(tmp_path, files)[0])
    book = "Username,HW [Total Pts: 10 Score] |1\ns_zoe,{}\n"
    assert exported(tmp_path, students, book.format(""))[0] == book.format(7.5)
    with pytest.raises(GraderError, match="ambiguous"):
        exported(tmp_path, students, book.format("") + "zoe,\n")


def test_a_column_of_percentages_is_refused(tmp_path):
    students = marked(download(tmp_path, BLACKBOARD)[0])
    with pytest.raises(GraderError, match="display to Score"):
        exported(tmp_path, students, BLACKBOARD_BOOK.replace(": 10 Score", ": 10 Percentage"))
