"""Edits to constants, and to the bounds of indices, slices and ranges."""

import ast
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source, called, is_read

_WORDS = {"true": "True", "false": "False", "none": "None"}
_MOST_TEXTS = 6


def constant_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool(truth)):
            yield source.replace(node, str(not truth), Sort.CONSTANT, f"{truth} in place of {not truth}", 0)
        case ast.Constant(int(number)):
            yield from _whole_number(source, node, number)
        case ast.Constant(float(number)):
            yield from _fraction(source, node, number)
        case ast.Constant(str(text)) if not isinstance(source.parent(node), ast.JoinedStr):
            yield from _text(source, node, text)
        case ast.List([]) | ast.Tuple([]) | ast.Dict([]):
            for empty in ("[]", "()", "set()", "0"):
                if empty != source.text(node):
                    yield source.replace(node, empty, Sort.TYPE, f"another start in place of {empty}", 1)
            for name in source.names_around(node) if isinstance(source.parent(node), ast.Assign) else []:
                for start in (f"[{name}]", f"{name}[:1]"):
                    yield source.replace(node, start, Sort.CONSTANT, "a wrong starting value", 3)
        case ast.Slice():
            yield from _slice(source, node)
        case ast.Call(ast.Name("range" | "xrange"), arguments):
            yield from _range(source, arguments)
    rarity = _rarity_of_bound(source, node)
    if rarity is not None:
        for sign in "+-":
            written = source.text(node) if isinstance(node, ast.BinOp) else source.atom(node)
            yield source.replace_loosely(node, f"{written} {sign} 1", Sort.BOUND, "off by one", rarity)


def _whole_number(source: Source, node: ast.Constant, number: int) -> Iterator[Edit]:
    others = {number + 1: 0, number - 1: 0}
    for other in (0, 1, -1, 2, -number):
        others.setdefault(other, 2)
    others.pop(number, None)
    for other, rarity in others.items():
        replace = source.replace_loosely if other < 0 else source.replace
        yield replace(node, str(other), Sort.CONSTANT, f"{number} in place of {other}", rarity)
    parent = source.parent(node)
    # It matters to a division in Python 2, and to an array that is filled with it.
    if (
        isinstance(parent, ast.BinOp)
        or called(parent) in ("full", "full_like")
        or isinstance(parent, ast.List)
    ):
        yield source.replace(node, f"{number}.0", Sort.TYPE, "a whole number in place of a float", 1)
    if isinstance(parent, ast.Assign):
        yield from _start_of_search(source, node)


def _fraction(source: Source, node: ast.Constant, number: float) -> Iterator[Edit]:
    others = [number * 2, number / 2, number * 10, number / 10, 1 - number, -number, 0.0, 1.0]
    written = repr(number)
    if "e" not in written and "." in written:  # a digit too many or too few
        others += [float(written[:-1]), float(written + written[-1])]
    for other in dict.fromkeys(f"{each:.12g}" for each in others if each != number):
        text = repr(float(other))
        yield source.replace_loosely(node, text, Sort.CONSTANT, f"{number} in place of {text}", 1)
    if isinstance(source.parent(node), ast.Assign):
        yield from _start_of_search(source, node)


def _start_of_search(source: Source, node: ast.Constant) -> Iterator[Edit]:
    """A least or greatest value that starts at 0 is never beaten by some inputs."""
    starts = ['float("inf")', '-float("inf")', *(f"{name}[0]" for name in source.parameters(node))]
    for start in starts:
        yield source.replace(node, start, Sort.CONSTANT, "a wrong starting value", 1)


def _text(source: Source, node: ast.Constant, text: str) -> Iterator[Edit]:
    if text.lower() in _WORDS:
        yield source.replace(node, _WORDS[text.lower()], Sort.TYPE, "a word in quotes", 0)
    if text.isdecimal():
        yield source.replace(node, text, Sort.TYPE, "a number in quotes", 0)
    if text in source.names_around(node):
        yield source.replace(node, text, Sort.NAME, "a name in quotes", 1)
    others = ["", " "] if len(text) < 3 else [text.lower(), text.capitalize()]
    for each in ast.walk(source.root):
        if isinstance(each, ast.Constant) and isinstance(each.value, str) and len(each.value) < 30:
            others.append(each.value)
    for other in list(dict.fromkeys(others))[:_MOST_TEXTS]:
        if other != text:
            yield source.replace(node, repr(other), Sort.CONSTANT, "another text", 2)


def _slice(source: Source, node: ast.Slice) -> Iterator[Edit]:
    lower, upper, step = (source.text(part) if part else "" for part in (node.lower, node.upper, node.step))
    end = f":{step}" if step else ""
    others = {f"{upper}:{lower}{end}": "the other end of a slice"}
    others[f":{upper}{end}" if lower else f"1:{upper}{end}"] = "the start of a slice"
    others[f"{lower}:{end}" if upper else f"{lower}:-1{end}"] = "the end of a slice"
    if step:
        others[f"{lower}:{upper}"] = "the step of a slice"
    elif bool(lower) != bool(upper):
        bound = source.atom(node.lower or node.upper or node)
        others[f"-{bound}:"] = "the other end of a slice"
        others[lower or upper] = "a slice in place of an index"
    for text, label in others.items():
        if text != source.text(node):
            yield source.replace(node, text, Sort.BOUND, label, 1)


def _range(source: Source, arguments: list[ast.expr]) -> Iterator[Edit]:
    if len(arguments) == 1:
        stop = source.text(arguments[0])
        yield source.replace(arguments[0], f"1, {stop}", Sort.BOUND, "the start of a range", 1)
        # An inner loop that should start beside the outer one.
        for loop in source.ancestors(source.statement(arguments[0])):
            if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name):
                for start in (f"{loop.target.id} + 1", loop.target.id):
                    yield source.replace(
                        arguments[0], f"{start}, {stop}", Sort.BOUND, "the start of a range", 1
                    )
    elif len(arguments) == 2:
        stop = source.text(arguments[1])
        yield source.replace(arguments[1], f"{stop}, -1", Sort.BOUND, "the step of a range", 2)
        for loop in source.ancestors(source.statement(arguments[0])):
            if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name):
                start = f"{loop.target.id} + 1"
                yield source.replace(arguments[0], start, Sort.BOUND, "the start of a range", 2)


def _rarity_of_bound(source: Source, node: ast.AST) -> int | None:
    """How rarely an expression in that place is off by one. None where it is no number, or has edits of its own."""
    if not isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.BinOp) or not is_read(
        node
    ):
        return None
    parent = source.parent(node)
    if getattr(node, "id", "") in source.collections and not isinstance(parent, ast.Return | ast.Tuple):
        return None
    if isinstance(parent, ast.Tuple):
        node, parent = parent, source.parent(parent)
    if isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node:
        return 1
    if isinstance(parent, ast.Call) and node in parent.args:
        return 1 if called(parent) in ("range", "xrange", "arange", "randint", "insert") else 2
    if isinstance(parent, ast.Compare | ast.Return) or called(node) == "len":
        return 1
    if isinstance(parent, ast.Assign | ast.AugAssign | ast.keyword):
        return 2
    is_divisor = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) and parent.right is node
    return 1 if is_divisor else None
