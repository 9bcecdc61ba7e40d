"""Edits that add a last statement to a block in a loop: a way out, or the step of its counter."""

import itertools
from collections.abc import Iterator, Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code, Statement


def added_after(code: Code, last: Statement, text: str, sort: Sort, label: str, rarity: int) -> Edit:
    return code.span(last.end, last.end, f"\n{code.margin(last)}{text}", sort, label, rarity)


def missing_jumps(code: Code, last: Statement, keywords: Sequence[str]) -> Iterator[Edit]:
    for word in keywords:
        yield added_after(code, last, word, Sort.STATEMENT, f"a missing {word}", 1)


def missing_steps(code: Code, loop: Statement, body: Sequence[Statement], ending: str = "") -> Iterator[Edit]:
    """For a `while`. `ending` is what ends an assignment."""
    tested = [token.text for token in code.tokens if loop.start <= token.start < body[0].start]
    for name, sign in itertools.product(code.others(""), "+-"):
        if name in tested:
            step = f"{name} {code.table.assignments[0]} {name} {sign} 1{ending}"
            yield added_after(code, body[-1], step, Sort.STATEMENT, "a counter that stands still", 1)
