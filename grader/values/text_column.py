"""A table's column of text, as one value. Taking thousands of entries one by one would be far too slow."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.values import wire
from grader.values.kind import COST_OF_AN_OBJECT, Floats, Kind


@dataclass(frozen=True)
class Texts:
    entries: list[str | None]


@dataclass(frozen=True)
class TextColumn(Kind):
    """It is met only among the `parts` of a table."""

    holds = (Texts,)

    @classmethod
    def size(cls, value: Any) -> int:
        return len(value.entries)

    @classmethod
    def cost(cls, value: Any) -> int:
        return COST_OF_AN_OBJECT * len(value.entries)

    @classmethod
    def as_numbers(cls, value: Any) -> Floats:
        numbers = {entry: zlib.crc32(wire.encode(entry)) / 2**32 for entry in set(value.entries)}
        return np.array([numbers[entry] for entry in value.entries], float)

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        return wire.Tagged("texts", value.entries)
