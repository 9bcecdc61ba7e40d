"""The result must equal the reference's."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from grader.feedback import diagnosis, showing
from grader.marks.findings import Failure
from grader.oracles.oracle import Oracle
from grader.suite.model import Case
from grader.tasks.results import CaseResult
from grader.values.frame import Frame
from grader.values.kind import kind_of, size
from grader.values.status import FIRST_WRONG, Status


class Reference(Oracle):
    """It judges every question that names no other oracle."""

    name = "reference"
    single_answer = True
    needs_stable_inputs = True

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        return self.comparer.compare(results)

    def explain(self, result: CaseResult, failure: Failure) -> None:
        assert result.outcome
        given = self.outputs.split(result.outcome.value) or []
        expected = self.outputs.in_language(result.case, result.case.expected)
        for column in self.outputs.judged:
            form = result.forms[column]
            status = result.statuses[column]
            label = self.label(column)
            # Two scalars say all that there is to say about their forms.
            if form and (form < FIRST_WRONG or size(expected[column]) > 1):
                failure.details.append(showing.show_forms(label, expected[column], given[column]))
            if status >= FIRST_WRONG:
                notation = self.task.language.notation
                right, wrong = self.task.as_passed([expected[column], given[column]])
                failure.details += showing.show_both(label, right, wrong, notation)
            if status is Status.WRONG_VALUE and not self.outputs.declared[column].up_to:
                self._locate(result, column, expected[column], failure)

    def _locate(self, result: CaseResult, column: int, expected: Any, failure: Failure) -> None:
        """Says where in a wrong output the first difference lies."""
        dialect = self.outputs.dialect
        comparison = self.comparer.comparisons[column]
        output = self.outputs.declared[column]
        kind = self.outputs.kinds(result.case, result.case.expected)[column]
        actual = kind.to_language(result.answer[column], dialect)
        window = showing.window(self.outputs.names[column], expected, actual, comparison, dialect.first_index)
        failure.difference = failure.difference or window
        if window and showing.is_too_long(expected):
            failure.details.append(showing.first_difference(window))
        place = kind_of(expected).difference(actual, expected, comparison)
        if place:
            failure.details.append(f"{self.label(column)}{place}")
        failure.hints += diagnosis.wrong_steps(actual, expected, output, comparison, dialect.first_index)

    def hints(self, results: Sequence[CaseResult]) -> Iterator[str]:
        failed = [result for result in results if result.outcome and not result.values_right]
        if (
            failed
            and len(self.outputs.judged) == len(self.outputs.names) == 2
            and all(map(self._is_swapped, failed))
        ):
            yield f"The outputs are swapped. Return {', then '.join(self.outputs.names)}."
        else:
            yield from self.diagnoses(results)

    def _is_swapped(self, result: CaseResult) -> bool:
        assert result.outcome
        given = self.outputs.split(result.outcome.value) or []
        swapped = dataclasses.replace(result.outcome, value=given[::-1])
        fitted = self.outputs.fit(result.case, swapped, self.outputs.kinds(result.case, result.case.expected))
        return self.comparer.compare([fitted])[0].values_right

    def diagnoses(self, results: Sequence[CaseResult]) -> Iterator[str]:
        """An account must fit the right cases too: with labels of +1 and -1, every mistake has the wrong sign."""
        if not all(result.answer for result in results):
            return
        for column in self.outputs.judged:
            if sum(result.statuses[column] >= FIRST_WRONG for result in results) < diagnosis.ENOUGH_CASES:
                continue
            pairs = [
                diagnosis.Pair(result.answer[column], result.case.expected[column], result.case.sizes)
                for result in results
            ]
            if any(isinstance(pair.expected, Frame) for pair in pairs):
                continue  # the accounts go by position, and a table goes by label
            subject = self.outputs.names[column] if len(self.outputs.names) > 1 else "the result"
            counting = ""
            if self.outputs.declared[column].kind.is_index:
                counting = f"Indices start at {self.outputs.dialect.first_index} here."
            account = diagnosis.diagnose(pairs, subject, counting, self.comparer.comparisons[column].plain)
            if account:
                yield account

    def publish(self, case: Case, public: Case) -> None:
        expected = list(public.expected)
        for column in self.outputs.judged if case.expected else []:
            expected[column] = case.expected[column]
        public.expected = tuple(expected)
        public.sensitivity = case.sensitivity
