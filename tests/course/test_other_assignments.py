"""A results folder and a marks file stay with their assignment, however that is edited or moved."""

import shutil
from pathlib import Path

import pytest

from tests.support import grade, grader, write

STUDENTS = ("sample-a", "sample-b", "sample-c")
MARKS = Path("results-marks.csv")


def lay_out(rubric, function="f", factor=2):
    """Gives the rubric and its submissions. Every assignment has a `report`, as in a real course."""
    rubric = Path(rubric)
    code = f"def {function}(x): return {factor} * x\n"
    text = f"""
        reference: {rubric.stem}-reference
        seed: 1
        cases: 3
        questions:
          {function}: {{points: 1, args: {{x: float}}}}
          report: {{points: 5, manual: true}}
    """
    write(rubric.parent, {rubric.name: text, f"{rubric.stem}-reference/{function}.py": code})
    submissions = rubric.with_name(f"{rubric.stem}-submissions")
    write(submissions, {f"{student}/{function}.py": f"{code}# {student}" for student in STUDENTS})
    return rubric, submissions


def score(assignment, *options, out="results"):
    return grade(*assignment, Path(out), "--jobs", 1, *options)["sample-a"]["score"]


def refusal(assignment, *options, out="results"):
    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = everything()
    ran = grader("grade", *assignment, "--out", out, *options)
    assert ran.status == 2 and "--same-assignment" in ran.err, ran.err
    assert everything() == before
    return ran.err


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def first(tmp_path, monkeypatch):
    """An assignment that has been graded, with a mark typed by hand."""
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    assignment = lay_out("hw1/rubric.yaml")
    MARKS.write_text("student,question,mark\nsample-a,report,4\n")
    assert score(assignment) == 5
    return assignment


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (("hw1/hw2.yaml", "f", 2), "the assignment rubric, not to hw2"),
        (("hw2/rubric.yaml", "g", 2), "hw1/rubric.yaml, not to"),
        (("hw2/rubric.yaml", "f", 3), "hw1/rubric.yaml, not to"),
        (("hw1/rubric.yaml", "f", 3), "the students handed in other work"),
    ],
)
def test_neither_the_folder_nor_the_marks_go_to_another_assignment(first, other, reason):
    second = lay_out(*other)
    assert reason in refusal(second)
    assert "results belongs to" in refusal(second, "--marks", "new.csv")
    assert "results-marks.csv belongs to" in refusal(second, "--marks", MARKS, out="new")
    Path("elsewhere").mkdir()
    Path("elsewhere/link.csv").symlink_to(MARKS.absolute())
    assert reason in refusal(second, "--marks", "elsewhere/link.csv", out="new")
    shutil.rmtree("results")
    assert reason in refusal(second)
    MARKS.unlink()
    assert score(second) is None


def test_a_rubric_of_the_same_name_is_refused_when_the_first_is_gone(first):
    shutil.rmtree("hw1")
    second = lay_out("hw2/rubric.yaml", "g")
    for student in STUDENTS[1:]:
        shutil.rmtree(second[1] / student)
    assert "whose questions are f, report" in refusal(second)


def test_a_copy_of_another_assignments_marks_is_refused(first):
    shutil.copy(MARKS, "new-marks.csv")
    assert "none of its rows" in refusal(lay_out("hw2.yaml", "g"), out="new")
    assert score(first, out="new") == 5


def test_an_interrupted_runs_folder_is_its_own(first, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("grader.course.grade.findings_of", interrupt)
        assert grader("grade", *first, "--out", "new", "--jobs", 1).status == 130
    assert not Path("new/results.json").exists()
    assert "not to hw2" in refusal(lay_out("hw2.yaml"), out="new")
    assert score(first, out="new") is None


def test_a_renamed_rubric_keeps_its_marks_by_doing_as_told(first):
    renamed = first[0].rename("hw1/week1.yaml"), first[1]
    refusal(renamed)
    assert score(renamed, "--same-assignment") == 5
    assert score(renamed) == 5
    assert "week1, not to rubric" in refusal(lay_out("hw1/rubric.yaml"))


def test_an_edited_rubric_regrades(first):
    rubric = first[0]
    edit(rubric, "points: 1", "points: 2")
    assert score(first) == 6
    edit(rubric, "  report:", "  again: {points: 3, call: f.f, args: {x: float}}\n  report:")
    assert score(first) == 9
    edit(rubric, "  f: {points: 2, args: {x: float}}\n", "")
    assert score(first) == 7
    edit(rubric, "again:", "renamed:")
    edit(Path("hw1/rubric-reference/f.py"), "2 * x", "x + x")
    assert score(first) == 7
    assert [path.name for path in Path("results/suite").iterdir()] == ["renamed.suite"]


def test_a_whole_class_may_hand_in_again(first):
    for student in STUDENTS:
        edit(first[1] / student / "f.py", "2 * x", "x + x")
    assert score(first) == 5


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_a_moved_or_copied_course_regrades_even_if_edited_at_once(first, tmp_path, monkeypatch, transfer):
    transfer(tmp_path / "course", tmp_path / "archive" / "2024")
    monkeypatch.chdir(tmp_path / "archive" / "2024")
    edit(first[0], "  f: {", "  renamed: {call: f.f, ")
    assert score(first) == 5


def test_the_rubric_or_the_results_may_move_alone(first):
    Path("hw1").rename("week1")
    moved = Path("week1/rubric.yaml"), Path("week1/rubric-submissions")
    assert score(moved) == 5
    Path("results").rename("week1/results")
    assert score(moved, "--marks", MARKS, out="week1/results") == 5
