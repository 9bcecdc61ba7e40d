"""The default tolerance, which follows the scale of the answers and the precision of the work."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.rubric.model import Output, Tolerance
from grader.values.comparison import Comparison
from grader.values.floats import Path, magnitudes

RTOL = 1e-6
ATOL = 1e-9
SMALL = ATOL / RTOL
"""Answers that are typically smaller than this would be swamped by ATOL."""
SINGLE_RTOL = 1e-4
_SINGLE_ATOL = 1e-5
_LARGE_ATOL = 1e-12
"""These two are relative to the typical answer."""

Magnitudes = NDArray[np.float64]


def comparison_for(
    output: Output, tolerance: Tolerance, scales: dict[Path, float], single: bool = False
) -> Comparison:
    """What the rubric states is used as it stands. The rest follows `scales` and, with `single`, 32-bit floats."""

    def limits(scale: float) -> tuple[float, float]:
        rtol, atol = _defaults(scale, single)
        return (
            rtol if tolerance.rtol is None else tolerance.rtol,
            atol if tolerance.atol is None else tolerance.atol,
        )

    return _comparison(output, scales, limits)


def within_share(output: Output, scales: dict[Path, float], share: float) -> Comparison:
    """A float may differ by this share of itself and of its scale."""
    return _comparison(output, scales, lambda scale: (share, share * scale))


def _comparison(
    output: Output, scales: dict[Path, float], limits: Callable[[float], tuple[float, float]]
) -> Comparison:
    """`limits` gives the rtol and atol for a part of some scale."""

    def at(path: Path, declared: Output, outer_scale: float) -> Comparison:
        scale = scales.get(path, outer_scale)
        inner: dict[Hashable, Output] = {
            each[-1]: Output(ordered=declared.ordered) for each in scales if each and each[:-1] == path
        }
        inner.update((declared.fields or {}).items())
        parts = {key: at((*path, key), field, scale) for key, field in inner.items()}
        return Comparison(*limits(scale), declared.up_to, declared.ordered, parts)

    return at((), output, 1.0)


def allows_single(tolerance: Tolerance, scales: dict[Path, float]) -> bool:
    """A rubric that asks for more digits than single precision has is taken at its word."""
    rtol, atol = _defaults(scales.get((), 1.0), single=True)
    loose_rtol = tolerance.rtol is None or tolerance.rtol >= rtol
    loose_atol = tolerance.atol is None or tolerance.atol >= atol
    return loose_rtol and loose_atol


def _defaults(scale: float, single: bool) -> tuple[float, float]:
    if single:
        return SINGLE_RTOL, _SINGLE_ATOL * scale
    if scale < SMALL:
        return RTOL, RTOL * scale
    return RTOL, max(ATOL, _LARGE_ATOL * scale)


def measure_scales(answers: Sequence[Any], nudged: Sequence[Any], steady: float = RTOL) -> dict[Path, float]:
    """The scales of one output, from its values on many cases and on the same cases after a nudge.

    An answer that is more than rounding error moves by less than the share `steady`.
    """
    seen = _by_path(answers)
    moved = _by_path(nudged)
    scales = {}
    for path, entries in seen.items():
        largest = [each.max() for each in entries if each.size and each.max() > 0]
        if not largest or 2 * len(entries) < len(answers):
            continue
        scale = float(np.quantile(largest, 0.75, method="lower"))
        is_noise = scale < SMALL and _is_rounding_error(scale, entries, moved.get(path, []), steady)
        scales[path] = 1.0 if is_noise else scale
    return scales


def _by_path(answers: Sequence[Any]) -> dict[Path, list[Magnitudes]]:
    found: dict[Path, list[Magnitudes]] = {}
    for answer in answers:
        for path, entries in magnitudes(answer):
            found.setdefault(path, []).append(entries[np.isfinite(entries)])
    return found


def _is_rounding_error(
    scale: float, entries: list[Magnitudes], moved: list[Magnitudes], steady: float
) -> bool:
    """Whether small answers are what is left of a subtraction, which another right method would round otherwise."""
    unstable = 0
    for before, after in zip(entries, moved, strict=False):
        if before.shape == after.shape and before.size:
            unstable += bool(np.abs(before - after).max() > steady * before.max())
    if 4 * unstable > len(entries):
        return True
    # Whole numbers are not nudged, so look at the answers themselves.
    often_zero = 10 * sum(not each.all() for each in entries) > len(entries)
    if 1e-35 < scale < 1e-12 and often_zero:
        return True
    nonzero = [entry for each in entries for entry in each[:20].tolist() if entry]
    return scale < 1e-8 and min(map(_last_digit, nonzero), default=0) > 1e-21


def _last_digit(number: float) -> float:
    """The worth of its last binary digit that is not 0. A difference of ordinary numbers has none below 1e-20."""
    numerator, denominator = number.as_integer_ratio()
    return math.ldexp(numerator & -numerator, 1 - denominator.bit_length())
