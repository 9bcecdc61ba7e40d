import zipfile

import pytest

from tests.lms.samples import CANVAS, CANVAS_BOOK, RIGHT, download, exported, marked


@pytest.mark.parametrize(
    ("name", "student", "late", "file"),
    [
        ("samplea_51240_9088102_2024_01_a.py", "51240", False, "2024_01_a.py"),
        ("samplea_late_51240_9088102_a_LATE_b.py", "51240", True, "a_LATE_b.py"),
        ("team_5_51240_9088102_a.py", "51240", False, "a.py"),
        ("team_5_LATE_51240_9088102_a.py", "51240", True, "a.py"),
        ("LATE_anon_x7Qp2_9088150_a.py", "anon_x7Qp2", True, "a.py"),
        ("样本_7_8_a b.py", "7", False, "a b.py"),
    ],
)
def test_a_name_is_taken_apart(tmp_path, name, student, late, file):
    submission = download(tmp_path, {**CANVAS, name: RIGHT}, True)[0][student]
    assert (submission.late, list(submission.files)) == (late, [file])


def test_typed_text_is_a_clear_result(tmp_path):
    assert "typed text" in download(tmp_path, {**CANVAS, "samplea_51240_text.html": b"x"})[0]["51240"].refused


@pytest.mark.parametrize(
    "names",
    [
        ["hw_2024_03_a.zip", "hw_2024_03_b.zip"],
        ["a_2024_03_hw.zip", "b_2024_04_hw.zip"],
        ["2024_03_12_a.zip", "2024_03_13_b.zip"],
    ],
)
def test_a_plain_folder_with_numbers_in_its_names_stays_plain(tmp_path, names):
    assert list(download(tmp_path, dict.fromkeys(names, b""))[0]) == [name[:-4] for name in names]


def test_marks_and_feedback_go_back_but_an_excused_student_stays_excused(tmp_path):
    filled, printed = exported(
        tmp_path, marked(download(tmp_path, CANVAS)[0]), CANVAS_BOOK.format("", "EX", "3.00")
    )
    assert filled == CANVAS_BOOK.format(7.5, "EX", 7.5)
    assert "excused: 51232" in printed and "from 3.00 to 7.5" in printed and "Points Possible" not in printed
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as feedback:
        assert feedback.namelist() == [
            "zoësample_51231_9087761_feedback.py",
            "wrongsample_51233_9087763_feedback.zip",
        ]


@pytest.mark.parametrize(
    ("stored", "original"),
    [
        ("hw-7.py", "hw.py"),
        ("hw-0b1c2d3e-4f50-4a61-8b72-93a4b5c6d7e8.py", "hw.py"),
        ("hw-01234567-4f50-4a61-8b72-012345678901.R", "hw.R"),
        ("part-1-2.py", "part-1.py"),
        ("hw-1.py.txt", "hw.py.txt"),
        ("hw-final.py", None),
        ("hw-1-final.py", None),
    ],
)
def test_what_canvas_adds_to_a_used_name_is_known(tmp_path, stored, original):
    submission = download(tmp_path, {f"sample_51240_9088102_{stored}": RIGHT})[0]["51240"]
    assert submission.unnumbered.get(stored) == original


def class_of(*rows):
    return "Student,ID,Section,HW (1)\n" + "".join(f'"{name}",{user},A,{{}}\n' for name, user in rows)


@pytest.mark.parametrize(
    ("stored", "rows", "marks", "feedback"),
    [
        ("team_123_51240_9088102_a.py", [("A, Sample", 51240)], [7.5], "_51240_9088102_"),
        ("101_51240_9088102_a.py", [("A, Sample", 51240)], [7.5], "_51240_9088102_"),
        ("asample_42_9001_20240305_a.py", [("A, Sample", 42), ("B, Sample", 9001)], [7.5, ""], "_42_9001_"),
        ("asample_420_9001_2024_a.py", [("A, Sample", 420), ("B, Sample", 9001)], [7.5, ""], "_420_9001_"),
        ("team_5_51240_9088102_a.py", [("A, Sample", 5), ("B, Sample", 51240)], ["", ""], None),
    ],
)
def test_the_gradebook_settles_a_name_with_two_readings(tmp_path, stored, rows, marks, feedback):
    students = marked(download(tmp_path, {stored: RIGHT, "othersample_777_8_a.py": RIGHT})[0])
    book = class_of(*rows, ("Other, Sample", 777))
    filled, printed = exported(tmp_path, students, book.replace("{}", ""))
    assert filled == book.format(*marks, 7.5)
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as packed:
        names = [name for name in packed.namelist() if "_777_" not in name]
    if feedback:
        assert len(names) == 1 and feedback in names[0]
    else:
        assert not names and "ambiguous" in printed
