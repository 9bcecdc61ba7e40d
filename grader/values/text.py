"""Strings: `str`, `str[n]`, `str in "acgt"`."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.errors import RubricError
from grader.values import sizes as expressions
from grader.values.filler import Filler
from grader.values.kind import Fitted, Kind
from grader.values.notation import Dialect, Notation
from grader.values.other import without_lone_names
from grader.values.sizes import ANY_LENGTH, Sizes


@dataclass(frozen=True)
class String(Kind):
    words = ("str",)
    holds = (str,)

    length: str = ANY_LENGTH
    alphabet: str | None = None
    is_item: bool = False
    """It lies in a collection, where one word is more like real data than a sentence is."""

    @classmethod
    def parse(cls, word: str, parts: list[ast.expr], inner: Callable[[ast.expr], Kind]) -> Kind:
        if len(parts) > 1:
            raise RubricError("str takes one length, as in str[n]")
        if not parts:
            return cls()
        return cls(ast.unparse(parts[0]))

    def expressions(self) -> list[str]:
        return expressions.expressions_in(self.length)

    def spell(self) -> str:
        return "str" if self.length == ANY_LENGTH else f"str[{self.length}]"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        return super().fit(without_lone_names(value) if dialect.loose else value, dialect)

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        return [(self.length, len(value))]

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        length = length_of(self.length, filler, sizes)
        if self.alphabet or not filler.is_wordy:
            return filler.letters(length, self.alphabet)
        if self.length != ANY_LENGTH:
            return filler.words(length)[:length]
        return filler.words(1 if self.is_item else length)

    def entries(self, value: Any) -> list[Any] | None:
        return list(value)

    def from_entries(self, entries: list[Any], like: Any) -> Any:
        return "".join(entries)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return "a string"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.text(value)

    @classmethod
    def size(cls, value: Any) -> int:
        """Four characters count as one number."""
        return (len(value) + 3) // 4

    @classmethod
    def blank(cls, value: Any) -> Any:
        return ""


def length_of(declared: str, filler: Filler, sizes: Sizes) -> int:
    """The length of a string or a collection that is being generated."""
    if declared == ANY_LENGTH:
        return filler.length()
    length = int(expressions.evaluate(declared, sizes))
    if not 0 <= length <= 10_000_000:
        raise RubricError(f"its length would be {length}; it must hold from 0 to 10,000,000 entries")
    return length
