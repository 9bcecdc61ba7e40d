"""Chooses the statements that some functions need: imports, definitions and constants, but not the analysis."""

import ast
import importlib
import sys

from grader.languages.python.scopes import DEFINITIONS, IMPORTS, binds, changes, may_change, reads
from grader.languages.python.statements import parse

__all__ = ["BUILT_IN", "UNREADABLE", "USUAL_IMPORTS", "Selection", "binds", "needed", "parse"]

MYPY = False
if MYPY:
    from typing import Any, Callable

UNREADABLE = "# No code could be taken from this file. "
"""Starts a chunk that holds only the reason."""
BUILT_IN = frozenset(vars(importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")))
USUAL_IMPORTS = {"np": "numpy", "pd": "pandas", "torch": "torch", "nn": "torch.nn", "math": "math"}
"""A rubric's lines have these without an import, whatever the student has called them."""


def needed(statements, wanted):
    # type: (list[tuple[str, ast.stmt]], list[str]) -> list[tuple[str, ast.stmt]]
    """Only those that plainly set a name which the functions reach."""
    numbers, _ = _reached(statements, _binders(statements, wanted, binds), wanted)
    return [statements[number] for number in numbers]


class Selection(object):
    """What is run to load a student's definitions: also the statements that may change what the functions use.

    With `until`, a file and a line, each name keeps the value that it had after that statement.
    """

    def __init__(self, statements, wanted, until=None):
        # type: (list[tuple[str, ast.stmt]], list[str], Any) -> None
        self.binders = _binders(statements, wanted, _binds_or_may_change)
        """For each global name, the positions of the statements that give it its value."""
        places = [[file, node.lineno] for file, node in statements]
        if until and list(until) in places:
            last = len(places) - 1 - places[::-1].index(list(until))
            self.binders = {name: _until(last, name, numbers) for name, numbers in self.binders.items()}
        self.numbers, self.names = _reached(statements, self.binders, wanted)
        self.statements = [statements[number] for number in self.numbers]


def _binds_or_may_change(statement):
    # type: (ast.AST) -> set[str]
    return binds(statement) | may_change(statement)


def _until(last, name, numbers):
    # type: (int, str, list[int]) -> list[int]
    earlier = [number for number in numbers if number <= last]
    if earlier or name in BUILT_IN or name == "*":
        return earlier
    return numbers[:1]


def _reached(statements, binders, wanted):
    # type: (list[tuple[str, ast.stmt]], dict[str, list[int]], list[str]) -> tuple[list[int], set[str]]
    """The positions of the statements, and the names that they read."""
    chosen = set()  # type: set[int]
    seen = set(wanted) | {"*"}
    pending = list(seen)
    while pending:
        for number in set(binders.get(pending.pop(), ())) - chosen:
            chosen.add(number)
            names = reads(statements[number][1]) - seen
            seen.update(names)
            pending.extend(names)
    return sorted(chosen), seen


def _binders(statements, wanted, names_of):
    # type: (list[tuple[str, ast.stmt]], list[str], Callable[[ast.AST], set[str]]) -> dict[str, list[int]]
    """For each global name, the statements that give it its value."""
    binders = {}  # type: dict[str, list[int]]
    settled = {}  # type: dict[str, ast.stmt]
    for number, (_, node) in enumerate(statements):
        for name in names_of(node):
            if name not in settled or _redefines(node, name, settled, name in wanted):
                binders.setdefault(name, []).append(number)
                if isinstance(node, DEFINITIONS + IMPORTS):
                    settled[name] = node
    direct = set(binders)
    for number, (_, node) in enumerate(statements):  # a call of a function that declares globals
        called = getattr(getattr(getattr(node, "value", None), "func", None), "id", "")
        for inner in ast.walk(settled[called]) if called in settled else ():
            for name in set(inner.names) - direct if isinstance(inner, ast.Global) else ():
                binders.setdefault(name, []).append(number)
        if (
            called in settled
            and called not in wanted
            and isinstance(node, ast.Expr)
            and not vars(node.value)["args"]
        ):
            for name in changes(settled[called]):  # such as `build_table()`
                binders.setdefault(name, []).append(number)
    return binders


def _redefines(node, name, settled, wanted):
    # type: (ast.stmt, str, dict[str, ast.stmt], bool) -> bool
    """Whether a later statement means to change a function or module, unlike `auc = auc(scores, y)`."""
    if isinstance(node, IMPORTS):
        return not (wanted and isinstance(settled[name], DEFINITIONS))
    if isinstance(node, ast.Assign):
        value = node.value
        if isinstance(node.targets[0], ast.Attribute) or isinstance(value, ast.Lambda):
            return True
        wrapped = [getattr(argument, "id", "") for argument in getattr(value, "args", [])] == [name]
        return wrapped or getattr(value, "id", "") in settled
    blocks = [getattr(node, part, []) for part in ("body", "orelse")]
    conditional = not isinstance(node, (ast.For, ast.While)) and any(blocks)
    return isinstance(node, DEFINITIONS) or (
        conditional and all(isinstance(inner, DEFINITIONS + IMPORTS) for block in blocks for inner in block)
    )
