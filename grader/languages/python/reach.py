"""Leaves out the methods that a question never calls, so that a class can hold several questions' answers."""

import ast
import copy

from grader.languages.python.definitions import Selection
from grader.languages.python.scopes import DEFINITIONS

MYPY = False
if MYPY:
    from typing import Any, Iterable

_CALLED_BY_LIBRARIES = ("forward", "backward", "fit", "transform", "predict")


def members_reached(statements, wanted, members):
    # type: (list[tuple[str, ast.stmt]], list[str], Iterable[str]) -> set[str]
    """The `members` that a question names, and those that the code which it reaches names in turn."""
    reached = set(members)
    while True:
        kept = Selection(with_only(statements, reached), wanted).statements
        nodes = [inner for _, node in kept for inner in ast.walk(node)]
        named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        # In a class's body, a method is named without a dot.
        named.update(node.id for node in nodes if isinstance(node, ast.Name))
        if named <= reached:
            return reached
        reached |= named


def with_only(statements, members):
    # type: (list[tuple[str, ast.stmt]], set[str]) -> list[tuple[str, ast.stmt]]
    pruned = []
    for file, node in statements:
        if isinstance(node, ast.ClassDef):
            whole, node = node, copy.copy(node)
            node.body = [inner for inner in whole.body if is_kept(inner, whole, members)]
        pruned.append((file, node))
    return pruned


def is_kept(statement, owner, members):
    # type: (Any, ast.ClassDef, set[str]) -> bool
    if not isinstance(statement, DEFINITIONS) or statement.name in members or statement.name.endswith("__"):
        return True
    has_parent = any(getattr(base, "id", "") != "object" for base in owner.bases)
    return has_parent and statement.name in _CALLED_BY_LIBRARIES
