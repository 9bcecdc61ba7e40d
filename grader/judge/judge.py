"""Runs one question's suite on a program, and has its oracles judge the results."""

import dataclasses
import functools
from collections.abc import Sequence

from grader.judge.variants import agrees_with_fair_variant, compare_with_variants
from grader.oracles.catalogue import oracles_named, terms_for
from grader.oracles.oracle import Judgement, tally
from grader.rubric.model import Limits, Question
from grader.suite.instructor.code import InstructorCode
from grader.suite.instructor.function import NoVerdict
from grader.suite.model import Case, Suite
from grader.tasks.catalogue import task_type
from grader.tasks.results import CaseResult, without_result
from grader.tasks.task import Batch
from grader.values.raised import is_raised
from grader.workers.host import Host
from grader.workers.runtime import Runtime


class Judge:
    """One question, ready for any number of programs in one runtime: its task, its suite and its oracles.

    The arguments are packed once, here, for the whole class. It keeps nothing about any submission.
    """

    def __init__(
        self,
        question: Question,
        suite: Suite,
        runtime: Runtime,
        code: InstructorCode,
        order: Sequence[str] = (),
    ) -> None:
        oracle_types = oracles_named(suite.oracles)
        self.question = question
        self.suite = suite
        self.code = code
        self.task = task_type(question)(question, runtime, terms_for(question, oracle_types), order)
        self.oracles = [oracle(self.task, suite, code) for oracle in oracle_types]
        self._salt = any(oracle.salts for oracle in self.oracles)

    @functools.cached_property
    def _first(self) -> Batch:
        """The smallest ordinary case, which is the usual counterexample.

        It goes by itself, so that what the code says about it can be shown: a worker that has met other inputs
        could put them into its message.
        """
        cases = self.suite.cases
        first = next((case for case in cases if not case.edge), cases[0])
        return self.task.batch([first], self._salt)

    @functools.cached_property
    def _rest(self) -> Batch:
        rest = [case for case in self.suite.cases if case is not self._first.cases[0]]
        return self.task.batch(rest, self._salt)

    def run(self, host: Host) -> Judgement:
        is_fresh = not host.running
        results = self.run_cases(host)
        judgement = Judgement(results, tally(results, self.task))
        if not all(each.values_right for each in judgement.tallies.values()):
            judgement = compare_with_variants(judgement, self.task, self.oracles[0].comparer)
        for oracle in self.oracles:
            judgement = oracle.judge_together(judgement, host)
        judgement.unseen = results[0].outcome if is_fresh else None
        if judgement.failure:
            tallies = judgement.tallies.items()
            judgement.tallies = {
                name: dataclasses.replace(each, wrong=each.wrong + 1) for name, each in tallies
            }
        return judgement

    def run_cases(self, host: Host) -> list[CaseResult]:
        """Each case judged by itself."""
        return self.judge_each(self._run_every_case(host))

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        """Where the answer is an error, the task has settled it."""
        if not self.question.raises:
            return self._by_oracles(results)
        valued = iter(self._by_oracles([each for each in results if not is_raised(each.case.expected)]))
        return [each if is_raised(each.case.expected) else next(valued) for each in results]

    def _by_oracles(self, results: list[CaseResult]) -> list[CaseResult]:
        for oracle in self.oracles:
            results = oracle.judge_each(results)
        return results

    def batch(self, cases: Sequence[Case], limits: Limits) -> Batch:
        """Some of the suite's cases, to be run as the suite runs them."""
        return self.task.batch(cases, self._salt, limits)

    def accepts(self, result: CaseResult) -> bool:
        """Whether one result is right, by the reference or by a fair variant. One that hangs a check is not."""
        if result.worst:
            return False
        try:
            if not self.judge_each([result])[0].worst:
                return True
        except NoVerdict:
            return False
        return agrees_with_fair_variant(result, self.question, self.oracles[0].comparer)

    def try_alone(self, host: Host, case: Case, times: int = 1) -> CaseResult:
        """The result of the last of so many calls on one case."""
        result = self.task.run(host, self.task.batch([case] * times, self._salt))[-1]
        for oracle in self.oracles if not is_raised(case.expected) else []:
            result = oracle.judge_alone(result)
        return result

    def _run_every_case(self, host: Host) -> list[CaseResult]:
        """The first ordinary case, and then the rest from small to large."""
        results = self.task.run(host, self._first)
        if not _has_ended(results[-1]):
            results += self.task.run(host, self._rest)
        left = self._rest.cases[len(results) - 1 :]
        if left and results[-1].case.edge and _may_go_on(results[-1]):
            # It died on an edge case, which need not cost everything.
            again = self.task.run(host, self.task.batch([case for case in left if not case.edge], self._salt))
            done = {id(result.case) for result in again}
            results += again
            left = [case for case in left if id(case) not in done]
        outputs = len(self.task.outputs.names)
        return [*results, *(without_result(case, None, outputs) for case in left)]


def _has_ended(result: CaseResult) -> bool:
    return result.fault is not None and result.fault.fatal


def _may_go_on(result: CaseResult) -> bool:
    return result.fault is not None and not result.fault.loading and result.fault.verdict != "missing"
