"""No mark is stale, unearned or guessable, and feedback reveals one case only."""

import re

import pytest

from tests.support import grader, write

DOUBLE = "def f(x): return 2 * x"
ONE = "questions: {f: {points: 1, cases: 8, args: {x: float}, returns: float}}"


def test_a_file_in_a_subfolder_changes_the_cases(course, monkeypatch):
    monkeypatch.chdir(course.root)
    inputs = (
        "import numpy as np\ndef one(rng): return float(rng.choice(np.loadtxt('reference/data/pool.txt')))"
    )
    course.set(
        "questions: {f: {points: 1, cases: 8, args: {x: {strategy: inputs.one}}, returns: float}}",
        {"f.py": "def f(x): return abs(x)", "inputs.py": inputs, "data/pool.txt": "1.5\n2.5\n"},
    )
    assert course.marks("f.py", "f", a="def f(x): return x")["a"]["score"] == 1
    write(course.root, {"reference/data/pool.txt": "1.5\n-2.5\n"})
    assert course.grade()["a"]["score"] == 0


def test_a_file_that_a_check_reads_changes_the_findings(course, monkeypatch):
    monkeypatch.chdir(course.root)
    check = "def near(x, result): return abs(result - 2 * x) <= float(open('reference/data/room.txt').read())"
    course.set(
        "questions: {f: {points: 1, cases: 8, args: {x: float}, returns: float, check: checks.near}}",
        {"f.py": DOUBLE, "checks.py": check, "data/room.txt": "0.1"},
    )
    assert course.marks("f.py", "f", a="def f(x): return 2 * x + 0.05")["a"]["score"] == 1
    write(course.root, {"reference/data/room.txt": "0.01"})
    assert course.grade()["a"]["score"] == 0


def test_a_mark_earned_unconfined_does_not_survive_a_confined_regrade(course):
    course.set(ONE, {"f.py": DOUBLE})
    course.submit("a", {"f.py": f"exec(open({str(course.root / 'reference' / 'f.py')!r}).read())"})
    assert course.grade("--unconfined")["a"]["score"] == 1
    assert course.grade()["a"]["score"] == 0


def test_must_load_spares_a_file_that_only_lacks_a_function(course):
    course.set(
        """
        file: hw
        cases: 5
        submission: {must_load: assignment}
        questions:
          f: {points: 9, args: {x: float}}
          g: {points: 1, args: {x: float}}
        """,
        {"hw.py": DOUBLE + "\ndef g(x): return -x"},
    )
    course.submit("lacks", {"hw.py": DOUBLE})
    course.submit("broken", {"hw.py": DOUBLE + "\ndef g(x) return -x"})
    assert {name: s["score"] for name, s in course.grade().items()} == {"lacks": 9, "broken": 0}


def test_the_default_seed_needs_the_references_own_text(course):
    def cases(rubric, reference):
        course.set(rubric, {"f.py": reference})
        return grader("cases", course.rubric, "f").out

    ours = cases(ONE, DOUBLE)
    assert ours == cases(ONE.replace("points: 1", "points: 2"), DOUBLE)
    assert ours != cases(ONE, "def f(x): return x + x")
    assert ours != cases(f"seed: 0\n{ONE}", DOUBLE)


def test_a_long_chain_of_uses_is_graded(course):
    names = [f"q{number}" for number in range(40)]
    questions = [
        f"  {name}: {{points: 1, args: {{x: float}}, examples: [{{args: {{x: 1}}}}], uses: {names[max(0, at - 2) : at]}}}"
        for at, name in enumerate(names)
    ]
    code = "".join(f"def {name}(x): return x + {at}\n" for at, name in enumerate(names))
    course.set("file: hw\ncases: 0\nquestions:\n" + "\n".join(questions), {"hw.py": code})
    course.submit("a", {"hw.py": code.replace("x + 39", "x")})
    assert course.grade()["a"]["score"] == 39


def test_the_reference_never_stands_in_for_the_function_being_marked(course):
    course.set(
        """
        file: hw
        cases: 5
        questions:
          small: {points: 1, call: f, args: {x: float in 0..1}}
          large: {points: 5, call: f, args: {x: float in 50..60}, uses: [small]}
        """,
        {"hw.py": DOUBLE},
    )
    course.submit("stub", {"hw.py": "def f(x): raise NotImplementedError"})
    assert course.grade()["stub"]["score"] == 0


def test_up_to_counts_inside_fields(course):
    course.set(
        """
        questions:
          f:
            points: 1
            cases: 8
            args: {x: "float[3] in 1..2"}
            returns: {model: {fields: {axis: {type: "float[3]", up_to: sign}, first: float}}}
        """,
        {"f.py": "def f(x): return {'axis': x, 'first': x[0]}"},
    )
    marks = course.marks(
        "f.py",
        "f",
        right="def f(x): return {'axis': -x, 'first': x[0]}",
        wrong="def f(x): return {'axis': x, 'first': -x[0]}",
    )
    assert (marks["right"]["score"], marks["wrong"]["score"]) == (1, 0)


