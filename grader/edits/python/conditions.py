"""Edits to conditions that do not say what they seem to."""

import ast
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import Source


def condition_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BoolOp(_, [ast.Compare(left, [_], [right]) as first, other]) if not isinstance(
            other, ast.Compare
        ):
            comparing = source.piece.text[source.start(first) : source.start(right)]
            text = comparing + source.text(other)
            yield source.replace(other, text, Sort.OPERATOR, "half of a comparison", 0)
        case ast.Compare(left, [ast.Eq() | ast.Is() | ast.NotEq() as operator], [right]) if _is_blank(right):
            sign = ">" if isinstance(operator, ast.NotEq) else "=="
            text = f"len({source.text(left)}) {sign} 0"
            yield source.replace(node, text, Sort.GUARD, "a test for empty that fits one type", 1)
        case ast.Compare(left, [_], [right]):
            yield from _by_field(source, left, right)
    if isinstance(node, ast.If | ast.While | ast.IfExp):
        yield from _test(source, node.test)


def _is_blank(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return not node.elts
    return isinstance(node, ast.Constant) and not node.value


def _by_field(source: Source, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
    """Whole records compared in place of one field of each."""
    if isinstance(left, ast.Name | ast.Subscript) and isinstance(right, ast.Name | ast.Subscript):
        between = source.piece.text[source.end(left) : source.start(right)]
        for field in ("[0]", "[1]"):
            text = source.text(left) + field + between + source.text(right) + field
            yield source.span(
                left, source.start(left), source.end(right), text, Sort.NAME, "a missing index", 2
            )


def _test(source: Source, test: ast.expr) -> Iterator[Edit]:
    if not isinstance(test, ast.Compare | ast.UnaryOp):
        yield source.replace(test, f"not {source.atom(test)}", Sort.OPERATOR, "a missing not", 1)
    if isinstance(test, ast.Name | ast.Call | ast.Subscript):
        for comparison in ("== 1", "> 1", "> 0", "is not None"):
            text = f"{source.text(test)} {comparison}"
            yield source.replace(test, text, Sort.OPERATOR, "a missing comparison", 2)
    branch = source.parent(test)
    if isinstance(branch, ast.If) and not branch.orelse:
        yield source.replace(test, "True", Sort.STATEMENT, "a stray condition", 2)
