import csv
import io
from dataclasses import replace
from datetime import datetime

import pytest

from grader.errors import GraderError
from grader.marks.entries import Entries, Timing, with_entries
from grader.marks.results import Penalty, QuestionMark, StudentResult
from grader.rubric.model import Late, Question, Rubric
from grader.sheet.entries import with_typed
from grader.sheet.prefill import prefill
from grader.sheet.read import read_sheet
from grader.sheet.saving import fingerprint

RUBRIC = Rubric("reference", {"fit": Question(6), "report": Question(4, manual=True)})
TIMED = replace(RUBRIC, late=Late(datetime(2024, 3, 5, 23, 59), "Europe/London", per_day=1))
TWO_DAYS_LATE = datetime(2024, 3, 7, 12)
HEADER = "student,question,mark,comment\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "marks.csv"


def run(
    path,
    typed=None,
    ids=("zoë",),
    rubric=RUBRIC,
    time=None,
    late=False,
    captured="It converges.",
    penalties=(),
    review=(),
    **known,
):
    """One grading run; returns the first student. `known` is what the download says about each."""
    if typed is not None:
        path.write_bytes(typed if isinstance(typed, bytes) else typed.encode())
    sheet = read_sheet(path, rubric, ids)
    students = []
    for student in ids:
        report = QuestionMark("report", None, 4, "manual", captured=captured)
        questions = [QuestionMark("fit", 3, 6, "wrong-value"), report]
        automatic = StudentResult("", questions=questions, penalties=list(penalties), review=list(review))
        entries = Entries(student, timing=Timing(time, late), **{"attempt": "aaa", **known})
        students.append(with_entries(automatic, with_typed(entries, sheet), rubric.late))
    prefill(path, sheet, students)
    return students[0]


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def fill(path, number, mark):
    """Type a mark, and save as a spreadsheet would."""
    table = rows(path)
    table[number]["mark"] = mark
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)


@pytest.mark.parametrize(
    "typed",
    [
        "student,question,mark\nzoë,report,2.5",
        "ID , Question , Score\r\n ZOË , Report , 2.50 \r\n",
        "points\tid\tquestion\n2.5/4\tzoe\u0308\treport\n",
        'student,question,mark\rzoë,report,"2,5"\r',
        "sep=;\nMarks, week 3;;\n;;\nStudent;Question;Mark\n\nzoë;report;2,5\n;;\n",
        *("student;question;mark\r\nzoë;report;2,5\r\n".encode(e) for e in ("utf-8-sig", "utf-16", "cp1252")),
        "\ufeffstudent\tquestion\tmark\nzoë\treport\t2,5\n".encode("utf-16-be"),
    ],
)
def test_the_file_is_read_as_people_save_it_and_left_alone(path, typed):
    assert run(path, typed).score == 5.5
    assert path.read_bytes() == (typed if isinstance(typed, bytes) else typed.encode())


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("zoe,report,1", "unknown student 'zoe'. Did you mean 'zoë'"),
        ("zoë,reprot,1", "unknown question 'reprot'. Did you mean 'report'"),
        (",report,1", "student is blank"),
        ("zoë,,1", "needs a question"),
        ("zoë,report,4.5", "out of range"),
        ("zoë,report,-1", "out of range"),
        ("zoë,total,11", "out of range"),
        ("zoë,report,nan", "a number from 0 to 4"),
        ("zoë,report,3/10", "a number from 0 to 4"),
        ("zoë,report,2,5", "split between two cells"),
        ("zoë,report,2,good, but long", "more cells than headings"),
        ('zoë,report,2,"good\nzoë,total,3,"fine"', "quotation mark"),
        ("zoë,fit,2", "row 2 gives zoë another mark"),
        ("zoë,review,3", "seen"),
        ("zoë,extension,05/03/2024 12:00", "year first"),
        ("zoë,extension,45356", "days up to 366"),
    ],
)
def test_a_bad_row_is_named(path, row, message):
    with pytest.raises(GraderError, match=f"row 4: .*{message}"):
        run(path, f"{HEADER}zoë,fit,1\n\n{row}\n", rubric=TIMED)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("zoë,report,1\n", "no header"),
        (b"PK\x03\x04\0\0\x08\0\xff", "save it as CSV"),
        ("student,question,mark,mark\n", "two columns"),
        ("student,question,mark,extension\nzoë,report,1,2\n", "'extension' is not read"),
        (f"{HEADER}zoë,extension,2\n", "no deadline"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(path, typed, message):
    with pytest.raises(GraderError, match=message):
        run(path, typed)


def test_ids_are_matched_loosely_only_where_that_is_safe(path):
    assert run(path, f"{HEADER}123,report,1\n", ids=["00123"]).score == 4
    assert run(path, f"{HEADER}bo,report,1\n", ids=["Bo", "bo"]).score is None
    with pytest.raises(GraderError, match="could be 'Bo' or 'bo'"):
        run(path, f"{HEADER}BO,report,1\n", ids=["Bo", "bo"])


def test_overrides_waivers_and_comments(path):
    typed = f"{HEADER}zoë,fit,6,A fair reading.\nzoë,report,0\n"
    typed += "zoë,zip_name,waive\nzoë,flat,0.25\nzoë,,,Well done.\n"
    student = run(
        path, typed, penalties=[Penalty("zip-name", 1, "Misnamed."), Penalty("flat", 1, "A folder.")]
    )
    assert (student.score, student.penalties) == (5.75, [Penalty("flat", 0.25, "A folder.")])
    assert student.questions[0].feedback == "The marker changed this mark from 3 to 6.\nA fair reading."
    assert student.notes == ["The marker waived a penalty: Misnamed.", "Well done."]


def test_a_total_can_be_set_while_a_question_is_open(path):
    assert run(path, f"{HEADER}zoë,total,0\n").score == 0


def test_what_needs_a_person_is_added_once_and_closed_by_filling_it_in(path):
    flags = ["Two files.", "=Odd \x1b name " + "x" * 3000]
    for _ in range(2):
        assert run(path, review=list(flags)).score is None
        assert [row["question"] for row in rows(path)] == ["report", "review", "review"]
    assert (rows(path)[0]["details"], rows(path)[0]["out of"]) == ("It converges.", "4")
    fill(path, 0, "4")
    fill(path, 2, "seen")
    student = run(path, review=list(flags))
    assert (student.score, student.review, len(rows(path))) == (7, ["Two files."], 3)


def test_no_file_is_made_if_nothing_needs_a_person(path):
    prefill(path, read_sheet(path, RUBRIC, ["zoë"]), [StudentResult("zoë")])
    assert not list(path.parent.iterdir())


@pytest.mark.parametrize("student", ["=1+1", "-x", "'quoted", "@a;b", 'a,"b'])
def test_student_text_is_no_formula_and_ids_round_trip(path, student):
    run(path, ids=[student], captured=" =SUM(A1)\nmore", name="+1")
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in rows(path)[0].values())
    fill(path, 0, "1")
    assert run(path, ids=[student]).score == 4


