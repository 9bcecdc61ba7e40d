"""Edits to calls, indices and lists: their items swapped, one too many or too few, or the call itself."""

import itertools
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Form, Node

_MOST_ITEMS = 5


def call_edits(code: Code, node: Node) -> Iterator[Edit]:
    if node.form is Form.LIST:
        yield from _items(code, node.parts, "two items swapped", "a stray item")
    elif code.is_index(node):
        yield from _items(code, node.parts[1:], "two indices swapped", "a stray index")
    elif node.form is Form.APPLIED:
        yield from _items(code, node.parts[1:], "two arguments swapped", "a stray argument")
        yield from _call(code, node)


def _items(code: Code, items: list[Node], swapped: str, stray: str) -> Iterator[Edit]:
    items = items[:_MOST_ITEMS]
    for first, second in itertools.combinations(items, 2):
        if code.is_option(first) and code.is_option(second):
            yield code.swap(first.parts[1], second.parts[1], swapped, 1)
        elif not code.is_option(first) and not code.is_option(second):
            yield code.swap(first, second, swapped, 1)
    for before, item in itertools.pairwise(items):
        rarity = 1 if code.is_option(item) else 2
        yield code.span(before.end, item.end, "", Sort.FUNCTION, stray, rarity)


def _call(code: Code, call: Node) -> Iterator[Edit]:
    name = code.called(call)
    arguments = call.parts[1:]
    if not arguments:
        return
    if not code.is_option(arguments[0]) and name != "return":
        label = f"a stray {name}" if code.table.like(name) else "a stray call"
        yield code.replace_by(call, arguments[0], Sort.FUNCTION, label, 1)
    given = {argument.parts[0].name for argument in arguments if code.is_option(argument)}
    for option in code.table.options.get(name, ()):
        if option.partition(" =")[0] in given:
            continue
        label = f"{name} without {option.format('n')}"
        for text in [option.format(each) for each in code.others("")] if "{}" in option else [option]:
            yield code.span(arguments[-1].end, call.end, f", {text})", Sort.SHAPE, label, 1)
