"""Arrays of numbers: `float[n, d]`, `index[k] of n`."""

import ast
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.values import equivalence
from grader.values import sizes as expressions
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.frame import Frame
from grader.values.kind import Fitted, Floats, Kind, from_python, transform
from grader.values.notation import Dialect, Notation
from grader.values.numeric import (
    ENTRY_OF_DTYPE,
    PYTHON_TYPES,
    Numbers,
    NumberType,
    Numeric,
    as_array,
    has_shape,
)
from grader.values.scalar import Scalar, same_number
from grader.values.sizes import ANY_LENGTH, Sizes
from grader.values.status import Status

MOST_ENTRIES = 10_000_000
_MOST_DIMENSIONS = 32
_FEW = 16
"""Up to this many entries, plain numbers are quicker than NumPy."""
_USUAL_DTYPES: dict[NumberType, np.dtype[Any]] = {
    entry: np.dtype(np.int64 if held is int else held) for entry, held in PYTHON_TYPES.items()
}
_PLURALS = {
    NumberType.BOOL: "booleans",
    NumberType.INT: "integers",
    NumberType.FLOAT: "floats",
    NumberType.COMPLEX: "complex numbers",
}


@dataclass(frozen=True)
class Array(Numeric):
    words = tuple(entry.value for entry in NumberType)
    holds = (np.ndarray,)

    @classmethod
    def parse(cls, word: str, parts: list[ast.expr], inner: Callable[[ast.expr], Kind]) -> Kind:
        if not parts:
            return Scalar(NumberType(word))
        if len(parts) > _MOST_DIMENSIONS:
            raise RubricError(f"an array has at most {_MOST_DIMENSIONS} dimensions")
        return cls(NumberType(word), tuple(ast.unparse(part) for part in parts))

    @classmethod
    def like(cls, value: Any) -> Kind:
        return cls(ENTRY_OF_DTYPE[value.dtype.kind], value.shape)

    def at(self, sizes: Sizes, like: Any = None) -> Kind:
        return Array(self.entry, tuple(expressions.length_at(length, sizes) for length in self.shape))

    def spell(self) -> str:
        return f"{self.entry.value}[{', '.join(map(str, self.shape))}]"

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        if type(value) is np.ndarray and value.shape == self.shape and value.dtype == self._dtype:
            if dialect.first_index and self.is_index:
                value = value - dialect.first_index
            return value, Status.RIGHT
        return self.convert(value, dialect)

    @property
    def _dtype(self) -> np.dtype[Any]:
        return _USUAL_DTYPES[self.entry]

    def adopt(self, made: Any) -> Any:
        """Single precision, and narrow integers, stay as they are."""
        if type(made) is np.ndarray and has_shape(made.shape, self.shape):
            if ENTRY_OF_DTYPE.get(made.dtype.kind) is self.entry:
                return from_python(made)
        return super().adopt(made)

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        return [(str(declared), length) for declared, length in zip(self.shape, value.shape, strict=True)]

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        shape = self._shape_at(sizes)
        return self._arranged(self.filled(shape, filler, sizes), shape)

    def choose(self, options: Sequence[Any], filler: Filler, sizes: Sizes) -> Any:
        shape = self._shape_at(sizes)
        return self._arranged(filler.pick(options, math.prod(shape)), shape)

    def _shape_at(self, sizes: Sizes) -> tuple[int, ...]:
        if ANY_LENGTH in self.shape:
            raise RubricError(f"an array cannot be generated with a length of {ANY_LENGTH}; name a size")
        shape = tuple(int(expressions.evaluate(str(length), sizes)) for length in self.shape)
        if min(shape) < 0 or math.prod(shape) > MOST_ENTRIES:
            raise RubricError(f"its shape would be {shape}; it must hold from 0 to {MOST_ENTRIES:,} entries")
        return shape

    def _arranged(self, entries: Sequence[Any] | Numbers, shape: tuple[int, ...]) -> Numbers:
        if isinstance(entries, list) and max(map(abs, entries), default=0) >= 1 << 63:
            raise RubricError("an array's integers must fit in 64 bits; for larger ones use list[int]")
        return np.array(entries, self._dtype).reshape(shape)

    def entries(self, value: Any) -> list[Any] | None:
        rows = value.reshape(len(value), -1) if value.size else np.zeros((0, 1))
        if len(rows) == 1:  # the entries of a row vector
            rows = rows.T
        return [tuple(row) for row in rows.tolist()]

    def from_entries(self, entries: list[Any], like: Any) -> Any:
        return np.array(entries, like.dtype).reshape(like.shape)

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        if type(actual) is not np.ndarray:
            # A list is another form, but a series is an array that happens to have labels.
            actual = as_array(actual) if isinstance(actual, Frame) else None
        if actual is None or actual.shape != expected.shape:
            return False
        if comparison.up_to:
            return _same_up_to(actual, expected, comparison)
        if actual.size > _FEW:
            return bool(agreeing(actual, expected, comparison).all())
        ours = actual.ravel().tolist()
        theirs = expected.ravel().tolist()
        if ours == theirs:
            return True
        return all(same_number(one, other, comparison) for one, other in zip(ours, theirs, strict=True))

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"an array of {_PLURALS[ENTRY_OF_DTYPE[value.dtype.kind]]} with shape {value.shape}"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.array(value)

    @classmethod
    def size(cls, value: Any) -> int:
        return int(value.size)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        if value.dtype.kind == "c":
            return np.ravel(value).astype(complex).view(float)
        return np.ravel(value).astype(float)

    @classmethod
    def blank(cls, value: Any) -> Any:
        return np.zeros_like(value)


def widened(value: Any) -> Any:
    """The value with each array in a 64-bit type, for a language that has no others."""

    def widen(leaf: Any) -> Any:
        if isinstance(leaf, np.ndarray):
            return leaf.astype(_USUAL_DTYPES[ENTRY_OF_DTYPE[leaf.dtype.kind]], copy=False)
        return leaf

    return transform(value, widen)


def agreeing(actual: Numbers, expected: Numbers, comparison: Comparison) -> Numbers:
    """Which entries agree. Whole numbers must be equal; NaN matches NaN, and an infinity only itself."""
    if expected.dtype.kind in "biu":
        return np.asarray(actual == expected)
    with np.errstate(all="ignore"):
        gap = np.abs(actual - expected) - comparison.rtol * np.abs(expected)  # NaN unless both are finite
        close: Numbers = gap <= comparison.atol
        if close.all():
            return close
        both_nan = (actual != actual) & (expected != expected)
        return np.asarray(close | (actual == expected) | both_nan)


def _same_up_to(actual: Numbers, expected: Numbers, comparison: Comparison) -> bool:
    if comparison.up_to == "order":
        return equivalence.in_any_order(actual.tolist(), expected.tolist(), comparison.plain)
    if comparison.up_to == "relabelling":
        is_relabelled = equivalence.relabelled(actual.ravel().tolist(), expected.ravel().tolist())
        return is_relabelled or bool(agreeing(actual, expected, comparison).all())  # NaN is no label
    return same_up_to_sign(actual, expected, comparison)


def same_up_to_sign(actual: Numbers, expected: Numbers, comparison: Comparison) -> bool:
    """Each column may be negated."""
    if actual.shape != expected.shape:
        return False
    actual = actual.astype(complex)
    expected = expected.astype(complex)
    kept = agreeing(actual, expected, comparison).all(axis=0)
    negated = agreeing(-actual, expected, comparison).all(axis=0)
    return bool(np.all(kept | negated))