def test_rows_are_added_in_the_files_own_dialect(path):
    run(path, "Week 3\r\nid;question;score;mine\r\nzoë;report;2,5;keep".encode("utf-16"), ids=["zoë", "bo"])
    assert path.read_bytes().decode("utf-16").split("\r\n") == [
        "Week 3",
        "id;question;score;mine;out of;details;attempt",
        "zoë;report;2,5;keep;;;",
        "bo;report;;;4;It converges.;vaaa",
        "",
    ]


def test_an_encoding_that_cannot_hold_a_name_gives_way(path):
    run(path, f"{HEADER}zoë,report,1,Très bien\n".encode("cp1252"), ids=["zoë", "样本"])
    assert [(row["student"], row["comment"]) for row in rows(path)] == [("zoë", "Très bien"), ("样本", "")]


def test_what_is_typed_during_a_run_is_kept(path):
    sheet = read_sheet(path, RUBRIC, ["zoë", "bo"])
    path.write_text(f"{HEADER}zoë,report,1,\n", "utf-8")
    applied = prefill(
        path,
        sheet,
        [StudentResult(s, questions=[QuestionMark("report", None, 4, "manual")]) for s in ("zoë", "bo")],
    )
    assert [(row["student"], row["mark"]) for row in rows(path)] == [("zoë", "1"), ("bo", "")]
    assert applied != fingerprint(path.read_bytes())


@pytest.mark.parametrize(
    ("note", "message"),
    [
        ('{"format": 3}', "newer"),
        ("my notes", "not grader's"),
        ('{"a": 1}', "not grader's"),
        ("[]", "not grader's"),
    ],
)
def test_a_note_that_cannot_be_read_is_left_alone(path, note, message):
    beside = path.with_name(".marks.csv.attempts")
    beside.write_text(note)
    with pytest.raises(GraderError, match=message):
        run(path, f"{HEADER}zoë,report,1\n")
    assert beside.read_text() == note


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_entry_for_an_earlier_attempt_applies_and_is_flagged_until_marked_anew(path, by_hand):
    run(path, "student,question,mark\nzoë,report,1\n" if by_hand else None)
    fill(path, 0, "1")
    assert not run(path).needs_review
    for _ in range(2):
        student = run(path, attempt="bbb", captured="New text.")
        assert student.score == 4 and "earlier attempt" in student.review[0]
    assert [row["question"] for row in rows(path)] == ["report", "report", "review"]
    assert rows(path)[1]["details"] == "New text."
    fill(path, 1, "3")
    student = run(path, attempt="bbb")
    assert (student.score, student.needs_review, rows(path)[0]["mark"]) == (6, False, "1")


def test_a_flag_seen_for_an_earlier_attempt_comes_back(path):
    assert not run(path, f"{HEADER}zoë,review,seen\n", review=["Two files."]).needs_review
    assert run(path, review=["Two files."], attempt="bbb").needs_review


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("", 5),
        ("extension,1", 6),
        ("extension,6 March 2024", 6),
        ("extension,48 hours", 7),
        ("extension,2024-03-07 12:00", 7),
        ("extension,3/13/2024 9:00 AM", 7),
        ("submitted,2024-03-06T09:00:00Z", 6),
        ("late,0", 7),
        ("late,0.5", 6.5),
    ],
)
def test_lateness(path, row, score):
    student = run(path, f"{HEADER}zoë,report,4\nzoë,{row}\n", rubric=TIMED, time=TWO_DAYS_LATE)
    assert (student.score, student.needs_review) == (score, False)


def test_without_a_time_nothing_is_guessed(path):
    typed = f"{HEADER}zoë,report,4\n"
    flagged = run(path, typed, rubric=TIMED, late=True)
    assert flagged.score == 7 and "not by how much" in flagged.review[0]
    assert "not known" in run(path, typed, rubric=TIMED).review[0]
    assert not run(path, typed, rubric=TIMED, lms={"late": "no"}).needs_review
    settled = run(path, f"{typed}zoë,late,2\n", rubric=TIMED, late=True)
    assert (settled.score, settled.needs_review) == (5, False)
