"""Lays a variant's functions and variables over the reference's."""

from collections import defaultdict

from grader.languages.matlab.outline import Outline, Routine, function_texts, outermost, outline


def overlay(base: str, changes: str) -> str:
    """A function takes the place of its namesake, and a statement follows the last that sets its variable."""
    old, new = outline(base), outline(changes)
    if new.kind == "classdef":
        return changes
    if old.kind == "classdef":
        return _with_methods(base, function_texts(changes))
    functions = function_texts(base) | function_texts(changes)
    return "\n".join([*_body(base, changes), *functions.values()]) + "\n"


def _with_methods(base: str, changed: dict[str, str]) -> str:
    lines = base.split("\n")
    for function in reversed(outline(base).functions):
        if function.name in changed:
            lines[function.lines.start - 1 : function.lines.stop - 1] = [changed.pop(function.name)]
    return "\n".join([*lines, *changed.values()]) + "\n"


def _body(base: str, changes: str) -> list[str]:
    old_lines, new_lines = base.split("\n"), changes.split("\n")
    old_steps = _steps(outline(base))
    last_set = {name: step.lines[-1] for step in old_steps for name in step.variables}
    # By a line of the base, the lines of the changes that come after it.
    following: dict[int, list[int]] = defaultdict(list)
    waiting: list[int] = []
    for step in _steps(outline(changes)):
        waiting += step.lines  # a variable of the variant's own goes with the statement that needs it
        places = [last_set[name] for name in step.variables if name in last_set]
        if places:
            following[max(places)] += waiting
            waiting = []
    body = []
    for line in sorted({line for step in old_steps for line in step.lines}):
        body.append(old_lines[line - 1])
        body += [new_lines[number - 1] for number in dict.fromkeys(following[line])]
    return body


def _steps(parsed: Outline) -> list[Routine]:
    return [Routine("", step) for step in outermost(parsed.body.statements)]
