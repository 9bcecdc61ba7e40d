"""Assignments that were written from the docs alone, and the tutorial."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, grade, grader

UNSEEN = ROOT / "tests" / "data" / "unseen"
TUTORIAL = ROOT / "docs" / "tutorial"
PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")


def graded(name, tmp_path):
    students = grade(UNSEEN / f"{name}.yaml", UNSEEN / "students" / name, tmp_path / "out", "--jobs", 1)
    scores = {
        student: [q["score"] for q in record["questions"].values()] for student, record in students.items()
    }
    return scores, lambda student, question: students[student]["questions"][question]["feedback"]


@pytest.mark.parametrize("rubric", [*sorted(UNSEEN.glob("*.yaml")), TUTORIAL / "rubrics" / "kmeans.yaml"])
def test_a_function_takes_at_most_twelve_lines(rubric):
    questions = rubric.read_text().partition("questions:\n")[2].strip().split("\n\n")
    assert len(questions) >= 3
    assert max(len(question.splitlines()) for question in questions) <= 12


def test_kernel_perceptron(tmp_path):
    scores, feedback = graded("perceptron", tmp_path)
    assert scores["sample-right"] == [2, 5, 3]
    assert scores["sample-transposed"] == [1.5, 5, 3]
    assert "transposed" in feedback("sample-transposed", "gram")
    assert scores["sample-zero-margin"][:2] == [2, 0]
    assert scores["sample-zero-margin"][2] < 3


def test_lists_and_strings(tmp_path):
    scores, feedback = graded("basics", tmp_path)
    assert scores["sample-right"] == [2] * 5
    assert scores["sample-slips"] == [0, 0, 0, 0, 1.5]
    assert "run_lengths('')" in feedback("sample-slips", "run_lengths")
    assert scores["sample-habits"] == [0] * 5
    assert "Use return" in feedback("sample-habits", "is_palindrome")


def test_the_tutorial_lists_its_real_files():
    listings = re.findall(r"\]\(tutorial/(\S+)\)[^`]*\n```\w+\n(.*?)```", PAGE, re.S)
    assert len(listings) == 4
    for name, text in listings:
        assert (TUTORIAL / name).read_text() == text


def test_the_tutorials_commands_give_what_it_shows(tmp_path, monkeypatch, run_kit):
    course = shutil.copytree(TUTORIAL, tmp_path / "course")
    monkeypatch.chdir(course)
    commands = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", PAGE, re.M)
    assert len(commands) >= 6
    for command, shown in commands:
        program, *words = shlex.split(command)
        ran = grader(*words, "--jobs", 1) if program == "grader" else run_kit(*words, cwd=course)
        assert ran.status == ("✗" in shown), ran
        # Which inputs are drawn, and so the numbers, change with the version of Hypothesis.
        for line in shown.splitlines():
            if "np.array" not in line and line != "...":
                assert plain(line) in plain(ran.out), command


def plain(text):
    return re.sub(r"\d+ of \d+", "some", text).replace("✓", "+").replace("✗", "x")
