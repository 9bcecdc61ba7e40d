"""Dicts: `dict[str, float]`, and records, which are dicts, MATLAB structs or R lists with known fields."""

import ast
import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.values import sizes as expressions
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.frame import Frame
from grader.values.kind import Fitted, Floats, Kind, Parts, as_numbers, describe, encode, same, write
from grader.values.notation import Dialect, Notation
from grader.values.other import Anything, has_labelled_parts
from grader.values.sequence import as_item, fit_each
from grader.values.sizes import ANY_LENGTH, Sizes
from grader.values.status import Status
from grader.values.text import length_of

_MOST_DESCRIBED = 6


@dataclass(frozen=True)
class Dict(Kind):
    """Any number of keys of one type, with values of another."""

    words = ("dict",)
    holds = (dict,)

    key: Kind | None = None
    item: Kind = field(default_factory=Anything)
    length: str = ANY_LENGTH
    known: dict[Any, Kind] = field(default_factory=dict)
    """The declaration of each item of a right value that is an array or holds a table."""

    @classmethod
    def parse(cls, word: str, parts: list[ast.expr], inner: Callable[[ast.expr], Kind]) -> Kind:
        if not parts:
            return cls()
        if len(parts) not in (2, 3):
            raise RubricError(f"dict does not take {len(parts)} part(s); see list[int, n] and dict[str, int]")
        length = ast.unparse(parts[2]) if len(parts) == 3 else ANY_LENGTH
        return cls(as_item(inner(parts[0])), as_item(inner(parts[1])), length)

    @classmethod
    def like(cls, value: Any) -> Kind:
        return cls().at({}, value)

    def expressions(self) -> list[str]:
        of_key = self.key.expressions() if self.key else []
        return [*expressions.expressions_in(self.length), *of_key, *self.item.expressions()]

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        rights = like if isinstance(like, dict) else {}
        known = {key: self.item.at(sizes, item) for key, item in rights.items() if _has_form(item)}
        return dataclasses.replace(self, item=self.item.at(sizes), known=known)

    def spell(self) -> str:
        if self.key is None:
            return "dict"
        parts = [self.key.spell(), self.item.spell(), *expressions.expressions_in(self.length)]
        return f"dict[{', '.join(parts)}]"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        pairs, status = _as_dict(value, dialect)
        if pairs is None:
            return value, Status.WRONG_TYPE
        kinds = [self.known.get(key, self.item) for key in pairs]
        items, inner_status = fit_each(list(pairs.values()), kinds, dialect)
        return dict(zip(pairs, items, strict=True)), max(status, inner_status)

    def adopt(self, made: Any) -> Any:
        if not isinstance(made, dict):
            return super().adopt(made)
        if type(made) is not dict:
            return Anything().adopt(made)
        return {Anything().adopt(key): self.item.adopt(item) for key, item in made.items()}

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        return [(self.length, len(value))]

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        return {key: self.item.to_language(item, dialect) for key, item in value.items()}

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        if self.key is None:
            raise RubricError("say what the dict holds, such as list[int] or dict[str, float]")
        made = {}
        for _ in range(length_of(self.length, filler, sizes)):
            key = self.key.generate(filler, sizes)
            try:
                made[key] = self.item.generate(filler, sizes)
            except TypeError:
                raise RubricError("a dict's keys must be numbers, strings or tuples") from None
        return made

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        if type(actual) is not dict or actual.keys() != expected.keys():
            return False
        return all(same(actual[key], item, comparison.of_part(key)) for key, item in expected.items())

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        has_fields = all(isinstance(key, str) for key in value)
        if has_fields and 0 < len(value) <= _MOST_DESCRIBED and not depth:
            fields = [f"{key:.20}: {describe(item, 1)}" for key, item in value.items()]
            return "{" + "; ".join(fields) + "}"
        return f"a dict of {len(value)}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.mapping({key: write(item, notation) for key, item in value.items()})

    @classmethod
    def parts(cls, value: Any) -> Parts:
        return [(key if isinstance(key, str) else None, item) for key, item in value.items()]

    @classmethod
    def rebuilt(cls, value: Any, parts: list[Any]) -> Any:
        return dict(zip(value, parts, strict=True))

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        pieces = [np.zeros(0)]
        for key in sorted(value, key=encode):
            pieces += [as_numbers(key), as_numbers(value[key])]
        return np.concatenate(pieces)

    @classmethod
    def blank(cls, value: Any) -> Any:
        return {}


@dataclass(frozen=True)
class Record(Kind):
    """Known fields, each with its type. A result may have others too, which are ignored."""

    fields: dict[str, Kind] = field(default_factory=dict)

    def expressions(self) -> list[str]:
        return [expression for kind in self.fields.values() for expression in kind.expressions()]

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        likes = like if isinstance(like, dict) else {}
        return Record({name: kind.at(sizes, likes.get(name)) for name, kind in self.fields.items()})

    def spell(self) -> str:
        return "a record"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        pairs, status = _as_dict(value, dialect)
        if pairs is None or not pairs.keys() >= self.fields.keys():
            return value, Status.WRONG_TYPE
        given = [pairs[name] for name in self.fields]
        items, inner_status = fit_each(given, list(self.fields.values()), dialect)
        return dict(zip(self.fields, items, strict=True)), max(status, inner_status)

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        return {name: kind.to_language(value[name], dialect) for name, kind in self.fields.items()}


def _has_form(item: Any) -> bool:
    """Whether right values may come in another form, as a row in a dict of gradients does."""
    if isinstance(item, dict):
        return any(map(_has_form, item.values()))
    return isinstance(item, np.ndarray) or has_labelled_parts(item)


def _as_dict(value: Any, dialect: Dialect) -> tuple[dict[Any, Any] | None, Status]:
    if isinstance(value, dict):
        return value, Status.RIGHT
    if isinstance(value, Frame):  # in R, a named vector or a data frame is a natural record
        return value.as_dict(), Status.RIGHT if dialect.loose else Status.OTHER_TYPE
    return None, Status.WRONG_TYPE
