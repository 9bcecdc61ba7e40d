"""Edits that make use of something which the code has made, and then forgotten: a helper, some rows, a weight."""

import ast
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import LOOPS, Source, called, is_read

_TOTALS = ("sum", "len", "max", "min", "mean", "norm")
_MIRRORS = {"max": "min", "min": "max", "maximum": "minimum", "minimum": "maximum"}


def omission_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Name | ast.Subscript | ast.Call) and is_read(node):
        yield from _helpers(source, node)
    match node:
        case ast.BinOp(_, ast.Div() | ast.FloorDiv(), divisor) | ast.AugAssign(_, ast.Div(), divisor):
            for name in source.not_numbers(source.names_around(node)):
                yield source.replace(divisor, f"len({name})", Sort.FACTOR, "divided by the wrong count", 1)
        case ast.AugAssign(_, ast.Add() | ast.Sub(), term):
            yield from _weights(source, term)
        case ast.Call():
            yield from _rows(source, node)
            yield from _clamp(source, node)
            yield from _stale_total(source, node)
    if isinstance(node, LOOPS) and source.has_arrays:
        yield from _normalising(source, node)


def _helpers(source: Source, node: ast.expr) -> Iterator[Edit]:
    parent = source.parent(node)
    function = source.function(node)
    for helper in source.helpers:
        if function and helper == function.name:
            continue
        if isinstance(parent, ast.Return | ast.BinOp | ast.Assign | ast.AugAssign) and called(node) != helper:
            yield source.replace(
                node, f"{helper}({source.text(node)})", Sort.FUNCTION, "a helper not called", 2
            )
        if isinstance(node, ast.Call) and len(node.args) == 1 and called(node) != helper:
            argument = node.args[0].left if isinstance(node.args[0], ast.Compare) else node.args[0]
            text = f"{helper}({source.text(argument)})"
            yield source.replace(node, text, Sort.FUNCTION, "another function in place of its own helper", 1)


def _weights(source: Source, term: ast.expr) -> Iterator[Edit]:
    for counter in source.counters(term)[:2]:
        for name in source.not_numbers(source.names_around(term)):
            text = f"{name}[{counter}] * {source.atom(term)}"
            yield source.replace(term, text, Sort.FACTOR, "a missing weight", 3)


def _rows(source: Source, call: ast.Call) -> Iterator[Edit]:
    """All of the data where only some rows were meant, as in `fit(X, y)` for `fit(X[train], y[train])`."""
    whole = [each for each in call.args if getattr(each, "id", "") in source.parameters(call)]
    if not source.has_arrays or not whole:
        return
    label = "all of the rows in place of some"
    for rows in source.not_numbers(source.names_around(call)):
        if rows in source.parameters(call):
            continue
        for argument in whole:
            yield source.replace(argument, f"{source.text(argument)}[{rows}]", Sort.NAME, label, 2)
        if len(whole) > 1:
            arguments = [
                f"{source.text(each)}[{rows}]" if each in whole else source.text(each) for each in call.args
            ]
            start, end = source.start(call.args[0]), source.end(call.args[-1])
            yield source.span(call, start, end, ", ".join(arguments), Sort.NAME, label, 2)


def _clamp(source: Source, call: ast.Call) -> Iterator[Edit]:
    """A value that is kept from one end of its range, and not from the other."""
    name = called(call)
    limits = [each for each in call.args if isinstance(each, ast.Constant | ast.UnaryOp)]
    if name in _MIRRORS and len(call.args) == 2 and len(limits) == 1:
        function = source.text(call.func).removesuffix(name) + _MIRRORS[name]
        limit = source.text(limits[0])
        for other in (limit[1:] if limit.startswith("-") else f"-{limit}", f"1 - {limit}"):
            text = f"{function}({other}, {source.text(call)})"
            yield source.replace(call, text, Sort.BOUND, "a limit at one end only", 2)


def _stale_total(source: Source, call: ast.Call) -> Iterator[Edit]:
    """A total that is worked out again in each round of the loop that changes it."""
    loop = next((each for each in source.ancestors(call) if isinstance(each, LOOPS)), None)
    margin = source.margin(loop) if loop else None
    if not loop or margin is None or called(call) not in _TOTALS or "total_before" in source.piece.text:
        return
    start = source.start(loop)
    between = source.piece.text[start : source.start(call)]
    text = f"total_before = {source.text(call)}\n{margin}{between}total_before"
    label = "a total taken inside the loop that changes it"
    yield source.rewrite(start, source.end(call), text, call.lineno, Sort.BLOCK, label, 1)


def _normalising(source: Source, loop: ast.For | ast.While) -> Iterator[Edit]:
    changed = []
    for node in ast.walk(loop.body[-1]):
        if isinstance(node, ast.Subscript | ast.Name) and not is_read(node):
            changed.append(getattr(getattr(node, "value", node), "id", ""))
    for name in dict.fromkeys(filter(None, changed)):
        yield from source.after(
            loop.body[-1], f"{name} = {name} / {name}.sum()", Sort.FACTOR, "not normalised", 2
        )
