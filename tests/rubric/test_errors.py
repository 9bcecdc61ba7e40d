"""A wrong rubric stops before any grading, with its file, its line and the cure."""

import json

import jsonschema
import pytest

from grader.rubric.document import Document
from tests.support import ROOT, grader

GOOD = """\
questions:
  scale:
    points: 2
    sizes: {n: 1..5}
    args:
      x: float[n]
    returns: float[n]
"""
REFERENCE = {"scale.py": "def scale(x): return 2 * x"}


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("points", "pionts", 3, "Did you mean points?"),
        ("    points: 2\n", "", 2, "points is missing"),
        ("points: 2", "points: 2\n    points: 3", 4, "points is repeated; it is also on line 3"),
        ("points: 2", "points: -1", 3, "greater than or equal to 0"),
        ("points: 2", "points: two", 3, "valid number"),
        ("points: 2", "points: 2,5", 3, "valid number"),
        ("points: 2", "points: true", 3, "should be a number"),
        ("x: float[n]", "x: float[m]", 6, "the size m is not defined"),
        ("x: float[n]", "x: flaot[n]", 6, "Did you mean float?"),
        ("x: float[n]", "x: flaot", 6, "Did you mean float?"),
        ("x: float[n]", "x: float[n", 6, "is not a type"),
        ("x: float[n]", "x: {type: float[n]}", 6, "quote a type that has brackets"),
        ("x: float[n]", "x: index[n]", 6, "index[k] of n"),
        ("x: float[n]", "x: {type: int, values: [1, null]}", 6, "must be numbers"),
        ("x: float[n]", "x: int[n] in 0..100000000000000000000", 6, "fit in 64 bits"),
        ("x: float[n]", "x: list", 6, "say what the list holds"),
        ("x: float[n]", "x: float[n * 99999, 99999]", 6, "10,000,000 entries"),
        ("x: float[n]", "x: float[__import__('os')]", 6, "may hold only sizes"),
        ("x: float[n]", "x: {strategy: inputs.make}", 6, "no inputs.py beside the reference"),
        ("      x:", "\tx:", 6, "not tabs"),
        ("returns: float[n]", "returns: float[n, 1]", 7, "the reference contradicts this"),
        ("returns: float[n]", "returns: {type: float, up_to: order}", 7, "name the output first"),
        ("1..5", "5..1", 4, "no input can be generated"),
        ("{n: 1..5}", "{n: 1..5}\n    where: n > 9", 4, "no input can be generated"),
        ("points: 2", "points: 2\n    uses: [later]", 4, "no earlier question named later"),
        ("points: 2", "points: 2\n    call: scale.scael", 4, "There is a function named scale"),
        ("points: 2", "points: 2\n    variants: [{solution: nowhere}]", 4, "no file or folder"),
        (
            "points: 2",
            "points: 2\n    examples: [{args: {x: [1]}, returns: [3]}]",
            4,
            "the reference gives np.array([2.0])",
        ),
        ("questions:", "runtimes: [pyhton3]\nquestions:", 1, "Did you mean python3?"),
        ("questions:", "submission:\n  flat:\nquestions:", 2, "this is empty"),
        ("questions:", "provide: [absent.py]\nquestions:", 1, "there is no file"),
        ("questions:", "provide: [scale.py]\nquestions:", 3, "is the solution"),
        ("questions:", "submission: {flat: {penalty: 0,5}}\nquestions:", 1, "write 0.5 with a point"),
    ],
)
def test_error_names_file_line_and_cure(course, old, new, line, message):
    course.set(GOOD.replace(old, new), REFERENCE)
    course.submit("a", REFERENCE)
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1)
    assert ran.status == 2
    assert f"hw.yaml:{line}: " in ran.err and message in ran.err
    assert not (course.out / "results.json").exists()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return x + 1 / 0", "ZeroDivisionError"),
        ("import numpy; return x + numpy.random.rand()", "set `random`"),
        ("return x * float('nan')", "finite: false"),
        ("raise ValueError('decline')", "declined"),
    ],
)
def test_a_reference_without_single_answers_is_refused(course, body, message):
    course.set("cases: 5\n" + GOOD, {"scale.py": f"def scale(x): {body}"})
    ran = grader("cases", course.rubric, "scale")
    assert ran.status == 2 and message in ran.err


def test_exponents_are_numbers_and_zero_means_zero(course):
    course.set(
        """
        cases: 10
        tolerance: {rtol: 1e-2}
        questions:
          loose: {points: 1, call: f.f, args: {x: float}, returns: float}
          exact: {points: 1, call: f.f, args: {x: float}, returns: float, tolerance: {rtol: 0, atol: 0}}
          free: {points: 0, call: f.f, args: {x: float}, returns: float}
        """,
        {"f.py": "def f(x): return x"},
    )
    course.submit("near", {"f.py": "def f(x): return x * (1 + 1e-15)"})
    course.submit("close", {"f.py": "def f(x): return x * 1.001"})
    for student in course.grade().values():
        assert [mark["score"] for mark in student["questions"].values()] == [1, 0, 0]
        assert student["max_score"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rubric_as_editors_save_it(course, encoding):
    course.set("title: Café\ncases: 5\n" + GOOD, REFERENCE)
    course.rubric.write_bytes(course.rubric.read_text().replace("\n", "\r\n").encode(encoding))
    assert (
        course.marks("scale.py", "scale", a="# é\r\ndef scale(x): return x + x".encode(encoding))["a"][
            "score"
        ]
        == 2
    )
    assert json.loads((course.out / "results.json").read_text())["title"] == "Café"


def test_an_alias_bomb_is_refused(course):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    course.set("\n".join(["a0: &a0 x", *levels]))
    assert "aliases expand" in grader("verify", course.rubric).err


@pytest.mark.parametrize("path", sorted((ROOT / "rubrics").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_schema_takes_the_real_rubrics_and_no_misspelt_key(path):
    schema, rubric = json.loads(grader("schema").out), Document(path).data
    jsonschema.validate(rubric, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(rubric | {"tolerence": {}}, schema)


@pytest.mark.parametrize(
    ("verdict", "message"),
    [
        ("result == 2 * x", "not an array of booleans"),
        ("False, 'no'", "not (a boolean; a string)"),
        ("'no'", "rejected: no"),
    ],
)
def test_a_check_that_fails_the_reference_is_refused(course, verdict, message):
    course.set(GOOD + "    check: checks.c", REFERENCE | {"checks.py": f"def c(x, result): return {verdict}"})
    ran = grader("cases", course.rubric, "scale")
    assert ran.status == 2 and "hw.yaml:8: " in ran.err and message in ran.err


def test_a_reference_that_returns_nothing_is_refused(course):
    course.set(GOOD.replace("    returns: float[n]\n", ""), {"scale.py": "def scale(x): x *= 2"})
    assert "an empty function would be right" in grader("cases", course.rubric, "scale").err
