"""MATLAB as students write it means what it means in MATLAB, or is left to a person."""

import numpy as np

SYNTAX = {
    "a = [1 2]; y = [a' a'];": [[1, 1], [2, 2]],
    "y = ['a%b' ';' 'it''s']; % it's": "a%b;it's",
    "y = 1 + ... it's the end\n 2;": 3,
    "y = [1 2 % end\n 3 4\n];": [[1, 2], [3, 4]],
    "y = [1, 2, ...\n 3];": [[1, 2, 3]],
    "y = [1, ...\n % a note\n 2];": [[1, 2]],
    "m = false(1, 2); m(2) = -1; y = m;": [[False, True]],
    "y = [1...\n2];": [[1, 2]],
    "y = 1;\n%{\ny = 2;\n%{\nend\n%}\nfunction\n%}\n%{ not a block\ny = y + 1;": 2,
    "x = 1:4; y = x(end) + x([1 end-1]);": [[5, 7]],
    "s.end = 2; s.if = 3; y = s.end * s.('if');": 6,
    "if true y = 1; else y = 2; end": 1,
    "y = 0; for k = 1:3 y = y + k; end": 6,
    "y = 0; for (k = 1:3) y = y + k; end": 6,
    "if (1 > 0) [y, ~] = max([1 5]); end": 5,
    "switch 'b', case 'a' y = 1; case {'b', 'c'} y = 2; otherwise y = 3; end": 2,
    "try, error('a:b', 'c'); catch problem\n y = problem.identifier; end": "a:b",
    "try\n error('c');\ncatch\n y = 4;\nend": 4,
    "f = @() 'end'; y = f();": "end",
    "y = 1./[2 4].^2.';": [[0.25], [0.0625]],
    "a = 5; b = 3; y = [a--b, --a, a++b, a];": [[8, 5, 8, 5]],
    "until = 2; do = 3; y = until * do;": 6,
    "format long\nwarning off\ny = 1; hold on; close all": 1,
    "[a b] = size(ones(2, 3)); y = a * b;": 6,
    "y = [1 -2 - 3];": [[1, -5]],
    "y =\u00a01; % größer θ": 1,
    "y = 0; y += 2; y++; if y != 3, y = 0; endif": 3,
}
FORMS = {
    "y = sum([1 2; 3 4], 'all');": 10,
    'y = mean([1 2; 3 4], "all");': 2.5,
    "y = max([1 7; 3 4], [], 'all');": 7,
    "[~, y] = min([5 2; 3 4], [], 'all', 'linear');": 3,
    "[~, y] = max([5 2; 3 4], [], 2, 'linear');": [[1], [4]],
    "y = any([0 0; 0 1], 'all') && ~all([0 1], 'all');": True,
    "y = sum([1 2; 3 4], [1 2]);": 10,
    "y = sum(ones(2, 3, 4), [1 3]);": [[8, 8, 8]],
    "y = std([1 3; 1 3], 1, 'all');": 1,
    "y = mean([1 NaN; 3 4], 'omitnan');": [[2, 4]],
    "y = sum([1 NaN; 3 4], 2, 'omitnan');": [[1], [7]],
    "y = isnan(max([1 NaN], [], 'includenan'));": True,
    "y = max(0, [-1 2], 'omitnan');": [[0, 2]],
    "y = max(0, [-1 2]);": [[0, 2]],
    "y = sum(zeros(0, 3), 'all');": 0,
    "x = [1 2; 3 4]; y = sum(x, size(x(:, 1), 2));": [[4, 6]],
    "sum = [1 2; 3 4]; y = sum(1, [1 2]);": [[1, 2]],
    "y = [round(3.14159, 2), round(1234, 2, 'significant'), round(2.5)];": [[3.14, 1200, 3]],
    "y = dot([true false], [3 4]);": 3,
    "y = eye(2) + [1 2];": [[2, 2], [1, 3]],
    "[v, k] = mink([4 1 3], 2); y = [v k maxk([4 1 3], 1)];": [[1, 3, 2, 3, 4]],
    "y = contains('abc', 'bc') && ~contains('abc', 'B') && contains('abc', 'B', IgnoreCase=true);": True,
    "y = [height(ones(2, 3)), width(ones(2, 3)), clip(5, 0, 1), rms([3 3])];": [[2, 3, 1, 3]],
    "y = pagemtimes([1 2], pagetranspose([3 4]));": 11,
    "y = [hardlim([-1 0 1]), logsig(0), heaviside(0), nanmean([1 NaN])];": [[0, 1, 1, 0.5, 0.5, 1]],
    "arguments\nend\ny = 1;": 1,
    "rng(3); a = rand; rng(3); y = a == rand; rng('default'); rng shuffle": True,
    "fclose('all'); clear all; y = 1;": 1,
    'y = "a" + "b";': "ab",
    'n = 2; y = "n = " + n + ", " + (n + 1) + string(true);': "n = 2, 3true",
    'a = "x"; b = "y"; y = a + b;': "xy",
    'y = upper(sprintf("%d", 1) + "a");': "1A",
    'a = "x"; a = 1; y = a + 1;': 2,
    'y = "a\\n""b"" it\'s";': 'a\\n"b" it\'s',
    'kind = \'long\'; y = [kind == "short", kind ~= "short", "long" == kind];': [[False, True, True]],
    'y = strcat("a ", "b");': "a b",
}
GAPS = {
    "y = table(1);": "MATLAB's table",
    "y = datetime;": "MATLAB's datetime",
    "y = cellfun(@readtable, {'a'});": "MATLAB's readtable",
    "y = matlab.codetools.requiredFilesAndProducts('a');": "matlab.codetools",
    "y = cumsum([1 2], 'reverse');": "'reverse' of cumsum",
    "which = 'all'; y = sum([1 2], which);": "'all' of sum",
    'y = ["a", "b"];': "string arrays",
    'y = length("abc");': "length of a string",
    's = "abc"; y = s(1);': "indexing a string",
    'y = "a" + [1 2];': "string arrays",
    "y = mod(true, 2);": "mod",
    "y = normcdf(0);": "toolbox function normcdf (Statistics and Machine Learning Toolbox)",
    "y = wblrnd(1, 1);": "toolbox function wblrnd",
    "y = 1; rose(1:3);": "screen",
    "import java.util.List": "MATLAB's import",
    "y = 1:true;": "ranges of logicals",
    "ax = gca; y = ax.XLim;": "graphics",
}
MISTAKES = [
    "y = zeroes(2);",
    "y = alpha * 2;",
    "y = range + 1;",
    "y = step(1);",
    "y = margin(1);",
    "table(2) = table(1); y = 1;",
    "y = ones(2, 3) * ones(2, 3);",
    "y = sum(ones(2, 3) * ones(2, 3), 'all');",
    "y = sum([1 2], 'everything');",
    "y = repmat();",
    "x = [1 2]; y = x(3);",
    "plot(nothing);",
    "error('not implemented');",
    "y = mean(1, 2, 3, 4, 5, 6);",
]


