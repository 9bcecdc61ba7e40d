"""Edits to calls: a similar function, other arguments, the wrong brackets."""

import ast
import difflib
import itertools
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source, called, is_read
from grader.languages.language import words

_ALIKE = """
    min max, argmin argmax, minimum maximum, max maximum, min minimum, argmax max, argmin min, idxmin idxmax,
    nlargest nsmallest, sum mean, mean median, std var, sum cumsum prod, any all, floor ceil round, int round float,
    log log2 log10 log1p, exp log, sin cos, sqrt square abs, zeros ones, zeros_like ones_like, eye ones,
    dot multiply outer, matmul multiply, inv pinv, rand randn, sort argsort, hstack vstack, arange linspace, tanh tan,
    len sum, count sum size, append extend add, remove pop, index count, find index rfind, list tuple set,
    sorted reversed, sort reverse, lower upper, isupper islower, isalpha isdigit isalnum, startswith endswith,
    strip lstrip rstrip, keys values items, head tail, isna notna, ffill bfill, loc iloc, popleft pop, nunique count,
    union intersection, repeat tile, relu sigmoid tanh, softmax log_softmax, size ndim
"""
"""Within each group, one is often taken for another."""
_GROUPS = [group.split() for group in _ALIKE.split(",")]
_METHODS = {name for kind in (list, str, dict, set) for name in dir(kind) if not name.startswith("_")}
_KNOWN = sorted(_METHODS | {name for group in _GROUPS for name in group} | {"shape", "reshape", "transpose"})
_REDUCTIONS = words(
    "sum mean std var min max argmin argmax norm prod cumsum median any all concatenate stack sort argsort softmax"
)
_TAKE_A_SHAPE = ("zeros", "ones", "empty", "append", "concatenate", "hstack", "vstack")
_PURE_TWINS = {"sort": "sorted({})", "reverse": "list(reversed({}))"}


def call_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Name(name) if is_read(node) and name not in source.variables(source.function(node)):
            for other in _alike(name):
                yield source.replace(node, other, Sort.FUNCTION, f"{name} in place of {other}", 1)
            if name in source.known and called(source.parent(node)) == name:
                for other in source.functions:
                    if other != name:
                        yield source.replace(node, other, Sort.NAME, "another of its own functions", 1)
        case ast.Attribute() if is_read(node):
            yield from _attribute(source, node)
        case ast.Call():
            yield from _arguments(source, node)
            yield from _keywords(source, node)
            yield from _without_call(source, node)
        case ast.Subscript(ast.Attribute(_, name) | ast.Name(name) as function, index) if name in _KNOWN:
            call = f"{source.text(function)}({source.text(index)})"
            yield source.replace(node, call, Sort.SYNTAX, "square brackets for a call", 0)
        case ast.Tuple(items) | ast.List(items) if len(items) <= 4:
            for first, second in itertools.combinations(items, 2):
                yield source.swap(first, second, "two items swapped", 1)


def _alike(name: str) -> list[str]:
    others = [other for group in _GROUPS if name in group for other in group if other != name]
    return list(dict.fromkeys(others))


def _attribute(source: Source, node: ast.Attribute) -> Iterator[Edit]:
    owner = source.piece.text[source.start(node) : source.end(node) - len(node.attr)]
    for other in _alike(node.attr):
        yield source.replace(node, owner + other, Sort.FUNCTION, f"{node.attr} in place of {other}", 1)
    is_own = getattr(node.value, "id", "") == "self"
    if node.attr not in _KNOWN and not is_own:
        for near in difflib.get_close_matches(node.attr.lower(), _KNOWN, 2, 0.75):
            yield source.replace(node, owner + near, Sort.NAME, "a misspelt name", 1)
    if node.attr == "T":
        yield source.replace_by(node, node.value, Sort.SHAPE, "a stray transpose", 0)
    if node.attr in ("size", "length"):
        yield source.replace(node, f"len({source.text(node.value)})", Sort.SHAPE, "another dimension", 1)
    is_called = getattr(source.parent(node), "func", None) is node
    if node.attr in _KNOWN and node.attr not in ("shape", "loc", "iloc") and not is_called:
        yield source.replace(node, f"{source.text(node)}()", Sort.SYNTAX, "a call without its brackets", 0)


