"""Excerpts in a language without imports, where a name alone leads to its definition."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.kit.excerpt.cutter import Cutter, Excerpt, Located


@dataclass(frozen=True, order=True)
class Piece:
    """A top-level statement or a function, which goes into an excerpt whole or not at all."""

    file: str
    position: int
    text: str
    """Without comments."""
    sets: frozenset[str]
    reads: frozenset[str]
    holds_code: bool = True
    """It defines a function, unlike a constant."""


class PieceCutter(Cutter):
    @abstractmethod
    def start(self, file: str, function: str) -> list[Piece]:
        """What a call of the function begins with."""

    @abstractmethod
    def definitions(self, name: str, reader: Piece, entry: str) -> list[Piece]:
        """What a name stands for in a piece, when the first call was of a function in the file `entry`."""

    def libraries(self, text: str) -> set[str]:
        return set()

    def excerpt(self, functions: Sequence[Located]) -> Excerpt:
        secret = self._needed_by(self.solutions)
        own_files = {file for file, _ in functions}
        texts: dict[str, str] = {}
        of_reference = []
        for piece in sorted(self._needed_by(functions)):
            texts[piece.file] = texts.get(piece.file, "") + piece.text + "\n"
            is_in_solution = self.assignment.is_solution(piece.file) and piece.file not in own_files
            is_shared = piece.holds_code and piece in secret and piece.file not in self.assignment.provided
            if is_in_solution or is_shared:
                of_reference += [f"{piece.file.rpartition('.')[0]}.{name}" for name in sorted(piece.sets)]
        libraries = {name for text in texts.values() for name in self.libraries(text)}
        return Excerpt({file: text.encode() for file, text in texts.items()}, sorted(libraries), of_reference)

    def _needed_by(self, functions: Iterable[Located]) -> set[Piece]:
        needed: set[Piece] = set()
        for file, function in functions:
            reached: set[Piece] = set()
            pending = self.start(file, function)
            while pending:
                piece = pending.pop()
                if piece not in reached:
                    reached.add(piece)
                    pending += [each for name in piece.reads for each in self.definitions(name, piece, file)]
            needed |= reached
        return needed
