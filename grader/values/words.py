"""`text`: what a program prints. It is compared word by word, numbers by tolerance; spacing and line ends are free."""

import functools
import itertools
import re
from dataclasses import dataclass
from typing import Any

from grader.values import wire
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.kind import Fitted, Kind
from grader.values.notation import Dialect, Notation
from grader.values.other import without_lone_names
from grader.values.sizes import Sizes
from grader.values.status import Status

# A sign of punctuation is a word of its own, so that a space beside it is free too.
_NUMBER = r"(?<![\w.])[-+]?(?:\d{1,400}(?:\.\d{1,400})?|\.\d{1,400})(?:[eE][-+]?\d{1,3})?(?!\w)"
_WORD = re.compile(rf"(?P<number>{_NUMBER})|\w+|\S")
_LONGEST_LINE = 100
_MOST_LINES = 12


@dataclass(frozen=True)
class Words:
    text: str

    @functools.cached_property
    def words(self) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.text))


@dataclass(frozen=True)
class Text(Kind):
    words = ("text",)
    holds = (Words,)

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        value = without_lone_names(value) if dialect.loose else value
        if dialect.loose and isinstance(value, list) and all(isinstance(line, str) for line in value):
            value = "\n".join(value)  # R and MATLAB hold text as its lines
        if isinstance(value, str):
            return Words(value), Status.RIGHT
        return super().fit(value, dialect)

    def adopt(self, made: Any) -> Any:
        return super().adopt(made).text

    def from_yaml(self, written: Any) -> Any:
        return super().from_yaml(written).text

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        """As an argument it is a string of a few lines."""
        lines = min(filler.length(), 5)
        return "".join(f"{filler.words(filler.pick_one(range(1, 7)))}\n" for _ in range(lines))

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        if type(actual) is not Words:
            return False
        return actual.text == expected.text or _first_unlike(actual, expected, comparison) is None

    @classmethod
    def difference(cls, actual: Any, expected: Any, comparison: Comparison) -> str:
        pair = _first_unlike(actual, expected, comparison) if type(actual) is Words else None
        if pair is None:
            return ""
        given, right = pair
        if given is None:
            assert right
            return f"it ends too soon; next should come {_from(right)}"
        line = actual.text.count("\n", 0, given.start()) + 1
        if right is None:
            return f"it should end before line {line}, but goes on with {_from(given)}"
        return f"first at line {line}: expected {_around(right)}, got {_around(given)}"

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        lines = len(value.text.splitlines())
        return "no text" if not value.text.strip() else f"text of {lines} line{'s' if lines > 1 else ''}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.text(value.text)

    @classmethod
    def lay_out(cls, value: Any) -> list[str] | None:
        lines = [line[:_LONGEST_LINE] for line in value.text.splitlines()]
        if len(lines) > _MOST_LINES:
            return [*lines[:_MOST_LINES], f"... and {len(lines) - _MOST_LINES} more lines"]
        return lines if len(lines) > 1 else None

    @classmethod
    def size(cls, value: Any) -> int:
        return (len(value.text) + 3) // 4

    @classmethod
    def blank(cls, value: Any) -> Any:
        return Words("")

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        return wire.Tagged("text", value.text)

    @classmethod
    def unpack(cls, tagged: wire.Tagged) -> Any:
        if not isinstance(tagged.content, str):
            raise ValueError("text is not a string")
        return Words(tagged.content)


Word = re.Match[str] | None


def _first_unlike(actual: Words, expected: Words, comparison: Comparison) -> tuple[Word, Word] | None:
    for given, right in itertools.zip_longest(_WORD.finditer(actual.text), expected.words):
        if given is None or right is None or not _is_alike(given, right, comparison):
            return given, right
    return None


def _is_alike(given: re.Match[str], right: re.Match[str], comparison: Comparison) -> bool:
    if given[0] == right[0]:
        return True
    if not (given["number"] and right["number"]):
        return False
    if given[0].lstrip("+-").isdecimal() and right[0].lstrip("+-").isdecimal():
        return int(given[0]) == int(right[0])
    return abs(float(given[0]) - float(right[0])) <= comparison.atol + comparison.rtol * abs(float(right[0]))


def _from(word: re.Match[str]) -> str:
    return repr(word.string[word.start() : word.start() + 40].partition("\n")[0].rstrip())


def _around(word: re.Match[str]) -> str:
    """Its line, or as much of it as lies near."""
    before = word.string[max(0, word.start() - 30) : word.start()].rpartition("\n")[2]
    after = word.string[word.start() : word.start() + 30].partition("\n")[0]
    return repr((before + after).strip())
