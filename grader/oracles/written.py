"""What the oracles that call the instructor's own function have in common."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from grader.errors import RubricError
from grader.oracles.oracle import Oracle, Supplier
from grader.suite.instructor import InstructorFunction, Overrun, time_limit
from grader.suite.model import Answer, Case
from grader.tasks.results import CaseResult
from grader.values.floats import is_finite
from grader.values.kind import to_python
from grader.values.status import Status

INVALID = "it is not a valid answer"


class Written(Oracle, ABC):
    """A function of the instructor's looks at each result, in the grader's process."""

    @property
    def function(self) -> InstructorFunction:
        return self.code[self.functions(self.question)[self.name]]

    @abstractmethod
    def objection(self, case: Case, answer: Answer) -> str | None:
        """What is wrong with an answer of the right form, if anything."""

    def build(self, supplier: Supplier) -> None:
        for case in self.suite.cases:
            result = self._judge_reference(case)
            if not result.values_right:
                problem = f"the reference's own answer is rejected: {result.review or result.objection}"
                raise RubricError(f"{problem}\nThe call was {supplier.reference.show(case)}", self.name)

    def accepted(self, cases: list[Case]) -> list[Case]:
        return [case for case in cases if self._judge_reference(case).values_right]

    def _judge_reference(self, case: Case) -> CaseResult:
        right = (Status.RIGHT,) * len(self.outputs.names)
        try:
            return self._judge(CaseResult(case, None, case.expected, right, right))
        except Overrun as error:
            raise RubricError(str(error), self.name) from None

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        return [self._judge(result) for result in results]

    def _judge(self, result: CaseResult) -> CaseResult:
        if not result.values_right or not result.case.expected:  # another oracle's cases have no answer
            return result
        if is_finite(result.case.expected):
            if not is_finite([result.answer[column] for column in self.outputs.judged]):
                return result.rejected("the result holds NaN or an infinity")
        try:
            objection = self.objection(result.case, result.answer)
        except AssertionError as error:
            objection = str(error) or INVALID
        except (RubricError, Overrun):
            raise
        except Exception as error:
            return result.rejected(
                INVALID, f"the check raised {error!r:.200} on a result, which was counted as wrong"
            )
        return result.rejected(objection) if objection else result

    def ask(self, case: Case, answer: Answer) -> Any:
        results = {"result": answer, "expected": case.expected}
        if len(answer) == 1:
            results = {"result": answer[0], "expected": case.expected[0]}
        with time_limit(self.function.name, self.question.limits.total_cpu):
            # It gets copies, because every student meets the same case.
            return self.function(case.sizes | case.extras | case.args | results, to_python)

    def hints(self, results: Sequence[CaseResult]) -> Iterator[str]:
        indices = [output.kind.is_index for output in self.outputs.declared]
        fitted = [result.by_form() for result in results]
        if not any(indices) or not all(result.values_right for result in fitted):
            return
        for step, word in ((1, "small"), (-1, "large")):
            if all(self._judge(_moved(result, indices, step)).values_right for result in fitted):
                if not all(self._judge(result).values_right for result in fitted):
                    first = self.outputs.dialect.first_index
                    yield f"Each index is too {word} by one. Indices start at {first} here."

    def publish(self, case: Case, public: Case) -> None:
        public.extras.update(
            {name: value for name, value in case.extras.items() if self.function.takes(name)}
        )
        if self.function.takes("expected"):
            public.expected = case.expected


def _moved(result: CaseResult, indices: list[bool], step: int) -> CaseResult:
    answer = [
        value + step if is_index else value for value, is_index in zip(result.answer, indices, strict=True)
    ]
    return dataclasses.replace(result, answer=tuple(answer))
