"""Reads what a function depends on, so that only the ways of loading which could matter are tried."""

import ast

from grader.languages.python.definitions import Selection
from grader.languages.python.scopes import DEFINITIONS, IMPORTS, binds, reads, sets

MYPY = False
if MYPY:
    from typing import Any

_MOST_CHANGES = 4


def survey(statements, function):
    # type: (list[tuple[str, ast.stmt]], str) -> dict[str, Any]
    """The fields of a `Survey`."""
    selection = Selection(statements, [function])
    own = [number for number, (_, node) in enumerate(statements) if _defines(node, function)]
    if own:
        candidates = _moments(statements, function, own[-1])
    else:
        own, candidates = _stages_of_variable(statements, function, selection.binders.get(function, []))
    moments = []
    tried = [selection.numbers]
    for number in candidates:
        then = Selection(statements, [function], _place(statements[number])).numbers
        if then not in tried:
            tried.append(then)
            moments.append(_place(statements[number]))
    return {
        "self_contained": _is_self_contained(statements, selection),
        "has_analysis": not all(_is_inert(node) for _, node in statements),
        "definitions": [_place(statements[number]) for number in own],
        "moments": moments,
    }


def _place(statement):
    # type: (tuple[str, ast.stmt]) -> list[Any]
    return [statement[0], statement[1].lineno]


def _defines(node, function):
    # type: (Any, str) -> bool
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    return (is_lambda or isinstance(node, DEFINITIONS)) and function in binds(node)


def _moments(statements, function, defined):
    # type: (list[tuple[str, ast.stmt]], str, int) -> list[int]
    for number in range(defined + 1, len(statements)):
        node = statements[number][1]
        if not isinstance(node, DEFINITIONS) and function in reads(node):
            return [defined, number]
    return [defined]


def _stages_of_variable(statements, name, changes):
    # type: (list[tuple[str, ast.stmt]], str, list[int]) -> tuple[list[int], list[int]]
    """The statement that completes each of its values, and from the last back, the moments of the last value.

    A table is mostly made in one statement and changed in the next few, and a later exercise may change it again.
    """
    starts = [number for number, (_, node) in enumerate(statements) if name in sets(node)]
    if not starts:
        return [], []
    completed = []
    for start, following in zip(starts, starts[1:]):  # noqa: B905, RUF007 - for Python 2.7
        completed.append(max([start] + [number for number in changes if number < following]))
    later = [number for number in reversed(changes) if number > starts[-1]]
    moments = later[:_MOST_CHANGES] + _moments(statements, name, starts[-1])
    return completed + starts[-1:], moments


def _is_self_contained(statements, selection):
    # type: (list[tuple[str, ast.stmt]], Selection) -> bool
    set_once = set()  # type: set[str]
    for _, node in statements:
        names = binds(node, True) & selection.names
        if names and not _is_inert(node):
            return False
        if not isinstance(node, IMPORTS):  # a notebook may well import a module in every cell
            if names & set_once:
                return False
            set_once |= names
        for inner in ast.walk(node):
            if isinstance(inner, ast.Global) and selection.names.intersection(inner.names):
                return False
    return all(_is_inert(node) for _, node in selection.statements)


def _is_inert(node):
    # type: (Any) -> bool
    """Whether it only names something that no other statement could change in place."""
    if isinstance(node, DEFINITIONS + IMPORTS + (ast.Pass,)):
        return True
    if isinstance(node, ast.Assign) and not all(isinstance(target, ast.Name) for target in node.targets):
        return False
    if not isinstance(node, (ast.Assign, ast.Expr)):
        return False
    try:
        hash(ast.literal_eval(node.value))
    except (ValueError, TypeError):
        return isinstance(node.value, ast.Lambda)
    return True
