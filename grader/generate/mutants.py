"""Small deliberate faults in a Python reference.

The mutation libraries work on files and test suites, and know nothing of axes or slices.
"""

import ast
import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.languages.python import definitions, reach, statements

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
_EPSILON = 1e-4
_TRAP = "raise SystemExit"
_BRANCHES: dict[type, dict[str, str]] = {
    ast.If: {"body": "is never entered", "orelse": "is never false"},
    ast.For: {"body": "is never entered"},
    ast.While: {"body": "is never entered"},
}

Shapes = Mapping[str, Collection[tuple[int, ...]]]


@dataclass(frozen=True)
class Target:
    """What to mutate."""

    names: Sequence[str]
    """Functions, classes or variables. With none, it is the whole file."""
    others: Collection[str]
    """Those that have questions of their own, and so are left alone."""
    shapes: Sequence[Collection[tuple[int, ...]]] = ()
    """For each argument, the shapes that it has on the cases."""
    members: Sequence[str] | None = None
    """The methods that the question calls. Those that it never reaches are left alone."""
    raises: Collection[str] = ()
    """Code that raises one of these errors is part of the answer."""


@dataclass(frozen=True)
class Mutant:
    source: str
    line: int
    before: str
    after: str
    changes_epsilon: bool = False
    """It changes a tiny constant, such as one that keeps a logarithm from 0."""


def mutants(source: str, target: Target) -> list[Mutant]:
    """Mutants of the function and of the helpers that it reaches."""
    tree = ast.parse(source)
    shapes = _shapes_by_name(tree, target)
    found: dict[str, Mutant] = {}
    for statement, siblings in _statements(tree, target):
        before = _heading(statement)
        for holder, key, replacement in _changes(statement, shapes):
            value = getattr(holder[key], "value", None)
            is_epsilon = isinstance(value, float) and 0 < abs(value) < _EPSILON
            with _swapped(holder, key, replacement):
                text = ast.unparse(tree)
                found.setdefault(
                    text, Mutant(text, statement.lineno, before, _heading(statement), is_epsilon)
                )
        if _can_drop(statement):
            with _swapped(siblings, siblings.index(statement), ast.Pass()):
                text = ast.unparse(tree)
                found.setdefault(text, Mutant(text, statement.lineno, before, f"pass  # {before}"))
    return list(found.values())


def traps(source: str, target: Target) -> list[Mutant]:
    """For each branch, a mutant that stops there. One that passes the suite shows a branch that no case takes."""
    tree = ast.parse(source)
    found = []
    for statement, _ in _statements(tree, target):
        for branch, untaken in _BRANCHES.get(type(statement), {}).items():
            with _swapped(vars(statement), branch, ast.parse(_TRAP).body):
                found.append(Mutant(ast.unparse(tree), statement.lineno, _heading(statement), untaken))
    return found


def _shapes_by_name(tree: ast.Module, target: Target) -> Shapes:
    """Under the reference's own names for its arguments."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and list(target.names[:1]) == [node.name]:
            return {
                argument.arg: shapes for argument, shapes in zip(node.args.args, target.shapes, strict=False)
            }
    return {}


def _statements(tree: ast.Module, target: Target) -> list[tuple[ast.stmt, list[ast.stmt]]]:
    """Each statement to mutate, with the block that holds it."""
    candidates = [("", node) for node in tree.body if not _belongs_to_others(node, target)]
    guards = {
        node.name for node in tree.body if isinstance(node, ast.FunctionDef) and _is_guard(node, target)
    }
    members = None
    if target.members is not None and target.names:
        members = reach.members_reached(candidates, list(target.names), target.members)
    found = []

    def visit(block: list[ast.stmt], chosen: list[ast.stmt]) -> None:
        for statement in chosen:
            called = getattr(getattr(getattr(statement, "value", None), "func", None), "id", "")
            if (
                _is_guard(statement, target)
                or called in guards
                or isinstance(statement, ast.Import | ast.ImportFrom)
            ):
                continue
            if isinstance(statement, ast.ClassDef) and members is not None:
                visit(
                    statement.body,
                    [each for each in statement.body if reach.is_kept(each, statement, members)],
                )
                continue
            is_code = not isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Raise)
            if is_code and not _is_docstring(statement) and not statements.is_main_block(statement):
                found.append((statement, block))
            for inner in (getattr(statement, "body", []), getattr(statement, "orelse", [])):
                visit(inner, inner)

    if target.members is None:
        candidates = definitions.needed(candidates, list(target.names))
    elif target.names:
        pruned = reach.with_only(candidates, members or set())
        candidates = [
            candidates[number] for number in definitions.Selection(pruned, list(target.names)).numbers
        ]
    visit(tree.body, [node for _, node in candidates])
    return found


def _belongs_to_others(node: ast.stmt, target: Target) -> bool:
    names = definitions.binds(node)
    return bool(names) and names <= set(target.others)


def _is_guard(node: ast.stmt, target: Target) -> bool:
    """Code that only declines inputs says nothing about right answers."""
    if isinstance(node, ast.FunctionDef):
        raising = [inner for inner in ast.walk(node) if isinstance(inner, ast.Raise)]
        has_result = any(isinstance(inner, ast.Return) for inner in ast.walk(node))
        is_method = any(argument.arg == "self" for argument in node.args.args)  # whose result is its object
        return (
            bool(raising)
            and not has_result
            and not is_method
            and all(_is_guard(inner, target) for inner in raising)
        )
    if isinstance(node, ast.If):
        return not node.orelse and all(_is_guard(inner, target) for inner in node.body)
    if isinstance(node, ast.Raise):
        return not any(getattr(inner, "id", "") in target.raises for inner in ast.walk(node))
    return isinstance(node, ast.Assert) and "AssertionError" not in target.raises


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


def _changes(parent: ast.AST, shapes: Shapes) -> Iterator[tuple[Any, str | int, ast.AST]]:
    """Where each change goes, and what it is. Statements inside this one have their own turn."""
    for field, value in list(ast.iter_fields(parent)):
        if value is None or field == "annotation":
            continue
        places: list[tuple[Any, str | int]] = [(vars(parent), field)]
        if isinstance(value, list):
            places = [(value, index) for index in range(len(value))]
        for holder, key in places:
            node = holder[key]
            if isinstance(node, ast.AST) and not isinstance(node, ast.stmt | ast.ExceptHandler):
                for replacement in [*_replacements(node), *_other_dimensions(node, shapes)]:
                    yield holder, key, replacement
                yield from _changes(node, shapes)


def _other_dimensions(node: ast.AST, shapes: Shapes) -> Iterator[ast.AST]:
    """One dimension of a matrix taken for another, as MATLAB's `length(X)` does for `size(X, 1)`."""
    match node:
        case ast.Call(ast.Name("len"), [ast.Name(name)]):
            axis = 0
        case ast.Subscript(ast.Attribute(ast.Name(name), "shape"), ast.Constant(int(axis))):
            pass
        case _:
            return
    matrices = [shape for shape in shapes.get(name, ()) if len(shape) > max(1, axis)]
    for pick in (max, min):
        if any(pick(shape) != shape[axis] for shape in matrices):  # or it would be the same program
            yield ast.parse(f"{pick.__name__}({name}.shape)", mode="eval").body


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
