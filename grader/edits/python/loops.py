"""Edits for what a loop leaves undone: starting a count again, its last round, what is left over."""

import ast
from collections.abc import Iterator

from grader.edits.edit import Edit, Sort
from grader.edits.python.source import LOOPS, Source

_MOST_STARTS = 5


def loop_edits(source: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, LOOPS):
        yield from _restarts(source, node)
        yield from _last_round(source, node)
        yield from _taking_out(source, node)
    if isinstance(node, ast.While):
        yield from _bounded(source, node)
        yield from _left_over(source, node)


def _branches(loop: ast.For | ast.While) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(loop):
        if isinstance(node, ast.If):
            yield from filter(None, (node.body, node.orelse))


def _restarts(source: Source, loop: ast.For | ast.While) -> Iterator[Edit]:
    """A variable's first assignment, once more at the end of a branch or of the round."""
    before = getattr(source.parent(loop), "body", [])
    starts = [each for each in before if isinstance(each, ast.Assign) and each.lineno < loop.lineno]
    for start in starts[-_MOST_STARTS:]:
        for block in [*_branches(loop), loop.body] if start.lineno == start.end_lineno else []:
            yield from source.after(block[-1], source.text(start), Sort.STATEMENT, "a missing fresh start", 2)


def _last_round(source: Source, loop: ast.For | ast.While) -> Iterator[Edit]:
    """What a branch does with each finished run of items must be done with the last run too."""
    margin = source.margin(loop)
    for block in _branches(loop):
        inner = source.margin(block[0])
        for last in block[:2] if inner is not None and margin is not None else []:
            assert inner is not None
            text = source.piece.text[source.start(block[0]) : source.end(last)]
            if not isinstance(last, ast.Return | ast.Break | ast.Continue | ast.Pass):
                text = text.replace(f"\n{inner}", f"\n{margin}")
                yield from source.after(loop, text, Sort.STATEMENT, "the last round left unfinished", 2)


def _taking_out(source: Source, loop: ast.For | ast.While) -> Iterator[Edit]:
    chosen = [each.targets[0] for each in loop.body if isinstance(each, ast.Assign)]
    for name in dict.fromkeys(each.id for each in chosen if isinstance(each, ast.Name)):
        for whole in source.parameters(loop):
            text = f"{whole}.remove({name})"
            yield from source.after(loop.body[-1], text, Sort.STATEMENT, "an item that is chosen again", 3)


def _indexed(source: Source, node: ast.AST) -> list[tuple[str, str]]:
    """Each variable that is indexed in there, with its index."""
    found = []
    for each in ast.walk(node):
        if isinstance(each, ast.Subscript) and isinstance(each.value, ast.Name):
            if not isinstance(each.slice, ast.Slice | ast.Tuple):
                found.append((each.value.id, source.text(each.slice)))
    return list(dict.fromkeys(found))


def _bounded(source: Source, loop: ast.While) -> Iterator[Edit]:
    for whole, index in _indexed(source, loop.test):
        for bound in (f"{index} < len({whole})", f"{index} >= 0"):
            text = f"{bound} and {source.atom(loop.test)}"
            yield source.replace(loop.test, text, Sort.GUARD, "a loop that runs past the end", 2)


def _left_over(source: Source, loop: ast.While) -> Iterator[Edit]:
    """A loop over two lists ends with the shorter one."""
    function = source.function(loop)
    last = function.body[-1] if function else None
    if not isinstance(loop.test, ast.BoolOp) or not isinstance(last, ast.Return) or not last.value:
        return
    rests = [whole if index == "0" else f"{whole}[{index}:]" for whole, index in _indexed(source, loop)][:2]
    for added in dict.fromkeys(filter(None, [*rests, " + ".join(rests)])):
        text = f"{source.atom(last.value)} + {added}"
        yield source.replace(last.value, text, Sort.RETURN, "what is left over after a loop", 2)