def test_valid_matlab_gives_matlabs_result(octave):
    expected = SYNTAX | FORMS
    for body, outcome in octave.each(expected).items():
        assert outcome.fault is None, body
        assert np.asarray(outcome.value).tolist() == expected[body], body
        assert not outcome.printed, body


def test_what_octave_lacks_is_ungraded_and_flagged(octave):
    for body, outcome in octave.each(GAPS).items():
        assert outcome.fault.verdict == "ungraded", body
        assert GAPS[body] in outcome.fault.review, body
        assert outcome.fault.trace[-1].text == body


def test_a_mistake_is_never_taken_for_a_gap(octave):
    for body, outcome in octave.each(MISTAKES).items():
        assert (outcome.fault.verdict, outcome.fault.review) == ("error", ""), body


def test_a_gap_that_is_not_reached_costs_nothing(octave):
    body = 'y = 1; if false, y = ["a", "b"] + table(1); end'
    assert octave.each([body])[body].value == 1


def test_an_arguments_block_gives_defaults_and_converts(octave):
    text = """function [y z] = f(t, scale)
        arguments
            t (:, 1) double {mustBeNonnegative}
            scale double = 2 + 1
        end
        y = t * scale; z = class(t);
    end"""
    with octave.loaded(text) as call:
        y, z = call("f", np.array([[True, False]]), outputs=2).value
        assert (y.tolist(), z) == ([[3], [0]], "double")
        assert call("f", 1, 5).value == 5
