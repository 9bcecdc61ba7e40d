"""Arithmetic on named sizes, such as `d + 1` or `n > 2 * k`."""

import ast
import functools
from collections.abc import Mapping
from types import CodeType
from typing import Any

from grader.errors import RubricError

Sizes = Mapping[str, int]
Length = str | int
"""A length as it was declared, or its value once the sizes are known. Text that is left means any length."""

ANY_LENGTH = "_"
LONGEST = 300

_FUNCTIONS = {"min": min, "max": max}
_NODES = (
    *(ast.Expression, ast.Name, ast.Load, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.And, ast.Or),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


def syntax(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise RubricError(f"this is longer than {LONGEST} characters")
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise RubricError(f"{text!r} cannot be read; check its brackets and commas") from None


@functools.cache
def _compiled(text: str) -> CodeType:
    tree = ast.Expression(syntax(text))
    for node in ast.walk(tree):
        is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") in _FUNCTIONS
        if not (is_number or is_call or isinstance(node, _NODES)):
            raise RubricError(
                f"{text!r} may hold only sizes, numbers, + - * / // %, comparisons, min and max"
            )
    return compile(tree, "<rubric>", "eval")


def names(text: str) -> set[str]:
    return set(_compiled(text).co_names) - _FUNCTIONS.keys()


def evaluate(text: str, sizes: Sizes) -> Any:
    try:
        return eval(_compiled(text), {"__builtins__": _FUNCTIONS}, sizes) + 0
    except (ArithmeticError, TypeError, NameError) as error:
        raise RubricError(f"{text!r} cannot be worked out for {dict(sizes)}: {error}") from None


def ends(text: str) -> tuple[str, str]:
    """The two ends of a range such as `2..n`; a single value is both."""
    low, dots, high = text.partition("..")
    if not dots:
        high = low
    return low.strip(), high.strip()


def length_at(length: Length, sizes: Sizes) -> Length:
    """Its value, if the sizes give it one."""
    if isinstance(length, int) or length == ANY_LENGTH or not names(length) <= sizes.keys():
        return length
    return int(evaluate(length, sizes))


def expressions_in(*lengths: Length | None) -> list[str]:
    return [length for length in lengths if isinstance(length, str) and length != ANY_LENGTH]
