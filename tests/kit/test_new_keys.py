"""A key that is added to the rubric stays out of kits until it says otherwise."""

import dataclasses

import pytest

from grader.course.assignment import open_assignment
from grader.course.setup import Options
from grader.kit.building import build_public
from grader.kit.package import PUBLIC, pack
from grader.rubric.keys import key
from grader.rubric.model import Output, Question, Rubric


@dataclasses.dataclass(frozen=True)
class LaterOutput(Output):
    plain: str = ""


@dataclasses.dataclass(frozen=True)
class LaterQuestion(Question):
    plain: str = ""
    declared: str = key("")
    shared: str = key("", public=True)


@dataclasses.dataclass(frozen=True)
class LaterRubric(Rubric):
    plain: str = ""


def later(kind, section, **keys):
    present = {field.name: getattr(section, field.name) for field in dataclasses.fields(section)}
    return kind(**present | keys)


@pytest.fixture
def packed(course):
    """What a kit carries of an assignment whose rubric has the new keys."""
    course.set("cases: 5\nquestions: {f: {points: 1, args: {x: float}}}", {"f.py": "def f(x): return 2 * x"})
    with open_assignment(course.rubric) as loaded:
        rubric = loaded.assignment.rubric
        question = rubric.questions["f"]
        returns = {"result": later(LaterOutput, question.returns["result"], plain="staff only")}
        question = later(
            LaterQuestion,
            question,
            returns=returns,
            plain="staff only",
            declared="staff only",
            shared="handed out",
        )
        loaded.assignment.rubric = later(LaterRubric, rubric, questions={"f": question}, plain="staff only")
        return pack(build_public(loaded, Options()), PUBLIC)


def test_a_new_key_is_absent_from_a_kit_unless_it_is_declared_public(packed):
    everything = b"".join(packed.values())
    assert b"staff only" not in everything
    assert b"handed out" in everything
