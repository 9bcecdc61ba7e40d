"""Gives a failed run its counterexamples. The marks are settled by now, and nothing here can move them.

Text that the student's code controls, an error or a result, is shown only from a worker that has met no other
input. Otherwise the code could put every grading input on its author's page.
"""

import contextlib
from collections.abc import Iterator, Sequence

from grader.evaluation.grading import Grading
from grader.evaluation.losses import Cost, cost_of, telling_results
from grader.evaluation.runs import Tried
from grader.feedback.showing import show_value
from grader.judge.judge import Judge
from grader.marks.findings import Failure
from grader.suite.model import Case
from grader.tasks.results import CaseResult
from grader.values.comparison import EXACT
from grader.values.kind import same
from grader.values.raised import is_raised
from grader.values.status import Status
from grader.workers.budget import Budget, OutOfTime
from grader.workers.runtime import Fault

_ONLY_AFTER_OTHERS = (
    "On its own this call does not fail in this way: the function keeps state from earlier calls."
)
_SECOND_TIME = "The first such call is right, and this is the second: the function keeps state between calls."
_TYPED_IN = "It is the same whatever the file holds. Work it out from the data, and do not type it in."
_BY_CHANCE = "It went wrong here, but not when this call was made again by itself."
_IN_OUR_WORDS = ("timeout", "memory", "missing")
_WHAT_IS_WRONG = {
    Status.FAILED: "fails",
    Status.OTHER_SHAPE: "right values in the wrong shape",
    Status.OTHER_TYPE: "right values of the wrong type",
}


def add_evidence(tried: Tried, budget: Budget, grading: Grading, shrink: bool) -> None:
    if tried.run.verdict == "correct" or tried.run.failure or not tried.judgement:
        return
    results = tried.judgement.results
    first, *others = telling_results(results)
    smaller = _smaller_case(tried, first, budget, grading) if shrink and not others else None
    failure = _failure(tried, first, _headline(results, first), budget, smaller)
    if not first.fault:
        failure.hints += _hints(tried.judge, results)
    for other in others:
        failure.further.append(_failure(tried, other, f"Also {_headline(results, other)}", budget))
    tried.run.failure = failure


def fault_failure(fault: Fault) -> Failure:
    """For a fault that has nothing to do with any one case."""
    hints = [fault.hint] if fault.hint else []
    if fault.verdict == "missing":
        return Failure(fault.message, hints=hints)
    headline = "could not be run here" if fault.verdict == "ungraded" else "could not be loaded"
    return Failure(headline, details=[fault.message], trace=fault.trace, hints=hints)


def _headline(results: Sequence[CaseResult], shown: CaseResult) -> str:
    if shown.fault and shown.fault.fatal:
        return "did not finish on this input:"
    what = _WHAT_IS_WRONG.get(shown.worst, "wrong")
    if len(results) == 1:
        return f"{what} on this input:"
    cost = cost_of(shown)
    failed = [result for result in results if result.outcome and result.worst]
    alike = [
        result
        for result in failed
        if cost_of(result) is cost or (cost is Cost.ORDINARY and not result.values_right)
    ]
    if cost is Cost.EDGE:
        return f"{what} on {len(alike)} of {len(results)} inputs, only edge cases; the smallest:"
    return f"{what} on {len(alike)} of {len(results)} inputs; for example:"


def _smaller_case(tried: Tried, failing: CaseResult, budget: Budget, grading: Grading) -> Case | None:
    judge = tried.judge
    if not grading.setup.shrinks or judge.suite.is_small_enough(failing.case):
        return None
    if failing.fault and (failing.fault.fatal or failing.fault.verdict != "error"):
        return None
    # For a new case nothing is known of fair readings, nor of what an oracle stores beside the answer.
    if any(variant.fair for variant in judge.question.variants) or judge.suite.groups:
        return None
    behaviour = tried.run.behaviour
    if behaviour not in grading.smaller_cases:
        from grader.generate.shrink import shrink  # Hypothesis is slow to import, and a kit has none

        budget.begin_shrinking()
        reference = grading.reference(tried.name)
        with tried.host.charging(budget), contextlib.suppress(OutOfTime):
            grading.smaller_cases[behaviour] = shrink(
                grading.assignment, tried.name, reference, judge, tried.host, failing
            )
    return grading.smaller_cases.get(behaviour)


