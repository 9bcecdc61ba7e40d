"""A rubric's own lines as a function, which a worker is sent with the calls."""

from typing import Any

from grader.files import digest
from grader.languages.matlab.lexer import Statement, Token
from grader.languages.matlab.lines import called, read_lines
from grader.languages.matlab.names import COMMON
from grader.languages.matlab.outline import Routine, assigned
from grader.workers.octave import library
from grader.workers.octave.rewrite import translate

# It starts on the first of the lines, so that an error's line is theirs.
_FRAME = (
    "function grader_outputs = {name}({parameters}), for [grader_value, grader_name] = grader_bound, "
    "eval([grader_name ' = grader_value;']); end, grader_last = []; {code} grader_outputs = {outputs}; end\n"
)


def as_function(lines: dict[str, Any]) -> dict[str, Any]:
    """The worker writes its `files`, and calls it with a struct of the script's variables and then the arguments."""
    code = read_lines(lines["code"])
    if not lines["outputs"]:
        code = _keeping_last(code)
    text = "\n" * (code.statements[0].line - 1) + translate(code, lines["names"], None)
    name = f"grader_run_{digest(repr(lines))}"
    function = _FRAME.format(
        name=name,
        parameters=", ".join(["grader_bound", *lines["parameters"]]),
        code=text,
        outputs=f"grader_listed({', '.join(lines['outputs'] or ['grader_last'])})",
    )
    # Beside the entry, it sees that file's local functions.
    files = {f".octave/0/{name}.m": function}
    files |= library.files_for([*code.mentions, *library.own_names(function)])
    return {
        "function": name,
        "files": [list(file) for file in files.items()],
        "names": lines["names"],
        "called": sorted(called(code)),
        "common": sorted((COMMON & called(code)).difference(lines["parameters"], code.variables)),
    }


def _keeping_last(code: Routine) -> Routine:
    *earlier, last = code.statements
    if last.keyword or any(assigned(last, anonymous_parameters=False)):
        return code
    target = [Token("name", "grader_last", last.line, False), Token("operator", "=", last.line, True)]
    return Routine("", [*earlier, Statement([*target, *last.tokens], silent=True)])
