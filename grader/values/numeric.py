"""What scalars and arrays have in common: their entries, and bringing numbers into a declared form."""

import dataclasses
import enum
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values import sizes as expressions
from grader.values.filler import Filler, Range
from grader.values.frame import Frame
from grader.values.kind import Fitted, Kind, Misfit
from grader.values.notation import Dialect
from grader.values.sizes import Length, Sizes
from grader.values.status import Status

Numbers = NDArray[Any]


class NumberType(enum.Enum):
    """What sort of number a scalar or an array holds."""

    FLOAT = "float"
    INT = "int"
    BOOL = "bool"
    INDEX = "index"
    NUMBER = "number"
    """Numeric or logical."""
    COMPLEX = "complex"


PYTHON_TYPES: dict[NumberType, type] = {
    NumberType.FLOAT: float,
    NumberType.NUMBER: float,
    NumberType.INT: int,
    NumberType.INDEX: int,
    NumberType.BOOL: bool,
    NumberType.COMPLEX: complex,
}
ENTRY_OF_DTYPE = {
    "b": NumberType.BOOL,
    "i": NumberType.INT,
    "u": NumberType.INT,
    "f": NumberType.FLOAT,
    "c": NumberType.COMPLEX,
}


@dataclass(frozen=True)
class Numeric(Kind):
    """A scalar has no shape."""

    entry: NumberType = NumberType.FLOAT
    shape: tuple[Length, ...] = ()
    low: str | None = None
    high: str | None = None

    def within(self, low: str, high: str) -> Kind:
        return dataclasses.replace(self, low=low, high=high)

    def expressions(self) -> list[str]:
        return expressions.expressions_in(*self.shape, self.low, self.high)

    @property
    def is_index(self) -> bool:
        return self.entry is NumberType.INDEX

    def to_language(self, value: Any, dialect: Dialect) -> Any:
        if self.is_index and dialect.first_index:
            return value + dialect.first_index
        return value

    def adopt(self, made: Any) -> Any:
        if isinstance(made, Frame) or type(made).__name__ in ("DataFrame", "Series"):
            raise Misfit(
                f"a pandas object, but its type says {self.spell()}. Write `table` or `series` to pass it "
                "as it is, or have the generator call .to_numpy()"
            )
        return super().adopt(made)

    def convert(self, value: Any, dialect: Dialect) -> Fitted:
        """Fits a value that is not plainly of the declared form."""
        array = as_array(value)
        if array is None:
            return self._convert_text(value, dialect)
        shaped, shape_status = _reshape(array, self.shape, dialect.loose)
        if shape_status is Status.WRONG_SHAPE:
            return value, shape_status
        cast, type_status = _cast(shaped, self.entry, dialect.loose)
        if self.is_index and dialect.first_index:
            cast = cast - dialect.first_index
        status = max(shape_status, type_status)
        if isinstance(value, list | tuple) and len(self.shape) != 1:
            status = max(status, Status.OTHER_TYPE)
        return cast if self.shape else cast.item(), status

    def _convert_text(self, value: Any, dialect: Dialect) -> Fitted:
        texts = value.as_list() if isinstance(value, Frame) else value
        if not all(isinstance(text, str) for text in (texts if isinstance(texts, list) else [texts])):
            return value, Status.WRONG_TYPE
        try:
            spelled = np.array(texts, float)
        except ValueError:
            return value, Status.WRONG_TYPE
        fitted, status = self.convert(spelled, dialect)
        if dialect.loose and self.entry is NumberType.NUMBER:  # R gives class labels as text
            return fitted, status
        return fitted, max(status, Status.OTHER_TYPE)

    def filled(self, shape: tuple[int, ...], filler: Filler, sizes: Sizes) -> Sequence[Any] | Numbers:
        """Entries for this shape, in any arrangement."""
        count = math.prod(shape)
        ends: Range | None = None
        if self.low is not None and self.high is not None:
            ends = (expressions.evaluate(self.low, sizes), expressions.evaluate(self.high, sizes))
        if self.entry is NumberType.BOOL:
            return filler.pick((False, True), count)
        if self.entry in (NumberType.INT, NumberType.INDEX):
            return filler.integers(count, ends)
        is_vector = sum(length not in ("1", 1) for length in self.shape) == 1
        entries = filler.floats(shape, ends, is_vector)
        if self.entry is NumberType.COMPLEX:
            return entries + 1j * filler.floats(shape, ends, is_vector)
        return entries


