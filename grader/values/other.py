"""None, provided functions, unknown objects, and the declarations that leave a type open."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.values import frames, wire
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.frame import Frame, SeriesFrame
from grader.values.kind import Fitted, Kind, Misfit, from_python, kind_of, to_python
from grader.values.notation import Dialect, Notation
from grader.values.sizes import Sizes
from grader.values.status import Status


@dataclass(frozen=True)
class Anything(Kind):
    """`any`: of whatever type the reference returns, or the generator makes."""

    words = ("any",)

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        return self if like is None else kind_of(like).like(like)

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        return without_lone_names(value) if dialect.loose else value, Status.RIGHT

    def adopt(self, made: Any) -> Any:
        value = from_python(made)
        changed = _changed_type(made, value)
        if changed:
            raise Misfit(
                f"{changed}, which cannot be passed as it is. Give numbers, text, lists, tuples, sets, "
                "dicts, arrays of numbers, DataFrames or Series"
            )
        return value


def without_lone_names(value: Any) -> Any:
    """R's quantile(), coef() and their like name their results unasked, so one entry with a name is a scalar."""
    if type(value) is SeriesFrame and value.rows == 1:
        return value.as_list()[0]
    if isinstance(value, dict):
        return {key: without_lone_names(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(without_lone_names, value))
    return value


def has_labelled_parts(value: Any) -> bool:
    """Whether it is, or holds, a table or a series. Those are fitted even where nothing declares them."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(has_labelled_parts, value))
    return isinstance(value, Frame)


def _changed_type(made: Any, value: Any) -> str:
    """The first thing in `made` that has become something else. NumPy's scalars count as Python's."""
    if isinstance(made, np.generic) and not isinstance(value, wire.Unknown):
        return ""
    if isinstance(value, Frame):
        return "" if isinstance(made, Frame) else frames.changed(made, to_python(value))
    if isinstance(made, np.ndarray) and (type(made) is not type(value) or made.dtype.kind == "O"):
        return f"an array of {made.dtype}" if type(made) is np.ndarray else f"a {type(made).__name__}"
    if type(made) is not type(value):
        return f"an object of type {type(made).__name__}"
    if isinstance(made, dict):
        made, value = list(made.items()), list(value.items())
    if isinstance(made, set):
        made = list(made)
        value = from_python(made)
    if isinstance(made, list | tuple):
        for item, crossed in zip(made, value, strict=True):
            changed = _changed_type(item, crossed)
            if changed:
                return changed
    return ""


@dataclass(frozen=True)
class Nothing(Kind):
    holds = (type(None),)

    def spell(self) -> str:
        return "None"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        return value, Status.RIGHT

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return None

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return "nothing (None)"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.nothing()


@dataclass(frozen=True)
class Either(Kind):
    """`int | str`. A result is fitted to whichever type the reference returned."""

    options: tuple[Kind, ...] = ()

    def expressions(self) -> list[str]:
        return [expression for option in self.options for expression in option.expressions()]

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        others = [option for option in self.options if not isinstance(option, Nothing)]
        if len(others) == 1:
            return _Optional(others[0].at(sizes, like))
        return Anything().at(sizes, like)

    def spell(self) -> str:
        return " or ".join(option.spell() for option in self.options)

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return filler.pick_one(self.options).generate(filler, sizes)


@dataclass(frozen=True)
class _Optional(Kind):
    inner: Kind = field(default_factory=Kind)

    def spell(self) -> str:
        return f"{self.inner.spell()} or None"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        is_empty_matrix = isinstance(value, np.ndarray) and not value.size
        if value is None or (dialect.loose and is_empty_matrix):
            return None, Status.RIGHT
        return self.inner.fit(value, dialect)

    def adopt(self, made: Any) -> Any:
        return None if made is None else self.inner.adopt(made)

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self.inner.to_language(value, dialect)


@dataclass(frozen=True)
class Function(Kind):
    """One of the provided functions, by its name."""

    holds = (wire.Provided,)

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        return type(actual) is wire.Provided and bool(actual.name == expected.name)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return "a function"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.function(value.name)


@dataclass(frozen=True)
class Opaque(Kind):
    """An object of a type that cannot cross. It equals nothing."""

    holds = (wire.Unknown,)

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        return False

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"an object of type {value.name:.60}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return f"<{cls.describe(value, 0)}>"
