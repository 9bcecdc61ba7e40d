"""Ways in which a mark could reach the wrong row of a table that is not the download's own."""

import pytest

from grader.lms.model import SHARED_ID
from tests.lms.samples import exported, result


def filled(tmp_path, students, header, rows):
    """The mark of each row. A sure match is added, so that export has work."""
    sure = ",".join(["sure"] * len(header.split(",")))
    book = "\n".join([f"{header},Mark", *(f"{row}," for row in [*rows, sure])])
    text, printed = exported(tmp_path, [*students, result("sure", 1)], book, "Mark")
    return [line.rpartition(",")[2] for line in text.splitlines()[1:-1]], printed


def from_lms(platform, key, name, **more):
    return result(key, 5, name=name, lms={"platform": platform, "key": key, **more})


@pytest.mark.parametrize(
    ("student", "header", "rows", "marks"),
    [
        ("7", "Login,Group number", ["a,7"], [""]),
        ("7", "Login,Student score", ["a,7"], [""]),
        ("bo", "Login,Tutor email", ["a,bo@example.edu"], [""]),
        ("lee", "Surname,Login", ["Lee,a"], ["5"]),
        ("lee", "Surname,First name,Login", ["Lee,Sample,a"], [""]),
        ("007", "Login", ["7", "007"], ["", "5"]),
        ("7", "Login,Student number", ["7,1", "b,007"], ["", ""]),
        ("bo", "Login,Email", ["bo,a@example.edu", "b,bo@example.edu"], ["", ""]),
        ("bo", "Login,Name", ["bo,Sample A", "b,Bo"], ["", ""]),
        ("OTest DSample", "Login,Name", ["a,D'Sample O'Test"], ["5"]),
        ("d_sample_o_test", "Login,Name", ["a,D'Sample O'Test"], ["5"]),
        ("Wei Li", "Login,Name", ["a,Wei Li", "b,Li Wei"], ["", ""]),
        ("Lab 1 Group 2", "Login,Name", ["a,Lab 2 Group 1"], [""]),
        ("सीता", "Login,Name", ["a,सुता"], [""]),
    ],
)
def test_an_id_from_a_plain_folder(tmp_path, student, header, rows, marks):
    assert filled(tmp_path, [result(student, 5)], header, rows)[0] == marks


@pytest.mark.parametrize("platform", ["Moodle", "Canvas"])
def test_a_number_in_a_login_is_not_an_lms_id(tmp_path, platform):
    assert filled(tmp_path, [from_lms(platform, "12", "Sample A")], "Login", ["sample12"])[0] == [""]


def test_a_namesake_with_another_account_gets_nothing(tmp_path):
    students = [from_lms("Blackboard", key, f"Sample {key[0]}", account=key) for key in ("a2", "b1")]
    assert filled(tmp_path, students, "Login,Name", ["a1,Sample A", "b1,Sample B"])[0] == ["", "5"]


def test_a_match_by_name_alone_is_told(tmp_path):
    students = [from_lms("Blackboard", "a2", "Sample A", account="a2")]
    marks, printed = filled(tmp_path, students, "Number,Name", ["1,Sample A"])
    assert marks == ["5"] and "Matched by name alone: a2 (Sample A)" in printed


def test_an_account_and_a_name_that_point_to_different_rows(tmp_path):
    students = [from_lms("Blackboard", "12", "Sample A", account="12")]
    assert filled(tmp_path, students, "Number,Name", ["1,Sample A", "12,Sample B"])[0] == ["", ""]


@pytest.mark.parametrize(("flags", "mark"), [([f"{SHARED_ID} a: a.zip, a/."], ""), ([], "5")])
def test_of_two_submissions_with_one_id_none_counts_until_the_flag_is_seen(tmp_path, flags, mark):
    students = [result("a", 5, review=flags), result("a (2)", 9, review=flags)]
    marks, printed = filled(tmp_path, students, "Login,Name", ["a,Sample", "b,A 2"])
    assert marks == [mark, ""] and "Not filled in: a (2)" in printed
