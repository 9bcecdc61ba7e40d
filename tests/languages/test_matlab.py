"""What is learnt from the text alone."""

import random

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.errors import GraderError
from grader.languages.matlab.language import MATLAB
from grader.marks.findings import Place
from grader.workers.octave.runtime import Octave
from grader.workers.runtime import Fault

TEXT = """hardlims(1);
function y = f(x, zscore)
    % hardlim(x)
    range = 'logsig'; s.tansig = range;
    y = helper(x) + other(zscore) + softmax(x) + arrayfun(@(mad) mad, x) + given(x);
end
function y = helper(x)
    poslin = poslin(x); y = feval('inv', x) \\ poslin;
end
function y = softmax(x), y = x; end
function y = unreached(x), y = normcdf(x); end
"""
OTHERS = {
    "other.m": "function y = other(x)\ny = hardlim(x);\nend",
    "given.m": "function y = given(x)\ny = pca(x);\nend",
}


def test_only_outside_names_that_a_function_reaches_are_listed(reader):
    program = reader.program(TEXT, OTHERS, provided=["given.m"])
    names = {name for name, _ in reader.runtime.names_used(program, "f")}
    assert names == {"arrayfun", "comprehension::arrayfun", "poslin", "feval", "inv", "mldivide", "hardlim"}
    toolboxes = {
        (name, place.file, place.line) for name, place in reader.runtime.toolboxes_used(program, "f")
    }
    assert toolboxes == {
        ("hardlim (Deep Learning Toolbox)", "other.m", 2),
        ("poslin (Deep Learning Toolbox)", "main.m", 8),
    }


def test_the_body_ignores_comments_spacing_and_functions(reader):
    body = reader.runtime.body
    assert body("x=f( 1 );% a\n\nfunction y=f(x)\ny=1;\nend") == body("x = ...\n f(1);\nfunction f\nend")
    assert body("x = f(1);") != body("x = f(2);")


def test_a_starter_loads_and_fails(octave):
    with octave.loaded(MATLAB.starter("f", ["x"], ["a", "b"], ["Two results."])) as call:
        assert "not been written" in call("f", 1, outputs=2).fault.message


def test_any_text_can_be_prepared(reader):
    words = (
        """function end if for catch arguments ( ) [ ] { } ' " "a" 'all' + - == = , ; ... @ . % sum x 1 ~ :"""
    )
    pieces = [*words.split(), "\n", "\n", " ", " ", "function y = f(x)\n", "\nend\n", "\0", "é"]
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(chance.choice(pieces) + chance.choice(["", " "]) for _ in range(chance.randint(1, 14)))
        program = reader.program(text, variables={})
        assert reader.runtime.prepare(program).files
        assert all(name for name, _ in reader.runtime.toolboxes_used(program, "f"))


def test_a_command_that_is_not_octave_is_refused_with_the_cure():
    with pytest.raises(GraderError, match="grader runtime install octave"):
        Octave("true", (), confining_launcher()).inspect()


def test_a_long_word_after_arguments_is_read_through(reader):
    word = "A" * 490_000
    assert reader.runtime.body(f"arguments ({word}") == [f"arguments ( {word}"]


def test_every_case_can_fail_on_a_line_of_very_many_statements(reader):
    text = "function y = f(x)\n" + "1;" * 100_000 + "h = plot(x); y = h.Color;\nend"
    source = reader.runtime.prepare(reader.program(text))
    for case in range(10_000):
        fault = Fault("error", f"id\n\nindex {case} is odd", [Place("main.m", 2)])
        assert "graphics objects" in reader.runtime.explain(fault, source).review


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_main_file_past_the_limits_is_left_to_a_person(octave, encoding):
    fault = octave.run_whole(("function f, end\n" * 1001).encode(encoding)).fault
    assert fault.verdict == "ungraded"
    assert fault.review.startswith("main.m was not read")


def test_a_helper_past_the_limits_is_left_to_a_person_where_it_is_needed(octave):
    helper = "function y = table_of(x)\ny = x;\nend\n" + "% 1 2 3\n" * 70_000
    text = "function y = f()\ny = table_of(1);\nend\nfunction y = g()\ny = misspelt(1);\nend"
    with octave.loaded(text, {"table_of.m": helper}) as call:
        needs_it, own_mistake = call("f").fault, call("g").fault
    assert needs_it.verdict == "ungraded"
    assert needs_it.review.startswith("table_of.m was not read")
    assert (own_mistake.verdict, own_mistake.review) == ("error", "")
