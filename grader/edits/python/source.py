"""A piece of Python with its syntax tree: where each node lies in the text, and what surrounds it."""

import ast
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader.edits.edit import Edit, Piece, Sort
from grader.edits.python.usage import numbers_and_collections

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.While)
_ATOMS = (
    *(ast.Name, ast.Call, ast.Attribute, ast.Subscript, ast.Constant, ast.JoinedStr),
    *(ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp),
)
_MOST_NAMES = 16
_MOST_HELPERS = 4


@dataclass(frozen=True)
class Program:
    """What is known of the code around a piece."""

    known: list[str]
    """The names that it sets at its top level."""
    functions: list[str]
    helpers: list[str]
    """The functions that take one argument."""
    has_arrays: bool


class Source:
    def __init__(self, piece: Piece, root: ast.stmt, program: Program) -> None:
        self.piece = piece
        self.root = root
        self.known = program.known
        self.functions = program.functions[:_MOST_NAMES]
        self.helpers = program.helpers[:_MOST_HELPERS]
        self.has_arrays = program.has_arrays
        self.has_arithmetic = program.has_arrays or any(sign in piece.text for sign in "*/")
        self._lines = piece.text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self._lines)]
        self._parents: dict[ast.AST, Any] = {}
        for parent in ast.walk(root):
            self._parents.update(dict.fromkeys(ast.iter_child_nodes(parent), parent))
        self.numbers, self.collections = numbers_and_collections(root)
        self.variables = functools.cache(self._variables)

    # Text

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        text = self._lines[line - self.piece.line]
        if not text.isascii():
            column = len(text.encode(errors="replace")[:column].decode(errors="ignore"))
        return self.line_start(line) + column

    def line_start(self, line: int) -> int:
        return self._starts[line - self.piece.line]

    def line_end(self, line: int) -> int:
        return self._starts[line - self.piece.line + 1] - 1

    def text(self, node: ast.AST) -> str:
        return self.piece.text[self.start(node) : self.end(node)]

    def atom(self, node: ast.AST) -> str:
        """Its text, in brackets if an operator or a dot could not follow it otherwise."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def margin(self, statement: ast.stmt) -> str | None:
        """Its indentation, or None if something else comes before it on its line."""
        before = self.piece.text[self.line_start(statement.lineno) : self.start(statement)]
        return None if before.strip() else before

    # Surroundings

    def parent(self, node: ast.AST) -> Any:
        return self._parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        while node in self._parents:
            node = self._parents[node]
            yield node

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def function(self, node: ast.AST) -> Any:
        """The innermost one around it, if any."""
        return next((each for each in self.ancestors(node) if isinstance(each, FUNCTIONS)), None)

    def parameters(self, node: ast.AST) -> list[str]:
        function = node if isinstance(node, FUNCTIONS) else self.function(node)
        arguments = [*function.args.posonlyargs, *function.args.args] if function else []
        return [each.arg for each in arguments if each.arg not in ("self", "cls")]

    @functools.cached_property
    def attributes(self) -> list[str]:
        """Those that a class sets on `self`."""
        names = []
        for node in ast.walk(self.root):
            if (
                isinstance(node, ast.Attribute)
                and not is_read(node)
                and getattr(node.value, "id", "") == "self"
            ):
                names.append(node.attr)
        return list(dict.fromkeys(names))[:_MOST_NAMES]

    def counters(self, node: ast.AST) -> list[str]:
        """The variables of the loops around it, from the innermost out."""
        targets = []
        for each in self.ancestors(node):
            loops = [each] if isinstance(each, ast.For) else getattr(each, "generators", [])
            targets += [loop.target for loop in loops]
        return [name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]

    def names_around(self, node: ast.AST) -> list[str]:
        """The variables that might have been meant there."""
        return self.variables(self.function(node))[:_MOST_NAMES]

    def not_numbers(self, names: list[str]) -> list[str]:
        return [name for name in names if name not in self.numbers]

    def not_collections(self, names: list[str]) -> list[str]:
        return [name for name in names if name not in self.collections]

    def is_number(self, node: ast.AST) -> bool:
        return called(node) == "len" or (isinstance(node, ast.Name) and node.id in self.numbers)

    def _variables(self, function: Any) -> list[str]:
        names = []
        for node in ast.walk(function or self.root):
            if isinstance(node, ast.arg) and node.arg not in ("self", "cls"):
                names.append(node.arg)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
                names.append(node.id)
        if function is None:
            names += self.known
        elif outer := self.function(function):
            names += self.variables(outer)
        return list(dict.fromkeys(names))

    # Edits

    def span(
        self, near: ast.AST, start: int, end: int, text: str, sort: Sort, label: str, rarity: int
    ) -> Edit:
        """An edit inside the statement that holds `near`."""
        line = self.piece.line + self.piece.text.count("\n", 0, start)
        statement = self.statement(near)
        # The worker reports only the lines that a call runs, and not those that ran as the file loaded.
        is_run_by_call = self.function(statement) and not isinstance(statement, FUNCTIONS)
        needs = statement.lineno if is_run_by_call else 0
        return Edit(self.piece, start, end, text, (line,), sort, label, rarity, needs)

    def replace(self, node: ast.AST, text: str, sort: Sort, label: str, rarity: int) -> Edit:
        return self.span(node, self.start(node), self.end(node), text, sort, label, rarity)

    def replace_loosely(self, node: ast.AST, text: str, sort: Sort, label: str, rarity: int) -> Edit:
        """With an expression that has an operator, and so may need brackets."""
        parent = self.parent(node)
        is_held = node in (getattr(parent, "func", None), getattr(parent, "value", None))
        is_bound = isinstance(parent, ast.Attribute | ast.Subscript | ast.Call) and is_held
        if is_bound or isinstance(parent, ast.BinOp | ast.UnaryOp):
            text = f"({text})"
        return self.replace(node, text, sort, label, rarity)

    def replace_by(self, node: ast.AST, part: ast.AST, sort: Sort, label: str, rarity: int) -> Edit:
        """With one of its own parts."""
        replace = self.replace if isinstance(part, _ATOMS) else self.replace_loosely
        return replace(node, self.text(part), sort, label, rarity)

    def swap(self, first: ast.AST, second: ast.AST, label: str, rarity: int) -> Edit:
        between = self.piece.text[self.end(first) : self.start(second)]
        text = self.text(second) + between + self.text(first)
        return self.span(first, self.start(first), self.end(second), text, Sort.ORDER, label, rarity)

    def rewrite(
        self, start: int, end: int, text: str, line: int, sort: Sort, label: str, rarity: int
    ) -> Edit:
        """An edit that moves or adds statements, and so may matter on any case."""
        return Edit(self.piece, start, end, text, (line,), sort, label, rarity)

    def after(self, last: ast.stmt, text: str, sort: Sort, label: str, rarity: int) -> Iterator[Edit]:
        """Adds a statement after `last`, in its block."""
        margin = self.margin(last)
        line = last.end_lineno or last.lineno
        if margin is not None:
            end = self.line_end(line)
            yield self.rewrite(end, end, f"\n{margin}{text}", line, sort, label, rarity)


def called(node: ast.AST) -> str:
    """The last name of what a call calls, or nothing."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
