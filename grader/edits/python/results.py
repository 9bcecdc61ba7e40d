"""Edits that add a last step to a value: a conversion, a change of shape, a factor or a copy."""

import ast
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source, called, is_read

_SHAPES = {
    ".T": "a missing transpose",
    ".reshape(-1, 1)": "a missing reshape",
    ".ravel()": "a missing reshape",
}
_CONVERSIONS = ("list", "tuple", "int", "float", "str")
_COMPUTED = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.BinOp)
_COLLECTED = (ast.ListComp, ast.GeneratorExp, ast.List, ast.Tuple)


def result_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, (*_COMPUTED, *_COLLECTED)) or not is_read(node):
        return
    parent = source.parent(node)
    is_returned = isinstance(parent, ast.Return) or (
        isinstance(parent, ast.Tuple) and isinstance(source.parent(parent), ast.Return)
    )
    is_assigned = isinstance(parent, ast.Assign | ast.AugAssign)
    is_added = called(parent) in ("append", "extend") and node in parent.args
    is_operand = isinstance(parent, ast.BinOp) or (isinstance(parent, ast.Call) and node in parent.args)
    if is_returned or is_assigned or is_added:
        yield from _conversions(source, node, 1 if is_returned else 2)
    if isinstance(parent, ast.AugAssign) or (
        isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add)
    ):
        for wrapped in (f"[{source.text(node)}]", f"({source.text(node)},)"):
            yield source.replace(node, wrapped, Sort.TYPE, "an item in place of a list of it", 1)
        for name in ("str", "list") if not source.has_arrays else ():
            yield source.replace(node, f"{name}({source.text(node)})", Sort.TYPE, f"a missing {name}", 2)
    if (is_assigned or is_added) and isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
        yield source.replace(node, f"{source.text(node)}.copy()", Sort.COPY, "a missing copy", 1)
    if isinstance(node, _COLLECTED):
        return
    if source.has_arrays and (is_returned or is_assigned or is_operand) and not source.is_number(node):
        for step, label in _SHAPES.items():
            yield source.replace(node, source.atom(node) + step, Sort.SHAPE, label, 1 if is_returned else 2)
    if is_returned or is_assigned or is_added:
        yield from _factors(source, node)
    elif is_operand or isinstance(parent, ast.Compare):
        yield from _inner_steps(source, node)


def _conversions(source: Source, node: ast.expr, rarity: int) -> Iterator[Edit]:
    text = source.text(node)
    for name in _CONVERSIONS:
        if called(node) != name:
            converted = f"{name}({source.atom(node) if isinstance(node, ast.Tuple) else text})"
            yield source.replace(node, converted, Sort.TYPE, f"a missing {name}", rarity)
    if source.has_arrays and "np" in source.known:
        yield source.replace(node, f"np.array({text})", Sort.TYPE, "a missing np.array", rarity)
    yield source.replace(node, f"{source.atom(node)}[::-1]", Sort.ORDER, "the wrong way round", rarity + 1)
    if isinstance(source.parent(node), ast.Return):
        yield source.replace(node, f"[{text}]", Sort.TYPE, "an item in place of a list of it", 2)
        yield source.replace(node, f"{source.atom(node)}[0]", Sort.TYPE, "a list in place of its item", 2)
        yield source.replace(node, f'"".join({text})', Sort.TYPE, "a missing join", 2)
        for part in ("[1:]", "[:-1]"):
            yield source.replace(node, source.atom(node) + part, Sort.BOUND, "one item too many", 3)
        for name in source.parameters(node):
            yield source.replace(node, f"{source.atom(node)}[:{name}]", Sort.BOUND, "a missing slice", 3)


def _factors(source: Source, node: ast.expr) -> Iterator[Edit]:
    """They could make up for a slip on an earlier line, so they are among the last to be tried."""
    atom = source.atom(node)
    rarity = 2 if isinstance(node, ast.BinOp | ast.Call) else 3
    yield source.replace_loosely(node, f"-{atom}", Sort.OPERATOR, "a missing sign", rarity)
    yield source.replace(node, f"abs({source.text(node)})", Sort.FUNCTION, "a missing abs", rarity)
    if not source.has_arithmetic:
        return
    steps = {"/ 2": "half", "* 2": "factor of 2", "** 2": "square", "** 0.5": "square root"}
    for step, name in steps.items():
        yield source.replace_loosely(node, f"{atom} {step}", Sort.FACTOR, f"a missing {name}", rarity)
    lengths = [f"len({name})" for name in source.not_numbers(source.parameters(node))]
    divisors = [*lengths, *source.not_collections(source.names_around(node))]
    for divisor in divisors:
        yield source.replace_loosely(node, f"{atom} / {divisor}", Sort.FACTOR, "a missing division", 3)
    if source.has_arrays:
        yield source.replace_loosely(node, f"{atom} / {atom}.sum()", Sort.FACTOR, "not normalised", 3)
        for method in ("sum", "mean"):
            yield source.replace(node, f"{atom}.{method}()", Sort.FUNCTION, f"a missing {method}", 3)


def _inner_steps(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) or called(source.parent(node)) in ("exp", "sum", "mean", "argsort"):
        atom = source.atom(node)
        yield source.replace_loosely(node, f"-{atom}", Sort.OPERATOR, "a missing sign", 2)
        yield source.replace_loosely(node, f"{atom} ** 2", Sort.FACTOR, "a missing square", 2)
        yield source.replace(node, f"abs({source.text(node)})", Sort.FUNCTION, "a missing abs", 2)
    elif isinstance(source.parent(node), ast.Compare) and not source.has_arrays:
        yield source.replace(node, f"{source.atom(node)}.lower()", Sort.FUNCTION, "a missing lower", 3)