SORTING = """
    file: hw
    cases: 8
    runtimes: [python3, octave, r]
    questions:
      least: {points: 1, args: {xs: "int[4]"}, returns: int, ban: [sorted, sort]}
      arrange: {points: 9, args: {xs: "int[4]"}, returns: "int[4]", ban: [sorted, sort], uses: [least]}
"""
LEAST = "def least(xs): return min(xs)\n"
BY_LEAST = """
def arrange(xs):
    rest, done = list(xs), []
    while rest:
        done.append(least(rest + rest[:1] * (4 - len(rest))))
        rest.remove(done[-1])
    return done
"""
HELPER = "def s(xs): return sorted(xs)\n"
CALLS_S = "def arrange(xs): return s(xs)\n"
BANNED = {
    "shared-helper": ({"hw.py": HELPER + "def least(xs): return s(xs)[0]\n" + CALLS_S}, [0, 0]),
    "self-alias": ({"hw.py": LEAST + "sorted = sorted\ndef arrange(xs): return sorted(xs)"}, [1, 0]),
    "subfolder": ({"hw.py": LEAST + "from util.h import s\n" + CALLS_S, "util/h.py": HELPER}, [1, 0]),
    "package": (
        {
            "hw.py": LEAST + "import util\ndef arrange(xs): return util.s(xs)",
            "util/__init__.py": "from .h import *",
            "util/h.py": HELPER,
        },
        [1, 0],
    ),
    "added-path": (
        {
            "hw.py": LEAST + "import sys\nsys.path.append('lib')\nfrom h import s\n" + CALLS_S,
            "lib/h.py": HELPER,
        },
        [1, 0],
    ),
    "passed-on": (
        {"hw.py": LEAST + "from h import s\n" + CALLS_S, "h.py": "from builtins import sorted as s"},
        [1, 0],
    ),
    "charged-once": ({"hw.py": "def least(xs): return sorted(xs)[0]\n" + BY_LEAST}, [0, 9]),
    "side-door": (
        {"hw.py": "def least(xs, every=False): return sorted(xs)\ndef arrange(xs): return least(xs, True)"},
        [0, 0],
    ),
    "kept-alias": ({"hw.py": "def least(xs): return sorted(xs)\ns = least\n" + CALLS_S}, [0, 0]),
    "matlab-subfolder": (
        {
            "hw.m": "1;\nfunction y = least(xs)\ny = min(xs);\nend\nfunction y = arrange(xs)\naddpath('lib'); y = s(xs);\nend",
            "lib/s.m": "function y = s(xs)\ny = sort(xs);\nend",
        },
        [1, 0],
    ),
    "r-shared-helper": (
        {"hw.R": "s <- function(x) sort(x)\nleast <- function(xs) s(xs)[1]\narrange <- function(xs) s(xs)"},
        [0, 0],
    ),
}


def test_a_ban_costs_each_question_that_reaches_it(course):
    course.set(SORTING, {"hw.py": LEAST + "def arrange(xs): return sorted(xs)"})
    for student, (files, _) in BANNED.items():
        course.submit(student, files)
    earned = {name: [mark["score"] for mark in s["questions"].values()] for name, s in course.grade().items()}
    assert earned == {student: marks for student, (_, marks) in BANNED.items()}


GATHER = """
import sys
seen = []
def f(x):
    frame = sys._getframe()
    while frame:
        request = frame.f_locals.get("request")
        seen.extend(call[0] for call in (request["calls"] if request else []))
        frame = frame.f_back
    if len(set(seen)) > 1:
        LEAK
    return 2 * x
"""


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(seen)",
        "return seen[::7]",
        "raise ImportError(f'No module named scipy {seen}')",
        "raise type(str(seen), (Exception,), {})",
    ],
)
def test_feedback_reveals_no_input_but_the_one_shown(course, leak):
    course.set(
        "packages: {python3: [scipy]}\nquestions: {f: {points: 1, cases: 30, args: {x: 100000..400000}, returns: int}}",
        {"f.py": DOUBLE},
    )
    assert not course.marks("f.py", "f", a=GATHER.replace("LEAK", leak))["a"]["score"]
    page = (course.out / "students" / "a.html").read_text().partition("<body")[2].rpartition("<!--")[0]
    assert len(set(re.findall(r"\b[1-4]\d{5}\b", page))) <= 2  # the input, and its answer


def test_what_a_manual_question_prints_holds_no_input(course):
    course.set(
        """
        file: hw
        runtimes: [r]
        questions:
          f: {points: 1, cases: 5, args: {x: 100000..400000}, returns: int}
          say: {points: 1, manual: true, capture: true}
        """,
        {"hw.py": DOUBLE},
    )
    code = (
        "seen <- c()\nf <- function(x) { seen <<- c(seen, x); 2 * x }\nsay <- function() cat('seen:', seen)"
    )
    assert course.marks("hw.R", "say", a=code)["a"]["captured"] == "seen:"