def _failure(
    tried: Tried, result: CaseResult, headline: str, budget: Budget, smaller: Case | None = None
) -> Failure:
    assert tried.judgement
    fault = result.fault
    is_safe = result.outcome is tried.judgement.unseen or result.outcome is tried.host.loading
    if result.outcome and result.outcome.is_alone:
        is_safe = True
    if fault and fault.verdict in _IN_OUR_WORDS:
        is_safe = True
    # Each try is a case, how many times in a row to call it, and what it means if that fails.
    tries: list[tuple[Case, int, list[str]]] = [(smaller, 1, [])] if smaller else []
    if not is_safe:
        tries += [(result.case, 1, []), (result.case, 2, [_SECOND_TIME])]
    budget.begin_run()
    with tried.host.charging(budget), contextlib.suppress(OutOfTime):
        for case, times, hints in tries:
            tried.host.reset()
            alone = tried.judge.try_alone(tried.host, case, times)
            if alone.fails_like(result):
                failure = _explained(tried.judge, alone, headline)
                failure.hints[:0] = hints
                return failure
    if is_safe:
        return _explained(tried.judge, result, headline)
    failure = tried.judge.task.counterexample(headline, result.case)
    failure.hints.append(_BY_CHANCE if tried.judge.task.terms.seeded else _ONLY_AFTER_OTHERS)
    return failure


def _explained(judge: Judge, result: CaseResult, headline: str) -> Failure:
    assert result.outcome
    fault = result.fault
    if fault and (fault.loading or fault.verdict in ("missing", "ungraded")):
        return fault_failure(fault)
    failure = judge.task.counterexample(headline, result.case)
    if fault:
        failure.details.append(fault.message)
        failure.trace = fault.trace
        failure.hints += [fault.hint] if fault.hint else []
        if is_raised(result.case.expected):
            failure.hints.append(f"It should raise {result.case.expected[0].error} here.")
    elif result.objection:
        if not result.changed_argument:
            failure.details.append(
                f"got {show_value(_judged_part(judge, result), judge.task.language.notation)}"
            )
        failure.details.append(result.objection)
    else:
        judge.oracles[0].explain(result, failure)
    return failure


def _judged_part(judge: Judge, result: CaseResult) -> object:
    """The result, less any output that has no share of the points."""
    assert result.outcome
    outputs = judge.task.outputs
    values = outputs.split(result.outcome.value)
    if values is None or len(outputs.judged) == len(values):
        return result.outcome.value
    return {outputs.names[column]: values[column] for column in outputs.judged}


def _hints(judge: Judge, results: Sequence[CaseResult]) -> Iterator[str]:
    failed = [result for result in results if result.outcome and result.worst]
    outcomes = [result.outcome for result in failed if result.outcome]
    if any(result.fault or result.changed_argument for result in failed):
        return
    if all(is_raised(result.case.expected) for result in failed):
        return
    if all(outcome.value is None for outcome in outcomes) and not judge.question.program:
        printed = all(outcome.printed for outcome in outcomes)
        yield (
            "It prints its result but returns nothing. Use return."
            if printed
            else "It returns nothing. Is a return missing?"
        )
        return
    first = outcomes[0].value
    if len(results) > 3 and all(
        result.outcome and same(result.outcome.value, first, EXACT) for result in results
    ):
        is_typed_in = judge.question.run and judge.question.file_arguments
        yield _TYPED_IN if is_typed_in else "It gives the same result for every input."
        return
    valued = [result for result in results if not is_raised(result.case.expected)]
    hints = [hint for oracle in judge.oracles for hint in oracle.hints(valued)]
    yield from dict.fromkeys(hints)
