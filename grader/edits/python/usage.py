"""Tells numbers from collections by how a piece uses them, which spares most of the edits that could only fail."""

import ast

_COUNTS = ("len", "int", "float", "argmin", "argmax")


def numbers_and_collections(root: ast.stmt) -> tuple[set[str], set[str]]:
    """A name that is used as both is in neither set: that may be the slip."""
    numbers: list[ast.AST] = []
    collections: list[ast.AST] = []
    for node in ast.walk(root):
        match node:
            case ast.For(target, ast.Call(ast.Name("range"))) | ast.comprehension(
                target, ast.Call(ast.Name("range"))
            ):
                numbers.append(target)
            case (
                ast.For(_, whole) | ast.comprehension(_, whole) | ast.Subscript(whole) | ast.Attribute(whole)
            ):
                collections.append(whole)
            case ast.Call(ast.Name("len"), [whole]) | ast.Assign(
                [whole], ast.List() | ast.ListComp() | ast.Dict()
            ):
                collections.append(whole)
            case ast.Call(ast.Name("range"), bounds) | ast.Assign(
                [ast.Tuple(bounds)], ast.Attribute(_, "shape")
            ):
                numbers += bounds
            case ast.Assign([target], ast.Call(ast.Name(name) | ast.Attribute(_, name))) if name in _COUNTS:
                numbers.append(target)
    as_number, as_collection = _names(numbers), _names(collections)
    return as_number - as_collection, as_collection - as_number


def _names(nodes: list[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}
