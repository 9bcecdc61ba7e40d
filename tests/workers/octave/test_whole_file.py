"""Running a script from top to bottom, and telling which statements print."""

import io

import numpy as np
import pytest
from scipy.io import savemat

SCRIPT = """clear all; close all; clc
load data.mat
figure('Name', "Run " + 1); hold on; grid minor
curve = plot(X, LineWidth=2); curve.Color = 'r';
ax = gca; ax.FontSize = 12; limits = xlim; text(limits(2), 0, titles(1));
legend(["first", "second"]); pause
for k = 1:3
    total = quiet(k)
end
noisy(X)
function y = quiet(x)
    y = x; if x > 5, y, end
    sprintf('%d', x);
end
function noisy(x)
    disp(x); fprintf('');
    fprintf(1, 'a\\n');
    show = @(v) display(v);
    show(x);
    x(1) = ...
        2
end
"""


@pytest.fixture(scope="module")
def data():
    file = io.BytesIO()
    savemat(file, {"X": np.ones((2, 1)), "titles": np.array(["age", "rate"], dtype=object)})
    return {"data.mat": file.getvalue()}


def test_a_script_runs_and_each_statement_that_printed_is_named_once(octave, data):
    outcome = octave.run_whole(SCRIPT, data)
    assert outcome.fault is None
    places = [(place.line, place.function) for place in outcome.printers]
    assert places == [(8, ""), (16, "noisy"), (17, "noisy"), (19, "noisy"), (20, "noisy")]


def test_what_a_call_prints_is_its_own(octave):
    text = 'function say(n)\nif n, disp("θ is " + n), disp(["a"; "b"]); end\nend\nfunction s = tell\ns = "so";\nend'
    with octave.loaded(text) as call:
        assert call("say", 1, outputs=0).printed == "θ is 1\na\nb\n"
        assert call("say", 0, outputs=0).printers == ()
        assert call("tell", outputs=0).value == "so"


def test_variables_are_set_first(octave):
    assert octave.run_whole("if exist('quiet', 'var'), disp(quiet + 1), end", quiet=2).printed == "3\n"


@pytest.mark.parametrize(
    ("text", "verdict", "line"),
    [
        ("x = 1;\ny = x(2);", "error", 2),
        ("load data.mat\ny = X(3);", "error", 2),
        ("x = 1;\nfunction unused\ny = 1 +* 2;\nend", "error", 3),
        ("x = 1;\nif x\ny = (;\nend", "error", 3),
        ("load('data.mat');\nname = titles(1);\nfprintf('%s', name);", "ungraded", 3),
        ("x = 1;\nmatlab.codetools.requiredFilesAndProducts('main.m');", "ungraded", 2),
        ("d = load('data.mat'); names = d.titles;\nfprintf('%s', names(1));", "ungraded", 2),
        ("d = load('data.mat'); X = d.X;\ny = X(3);", "error", 2),
        ("function main\nx = y;\nend", "error", 2),
    ],
)
def test_a_failing_run_is_a_mistake_or_a_gap(octave, data, text, verdict, line):
    fault = octave.run_whole(text, data).fault
    assert (fault.verdict, fault.trace[-1].line) == (verdict, line)


@pytest.mark.parametrize("text", ["", "% nothing", "function y = f(x)\ny = x;\nend"])
def test_a_file_with_no_body_runs(octave, text):
    assert octave.run_whole(text).fault is None


@pytest.mark.parametrize("piece", ["x = 1;\n" * 100, "function f, end\n" * 2], ids=["bytes", "functions"])
def test_a_huge_file_is_refused_unless_nothing_needs_it(octave, piece):
    assert "more than 500 kB or 1000 functions" in octave.run_whole(piece * 1000).fault.message
    assert octave.run_whole("x = 1;", {"spare.m": piece * 1000}).fault is None
