"""Edits to operators, comparisons and brackets."""

import itertools
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Node

_SUMS = ("+", "-")
_LOGICAL = ("&", "&&", "|", "||")
_COMMUTING = ("+", ".*", "==", "!=", "~=", "<", "<=", ">", ">=", "&", "|")
"""To swap the sides of one of these does nothing, or nothing that another operator would not."""
_CONDITIONS = ("if", "elseif", "while")
_LONGEST_CHAIN = 8
_BRACKETS = "brackets in the wrong place"


def operator_edits(code: Code, node: Node) -> Iterator[Edit]:
    written = node.token.text
    if node.form is Form.BINARY:
        for other, rarity in code.table.meant.get(written, {}).items():
            if written != "==" or other not in code.table.assignments or not node.parent:
                yield code.replace(node.token, other, Sort.OPERATOR, f"{written} in place of {other}", rarity)
    if code.is_calculation(node):
        yield from _operands(code, node)
        yield from _into_brackets(code, node)
        if not code.is_calculation(node.parent):
            yield from _new_brackets(code, node)
    elif code.is_assignment(node) and not node.parent and node.parts[1].form in (Form.NAME, Form.APPLIED):
        if not code.called(node.parts[1]):
            yield code.swap(node.parts[0], node.parts[1], "an assignment the wrong way round", 1)
    elif node.form is Form.PREFIX:
        label = "a stray sign" if written in _SUMS else "a stray not"
        yield code.replace(node.token, "", Sort.OPERATOR, label, 0)
    elif node.form is Form.POSTFIX:
        yield code.replace(node.token, "", Sort.SHAPE, "a stray transpose", 0)
    elif node.form is Form.GROUP and code.is_operand(node) and code.is_calculation(node.parts[0]):
        yield code.replace(node, code.text(node.parts[0]), Sort.OPERATOR, _BRACKETS, 1)
    yield from _out_of_brackets(code, node)
    is_tested = node.keyword in _CONDITIONS or (node.parent and node.parent.operator in _LOGICAL)
    if (is_tested or code.called(node).startswith("is")) and node.form in (Form.NAME, Form.APPLIED):
        yield code.replace_loosely(
            node, code.table.negation + code.text(node), Sort.OPERATOR, "a missing not", 1
        )


def _operands(code: Code, node: Node) -> Iterator[Edit]:
    left, right = node.parts
    for kept, dropped in ((left, right), (right, left)):
        is_number = dropped.form is Form.NUMBER
        if kept.form in (Form.NUMBER, Form.OTHER):
            continue
        if node.operator in _SUMS and is_number:
            yield code.replace_by(node, kept, Sort.BOUND, "off by one", 0)
        elif node.operator in _LOGICAL:
            yield code.replace_by(node, kept, Sort.OPERATOR, "a stray condition", 1)
        else:
            label = "a stray term" if node.operator in _SUMS else "a stray factor"
            yield code.replace_by(node, kept, Sort.FACTOR, label, 1 if is_number else 2)
    if node.operator not in _COMMUTING:
        text = code.atom(right) + code.piece.text[left.end : right.start] + code.atom(left)
        yield code.replace(node, text, Sort.ORDER, "the two sides swapped", 1)


def _new_brackets(code: Code, whole: Node) -> Iterator[Edit]:
    """`a + b / c` for `(a + b) / c`: brackets round any run of operands that is not yet taken together."""
    operands = []
    together = set()
    waiting = [whole]
    while waiting:
        node = waiting.pop()
        if code.is_calculation(node):
            together.add((node.start, node.end))
            waiting += reversed(node.parts)
        else:
            operands.append(node)
    for first, last in itertools.combinations(operands[:_LONGEST_CHAIN], 2):
        if (first.start, last.end) not in together:
            text = f"({code.piece.text[first.start : last.end]})"
            yield code.span(first.start, last.end, text, Sort.OPERATOR, _BRACKETS, 1)
    # `a + b / c + d` for `(a + b) / (c + d)`.
    text = code.piece.text
    for before, after in itertools.pairwise(operands[1:-1] if len(operands) <= _LONGEST_CHAIN else ()):
        left, right = text[whole.start : before.end], text[after.start : whole.end]
        both = f"({left}){text[before.end : after.start]}({right})"
        yield code.replace(whole, both, Sort.OPERATOR, _BRACKETS, 1)


def _inside(node: Node) -> Node | None:
    """What a pair of brackets holds, or holds first."""
    if node.form is Form.GROUP:
        return node.parts[0]
    return node.parts[1] if node.form is Form.APPLIED and len(node.parts) > 1 else None


def _into_brackets(code: Code, node: Node) -> Iterator[Edit]:
    """`sum(x) ^ 2` for `sum(x ^ 2)`, and `1 - log(p)` for `log(1 - p)`."""
    left, right = node.parts
    text = code.piece.text
    inner = _inside(right)
    if inner and code.called(right):
        moved = text[right.start : inner.start] + text[node.start : right.start] + code.atom(inner)
        yield code.span(node.start, inner.end, moved, Sort.OPERATOR, _BRACKETS, 1)
    inner = _inside(left)
    if inner:
        for written in dict.fromkeys([code.atom(inner), code.text(inner)]):
            moved = written + text[left.end : node.end] + text[inner.end : left.end]
            yield code.span(inner.start, node.end, moved, Sort.OPERATOR, _BRACKETS, 1)


def _out_of_brackets(code: Code, node: Node) -> Iterator[Edit]:
    """`sqrt(a / b)` for `sqrt(a) / b`."""
    inner = _inside(node)
    if inner and code.is_calculation(inner) and not code.is_target(node):
        text = code.piece.text
        middle = inner.parts[0].end
        moved = text[inner.end : node.end] + text[middle : inner.end]
        yield code.span(middle, node.end, moved, Sort.OPERATOR, _BRACKETS, 1)
