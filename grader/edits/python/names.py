"""Edits that put one name for another, or an item for its position."""

import ast
import builtins
import difflib
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source, called, is_read

_BUILT_IN = [name for name in dir(builtins) if name.islower() and not name.startswith("_")]
_WORDS = [*_BUILT_IN, "True", "False", "None"]


def name_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Name(name) if _is_unknown(source, node):
            yield from _misspelt(source, node)
            yield from _other_variables(source, node, 1)
        case ast.Name(name) if name in source.variables(source.function(node)):
            yield from _other_variables(source, node, 2)
            if is_read(node):
                yield from _item_or_position(source, node)
        case ast.Attribute(ast.Name("self"), name):
            for other in source.attributes:
                if other != name:
                    yield source.replace(node, f"self.{other}", Sort.NAME, "another attribute", 2)
            if name in source.parameters(node) and is_read(node):
                yield source.replace(node, name, Sort.NAME, "a stray self", 2)
        case ast.Subscript(owner, index) if is_read(node):
            yield source.replace_by(node, owner, Sort.NAME, "a stray index", 2)
            yield from _of_an_item(source, node)
            if isinstance(index, ast.Tuple) and index.elts:
                yield source.replace(index, source.text(index.elts[0]), Sort.SHAPE, "a stray index", 1)
            elif source.has_arrays:
                for other in (f"{source.text(index)}, 0", f":, {source.text(index)}"):
                    yield source.replace(index, other, Sort.SHAPE, "a missing index", 2)
            if not isinstance(index, ast.Slice | ast.Tuple | ast.Constant):
                yield source.replace_by(node, index, Sort.NAME, "an item in place of its position", 1)
                yield source.replace(
                    index, f":{source.text(index)}", Sort.BOUND, "an index in place of a slice", 2
                )
        case ast.Call(ast.Name("len"), [argument]):
            for other in (f"len({source.atom(argument)}[0])", f"{source.atom(argument)}.size"):
                yield source.replace(node, other, Sort.SHAPE, "another dimension", 2)
        case ast.Constant(int()) | ast.Constant(None) if not isinstance(source.parent(node), ast.Expr):
            names = source.names_around(node)
            for name in names if node.value is None else source.not_collections(names):
                yield source.replace(node, name, Sort.NAME, "a constant in place of a variable", 3)
        case ast.AugAssign(ast.Subscript(owner, key) as target, ast.Add(), value):
            counted = f"{source.text(owner)}.get({source.text(key)}, 0) + {source.atom(value)}"
            text = f"{source.text(target)} = {counted}"
            yield source.replace(node, text, Sort.GUARD, "a key that may be absent", 2)
        case ast.For() | ast.comprehension():
            yield from _iterated(source, node)
    if isinstance(node, ast.Name) and is_read(node) and node.id in source.attributes:
        yield source.replace(node, f"self.{node.id}", Sort.NAME, "a missing self", 1)


def _is_unknown(source: Source, node: ast.Name) -> bool:
    is_set = node.id in source.variables(source.function(node)) or node.id in source.known
    return not is_set and not hasattr(builtins, node.id) and node.id not in ("self", "cls")


def _misspelt(source: Source, node: ast.Name) -> Iterator[Edit]:
    spelt = {name.lower(): name for name in [*_WORDS, *source.known, *source.names_around(node)]}
    for near in difflib.get_close_matches(node.id.lower(), spelt, 3, 0.6):
        yield source.replace(node, spelt[near], Sort.NAME, "a misspelt name", 0)
    for module in ("np", "math"):
        if module in source.known:
            yield source.replace(node, f"{module}.{node.id}", Sort.NAME, "a missing module", 0)
    call = source.parent(node)
    if isinstance(call, ast.Call) and call.func is node and call.args:
        rest = ", ".join(map(source.text, [*call.args[1:], *call.keywords]))
        method = f"{source.atom(call.args[0])}.{node.id}({rest})"
        yield source.replace(call, method, Sort.FUNCTION, "a method called as a function", 0)


