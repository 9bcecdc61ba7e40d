"""Edits that add what an R function lacks: its value, an assignment, a `break`, an `else`, a guard or a line's end."""

import itertools
from collections.abc import Iterator, Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code, Statement
from grader.edits.tokens.omissions import added_after, missing_jumps, missing_steps
from grader.edits.tokens.tree import Kind, Node

_LOOPS = ("for", "while", "repeat")
_PLAIN_ANSWERS = ("0", "NA", "FALSE", "TRUE", "-1", "1", "numeric(0)", "NULL")


def omission_edits(code: Code) -> Iterator[Edit]:
    for token in code.tokens:
        if token.kind is Kind.NAME and token.text == "cat" and not code.prints_answer:
            yield code.replace(token, "return", Sort.RETURN, "cat in place of return", 1)
    wholes = {(node.start, node.end): node for node in code.nodes if not node.parent}
    waiting: list[tuple[Sequence[Statement], bool]] = [(code.statements, False)]
    while waiting:
        statements, is_in_loop = waiting.pop()
        yield from _joins(code, statements)
        for statement in statements:
            waiting += [(block, is_in_loop or statement.keyword in _LOOPS) for block in statement.blocks]
            if (statement.start, statement.end) in wholes:
                yield from _lost_value(code, wholes[statement.start, statement.end])
            for block in filter(None, statement.blocks):
                yield from _in_block(code, statement, block, is_in_loop)


def _in_block(code: Code, outer: Statement, block: list[Statement], is_in_loop: bool) -> Iterator[Edit]:
    last = block[-1]
    if outer.keyword == "function":
        yield from _guards(code, block[0])
        if not code.text(last).startswith("return"):
            # The latest variables first, since a result is mostly made last.
            for answer in [*reversed(code.others("")), *_PLAIN_ANSWERS]:
                rarity = 1 if last.keyword in _LOOPS else 2
                yield added_after(code, last, answer, Sort.RETURN, "a missing result", rarity)
    elif outer.keyword == "if" and is_in_loop:
        yield from missing_jumps(code, last, ("break", "next"))
    elif outer.keyword == "while":
        yield from missing_steps(code, outer, block)


def _guards(code: Code, first: Statement) -> Iterator[Edit]:
    for name in code.parameters:
        for answer in (name, *_PLAIN_ANSWERS):
            text = f"if (length({name}) == 0) return({answer})\n{code.margin(first)}"
            yield code.span(first.start, first.start, text, Sort.GUARD, "no guard for an empty input", 3)


def _joins(code: Code, statements: Sequence[Statement]) -> Iterator[Edit]:
    """Two statements that were meant as one."""
    for first, second in itertools.pairwise(statements):
        if first.keyword == second.keyword == "if":
            between, label, rarity = " else ", "if in place of else if", 1
            line = code.line(second.start)
        elif code.text(second).startswith(("+", "-")):
            between, label, rarity = " ", "a line that ends before its sum does", 0
            line = code.line(first.end)
        else:
            continue
        yield Edit(code.piece, first.end, second.start, between, (line,), Sort.STATEMENT, label, rarity)


def _lost_value(code: Code, node: Node) -> Iterator[Edit]:
    """A statement that is only a value. No function of R's changes its argument."""
    if code.is_assignment(node) or code.called(node) == "return":
        return
    text = code.text(node)
    yield code.replace(node, f"return({text})", Sort.RETURN, "a missing return", 1)
    used = [part.name for part in node.parts if part.name in code.variables]
    for name in dict.fromkeys(used):
        yield code.replace(node, f"{name} <- {text}", Sort.STATEMENT, "a result that is not kept", 1)
