"""Runs a script's imports, its definitions and the constants that they use, but not its analysis."""

import ast
import copy
import re
import sys

from grader.languages.python import tokens
from grader.languages.python.scopes import DEFINITIONS, IMPORTS, binds, changes, reads

MYPY = False
if MYPY:
    from typing import Any, Iterator

__all__ = ["UNREADABLE", "binds", "failure", "load", "needed", "parse"]

UNREADABLE = "# No code could be taken from this file. "
"""Starts a chunk that holds only the reason."""

_FAILURES = "__failures__"
_CLAUSE = re.compile(r"(else|elif|except|finally)\b")
_OPENER = re.compile(r"@|(def|class|import|from)\s")
_DEFINED = re.compile(r"^(?:(?:def|class)\s+|(?=\w+\s*=))(\w+)", re.MULTILINE)


def load(chunks, wanted, namespace):
    # type: (list[tuple[str, str]], list[str], dict[str, Any]) -> None
    """Run what the `wanted` functions need. A statement that fails costs only what depends on it."""
    for _, source in chunks:
        if source.startswith(UNREADABLE):
            raise ValueError(source[len(UNREADABLE) :])
    failures = namespace.setdefault(_FAILURES, {})
    statements = parse(chunks, failures)
    binders = _binders(statements, wanted)
    for number in _reached(statements, binders, wanted):
        file, node = statements[number]
        # What it sets in passing must not replace a function or a constant.
        kept = {name: namespace[name] for name in binds(node, True) & set(namespace)}
        module = ast.parse("")
        module.body = [node]
        try:
            exec(compile(module, file, "exec", _futures(namespace), True), namespace)
        except (Exception, SystemExit):
            failures.update(dict.fromkeys(binds(node), sys.exc_info()[1:]))
        for name, value in kept.items():
            lost = name in wanted and callable(value) and not callable(namespace.get(name))
            if lost or number not in binders.get(name, [number]):
                namespace[name] = value


def failure(namespace, name):
    # type: (dict[str, Any], str) -> Any
    """The error and traceback that kept `name` from being defined, if any."""
    return None if name in namespace else namespace.get(_FAILURES, {}).get(name)


def _futures(namespace):
    # type: (dict[str, Any]) -> int
    features = [namespace.get(name) for name in ("division", "print_function", "annotations")]
    return sum(getattr(feature, "compiler_flag", 0) for feature in features)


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
        reason = SyntaxError(getattr(error, "msg", str(error)), (file, line, 1, ""))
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


def needed(statements, wanted):
    # type: (list[tuple[str, ast.stmt]], list[str]) -> list[tuple[str, ast.stmt]]
    return [statements[number] for number in _reached(statements, _binders(statements, wanted), wanted)]


def _reached(statements, binders, wanted):
    # type: (list[tuple[str, ast.stmt]], dict[str, list[int]], list[str]) -> list[int]
    chosen = set()  # type: set[int]
    seen = set(wanted) | {"*"}
    pending = list(seen)
    while pending:
        for number in set(binders.get(pending.pop(), ())) - chosen:
            chosen.add(number)
            names = reads(statements[number][1]) - seen
            seen.update(names)
            pending.extend(names)
    return sorted(chosen)


def _binders(statements, wanted):
    # type: (list[tuple[str, ast.stmt]], list[str]) -> dict[str, list[int]]
    """For each global name, the statements that give it its value."""
    binders = {}  # type: dict[str, list[int]]
    settled = {}  # type: dict[str, ast.stmt]
    for number, (_, node) in enumerate(statements):
        for name in binds(node):
            if name not in settled or _redefines(node, name, settled, name in wanted):
                binders.setdefault(name, []).append(number)
                if isinstance(node, DEFINITIONS + IMPORTS):
                    settled[name] = node
    direct = set(binders)
    for number, (_, node) in enumerate(statements):  # a call of a function that declares globals
        called = getattr(getattr(getattr(node, "value", None), "func", None), "id", "")
        for inner in ast.walk(settled[called]) if called in settled else ():
            for name in set(inner.names) - direct if isinstance(inner, ast.Global) else ():
                binders.setdefault(name, []).append(number)
        if (
            called in settled
            and called not in wanted
            and isinstance(node, ast.Expr)
            and not vars(node.value)["args"]
        ):
            for name in changes(settled[called]):  # such as `build_table()`
                binders.setdefault(name, []).append(number)
    return binders


def _redefines(node, name, settled, wanted):
    # type: (ast.stmt, str, dict[str, ast.stmt], bool) -> bool
    """Whether a later statement means to change a function or module, unlike `auc = auc(scores, y)`."""
    if isinstance(node, IMPORTS):
        return not (wanted and isinstance(settled[name], DEFINITIONS))
    if isinstance(node, ast.Assign):
        value = node.value
        if isinstance(node.targets[0], ast.Attribute) or isinstance(value, ast.Lambda):
            return True
        wrapped = [getattr(argument, "id", "") for argument in getattr(value, "args", [])] == [name]
        return wrapped or getattr(value, "id", "") in settled
    blocks = [getattr(node, part, []) for part in ("body", "orelse")]
    conditional = not isinstance(node, (ast.For, ast.While)) and any(blocks)
    return isinstance(node, DEFINITIONS) or (
        conditional and all(isinstance(inner, DEFINITIONS + IMPORTS) for block in blocks for inner in block)
    )
