"""Judges one result of one question."""

import copy
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.judge.equality import same, same_output
from grader.judge.forms import Dialect, Form, fit, form_of, to_language
from grader.marks.status import BAD_TYPE, HARMLESS, RIGHT, SHAPE, VALUE
from grader.rubric.model import Limits, Question, Tolerance
from grader.rubric.types import type_of
from grader.suite.model import Answer, Case
from grader.suite.scripts import Overrun, Scripts, time_limit
from grader.suite.size import describe, is_finite

TRANSPOSED = "t"
"""A square matrix that is right when transposed. Other cases decide whether that is its shape or its values."""


@dataclass(slots=True)
class Ruling:
    statuses: str
    """A letter for each output."""
    answer: Answer = ()
    """The outputs, fitted to their forms where that was possible."""
    reason: str = ""
    review: str = ""
    about_result: bool = True


class Judge:
    def __init__(self, question: Question, dialect: Dialect, scripts: Scripts) -> None:
        self.question, self.dialect, self._scripts = question, dialect, scripts
        self.tolerance = question.tolerance or Tolerance()
        self.names = list(question.returns)
        self._outputs = list(question.returns.values())
        self._types = [type_of(output) for output in self._outputs]
        self.by_property = bool(question.check or question.quality)

    def forms(self, case: Case, like: Answer | None = None) -> list[Form]:
        # Where any valid answer will do, one answer's shape says nothing about another's.
        likes = [None] * len(self._types) if not like or self.by_property or self.question.random else like
        return [
            form_of(declared, case.sizes, each) for declared, each in zip(self._types, likes, strict=True)
        ]

    def in_language(self, case: Case, answer: Answer) -> Answer:
        """An answer with its indices counted as the language counts them."""
        forms = self.forms(case, answer)
        return tuple(
            to_language(value, form, self.dialect) for value, form in zip(answer, forms, strict=True)
        )

    def split(self, result: Any) -> list[Any] | None:
        """A value for each output, if the result has as many."""
        if len(self.names) == 1:
            return [result]
        if isinstance(result, dict) and self.dialect.loose_shapes:
            result = (
                [result[name] for name in self.names]
                if result.keys() >= set(self.names)
                else [*result.values()]
            )
        if isinstance(result, np.ndarray) and sum(length > 1 for length in result.shape) == 1:
            result = result.ravel().tolist()
        return list(result) if isinstance(result, tuple | list) and len(result) == len(self.names) else None

    def fit(self, result: Any, forms: list[Form]) -> Ruling:
        """The result's outputs, each judged on its form alone."""
        if (values := self.split(result)) is None:
            return Ruling(
                BAD_TYPE * len(forms), reason=f"it must return {len(forms)} values: {', '.join(self.names)}"
            )
        answer, statuses = [], ""
        for value, form in zip(values, forms, strict=True):
            fitted, status = fit(value, form, self.dialect)
            answer.append(fitted)
            statuses += status
        return Ruling(statuses, tuple(answer))

    def rule(self, case: Case, fitted: Ruling) -> Ruling:
        if self.question.bounds and not (
            self.by_property and case.expected
        ):  # a bound's inputs have no answer
            return self.finite(fitted)
        if not self.by_property:
            return self.against(fitted, case.expected)
        if not HARMLESS.issuperset(fitted.statuses):
            return fitted
        try:
            reason = self._objection(case, fitted.answer)
        except AssertionError as error:
            reason = str(error) or "it is not a valid answer"
        except (RubricError, Overrun):
            raise
        except Exception as error:
            review = f"the check raised {error!r:.200} on a result, which was counted as wrong"
            return Ruling(VALUE * len(self.names), fitted.answer, "it is not a valid answer", review)
        return Ruling(VALUE * len(self.names), fitted.answer, reason) if reason else fitted

    def against(self, fitted: Ruling, expected: Answer) -> Ruling:
        statuses = ""
        for status, actual, right, output in zip(
            fitted.statuses, fitted.answer, expected, self._outputs, strict=False
        ):
            if status in HARMLESS and not same_output(actual, right, self.tolerance, output):
                status = self._rearranged(actual, right, status)
            statuses += status
        return Ruling(statuses, fitted.answer) if statuses else fitted

    def _rearranged(self, actual: Any, expected: Any, status: str) -> str:
        if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
            wrong = [key for key in expected if not same(actual[key], expected[key], self.tolerance)]
            turned = all(self._rearranged(actual[key], expected[key], RIGHT) == TRANSPOSED for key in wrong)
        else:
            turned = isinstance(actual, np.ndarray) and same(actual.T, expected, self.tolerance)
        return VALUE if not turned else SHAPE if status == SHAPE else TRANSPOSED

    def finite(self, fitted: Ruling) -> Ruling:
        """For a randomised result, which no single value can be compared with."""
        if fitted.answer and not all(
            is_finite(v) for v, o in zip(fitted.answer, self._outputs, strict=True) if o.finite
        ):
            return Ruling(VALUE * len(self.names), fitted.answer, "the result holds NaN or an infinity")
        return fitted

    def _objection(self, case: Case, answer: Answer) -> str:
        if is_finite(case.expected) and not is_finite(answer):
            return "the result holds NaN or an infinity"
        if self.question.check:
            verdict = self._call(self.question.check, case, answer)
            if not isinstance(verdict, bool | np.bool_ | str | None):
                raise TypeError(f"a check returns True, False or a sentence, not {describe(verdict)}")
            if isinstance(verdict, str) or not (verdict is None or verdict):
                return str(verdict or "it is not a valid answer")
        quality = self.question.quality
        # Measured even where only the mean counts, so that a result which cannot be measured fails here.
        measures = self.measures(case, answer) if quality else None
        return self.shortfall(*measures) if quality and measures and quality.over == "each" else ""

    def measures(self, case: Case, answer: Answer) -> tuple[float, float] | None:
        """The quality of this answer and of the reference's, unless the measure passes over this case."""
        assert self.question.quality
        theirs = self._call(self.question.quality.measure, case, case.expected)
        if theirs is None:
            return None
        ours = self._call(self.question.quality.measure, case, answer)
        return math.nan if ours is None else float(ours), float(theirs)

    def shortfall(self, measure: float, reference: float) -> str:
        quality = self.question.quality
        assert quality
        behind = reference - measure if quality.better == "higher" else measure - reference
        if behind <= quality.margin + self.tolerance.atol + self.tolerance.rtol * abs(reference):
            return ""
        return (
            f"its {quality.label} is {measure:.6g}; it must come within {quality.margin:g} of {reference:.6g}"
        )

    def _call(self, script: str, case: Case, answer: Answer) -> Any:
        one = len(answer) == 1
        results = {
            "result": answer[0] if one else answer,
            "expected": case.expected[0] if one else case.expected,
        }
        # Copies, because every student meets the same case.
        offered = copy.deepcopy(case.sizes | case.extras | case.args | results)
        with time_limit(script, (self.question.limits or Limits()).total_cpu):
            return self._scripts[script](offered)
