"""Reads type expressions, such as `float[n, d] in 0..1` or `list[str]`."""

import ast
import dataclasses
import difflib
import functools
import re

from grader.errors import RubricError
from grader.values import sizes
from grader.values.kind import BY_WORD, Kind
from grader.values.numeric import NumberType
from grader.values.other import Either, Nothing
from grader.values.scalar import Scalar, SizeValue
from grader.values.text import String

# As Python, `x in a..b` becomes the comparison `x in a is b`, and `x of d` becomes `x < d`.
# `|` becomes `or`, which binds less tightly than these, so that each option may have a range.
_RESPELLINGS = {"..": " is ", "of": " < ", "|": " or "}
_OUR_WORDS = re.compile(r""""[^"]*"|'[^']*'|(?<=[ ,])\.\.\.(?= *\])|\.\.|\bof\b|\|""")


@functools.cache
def parse(text: str) -> Kind:
    python = _OUR_WORDS.sub(lambda match: _RESPELLINGS.get(match[0], match[0]), text)
    try:
        tree = sizes.syntax(python)
    except RubricError:
        raise RubricError(f"{text[:60]!r} is not a type; write one like float[n, d] or int in 1..9") from None
    kind = _kind(tree)
    for expression in kind.expressions():
        sizes.names(expression)  # refuses anything but arithmetic
    return kind


def _kind(node: ast.expr) -> Kind:
    match node:
        case ast.Compare(left, [ast.In(), ast.Is()], [low, high]):
            return _kind(left).within(ast.unparse(low), ast.unparse(high))
        case ast.Compare(left, [ast.Lt()], [count]):
            return _kind(left).within("0", f"({ast.unparse(count)}) - 1")
        case ast.Compare(left, [ast.In()], [ast.Constant(str(alphabet))]):
            return _with_alphabet(_kind(left), alphabet)
        case ast.Compare(low, [ast.Is()], [high]):
            has_fraction = any(type(getattr(part, "value", 0)) is float for part in ast.walk(node))
            entry = NumberType.FLOAT if has_fraction else NumberType.INT
            return Scalar(entry).within(ast.unparse(low), ast.unparse(high))
        case ast.Compare():
            raise RubricError("write a range like float[n] in 0..1, and indices like index[k] of n")
        case ast.BoolOp(ast.Or(), options):
            return Either(tuple(_kind(option) for option in options))
        case ast.Constant(None):
            return Nothing()
        case ast.Name(word) if word in BY_WORD:
            return _named(word, [])
        case ast.Subscript(ast.Name(word), ast.Tuple(parts)):
            return _named(word, parts)
        case ast.Subscript(ast.Name(word), part):
            return _named(word, [part])
    return SizeValue.of(ast.unparse(node))


def _with_alphabet(kind: Kind, alphabet: str) -> Kind:
    if not alphabet or not isinstance(kind, String):
        raise RubricError('only text takes an alphabet, as in str in "acgt"')
    return dataclasses.replace(kind, alphabet=alphabet)


def _named(word: str, parts: list[ast.expr]) -> Kind:
    if word not in BY_WORD:
        nearest = difflib.get_close_matches(word, BY_WORD, 1, 0)[0]
        raise RubricError(
            f"there is no type {word}. Did you mean {nearest}? The types are {', '.join(BY_WORD)}"
        )
    return BY_WORD[word].parse(word, parts, _kind)
