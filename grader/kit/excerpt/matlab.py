"""Excerpts of MATLAB files."""

from collections.abc import Sequence

from grader.files import decode
from grader.kit.excerpt.cutter import Located
from grader.kit.excerpt.pieces import Piece, PieceCutter
from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.outline import Routine, outline
from grader.suite.assignment import Assignment

_CALL_BY_NAME = ("feval", "str2func", "cellfun", "arrayfun")


class MatlabCutter(PieceCutter):
    def __init__(self, assignment: Assignment, solutions: Sequence[Located]) -> None:
        super().__init__(assignment, solutions)
        self._pieces = {
            file: _pieces(file, decode(data))
            for file, data in assignment.instructor_files.items()
            if file.endswith(".m") and "/" not in file
        }

    def start(self, file: str, function: str) -> list[Piece]:
        return self._local(file, function) or self._pieces.get(file, [])[:1]

    def definitions(self, name: str, reader: Piece, entry: str) -> list[Piece]:
        nearest = self._local(reader.file, name) or self._pieces.get(f"{name}.m", [])[:1]
        if nearest or reader.file in self.assignment.provided:
            return nearest
        solutions = filter(self.assignment.is_solution, self._pieces)
        return [piece for file in solutions for piece in self._local(file, name)]

    def _local(self, file: str, name: str) -> list[Piece]:
        return [piece for piece in self._pieces.get(file, []) if name in piece.sets]


def _pieces(file: str, text: str) -> list[Piece]:
    """The first is what the file's name calls. The body of a script that has functions is never run."""
    parsed = outline(text)
    routines = parsed.functions or [parsed.body]
    pieces = []
    for position, routine in enumerate(routines):
        code = "\n".join(map(_written, routine.statements))
        sets = frozenset([routine.name or file.removesuffix(".m")])
        pieces.append(Piece(file, position, code, sets, _reads(routine), bool(routine.name)))
    return pieces


def _written(statement: Statement) -> str:
    words = [f" {token.text}" if token.spaced else token.text for token in statement.tokens]
    return "".join(words).lstrip() + (";" if statement.silent else "")


def _reads(routine: Routine) -> frozenset[str]:
    names = routine.mentions - routine.variables.keys()
    for statement in routine.statements:
        for callee, argument in zip(statement.tokens, statement.tokens[2:], strict=False):
            if callee.text in _CALL_BY_NAME and argument.kind in ("characters", "string"):
                names.add(argument.text[1:-1])
    return frozenset(names)
