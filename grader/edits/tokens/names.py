"""Edits that put one name for another, or an item for its position."""

import difflib
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Kind, Node

_MOST_FIELDS = 8


def name_edits(code: Code, node: Node) -> Iterator[Edit]:
    if node.form is Form.NAME and not (code.is_option(node.parent) and code.is_target(node)):
        if node.name in code.variables:
            yield from _variable(code, node)
        if node.name not in code.variables or code.called(node.parent):
            yield from _other_name(code, node)
    elif node.form is Form.MEMBER:
        fields = dict.fromkeys(token.text for token in code.tokens if token.kind is Kind.FIELD)
        for other in list(fields)[:_MOST_FIELDS]:
            if other != node.token.text:
                yield code.replace(node.token, other, Sort.NAME, "another field", 2)
    elif node.form is Form.NUMBER:
        for name in code.others(""):
            yield code.replace(node, name, Sort.NAME, "a constant in place of a variable", 3)
    elif code.is_index(node):
        yield code.replace_by(node, node.parts[0], Sort.NAME, "a stray index", 2)
        if len(node.parts) == 2 and node.parts[1].name and not code.is_target(node):
            yield code.replace_by(node, node.parts[1], Sort.NAME, "an item in place of its position", 1)


def _variable(code: Code, node: Node) -> Iterator[Edit]:
    if code.called(node.parent) and node.is_head:
        return
    is_index = code.is_index(node.parent) and not node.is_head
    for other in code.others(node.name):
        is_likely = is_index and other in code.counters
        yield code.replace(node, other, Sort.NAME, "another variable", 1 if is_likely else 2)
    if node.is_head or (node.parent and node.parent.form is Form.MEMBER):
        return
    opening, closing = code.table.index
    if node.name in code.counters:
        for whole in code.parameters:
            item = f"{whole}{opening}{node.name}{closing}"
            yield code.replace(node, item, Sort.NAME, "a position in place of its item", 2)
        return
    for counter in code.counters:
        yield code.replace(node, f"{node.name}{opening}{counter}{closing}", Sort.NAME, "a missing index", 2)
    if node.name in code.parameters and not code.is_target(node):
        count = code.table.counts[0]
        yield code.replace(node, f"{count}({node.name})", Sort.NAME, f"a missing {count}", 3)


def _other_name(code: Code, node: Node) -> Iterator[Edit]:
    name = node.name
    similar = code.table.like(name)
    for other in similar:
        yield code.replace(node, other, Sort.FUNCTION, f"{name} in place of {other}", 1)
    if name in code.functions:
        for other in code.functions[:_MOST_FIELDS]:
            if other != name:
                yield code.replace(node, other, Sort.NAME, "another of its own functions", 1)
    elif not similar and name not in code.variables:
        known = [*code.others(name), *code.functions]
        if node.is_head:
            known += [each for group in code.table.groups for each in group]
        spelt = {each.lower(): each for each in known}
        for near in difflib.get_close_matches(name.lower(), spelt, 2, 0.75):
            yield code.replace(node, spelt[near], Sort.NAME, "a misspelt name", 1)
        for other in code.others(name) if not node.is_head else ():
            yield code.replace(node, other, Sort.NAME, "another variable", 2)
