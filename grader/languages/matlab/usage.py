"""Lists the outside names that a function can reach, through helpers and other files, without running it."""

import functools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from grader.languages.matlab.lexer import Statement, Token
from grader.languages.matlab.names import COMMON, OPERATOR_METHODS
from grader.languages.matlab.outline import Routine
from grader.languages.matlab.project import Block, MFile, Project
from grader.languages.matlab.recursion import recursion
from grader.marks.findings import Place

_LOOPS = {"for": "for", "parfor": "for", "while": "while", "do": "while"}
_CALL_BY_NAME = {"feval", "str2func", "builtin", "cellfun", "arrayfun", "bsxfun"}
_COMPREHENSIONS = {"arrayfun", "cellfun", "structfun"}
_RUN_FILE = {"run", "source"}
_DEEPEST_PACKAGE = 6


def names_used(
    project: Project,
    starts: Iterable[Block],
    members: Iterable[str],
    skipped: Sequence[str],
    provided: Collection[MFile],
) -> list[tuple[str, Place]]:
    """`starts` are the function and any steps that it depends on. `provided` files may use anything.

    Of a class that is reached, only those methods count that the code or the `members` name.
    """
    # Cut each line once: one long line may hold any number of calls.
    lines = {
        chunk: [line.strip()[:200] for line in text.split("\n")]
        for file in project.files
        for chunk, text in file.chunks.items()
    }
    reach = _Reach(project, provided)
    reach.add(starts)
    steps = set(reach.blocks).intersection(project.entry.steps)
    reach.name_members(members)
    first_set = _first_set(sorted(steps, key=lambda step: step.position))
    found: list[tuple[str, Block, int]] = []
    while reach.pending:
        block = reach.pending.pop()
        reach.name_members(members_in(block.code) if project.methods else ())
        for name, line in calls(block.code):
            is_variable = block in steps and first_set.get(name, block.position) < block.position
            if name in skipped or is_variable:
                continue
            own = project.resolve(name, block.file)
            reach.add(own)
            # A spare file does not hide the interpreter's function of its name.
            may_be_outside = not own or (own[0].file in project.spare and own[0].file is not block.file)
            is_method = name in project.methods and name not in COMMON
            if may_be_outside and "." not in name and not is_method:
                found.append((name, block, line))
                if name in _COMPREHENSIONS:
                    found.append((f"comprehension::{name}", block, line))
    found += recursion(project, {block: calls(block.code) for block in reach.blocks})
    uses = [
        (name, Place(block.chunk, line, block.code.name, lines[block.chunk][line - 1]))
        for name, block, line in found
    ]
    return list(dict.fromkeys(uses))


class _Reach:
    """A method is reached once both its class and its name have been."""

    def __init__(self, project: Project, provided: Collection[MFile]) -> None:
        self.blocks: dict[Block, None] = {}
        self.pending: list[Block] = []
        self._project = project
        self._provided = provided
        self._members: set[str] = set()
        self._classes: set[str] = set()
        self._waiting: dict[str, list[Block]] = {}
        """By class, the methods whose names have been reached."""

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if block not in self.blocks and block.file not in self._provided:
                self.blocks[block] = None
                self.pending.append(block)
                self._classes.add(block.file.class_name)
                self.add(self._waiting.pop(block.file.class_name, []))

    def name_members(self, names: Iterable[str]) -> None:
        for name in sorted(set(names) - self._members):
            self._members.add(name)
            for method in self._project.methods.get(name, []):
                if method.file.class_name in self._classes:
                    self.add([method])
                else:
                    self._waiting.setdefault(method.file.class_name, []).append(method)


def members_in(code: Routine) -> set[str]:
    """Whatever could be a method: `push` in `s.push(1)` and in `push(s, 1)`, and `plus` in `a + b`."""
    found = {name for name, _ in calls(code)}
    for statement in code.statements:
        for token in statement.tokens if statement.keyword not in ("function", "classdef") else ():
            found.update(
                [token.text] if token.kind == "field" else OPERATOR_METHODS.get(token.text, "").split()
            )
    return found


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
    if code.statements and code.statements[0].keyword == "classdef":
        return list(_calls_of_class(code))
    return [call for statement in code.statements for call in _calls(code, statement)]


def _calls_of_class(code: Routine) -> Iterator[tuple[str, int]]:
    """Outside its methods a class only declares, but for its superclasses and its properties' defaults."""
    for statement in code.statements:
        texts = [token.text for token in statement.tokens]
        sign = "<" if statement.keyword == "classdef" else "="
        has_value = statement.keyword == "classdef" or (statement.declares and not statement.keyword)
        if has_value and sign in texts:
            yield from _calls(code, Statement(statement.tokens[texts.index(sign) :]))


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
