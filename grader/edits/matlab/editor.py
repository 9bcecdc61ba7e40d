"""Finds the pieces of a MATLAB program that a question depends on, and the edits to each."""

import dataclasses
import functools
import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.edits.edit import Edit, Line, Piece
from grader.edits.matlab.futile import Sieve
from grader.edits.matlab.omissions import omission_edits
from grader.edits.matlab.pieces import project_of, wanted_blocks
from grader.edits.matlab.reader import Reader
from grader.edits.matlab.repairs import syntax_repairs
from grader.edits.matlab.special import output_edits, special_edits, value_swaps
from grader.edits.matlab.table import TABLE
from grader.edits.tokens.code import Code
from grader.edits.tokens.editor import LONGEST_PIECE, TokenEditor
from grader.edits.tokens.repairs import name_repairs
from grader.edits.tokens.tree import Node, Token
from grader.languages.matlab.outline import assigned, parameters
from grader.languages.matlab.project import Block

_MOST_OF_SCRIPT = 12
"""Of a script's variables, those that may have been meant in a step that does not name them."""


class MatlabEditor(TokenEditor):
    def __init__(self, texts: Mapping[str, str], names: Sequence[str]) -> None:
        super().__init__(texts, names)
        self._project = project_of(self.texts)
        self._lines = {file: text.split("\n") for file, text in self.texts.items()}
        self._blocks: dict[Piece, Block] = {}

    def pieces(self, reached: Collection[Line] | None) -> list[Piece]:
        found = []
        for block in wanted_blocks(self._project, self.names, reached):
            piece = self._piece(block.chunk, block.code.lines)
            if not block.code.fault and len(piece.text) <= LONGEST_PIECE:
                self._blocks[piece] = block
                found.append(piece)
        return found

    def _piece(self, file: str, lines: range) -> Piece:
        return Piece(file, lines.start, "\n".join(self._lines[file][lines.start - 1 : lines[-1]]))

    def code(self, piece: Piece) -> Code:
        block = self._blocks[piece]
        reader = Reader(piece.text)
        own = [name for statement in reader.lexed for name in assigned(statement)]
        if block.code.name:
            given = [name for name in parameters(block.code) if name != "~"]
            variables = [*given, *own]
        else:
            given = []
            variables = [*own, *self._of_script(block)]
        return Code(
            piece,
            TABLE,
            reader.tokens(),
            reader.statements(),
            list(dict.fromkeys(variables)),
            given,
            [name for name in self._functions if name != block.code.name],
            prints_answer=not self.names,
        )

    @functools.cached_property
    def _functions(self) -> list[str]:
        others = [file.stem for file in self._project.files[1:] if file.kind == "function"]
        return [*self._project.entry.definitions, *others]

    @functools.cached_property
    def _script_variables(self) -> dict[str, None]:
        """In the order in which they are first set."""
        steps = [step for file in self._project.files for step in file.steps]
        statements = [each for step in steps for each in step.code.statements]
        return dict.fromkeys(
            name for each in statements for name in assigned(each, anonymous_parameters=False)
        )

    def _of_script(self, step: Block) -> list[str]:
        named = sorted(step.code.mentions & self._script_variables.keys())
        return [*named, *list(self._script_variables)[:_MOST_OF_SCRIPT]]

    def special_edits(self, code: Code, node: Node) -> Iterator[Edit]:
        return special_edits(code, node)

    def edits(self, piece: Piece) -> Iterator[Edit]:
        reader = Reader(piece.text)
        # A patch takes the place of one step, so it cannot hold others that share its lines.
        shares_lines = len(reader.lexed) != len(self._blocks[piece].code.statements)
        code = self.code(piece)
        outputs = _outputs(reader)
        edits = itertools.chain(
            super().edits(piece),
            value_swaps(code),
            output_edits(code, outputs),
            omission_edits(code, outputs),
        )
        for edit in filter(Sieve(code, reader.lexed).keeps, edits):
            yield dataclasses.replace(edit, reloads=True) if shares_lines else edit

    def repairs(self, message: str, place: Line | None) -> Iterator[Edit]:
        if place and place[0] in self.texts and message.startswith("syntax error"):
            yield from syntax_repairs(place[0], self.texts[place[0]], place[1])
        entry = self._project.entry
        starts = {name: step for step in entry.steps for name in step.code.variables} | entry.definitions
        headers = {name: self._piece(block.chunk, block.code.lines[:1]) for name, block in starts.items()}
        yield from name_repairs(headers, [name for name in self.names if name not in self._functions])


def _outputs(reader: Reader) -> list[Token]:
    header = reader.lexed[0]
    texts = [token.text for token in header.tokens]
    if header.keyword != "function" or "=" not in texts:
        return []
    return [reader.placed(token) for token in header.tokens[: texts.index("=")] if token.kind == "name"]
