"""Turns one function, or a script's body, into Octave that means the same and keeps its lines."""

import re
from collections.abc import Collection, Iterator

from grader.languages.matlab.lexer import CLOSERS, OPENERS, Statement
from grader.languages.matlab.notation import quote
from grader.languages.matlab.outline import Routine, assigned, function_name
from grader.workers.octave.brackets import Bracketed, Draft
from grader.workers.octave.counting import START, counters
from grader.workers.octave.declarations import rewrite_argument, signatures
from grader.workers.octave.strings import Strings

_DIMENSION_AT = dict.fromkeys(["sum", "prod", "mean", "median", "mode", "any", "all"], 1) | dict.fromkeys(
    ["max", "min", "std", "var"], 2
)
_REDUCTION_OPTIONS = {"all", "linear", "omitnan", "includenan", "omitmissing", "includemissing"}
_COMMAND_WORD = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
_READERS = {
    "load",
    "csvread",
    "dlmread",
    "fileread",
    "importdata",
    "imread",
    "textread",
    "fopen",
    "readmatrix",
}
_EXCEPTION_METHODS = {"throw", "rethrow", "throwAsCaller"}
_PRINTERS = """
disp display fprintf printf puts fputs fdisp fwrite celldisp eval evalin feval toc license ver who whos
"""


def translate(code: Routine, defined: Collection[str], file: str | None, is_counted: bool = False) -> str:
    """The code from its first line on. A statement that prints is reported as in `file`, if given.

    Code that `is_counted` reports each block that it enters.
    """
    strings, printers = Strings(), set(_PRINTERS.split())
    counting = counters(code, file) if is_counted and file else {}
    pieces = [counting[START]] if START in counting else []
    line = code.statements[0].line if code.statements else 1
    with_options = dict(signatures(code))
    for at, (statement, owner) in enumerate(_with_owners(code)):
        draft = rewritten(statement, defined, code.variables, strings)
        prologue = with_options[at].rewrite(draft) if at in with_options else ""
        if statement.declares:
            rewrite_argument(draft, statement, defined)
        elif statement.keyword == "function":
            _separate_outputs(draft)
        watched = _may_print(statement, printers) and file is not None
        before = "grader_console(); " * watched
        after = f" grader_console({quote(file or '')}, {statement.line}, '{owner}');" * watched
        after += counting.get(at, "")
        pieces.append("\n" * (statement.line - line) + before + _text(draft, statement) + prologue + after)
        line = statement.tokens[-1].line
    return " ".join(pieces) + "\n"


def rewritten(
    statement: Statement, defined: Collection[str], variables: Collection[str], strings: Strings
) -> Draft:
    """With its expressions as Octave needs them."""
    draft = Draft(statement.tokens)
    _rewrite_signs(draft)
    if "load" not in defined:
        _rewrite_load_command(draft)
    for group in draft.groups if statement.keyword != "function" else ():
        is_method = group.bracket == "(" and draft.tokens[group.opener - 1].kind == "field"
        if group.callee or is_method:
            _rewrite_named_values(draft, group)
        if group.callee and group.callee not in defined and not statement.declares:
            _rewrite_call(draft, group, group.callee in variables)
    _rewrite_members(draft, defined, variables)
    strings.rewrite(draft)
    return draft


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


def _rewrite_members(draft: Draft, defined: Collection[str], variables: Collection[str]) -> None:
    """Octave's classes have no `empty`, and its errors no methods."""
    texts = draft.texts
    for at, token in enumerate(draft.tokens[2:], 2):
        owner = draft.tokens[at - 2]
        if token.kind != "field":
            continue
        is_class = owner.text not in variables and (owner.text in defined or owner.text == "double")
        if token.text == "empty" and is_class:
            texts[at - 2 : at + 1] = ["grader_empty", "", ""]
        elif token.text in _EXCEPTION_METHODS and _is_whole_call(draft, at):
            texts[0] = f"grader_throw({texts[0]}"
            texts[at - 1 :] = [f", '{token.text}')", *[""] * (len(texts) - at)]


def _is_whole_call(draft: Draft, method: int) -> bool:
    """Whether the statement only calls this method, and without arguments."""
    is_call = draft.tokens[0].kind == "name" and "=" not in draft.texts
    return is_call and draft.texts[method + 1 :] in ([], ["(", ")"])


def _rewrite_named_values(draft: Draft, group: Bracketed) -> None:
    for part in group.parts:
        if len(part) > 2 and draft.tokens[part[0]].kind == "name" and draft.tokens[part[1]].text == "=":
            draft.texts[part[0]], draft.texts[part[1]] = quote(draft.texts[part[0]]), ","  # Name=value


def _rewrite_call(draft: Draft, group: Bracketed, variable: bool) -> None:
    name, at = group.callee, group.opener - 1
    if name in _DIMENSION_AT:
        dimension = group.parts[_DIMENSION_AT[name] :][:1]
        several = any(draft.texts[n] in ("[", ":") for part in dimension for n in part) and not variable
        if several or any(draft.word(part).lower() in _REDUCTION_OPTIONS for part in group.parts[1:]):
            draft.texts[at], draft.texts[at + 1] = "grader_reduce", f"('{name}', {_DIMENSION_AT[name]}, "
    elif name in _READERS and group.parts[0] and not variable and not _opens_to_write(draft, group):
        draft.wrap(group.parts[0][0], group.parts[0][-1], "grader_path(", ")")
    elif name in ("round", "dot", "assert") and len(group.parts) > 1 and not variable:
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
