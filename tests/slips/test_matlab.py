"""Slips in MATLAB, with the real Octave."""

import pytest

from grader.edits.matlab.editor import MatlabEditor
from grader.rubric.model import Limits
from grader.workers.loading import Loading, Way
from grader.workers.patches import OUT_OF_STEPS, Patch
from grader.workers.worker import Calls, Worker
from tests.intake.documents import notebook
from tests.slips.test_python import slips
from tests.tasks.support import graded, scores
from tests.workers.octave.fixtures import interpreter, octave  # noqa: F401

RUBRIC = """
file: hw
runtimes: [octave]
cases: 12
seed: 1
deductions: {slip: 0.4}
limits: {cpu: 1}
questions:
  above:
    points: 10
    sizes: {n: 3..8}
    args: {items: "int[n] in 0..5", limit: 1..4}
    returns: int
"""
RIGHT = """\
function count = above(items, limit)
    count = 0;
    for k = 1:numel(items)
        if items(k) > limit
            count = count + 1;
        end
    end
end
"""
WITH_WHILE = """\
function count = above(items, limit)
    count = 0;
    k = 1;
    while k <= numel(items)
        if items(k) > limit
            count = count + 1;
        end
        k = k + 1;
    end
end
"""


def test_a_slip_gets_its_line_in_any_form_of_file(course):
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        file="hw.m",
        script="clear all\nabove([1 2], 1)\n" + RIGHT.replace(">", ">="),
        notebook={
            "hw.ipynb": notebook("x = 1;", "% mine\n" + RIGHT.replace("1:numel", "2:numel"), kernel="octave")
        },
        handle="clc\nabove = @(items, limit) sum(items < limit);\nplot(1:3)",
        shared_line="clc; above = @(items, limit) sum(items >= limit);",
        helper={
            "hw.m": "function n = above(items, limit)\nn = sum(beats(items, limit));",
            "beats.m": "function does = beats(items, limit)\ndoes = items >= limit;",
        },
        two=RIGHT.replace("count = 0", "count = 1").replace("numel(items)", "numel(items) + 1"),
    )
    assert slips(students) == {
        "script": ("hw.m", 6),
        "notebook": ("hw.ipynb, cell 2", 4),
        "handle": ("hw.m", 2),
        "shared_line": ("hw.m", 1),
        "helper": ("beats.m", 2),
        "two": ("hw.m", 2, 3),
    }
    assert set(scores(students).values()) == {6}


def test_code_that_cannot_be_read_or_never_ends(course):
    students = graded(
        course,
        RUBRIC,
        RIGHT,
        file="hw.m",
        bracket=RIGHT.replace("numel(items)", "numel(items"),
        no_end=RIGHT.replace("        end\n", "") + "function other()\nend\n",
        misnamed=RIGHT.replace("above", "abvoe"),
        endless=WITH_WHILE.replace("        end\n        k = k + 1;", "            k = k + 1;\n        end"),
        stands_still=WITH_WHILE.replace("        k = k + 1;\n", ""),
    )
    assert slips(students) == {
        "bracket": ("hw.m", 3),
        "no_end": ("hw.m", 4),
        "misnamed": ("hw.m", 1),
        "endless": ("hw.m", 7),
        "stands_still": ("hw.m", 7),
    }


def test_no_stub_or_constant_is_mended_and_no_ban_broken(course):
    rubric = """
    file: hw
    runtimes: [octave]
    cases: 12
    deductions: {slip: 0.4}
    questions:
      largest: {points: 1, sizes: {n: 2..6}, args: {x: "float[n]"}, returns: float, ban: [max]}
    """
    bodies = {
        "stub": "error('Not written: %d', numel(x));",
        "constant": "y = 0;",
        "identity": "y = x;",
        "placeholder": "y = zeros(size(x));",
        "would_be_banned": "y = min(x);",
        "wrong_end": "s = sort(x);\ny = s(1);",
    }
    works = {name: f"function y = largest(x)\n{body}\nend\n" for name, body in bodies.items()}
    students = graded(course, rubric, works["wrong_end"].replace("(1)", "(end)"), file="hw.m", **works)
    assert {name: score for name, score in scores(students).items() if score} == {"wrong_end": 0.6}


