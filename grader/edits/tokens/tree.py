"""Reads the expressions among any tokens. What it does not understand only ends an expression."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.edits.tokens.table import Table


class Kind(enum.Enum):
    NAME = enum.auto()
    NUMBER = enum.auto()
    TEXT = enum.auto()
    FIELD = enum.auto()
    """A member's name with the mark before it, such as `$total`."""
    OPERATOR = enum.auto()
    OPEN = enum.auto()
    CLOSE = enum.auto()
    COMMA = enum.auto()
    """Between arguments, or between items."""
    KEYWORD = enum.auto()
    BREAK = enum.auto()
    """Ends an expression, and is never edited: a statement's end, or a parameter. It may have no text."""


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Form(enum.Enum):
    NAME = enum.auto()
    NUMBER = enum.auto()
    TEXT = enum.auto()
    BINARY = enum.auto()
    PREFIX = enum.auto()
    POSTFIX = enum.auto()
    MEMBER = enum.auto()
    APPLIED = enum.auto()
    """A call or an index. Its first part is what is applied, and the rest are the arguments."""
    GROUP = enum.auto()
    """One expression in round brackets."""
    LIST = enum.auto()
    OTHER = enum.auto()
    """An argument that is empty, or is more than one expression."""


_LEAVES = {Kind.NAME: Form.NAME, Kind.NUMBER: Form.NUMBER, Kind.TEXT: Form.TEXT}


@dataclass(eq=False)
class Node:
    form: Form
    token: Token
    """Its operator, its opening bracket, its field, or all of it."""
    start: int
    end: int
    parts: list[Node] = field(default_factory=list)
    parent: Node | None = field(default=None, repr=False)
    keyword: str = ""
    """For a whole expression, the keyword that introduces it, such as `if`."""

    def __post_init__(self) -> None:
        for part in self.parts:
            part.parent = self

    @property
    def name(self) -> str:
        return self.token.text if self.form is Form.NAME else ""

    @property
    def operator(self) -> str:
        return self.token.text if self.form is Form.BINARY else ""

    @property
    def is_head(self) -> bool:
        """It is what a call or an index applies."""
        return bool(self.parent and self.parent.form is Form.APPLIED and self.parent.parts[0] is self)


def expressions(tokens: Sequence[Token], table: Table) -> list[Node]:
    try:
        return _Reader(tokens, table).run(until=())
    except RecursionError:
        return []


class _Reader:
    def __init__(self, tokens: Sequence[Token], table: Table) -> None:
        self._tokens = tokens
        self._table = table
        self._at = 0
        self._end = Token(Kind.CLOSE, "", tokens[-1].end if tokens else 0)

    def _peek(self) -> Token:
        return self._tokens[self._at] if self._at < len(self._tokens) else self._end

    def _take(self) -> Token:
        token = self._peek()
        self._at += 1
        return token

    def run(self, until: Sequence[Kind]) -> list[Node]:
        found = []
        keyword = ""
        while self._at < len(self._tokens) and self._peek().kind not in until:
            before = self._at
            node = self._expression(0)
            if node:
                node.keyword = keyword
                keyword = ""
                found.append(node)
            elif self._at == before:
                token = self._take()
                if token.kind is Kind.KEYWORD:
                    keyword = token.text
                elif token.text != "(":
                    keyword = ""
        return found

    def _expression(self, above: int) -> Node | None:
        left = self._operand()
        while left and self._peek().kind is Kind.OPERATOR:
            level = self._table.levels.get(self._peek().text, 0)
            if level <= above:
                break
            operator = self._take()
            # Such as `f <- function(x)`, where a keyword stands for the right side.
            right = self._expression(level) or Node(Form.OTHER, operator, operator.end, operator.end)
            left = Node(Form.BINARY, operator, left.start, right.end, [left, right])
        return left

    def _operand(self) -> Node | None:
        token = self._peek()
        if token.kind is Kind.OPERATOR and token.text in self._table.prefixes:
            self._take()
            inner = self._expression(self._table.prefixes[token.text])
            return Node(Form.PREFIX, token, token.start, inner.end, [inner]) if inner else None
        if token.kind in _LEAVES:
            self._take()
            return self._with_endings(Node(_LEAVES[token.kind], token, token.start, token.end))
        if token.kind is Kind.OPEN:
            items, end = self._items()
            form = Form.GROUP if token.text == "(" and len(items) == 1 else Form.LIST
            return self._with_endings(Node(form, token, token.start, end, items))
        return None

    def _with_endings(self, node: Node) -> Node:
        while True:
            token = self._peek()
            if token.kind is Kind.OPEN and token.text in self._table.applying:
                items, end = self._items()
                node = Node(Form.APPLIED, token, node.start, end, [node, *items])
            elif token.kind is Kind.FIELD:
                node = Node(Form.MEMBER, token, node.start, self._take().end, [node])
            elif token.kind is Kind.OPERATOR and token.text in self._table.postfixes:
                node = Node(Form.POSTFIX, token, node.start, self._take().end, [node])
            else:
                return node

    def _items(self) -> tuple[list[Node], int]:
        """Those in the brackets that open here, and where the brackets end."""
        mark = self._take()
        if self._peek().kind is Kind.CLOSE:
            return [], self._take().end
        items = []
        while mark.kind is not Kind.CLOSE:
            first = self._at
            parts = self.run(until=(Kind.COMMA, Kind.CLOSE))
            start = end = self._peek().start
            if self._at > first:
                start, end = self._tokens[first].start, self._tokens[min(self._at, len(self._tokens)) - 1].end
            if len(parts) == 1 and (parts[0].start, parts[0].end) == (start, end):
                items.append(parts[0])
            else:
                items.append(Node(Form.OTHER, mark, start, end, parts))
            mark = self._take()
        return items, mark.end
