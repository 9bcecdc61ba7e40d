"""Reads Python as top-level statements, of which one that cannot be parsed costs only itself."""

import ast
import copy
import re

from grader.languages.python import tokens
from grader.languages.python.scopes import IMPORTS

MYPY = False
if MYPY:
    from typing import Any, Iterator

_CLAUSE = re.compile(r"(else|elif|except|finally)\b")
_OPENER = re.compile(r"@|(def|class|import|from)\s")
_DEFINED = re.compile(r"^(?:(?:def|class)\s+|(?=\w+\s*=))(\w+)", re.MULTILINE)


def parse(chunks, failures):
    # type: (list[tuple[str, str]], dict[str, Any]) -> list[tuple[str, ast.stmt]]
    """The statements that can be read. The names that the others would have set go into `failures`."""
    nodes = [(file, node) for file, source in chunks for node in _parse(file, source, 0, failures)]
    return [(file, single) for file, node in nodes for single in _single_imports(node)]


def _parse(file, source, above, failures):
    # type: (str, str, int, dict[str, Any]) -> list[ast.stmt]
    try:
        return ast.increment_lineno(ast.parse(source, file), above).body
    except (SyntaxError, ValueError, TypeError, RuntimeError, MemoryError) as error:
        pieces = list(_pieces(source))
        if len(pieces) > 1:
            return [node for line, piece in pieces for node in _parse(file, piece, above + line, failures)]
        line = above + (getattr(error, "lineno", None) or 1)
        reason = SyntaxError(getattr(error, "msg", repr(error)), (file, line, 1, ""))
        failures.update(dict.fromkeys(_DEFINED.findall(source), (reason, None)))
        return []


def _pieces(source):
    # type: (str) -> Iterator[tuple[int, str]]
    """Each top-level statement, with the number of lines above it."""
    start = above = depth = 0
    decorated = source.startswith("@")
    for end, change in tokens.line_ends(source):
        depth = max(0, depth + change)
        if not source[end : end + 1].strip("# \t\n") or _CLAUSE.match(source, end):
            continue
        if not decorated and (not depth or _OPENER.match(source, end)):  # a bracket may never be closed
            yield above, source[start:end]
            start, above, depth = end, above + source.count("\n", start, end), 0
        decorated = source[end] == "@"
    yield above, source[start:]


def _single_imports(node):
    # type: (ast.stmt) -> Iterator[ast.stmt]
    """`import a, b` as two statements, so that an absent `a` does not cost `b`."""
    if not isinstance(node, IMPORTS):
        yield node
        return
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def as_main(statements):
    # type: (list[tuple[str, ast.stmt]]) -> list[tuple[str, ast.stmt]]
    """With the statements under `if __name__ == "__main__"` at the top level, so that each may fail alone."""
    flat = []  # type: list[tuple[str, ast.stmt]]
    for file, node in statements:
        if is_main_block(node):
            flat.extend((file, single) for inner in vars(node)["body"] for single in _single_imports(inner))
        else:
            flat.append((file, node))
    return flat


def is_main_block(node):
    # type: (ast.stmt) -> bool
    test = node.test if isinstance(node, ast.If) else None
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    return getattr(test.left, "id", "") == "__name__" and "__main__" in vars(test.comparators[0]).values()
