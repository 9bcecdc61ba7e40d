"""Edits to operators, comparisons and brackets."""

import ast
import itertools
import re
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source

_SPELLINGS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.MatMult: "@", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not", ast.And: "and", ast.Or: "or"},
}
_MEANT = {
    "+": {"-": 0, "*": 2},
    "-": {"+": 0, "/": 3},
    "*": {"@": 0, "/": 1, "**": 1, "+": 2},
    "/": {"//": 0, "*": 1, "%": 2},
    "//": {"/": 0, "%": 1},
    "%": {"//": 1},
    "**": {"*": 1},
    "@": {"*": 0},
    "^": {"**": 0},
    "&": {"|": 0, "and": 1},
    "|": {"&": 0, "or": 1},
    "<": {"<=": 0, ">": 0, ">=": 1, "==": 2, "!=": 2},
    "<=": {"<": 0, ">=": 0, ">": 1, "==": 2},
    ">": {">=": 0, "<": 0, "<=": 1, "==": 2, "!=": 2},
    ">=": {">": 0, "<=": 0, "<": 1, "==": 2},
    "==": {"!=": 0, "<=": 1, ">=": 1, "<": 2, ">": 2, "in": 2},
    "!=": {"==": 0, "<": 1, ">": 1, "not in": 2},
    "in": {"not in": 0, "==": 1},
    "not in": {"in": 0, "!=": 1},
    "is": {"==": 0, "is not": 0},
    "is not": {"!=": 0, "is": 0},
    "and": {"or": 0},
    "or": {"and": 0},
}
"""For each operator, those that may have been meant, with their rarity."""
_NOT_COMMUTING = (ast.Sub, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult)


def operator_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp():
            yield from _others(source, node.left, node.op, node.right)
            yield from _operands(source, node)
            yield from _brackets(source, node)
        case ast.Compare(left, operators, rights):
            for before, operator, after in zip([left, *rights], operators, rights, strict=False):
                yield from _others(source, before, operator, after)
            if isinstance(operators[0], ast.In | ast.NotIn):
                yield source.swap(left, rights[0], "the two sides swapped", 2)
        case ast.BoolOp(operator, values):
            for before, after in itertools.pairwise(values):
                yield from _others(source, before, operator, after)
                yield from _one_side(source, before, after)
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            label = "a stray not" if isinstance(node.op, ast.Not) else "a stray sign"
            yield source.replace_by(node, operand, Sort.OPERATOR, label, 0)
        case ast.AugAssign(target, operator, value):
            yield from _others(source, target, operator, value, "=")
            written = _SPELLINGS.get(type(operator), "")
            yield from _between(source, target, value, f"{written}=", {"=": 1})
            fresh = f"{source.text(target)} = {source.text(target)} {written} {source.atom(value)}"
            yield source.replace(node, fresh, Sort.COPY, "a change in place", 2)
        case ast.Assign([target], value):
            yield from _between(source, target, value, "=", {"+=": 1, "*=": 2, "-=": 2})


def _others(
    source: Source, left: ast.AST, operator: ast.AST, right: ast.AST, end: str = ""
) -> Iterator[Edit]:
    written = _SPELLINGS.get(type(operator), "")
    meant = {}
    for other, rarity in _MEANT.get(written, {}).items():
        if other != "@" or source.has_arrays:
            meant[other + end] = rarity
    yield from _between(source, left, right, written + end, meant)


def _between(
    source: Source, left: ast.AST, right: ast.AST, written: str, meant: dict[str, int]
) -> Iterator[Edit]:
    pattern = re.compile(r"\s+".join(map(re.escape, written.split())))
    found = pattern.search(source.piece.text, source.end(left), source.start(right))
    for other, rarity in meant.items() if found and written else ():
        assert found
        text = f" {other} " if other[0].isalpha() and not written[0].isalpha() else other
        label = f"{written} in place of {other}"
        yield source.span(left, found.start(), found.end(), text, Sort.OPERATOR, label, rarity)


def _operands(source: Source, node: ast.BinOp) -> Iterator[Edit]:
    is_sum = isinstance(node.op, ast.Add | ast.Sub)
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        is_number = isinstance(dropped, ast.Constant)
        if is_sum and is_number:
            yield source.replace_by(node, kept, Sort.BOUND, "off by one", 0)
        elif not isinstance(kept, ast.Constant):
            label = "a stray term" if is_sum else "a stray factor"
            yield source.replace_by(node, kept, Sort.FACTOR, label, 1 if is_number else 2)
    if isinstance(node.op, (*_NOT_COMMUTING, ast.Add)):
        text = f"{source.atom(node.right)} {_SPELLINGS[type(node.op)]} {source.atom(node.left)}"
        rarity = 2 if isinstance(node.op, ast.Add) else 1
        yield source.replace(node, text, Sort.ORDER, "the two sides swapped", rarity)


def _brackets(source: Source, node: ast.BinOp) -> Iterator[Edit]:
    """`a + b / c` for `(a + b) / c`, and the other way round."""
    outer = _SPELLINGS.get(type(node.op))
    label = "brackets in the wrong place"
    if isinstance(node.left, ast.BinOp) and outer and (inner := _SPELLINGS.get(type(node.left.op))):
        first, second, third = map(source.atom, (node.left.left, node.left.right, node.right))
        yield source.replace_loosely(
            node, f"{first} {inner} ({second} {outer} {third})", Sort.OPERATOR, label, 1
        )
    if isinstance(node.right, ast.BinOp) and outer and (inner := _SPELLINGS.get(type(node.right.op))):
        first, second, third = map(source.atom, (node.left, node.right.left, node.right.right))
        yield source.replace_loosely(
            node, f"({first} {outer} {second}) {inner} {third}", Sort.OPERATOR, label, 1
        )
    # The same with a function's brackets: `sum(x) ** 2` for `sum(x ** 2)`.
    if isinstance(node.left, ast.Call) and node.left.args and outer:
        argument = node.left.args[0]
        before = source.piece.text[source.start(node.left) : source.start(argument)]
        after = source.piece.text[source.end(argument) : source.end(node.left)]
        inside = f"{source.atom(argument)} {outer} {source.atom(node.right)}"
        yield source.replace(node, before + inside + after, Sort.OPERATOR, label, 1)
    call = source.parent(node)
    if isinstance(call, ast.Call) and call.args[:1] == [node] and outer:
        before = source.piece.text[source.start(call) : source.start(node)]
        after = source.piece.text[source.end(node) : source.end(call)]
        outside = f"{before}{source.text(node.left)}{after} {outer} {source.atom(node.right)}"
        yield source.replace_loosely(call, outside, Sort.OPERATOR, label, 1)


def _one_side(source: Source, before: ast.expr, after: ast.expr) -> Iterator[Edit]:
    """Leaves one of two conditions out, or swaps them, since the first may have to guard the second."""
    whole = source.parent(before)
    word = f" {_SPELLINGS[type(whole.op)]} "
    arrangements = []
    for dropped in (before, after) if before is whole.values[0] else (after,):
        arrangements.append(([each for each in whole.values if each is not dropped], "a stray condition"))
    swapped = [{before: after, after: before}.get(each, each) for each in whole.values]
    arrangements.append((swapped, "two conditions swapped"))
    for values, label in arrangements:
        parts = [source.atom(each) if isinstance(each, ast.BoolOp) else source.text(each) for each in values]
        yield source.replace(whole, word.join(parts), Sort.OPERATOR, label, 1)
