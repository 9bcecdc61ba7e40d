"""A question's outputs: taking a result apart, and bringing each part into its declared form."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.rubric.model import Output, Question
from grader.suite.model import Answer, Case
from grader.tasks.results import CaseResult
from grader.values.containers import in_containers_of
from grader.values.floats import is_finite
from grader.values.frame import Frame
from grader.values.kind import Kind
from grader.values.notation import Dialect
from grader.values.raised import Raised, is_raised
from grader.values.status import Status
from grader.workers.replies import Outcome


class Outputs:
    """An output with no share of the points must be there, but nothing else about it counts."""

    def __init__(self, question: Question, dialect: Dialect) -> None:
        self.dialect = dialect
        self.names = list(question.returns)
        self.declared = list(question.returns.values())
        self.judged = [column for column, output in enumerate(self.declared) if output.share]
        self._unjudged = [column for column, output in enumerate(self.declared) if not output.share]

    def kinds(self, case: Case, like: Answer = ()) -> list[Kind]:
        """The declarations at a case's sizes. What they leave open is taken from `like`, a right answer."""
        rights = like if like and not is_raised(like) else [None] * len(self.declared)
        return [
            output.kind.at(case.sizes, right) for output, right in zip(self.declared, rights, strict=True)
        ]

    def split(self, result: Any) -> list[Any] | None:
        """A value for each output, if the result has as many."""
        if len(self.names) == 1:
            return [result]
        if isinstance(result, Frame):
            result = self._by_name(result.as_dict())
        elif isinstance(result, dict) and self.dialect.loose:
            result = self._by_name(result)
        elif isinstance(result, np.ndarray) and sum(length > 1 for length in result.shape) == 1:
            result = result.ravel().tolist()
        if isinstance(result, tuple | list) and len(result) == len(self.names):
            return list(result)
        return None

    def _by_name(self, result: dict[Any, Any]) -> list[Any]:
        if result.keys() >= set(self.names):
            return [result[name] for name in self.names]
        return list(result.values())

    def fit(self, case: Case, outcome: Outcome, kinds: Sequence[Kind]) -> CaseResult:
        """The result of a case, judged by its form alone."""
        if type(outcome.value) is Raised or is_raised(case.expected):
            return self._fit_error(case, outcome)
        values = self.split(outcome.value)
        if values is None:
            wrong = (Status.WRONG_TYPE,) * len(self.names)
            objection = f"it must return {len(self.names)} values: {', '.join(self.names)}"
            return CaseResult(case, outcome, (), wrong, wrong, objection)
        answer = []
        statuses = []
        for value, kind in zip(values, kinds, strict=True):
            fitted, status = kind.fit(value, self.dialect)
            answer.append(fitted)
            statuses.append(status)
        if self.dialect.loose and case.expected:
            answer = list(map(in_containers_of, case.expected, answer))
        for column in self._unjudged:
            statuses[column] = Status.RIGHT
        forms = tuple(statuses)
        return CaseResult(case, outcome, tuple(answer), forms, forms)

    def _fit_error(self, case: Case, outcome: Outcome) -> CaseResult:
        """Where an error is the answer there is nothing for an oracle to judge, so that is settled here."""
        right = (Status.RIGHT,) * len(self.names)
        result = CaseResult(case, outcome, (outcome.value,) * len(self.names), right, right)
        if not case.expected or (type(outcome.value) is Raised and outcome.value == case.expected[0]):
            return result
        wrong = (Status.WRONG_TYPE,) * len(self.names)
        objection = (
            f"it should raise {case.expected[0].error}" if is_raised(case.expected) else "it should not fail"
        )
        return CaseResult(
            case, outcome, result.answer if type(outcome.value) is Raised else (), wrong, wrong, objection
        )

    def in_language(self, case: Case, answer: Answer) -> Answer:
        """An answer with its indices counted as the language counts them."""
        if is_raised(answer):
            return answer
        pairs = zip(self.kinds(case, answer), answer, strict=True)
        return tuple(kind.to_language(value, self.dialect) for kind, value in pairs)

    def is_finite(self, answer: Answer) -> bool:
        """Whether it holds no NaN or infinity, except where the rubric allows them."""
        return all(_is_finite(answer[column], self.declared[column]) for column in self.judged)


def _is_finite(value: Any, output: Output) -> bool:
    if not output.finite:
        return True
    if output.fields and isinstance(value, dict):
        return all(_is_finite(value[name], field) for name, field in output.fields.items() if name in value)
    return is_finite(value)
