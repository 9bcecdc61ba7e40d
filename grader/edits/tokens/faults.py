"""Those edits that make a real fault in code that is right, for use as mutants.

The others often change nothing: `&` for `&&`, `pmax` for `max`, another variable that holds the same value.
"""

import itertools
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.calls import call_edits
from grader.edits.tokens.code import Code, Statement, statements_within
from grader.edits.tokens.constants import constant_edits
from grader.edits.tokens.names import name_edits
from grader.edits.tokens.operators import operator_edits
from grader.edits.tokens.tree import Form, Node

_PAIRS = """
    + -, * /, .* ./, += -=, < <=, < >, > >=, <= >=, == !=, == ~=, & |, && ||, TRUE FALSE, T F, true false, min max,
    pmin pmax, which.min which.max, sum mean, any all, floor ceil, floor ceiling, rowSums colSums, rowMeans colMeans
"""
_ONE_WAY = "^ *, .^ .*, %% %/%, %/% /"
_STRAY = ("sign", "not", "transpose", "t", "abs", "sqrt", "sort", "unique", "rev")
_LABELS = {
    *("{} in place of {}".format(*pair.split()) for pair in f"{_PAIRS}, {_ONE_WAY}".split(",")),
    *("{1} in place of {0}".format(*pair.split()) for pair in _PAIRS.split(",")),
    *(f"a stray {name}" for name in _STRAY),
}
_DECLINING = ("stop", "stopifnot", "error", "assert")
_LEAVING = ("break", "next", "continue")


def fault_edits(code: Code, raises: bool) -> Iterator[Edit]:
    """With `raises`, errors are part of the answer, except those that say "decline"."""
    statements = list(statements_within(code.statements))
    guards = [each for each in statements if _only_raises(code, each)]
    guards = [each for each in guards if not raises or "decline" in code.text(each).lower()]

    def is_guarding(part: Node | Statement) -> bool:
        return any(guard.start <= part.start < guard.end for guard in guards)

    for node in itertools.filterfalse(is_guarding, code.nodes):
        yield from _of_node(code, node)
    wholes = {node.start: node for node in reversed(code.nodes)}
    for statement in itertools.filterfalse(is_guarding, statements):
        if _can_drop(code, statement, wholes.get(statement.start)):
            yield code.replace(statement, "", Sort.STATEMENT, "a stray statement", 1)


def _of_node(code: Code, node: Node) -> Iterator[Edit]:
    if node.keyword == "in" and code.called(node):
        return  # a loop seldom minds the order of its items, or a repeat
    for finder in (operator_edits, name_edits, call_edits):
        yield from (edit for edit in finder(code, node) if edit.label in _LABELS)
    if node.form is Form.NUMBER:
        edits = list(constant_edits(code, node))
        yield from [edit for edit in edits if edit.rarity == 0] or edits[:1]
    elif node.parent and node.parent.operator == ":" and node is node.parent.parts[1]:
        yield code.replace_loosely(node, f"{code.atom(node)} - 1", Sort.BOUND, "off by one", 1)


def _only_raises(code: Code, statement: Statement) -> bool:
    """It is such a call, or an `if` with nothing else in it."""
    tokens = [token for token in code.tokens if statement.start <= token.start < statement.end]
    if statement.keyword != "if":
        return tokens[0].text in _DECLINING
    if not any(token.text in _DECLINING for token in tokens):
        return False
    if any(token.text in (*_LEAVING, "return") for token in tokens):
        return False
    for node in code.nodes:
        is_whole = not node.parent and statement.start <= node.start < statement.end
        if is_whole and node.keyword not in ("if", "elseif") and code.called(node) not in _DECLINING:
            return False
    return True


def _can_drop(code: Code, statement: Statement, node: Node | None) -> bool:
    """Not a variable's first value: without one the code only crashes, or is only slower."""
    if statement.keyword:
        return statement.keyword in ("if", *_LEAVING)
    if not node or not code.is_assignment(node):
        return False
    target, value = node.parts
    reads = [token.text for token in code.tokens if value.start <= token.start < value.end]
    return target.form in (Form.APPLIED, Form.MEMBER) or bool(target.name and target.name in reads)
