"""Finds a file's functions and its body, even where some of them are broken."""

import bisect
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.languages.matlab import lexer
from grader.languages.matlab.lexer import CLOSERS, OPENERS, Statement, Token


@dataclass(eq=False)
class Routine:
    """A function with any that are nested in it, or a script's body, which has no name."""

    name: str
    statements: Sequence[Statement]
    closed: bool = True
    """It has an `end` of its own."""
    fault: tuple[int, str] | None = None

    def __post_init__(self) -> None:
        self.fault = next((each.fault for each in self.statements if each.fault), self.fault)

    @property
    def lines(self) -> range:
        return range(self.statements[0].line, self.statements[-1].tokens[-1].line + 1)

    def on_line(self, line: int) -> range:
        """The positions of the statements that lie on a line, in whole or in part."""
        first = bisect.bisect_left(self.statements, line, key=lambda each: each.tokens[-1].line)
        stop = bisect.bisect_right(self.statements, line, key=lambda each: each.line)
        return range(first, stop)

    @functools.cached_property
    def variables(self) -> dict[str, Statement]:
        """Each variable, and the first statement that sets it."""
        return {name: each for each in reversed(self.statements) for name in assigned(each)}

    @functools.cached_property
    def mentions(self) -> set[str]:
        return {token.text for each in self.statements for token in each.tokens if token.kind == "name"}


@dataclass(frozen=True)
class Outline:
    body: Routine
    functions: list[Routine]
    nested: list[Routine]
    kind: str
    """script, function or classdef."""

    @property
    def class_name(self) -> str:
        tokens = self.body.statements[0].tokens if self.kind == "classdef" else []
        texts = [token.text for token in tokens]
        header = tokens[: texts.index("<")] if "<" in texts else tokens
        return next((token.text[:63] for token in reversed(header) if token.kind == "name"), "")

    @functools.cached_property
    def methods(self) -> list[Routine]:
        """A function after the end of the class is a local one."""
        end = self.body.statements[-1].number if self.kind == "classdef" else 0
        return [function for function in self.functions if function.statements[0].number < end]

    @functools.cached_property
    def definitions(self) -> dict[str, Routine]:
        # An `end` in the wrong place nests functions that were meant to stand alone, so those count too.
        return {function.name: function for function in (*self.nested, *self.functions) if function.name}

    def at(self, line: int) -> Routine:
        return next((function for function in self.functions if line in function.lines), self.body)


@functools.lru_cache(maxsize=256)
def outline(text: str) -> Outline:
    statements = lexer.statements(text)
    first = statements[0].keyword if statements else ""
    ends, strays = _match_ends(statements)
    starts = [at for at, statement in enumerate(statements) if statement.keyword == "function"]
    with_ends = 2 * len(ends) >= len(starts)
    body = statements[: starts[0]] if starts else statements
    functions: list[Routine] = []
    nested: list[Routine] = []
    stop = inner_stop = 0
    for start, following in zip(starts, [*starts[1:], len(statements)], strict=False):
        name, header = function_name(statements[start].tokens), statements[start].line
        if start >= stop:
            stop = ends.get(start, following)
            unclosed = (
                (header, "an end is missing in this function") if with_ends and start not in ends else None
            )
            functions.append(Routine(name, statements[start:stop], start in ends, unclosed))
        elif start >= inner_stop:
            inner_stop = ends.get(start, following)
            nested.append(Routine(name, statements[start:inner_stop]))
        if extra := next((at for at in range(stop, following) if at in strays), None):
            owner = functions.pop()
            fault = (statements[extra].line, "this function has one end too many")
            functions.append(
                Routine(owner.name, [*owner.statements, *statements[stop:following]], fault=fault)
            )
        else:
            body += statements[stop:following]
    kind = first if first in ("function", "classdef") else "script"
    is_unended = kind == "classdef" and not is_balanced(statements)
    mistake = (statements[0].line, "this class has an end too few or too many") if is_unended else None
    return Outline(Routine("", body, fault=mistake), functions, nested, kind)


def _match_ends(statements: Sequence[Statement]) -> tuple[dict[int, int], set[int]]:
    """Where each function that has an `end` stops, and the `end`s that close nothing."""
    ends, strays = {}, set()
    blocks: list[int] = []
    for at, statement in enumerate(statements):
        around = statements[blocks[-1]].keyword if blocks else "function"
        if statement.keyword == "function" and around not in ("function", "methods"):
            blocks.clear()  # no function starts inside a loop, so what came before is unfinished
        if statement.keyword in OPENERS:
            blocks.append(at)
        elif statement.keyword in CLOSERS and not blocks:
            strays.add(at)
        elif statement.keyword in CLOSERS and statements[start := blocks.pop()].keyword == "function":
            ends[start] = at + 1
    return ends, strays


def function_name(header: Sequence[Token]) -> str:
    texts = [token.text for token in header]
    before = header[: texts.index("(")] if "(" in texts else header
    for at in reversed(range(len(before))):
        if before[at].kind == "name":  # with what follows it in `get.count`
            return "".join(token.text for token in before[at : at + 3] if _is_in_name(token))[:63]
    return ""


def _is_in_name(token: Token) -> bool:
    return token.kind in ("name", "field") or token.text == "."


def parameters(function: Routine) -> list[str]:
    texts = [token.text for token in function.statements[0].tokens]
    return [text for text in texts[texts.index("(") + 1 : -1] if text != ","] if "(" in texts else []


def assigned(statement: Statement, anonymous_parameters: bool = True) -> Iterator[str]:
    tokens = statement.tokens
    if statement.keyword in ("function", "global", "persistent", "catch"):
        own = function_name(tokens) if statement.keyword == "function" else ""
        yield from (token.text for token in tokens if token.kind == "name" and token.text != own)
        return
    targets: list[str] = []
    depth, anonymous = 0, False
    # The names to be set stand inside the brackets of `[a, b] = ...` and of `for (i = ...)`.
    level = tokens[0].text == "[" or (bool(statement.keyword) and len(tokens) > 1 and tokens[1].text == "(")
    for previous, token in zip([tokens[0], *tokens], tokens, strict=False):
        depth += (token.kind == "open") - (token.kind in ("close", "parameters"))
        anonymous = (previous.text, token.text) == ("@", "(") or (anonymous and token.kind != "parameters")
        if token.kind == "name" and anonymous:
            if anonymous_parameters:
                yield token.text
        elif token.kind == "name" and depth == level:
            targets.append(token.text)
        elif token.text == "=" and depth <= level:
            yield from targets
            if level:  # what follows may hold `Name=value` at the same depth
                return
            targets = []


def function_texts(text: str) -> dict[str, str]:
    lines = text.split("\n")
    return {
        function.name: "\n".join([*(lines[n - 1] for n in function.lines), *["end"] * (not function.closed)])
        for function in outline(text).functions
    }


def is_balanced(statements: Sequence[Statement]) -> bool:
    """Whether there are as many ends as blocks."""
    keywords = [statement.keyword for statement in statements]
    return sum(word in OPENERS for word in keywords) == sum(word in CLOSERS for word in keywords)


def outermost(statements: Sequence[Statement]) -> Iterator[Sequence[Statement]]:
    """Each statement that no block holds, with all that it holds itself."""
    start = depth = 0
    for at, statement in enumerate(statements):
        if statement.keyword in OPENERS or statement.keyword == "do":
            depth += 1
        elif statement.keyword in CLOSERS or statement.keyword == "until":
            depth = max(0, depth - 1)
        if depth == 0 or at == len(statements) - 1:
            yield statements[start : at + 1]
            start = at + 1
