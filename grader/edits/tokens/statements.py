"""Edits to whole statements: a stray one, two swapped, or one on the wrong side of a block's edge."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code, Statement
from grader.edits.tokens.tree import Kind

_LOOPS = ("for", "parfor", "while", "repeat")
_COMPOUND = (*_LOOPS, "if")
_MOST_MOVED = 3


def statement_edits(code: Code) -> Iterator[Edit]:
    for token in code.tokens:
        for other in code.table.like(token.text) if token.kind is Kind.KEYWORD else ():
            yield code.replace(token, other, Sort.STATEMENT, f"{token.text} in place of {other}", 1)
    waiting = [code.statements]
    while waiting:
        statements = waiting.pop()
        yield from _in_block(code, statements)
        for statement in reversed(statements):
            waiting += reversed(statement.blocks)


def _in_block(code: Code, statements: Sequence[Statement]) -> Iterator[Edit]:
    for at, statement in enumerate(statements):
        if statement.keyword != "function" and statement.keyword not in _LOOPS:
            yield code.replace(statement, "", Sort.STATEMENT, "a stray statement", 1)
        if statement.keyword in _COMPOUND and statement.blocks:
            yield from _out_of(code, statement)
            yield from _into(code, statement, statements[at + 1 : at + 1 + _MOST_MOVED])
        if statement.keyword in _LOOPS and statement.blocks:
            yield from _at_the_top(code, statement, statements[max(0, at - _MOST_MOVED) : at])
    for first, second in itertools.pairwise(statements):
        if "function" not in (first.keyword, second.keyword):
            moved = second if first.keyword in _COMPOUND else first
            edit = code.swap(first, second, "two statements swapped", 2)
            yield dataclasses.replace(edit, lines=(code.line(moved.start),))


def _out_of(code: Code, outer: Statement) -> Iterator[Edit]:
    inner = outer.blocks[-1]
    label = "a statement inside a block that it should follow"
    for count in range(1, min(len(inner), _MOST_MOVED) + 1):
        yield _moved(code, inner[-count:], outer.end, outer, label, min(2, count))


def _into(code: Code, outer: Statement, following: Sequence[Statement]) -> Iterator[Edit]:
    inner = outer.blocks[-1]
    label = "a statement after a block that it should be in"
    for count in range(1, len(following) + 1) if inner else ():
        yield _moved(code, following[:count], inner[-1].end, inner[-1], label, min(2, count))


def _at_the_top(code: Code, loop: Statement, earlier: Sequence[Statement]) -> Iterator[Edit]:
    """A variable that starts again in each round and should not, or the other way round."""
    inner = loop.blocks[0]
    for statement in inner[:_MOST_MOVED] if len(inner) > 1 else ():
        label = "a statement inside a loop that it should come before"
        yield _moved(code, [statement], loop.start, loop, label, 1)
    for statement in earlier if inner else ():
        label = "a statement before a loop that it should be in"
        yield _moved(code, [statement], inner[0].start, inner[0], label, 1)


def _moved(
    code: Code, statements: Sequence[Statement], to: int, beside: Statement, label: str, rarity: int
) -> Edit:
    """`to` is the start or the end of the statement that they will be `beside`."""
    text = code.piece.text
    start, end = statements[0].start, statements[-1].end
    new_line = "\n" + code.margin(beside)
    moved = text[start:end].replace("\n" + code.margin(statements[0]), new_line)
    moved = moved + new_line if to == beside.start else new_line + moved
    line = code.line(start)
    # Statements that had their lines to themselves leave no empty line behind.
    before = text[:start].rstrip(" \t")
    if before.endswith("\n") and text[end : end + 1] == "\n":
        start = len(before) - 1
    if to <= start:
        return Edit(code.piece, to, end, moved + text[to:start], (line,), Sort.BLOCK, label, rarity)
    return Edit(code.piece, start, to, text[end:to] + moved, (line,), Sort.BLOCK, label, rarity)
