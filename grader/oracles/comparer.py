"""Compares results with stored answers: the reference's, or a variant's."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.oracles import tolerance
from grader.rubric.model import Question, Tolerance
from grader.suite.model import Answer, Scales
from grader.tasks.results import CaseResult
from grader.values.comparison import Comparison
from grader.values.floats import is_single_precision
from grader.values.kind import same
from grader.values.status import FIRST_WRONG, Status

_SINGLE_ROUNDING = 1e-6
"""A generous relative error for each input of a calculation in single precision."""
_TENSOR_ROUNDING = 5e-6
"""The same, where the reference and the student have both rounded at every step."""


class Comparer:
    def __init__(self, question: Question, scales: Scales, stated: Tolerance | None = None) -> None:
        """`stated` takes the place of the question's own tolerance."""
        self._outputs = list(question.returns.values())
        self._has_tensors = question.has_tensors
        self._stated = stated or question.tolerance
        self._scales = scales or [{} for _ in self._outputs]
        self._judged = [column for column, output in enumerate(self._outputs) if output.share]
        self._within: dict[float, list[Comparison]] = {}

    @functools.cached_property
    def comparisons(self) -> list[Comparison]:
        """For each output, in the precision of the arguments."""
        if self._has_tensors:
            return self._in_single
        pairs = zip(self._outputs, self._scales, strict=True)
        return [tolerance.comparison_for(output, self._stated, scales) for output, scales in pairs]

    def alike(self, one: Answer, other: Answer) -> bool:
        return all(same(one[column], other[column], self.comparisons[column]) for column in self._judged)

    def near(self, one: Answer, other: Answer, share: float) -> bool:
        """Whether no float differs by more than this share of itself and of its scale."""
        if share not in self._within:
            pairs = zip(self._outputs, self._scales, strict=True)
            self._within[share] = [tolerance.within_share(output, scales, share) for output, scales in pairs]
        return all(same(one[column], other[column], self._within[share][column]) for column in self._judged)

    def compare(self, results: Sequence[CaseResult]) -> list[CaseResult]:
        """Each result judged against its case's `expected`."""
        compared = list(results)
        for column in self._judged:
            for position, status in self._differences(results, column).items():
                result = compared[position]
                statuses = (*result.statuses[:column], status, *result.statuses[column + 1 :])
                compared[position] = dataclasses.replace(result, statuses=statuses)
        return compared

    def _differences(self, results: Sequence[CaseResult], column: int) -> dict[int, Status]:
        """The new status of each result whose output differs."""
        comparison = self.comparisons[column]
        differing = []
        for position, result in enumerate(results):
            if result.statuses[column] >= FIRST_WRONG:
                continue
            if not same(result.answer[column], result.case.expected[column], comparison):
                differing.append(position)
        if differing and self._is_single(results, column):
            differing = [at for at in differing if not self._same_in_single(results[at], column)]
        # A transposed square matrix has the wrong shape if oblong ones do, and otherwise the wrong values.
        may_be_turned = differing and any(result.forms[column] is Status.OTHER_SHAPE for result in results)
        statuses = {}
        for position in differing:
            result = results[position]
            is_turned = may_be_turned and _is_transposed(
                result.answer[column], result.case.expected[column], comparison
            )
            statuses[position] = Status.OTHER_SHAPE if is_turned else Status.WRONG_VALUE
        return statuses

    def _is_single(self, results: Sequence[CaseResult], column: int) -> bool:
        """Whether the student, or the reference, worked this output out in single precision."""
        if self._has_tensors:
            return True
        if not tolerance.allows_single(self._stated, self._scales[column]):
            return False
        usable = [result for result in results if result.statuses[column] < FIRST_WRONG]
        if is_single_precision(result.answer[column] for result in usable):
            return True
        return is_single_precision(result.case.expected[column] for result in usable)

    def _same_in_single(self, result: CaseResult, column: int) -> bool:
        comparison = self._in_single[column]
        if result.case.sensitivity and self._stated.atol is None:
            rounding = _TENSOR_ROUNDING if self._has_tensors else _SINGLE_ROUNDING
            comparison = comparison.widened(rounding * result.case.sensitivity[column])
        return same(result.answer[column], result.case.expected[column], comparison)

    @functools.cached_property
    def _in_single(self) -> list[Comparison]:
        pairs = zip(self._outputs, self._scales, strict=True)
        return [
            tolerance.comparison_for(output, self._stated, scales, single=True) for output, scales in pairs
        ]


def _is_transposed(actual: Any, expected: Any, comparison: Comparison) -> bool:
    if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
        return all(
            same(actual[key], item, comparison.of_part(key))
            or _is_transposed(actual[key], item, comparison.of_part(key))
            for key, item in expected.items()
        )
    return isinstance(actual, np.ndarray) and same(actual.T, expected, comparison)
