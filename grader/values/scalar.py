"""Single numbers: `float`, `int in 1..9`, `index of n`, and the value of a size."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from grader.values import sizes as expressions
from grader.values.comparison import Comparison
from grader.values.filler import Filler
from grader.values.kind import Fitted, Floats, Kind
from grader.values.notation import Dialect, Notation
from grader.values.numeric import PYTHON_TYPES, NumberType, Numeric, as_array
from grader.values.sizes import Sizes
from grader.values.status import Status

_DESCRIPTIONS = {bool: "a boolean", int: "an integer", float: "a float", complex: "a complex number"}


@dataclass(frozen=True)
class Scalar(Numeric):
    holds: ClassVar[tuple[type, ...]] = (bool, int, float, complex)

    @classmethod
    def like(cls, value: Any) -> Kind:
        return cls(NumberType(type(value).__name__))

    def spell(self) -> str:
        return self.entry.value

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        if type(value) is PYTHON_TYPES[self.entry] and not self.is_index:
            return value, Status.RIGHT
        if type(value) is int and self.entry in (NumberType.INDEX, NumberType.NUMBER):
            return value - dialect.first_index if self.is_index else value, Status.RIGHT
        return self.convert(value, dialect)

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return PYTHON_TYPES[self.entry](self.filled((1,), filler, sizes)[0])

    def choose(self, options: Sequence[Any], filler: Filler, sizes: Sizes) -> Any:
        return PYTHON_TYPES[self.entry](filler.pick_one(options))

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        if type(actual) in cls.holds:
            return same_number(actual, expected, comparison)
        array = None if isinstance(actual, list | tuple) else as_array(actual)
        return array is not None and array.size == 1 and same_number(array.item(), expected, comparison)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return _DESCRIPTIONS[type(value)]

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.number(value)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        if isinstance(value, complex):
            return np.array([value.real, value.imag])
        if isinstance(value, int) and abs(value) >= 2**53:
            return super().as_numbers(value)
        return np.array([value], float)

    @classmethod
    def blank(cls, value: Any) -> Any:
        return type(value)()


@dataclass(frozen=True)
class SizeValue(Scalar):
    """The value of an expression in the sizes, such as `n`, `2 * n` or `0.5`."""

    holds = ()
    expression: str = "0"

    @classmethod
    def of(cls, expression: str) -> "SizeValue":
        entry = NumberType.FLOAT if "." in expression else NumberType.INT
        return cls(entry, expression=expression)

    def within(self, low: str, high: str) -> Kind:
        return Kind.within(self, low, high)

    def expressions(self) -> list[str]:
        return [self.expression]

    def lengths_of(self, value: Any) -> list[tuple[str, int]]:
        return [(self.expression, value)]

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return expressions.evaluate(self.expression, sizes)


def same_number(actual: complex, expected: complex, comparison: Comparison) -> bool:
    """Whole numbers must be equal. NaN matches NaN, and an infinity only itself."""
    if actual == expected:
        return True
    if isinstance(expected, int):
        return False
    try:
        if not cmath.isfinite(expected):
            return cmath.isnan(expected) and cmath.isnan(actual)
        return abs(actual - expected) <= comparison.atol + comparison.rtol * abs(expected)
    except OverflowError:
        return False