def _arguments(source: Source, call: ast.Call) -> Iterator[Edit]:
    name = called(call)
    for first, second in itertools.combinations(call.args[:4], 2):
        yield source.swap(first, second, "two arguments swapped", 1)
    if len(call.args) > 1:
        start, end = source.start(call.args[0]), source.end(call.args[-1])
        yield source.span(call, source.end(call.args[-2]), end, "", Sort.FUNCTION, "a stray argument", 2)
        if name in _TAKE_A_SHAPE:
            together = f"({source.piece.text[start:end]})"
            yield source.span(call, start, end, together, Sort.SYNTAX, "arguments in place of a tuple", 0)
    if isinstance(call.func, ast.Name) and name in source.names_around(call) and len(call.args) == 1:
        item = f"{name}[{source.text(call.args[0])}]"
        yield source.replace(call, item, Sort.SYNTAX, "round brackets for an index", 0)
    if isinstance(call.func, ast.Attribute):
        owner = source.atom(call.func.value)
        given = ", ".join(map(source.text, [*call.args, *call.keywords]))
        for comparison in (">", ">=") if name == "sign" and len(call.args) == 1 else ():
            text = f"{owner}.where({source.atom(call.args[0])} {comparison} 0, 1, -1)"
            yield source.replace(call, text, Sort.FUNCTION, "sign gives 0 at 0", 2)
        if name == "append":
            yield source.replace(call, f"{owner}.insert(0, {given})", Sort.ORDER, "added at the wrong end", 2)
            yield source.replace(call, f"{owner} += ({given},)", Sort.TYPE, "append on a tuple", 1)
            yield source.replace(call, f"{owner} += {given}", Sort.TYPE, "append on text", 2)
        if name == "pop" and not given:
            yield source.replace(call, f"{owner}.pop(0)", Sort.ORDER, "taken from the wrong end", 1)
        if name in _PURE_TWINS:
            pure = _PURE_TWINS[name].format(", ".join(filter(None, [owner, given])))
            is_statement = isinstance(source.parent(call), ast.Expr)
            text = f"{owner} = {pure}" if is_statement else pure
            sort = Sort.COPY if is_statement else Sort.FUNCTION
            yield source.replace(call, text, sort, f"{name} works in place", 1 if is_statement else 0)


def _keywords(source: Source, call: ast.Call) -> Iterator[Edit]:
    name = called(call)
    given = sorted([*call.args, *call.keywords], key=source.start)
    for keyword in call.keywords:
        at = given.index(keyword)
        start = source.end(given[at - 1]) if at else source.start(keyword)
        end = source.start(given[1]) if not at and len(given) > 1 else source.end(keyword)
        yield source.span(call, start, end, "", Sort.FUNCTION, f"a stray {keyword.arg}", 1)
    missing: list[tuple[str, Sort, int]] = []
    if name in _REDUCTIONS and source.has_arrays:
        missing += [("axis=0", Sort.SHAPE, 1), ("axis=1", Sort.SHAPE, 1), ("keepdims=True", Sort.SHAPE, 1)]
    if name in ("std", "var"):
        missing += [("ddof=1", Sort.FACTOR, 1), ("ddof=0", Sort.FACTOR, 1)]
    if name in ("sort", "sorted"):
        missing.append(("reverse=True", Sort.ORDER, 1))
    if name in ("sort", "sorted", "min", "max"):
        missing.append(("key=lambda item: item[1]", Sort.ORDER, 2))
        missing.append(("key=len", Sort.ORDER, 2))
    if name == "sort_values":
        missing.append(("ascending=False", Sort.ORDER, 1))
    if name in ("array", "zeros_like", "ones_like", "empty_like"):
        missing.append(("dtype=float", Sort.TYPE, 1))
    present = {keyword.arg for keyword in call.keywords}
    closing = source.end(call) - 1
    for text, sort, rarity in missing:
        if text.partition("=")[0] not in present:
            added = f", {text}" if given else text
            yield source.span(
                call, closing, closing, added, sort, f"a missing {text.partition('=')[0]}", rarity
            )


def _without_call(source: Source, call: ast.Call) -> Iterator[Edit]:
    name = called(call)
    if isinstance(source.parent(call), ast.Expr):
        return
    label = f"a stray {name}" if name not in source.known else "a stray call"
    if call.args:
        yield source.replace_by(call, call.args[0], Sort.FUNCTION, label, 1)
    if isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") not in (
        "np",
        "math",
        "torch",
    ):
        yield source.replace_by(call, call.func.value, Sort.FUNCTION, label, 1)
        if not call.args and not call.keywords:
            yield source.replace_by(call, call.func, Sort.SYNTAX, "brackets on what is no function", 2)
