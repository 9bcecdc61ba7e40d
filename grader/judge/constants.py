"""Tries a suite on an answer that ignores its input."""

import contextlib
from collections.abc import Iterator
from typing import Any

from grader.judge.judge import Judge
from grader.oracles.oracle import Judgement, right_on_ordinary_cases
from grader.rubric.model import Limits
from grader.suite.instructor.function import NoVerdict
from grader.suite.model import Case, spread
from grader.values.kind import blank, encode
from grader.values.raised import is_raised
from grader.workers.host import Files, Host
from grader.workers.replies import Outcome
from grader.workers.runtime import Source
from grader.workers.worker import Calls

_FEW = 3


class _Constant(Host):
    """Gives one result for every call, without a process."""

    def __init__(self, judge: Judge, result: Any) -> None:
        super().__init__(judge.task.runtime, Source({}, {}, {}))
        self._result = result

    def beside(self, files: Files) -> Host:
        return self

    def call(self, calls: Calls, limits: Limits) -> list[Outcome]:
        return [Outcome(self._result) for _ in range(calls.count)]


def constant_judgements(judge: Judge, count: int) -> Iterator[Judgement]:
    """How each of some of the reference's own answers does when it is given for every input."""
    distinct = {encode(case.expected): case for case in judge.suite.cases}
    for case in spread(list(distinct.values()), count):
        with contextlib.suppress(NoVerdict):  # one on which the check hangs earns nothing
            yield judge.run(_Constant(judge, _as_result(judge, case)))


def a_constant_passes(judge: Judge) -> bool:
    """With only one input there is only one answer, and nothing to tell apart."""
    ordinary = [case for case in judge.suite.cases if not case.edge]
    first = encode(judge.suite.cases[0].args)
    if all(encode(case.args) == first for case in judge.suite.cases):
        return False
    candidates = [_as_result(judge, case) for case in spread(ordinary, _FEW)]
    for result in [*candidates, blank(candidates[0])]:
        with contextlib.suppress(NoVerdict):
            # Nearly always the first few cases settle it.
            if all(_is_accepted(judge, case, result) for case in ordinary):
                if right_on_ordinary_cases(judge.run(_Constant(judge, result)).tallies):
                    return True
    return False


def _is_accepted(judge: Judge, case: Case, result: Any) -> bool:
    outputs = judge.task.outputs
    kinds = outputs.kinds(case, case.expected if judge.task.terms.single_answer else ())
    return judge.judge_each([outputs.fit(case, Outcome(result), kinds)])[0].values_right


def _as_result(judge: Judge, case: Case) -> Any:
    answer = judge.task.outputs.in_language(case, case.expected)
    return answer[0] if len(answer) == 1 or is_raised(answer) else answer
