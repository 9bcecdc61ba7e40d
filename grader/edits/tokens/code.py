"""One piece as tokens, expressions and statements, and the ways to make an edit to it."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.edits.edit import Edit, Piece, Sort
from grader.edits.tokens.table import Table
from grader.edits.tokens.tree import Form, Node, Token, expressions

_MOST_VARIABLES = 20


@dataclass
class Statement:
    """From its first token to its last, with the semicolon that silences it."""

    start: int
    end: int
    keyword: str = ""
    """Such as `if`, `for` or `function`, if it starts with one."""
    blocks: list[list[Statement]] = field(default_factory=list)
    """Its bodies, in order. Only those to which a line can be added."""


def statements_within(statements: Sequence[Statement]) -> Iterator[Statement]:
    """These, and those in their blocks, in the order of the text."""
    waiting = list(reversed(statements))
    while waiting:
        statement = waiting.pop()
        yield statement
        for block in reversed(statement.blocks):
            waiting += reversed(block)


@dataclass
class Code:
    """Every offset is counted in the piece's text."""

    piece: Piece
    table: Table
    tokens: Sequence[Token]
    """Without comments."""
    statements: Sequence[Statement]
    """The outermost ones."""
    variables: Sequence[str]
    """Those that it could use, its parameters first."""
    parameters: Sequence[str] = ()
    functions: Sequence[str] = ()
    """The program's own."""
    prints_answer: bool = False

    @functools.cached_property
    def nodes(self) -> list[Node]:
        """Those that are worth editing, in the order of the text."""
        found = []
        waiting = expressions(self.tokens, self.table)[::-1]
        while waiting:
            node = waiting.pop()
            if self.prints_answer or self.called(node) not in self.table.idle:
                found.append(node)
                waiting += reversed(node.parts)
        return found

    @functools.cached_property
    def counters(self) -> list[str]:
        """The variables of its loops."""
        names = []
        for node in self.nodes:
            if node.keyword == "for" or (node.keyword == "while" and node.operator):
                names.append(node.parts[0].name if node.parts else node.name)
        return list(dict.fromkeys(filter(None, names)))[:_MOST_VARIABLES]

    def others(self, name: str) -> list[str]:
        """The variables that may have been meant."""
        return [other for other in self.variables[:_MOST_VARIABLES] if other != name]

    # What a node is

    def text(self, node: Node | Statement) -> str:
        return self.piece.text[node.start : node.end]

    def atom(self, node: Node) -> str:
        return f"({self.text(node)})" if node.form in (Form.BINARY, Form.PREFIX) else self.text(node)

    def line(self, offset: int) -> int:
        return self.piece.line + self.piece.text.count("\n", 0, offset)

    def margin(self, statement: Statement) -> str:
        """The indentation of the line on which it starts."""
        text = self.piece.text
        line = text[text.rfind("\n", 0, statement.start) + 1 : statement.start]
        return line[: len(line) - len(line.lstrip())]

    def is_index(self, node: Node | None) -> bool:
        if not node or node.form is not Form.APPLIED:
            return False
        if node.token.text != "(":
            return True
        return "(" in self.table.index and (not node.parts[0].name or node.parts[0].name in self.variables)

    def called(self, node: Node | None) -> str:
        """The function's name, if it is a call."""
        is_call = node and node.form is Form.APPLIED and not self.is_index(node)
        return node.parts[0].name if node and is_call else ""

    def is_assignment(self, node: Node | None) -> bool:
        """A named argument is one too."""
        return bool(node and node.operator in self.table.assignments)

    def is_option(self, node: Node | None) -> bool:
        """A named argument."""
        return bool(node and node.operator == "=" and node.parent and node.parent.form is Form.APPLIED)

    def is_calculation(self, node: Node | None) -> bool:
        return bool(node and node.operator and not self.is_assignment(node))

    def is_target(self, node: Node) -> bool:
        """It is assigned to, as a whole or in part."""
        while node.parent and node.parent.parts[0] is node:
            if self.is_assignment(node.parent):
                return True
            node = node.parent
        return False

    def is_operand(self, node: Node) -> bool:
        parent = node.parent
        if not parent:
            return False
        has_ending = parent.form in (Form.POSTFIX, Form.MEMBER) or node.is_head
        return has_ending or parent.form is Form.PREFIX or self.is_calculation(parent)

    # Making edits

    def span(self, start: int, end: int, text: str, sort: Sort, label: str, rarity: int) -> Edit:
        return Edit(self.piece, start, end, text, (self.line(start),), sort, label, rarity)

    def replace(self, node: Node | Token | Statement, text: str, sort: Sort, label: str, rarity: int) -> Edit:
        return self.span(node.start, node.end, text, sort, label, rarity)

    def replace_loosely(self, node: Node, text: str, sort: Sort, label: str, rarity: int) -> Edit:
        """For a text with an operator in it, which its neighbours must not pull apart."""
        return self.replace(node, f"({text})" if self.is_operand(node) else text, sort, label, rarity)

    def replace_by(self, node: Node, part: Node, sort: Sort, label: str, rarity: int) -> Edit:
        text = self.atom(part) if self.is_operand(node) else self.text(part)
        return self.replace(node, text, sort, label, rarity)

    def swap(self, first: Node | Statement, second: Node | Statement, label: str, rarity: int) -> Edit:
        text = self.text(second) + self.piece.text[first.end : second.start] + self.text(first)
        return self.span(first.start, second.end, text, Sort.ORDER, label, rarity)
