"""Turns one function, or a script's body, into Octave that means the same and keeps its lines."""

import re
from collections.abc import Collection, Iterator

from grader.languages.matlab.lexer import CLOSERS, OPENERS, Statement
from grader.languages.matlab.notation import quote
from grader.languages.matlab.outline import Routine, assigned, function_name
from grader.workers.octave.brackets import Bracketed, Draft
from grader.workers.octave.strings import Strings

_DIMENSION_AT = dict.fromkeys(["sum", "prod", "mean", "median", "mode", "any", "all"], 1) | dict.fromkeys(
    ["max", "min", "std", "var"], 2
)
_REDUCTION_OPTIONS = {"all", "linear", "omitnan", "includenan", "omitmissing", "includemissing"}
_COMMAND_WORD = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
_READERS = {"load", "csvread", "dlmread", "fileread", "importdata", "imread", "textread", "fopen"}
_PRINTERS = """
disp display fprintf printf puts fputs fdisp fwrite celldisp eval evalin feval toc license ver who whos
"""


def translate(code: Routine, defined: Collection[str], file: str | None) -> str:
    """The code from its first line on. A statement that prints is reported as in `file`, if given."""
    strings, printers = Strings(), set(_PRINTERS.split())
    pieces: list[str] = []
    line = code.statements[0].line if code.statements else 1
    for statement, owner in _with_owners(code):
        draft = Draft(statement.tokens)
        _rewrite_signs(draft)
        if "load" not in defined:
            _rewrite_load_command(draft)
        for group in draft.groups:
            if group.callee and not statement.declares and statement.keyword != "function":
                _rewrite_call(draft, group, group.callee in defined, group.callee in code.variables)
        strings.rewrite(draft)
        if statement.declares:
            _rewrite_declaration(draft, statement)
        elif statement.keyword == "function":
            _separate_outputs(draft)
        watched = _may_print(statement, printers) and file is not None
        before = "grader_console(); " * watched
        after = f" grader_console({quote(file or '')}, {statement.line}, '{owner}');" * watched
        pieces.append("\n" * (statement.line - line) + before + _text(draft, statement) + after)
        line = statement.tokens[-1].line
    return " ".join(pieces) + "\n"


def _with_owners(code: Routine) -> Iterator[tuple[Statement, str]]:
    owners = [""]
    for statement in code.statements:
        if statement.keyword in OPENERS:
            owners.append(function_name(statement.tokens) if statement.keyword == "function" else owners[-1])
        yield statement, owners[-1]
        if statement.keyword in CLOSERS and len(owners) > 1:
            owners.pop()


def _text(draft: Draft, statement: Statement) -> str:
    pieces, line = [], statement.line
    for token, text in zip(draft.tokens, draft.texts, strict=True):
        pieces.append(" ...\n" * (token.line - line) + " " * token.spaced + text)
        line = token.line
    text = "".join(pieces).lstrip(" ")
    if statement.declares and not any(draft.texts):
        return text + ";"
    if statement.keyword == "catch" and len(draft.tokens) == 2:
        return text + ";"
    return text + (";" if statement.silent or statement.declares else ",")


def _may_print(statement: Statement, printers: set[str]) -> bool:
    if statement.keyword or statement.declares:
        return False
    calls_printer = any(token.kind == "name" and token.text in printers for token in statement.tokens)
    if calls_printer and any(token.text == "@" for token in statement.tokens):
        printers.update(assigned(statement))  # as in `show = @(x) disp(x);`
    return calls_printer or not statement.silent


def _rewrite_signs(draft: Draft) -> None:
    """To Octave, the -- in `a--b` is one operator."""
    for at, token in enumerate(draft.tokens[1:-1], 1):
        if token.text in ("+", "-") and not token.spaced and draft.tokens[at - 1].text == token.text:
            draft.texts[at] = "+-" if token.text == "-" else ""


def _rewrite_call(draft: Draft, group: Bracketed, defined: bool, variable: bool) -> None:
    for part in group.parts:
        if len(part) > 2 and draft.tokens[part[0]].kind == "name" and draft.tokens[part[1]].text == "=":
            draft.texts[part[0]], draft.texts[part[1]] = quote(draft.texts[part[0]]), ","  # Name=value
    name, at = group.callee, group.opener - 1
    if defined:
        return
    if name in _DIMENSION_AT:
        dimension = group.parts[_DIMENSION_AT[name] :][:1]
        several = any(draft.texts[n] in ("[", ":") for part in dimension for n in part) and not variable
        if several or any(draft.word(part).lower() in _REDUCTION_OPTIONS for part in group.parts[1:]):
            draft.texts[at], draft.texts[at + 1] = "grader_reduce", f"('{name}', {_DIMENSION_AT[name]}, "
    elif name in _READERS and group.parts[0] and not variable and not _opens_to_write(draft, group):
        draft.wrap(group.parts[0][0], group.parts[0][-1], "grader_path(", ")")
    elif name in ("round", "dot") and len(group.parts) > 1 and not variable:
        draft.texts[at] = f"grader_{name}"


def _opens_to_write(draft: Draft, group: Bracketed) -> bool:
    return group.callee == "fopen" and any(
        draft.word(mode) not in ("r", "rt", "rb") for mode in group.parts[1:2]
    )


def _rewrite_load_command(draft: Draft) -> None:
    """`load data.mat X` becomes a call, so that the file can be looked for."""
    if draft.texts[0] != "load" or [token.kind for token in draft.tokens[1:]] != ["words"]:
        return
    words = [word.strip("'\"") for word in _COMMAND_WORD.findall(draft.texts[1])]
    arguments = [f"grader_path({quote(words[0])})", *map(quote, words[1:])]
    draft.texts[:] = [f"load({', '.join(arguments)})", ""]


def _separate_outputs(draft: Draft) -> None:
    """Octave wants the commas that `function [a b] = f` leaves out."""
    for at, token in enumerate(draft.tokens[1:], 1):
        if token.kind == draft.tokens[at - 1].kind == "name":
            draft.texts[at - 1] += ","


def _rewrite_declaration(draft: Draft, statement: Statement) -> None:
    """Keep what a line of an `arguments` block does to a valid call: its default and its conversions."""
    texts = [token.text for token in draft.tokens]
    name, end = texts[0], texts.index("=") if "=" in texts else len(texts)
    if statement.keyword or texts[1:2] == ["."]:
        draft.texts[:] = [""] * len(texts)
        if "Repeating" in texts or not statement.keyword:
            draft.give_up(0, 0, "repeating and name-value arguments")
        return
    declared = "".join(texts[1:end]).partition("{")[0]
    shape, _, kind = declared.rpartition(")")
    steps = {"(:,1": f"{name} = {name}(:);", "(1,:": f"{name} = {name}(:).';"}
    convert = f"if isvector({name}), {steps[shape]} end, " if shape in steps else ""
    if kind in ("double", "logical"):
        convert += f"{name} = {kind}({name});"
    draft.texts[:end] = [""] * end
    if end < len(texts):
        draft.texts[end] = f"if ~exist('{name}', 'var'), {name} ="
        draft.texts[-1] += "; end, "
    draft.texts[-1] += f"if exist('{name}', 'var'), {convert} end"
