"""Edits that add a last step to a value: a transpose, a sign, a square, a factor or a division."""

from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Node

_VALUES = (Form.NAME, Form.APPLIED, Form.MEMBER, Form.BINARY, Form.GROUP, Form.POSTFIX, Form.LIST)


def result_edits(code: Code, node: Node) -> Iterator[Edit]:
    if node.form not in _VALUES or node.is_head or node.keyword or code.called(node) == "return":
        return
    if code.is_assignment(node) or code.is_target(node) or (node.name and node.name not in code.variables):
        return
    parent = node.parent
    is_whole = not parent or code.is_assignment(parent) or code.called(parent) == "return"
    is_inner = code.is_calculation(parent) or bool(code.called(parent))
    if parent and parent.operator == ":":
        return
    for step in code.table.steps:
        if is_whole or (is_inner and step.is_inner):
            text = step.template.format(text=code.text(node), atom=code.atom(node))
            replace = code.replace_loosely if step.is_loose else code.replace
            yield replace(node, text, step.sort, step.label, step.rarity)
    if is_whole and not code.is_option(parent):
        yield from _factors(code, node)
    elif parent and parent.operator in ("+", "-") and node.form is Form.BINARY:
        for name in code.others(""):
            text = f"{code.atom(node)} {code.table.division} {name}"
            yield code.replace(node, text, Sort.FACTOR, "a missing division", 3)


def _factors(code: Code, node: Node) -> Iterator[Edit]:
    """They could make up for a slip on an earlier line, so they are among the last to be tried."""
    atom = code.atom(node)
    division = code.table.division
    yield code.replace(node, f"{atom} / 2", Sort.FACTOR, "a missing half", 2)
    yield code.replace(node, f"2 * {atom}", Sort.FACTOR, "a missing factor of 2", 2)
    lengths = [f"{count}({name})" for name in code.parameters for count in code.table.counts[:2]]
    for divisor in [*code.others(""), *lengths]:
        yield code.replace(node, f"{atom} {division} {divisor}", Sort.FACTOR, "a missing division", 3)
    for name in code.others(""):
        yield code.replace(node, f"{name} * {atom}", Sort.FACTOR, "a missing factor", 3)
    yield code.replace(node, f"{atom} {division} sum({code.text(node)})", Sort.FACTOR, "not normalised", 3)
    if node.parent and node.parent.parts[0].name:
        total = node.parent.parts[0].name
        yield code.replace(
            node, f"{total} + {code.text(node)}", Sort.OPERATOR, "a total that starts again", 2
        )
