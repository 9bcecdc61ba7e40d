"""What every kind of value can do, and the functions that do it for a value of any kind."""

import ast
import zlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from grader.errors import RubricError
from grader.values import objects, wire
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.notation import Dialect, Notation
from grader.values.sizes import Sizes
from grader.values.status import FIRST_WRONG, Status

Fitted = tuple[Any, Status]
Parts = Sequence[tuple[Hashable, Any]]
Floats = NDArray[np.float64]

COST_OF_AN_OBJECT = 10

_BY_TYPE: dict[type, type["Kind"]] = {}
BY_WORD: dict[str, type["Kind"]] = {}


class Misfit(RubricError):
    """One of the instructor's own values is not what the rubric declares."""


@dataclass(frozen=True)
class Kind:
    """A kind of value: numbers, arrays, text, tables and so on.

    An instance is a declared type, such as `float[n, d]`. It generates values of that type, and fits a
    result to it. The class methods need no declaration: they compare, describe and take apart any value
    whose Python type is in `holds`. The defaults suit a value that has no parts.
    """

    words: ClassVar[tuple[str, ...]] = ()
    """What a rubric calls it."""
    holds: ClassVar[tuple[type, ...]] = ()

    # Declarations

    @classmethod
    def parse(cls, word: str, parts: list[ast.expr], inner: Callable[[ast.expr], "Kind"]) -> "Kind":
        """The declaration `word[parts]`. `inner` reads a part that is a type itself."""
        if parts:
            raise RubricError(f"{word} takes nothing in brackets")
        return cls()

    @classmethod
    def like(cls, value: Any) -> "Kind":
        """The declaration that a right value implies, where the rubric gives none."""
        return cls()

    def within(self, low: str, high: str) -> "Kind":
        raise RubricError("only numbers take a range; for a list write list[int in 0..9]")

    def expressions(self) -> list[str]:
        """Its lengths and the ends of its ranges."""
        return []

    def at(self, sizes: Sizes, like: Any = None) -> "Kind":
        """The declaration at these sizes. What it leaves open is taken from `like`, a right value."""
        return self

    def spell(self) -> str:
        """As a student reads it: without ranges, which tell what the cases hold."""
        return self.words[0]

    @property
    def is_index(self) -> bool:
        return False

    # Fitting

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        """The value in this form, with indices from 0, and how near its own form was."""
        return value, Status.RIGHT if type(value) in self.holds else Status.WRONG_TYPE

    def adopt(self, made: Any) -> Any:
        """An object that a generator made, as a value. Raises Misfit unless it can cross as what it is."""
        value = from_python(made)
        fitted, status = self.fit(value, Dialect())
        if status >= FIRST_WRONG or has_unknown(value):
            raise Misfit(f"{describe(value)}, which does not fit {self.spell()}")
        return fitted

    def from_yaml(self, written: Any) -> Any:
        """YAML has only lists, so the declaration says whether one is an array, a tuple or a set."""
        value, status = self.fit(written, Dialect())
        if status >= FIRST_WRONG:
            raise Misfit(f"{describe(written)}, which does not fit {self.spell()}")
        return value

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        """Each declared length, with what this value makes it."""
        return []

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        """The value with its indices counted as the language counts them."""
        return value

    # Generating

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        raise RubricError(f"a value of type {self.spell()} needs `values` or a generator")

    def choose(self, options: Sequence[Any], filler: Filler, sizes: Sizes) -> Any:
        """A value made of the rubric's `values`."""
        return filler.pick_one(options)

    def entries(self, value: Any) -> list[Any] | None:
        """Its rows, items or letters, if the declaration lets them be repeated and reordered."""
        return None

    def from_entries(self, entries: list[Any], like: Any) -> Any:
        raise NotImplementedError

    # Values

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        """`expected` is of this kind. `actual` may be anything."""
        return type(actual) is type(expected) and bool(actual == expected)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        """Its kind and size in words."""
        raise NotImplementedError

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        raise NotImplementedError

    @classmethod
    def lay_out(cls, value: Any) -> list[str] | None:
        """Lines for a person to read, if they say more than its code does."""
        return None

    @classmethod
    def parts(cls, value: Any) -> Parts | None:
        """The values inside it. A part's key is None unless its place has a meaning, as a field's has."""
        return None

    @classmethod
    def rebuilt(cls, value: Any, parts: list[Any]) -> Any:
        """A value like it, with other parts."""
        raise NotImplementedError

    @classmethod
    def size(cls, value: Any) -> int:
        """How many numbers it asks of its reader."""
        parts = cls.parts(value)
        return 1 if parts is None else sum(size(part) for _, part in parts)

    @classmethod
    def cost(cls, value: Any) -> int:
        """The work of sending and comparing it, where an entry of an array takes 1."""
        parts = cls.parts(value)
        if parts is None:
            return max(COST_OF_AN_OBJECT, cls.size(value))
        return sum(cost(part) for _, part in parts)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        """Numbers that stand for it in statistics. The same answer gives the same numbers."""
        parts = cls.parts(value)
        if parts is None:
            return np.array([zlib.crc32(encode(value)) / 2**32])
        return np.concatenate([np.zeros(0), *(as_numbers(part) for _, part in parts)])

    @classmethod
    def blank(cls, value: Any) -> Any:
        """Its form without its content."""
        return None

    @classmethod
    def difference(cls, actual: Any, expected: Any, comparison: Comparison) -> str:
        """Where two values that are not the same first differ, if showing both would not make it plain."""
        return ""

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        """For a kind that the wire format has no tag for. The name must be one of its `words`."""
        raise NotImplementedError

    @classmethod
    def unpack(cls, tagged: wire.Tagged) -> Any:
        """The content may come from student code, so anything amiss raises ValueError."""
        raise ValueError(f"{tagged.name} is not sent in this way")


