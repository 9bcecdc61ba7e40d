"""Lists, tuples and sets: `list[int, n]`, `set[str]`, `tuple[int, ...]`, `tuple[int, str]`."""

import ast
import dataclasses
from collections import abc
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.values import equivalence
from grader.values import sizes as expressions
from grader.values.array import Array, same_up_to_sign
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.frame import Frame
from grader.values.kind import Fitted, Kind, Misfit, Parts, blank, describe, encode, same, write
from grader.values.notation import Dialect, Notation
from grader.values.numeric import ENTRY_OF_DTYPE, as_array
from grader.values.other import Anything, has_labelled_parts
from grader.values.sizes import ANY_LENGTH, Sizes
from grader.values.status import Status
from grader.values.text import String, length_of

_CONTAINERS: dict[str, type] = {"list": list, "tuple": tuple, "set": set}
_MOST_NAMED = 6
"""A tuple up to this long is taken to be several results, each with a meaning of its own."""


@dataclass(frozen=True)
class Sequence(Kind):
    """Any number of items of one type."""

    words = tuple(_CONTAINERS)
    holds = (list, tuple, set, frozenset)

    container: type = list
    item: Kind | None = None
    length: str = ANY_LENGTH
    known: tuple[Kind, ...] = ()
    """The declaration of each item of a right value, where those hold tables."""

    @classmethod
    def parse(cls, word: str, parts: list[ast.expr], inner: abc.Callable[[ast.expr], Kind]) -> Kind:
        container = _CONTAINERS[word]
        if not parts:
            return cls(container)
        if container is tuple:
            if len(parts) != 2 or ast.unparse(parts[1]) != "...":
                return FixedTuple(items=tuple(map(inner, parts)))
            parts = parts[:1]
        if len(parts) > 2:
            raise RubricError(
                f"{word} does not take {len(parts)} part(s); see list[int, n] and dict[str, int]"
            )
        length = ast.unparse(parts[1]) if len(parts) == 2 else ANY_LENGTH
        return cls(container, as_item(inner(parts[0])), length)

    @classmethod
    def like(cls, value: Any) -> Kind:
        if isinstance(value, tuple):
            return FixedTuple(items=tuple(Anything().at({}, item) for item in value))
        if isinstance(value, list):
            return cls(list, _array_like_each(value)).at({}, value)
        return cls(set).at({}, value)

    def expressions(self) -> list[str]:
        inner = self.item.expressions() if self.item else []
        return [*expressions.expressions_in(self.length), *inner]

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        known: tuple[Kind, ...] = ()
        if isinstance(like, list | tuple) and has_labelled_parts(like):
            known = tuple((self.item or Anything()).at(sizes, right) for right in like)
        return dataclasses.replace(self, item=self.item.at(sizes) if self.item else None, known=known)

    def spell(self) -> str:
        name = self.container.__name__
        if self.item is None:
            return name
        if self.container is tuple:
            return f"tuple[{self.item.spell()}, ...]"
        return f"{name}[{', '.join([self.item.spell(), *expressions.expressions_in(self.length)])}]"

    def kinds_for(self, count: int) -> abc.Sequence[Kind] | None:
        """The declaration of each of so many items, or None if there cannot be so many."""
        if len(self.known) == count:
            return self.known
        return [self.item or Anything()] * count

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        status = Status.RIGHT if type(value) is self.container or dialect.loose else Status.OTHER_TYPE
        items = self._items_of(value, dialect)
        if items is None:
            return value, Status.WRONG_TYPE
        kinds = self.kinds_for(len(items))
        if kinds is None:
            return value, Status.WRONG_SHAPE
        fitted_items, inner_status = fit_each(items, kinds, dialect)
        try:
            fitted = self.container(fitted_items)
        except TypeError:
            return value, Status.WRONG_TYPE
        if len(fitted) < len(items):
            return value, Status.WRONG_TYPE
        return fitted, max(status, inner_status)

    def _items_of(self, value: Any, dialect: Dialect) -> list[Any] | None:
        if isinstance(value, list | tuple) or (isinstance(value, set) and self.container is set):
            return list(value)
        if isinstance(value, Frame):
            return list(value.as_list())
        if dialect.loose and isinstance(value, np.ndarray | float | int | str):
            value = np.atleast_1d(np.squeeze(value))
        return value.tolist() if isinstance(value, np.ndarray) else None

    def adopt(self, made: Any) -> Any:
        """A tuple stays a tuple and a list a list, whichever of them is declared."""
        if type(made) not in (list, tuple, set):
            if isinstance(made, np.ndarray | range):
                return super().adopt(made)
            return Anything().adopt(made) if isinstance(made, abc.Iterable) else super().adopt(made)
        kinds = self.kinds_for(len(made))
        if kinds is None:
            raise Misfit(f"a {type(made).__name__} of {len(made)}, which does not fit {self.spell()}")
        return type(made)(kind.adopt(item) for kind, item in zip(kinds, made, strict=True))

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        return [(self.length, len(value))]

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        kinds = self.kinds_for(len(value))
        if not dialect.first_index or kinds is None:
            return value
        return type(value)(kind.to_language(item, dialect) for kind, item in zip(kinds, value, strict=True))

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        if self.item is None:
            name = self.container.__name__
            raise RubricError(f"say what the {name} holds, such as list[int] or dict[str, float]")
        items = [self.item.generate(filler, sizes) for _ in range(length_of(self.length, filler, sizes))]
        return self._collected(items)

    def choose(self, options: abc.Sequence[Any], filler: Filler, sizes: Sizes) -> Any:
        if self.container is not list and all(isinstance(option, list) for option in options):
            return self.from_yaml(filler.pick_one(options))  # YAML can only write them as lists
        items = filler.pick(options, length_of(self.length, filler, sizes))
        if isinstance(self.item, Sequence):
            items = [self.item.from_yaml(item) for item in items]
        return self._collected(items)

    def _collected(self, items: list[Any]) -> Any:
        try:
            return self.container(items)
        except TypeError:
            raise RubricError("a set's items must be numbers, strings or tuples") from None

    def entries(self, value: Any) -> list[Any] | None:
        return list(value) if isinstance(value, list | tuple) else None

    def from_entries(self, entries: list[Any], like: Any) -> Any:
        return type(like)(entries)

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        if type(actual) is not type(expected) or len(actual) != len(expected):
            return False
        if isinstance(expected, set | frozenset):
            return actual == expected or equivalence.in_any_order(
                _in_order(actual), _in_order(expected), comparison.plain
            )
        if comparison.up_to:
            return _same_up_to(list(actual), list(expected), comparison)
        for position, (ours, theirs) in enumerate(zip(actual, expected, strict=True)):
            if not same(ours, theirs, comparison.of_part(position)):
                return False
        return True

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        if isinstance(value, tuple) and 0 < len(value) <= _MOST_NAMED and not depth:
            return f"({'; '.join(describe(item, 1) for item in value)})"
        return f"a {type(value).__name__} of {len(value)}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.sequence(type(value), [write(item, notation) for item in _in_order(value)])

    @classmethod
    def parts(cls, value: Any) -> Parts:
        if isinstance(value, tuple) and len(value) <= _MOST_NAMED:
            return list(enumerate(value))
        return [(None, item) for item in _in_order(value)]

    @classmethod
    def rebuilt(cls, value: Any, parts: list[Any]) -> Any:
        return type(value)(parts)

    @classmethod
    def blank(cls, value: Any) -> Any:
        return type(value)(map(blank, value)) if isinstance(value, list | tuple) else type(value)()