def as_array(value: Any) -> Numbers | None:
    """The value as an array of numbers, if it is one in any form."""
    if isinstance(value, np.ndarray):
        return value
    if isinstance(value, Frame):
        return value.as_array()
    if not isinstance(value, list | tuple | int | float | complex):
        return None
    try:
        array = np.asarray(value)
        if type(value) is int and array.dtype.kind != "i":
            array = array.astype(float)
    except OverflowError:
        return None
    except ValueError:
        return _mixed_scalars(value)
    return array if array.dtype.kind in "bifc" else _mixed_scalars(value)


def _mixed_scalars(value: Any) -> Numbers | None:
    """A list of numbers of which some are arrays of one entry, or of rows of which some have labels."""
    if not isinstance(value, list | tuple) or any(isinstance(item, list | tuple) for item in value):
        return None
    items = [as_array(item) for item in value]
    arrays = [item for item in items if item is not None]
    if len(arrays) < len(items):
        return None
    if all(array.size == 1 for array in arrays):
        return np.array([array.item() for array in arrays])
    if len({array.shape for array in arrays}) == 1:
        return np.array(arrays)
    return None


def has_shape(actual: tuple[int, ...], shape: tuple[Length, ...]) -> bool:
    if len(actual) != len(shape):
        return False
    return all(wanted == got or isinstance(wanted, str) for got, wanted in zip(actual, shape, strict=True))


def _reshape(array: Numbers, shape: tuple[Length, ...], loose: bool) -> tuple[Numbers, Status]:
    if has_shape(array.shape, shape):
        return array, Status.RIGHT
    if not shape:  # a 1-by-1 product is a number to everyone who writes one
        return (array.reshape(()), Status.RIGHT) if array.size == 1 else (array, Status.WRONG_SHAPE)
    is_vector = sum(length != 1 for length in array.shape) <= 1
    is_empty = array.size == 0
    pardoned = loose and (array.ndim < 2 or is_empty or (is_vector and len(shape) == 1))
    candidates = [array.T, array.squeeze()]
    if is_vector or is_empty:
        candidates += [array.reshape(array.size), array.reshape(1, array.size), array.reshape(array.size, 1)]
        known = [length for length in shape if isinstance(length, int)]
        if len(known) == len(shape) and array.size == math.prod(known):
            candidates.append(array.reshape(known, order="F" if loose else "C"))
            wants_vector = sum(length != 1 for length in known) <= 1
            pardoned = pardoned and (is_empty or wants_vector)
    for candidate in candidates:
        if has_shape(candidate.shape, shape):
            return candidate, Status.RIGHT if pardoned else Status.OTHER_SHAPE
    return array, Status.WRONG_SHAPE


def _cast(array: Numbers, entry: NumberType, loose: bool) -> tuple[Numbers, Status]:
    """Changes the dtype only where that loses nothing, so wrong values stay wrong."""
    status = Status.RIGHT
    if array.dtype.kind == "c" and entry is not NumberType.COMPLEX:
        if np.any(np.abs(array.imag) > 1e-12):
            return array, Status.OTHER_TYPE
        array = array.real
        status = Status.OTHER_TYPE
    is_logical = array.dtype.kind == "b"
    if (
        entry is not NumberType.NUMBER
        and is_logical != (entry is NumberType.BOOL)
        and array.size
        and not loose
    ):
        status = Status.OTHER_TYPE
    if entry is NumberType.BOOL:
        holds_truths = np.all((array == 0) | (array == 1))
        return array.astype(bool) if holds_truths else array, status
    if entry not in (NumberType.INT, NumberType.INDEX):
        return array.astype(PYTHON_TYPES[entry]), status
    if array.dtype.kind != "f":
        return array.astype(np.int64), status
    array = array.astype(float)
    with np.errstate(invalid="ignore"):
        is_whole = np.all((np.abs(array - np.round(array)) <= 1e-9) & (np.abs(array) <= 2**53))
    return np.round(array).astype(np.int64) if is_whole else array, status
