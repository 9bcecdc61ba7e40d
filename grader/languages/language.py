"""The interface of a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from grader.values.kind import write
from grader.values.notation import Dialect, Notation

NUMBER = r"\d+\.?\d*(?:[eE][-+]?\d+)?|\.\d+(?:[eE][-+]?\d+)?"
_NAME = re.compile(r"[A-Za-z][\w.]*")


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


@dataclass(frozen=True)
class Names:
    """What some lines of a rubric's own do with names."""

    free: list[str]
    """Those that they read and do not set, other than the language's own."""
    assigned: list[str]
    members: list[str]
    """Methods and fields."""


class Language(ABC):
    """Reads and writes one language's code. It holds no state and runs nothing: that is a runtime's job.

    Whatever reads students' text here takes time linear in its size, and accepts any text at all.
    """

    name: ClassVar[str]
    """Also the name of its lexer in Pygments."""
    suffix: ClassVar[str]
    """Of a script."""
    command: ClassVar[str] = ""
    """What runs a script at a prompt."""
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

    def names_in(self, lines: str) -> Names:
        """Raises ValueError if the lines cannot be read. By its tokens, a library's functions are free names too."""
        tokens = [token for token in self.tokens(lines) if not token.startswith(self.syntax.comment)]
        free, assigned, members = [], [], []
        depth = 0
        for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
            depth += (token == "(") - (token == ")")
            if not _NAME.fullmatch(token) or token in self.syntax.keywords or "::" in (before, after):
                continue
            if before in ("$", "@", "."):
                members.append(token)
            elif after == "<-" or (after == "=" and not depth) or after == "in":
                assigned.append(token)
            elif after != "=" and token not in assigned:
                free.append(token)
        return Names(list(dict.fromkeys(free)), assigned, members)

    def error_among(self, wanted: Sequence[str], types: Sequence[str]) -> str | None:
        """Which of the errors that a rubric names is met by one of these `types`. With none, any is."""
        if not types or ":" in wanted[0]:  # only MATLAB has identifiers, such as Stack:empty
            return wanted[0]
        return next((name for name in types if name in wanted), None)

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
