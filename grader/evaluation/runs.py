"""One run of one suite, and what it says about the code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.evaluation.losses import telling_results
from grader.files import digest
from grader.judge.judge import Judge
from grader.marks.findings import Failure, Run, Verdict
from grader.oracles.oracle import Judgement
from grader.tasks.results import CaseResult
from grader.values.kind import encode, leaves
from grader.values.status import Status
from grader.workers.budget import Budget, OutOfTime
from grader.workers.host import Host

_VERDICTS: dict[Status, Verdict] = {
    Status.OTHER_TYPE: "wrong-dtype",
    Status.OTHER_SHAPE: "wrong-shape",
    Status.WRONG_VALUE: "wrong-value",
    Status.WRONG_SHAPE: "wrong-shape",
    Status.WRONG_TYPE: "wrong-dtype",
}
_SAME_WHEN_ALONE = ("correct", "timeout", "missing", "ungraded")
_MOST_PRINTERS = 200
_MOST_FLAGS = 3


@dataclass
class Tried:
    """A run, with what is needed to find its counterexample."""

    name: str
    run: Run
    judge: Judge
    host: Host
    judgement: Judgement | None
    """None if our own further calls used up the time."""


def try_suite(name: str, judge: Judge, host: Host, budget: Budget) -> Tried:
    """It is run once more, in a new worker, if another question or the machine may be to blame."""
    was_shared = host.running
    tried = _try(name, judge, host, budget)
    results = tried.judgement.results if tried.judgement else []
    is_doubtful = any(result.fault and result.fault.doubtful for result in results)
    if is_doubtful or (was_shared and tried.run.verdict not in _SAME_WHEN_ALONE):
        host.reset()
        tried = _try(name, judge, host, budget)
    return tried


def _try(name: str, judge: Judge, host: Host, budget: Budget) -> Tried:
    budget.begin_run()
    try:
        with host.charging(budget):
            judgement = judge.run(host)
    except OutOfTime:
        limit = f"total_cpu ({budget.seconds:g} s)"
        failure = Failure(f"is slow, and the limit {limit} was reached before it could be judged")
        review = f"{limit} ran out during the grader's extra runs; raise it and grade again"
        return Tried(name, Run("ungraded", failure=failure, review=[review]), judge, host, None)
    return Tried(name, _run_of(name, judge, host, judgement), judge, host, judgement)


def _run_of(name: str, judge: Judge, host: Host, judgement: Judgement) -> Run:
    outcomes = [host.loading, *(result.outcome for result in judgement.results if result.outcome)]
    printers = dict.fromkeys(place for outcome in outcomes for place in outcome.printers)
    run = Run("correct", judgement.tallies, judgement.variants, printing=list(printers)[:_MOST_PRINTERS])
    if judgement.is_right(judge.question):
        return run
    faults = [outcome.fault for outcome in outcomes if outcome.fault]
    flags = [*(fault.review for fault in faults), *(result.review for result in judgement.results)]
    flags += [doubt for outcome in outcomes for doubt in outcome.doubts]
    run.review = list(dict.fromkeys(filter(None, flags)))[:_MOST_FLAGS]
    run.loaded = not any(fault.loading for fault in faults)
    if judgement.failure:
        run.verdict = "wrong-value"
        run.failure = judgement.failure
        run.behaviour = digest(name, repr(list(judgement.variants)), *run.failure.hints, run.failure.call)
    else:
        run.verdict = verdict_of(telling_results(judgement.results)[0])
        run.behaviour = _behaviour(name, judgement.results)
    return run


def verdict_of(result: CaseResult) -> Verdict:
    return result.fault.verdict if result.fault else _VERDICTS[result.worst]


def _behaviour(name: str, results: Sequence[CaseResult]) -> str:
    """Equal for two submissions that fail the same cases with the same results, up to rounding."""
    parts: list[str | bytes] = [name, bytes(status for result in results for status in result.statuses)]
    wrong = [result for result in results if result.outcome and not result.values_right]
    for result in wrong[:: len(wrong) // 8 + 1]:
        if result.fault:
            parts.append(result.fault.verdict + result.fault.message.partition(":")[0])
            continue
        for value, status in zip(result.answer, result.statuses, strict=False):
            if status:
                parts += map(_roughly, list(leaves(value))[:100])
    return digest(*parts)


def _roughly(leaf: Any) -> str | bytes:
    if not isinstance(leaf, np.ndarray | float):
        return encode(leaf)
    entries = np.real(np.ravel(leaf)[:100]).astype(float)
    return " ".join(f"{round(entry, 7) + 0.0:.4g}" for entry in entries.tolist())
