"""One run of one question: from calls to a finding."""

import contextlib
import dataclasses
from collections.abc import Callable, Sequence

from grader.examine import averages, evidence
from grader.examine.calling import Host
from grader.examine.chance import judge_by_chance
from grader.examine.paper import Attempt, Paper
from grader.files import digest
from grader.marks import status
from grader.marks.findings import Failure, Finding
from grader.suite.model import Case
from grader.suite.size import is_tiny
from grader.workers.budget import Budget, OutOfTime
from grader.workers.replies import Outcome
from grader.workers.runtime import Fault

Shrinker = Callable[[str, Case, Callable[[Case], bool], str], Case | None]
"""Given a question, a failing case, a test of failure and the behaviour's digest, a smaller failing case."""

_STATE = "On its own this call does not fail in this way: the function keeps state from earlier calls."
_STATE_TWICE = (
    "This is its second call with this input. The first was right: the function keeps state between calls."
)


class Run:
    def __init__(self, paper: Paper, host: Host, budget: Budget | None = None) -> None:
        """A question's runs share one `budget`."""
        self.paper, self.host = paper, host
        self.out_of_time = False
        self._budget = budget or Budget(paper.caller.limits.total_cpu)
        self._shared = host.running
        self.finding = self._find_in_time()
        faults = filter(None, map(evidence.fault_of, self.attempts))
        disturbed = self._shared and self.finding.verdict not in ("correct", "timeout", "missing", "ungraded")
        if disturbed or any(fault.doubtful for fault in faults):
            host.reset()
            self._shared = False
            self.finding = self._find_in_time()

    def _find_in_time(self) -> Finding:
        self._budget.begin_run()
        try:
            with self.host.charging(self._budget):
                return self._find()
        except OutOfTime:
            self.out_of_time = True
            self.attempts: list[Attempt] = []
            limit = f"total_cpu ({self._budget.seconds:g} s)"
            return Finding(
                "ungraded",
                failure=Failure(f"is slow, and the limit {limit} was reached before it could be judged"),
                review=[f"{limit} ran out during the grader's extra runs; raise it and grade again"],
            )

    def _find(self) -> Finding:
        paper = self.paper
        self.attempts = paper.sit(self.host)
        finding = self._against_answers()
        overall: Failure | None = None
        if paper.question.random and not self._agrees(finding):
            agreed = {
                name: outputs
                for name, outputs in finding.variants.items()
                if status.all_values_right(outputs)
            }
            self._budget.begin_sampling()
            judgement = judge_by_chance(paper, self.host, self.attempts, identify=not agreed)
            if overall := judgement.failure:  # under a shared seed, the draws may show how they are wrong
                overall.hints += evidence.diagnoses(paper, self.attempts)
            self.attempts = judgement.attempts
            finding.outputs = paper.letters(self.attempts)
            finding.variants = agreed | dict.fromkeys(judgement.variants, finding.outputs) if overall else {}
        elif all(map(status.ordinary_values_right, finding.outputs.values())):
            found = averages.mean_quality(paper, self.attempts) or averages.broken_bound(paper, self.host)
            if isinstance(found, Attempt):
                self.attempts.append(found)
                finding.outputs = paper.letters(self.attempts)
            else:
                overall = found
        if overall:
            finding.outputs = {
                name: letters + status.VALUE.upper() for name, letters in finding.outputs.items()
            }
        self._conclude(finding, overall)
        return finding

    def _against_answers(self) -> Finding:
        finding = Finding("correct", self.paper.letters(self.attempts))
        if status.all_values_right(finding.outputs):
            return finding
        closest = self.attempts
        for variant in self.paper.question.variants:
            if (attempts := self.paper.against(self.attempts, variant)) is None:
                continue
            finding.variants[variant.solution] = self.paper.letters(attempts)
            # Someone who follows a fair reading is told how they differ from that reading.
            if variant.fair and _ordinary_right(attempts) and _wrong(attempts) < _wrong(closest):
                closest = attempts
            if variant.fair and not _wrong(attempts):
                break
        self.attempts = closest
        return finding

    def _agrees(self, finding: Finding) -> bool:
        return any(map(status.all_values_right, self._right_readings(finding)))

    def _right_readings(self, finding: Finding) -> list[dict[str, str]]:
        fair = [variant.solution for variant in self.paper.question.variants if variant.fair]
        return [finding.outputs, *(finding.variants[name] for name in fair if name in finding.variants)]

    def _conclude(self, finding: Finding, overall: Failure | None) -> None:
        outcomes = [self.host.loading, *(attempt.outcome for attempt in self.attempts if attempt.outcome)]
        finding.printing = list(dict.fromkeys(place for outcome in outcomes for place in outcome.printers))[
            :200
        ]
        if any(map(status.all_right, self._right_readings(finding))):
            return
        faults = [outcome.fault for outcome in outcomes if outcome.fault]
        flags = [*(fault.review for fault in faults), *(attempt.ruling.review for attempt in self.attempts)]
        finding.review = list(dict.fromkeys(filter(None, flags)))[:3]
        finding.loaded = not any(fault.loading for fault in faults)
        if overall:
            finding.verdict, finding.failure = "wrong-value", overall
            finding.behaviour = digest(self.paper.name, *finding.variants, *overall.hints, overall.call)
            return
        failed = evidence.telling(self.attempts)
        self._shown = next((a for a in failed if evidence.verdict_of(a) == "ungraded"), failed[0])
        finding.verdict = evidence.verdict_of(self._shown)
        finding.behaviour = evidence.behaviour(self.paper, self.attempts)

    def explain(self, shrink: Shrinker | None) -> None:
        """Give the finding its counterexample. The marks are settled by now, and nothing here can move them."""
        finding = self.finding
        if finding.verdict == "correct" or finding.failure:
            return
        shown, hints = self._shown, []
        if finding.verdict not in ("timeout", "memory", "missing") and not self.host.loading.fault:
            can_shrink = finding.loaded and finding.verdict != "ungraded" and not self.paper.question.random
            small = self._shrunk(shrink, shown) if shrink and can_shrink and not is_tiny(shown.case) else None
            shown = _without_own_words(shown)
            self._budget.begin_run()
            with self.host.charging(self._budget), contextlib.suppress(OutOfTime):
                alone = (small and self._alone(small)) or self._alone(shown.case)
                if not alone:
                    alone = self._alone(shown.case, calls=2)
                    hints = [_STATE_TWICE if alone else _STATE]
                shown = alone or shown
        finding.failure = evidence.explain(self.paper, self.attempts, shown)
        finding.failure.hints[:0] = [] if self.paper.question.random else hints

    def _shrunk(self, shrink: Shrinker, shown: Attempt) -> Case | None:
        fault = evidence.fault_of(shown)
        in_suite = any(shown.case is case for case in self.paper.suite.cases)
        readings = any(variant.fair for variant in self.paper.question.variants)  # unknown for a new case
        if (fault and fault.fatal) or readings or not in_suite or self.paper.question.bounds:
            return None
        self._budget.begin_shrinking()
        with self.host.charging(self._budget), contextlib.suppress(OutOfTime):
            return shrink(
                self.paper.name,
                shown.case,
                lambda case: self._failing(case) is not None,
                self.finding.behaviour,
            )
        return None

    def _alone(self, case: Case, calls: int = 1) -> Attempt | None:
        """A worker that has met other inputs could put them into its error or its result."""
        self.host.reset()
        return self._failing(case, calls)

    def _failing(self, case: Case, calls: int = 1) -> Attempt | None:
        attempt = self.paper.attempt(self.host, [case] * calls)[-1]
        if self.paper.question.random:
            attempt = dataclasses.replace(attempt, ruling=self.paper.judge.finite(attempt.fitted))
        if evidence.worst_status(attempt) == status.RIGHT:
            return None
        # On its own, a transposed square matrix looks like wrong values.
        return (
            attempt if attempt.values_right == self._shown.values_right or self._shown.values_right else None
        )


def _without_own_words(attempt: Attempt) -> Attempt:
    fault = Fault(evidence.verdict_of(attempt), "It went wrong on this input after other calls.")
    return dataclasses.replace(attempt, outcome=Outcome(fault=fault))


def _ordinary_right(attempts: Sequence[Attempt]) -> bool:
    return all(attempt.case.edge or attempt.values_right for attempt in attempts)


def _wrong(attempts: Sequence[Attempt]) -> int:
    return sum(not attempt.values_right for attempt in attempts)
