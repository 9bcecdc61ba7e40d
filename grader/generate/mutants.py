"""Small deliberate faults in a Python reference.

The mutation libraries work on files and test suites, and know nothing of axes or slices.
"""

import ast
import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from grader.languages.python import definitions

_OPERATORS: dict[type, list[type]] = {
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult, ast.FloorDiv]},
    **{ast.FloorDiv: [ast.Mult], ast.Mod: [ast.FloorDiv], ast.Pow: [ast.Mult]},
    **{ast.And: [ast.Or], ast.Or: [ast.And], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd]},
    **{
        ast.Lt: [ast.LtE, ast.Gt],
        ast.LtE: [ast.Lt, ast.GtE],
        ast.Gt: [ast.GtE, ast.Lt],
        ast.GtE: [ast.Gt, ast.LtE],
    },
    **{ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn], ast.NotIn: [ast.In]},
}
_PAIRS = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("minimum", "maximum"),
    ("sum", "mean"),
    ("any", "all"),
    ("floor", "ceil"),
]
_NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_REMOVABLE = {"abs", "sqrt", "clip", "sorted", "sort", "unique"}
_TRAP = "raise SystemExit"


@dataclass(frozen=True)
class Mutant:
    source: str
    line: int
    before: str
    after: str


def mutants(source: str, function: str, others: Collection[str]) -> list[Mutant]:
    """Mutants of `function` and of the helpers that it reaches, except the `others`."""
    tree = ast.parse(source)
    found: dict[str, Mutant] = {}
    for statement, siblings in _statements(tree, function, others):
        before = _heading(statement)
        for change in _changes(statement):
            with _swapped(*change):
                found.setdefault(
                    text := ast.unparse(tree), Mutant(text, statement.lineno, before, _heading(statement))
                )
        if _can_drop(statement):
            with _swapped(siblings, siblings.index(statement), ast.Pass()):
                found.setdefault(
                    text := ast.unparse(tree), Mutant(text, statement.lineno, before, f"pass  # {before}")
                )
    return list(found.values())


def traps(source: str, function: str, others: Collection[str]) -> list[Mutant]:
    """For each branch, a mutant that stops there. One that passes the suite shows a branch that no case takes."""
    tree, found = ast.parse(source), []
    for statement, _ in _statements(tree, function, others):
        branches = {ast.If: ["body", "orelse"], ast.For: ["body"], ast.While: ["body"]}.get(
            type(statement), []
        )
        for branch in branches:
            with _swapped(vars(statement), branch, ast.parse(_TRAP).body):
                outcome = "is never false" if branch == "orelse" else "is never entered"
                found.append(Mutant(ast.unparse(tree), statement.lineno, _heading(statement), outcome))
    return found


def _statements(
    tree: ast.Module, function: str, others: Collection[str]
) -> list[tuple[ast.stmt, list[ast.stmt]]]:
    candidates = [("", node) for node in tree.body if getattr(node, "name", "") not in others]
    guards = {node.name for node in tree.body if isinstance(node, ast.FunctionDef) and _is_guard(node)}
    found = []

    def visit(block: list[ast.stmt], chosen: list[ast.stmt]) -> None:
        for statement in chosen:
            called = getattr(getattr(getattr(statement, "value", None), "func", None), "id", "")
            if _is_guard(statement) or called in guards or isinstance(statement, ast.Import | ast.ImportFrom):
                continue
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef) and not _is_docstring(statement):
                found.append((statement, block))
            for inner in (getattr(statement, "body", []), getattr(statement, "orelse", [])):
                visit(inner, inner)

    visit(tree.body, [node for _, node in definitions.needed(candidates, [function])])
    return found


def _is_guard(node: ast.stmt) -> bool:
    """Code that only declines inputs says nothing about right answers."""
    if isinstance(node, ast.FunctionDef):
        kinds = {type(inner) for inner in ast.walk(node)}
        return ast.Raise in kinds and ast.Return not in kinds
    if isinstance(node, ast.If):
        return not node.orelse and all(map(_is_guard, node.body))
    return isinstance(node, ast.Raise | ast.Assert)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _can_drop(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Assign):
        return isinstance(statement, ast.AugAssign | ast.Expr | ast.Break | ast.Continue | ast.If)
    target = statement.targets[0]
    reads = {node.id for node in ast.walk(statement.value) if isinstance(node, ast.Name)}
    return isinstance(target, ast.Subscript) or getattr(target, "id", "") in reads


def _heading(statement: ast.stmt) -> str:
    return ast.unparse(statement).split("\n")[0]


def _changes(parent: ast.AST) -> Iterator[tuple[Any, str | int, ast.AST]]:
    """Where each change goes, and what it is. Statements inside this one have their own turn."""
    for field, value in list(ast.iter_fields(parent)):
        places: Any = (
            [(value, i) for i in range(len(value))] if isinstance(value, list) else [(vars(parent), field)]
        )
        for holder, key in places if value is not None and field != "annotation" else []:
            node = holder[key]
            if isinstance(node, ast.AST) and not isinstance(node, ast.stmt | ast.ExceptHandler):
                yield from ((holder, key, replacement) for replacement in _replacements(node))
                yield from _changes(node)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    yield from (kind() for kind in _OPERATORS.get(type(node), []))
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + 1), ast.parse(f"({number - 1})", mode="eval").body)
        case ast.Constant(float(number)):
            yield ast.Constant(number * 0.9 if number else 1.0)
        case ast.UnaryOp(ast.USub() | ast.Not() | ast.Invert(), operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Name(name, ast.Load()) if name in ("min", "max", "any", "all"):
            yield ast.Name(_NAMES[name], ast.Load())
        case ast.Attribute(owner, name) if name in _NAMES:
            yield ast.Attribute(owner, _NAMES[name], ast.Load())
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np"), name), [first, *_]) if (
            name in _REMOVABLE
        ):
            yield first
        case ast.Call(ast.Name("range") as function, [stop]):
            yield ast.Call(function, [ast.Constant(1), stop], [])
            yield ast.Call(function, [_less_one(stop)], [])
        case ast.Slice(lower, upper, step) if upper:
            yield ast.Slice(lower, _less_one(upper), step)


def _less_one(node: ast.expr) -> ast.expr:
    return ast.BinOp(node, ast.Sub(), ast.Constant(1))


@contextlib.contextmanager
def _swapped(holder: Any, key: str | int, replacement: Any) -> Iterator[None]:
    original, holder[key] = holder[key], replacement
    yield
    holder[key] = original
