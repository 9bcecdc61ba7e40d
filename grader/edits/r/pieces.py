"""The top-level statements of an R program, and which of them a question depends on."""

import functools
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.edits.edit import Piece
from grader.edits.r.reader import Reading
from grader.edits.tokens.code import statements_within
from grader.edits.tokens.tree import Kind

_DEFINITION = re.compile(r"^[\w.]{1,80} ?(?:<-|=) ?function\b", re.MULTILINE)
_DECLARATIONS = ("setClass", "setGeneric", "setMethod", "setValidity", "setRefClass")


@dataclass(eq=False)
class TopLevel:
    """One statement, or several that share a line."""

    piece: Piece

    @functools.cached_property
    def reading(self) -> Reading:
        return Reading(self.piece.text)

    @functools.cached_property
    def is_function(self) -> bool:
        return [statement.keyword for statement in self.reading.statements] == ["function"]

    @functools.cached_property
    def _starts(self) -> set[int]:
        return {statement.start for statement in statements_within(self.reading.statements)}

    @functools.cached_property
    def assigned(self) -> list[str]:
        """Every variable that is set within it, in its functions too."""
        names = []
        tokens = self.reading.tokens
        for token, after in itertools.pairwise(tokens):
            is_set = after.text in ("<-", "<<-", "in") or (after.text == "=" and token.start in self._starts)
            if token.kind is Kind.NAME and is_set:
                names.append(token.text)
            elif token.text == "->" and after.kind is Kind.NAME:
                names.append(after.text)
        return list(dict.fromkeys(names))

    @functools.cached_property
    def sets(self) -> list[str]:
        """The global names that it sets or changes. For a declaration, those that it quotes first."""
        tokens = self.reading.tokens
        first = tokens[0].text.strip("`'\"")
        if self.is_function:
            return [first]
        if first in _DECLARATIONS:
            return [token.text[1:-1] for token in tokens if token.kind is Kind.TEXT][:1]
        # Such as x[i] <- 0 and Stack$methods(...), which may be in a loop.
        changed = []
        for token, after in itertools.pairwise(tokens):
            if token.start in self._starts and (
                after.kind is Kind.FIELD or after.text in ("[", "[[", "%<>%")
            ):
                changed.append(token.text)
        if first in ("names", "colnames", "rownames", "levels", "dim") and len(tokens) > 2:
            changed.append(tokens[2].text)
        return list(dict.fromkeys([*self.assigned, *changed]))

    @functools.cached_property
    def uses(self) -> set[str]:
        """A function may be named in quotes, as for `do.call`."""
        kinds = (Kind.NAME, Kind.TEXT, Kind.OPERATOR)
        names = {token.text.strip("`'\"") for token in self.reading.tokens if token.kind in kinds}
        return names - {*self.assigned, *self.reading.parameters} if self.is_function else names

    @functools.cached_property
    def declares(self) -> bool:
        """It changes R's tables of classes and methods."""
        return not self.is_function and not self.uses.isdisjoint(_DECLARATIONS)

    @functools.cached_property
    def holds_methods(self) -> bool:
        """Of a Reference class, or for an S4 generic."""
        texts = [token.text for token in self.reading.tokens]
        starts_so = texts[0] == "setMethod" or texts[1:2] == ["$methods"] or texts[2:3] == ["setRefClass"]
        return starts_so and "function" in texts and len(self.reading.statements) == 1


def top_levels(file: str, text: str) -> list[TopLevel]:
    """A function whose brackets are never closed does not take the next one with it."""
    starts = [0]
    if not Reading(text).is_closed:
        starts += [found.start() for found in _DEFINITION.finditer(text) if found.start()]
    lines = text.split("\n")
    found = []
    line = 1
    for start, end in itertools.pairwise([*starts, len(text)]):
        for first, last in _line_ranges(text[start:end], line):
            found.append(TopLevel(Piece(file, first, "\n".join(lines[first - 1 : last]))))
        line += text.count("\n", start, end)
    return found


def _line_ranges(text: str, line: int) -> list[tuple[int, int]]:
    ranges: list[tuple[int, int]] = []
    counted = 0
    for statement in Reading(text).statements:
        first = line + text.count("\n", counted, statement.start)
        line = first + text.count("\n", statement.start, statement.end)
        counted = statement.end
        if ranges and ranges[-1][1] == first:
            first = ranges.pop()[0]
        ranges.append((first, line))
    return ranges


def needed(setters: Mapping[str, Sequence[TopLevel]], names: Sequence[str]) -> set[TopLevel]:
    """Those that these names lead to. A class's name leads to its S3 methods, and so does a generic's."""
    methods: dict[str, list[str]] = {}
    for name, statements in setters.items():
        if "." in name and statements[-1].is_function:
            for part in (name.rpartition(".")[0], name.rpartition(".")[2], name.partition(".")[2]):
                methods.setdefault(part, []).append(name)
    found: set[TopLevel] = set()
    seen = set(names)
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        more = set(methods.get(name, ()))
        for statement in setters.get(name, ()):
            if statement not in found:
                found.add(statement)
                more |= statement.uses
        waiting += more - seen
        seen |= more
    return found
