"""Edits that move a statement into or out of a block, or past its neighbour."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import FUNCTIONS, LOOPS, Source, is_docstring

_COMPOUND = (*LOOPS, ast.If, ast.With)
_MOST_MOVED = 4
_ELSE = re.compile(r"^([ \t]*)else\s*:", re.MULTILINE)


def block_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    for field in ("body", "orelse"):
        block = getattr(node, field, None)
        if not isinstance(block, list) or not block or isinstance(node, ast.ClassDef):
            continue
        if any(source.margin(statement) is None for statement in block):
            continue
        for at, statement in enumerate(block):
            if isinstance(statement, _COMPOUND):
                yield from _out_of(source, statement)
                yield from _into(source, statement, block[at + 1 :])
            if at and not is_docstring(block[at - 1]):
                yield from _past(source, block[at - 1], statement)


def _last_blocks(statement: Any) -> Iterator[list[ast.stmt]]:
    """The blocks that end where it ends, from the outermost in."""
    while isinstance(statement, _COMPOUND):
        block = getattr(statement, "orelse", None) or statement.body
        is_elif = isinstance(block[0], ast.If) and block[0].col_offset == statement.col_offset
        if not is_elif:
            yield block
        statement = block[-1]


def _lines(source: Source, first: ast.stmt, last: ast.stmt) -> tuple[int, int]:
    return source.line_start(first.lineno), source.line_end(last.end_lineno or last.lineno)


def _shifted(text: str, old: str, new: str) -> str:
    return "\n".join(new + line[len(old) :] if line.startswith(old) else line for line in text.split("\n"))


def _out_of(source: Source, outer: Any) -> Iterator[Edit]:
    margin = source.margin(outer) or ""
    for depth, block in enumerate(_last_blocks(outer)):
        inner = source.margin(block[0])
        if inner is None:
            return
        label = "a statement inside a block that it should follow"
        for at in range(len(block) - 1, max(-1, len(block) - 1 - _MOST_MOVED), -1):
            start, end = _lines(source, block[at], block[-1])
            moved = _shifted(source.piece.text[start:end], inner, margin)
            text = moved if at else f"{inner}pass\n{moved}"
            rarity = min(2, len(block) - 1 - at + depth // 2)
            yield source.rewrite(start, end, text, block[at].lineno, Sort.BLOCK, label, rarity)
    if isinstance(outer, LOOPS) and len(outer.body) > 1 and (inner := source.margin(outer.body[0])):
        first = outer.body[0]
        start, end = _lines(source, first, first)
        header = source.piece.text[source.line_start(outer.lineno) : start].rstrip("\n")
        text = f"{_shifted(source.piece.text[start:end], inner, margin)}\n{header}"
        label = "a statement inside a loop that it should come before"
        yield source.rewrite(source.line_start(outer.lineno), end, text, first.lineno, Sort.BLOCK, label, 1)
    if isinstance(outer, ast.If) and outer.orelse:
        yield from _else_of_another(source, outer)


def _else_of_another(source: Source, branch: ast.If) -> Iterator[Edit]:
    """An `else` that belongs to the `if` further out, or to one further in."""
    found = _ELSE.search(source.piece.text, source.end(branch.body[-1]), source.start(branch.orelse[0]))
    if not found:
        return
    end = source.line_end(branch.end_lineno or branch.lineno)
    line = source.piece.line + source.piece.text.count("\n", 0, found.start())
    for other in (source.parent(branch), branch.body[-1]):
        margin = source.margin(other) if isinstance(other, ast.If) and not other.orelse else None
        if margin is not None:
            text = _shifted(source.piece.text[found.start() : end], found[1], margin)
            yield source.rewrite(found.start(), end, text, line, Sort.BLOCK, "an else on the wrong if", 1)


def _into(source: Source, outer: Any, following: list[ast.stmt]) -> Iterator[Edit]:
    margin = source.margin(outer) or ""
    for depth, block in enumerate(_last_blocks(outer)):
        inner = source.margin(block[0])
        for count in range(1, min(len(following), _MOST_MOVED) + 1) if inner is not None else ():
            assert inner is not None
            start, end = _lines(source, following[0], following[count - 1])
            text = _shifted(source.piece.text[start:end], margin, inner)
            label = "a statement after a block that it should be in"
            yield source.rewrite(
                start, end, text, following[0].lineno, Sort.BLOCK, label, min(2, depth + count)
            )


def _past(source: Source, first: ast.stmt, second: Any) -> Iterator[Edit]:
    if isinstance(first, (*FUNCTIONS, ast.Import, ast.ImportFrom)):
        return
    start, middle = _lines(source, first, first)
    second_start, end = _lines(source, second, second)
    one, other = source.piece.text[start:middle], source.piece.text[second_start:end]
    swapped = other + source.piece.text[middle:second_start] + one
    if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
        targets = f"{source.text(first.targets[0])}, {source.text(second.targets[0])}"
        together = f"{targets} = {source.text(first.value)}, {source.text(second.value)}"
        label = "two assignments that should be made at once"
        yield source.rewrite(
            source.start(first), source.end(second), together, first.lineno, Sort.ORDER, label, 2
        )
    if not isinstance(second, ast.Return):
        moved = second if isinstance(first, _COMPOUND) else first
        yield source.rewrite(start, end, swapped, moved.lineno, Sort.ORDER, "two statements swapped", 2)


def resets(source: Source, node: ast.AST) -> Iterator[Edit]:
    """A variable that is set before a loop, and should start again in each round."""
    block = getattr(node, "body", None)
    for at, loop in enumerate(block if isinstance(block, list) else []):
        inner = source.margin(loop.body[0]) if isinstance(loop, LOOPS) else None
        for earlier in block[max(0, at - _MOST_MOVED) : at] if inner else []:  # type: ignore[index]
            margin = source.margin(earlier)
            if isinstance(earlier, ast.Assign) and margin is not None and inner:
                start, after = _lines(source, earlier, earlier)
                end = source.line_start(loop.body[0].lineno)
                moved = _shifted(source.piece.text[start:after], margin, inner)
                text = f"{source.piece.text[after + 1 : end]}{moved}\n"
                label = "a statement before a loop that it should be in"
                yield source.rewrite(start, end, text, earlier.lineno, Sort.BLOCK, label, 1)
