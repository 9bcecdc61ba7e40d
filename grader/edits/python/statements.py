"""Edits to whole statements: a stray one, a missing `return` or guard, the wrong keyword."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import FUNCTIONS, LOOPS, Source, called, is_docstring

_PLAIN_ANSWERS = ("0", "[]", "False", "True", "None", "()", '""', "-1", "1", "{}")
_STARTS = ("0", "-1", "[]", "False", "True", "None")
_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "pop", "shuffle")
_STRAY = (
    ast.Expr,
    ast.Assign,
    ast.AugAssign,
    ast.Return,
    ast.Break,
    ast.Continue,
    ast.Delete,
    ast.Raise,
    ast.Assert,
)


def statement_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, _STRAY) or (
        isinstance(node, ast.If) and not node.orelse and not _is_elif(source, node)
    ):
        yield source.replace(node, "pass", Sort.STATEMENT, "a stray statement", 1)
    match node:
        case ast.Expr(value):
            yield from _lost_value(source, node, value)
        case ast.Assign(_, ast.Call(ast.Attribute(_, name)) as call) if name in _IN_PLACE:
            yield source.replace_by(node, call, Sort.STATEMENT, f"{name} works in place", 0)
        case ast.Return():
            yield from _returned(source, node)
        case ast.Break() | ast.Continue() | ast.Pass() if _in_loop(source, node):
            written = source.text(node)
            for other in ("break", "continue"):
                if other != written:
                    yield source.replace(node, other, Sort.STATEMENT, f"{written} in place of {other}", 1)
        case ast.If():
            yield from _branch(source, node)
        case ast.While():
            yield from _while(source, node)
    if isinstance(node, FUNCTIONS) and source.margin(node.body[0]) is not None:
        yield from _missing_return(source, node)
        yield from _missing_start(source, node)
        for first, second in itertools.pairwise(each for each in node.args.args if each.arg != "self"):
            yield source.swap(first, second, "two parameters swapped", 2)


def _is_elif(source: Source, node: ast.If) -> bool:
    return source.text(node).startswith("elif")


def _in_loop(source: Source, node: ast.AST) -> bool:
    return any(isinstance(each, LOOPS) for each in source.ancestors(node))


def _lost_value(source: Source, node: ast.stmt, value: ast.expr) -> Iterator[Edit]:
    text = source.text(value)
    if called(value) == "print":
        assert isinstance(value, ast.Call)
        for printed in value.args if source.function(node) else []:
            yield source.replace(
                node, f"return {source.text(printed)}", Sort.RETURN, "print in place of return", 0
            )
        return
    if source.function(node):
        yield source.replace(node, f"return {text}", Sort.RETURN, "a missing return", 1)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]):
            assignment = f"{source.text(left)} = {source.text(right)}"
            yield source.replace(node, assignment, Sort.OPERATOR, "== in place of =", 0)
        case _:
            names = [each.id for each in ast.walk(value) if isinstance(each, ast.Name)]
            for name in dict.fromkeys(each for each in names if each in source.names_around(node)):
                yield source.replace(node, f"{name} = {text}", Sort.STATEMENT, "a result that is not kept", 1)


def _returned(source: Source, node: ast.Return) -> Iterator[Edit]:
    value = node.value
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute) and called(value) in _IN_PLACE:
        margin = source.margin(node)
        separator = "; " if margin is None else f"\n{margin}"
        text = f"{source.text(value)}{separator}return {source.text(value.func.value)}"
        yield source.replace(node, text, Sort.RETURN, f"{called(value)} works in place", 0)
    if _in_loop(source, node):
        yield source.replace(node, "break", Sort.STATEMENT, "return in place of break", 2)
    if isinstance(value, ast.Compare | ast.Call):
        yield source.replace(node, f"return not {source.atom(value)}", Sort.OPERATOR, "a missing not", 2)
    # Only a plain value gives way to another. To replace a calculation would be to write the answer.
    if value is None or _is_plain(value):
        for answer in _answers(source, node):
            if value is None or answer != source.text(value):
                yield source.replace(node, f"return {answer}", Sort.RETURN, "the wrong value returned", 2)


def _is_plain(value: ast.expr) -> bool:
    if isinstance(value, ast.BinOp):
        return isinstance(value.left, ast.Name) and isinstance(value.right, ast.Constant)
    return isinstance(value, ast.Name | ast.Constant | ast.UnaryOp | ast.List | ast.Tuple)


def _answers(source: Source, node: ast.AST) -> list[str]:
    """The latest variables first, since a result is mostly made last."""
    variables = source.variables(node) if isinstance(node, FUNCTIONS) else source.names_around(node)
    lengths = [f"len({name})" for name in source.parameters(node)]
    return [*reversed(variables[:20]), *lengths, *_PLAIN_ANSWERS]


def _branch(source: Source, node: ast.If) -> Iterator[Edit]:
    start = source.start(node)
    if _is_elif(source, node):
        yield source.rewrite(start, start + 4, "if", node.lineno, Sort.STATEMENT, "elif in place of if", 1)
        if not node.orelse:
            end = source.end(node.test)
            yield source.rewrite(start, end, "else", node.lineno, Sort.STATEMENT, "elif in place of else", 2)
    else:
        yield source.rewrite(start, start + 2, "elif", node.lineno, Sort.STATEMENT, "if in place of elif", 1)
        if not node.orelse:
            yield source.span(node, start, start + 2, "while", Sort.STATEMENT, "if in place of while", 1)
    if _in_loop(source, node):
        for block in filter(None, (node.body, node.orelse)):
            if isinstance(block[-1], ast.Expr | ast.Assign | ast.AugAssign | ast.Delete):
                for word in ("break", "continue"):
                    yield from source.after(block[-1], word, Sort.STATEMENT, f"a missing {word}", 1)


def _while(source: Source, node: ast.While) -> Iterator[Edit]:
    start = source.start(node)
    yield source.span(node, start, start + 5, "if", Sort.STATEMENT, "while in place of if", 2)
    counters = [each.id for each in ast.walk(node.test) if isinstance(each, ast.Name)]
    for name in dict.fromkeys(each for each in counters if each in source.names_around(node)):
        for step in ("+= 1", "-= 1"):
            yield from source.after(
                node.body[-1], f"{name} {step}", Sort.STATEMENT, "a counter that stands still", 1
            )


def _missing_return(source: Source, function: Any) -> Iterator[Edit]:
    last = function.body[-1]
    if not isinstance(last, ast.Return | ast.Raise):
        is_method = len(function.args.args) > len(source.parameters(function))
        for answer in [*(["self"] if is_method else []), *_answers(source, function)]:
            yield from source.after(last, f"return {answer}", Sort.RETURN, "a missing return", 1)


def _missing_start(source: Source, function: Any) -> Iterator[Edit]:
    """What belongs at the top of a function: a guard, a copy of an argument, or a variable's first value."""
    first = next((each for each in function.body if not is_docstring(each)), function.body[0])
    margin = source.margin(first)
    start = source.line_start(first.lineno)

    def added(text: str, sort: Sort, label: str, rarity: int) -> Edit:
        return source.rewrite(start, start, f"{margin}{text}\n", first.lineno, sort, label, rarity)

    parameters = source.parameters(function)
    for name in source.not_numbers(parameters):
        for answer in (name, *_PLAIN_ANSWERS):
            yield added(f"if len({name}) == 0: return {answer}", Sort.GUARD, "no guard for an empty input", 3)
        yield added(f"{name} = {name}.copy()", Sort.COPY, "a missing copy", 2)
        yield added(f"{name} = list({name})", Sort.TYPE, "a missing list", 3)
    for name in source.not_collections(parameters):
        for answer in ("0", "[]", "1"):
            yield added(f"if {name} == 0: return {answer}", Sort.GUARD, "no guard for 0", 3)
    set_plainly = [each.targets[0] for each in function.body if isinstance(each, ast.Assign)]
    sure = {*parameters, *(getattr(target, "id", "") for target in set_plainly)}
    for name in source.variables(function)[:20]:
        for value in _STARTS if name not in sure else ():
            yield added(f"{name} = {value}", Sort.GUARD, "a variable that may never be set", 3)
