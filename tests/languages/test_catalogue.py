"""What every language in the catalogue must do, so that a new one is tested by being listed."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name

from grader.languages.catalogue import LANGUAGES, language_of_script
from grader.languages.matlab.language import MATLAB
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R
from grader.values.kind import from_python
from grader.workers.catalogue import NAMES, runtime_for

each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)


@each_language
def test_a_suffix_in_either_case_names_its_language(language):
    assert language_of_script(language.suffix.lower()) is language
    assert language_of_script(language.suffix.upper()) is language


@pytest.mark.parametrize("suffix", ["", ".txt", ".ipynb", ".Rmd", "py"])
def test_other_suffixes_are_not_those_of_scripts(suffix):
    assert language_of_script(suffix) is None


def test_a_file_goes_to_the_first_runtime_of_its_language():
    assert [runtime_for(name, b"", NAMES) for name in ("a.py", "a.m", "a.Rmd")] == ["python3", "octave", "r"]
    assert runtime_for("a.py", b"", ["r", "python2.7", "python3"]) == "python2.7"
    assert runtime_for("a.m", b"", ["python3"]) is None
    assert runtime_for("a.txt", b"", NAMES) is None


@each_language
def test_its_name_is_that_of_a_lexer_for_its_scripts(language):
    assert f"*{language.suffix}" in get_lexer_by_name(language.name).filenames


@each_language
@pytest.mark.parametrize("outputs", [[], ["a"], ["a", "b"]])
def test_a_starter_defines_its_function_and_holds_its_notes_as_comments(language, outputs):
    code = language.starter("spread", ["x", "k"], outputs, ["A note."])
    assert language.definition.findall(code.encode())[0] == b"spread"
    comments = [token for token in language.tokens(code) if token.startswith(language.syntax.comment)]
    assert comments[0].endswith("A note.")


@each_language
@given(st.text(alphabet="ab1 \n\t.,;=%#'\"`\\()[]{}é\0"))
def test_any_text_gives_tokens_that_lie_within_its_lines(language, text):
    tokens = language.tokens(text)
    assert all(tokens)
    assert "".join(tokens).count("\n") <= text.count("\n")


@pytest.mark.parametrize(
    ("language", "code"),
    [
        (PYTHON, "import numpy as np\n\nx = 0.5\nlambda_ = True\n"),
        (MATLAB, "x = 0.5;\nlambda = true;\n"),
        (R, "x <- 0.5\nlambda <- TRUE\n"),
    ],
    ids=["python", "matlab", "r"],
)
def test_variables_are_written_as_a_script(language, code):
    assert language.assignments({"x": 0.5, "lambda": True}) == code


def test_a_python_script_imports_pandas_only_for_a_table():
    assert "pandas" not in PYTHON.assignments({"name": "upd.txt"})
    table = pd.DataFrame({"a": [1, 2]})
    variables = {}
    exec(PYTHON.assignments({"table": from_python(table)}), variables)
    assert variables["table"].equals(table)
