"""Which names a statement writes, and which statements cannot affect a result."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from grader.languages.language import Language
from grader.similarity.statements import CLOSING, OPENING, Clause

MEMBER_OF = frozenset([".", "$"])
UPDATES = frozenset(["+=", "-=", "*=", "/=", "//=", "**=", "%=", "@=", "&=", "|=", "^="])
_ASSIGNMENTS = UPDATES | {"=", "<-", "<<-"}
_NEVER = frozenset(["False", "FALSE", "false", "0", "None"])
_PUNCTUATION = frozenset("():")


def is_name(token: str) -> bool:
    return token.replace(".", "_").isidentifier() and not token.lstrip(".")[:1].isdigit() and token != "."


def starts_function(statement: Clause) -> bool:
    tokens = statement.tokens
    return tokens[0] in ("def", "function") or tokens[2:3] == ["function"]


def trace(statements: list[Clause], language: Language) -> None:
    """Set `writes` and `live` on the statements of one file."""
    for statement in statements:
        statement.writes = _written(statement, language)
    for function in _functions(statements):
        _mark_live(function, language)


def _written(statement: Clause, language: Language) -> list[str]:
    tokens = statement.tokens
    if starts_function(statement):
        return _header_names(tokens)
    if tokens[0] in ("for", "parfor"):
        end = next((i for i, token in enumerate(tokens) if token in ("in", "=")), 0)
        return [token for token in tokens[1:end] if is_name(token)]
    if tokens[0] in language.syntax.keywords:
        return []
    if tokens[1:3] in ([".", "append"], [".", "add"], [".", "extend"]):
        return tokens[:1]
    return _assigned(tokens)


def _header_names(tokens: list[str]) -> list[str]:
    """A function's name, outputs and parameters, without what the rest of the line calls."""
    start = tokens.index("(") if "(" in tokens else len(tokens)
    called = {token for token, following in pairwise(tokens[start:]) if following in ("(", ".")}
    return [token for token in tokens if is_name(token) and token not in called]


def _assigned(tokens: list[str]) -> list[str]:
    """The variables left of the assignment, without their indices and members."""
    names: list[str] = []
    depth = 0
    outermost = int(tokens[0] in OPENING)
    previous = ""
    for token in tokens:
        if token in OPENING:
            depth += 1
        elif token in CLOSING:
            depth -= 1
        elif not depth and token in _ASSIGNMENTS:
            return names
        elif depth == outermost and previous not in MEMBER_OF and is_name(token):
            names.append(token)
        previous = token
    return []


def _functions(statements: list[Clause]) -> Iterator[list[Clause]]:
    """Each outermost function, and each stretch of code between them."""
    group: list[Clause] = []
    inside = False
    for statement in statements:
        ends = statement.level <= group[0].level if inside else starts_function(statement)
        if ends or not group:
            if group:
                yield group
            group, inside = [], starts_function(statement)
        group.append(statement)
    if group:
        yield group


def _reachable(statements: list[Clause]) -> dict[Clause, Clause | None]:
    """The statements that are not under `if False`, each with the first line of its block."""
    parents: dict[Clause, Clause | None] = {}
    blocks: list[Clause] = []
    for statement in statements:
        while blocks and blocks[-1].level >= statement.level:
            blocks.pop()
        if not _never_runs(statement.tokens) and (not blocks or blocks[-1] in parents):
            parents[statement] = blocks[-1] if blocks else None
        blocks.append(statement)
    return parents


def _never_runs(tokens: list[str]) -> bool:
    return tokens[0] in ("if", "while") and set(tokens[1:]) - _PUNCTUATION <= _NEVER


def _mark_live(statements: list[Clause], language: Language) -> None:
    """Work back from what has an effect to everything that it needs."""
    parents = _reachable(statements)
    writers = defaultdict(list)
    for statement in parents:
        for name in statement.writes:
            writers[name].append(statement)
    if starts_function(statements[0]):
        headers = set(parents.values())
        needed = [s for s in parents if not s.writes and s not in headers]
        needed += [statements[0], next(reversed(parents))]  # R returns the last value.
    else:
        needed = list(parents)  # Any other file or cell may read a global.
    seen = set(needed)
    while needed:
        statement = needed.pop()
        statement.live = statement.tokens[0] not in language.syntax.idle
        more = [writer for name in statement.tokens if name in writers for writer in writers.pop(name)]
        if statement.live and (parent := parents[statement]):
            more.append(parent)
        needed += [other for other in more if other not in seen]
        seen.update(more)
