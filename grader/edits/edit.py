"""What an edit is, and the interface of a language's editor."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

Line = tuple[str, int]
"""A file, or a notebook's cell, and a line in it."""

MOST_CHARACTERS = 100_000
"""A longer file or cell is not edited."""


class Sort(enum.Enum):
    """What was slipped on. A diagnosis favours some of them."""

    OPERATOR = enum.auto()
    CONSTANT = enum.auto()
    BOUND = enum.auto()
    NAME = enum.auto()
    ORDER = enum.auto()
    SHAPE = enum.auto()
    TYPE = enum.auto()
    FACTOR = enum.auto()
    FUNCTION = enum.auto()
    BLOCK = enum.auto()
    RETURN = enum.auto()
    COPY = enum.auto()
    GUARD = enum.auto()
    STATEMENT = enum.auto()
    SYNTAX = enum.auto()


@dataclass(frozen=True)
class Piece:
    """A top-level statement, such as a function, as whole lines."""

    file: str
    line: int
    text: str

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.text.count("\n") + 1)


@dataclass(frozen=True)
class Edit:
    """Puts `text` in place of the characters from `start` to `end` of a piece."""

    piece: Piece
    start: int
    end: int
    text: str
    lines: tuple[int, ...]
    """Where a person would say that the slip is, one for each change. They are counted in the file."""
    sort: Sort
    label: str
    """In words that hold none of the student's own names, so that those who slipped alike share it."""
    rarity: int = 1
    """From 0, for what people do all the time, to 3. Rare edits are tried last."""
    needs: int = 0
    """It changes nothing on a case that does not reach this line. 0 if that is not known."""
    reloads: bool = False
    """The file must be loaded again for it to take effect."""

    @property
    def edited(self) -> str:
        """The piece's new text."""
        return self.piece.text[: self.start] + self.text + self.piece.text[self.end :]

    def applied(self, texts: Mapping[str, str]) -> dict[str, str]:
        lines = texts[self.piece.file].split("\n")
        lines[self.piece.line - 1 : self.piece.lines[-1]] = [self.edited]
        return {**texts, self.piece.file: "\n".join(lines)}


class Editor(ABC):
    """Proposes edits to one program. It sees nothing but that program, so no edit can bring in anyone else's code."""

    def __init__(self, texts: Mapping[str, str], names: Sequence[str]) -> None:
        """The question needs these `names` of the code. With none, it runs the first file as a program."""
        self.texts = {file: text for file, text in texts.items() if len(text) <= MOST_CHARACTERS}
        self.names = names

    @abstractmethod
    def pieces(self, reached: Collection[Line] | None) -> list[Piece]:
        """Those that the question may depend on. `reached` has the lines that its cases ran, if that is known."""

    @abstractmethod
    def edits(self, piece: Piece) -> Iterator[Edit]:
        """Always the same ones, in the same order. They need not all be valid code."""

    def repairs(self, message: str, place: Line | None) -> Iterator[Edit]:
        """Edits that the error itself suggests: for code that cannot be read, or a name that is missing."""
        yield from ()

    def faults(self, piece: Piece, raises: bool) -> Iterator[Edit]:
        """Edits that should make right code wrong. With `raises`, the errors that it raises are answers too."""
        yield from ()

    @abstractmethod
    def computes(self, piece: Piece, own: Collection[int]) -> bool:
        """Whether any of these lines works something out from an input, as no stub or constant does."""
