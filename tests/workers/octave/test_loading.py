"""Files of every layout load, and a broken function costs no other."""

import numpy as np
import pytest

from grader.languages.matlab.language import MATLAB
from grader.values.wire import Provided, Unknown

SCRIPT = """error('the body must not run');
% Zoë's θ
function y = twice(x)
    y = helper(x) ...
        + x;
end

function y = helper(x)
    y = x;
    if x > 5
        y = x(2);
    end
end
"""
BROKEN = {
    "operator": "y = x +* 2;",
    "bracket": "y = (x + 2;",
    "square": "y = [x, 2;",
    "deep": "y = " + "(" * 99 + "x" + ")" * 99 + ";",
    "closer": "y = x + 2);",
    "quote": "y = 'x;",
    "double_quote": 'y = "x;',
    "unfinished": "if x\n y = 1;",
    "smart_quote": "y = x’;",
    "overfinished": "y = 1;\nend",
}


@pytest.mark.parametrize("saved", ["utf-8-sig", "cp1252", "utf-16"])
def test_local_functions_run_without_the_body_and_keep_their_lines(octave, saved):
    with octave.loaded(SCRIPT.replace("\n", "\r\n").encode(saved, "replace")) as call:
        assert call("twice", 2).value == 4
        trace = call("twice", 6).fault.trace
        assert [(place.line, place.function) for place in trace] == [(4, "twice"), (11, "helper")]
        assert "twice" in call("twise", 1).fault.hint


def test_a_function_file_without_ends(octave):
    with octave.loaded(
        "function main\nf(1);\nfunction y = f(x)\nif x\ny = g;\nend\nfunction y = g\ny = 7;"
    ) as call:
        assert call("f", 1).value == 7


def test_a_nested_function_shares_its_parents_variables(octave):
    with octave.loaded("function y = f(x)\ny = 0; add(); add();\nfunction add\ny = y + x;\nend\nend") as call:
        assert call("f", 2).value == 4


def test_one_function_in_each_file_with_helpers_of_one_name(octave):
    main = "function y = main(x)\ny = [own(x), other(x)];\nend\nfunction y = own(x)\ny = 1;\nend"
    other = (
        "function y = misnamed(x)\ny = own(x);\nend\nfunction y = own(x)\ny = sum([1 1], 'all') * x(x);\nend"
    )
    with octave.loaded(main, {"other.m": other, "unused.m": "(("}) as call:
        assert call("main", 1).value.tolist() == [[1, 2]]
        assert [(place.file, place.line) for place in call("other", 2).fault.trace] == [
            ("other.m", 2),
            ("other.m", 5),
        ]


def test_a_local_function_hides_a_builtin_from_its_own_file_only(octave):
    text = "x = 1;\nfunction y = f\ny = [numel(1), mean([1 3])];\nend\nfunction y = numel(x)\ny = 9;\nend\n"
    with octave.loaded(text + "function y = sum(varargin)\ny = 0;\nend") as call:
        assert call("f").value.tolist() == [[9, 2]]


@pytest.mark.parametrize("name", BROKEN)
def test_a_syntax_error_costs_only_its_own_function(octave, name):
    text = f"function y = a(x)\ny = 1;\nend\nfunction y = b(x)\n{BROKEN[name]}\nend\nfunction y = c(x)\ny = 3;\nend\n"
    with octave.loaded(text) as call:
        fault = call("b", 1).fault
        assert fault.loading and fault.message.startswith("syntax error")
        assert fault.trace[-1].line == {"unfinished": 4, "overfinished": 7}.get(name, 5)
        assert (call("a", 1).value, call("c", 1).value) == (1, 3)


def test_an_output_that_is_never_set_has_no_value(octave):
    with octave.loaded("function [a, b] = f(x)\nif x\na = 5;\nend\nend\nfunction a = g\na = 5;\nend") as call:
        assert call("f", 1, outputs=2).value == call("g", outputs=2).value == (5, None)
        assert "without giving its output a value" in call("f", 0, outputs=2).fault.message


def test_a_provided_function_is_ours_and_the_students_calls_keep_theirs(octave):
    text = "x = 1;\nfunction y = f(given)\ny = [given(0), mapping(0), shift(0)];\nend\n"
    text += "function y = mapping(x)\ny = 2;\nend"
    ours = {
        "mapping.m": "function y = mapping(x)\ny = 1;\nend",
        "shift.m": "function y = shift(x)\ny = 3;\nend",
    }
    with octave.loaded(text, ours, provided=list(ours)) as call:
        assert call("f", Provided("mapping")).value.tolist() == [[1, 2, 3]]


def test_the_grader_answers_for_local_broken_and_missing_functions(octave):
    text = """function y = f(given)
        [a, b] = local(given, @(x) x); y = a + b.w(2) + broken(true) + absent([1 2; 3 4])(1, 2);
    end
    function [a, b] = local(x, z), a = 0; b = 0; end
    function y = broken(x), y = (; end"""
    answers = {
        "local": (1, {"w": np.array([0, 10])}),
        "broken": 100.0,
        "absent": np.array([[0, 1e3], [0, 0]]),
    }
    asked = {}

    def answer(question, arguments, named):
        asked[question] = arguments
        return "value", answers[question]

    ask = [(name, "main", name) for name in answers]
    ours = {"mapping.m": "function y = mapping(x)\ny = 1;\nend"}
    with octave.loaded(text, ours, answer=answer, ask=ask, provided=list(ours)) as call:
        assert call("f", Provided("mapping")).value == 1111
    assert [type(handle) for handle in asked["local"]] == [Provided, Unknown]
    assert asked["broken"] == [True] and asked["absent"][0].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("ending", ["end\n", ""])
def test_an_overlay_replaces_and_adds_functions(octave, ending):
    base = f"function y = f\ny = g + 1;\n{ending}function y = g\ny = 10;\n{ending}"
    changes = "function y = g\ny = h;\nend\nfunction y = h\ny = 20;\nend"
    with octave.loaded(MATLAB.overlay(base, changes)) as call:
        assert call("f").value == 21
