"""Slips that only MATLAB invites: in indices, ranges, matrices and outputs."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Node, Token

_CONDITIONS = ("if", "elseif", "while")
_WITH_POSITION = ("min", "max", "sort")
_REDUCTIONS = ("sum", "mean", "median", "prod", "min", "max", "any", "all", "std", "var", "norm")
_MOST_OUTPUTS = 5
_MOST_SEEN = 500
_NEARBY = 100
"""In characters: a line or two."""


def special_edits(code: Code, node: Node) -> Iterator[Edit]:
    if code.is_index(node):
        yield from _index(code, node)
    elif node.form is Form.APPLIED:
        yield from _call(code, node)
    elif node.name in code.variables:
        yield from _variable(code, node)
    elif node.form is Form.LIST:
        yield from _matrix(code, node)
    elif node.operator == ":":
        yield from _range(code, node)
    elif node.operator == "=":
        yield from _assignment(code, node)
    elif node.operator in ("==", "~="):
        left, right = map(code.text, node.parts)
        text = f"{'~' if node.operator == '~=' else ''}isequal({left}, {right})"
        yield code.replace(node, text, Sort.FUNCTION, f"{node.operator} in place of isequal", 2)


def _variable(code: Code, node: Node) -> Iterator[Edit]:
    """A whole where a part of it, or an item of another, was meant."""
    if not code.is_calculation(node.parent) and not code.called(node.parent):
        return
    written = [code.text(each) for each in code.nodes[:_MOST_SEEN] if _is_range_of(node.name, each)]
    for part in dict.fromkeys([*written, f"{node.name}(2:end)", f"{node.name}(1:end-1)"]):
        yield code.replace(node, part, Sort.BOUND, "all in place of a part", 1 if part in written else 3)
    nearby = [each for each in code.nodes[:_MOST_SEEN] if abs(each.start - node.start) < _NEARBY]
    items = [code.text(each) for each in nearby if code.is_index(each) and _is_item(code, each)]
    # A group's mean is often taken over the size of the whole.
    is_divisor = node.parent and node.parent.operator in ("/", "./") and node is node.parent.parts[1]
    for item in dict.fromkeys(items):
        yield code.replace(node, item, Sort.NAME, "a variable in place of an item", 1 if is_divisor else 2)


def _is_range_of(name: str, node: Node) -> bool:
    is_of_name = node.form is Form.APPLIED and node.parts[0].name == name
    return is_of_name and any(index.operator == ":" for index in node.parts[1:])


def _is_item(code: Code, index: Node) -> bool:
    return len(index.parts) == 2 and index.parts[1].name in code.counters


def _index(code: Code, node: Node) -> Iterator[Edit]:
    indices = node.parts[1:]
    inside = code.piece.text[node.token.end : node.end - 1]
    if node.token.text == "{":
        yield code.span(node.token.start, node.end, f"({inside})", Sort.TYPE, "{} in place of ()", 1)
        return
    if len(indices) == 1:
        yield code.span(node.token.start, node.end, f"{{{inside}}}", Sort.TYPE, "() in place of {}", 2)
    if len(indices) == 1 and inside != ":":
        yield code.replace(indices[0], f"{inside}, :", Sort.SHAPE, "an item in place of its row", 1)
        yield code.replace(indices[0], f":, {inside}", Sort.SHAPE, "an item in place of its column", 2)
    for index in indices:
        if code.text(index) == ":":
            yield code.replace(index, "2:end", Sort.BOUND, "all in place of a part", 3)
            continue
        if len(indices) > 1:
            yield code.replace(index, ":", Sort.SHAPE, "a part in place of all", 2)
        if index.form in (Form.NAME, Form.NUMBER) and index.name != "end":
            yield code.replace(index, "end", Sort.BOUND, "another index in place of end", 2)
        if index.name == "end":
            yield code.replace(index, "1", Sort.BOUND, "end in place of 1", 1)


def _call(code: Code, node: Node) -> Iterator[Edit]:
    name = code.called(node)
    arguments = node.parts[1:]
    if not arguments:
        return
    first = arguments[0]
    written = code.text(first)
    if name in ("unique", "max", "length", "numel") and len(arguments) == 1:
        # The data need not hold every class or bin that a parameter counts.
        for given in code.parameters[:_MOST_OUTPUTS]:
            text = f"1:{given}" if name == "unique" else given
            if given != written:
                yield code.replace_loosely(node, text, Sort.BOUND, "a size that is taken from the data", 2)
    if name in ("length", "numel"):
        for dimension in (1, 2):
            text = f"size({written}, {dimension})"
            yield code.replace(node, text, Sort.SHAPE, f"{name} in place of size", 1)
    elif name == "size" and len(arguments) == 2:
        yield code.replace(node, f"numel({written})", Sort.SHAPE, "size in place of numel", 1)
    elif name in ("zeros", "ones") and len(arguments) == 1:
        yield code.replace(first, f"1, {written}", Sort.SHAPE, "a square in place of a row", 1)
    elif name in _REDUCTIONS and len(arguments) == 1 and first.name:
        yield code.replace(first, f"{written}(:)", Sort.SHAPE, f"{name} of each column, not of all", 1)
    elif name in ("min", "max", "std", "var") and len(arguments) == 2:
        skipped = "[]" if name in ("min", "max") else "0"
        label = f"the dimension of {name} as its second argument"
        yield code.span(first.end, first.end, f", {skipped}", Sort.SHAPE, label, 0)


def _matrix(code: Code, node: Node) -> Iterator[Edit]:
    if code.is_target(node):
        return
    for before, item in itertools.pairwise(node.parts[:_MOST_OUTPUTS]):
        between = code.piece.text[before.end : item.start]
        if ";" in between:
            yield code.span(before.end, item.start, ", ", Sort.SHAPE, "; in place of ,", 0)
        elif "\n" not in between:
            yield code.span(before.end, item.start, "; ", Sort.SHAPE, ", in place of ;", 0)
    if not node.parts and code.is_assignment(node.parent):
        yield code.replace(node, "0", Sort.CONSTANT, "a wrong starting value", 2)


def _range(code: Code, node: Node) -> Iterator[Edit]:
    first, last = node.parts
    if first.operator == ":":
        start, step = first.parts
        yield code.span(start.end, step.end, "", Sort.BOUND, "a stray step", 1)
        yield code.swap(step, last, "a range's step and end swapped", 1)
    elif not node.parent or node.parent.operator != ":":
        yield code.span(first.end, first.end, ":-1", Sort.BOUND, "a missing step of -1", 1)
        yield code.span(first.end, first.end, ":2", Sort.BOUND, "a missing step of 2", 2)
        backwards = f"{code.text(last)}:-1:{code.text(first)}"
        yield code.replace(node, backwards, Sort.ORDER, "the wrong way round", 2)


def _assignment(code: Code, node: Node) -> Iterator[Edit]:
    target, value = node.parts
    outer = node.parent or node
    if outer.keyword in _CONDITIONS:  # which MATLAB refuses, and Octave runs
        yield code.replace(node.token, "==", Sort.OPERATOR, "= in place of ==", 0)
    elif outer.keyword == "for" and value.operator != ":":
        written = code.text(value)
        yield code.replace(value, f"1:{written}", Sort.BOUND, "a number in place of a range", 0)
        yield code.replace(value, f"1:numel({written})", Sort.BOUND, "items in place of positions", 1)
    elif target.name and code.called(value) in _WITH_POSITION:
        yield code.replace(target, f"[~, {target.name}]", Sort.NAME, "a value in place of its position", 1)
    elif target.form is Form.LIST and len(target.parts) == 2 and code.text(target.parts[0]) == "~":
        yield code.replace_by(target, target.parts[1], Sort.NAME, "a position in place of its value", 1)


def value_swaps(code: Code) -> Iterator[Edit]:
    """Two assignments in a row, each with the other's value."""
    assignments = [
        node for node in code.nodes if node.operator == "=" and not node.parent and not node.keyword
    ]
    for first, second in itertools.pairwise(assignments):
        values = first.parts[1], second.parts[1]
        lines = code.line(first.start), code.line(second.start)
        if lines[1] - lines[0] <= 1 and values[0].form is values[1].form:
            edit = code.swap(*values, "two values swapped", 2)
            yield dataclasses.replace(edit, lines=lines)


def output_edits(code: Code, outputs: Sequence[Token]) -> Iterator[Edit]:
    """To the outputs that a function's first line names."""
    outputs = outputs[:_MOST_OUTPUTS]
    for first, second in itertools.combinations(outputs, 2):
        text = second.text + code.piece.text[first.end : second.start] + first.text
        yield code.span(first.start, second.end, text, Sort.ORDER, "two outputs swapped", 2)
    for output in outputs:
        for other in code.others(output.text):
            if other not in code.parameters:
                yield code.replace(output, other, Sort.NAME, "another variable as the output", 2)