def register(kind: type[Kind]) -> None:
    for word in kind.words:
        BY_WORD[word] = kind
    for held in kind.holds:
        _BY_TYPE[held] = kind


def kind_of(value: Any) -> type[Kind]:
    return _BY_TYPE[type(value)]


def same(actual: Any, expected: Any, comparison: Comparison) -> bool:
    return _BY_TYPE[type(expected)].same(actual, expected, comparison)


def describe(value: Any, depth: int = 0) -> str:
    return kind_of(value).describe(value, depth)


def write(value: Any, notation: Notation) -> str:
    """The value as code that can be pasted."""
    return kind_of(value).write(value, notation)


def size(value: Any) -> int:
    return kind_of(value).size(value)


def cost(value: Any) -> int:
    return kind_of(value).cost(value)


def as_numbers(value: Any) -> Floats:
    return kind_of(value).as_numbers(value)


def blank(value: Any) -> Any:
    return kind_of(value).blank(value)


def leaves(value: Any) -> Iterator[Any]:
    """The values inside it that have no parts."""
    parts = kind_of(value).parts(value)
    if parts is None:
        yield value
        return
    for _, part in parts:
        yield from leaves(part)


def transform(value: Any, change: Callable[[Any], Any]) -> Any:
    """The value with each of its leaves changed."""
    kind = kind_of(value)
    parts = kind.parts(value)
    if parts is None:
        return change(value)
    return kind.rebuilt(value, [transform(part, change) for _, part in parts])


def has_unknown(value: Any) -> bool:
    return any(type(leaf) is wire.Unknown for leaf in leaves(value))


def encode(value: Any) -> bytes:
    return wire.encode(value, _pack)


def decode(data: bytes) -> Any:
    return wire.decode(data, unpack)


def from_python(made: Any) -> Any:
    """Any Python object as a value, read as a worker would read it."""
    return decode(encode(made))


def to_python(value: Any) -> Any:
    """A fresh copy, as Python code would be given it: a table is a DataFrame."""
    return wire.decode(encode(value), objects.revive)


def unpack(named: wire.Named) -> Any:
    if isinstance(named, wire.Tagged):
        return BY_WORD[named.name].unpack(named)
    return named


def _pack(value: Any) -> Any:
    kind = _BY_TYPE.get(type(value))
    if kind is None or isinstance(value, np.ndarray):
        return objects.simplify(value)
    return kind.pack(value)