def _other_variables(source: Source, node: ast.Name, rarity: int) -> Iterator[Edit]:
    counters = source.counters(node)
    others = source.names_around(node)
    if node.id in source.numbers:
        others = source.not_collections(others)
    elif node.id in source.collections:
        others = source.not_numbers(others)
    for other in others:
        if other != node.id:
            are_counters = node.id in counters and other in counters
            yield source.replace(node, other, Sort.NAME, "another variable", 1 if are_counters else rarity)


def _of_an_item(source: Source, node: ast.Subscript) -> Iterator[Edit]:
    if isinstance(node.slice, ast.Slice | ast.Tuple):
        return
    if not source.has_arrays and not isinstance(source.parent(node), ast.Subscript):
        for index in ("0", "1"):
            yield source.replace(node, f"{source.text(node)}[{index}]", Sort.NAME, "a missing index", 2)
    if "{" in source.piece.text or "dict" in source.piece.text:
        text = f"{source.atom(node.value)}.get({source.text(node.slice)}, 0)"
        yield source.replace(node, text, Sort.GUARD, "a key that may be absent", 2)


def _item_or_position(source: Source, node: ast.Name) -> Iterator[Edit]:
    parent = source.parent(node)
    is_owner = isinstance(parent, ast.Subscript | ast.Attribute) and parent.value is node
    is_compared = isinstance(parent, ast.Compare)
    is_whole = not is_owner and not source.is_number(node)
    if is_whole:
        for index in ("0", "1", "-1"):
            yield source.replace(
                node, f"{node.id}[{index}]", Sort.NAME, "a missing index", 2 if is_compared else 3
            )
    if is_whole and called(parent) != "len":
        rarity = 1 if called(parent) == "range" else 2 if is_compared else 3
        yield source.replace(node, f"len({node.id})", Sort.NAME, "a missing len", rarity)
    counters = source.counters(node)
    if node.id in source.parameters(node):
        for counter in [] if source.is_number(node) else counters:
            yield source.replace(node, f"{node.id}[{counter}]", Sort.NAME, "a missing index", 2)
    elif node.id in counters or isinstance(parent, ast.Compare | ast.Return | ast.Call | ast.Assign):
        rarity = 1 if node.id in counters else 3
        for whole in source.not_numbers(source.parameters(node)):
            yield source.replace(
                node, f"{whole}[{node.id}]", Sort.NAME, "a position in place of its item", rarity
            )
            position = f"{whole}.index({node.id})"
            yield source.replace(node, position, Sort.NAME, "an item in place of its position", rarity + 1)


def _iterated(source: Source, loop: ast.For | ast.comprehension) -> Iterator[Edit]:
    whole = loop.iter
    text = source.text(whole)
    match whole:
        case ast.Call(ast.Name("range"), [*_, ast.Call(ast.Name("len"), [items])]):
            yield source.replace_by(whole, items, Sort.NAME, "a loop over positions in place of items", 1)
        case ast.Call(ast.Name("range" | "enumerate" | "zip")):
            pass
        case _ if isinstance(loop.target, ast.Tuple):
            yield source.replace(whole, f"enumerate({text})", Sort.FUNCTION, "a missing enumerate", 1)
            yield source.replace(whole, f"{source.atom(whole)}.items()", Sort.FUNCTION, "a missing items", 1)
        case _:
            yield source.replace(whole, f"range({text})", Sort.FUNCTION, "a missing range", 1)
            positions = f"range(len({text}))"
            yield source.replace(whole, positions, Sort.NAME, "a loop over items in place of positions", 1)
    if isinstance(whole, ast.Name | ast.Attribute):
        yield source.replace(whole, f"list({text})", Sort.COPY, "a loop over a list that it changes", 1)
        yield source.replace(whole, f"{text}[1:]", Sort.BOUND, "the start of a loop", 2)
    yield source.replace(whole, f"reversed({text})", Sort.ORDER, "a loop in the wrong direction", 2)
