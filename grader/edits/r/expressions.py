"""Edits to R's own ways of indexing, of making ranges and of testing for a missing value."""

from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Node

_TESTS = {"NA": "is.na", "NULL": "is.null", "NaN": "is.nan"}


def expression_edits(code: Code, node: Node) -> Iterator[Edit]:
    if code.is_index(node) and len(node.parts) > 1:
        yield from _index(code, node)
    elif code.called(node) in code.variables and len(node.parts) > 1:
        inside = code.piece.text[node.token.end : node.end - 1]
        text = f"{code.called(node)}[{inside}]"
        yield code.replace(node, text, Sort.SYNTAX, "round brackets for an index", 0)
    elif node.operator == ":":
        yield from _range(code, node)
    elif node.operator in ("==", "!=") and node.parts[1].name in _TESTS:
        negation = "!" if node.operator == "!=" else ""
        text = f"{negation}{_TESTS[node.parts[1].name]}({code.text(node.parts[0])})"
        yield code.replace(node, text, Sort.FUNCTION, f"a comparison with {node.parts[1].name}", 0)
    elif node.operator == "<-" and node.parts[1].form is not Form.OTHER:
        yield code.replace(node.token, "<<-", Sort.OPERATOR, "<- in place of <<-", 2)
    elif node.operator in ("+", "-", "*", "/") and all(map(_may_be_array, node.parts)):
        # A vector is recycled down a matrix's columns, and not along its rows.
        matrix, vector = map(code.text, node.parts)
        text = f'sweep({matrix}, 2, {vector}, "{node.operator}")'
        yield code.replace(node, text, Sort.SHAPE, "a vector that is recycled down the columns", 2)
    if node.keyword == "in" and node.operator != ":":
        yield from _iterated(code, node)


def _may_be_array(node: Node) -> bool:
    return node.form in (Form.NAME, Form.APPLIED, Form.GROUP, Form.MEMBER)


def _index(code: Code, node: Node) -> Iterator[Edit]:
    whole, *indices = node.parts
    owner = code.text(whole)
    inside = code.piece.text[indices[0].start : indices[-1].end]
    if node.token.text == "[[":
        yield code.replace(node, f"{owner}[{inside}]", Sort.TYPE, "[[ in place of [", 1)
    elif len(indices) == 1:
        yield code.replace(node, f"{owner}[[{inside}]]", Sort.TYPE, "[ in place of [[", 1)
        for text in (f"{owner}[{inside}, ]", f"{owner}[, {inside}]"):
            yield code.replace(node, text, Sort.SHAPE, "a missing comma in an index", 1)
    elif len(indices) == 2 and not code.is_target(node):
        closing = node.end - 1
        yield code.span(closing, closing, ", drop = FALSE", Sort.SHAPE, "a missing drop = FALSE", 1)
    for index in indices:
        if index.form in (Form.NAME, Form.NUMBER, Form.APPLIED) or index.operator == ":":
            yield code.replace(index, f"-{code.atom(index)}", Sort.OPERATOR, "a missing sign", 2)
        if index.name:
            yield code.replace(index, f"1:{index.name}", Sort.BOUND, "an index in place of a range", 2)


def _range(code: Code, node: Node) -> Iterator[Edit]:
    """`1:0` counts down, so a loop that should not run at all runs twice."""
    first, last = map(code.text, node.parts)
    label = "a range that runs backwards when it should be empty"
    if first in ("1", "1L"):
        yield code.replace(node, f"seq_len({last})", Sort.GUARD, label, 1)
    elif first in ("2", "2L"):
        yield code.replace(node, f"seq_len({last})[-1]", Sort.GUARD, label, 1)
    else:
        text = f"seq({first}, length.out = max(0, {last} - {first} + 1))"
        yield code.replace(node, text, Sort.GUARD, label, 2)


def _iterated(code: Code, node: Node) -> Iterator[Edit]:
    text = code.text(node)
    if code.called(node) in ("seq_along", "seq_len"):
        yield code.replace(node, f"{text}[-1]", Sort.BOUND, "the start of a loop", 2)
    else:
        yield code.replace(node, f"seq_len({text})", Sort.BOUND, "a number in place of a range", 1)
        label = "a loop over items in place of positions"
        yield code.replace(node, f"seq_along({text})", Sort.NAME, label, 1)
    yield code.replace(node, f"rev({text})", Sort.ORDER, "a loop in the wrong direction", 2)