def test_a_class_a_program_and_a_scripts_variable(course):
    rubric = """
    file: hw
    runtimes: [octave]
    cases: 4
    seed: 1
    questions:
      tally:
        points: 1
        file: Tally
        args: {a: float, b: float}
        run: |
          t = Tally();
          t.add(a);
          t.add(b);
          t.total
      spread:
        points: 1
        args: {data: {file: data.csv, type: "float[5]"}}
        run: spread
      twice: {points: 1, args: {k: 3..99}, program: "twice.m {k}"}
    """
    right = {
        "Tally.m": """\
classdef Tally < handle
    properties
        total = 0
    end
    methods
        function add(tally, value)
            tally.total = tally.total + value;
        end
    end
end
""",
        "hw.m": "x = load('data.csv');\nspread = max(x) - min(x);\n",
        "twice.m": "function twice(word)\nfprintf('%d\\n', 2 * str2double(word) + 0);\nend\n",
    }
    wrong = {
        "Tally.m": right["Tally.m"].replace("+", "-"),
        "hw.m": right["hw.m"].replace("-", "+"),
        "twice.m": right["twice.m"].replace("+ 0", "+ 1"),
    }
    typed_in = {"hw.m": "x = load('data.csv');\nspread = 1.5;\n"}
    students = graded(course, rubric, right, wrong=wrong, typed_in=typed_in)
    found = [slips(students, question)["wrong"] for question in ("tally", "spread", "twice")]
    assert found == [("Tally.m", 7), ("hw.m", 2), ("twice.m", 2)]
    assert slips(students, "spread")["typed_in"] is None


def test_one_worker_outlives_edits_that_loop_or_cannot_be_loaded(octave):  # noqa: F811
    text = "g = @(x) f(x) + 1;\nfunction y = f(x)\nif x > 0\ny = 2 * x;\nelse\ny = 0;\nend\nend"
    loading = Loading(Way.PAST_FAILURES, ("g",))
    source = octave.runtime.prepare(octave.program(text, loading=loading, for_patching=True))
    bodies = ["y = 3 * x;", "while true, try, end, end", "y = );", "y = table(x);", "y = nansum(x, 1);"]
    patches = [Patch("main.m", 2, f"function y = f(x)\n{body}\nend") for body in bodies]
    patches += [Patch("main.m", 1, "g = @(x) -x;"), Patch("main.m", 1, "")]
    packed = [*(octave.runtime.patch(source, patch) for patch in patches), None]
    patching = {"patches": packed, "steps": 1000, "covers": True}
    calls = Calls("g", len(packed), octave.runtime.pack([[5.0]] * len(packed)), patching=patching)
    with Worker(octave.runtime, source, Limits()) as worker:
        worker.load()
        outcomes = list(worker.call(calls))
    assert [each.value for each in outcomes] == [16, None, None, None, 6, -5, None, 11]
    assert OUT_OF_STEPS in outcomes[1].fault.message
    assert 0 < outcomes[-1].steps < 1000
    assert {("main.m", 4), ("main.m", 6)} & outcomes[-1].reached == {("main.m", 4)}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("y = [x -1];", "y = [x; -1];"),
        ("y = [x' ...\n 1]; % it's", "y = [x ...\n 1]; % it's"),
        ("for k = x:1, y = k; end", "for k = x:-1:1, y = k; end"),
        ("y = max(x, 2);", "y = max(x, [], 2);"),
        ("y = max(x);", "[~, y] = max(x);"),
        ("sort(x); y = x;", "x = sort(x); y = x;"),
        ("2 * x;", "y = 2 * x;"),
        ("y = x(1);", "if isempty(x), y = 0; return, end\ny = x(1);"),
        ("if x = 1, y = 2; end", "if x == 1, y = 2; end"),
        ("%{\n1 + 1\n%}\ndo = x(1); y = do;", "%{\n1 + 1\n%}\ndo = x(1, :); y = do;"),
        ("y = arrayfun(@(v) v.n^2, x);", "y = arrayfun(@(v) v.n.^2, x);"),
    ],
)
def test_the_edits_hold_what_was_meant(line, meant):
    editor = MatlabEditor({"hw.m": f"function y = f(x)\n{line}\nend"}, ["f"])
    (piece,) = editor.pieces(None)
    assert f"function y = f(x)\n{meant}\nend" in [edit.edited for edit in editor.edits(piece)]


@pytest.mark.parametrize("size", range(0, len(WITH_WHILE), 7))
def test_any_part_of_a_file_can_be_edited(size):
    for text in (WITH_WHILE[:size], WITH_WHILE[size:]):
        editor = MatlabEditor({"hw.m": text}, [])
        edits = [edit for piece in editor.pieces(None) for edit in editor.edits(piece)]
        edits += editor.repairs("syntax error", ("hw.m", 1))
        assert all(0 <= edit.start <= edit.end <= len(edit.piece.text) for edit in edits)
