"""Counterexamples and diagnoses."""

import numpy as np
import pytest

from grader.values.floats import is_round

RUBRIC = """
    cases: 30
    questions:
      stats:
        points: 4
        sizes: {n: 1..8, d: 1..4}
        args: {X: "float[n, d]"}
        returns:
          scaled: float[n, d]
          best: index[d]
"""
REFERENCE = "import numpy as np\ndef stats(X): return X / len(X), X.argmax(axis=0)"


def solution(result, before="pass"):
    return f"import numpy as np\ndef stats(X):\n    s, b = X / len(X), X.argmax(axis=0)\n    {before}\n    return {result}"


def test_each_kind_of_mistake_is_named(course):
    expected = {
        "negated": (solution("-s, b"), 2, "scaled has the wrong sign"),
        "sum": (solution("X, b"), 2, "scaled is n times too large"),
        "factor": (solution("2.5 * s, b"), 2, "2.5 times the right value"),
        "index": (solution("s, b + 1"), 2, "best is too large by one. Indices start at 0"),
        "swapped": (solution("b, s"), 0, "The outputs are swapped"),
        "truncated": (solution("s.astype(int), b"), 2, "cut to whole numbers"),
        "printed": (solution("None", "print(s, b)"), 0, "prints its result but returns nothing"),
        "last-row": (solution("s, b", "s[-1] += 7"), 2, "Only the last row of scaled is wrong"),
        "first-row": (solution("s, b", "s[0] += 7"), 2, "Only the first row of scaled is wrong"),
        "transposed": (solution("s.T, b"), 3.5, "transposed"),
        "flattened": (solution("s.ravel(), b"), 3.5, "flattened"),
        "lists": (solution("s.tolist(), b.tolist()"), 3.5, "wrong type"),
        "one-output": (solution("s"), 0, "it must return 2 values: scaled, best"),
        "edge": (solution("s, b", "assert len(X) > 1"), 3, "only edge cases"),
        "edge-crash": (solution("s, b", "len(X) > 1 or __import__('os')._exit(1)"), 3, "exited"),
    }
    course.set(RUBRIC, {"stats.py": REFERENCE})
    marks = course.marks("stats.py", "stats", **{name: code for name, (code, _, _) in expected.items()})
    for name, (_, score, words) in expected.items():
        assert (marks[name]["score"], words in marks[name]["feedback"]) == (score, True), marks[name][
            "feedback"
        ]


def test_no_diagnosis_unless_it_explains_every_case(course):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    mixed = solution("(-s if len(X) % 2 else 2 * s), b")
    assert course.marks("stats.py", "stats", a=mixed)["a"]["failure"]["hints"] == []


def test_the_transpose_of_a_square_matrix_is_a_wrong_value(course):
    course.set(
        'questions: {f: {points: 1, cases: 10, sizes: {n: 2..4}, args: {A: "float[n, n]"}, returns: "float[n, n]"}}',
        {"f.py": "def f(A): return A.T"},
    )
    mark = course.marks("f.py", "f", a="def f(A): return A")["a"]
    assert (mark["score"], mark["verdict"]) == (0, "wrong-value") and "is transposed" in mark["feedback"]


def test_the_call_can_be_pasted_and_the_trace_is_the_students_own(course):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    code = "import numpy as np\ndef helper(X):\n    return np.linalg.inv(X[:, 0])\ndef stats(X):\n    return helper(X)"
    failure = course.marks("stats.py", "stats", a=code)["a"]["failure"]
    assert [(place["file"], place["line"]) for place in failure["trace"]] == [
        ("stats.py", 5),
        ("stats.py", 3),
    ]
    with pytest.raises(np.linalg.LinAlgError):
        exec(f"{code}\n{failure['call']}", {})


def test_a_large_failure_is_shrunk(course):
    course.set(
        'questions: {f: {points: 1, cases: 4, sizes: {n: 1..400}, args: {x: "float[n]"}, returns: float}}',
        {"f.py": "def f(x): return float(x.sum())"},
    )
    failure = course.marks("f.py", "f", a="def f(x): return float(x[:7].sum())")["a"]["failure"]
    x = eval(failure["call"], {"np": np, "f": lambda x: x})
    assert 8 <= len(x) <= 12 and is_round(x) and x[7:].sum() != 0


def test_state_between_calls_is_named(course):
    course.set("questions: {f: {points: 1, cases: 20, args: {x: int}}}", {"f.py": "def f(x): return [x]"})
    mark = course.marks("f.py", "f", a="def f(x, seen=[]):\n    seen.append(x)\n    return seen")["a"]
    assert mark["score"] == 0 and "keeps state" in mark["feedback"]


def test_the_first_wrong_step_of_a_trajectory_is_named(course):
    course.set(
        """
        questions:
          f: {points: 1, cases: 10, args: {x: float in 1..2}, returns: {path: {type: "float[1, 5]", steps: columns}}}
        """,
        {"f.py": "import numpy as np\ndef f(x): return x * np.array([[1, 2, 3, 4, 5]])"},
    )
    mark = course.marks(
        "f.py", "f", a="import numpy as np\ndef f(x): return x * np.array([[1, 2, 4, 8, 16]])"
    )["a"]
    assert "The first step that differs is column 2." in mark["feedback"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("print 'hello'", "Python 2"),
        ("range(len(X) / 2)", "Python 2"),
        ("xrange(3)", "Python 2"),
        ("np.max([-0.99, X[0]])", "An older NumPy"),
        ("X.ptp()", "An older NumPy"),
    ],
)
def test_code_for_another_version_is_named_and_flagged(course, line, cause):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    course.submit("a", {"stats.py": solution("s, b", line)})
    student = course.grade()["a"]
    assert student["needs_review"] and cause in student["questions"]["stats"]["feedback"]


def test_control_characters_stay_text(course):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    mark = course.marks("stats.py", "stats", a=solution("s, b", "raise ValueError('\\x1b[2J\\ud800')"))["a"]
    assert "ValueError: \\x1b[2J" in mark["feedback"] and "\x1b" not in mark["feedback"]


def test_indices_that_a_check_would_take_one_lower_are_named(course):
    course.set(
        'questions: {f: {points: 1, cases: 9, sizes: {n: 3..9}, args: {x: "float[n]"}, returns: index, check: c.least}}',
        {
            "f.py": "def f(x): return x.argmin()",
            "c.py": "def least(x, result): return result in range(len(x)) and x[result] == x.min()",
        },
    )
    assert (
        "too large by one" in course.marks("f.py", "f", a="def f(x): return x.argmin() + 1")["a"]["feedback"]
    )


def test_a_fault_of_ours_before_any_call_is_ungraded_too(course, monkeypatch):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    monkeypatch.setattr("grader.evaluation.work.program_of", lambda *_: 1 / 0)
    assert course.marks("stats.py", "stats", right=REFERENCE)["right"]["verdict"] == "ungraded"
    monkeypatch.undo()
    assert course.grade()["right"]["score"] == 4


def test_a_fault_of_ours_is_ungraded_and_stops_nobody_else(course, monkeypatch):
    course.set(RUBRIC, {"stats.py": REFERENCE})
    monkeypatch.setattr("grader.evaluation.evidence._failure", lambda *_: 1 / 0)
    marks = course.marks("stats.py", "stats", right=REFERENCE, wrong=solution("-s, b"))
    assert [(mark["score"], mark["verdict"]) for mark in marks.values()] == [
        (4, "correct"),
        (None, "ungraded"),
    ]
