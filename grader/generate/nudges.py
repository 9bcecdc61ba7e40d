"""Moves a case's floats by a little more than rounding does, to find the answers that rest on rounding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.rubric.model import Question
from grader.suite.model import Answer, Case
from grader.values.floats import change_floats, is_single_precision


@dataclass(frozen=True)
class Nudge:
    size: float
    """The largest share by which it moves a float."""
    allowed: float | None = None
    """The share by which a stable answer may move. By default it must stay within the default tolerance."""
    moves_zeros: bool = False
    seed: int = 0

    def apply(self, case: Case, direction: int, boundaries: bool, zero: float = 0) -> Case:
        """Unless it moves zeros to either side anyway, each zero becomes about `zero`."""
        rng = np.random.default_rng(self.seed)

        def move(entries: NDArray[Any], whole_too: bool) -> NDArray[Any]:
            with np.errstate(all="ignore"):
                if (
                    boundaries
                ):  # equal magnitudes move together, so exact equalities and cancellations survive
                    jitter = direction * np.sin(1 + 12.9898 * np.abs(entries) + entries**2)
                else:
                    jitter = direction * rng.uniform(-1, 1, entries.shape)
                zeros = self.size * jitter if self.moves_zeros and not boundaries else zero * (2 + jitter)
                moved = np.where(entries == 0, zeros, entries * (1 + self.size * jitter))
            may_move = np.isfinite(entries) & (whole_too | (entries != np.round(entries)))
            return np.where(may_move, moved, entries)

        args = {}
        for name, value in case.args.items():
            if name in case.continuous:
                args[name] = change_floats(value, lambda entries: move(entries, whole_too=True))
            else:
                args[name] = change_floats(value, lambda entries: move(entries, whole_too=False))
        return Case(args, case.sizes, seed=case.seed)


_IN_DOUBLE = [Nudge(1e-10)]
"""Against the default tolerance, this rejects inputs that magnify rounding more than 10,000 times."""
_IN_SINGLE = [Nudge(2e-6, allowed=1e-4), Nudge(4e-6, allowed=2e-4, seed=1), Nudge(2e-5, allowed=1e-3, seed=2)]
"""These reject inputs that magnify it 50 times. A small one finds small jumps, but is so near to rounding that it can
miss a tie. Hence there are several."""
_OF_TENSORS = [Nudge(each.size, each.allowed, moves_zeros=True, seed=each.seed) for each in _IN_SINGLE]
"""The gradient at a kink is 0, 1/2 or 1 as right code uses `relu`, `maximum` or `clamp`, so a zero is a tie too."""


def nudges_for(question: Question, answers: Sequence[Answer]) -> list[Nudge]:
    """Those that suit the precision in which the answers were worked out, from the smallest."""
    if question.has_tensors:
        return _OF_TENSORS
    return _IN_SINGLE if any(map(is_single_precision, zip(*answers, strict=True))) else _IN_DOUBLE
