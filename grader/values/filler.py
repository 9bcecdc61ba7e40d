"""The raw material of generated values: numbers, lengths and letters, in one of several styles."""

import enum
import functools
import math
import random
import string
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Range = tuple[float, float]


class Fill(enum.Enum):
    """A style of values."""

    NORMAL = enum.auto()
    SMALL = enum.auto()
    LARGE = enum.auto()
    SHIFTED = enum.auto()
    FIRST_OUTLIER = enum.auto()
    LAST_OUTLIER = enum.auto()
    POSITIVE = enum.auto()
    NEGATIVE = enum.auto()
    SHORT = enum.auto()
    """As easy to read as round values, but with no zeros or ties: the stuff of counterexamples."""

    EACH = enum.auto()
    """Round values, entry by entry from Hypothesis. Only for tiny cases: larger ones come from a seed."""
    ROUND = enum.auto()
    ZEROS = enum.auto()

    TENS = enum.auto()
    THOUSANDS = enum.auto()
    MINUS_THOUSANDS = enum.auto()
    WIDE = enum.auto()
    MINUTE = enum.auto()

    FIRST_SPIKE = enum.auto()
    LAST_SPIKE = enum.auto()
    """Entries near +1 or -1, but one huge one in each vector. Results then fall on a few distinct values, so
    that a small change in how rows are drawn or weighted moves the whole distribution."""


SPECIAL = (Fill.EACH, Fill.ROUND, Fill.ZEROS)
EXTREME = (Fill.TENS, Fill.MINUTE, Fill.THOUSANDS, Fill.MINUS_THOUSANDS, Fill.WIDE)
"""From mild to severe."""

# Sums and products of these are exact in any order.
_ROUND_FLOATS = (0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 3.0, 0.25, -3.0, 0.75)
_ROUND_INTEGERS = (0, 1, -1, 2, 3, -2)
_TENTHS = [tenths / 10 for tenths in range(1, 30) if tenths % 5]
_MEAN_AND_SPREAD = {
    Fill.SMALL: (0, 0.2),
    Fill.LARGE: (0, 3),
    Fill.SHIFTED: (1.5, 1),
    Fill.TENS: (0, 15),
    Fill.THOUSANDS: (1000, 2),
    Fill.MINUS_THOUSANDS: (-1000, 2),
    Fill.WIDE: (0, 1000),
    Fill.MINUTE: (0, 1e-4),
}
_INTEGER_RANGES = {
    Fill.SMALL: (-3, 9),
    Fill.LARGE: (-1000, 1000),
    Fill.SHIFTED: (1, 100),
    Fill.POSITIVE: (1, 20),
    Fill.NEGATIVE: (-20, -1),
}
_WORDY = (Fill.SHIFTED, Fill.FIRST_OUTLIER, Fill.LAST_OUTLIER)
_WORDS = ("a", "I", "an", "the", "cat", "act", "dog", "noon", "level", "apple", "banana", "listen", "silent")
_ALPHABETS = {
    **dict.fromkeys(SPECIAL, "ab A"),
    Fill.SMALL: "ab",
    Fill.SHORT: "abcde",
    Fill.LARGE: string.ascii_letters + string.digits + " " * 10 + ".,!?'-",
}
_MOST_ONE_BY_ONE = 24


class NoValue(Exception):
    """At these sizes a range is empty."""


