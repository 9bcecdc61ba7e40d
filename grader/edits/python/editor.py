"""Finds the pieces of a Python program that a question depends on, and the edits to each."""

import ast
import contextlib
import functools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.edits.edit import Edit, Editor, Line, Piece
from grader.edits.python.blocks import block_edits, resets
from grader.edits.python.calls import call_edits
from grader.edits.python.conditions import condition_edits
from grader.edits.python.constants import constant_edits
from grader.edits.python.loops import loop_edits
from grader.edits.python.names import name_edits
from grader.edits.python.omissions import omission_edits
from grader.edits.python.operators import operator_edits
from grader.edits.python.repairs import name_repairs, parsed, syntax_repairs
from grader.edits.python.results import result_edits
from grader.edits.python.source import FUNCTIONS, Program, Source, called, is_docstring
from grader.edits.python.statements import statement_edits
from grader.languages.python import definitions, statements
from grader.languages.python.scopes import DEFINITIONS, IMPORTS, binds

_FINDERS = (
    operator_edits,
    constant_edits,
    call_edits,
    block_edits,
    resets,
    statement_edits,
    name_edits,
    condition_edits,
    loop_edits,
    omission_edits,
    result_edits,
)
_MOST_CHARACTERS = 40_000
_MOST_NODES = 5000
_DEEPEST = 50
"""Of a piece. An edit holds a copy of what it changes, so the text of all the edits grows with the depth."""
_ARRAYS = re.compile(r"\b(numpy|np|torch|pandas|shape|dot|axis|mean)\b|\w\[\w+, *[\w:]+\]|\.T\b| @ ")
_PRINT_STATEMENT = re.compile(r"(?m)^([ \t]*)print[ \t]+[^(=\s].*$")
_COMPUTING = (
    ast.BinOp,
    ast.Compare,
    ast.Call,
    ast.Subscript,
    ast.AugAssign,
    ast.For,
    ast.UnaryOp,
    ast.BoolOp,
)
_PLACEHOLDERS = ("print", "NotImplementedError", "zeros", "zeros_like", "ones", "ones_like", "empty")


class PythonEditor(Editor):
    def __init__(self, texts: Mapping[str, str], names: Sequence[str]) -> None:
        super().__init__(texts, names)
        self._nodes: dict[Piece, ast.stmt] = {}

    @functools.cached_property
    def _statements(self) -> list[tuple[str, ast.stmt]]:
        # Python 2's print is hidden, so that the rest can be read. Every line keeps its place.
        chunks = [(file, _PRINT_STATEMENT.sub(r"\1pass", text)) for file, text in self.texts.items()]
        with contextlib.suppress(RecursionError):
            return statements.parse([(file, text) for file, text in chunks if "\r" not in text], {})
        return []

    @functools.cached_property
    def _program(self) -> Program:
        known = [name for _, node in self._statements for name in sorted(binds(node))]
        functions = {node.name: node for _, node in self._statements if isinstance(node, FUNCTIONS)}
        helpers = [name for name, node in functions.items() if len(node.args.args) == 1]
        has_arrays = any(_ARRAYS.search(text) for text in self.texts.values())
        return Program(list(dict.fromkeys(known)), list(functions), helpers, has_arrays)

    def pieces(self, reached: Collection[Line] | None) -> list[Piece]:
        needed = set(range(len(self._statements)))
        if self.names:
            with contextlib.suppress(RecursionError):
                needed = set(definitions.Selection(self._statements, list(self.names)).numbers)
        lines = {file: text.split("\n") for file, text in self.texts.items()}
        found = []
        for number, (file, node) in enumerate(self._statements):
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            piece = Piece(file, first, "\n".join(lines[file][first - 1 : node.end_lineno]))
            is_wanted = number in needed
            if reached is not None and isinstance(node, DEFINITIONS):
                is_wanted = any((file, line) in reached for line in piece.lines) or node.name in self.names
            if is_wanted and not isinstance(node, IMPORTS) and _is_manageable(piece, node):
                self._nodes[piece] = node
                found.append(piece)
        return found

    def edits(self, piece: Piece) -> Iterator[Edit]:
        source = Source(piece, self._nodes[piece], self._program)
        for node in self._worth_editing(source.root):
            for finder in _FINDERS:
                yield from finder(source, node)

    def _worth_editing(self, root: ast.stmt) -> Iterator[ast.AST]:
        waiting: list[ast.AST] = [root]
        while waiting:
            node = waiting.pop()
            if is_docstring(node) or isinstance(node, (*IMPORTS, ast.arg, ast.pattern)):
                continue
            # What a function prints is no part of its answer.
            if called(node) == "print" and self.names:
                continue
            yield node
            children = [
                each for each in ast.iter_child_nodes(node) if each is not getattr(node, "returns", None)
            ]
            waiting += reversed(children)

    def repairs(self, message: str, place: Line | None) -> Iterator[Edit]:
        file, line = place or ("", 0)
        if file in self.texts and isinstance(parsed(self.texts[file]), SyntaxError) and "Error" in message:
            yield from syntax_repairs(file, self.texts[file], line)
        yield from name_repairs(self.texts, self.names, message, file)

    def computes(self, piece: Piece, own: Collection[int]) -> bool:
        source = Source(piece, self._nodes[piece], self._program)
        waiting: list[ast.AST] = [source.root]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Raise) or called(node) in _PLACEHOLDERS:
                continue
            if isinstance(node, _COMPUTING) and node.lineno in own and self._reads_variable(source, node):
                return True
            waiting += ast.iter_child_nodes(node)
        return False

    def _reads_variable(self, source: Source, node: ast.AST) -> bool:
        function = source.function(node)
        if function and not function.args.args:
            return bool(function.name not in self.names)  # a program's `main` has its input from elsewhere
        variables = {"self", *source.variables(function)} - {"np", "pd", "math"}
        return any(isinstance(each, ast.Name) and each.id in variables for each in ast.walk(node))


def _is_manageable(piece: Piece, root: ast.stmt) -> bool:
    level: list[ast.AST] = [root]
    nodes = 0
    for _ in range(_DEEPEST):
        nodes += len(level)
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return not level and nodes <= _MOST_NODES and len(piece.text) <= _MOST_CHARACTERS
