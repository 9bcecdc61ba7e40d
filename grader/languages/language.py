"""The interface of a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from grader.values.kind import write
from grader.values.notation import Dialect, Notation

NUMBER = r"\d+\.?\d*(?:[eE][-+]?\d+)?|\.\d+(?:[eE][-+]?\d+)?"


@dataclass(frozen=True)
class Syntax:
    """What it takes to follow a language's tokens without parsing them."""

    blocks: Literal["indent", "end", "braces"]
    comment: tuple[str, ...]
    """How a comment starts."""
    continuation: tuple[str, ...]
    """How a token that joins two lines starts."""
    keywords: frozenset[str]
    idle: frozenset[str]
    """First words of statements that compute nothing."""


class Language(ABC):
    """Reads and writes one language's code. It holds no state and runs nothing: that is a runtime's job.

    Whatever reads students' text here takes time linear in its size, and accepts any text at all.
    """

    name: ClassVar[str]
    """Also the name of its lexer in Pygments."""
    suffix: ClassVar[str]
    """Of a script."""
    kernels: ClassVar[str | None] = None
    """A pattern for what Jupyter calls it."""
    definition: ClassVar[re.Pattern[bytes]]
    """Finds the names of functions. It is loose on purpose, and must also work inside a notebook's JSON."""
    dialect: ClassVar[Dialect] = Dialect()
    passes_by_value: ClassVar[bool] = False
    functions_stand_alone: ClassVar[bool] = False
    """A script's functions exist without its body being run."""
    notation: ClassVar[Notation]
    syntax: ClassVar[Syntax]
    assignment: ClassVar[str] = "{} = {}\n"

    @abstractmethod
    def tokens(self, text: str) -> list[str]:
        """With comments. Each new line is a token too, followed by its indentation."""

    @abstractmethod
    def starter(
        self, function: str, arguments: Sequence[str], outputs: Sequence[str], notes: Sequence[str]
    ) -> str:
        """An empty function for students to fill in, with `notes` as its comment."""

    def identifier(self, name: str) -> str:
        """An argument's name as a variable."""
        return name

    def cell(self, code: str) -> str:
        """A notebook's cell as plain code, line for line."""
        return code

    def overlay(self, base: str, changes: str) -> str:
        """The code of `base` with the definitions in `changes` taking the place of its own."""
        return f"{base}\n{changes}"

    def literal(self, value: Any) -> str:
        return write(value, self.notation)

    def assignments(self, values: Mapping[str, Any]) -> str:
        """A script that sets these variables."""
        lines = [self.assignment.format(self.identifier(name), self.literal(v)) for name, v in values.items()]
        return "".join(lines)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def token_pattern(*patterns: str) -> re.Pattern[str]:
    """Any of these, else a new line with its indentation, else any one character but a space."""
    return re.compile("|".join([*patterns, r"\n[ \t]*", r"\S"]), re.DOTALL)