class Filler:
    """Fills one case. `draw` gives a number below its argument, chosen by Hypothesis so that it can shrink."""

    def __init__(self, fill: Fill, seed: Sequence[int], draw: Callable[[int], int]) -> None:
        self.fill = fill
        self.rng = np.random.default_rng(seed)
        self.special = fill in SPECIAL
        self.used = False
        """Whether the fill has made a difference to any value."""
        self._draw = draw

    def pick(self, options: Sequence[T], count: int) -> list[T]:
        if self.fill is Fill.EACH and count <= _MOST_ONE_BY_ONE:
            return [options[self._draw(min(len(options), 64))] for _ in range(count)]
        return [options[index] for index in self.rng.integers(len(options), size=count).tolist()]

    def pick_one(self, options: Sequence[T]) -> T:
        return self.pick(options, 1)[0]

    def length(self) -> int:
        """For a collection or a text whose length is not declared."""
        self.used = True
        if self.special:
            return self.pick_one(range(4))
        return self.pick_one(range(2, 5) if self.fill is Fill.SHORT else range(2, 13))

    def letters(self, count: int, alphabet: str | None) -> str:
        return "".join(self.pick(alphabet or _ALPHABETS.get(self.fill, "abcdeinorst  AB"), count))

    @property
    def is_wordy(self) -> bool:
        return self.fill in _WORDY

    def words(self, count: int) -> str:
        """Text in which words recur, as they do in real text and seldom among random letters."""
        text = ""
        for word in self.pick(self._vocabulary, count):
            if text:
                text += self.pick_one([" "] * 8 + [", ", "  "])
            text += word
        return text

    @functools.cached_property
    def _vocabulary(self) -> list[str]:
        words = self.pick(_WORDS, 4)
        return [*words, *words, words[0].capitalize()]

    def integers(self, count: int, ends: Range | None) -> list[int]:
        self.used = True
        if ends:
            low, high = math.ceil(ends[0]), math.floor(ends[1])
        else:
            low, high = _INTEGER_RANGES.get(self.fill, (-20, 20))
        if low > high:
            raise NoValue
        if self.special:
            options = (*_ROUND_INTEGERS, low, low + 1, low + 2, high) if ends else _ROUND_INTEGERS
            return self.pick([option for option in dict.fromkeys(options) if low <= option <= high], count)
        if self.fill is Fill.SHORT and not ends:
            return self.pick((2, 3, 4, 5, 6, 7, 8, 9, -2, -3, -4, -5), count)
        if self.fill in (Fill.SMALL, Fill.SHORT) and high - low > 40 and ends:
            low = max(low, min(high - 20, -10))
            high = low + 20
        if max(abs(low), abs(high)) < 1 << 62:
            return list(self.rng.integers(low, high + 1, count).tolist())
        source = random.Random(int(self.rng.integers(1 << 62)))
        return [source.randint(low, high) for _ in range(count)]

    def floats(self, shape: tuple[int, ...], ends: Range | None, is_vector: bool) -> NDArray[np.float64]:
        """`shape` has at least one dimension."""
        self.used = True
        low, high = ends or (-math.inf, math.inf)
        if low > high:
            raise NoValue
        if self.fill in (Fill.EACH, Fill.ROUND):
            return self._round_floats(shape, low, high)
        if self.fill in (Fill.FIRST_SPIKE, Fill.LAST_SPIKE) and not ends:
            return self._spiked(shape, is_vector)
        if self.fill is Fill.SHORT:
            short = self._short_floats(math.prod(shape), low, high)
            if short is not None:
                return short.reshape(shape)
        entries = self.rng.uniform(low, high, shape) if ends else self._unbounded(shape)
        if self.fill is Fill.ZEROS and low <= 0 <= high:
            entries[self.rng.random(shape) < 0.3] = 0
        # Four digits are easier to read; some cases keep all, so that a result that is rounded shows.
        if self.fill in (Fill.LARGE, Fill.MINUTE) or high - low <= 0.1:
            return entries
        rounded = entries.round(4)
        # A zero made by rounding would put an edge case among the ordinary ones.
        return np.clip(np.where(rounded == 0, entries, rounded), low, high)

    def _round_floats(self, shape: tuple[int, ...], low: float, high: float) -> NDArray[np.float64]:
        options = [option for option in _ROUND_FLOATS if low <= option <= high]
        if len(options) < 2:
            options = [low, high, (low + high) / 2]
        return np.reshape(self.pick(options, math.prod(shape)), shape).astype(float)

    def _short_floats(self, count: int, low: float, high: float) -> NDArray[np.float64] | None:
        """Tenths of different magnitudes, if the range holds enough. None is used twice in one case."""
        chosen: list[float] = []
        for magnitude in self._unused_tenths:
            options = [entry for entry in (magnitude, -magnitude) if low < entry < high]
            if options and len(chosen) < count:
                chosen.append(self.pick_one(options))
        if len(chosen) < count:
            return None
        for entry in chosen:
            self._unused_tenths.remove(abs(entry))
        return np.array(chosen)

    @functools.cached_property
    def _unused_tenths(self) -> list[float]:
        return list(self.rng.permutation(_TENTHS).tolist())

    def _spiked(self, shape: tuple[int, ...], is_vector: bool) -> NDArray[np.float64]:
        signs = self.rng.choice([-1, 1], shape)
        entries: NDArray[np.float64] = (signs * self.rng.normal(1, 0.005, shape)).round(3)
        if entries.size > 2 and is_vector:
            entries.flat[0 if self.fill is Fill.FIRST_SPIKE else -1] = 1000
        return entries

    def _unbounded(self, shape: tuple[int, ...]) -> NDArray[np.float64]:
        mean, spread = _MEAN_AND_SPREAD.get(self.fill, (0, 1))
        entries = self.rng.normal(mean, spread, shape)
        if self.fill is Fill.POSITIVE:
            return np.abs(entries) + 0.1
        if self.fill is Fill.NEGATIVE:
            return -np.abs(entries) - 0.1
        if self.fill in (Fill.FIRST_OUTLIER, Fill.LAST_OUTLIER) and shape[0] > 2:
            far = self.rng.uniform(5, 8, shape[1:]) * self.rng.choice([-1, 1], shape[1:])
            entries[0 if self.fill is Fill.FIRST_OUTLIER else -1] = far
        return entries
