"""What the oracles that call the instructor's own function have in common."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from grader.errors import RubricError, under
from grader.oracles.oracle import Oracle, Supplier
from grader.suite.instructor.function import InstructorFunction, NoVerdict, Offered, Reply
from grader.suite.model import Answer, Case
from grader.tasks.results import CaseResult
from grader.values.floats import is_finite
from grader.values.notation import Dialect
from grader.values.other import Anything
from grader.values.raised import is_raised
from grader.values.status import FIRST_WRONG, Status

INVALID = "it is not a valid answer"


class Senseless(Exception):
    """The instructor's function has given something that it may not."""


class Written(Oracle, ABC):
    """A function of the instructor's looks at each result, in a process that holds no student's code."""

    @property
    def function(self) -> InstructorFunction:
        with under(self.name):
            return self.code[self.functions(self.question)[self.name]]

    @abstractmethod
    def objection(self, case: Case, said: Any) -> str | None:
        """What is wrong with an answer, if anything, given what the function said of it."""

    def replies(self, results: Sequence[CaseResult]) -> list[Reply]:
        return self.ask([(result.case, result.answer) for result in results])

    def build(self, supplier: Supplier) -> None:
        result = self.rejected_reference()
        if result:
            problem = f"the reference's own answer is rejected: {result.review or result.objection}"
            call = f"The call was {supplier.reference.show(result.case)}"
            cure = f"Mend {self.function.name} or the reference."
            raise RubricError(f"{problem}\n{call}\n{cure}", self.name)

    def rejected_reference(self) -> CaseResult | None:
        """The first of the suite's own answers that it does not accept."""
        return next((each for each in self._judge_reference(self.suite.cases) if not each.values_right), None)

    def accepted(self, cases: list[Case]) -> list[Case]:
        return [result.case for result in self._judge_reference(cases) if result.values_right]

    def _judge_reference(self, cases: Sequence[Case]) -> list[CaseResult]:
        right = (Status.RIGHT,) * len(self.outputs.names)
        try:
            return self.judge_each([CaseResult(case, None, case.expected, right, right) for case in cases])
        except NoVerdict as error:
            raise RubricError(str(error), self.name) from None

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        judged = [self._as_finite_as_expected(result) for result in results]
        places = [place for place, result in enumerate(judged) if _is_open(result)]
        for place, reply in zip(places, self.replies([judged[place] for place in places]), strict=True):
            judged[place] = self._judged(judged[place], reply)
        return judged

    def _as_finite_as_expected(self, result: CaseResult) -> CaseResult:
        if _is_open(result) and is_finite(result.case.expected):
            if not is_finite([result.answer[column] for column in self.outputs.judged]):
                return result.rejected("the result holds NaN or an infinity")
        return result

    def _judged(self, result: CaseResult, reply: Reply) -> CaseResult:
        if reply.refusal is not None:
            return result.rejected(reply.refusal or INVALID)
        if reply.failure:
            return _flagged(result, f"the check raised {reply.failure}")
        try:
            objection = self.objection(result.case, reply.value)
        except Senseless as error:
            return _flagged(result, f"the check failed (it must give {error})")
        return result.rejected(objection) if objection else result

    def ask(self, answers: Sequence[tuple[Case, Answer]]) -> list[Reply]:
        if not answers:
            return []
        function = self.function
        offers = (self._offered(function, case, answer) for case, answer in answers)
        return function.examine(offers, [case.seed for case, _ in answers], self.question.limits.total_cpu)

    def _offered(self, function: InstructorFunction, case: Case, answer: Answer) -> Offered:
        offered = case.sizes | case.extras | case.args
        for name in filter(function.takes, offered):
            kind = self.question.args[name].kind.at({}) if name in case.args else Anything()
            offered[name] = function.present(offered[name], kind)
        for name, values in (("result", answer), ("expected", case.expected)):
            offered[name] = self._presented(function, case, values) if function.takes(name) else None
        return offered

    def _presented(self, function: InstructorFunction, case: Case, answer: Answer) -> Any:
        values = []
        for column, kind in enumerate(self.outputs.kinds(case, answer)):
            # An output with no share of the points may have any form.
            fits = column in self.outputs.judged or kind.fit(answer[column], Dialect())[1] < FIRST_WRONG
            values.append(function.present(answer[column], kind if fits else Anything()))
        if len(values) == 1:
            return values[0]
        if function.dialect.loose:  # R and MATLAB have no tuples
            return dict(zip(self.outputs.names, values, strict=True))
        return tuple(values)

    def hints(self, results: Sequence[CaseResult]) -> Iterator[str]:
        indices = [output.kind.is_index for output in self.outputs.declared]
        fitted = [result.by_form() for result in results]
        if not any(indices) or not all(result.values_right for result in fitted):
            return
        for step, word in ((1, "small"), (-1, "large")):
            moved = [_moved(result, indices, step) for result in fitted]
            if self._accepts_all(moved) and not self._accepts_all(fitted):
                first = self.outputs.dialect.first_index
                yield f"Each index is too {word} by one. Indices start at {first} here."

    def _accepts_all(self, results: list[CaseResult]) -> bool:
        """The first nearly always settles it."""
        batches = (results[:1], results[1:])
        return all(result.values_right for batch in batches for result in self.judge_each(batch))

    def publish(self, case: Case, public: Case) -> None:
        public.extras.update(
            {name: value for name, value in case.extras.items() if self.function.takes(name)}
        )
        if self.function.takes("expected"):
            public.expected = case.expected


def _is_open(result: CaseResult) -> bool:
    """Whether it is still to be judged. Another oracle's cases have no answer, and an error needs no judging."""
    expected = result.case.expected
    return result.values_right and bool(expected) and not is_raised(expected)


def _flagged(result: CaseResult, trouble: str) -> CaseResult:
    return result.rejected(INVALID, f"{trouble} on a result, which was counted as wrong")


def _moved(result: CaseResult, indices: list[bool], step: int) -> CaseResult:
    answer = [
        value + step if is_index else value for value, is_index in zip(result.answer, indices, strict=True)
    ]
    return dataclasses.replace(result, answer=tuple(answer))