@dataclass(frozen=True)
class FixedTuple(Sequence):
    """A tuple with a type for each position."""

    container: type = tuple
    items: tuple[Kind, ...] = ()

    def expressions(self) -> list[str]:
        return [expression for item in self.items for expression in item.expressions()]

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        rights: abc.Sequence[Any] = [None] * len(self.items)
        if isinstance(like, tuple) and len(like) == len(self.items) and has_labelled_parts(like):
            rights = like
        pairs = zip(self.items, rights, strict=True)
        return FixedTuple(items=tuple(item.at(sizes, right) for item, right in pairs))

    def spell(self) -> str:
        return f"tuple[{', '.join(item.spell() for item in self.items)}]"

    def kinds_for(self, count: int) -> abc.Sequence[Kind] | None:
        return self.items if count == len(self.items) else None

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return tuple(item.generate(filler, sizes) for item in self.items)

    def entries(self, value: Any) -> list[Any] | None:
        return None


def _array_like_each(items: list[Any]) -> Kind | None:
    """For a list of arrays, such as batches. Their lengths are left open, since their order may be free."""
    if not items or not all(isinstance(item, np.ndarray) for item in items):
        return None
    forms = {(item.dtype.kind, item.ndim) for item in items}
    if len(forms) > 1:
        return None
    return Array(ENTRY_OF_DTYPE[items[0].dtype.kind], (ANY_LENGTH,) * items[0].ndim)


def as_item(kind: Kind) -> Kind:
    return dataclasses.replace(kind, is_item=True) if isinstance(kind, String) else kind


def fit_each(values: list[Any], kinds: abc.Sequence[Kind], dialect: Dialect) -> tuple[list[Any], Status]:
    """The fitted values, and the worst of their statuses."""
    fitted = []
    worst = Status.RIGHT
    for value, kind in zip(values, kinds, strict=True):
        item, status = kind.fit(value, dialect)
        fitted.append(item)
        if status > worst:
            worst = status
    return fitted, worst


def _in_order(value: Any) -> list[Any]:
    return sorted(value, key=encode) if isinstance(value, set | frozenset) else list(value)


def _same_up_to(actual: list[Any], expected: list[Any], comparison: Comparison) -> bool:
    if comparison.up_to == "order":
        return equivalence.in_any_order(actual, expected, comparison.plain)
    if same(actual, expected, comparison.plain):  # even where it holds what can have no sign or other name
        return True
    if comparison.up_to == "relabelling":
        return equivalence.relabelled(actual, expected)
    ours, theirs = as_array(actual), as_array(expected)
    return ours is not None and theirs is not None and same_up_to_sign(ours, theirs, comparison)
