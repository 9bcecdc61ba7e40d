"""Finds the pieces of an R program that a question depends on, and the edits to each."""

import dataclasses
import functools
from collections.abc import Collection, Iterator

from grader.edits.edit import Edit, Line, Piece
from grader.edits.r.expressions import expression_edits
from grader.edits.r.omissions import omission_edits
from grader.edits.r.pieces import TopLevel, needed, top_levels
from grader.edits.r.reader import FUNCTIONS
from grader.edits.r.repairs import syntax_repairs
from grader.edits.r.table import TABLE
from grader.edits.tokens.code import Code
from grader.edits.tokens.editor import LONGEST_PIECE, TokenEditor
from grader.edits.tokens.repairs import name_repairs
from grader.edits.tokens.tree import Node

_MOST_PARAMETERS = 8


class REditor(TokenEditor):
    @functools.cached_property
    def _statements(self) -> dict[Piece, TopLevel]:
        return {each.piece: each for file, text in self.texts.items() for each in top_levels(file, text)}

    def _is_main(self, file: str) -> bool:
        """The main file comes first, whole or as its chunks, and then the other scripts."""
        return file == next(iter(self.texts)) or not file.lower().endswith(".r")

    @functools.cached_property
    def _setters(self) -> dict[str, list[TopLevel]]:
        """For each global name, the statements that its value may come from."""
        setters: dict[str, list[TopLevel]] = {}
        for statement in self._statements.values():
            for name in statement.sets:
                earlier = setters.setdefault(name, [])
                if earlier and earlier[0].is_function:
                    is_draft = self._is_main(earlier[0].piece.file) and not self._is_main(
                        statement.piece.file
                    )
                    # auc <- auc(scores, y) is analysis, and no part of the function.
                    if is_draft or not statement.is_function:
                        continue
                if statement.is_function:
                    earlier.clear()
                earlier.append(statement)
        return setters

    @functools.cached_property
    def _needed(self) -> list[TopLevel]:
        statements = self._statements.values()
        if self.names:
            found = needed(self._setters, self.names)
        else:
            found = {each for each in statements if self._is_main(each.piece.file) and not each.is_function}
            found |= needed(self._setters, [name for each in found for name in each.uses])
        has_classes = any(each.declares or "new" in each.uses for each in found)
        return [each for each in statements if each in found or (has_classes and each.declares)]

    @functools.cached_property
    def _functions(self) -> list[str]:
        return [name for name, setters in self._setters.items() if setters[0].is_function]

    @functools.cached_property
    def _globals(self) -> list[str]:
        names = [name for each in self._needed if not each.is_function for name in each.sets]
        return list(dict.fromkeys(names))

    @functools.cached_property
    def _read_while_loading(self) -> dict[str, list[TopLevel]]:
        readers: dict[str, list[TopLevel]] = {}
        for statement in self._needed:
            for name in statement.uses if not statement.is_function else ():
                readers.setdefault(name, []).append(statement)
        return readers

    def pieces(self, reached: Collection[Line] | None) -> list[Piece]:
        return [each.piece for each in self._needed if len(each.piece.text) <= LONGEST_PIECE]

    def code(self, piece: Piece) -> Code:
        statement = self._statements[piece]
        reading = statement.reading
        local = statement.assigned[1:] if statement.is_function else statement.assigned
        used = [name for name in self._globals if name in statement.uses]
        variables = [*reading.parameters, *local, *used, *self._globals]
        return Code(
            piece,
            TABLE,
            reading.tokens,
            reading.statements,
            list(dict.fromkeys(variables)),
            list(dict.fromkeys(reading.parameters))[:_MOST_PARAMETERS],
            self._functions,
            prints_answer=not self.names,
        )

    def special_edits(self, code: Code, node: Node) -> Iterator[Edit]:
        return expression_edits(code, node)

    def edits(self, piece: Piece) -> Iterator[Edit]:
        statement = self._statements[piece]
        reloads = not self._stands_alone(statement)
        # To rename or remove a definition mends nothing.
        body = 0
        if statement.is_function or statement.holds_methods:
            body = next(token.start for token in statement.reading.tokens if token.text in FUNCTIONS)
        for edits in (super().edits(piece), omission_edits(self.code(piece))):
            for edit in edits:
                if edit.start >= body:
                    yield dataclasses.replace(edit, reloads=True) if reloads else edit

    def _stands_alone(self, statement: TopLevel) -> bool:
        """Whether a worker can run it again in the place of the old one, with nothing left out of date."""
        if statement.holds_methods:
            return True
        if statement.declares or len(statement.reading.statements) > 1:
            return False
        tokens = statement.reading.tokens
        name = tokens[0].text.strip("`'\"")
        is_assignment = len(tokens) > 1 and tokens[1].text in ("<-", "=")
        is_read = any(reader is not statement for reader in self._read_while_loading.get(name, ()))
        return is_assignment and self._setters.get(name) == [statement] and not is_read

    def repairs(self, message: str, place: Line | None) -> Iterator[Edit]:
        file, line = place or ("", 0)
        if file in self.texts:
            yield from syntax_repairs(file, self.texts[file], line, message)
        defined = {name: setters[-1].piece for name, setters in self._setters.items()}
        yield from name_repairs(defined, self.names)
