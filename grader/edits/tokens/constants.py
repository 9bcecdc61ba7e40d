"""Edits to constants, and to the bounds of indices and ranges."""

import re
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.table import COMPARISONS
from grader.edits.tokens.tree import Form, Kind, Node

_WHOLE = re.compile(r"([0-9]{1,15})L?")
_FRACTION = re.compile(r"[0-9]{0,15}\.?[0-9]{0,20}(?:[eE][+-]?[0-9]{1,2})?")
_MOST_TEXTS = 6


def constant_edits(code: Code, node: Node) -> Iterator[Edit]:
    if node.form is Form.NUMBER:
        yield from _number(code, node)
    elif node.form is Form.TEXT:
        yield from _text(code, node)
    rarity = _rarity_of_bound(code, node)
    if rarity is not None:
        written = code.text(node) if node.operator in ("+", "-", "*", "/") else code.atom(node)
        for sign in "+-":
            yield code.replace_loosely(node, f"{written} {sign} 1", Sort.BOUND, "off by one", rarity)


def _number(code: Code, node: Node) -> Iterator[Edit]:
    written = node.token.text
    others: dict[str, int] = {}
    if whole := _WHOLE.fullmatch(written):
        number = int(whole[1])
        for other in (number + 1, number - 1):
            others[str(other)] = 0 if other >= 0 else 1
        for other in (0, 1, -1, 2, -number, number * 10, number // 10):
            if other != number:
                others.setdefault(str(other), 2)
    elif _FRACTION.fullmatch(written):
        value = float(written)
        near = [value * 2, value / 2, value * 10, value / 10, 1 - value, (1 + value) / 2, -value, 0, 1]
        others = {f"{each:.12g}": 1 for each in near if each != value}
    for text, rarity in others.items():
        replace = code.replace_loosely if text.startswith("-") else code.replace
        yield replace(node, text, Sort.CONSTANT, f"{written} in place of {text}", rarity)
    if code.is_assignment(node.parent) and not code.is_option(node.parent):
        # A least or greatest value that starts at 0 is never beaten by some inputs.
        opening, closing = code.table.index
        for start in ("Inf", "-Inf", *(f"{name}{opening}1{closing}" for name in code.parameters)):
            yield code.replace(node, start, Sort.CONSTANT, "a wrong starting value", 1)


def _text(code: Code, node: Node) -> Iterator[Edit]:
    written = node.token.text
    quote, inside = written[0], written[1:-1]
    if inside in code.variables:
        yield code.replace(node, inside, Sort.NAME, "a name in quotes", 1)
    for other in code.table.like(inside):
        yield code.replace(node, quote + other + quote, Sort.CONSTANT, f"{inside} in place of {other}", 1)
    spellings = ["", " "] if len(inside) < 3 else [inside.lower(), inside.capitalize()]
    others = [quote + each + quote for each in spellings]
    others += [token.text for token in code.tokens if token.kind is Kind.TEXT and len(token.text) < 30]
    for other in list(dict.fromkeys(others))[:_MOST_TEXTS]:
        if other != written:
            yield code.replace(node, other, Sort.CONSTANT, "another text", 2)


def _rarity_of_bound(code: Code, node: Node) -> int | None:
    """How rarely an expression in that place is off by one. None where it is no number, or has edits of its own."""
    if node.form not in (Form.NAME, Form.APPLIED, Form.MEMBER, Form.BINARY, Form.GROUP):
        return None
    if node.is_head or code.is_target(node) or code.is_assignment(node) or node.operator in COMPARISONS:
        return None
    parent = node.parent
    if not parent:
        return None if node.keyword else 2
    if parent.operator == ":" or code.is_index(parent) or code.called(node) in code.table.counts:
        return 1
    is_divisor = parent.operator in ("/", "./") and parent.parts[1] is node
    if is_divisor or parent.operator in (*COMPARISONS, "=="):
        return 1
    return 2 if code.called(parent) or code.is_assignment(parent) else None
