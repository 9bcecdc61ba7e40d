"""Lists the outside names that a function can reach, through helpers and other files, without running it."""

import functools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from grader.languages.matlab.lexer import Statement, Token
from grader.languages.matlab.outline import Routine
from grader.languages.matlab.project import Block, MFile, Project
from grader.marks.findings import Place

_LOOPS = {"for": "for", "parfor": "for", "while": "while", "do": "while"}
_CALL_BY_NAME = {"feval", "str2func", "builtin", "cellfun", "arrayfun", "bsxfun"}
_RUN_FILE = {"run", "source"}
_DEEPEST_PACKAGE = 6


def names_used(
    project: Project, starts: Iterable[Block], skipped: Sequence[str], provided: Collection[MFile]
) -> list[tuple[str, Place]]:
    """`starts` are the function, and any steps that it depends on. `provided` files may use anything."""
    # Cut each line once: one long line may hold any number of calls.
    lines = {
        chunk: [line.strip()[:200] for line in text.split("\n")]
        for file in project.files
        for chunk, text in file.chunks.items()
    }
    pending = list(starts)
    seen = set(pending)
    steps = seen.intersection(project.entry.steps)
    first_set = _first_set(sorted(steps, key=lambda step: step.position))
    found: dict[tuple[str, Place], None] = {}
    while pending:
        block = pending.pop()
        for name, line in calls(block.code):
            is_variable = block in steps and first_set.get(name, block.position) < block.position
            if name in skipped or is_variable:
                continue
            own = project.resolve(name, block.file)
            pending += [each for each in own if each not in seen and each.file not in provided]
            seen.update(own)
            # A spare file does not hide the interpreter's function of its name.
            may_be_outside = not own or (own[0].file in project.spare and own[0].file is not block.file)
            if may_be_outside and "." not in name:
                found[name, Place(block.chunk, line, block.code.name, lines[block.chunk][line - 1])] = None
    return list(found)


def _first_set(steps: Sequence[Block]) -> dict[str, tuple[int, int]]:
    """Where each variable is first given a number or an anonymous function, which cannot fail.

    After any other statement, its name may still stand for the function.
    """
    found: dict[str, tuple[int, int]] = {}
    for step in steps:
        name, *rest = step.code.statements[0].tokens
        texts = [token.text for token in rest]
        is_plain = texts[1:3] == ["@", "("] or [token.kind for token in rest[1:]] == ["number"]
        if texts[:1] == ["="] and is_plain:
            found.setdefault(name.text, step.position)
    return found


@functools.lru_cache(maxsize=4096)
def calls(code: Routine) -> list[tuple[str, int]]:
    """Each name that is not one of its own variables, with its line. `a.b` gives both a and a.b."""
    return [call for statement in code.statements for call in _calls(code, statement)]


def _calls(code: Routine, statement: Statement) -> Iterator[tuple[str, int]]:
    tokens = statement.tokens
    if statement.keyword in _LOOPS:
        yield _LOOPS[statement.keyword], statement.line
    for at, token in enumerate(() if statement.keyword == "function" else tokens):
        is_quoted = token.kind in ("string", "characters")
        if token.kind == "name" and token.text != "end" and not _is_variable(code, statement, at):
            yield from ((name, token.line) for name in _dotted(tokens, at))
        elif is_quoted and at > 1 and tokens[at - 2].text in _CALL_BY_NAME:
            yield token.text[1:-1], token.line
        elif (is_quoted or token.kind == "words") and tokens[0].text in _RUN_FILE:
            yield re.split(r"[/\\]", token.text.strip("'\""))[-1].removesuffix(".m"), token.line
        elif token.text == "\\":
            yield "mldivide", token.line


def _dotted(tokens: Sequence[Token], at: int) -> Iterator[str]:
    name = tokens[at].text
    yield name
    for token in tokens[at + 2 : at + 2 * _DEEPEST_PACKAGE : 2]:
        if token.kind != "field":
            return
        name += f".{token.text}"
        yield name


def _is_variable(code: Routine, statement: Statement, at: int) -> bool:
    tokens = statement.tokens
    first_set_by = code.variables.get(tokens[at].text)
    if first_set_by is not statement:
        return first_set_by is not None
    # In `range = range(x)`, the second is still the function.
    return not (at > 1 and tokens[0].text == tokens[at].text and tokens[1].text == "=")
