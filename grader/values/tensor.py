"""An array on its way to PyTorch code. Cases and results hold plain arrays: a task makes these as it passes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.errors import RubricError
from grader.values import tensors, wire
from grader.values.array import Array, widened
from grader.values.comparison import Comparison
from grader.values.kind import Kind
from grader.values.notation import Notation

_DTYPES = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float32, "c": np.complex64}


@dataclass(frozen=True, eq=False)
class Tensor:
    entries: NDArray[Any]


@dataclass(frozen=True)
class TensorKind(Kind):
    words = (tensors.TAG,)
    holds = (Tensor,)

    @classmethod
    def parse(cls, word: str, parts: Any, inner: Any) -> Kind:
        raise RubricError("declare a tensor as an array, such as float[n, d], and set `arrays: torch`")

    @classmethod
    def same(cls, actual: Any, expected: Any, comparison: Comparison) -> bool:
        return type(actual) is Tensor and Array.same(actual.entries, expected.entries, comparison)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return Array.describe(value.entries, depth).replace("an array", "a tensor")

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return notation.tensor(value.entries)

    @classmethod
    def size(cls, value: Any) -> int:
        return int(value.entries.size)

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        packed: wire.Tagged = tensors.pack(value.entries)
        return packed

    @classmethod
    def unpack(cls, tagged: wire.Tagged) -> Any:
        return Tensor(tensors.unpack(tagged))


def as_tensors(value: Any) -> Any:
    """With each array as a tensor of PyTorch's usual type for such entries."""
    return _changed(value, np.ndarray, lambda array: Tensor(_narrowed(array)))


def as_arrays(value: Any) -> Any:
    """With each tensor as an array, or as a number if its rank is 0."""
    return _changed(value, Tensor, lambda each: each.entries if each.entries.ndim else each.entries.item())


def rounded_to_single(value: Any) -> Any:
    """With each array holding just the numbers that its tensor will."""
    return _changed(value, np.ndarray, lambda array: widened(_narrowed(array)))


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    with np.errstate(over="ignore"):
        return array.astype(_DTYPES[array.dtype.kind])


def _changed(value: Any, wanted: type, change: Callable[[Any], Any]) -> Any:
    """Unlike `transform`, it leaves the columns of a table alone."""
    if type(value) is wanted:
        return change(value)
    if isinstance(value, dict):
        return {key: _changed(item, wanted, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_changed(item, wanted, change) for item in value)
    return value
