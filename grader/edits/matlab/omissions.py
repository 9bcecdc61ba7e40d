"""Edits that add what MATLAB code lacks: a `break`, a `return`, a counter's step, an assignment or a guard."""

import itertools
from collections.abc import Iterator, Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code, Statement
from grader.edits.tokens.omissions import missing_jumps, missing_steps
from grader.edits.tokens.tree import Kind, Token

_LOOPS = ("for", "parfor", "while")


def omission_edits(code: Code, outputs: Sequence[Token]) -> Iterator[Edit]:
    yield from _lost_values(code, outputs)
    waiting = [(statement, False) for statement in reversed(code.statements)]
    while waiting:
        outer, is_in_loop = waiting.pop()
        for block in filter(None, outer.blocks):
            waiting += [(inner, is_in_loop or outer.keyword in _LOOPS) for inner in reversed(block)]
            if outer.keyword == "if":
                jumps = ("break", "continue", "return") if is_in_loop else ("return",)
                yield from missing_jumps(code, block[-1], jumps)
            elif outer.keyword == "while":
                yield from missing_steps(code, outer, block, ending=";")
            elif outer.keyword == "function" and len(outputs) == 1:
                yield from _guards(code, block[0], outputs[0].text)


def _lost_values(code: Code, outputs: Sequence[Token]) -> Iterator[Edit]:
    """A statement that is only a value. No function changes its argument, and none returns its last value."""
    starts = {token.start for before, token in itertools.pairwise(code.tokens) if before.kind is Kind.BREAK}
    for node in code.nodes:
        is_statement = node.start in starts and not node.parent
        if is_statement and not code.is_assignment(node):
            names = [part.name for part in node.parts if part.name in code.variables]
            for name in dict.fromkeys([*names, *(output.text for output in outputs[:1])]):
                text = f"{name} = {code.text(node)}"
                yield code.replace(node, text, Sort.STATEMENT, "a result that is not kept", 1)


def _guards(code: Code, first: Statement, output: str) -> Iterator[Edit]:
    for name in code.parameters:
        for answer in ("[]", "0"):
            text = f"if isempty({name}), {output} = {answer}; return, end\n{code.margin(first)}"
            yield code.span(first.start, first.start, text, Sort.GUARD, "no guard for an empty input", 2)
