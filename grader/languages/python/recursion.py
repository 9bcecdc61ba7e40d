"""Finds the functions that can call themselves, directly or through others."""

import ast

from grader.languages.python import scopes

MYPY = False
if MYPY:
    from typing import Any, Iterator


def recursive_calls(statements):
    # type: (list[tuple[str, ast.stmt]]) -> Iterator[tuple[str, int, bool]]
    """The file and line of each call that closes a circle, and whether that is sure.

    `self.left.depth()` inside `depth` is not: the type of what a method is called on is not known.
    """
    calls = {}  # type: dict[str, list[tuple[str, str, int, bool]]]
    for file, statement in statements:
        for name, function in _functions(statement):
            calls.setdefault(name, []).extend(_calls_in(function, file))
    for name, own in calls.items():
        for callee, file, line, is_sure in own:
            if _leads_to(calls, callee, name, False):
                yield file, line, is_sure and _leads_to(calls, callee, name, True)


def _functions(statement):
    # type: (ast.stmt) -> Iterator[tuple[str, Any]]
    """A method's name starts with a dot."""
    methods = {inner for node in ast.walk(statement) if isinstance(node, ast.ClassDef) for inner in node.body}
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            yield "." + node.name if node in methods else node.name, node
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            yield getattr(node.targets[0], "id", ""), node.value


def _calls_in(function, file):
    # type: (Any, str) -> Iterator[tuple[str, str, int, bool]]
    """A function that is passed on, as to `map`, counts as called."""
    inner = {
        node.name for node in ast.walk(function) if isinstance(node, ast.FunctionDef) and node is not function
    }
    variables = scopes.own_names(function) - inner
    for node in [each for part in scopes.inside_of(function) for each in ast.walk(part)]:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in variables:
            yield node.id, file, node.lineno, True
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner = node.func.value
            if getattr(getattr(owner, "func", None), "id", "") != "super":
                yield "." + node.func.attr, file, node.lineno, getattr(owner, "id", "") in ("self", "cls")


def _leads_to(calls, start, goal, surely):
    # type: (dict[str, list[tuple[str, str, int, bool]]], str, str, bool) -> bool
    pending, seen = [start], {start}
    while pending:
        name = pending.pop()
        if name == goal:
            return True
        for callee, _, _, is_sure in calls.get(name, []):
            if callee not in seen and (is_sure or not surely):
                seen.add(callee)
                pending.append(callee)
    return False
