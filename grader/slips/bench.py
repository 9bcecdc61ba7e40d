"""Runs edits of one version of the code, many to a worker. The results are judged here, outside it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from grader.edits.edit import Edit, Line
from grader.slips import allowance as costs
from grader.slips.allowance import Allowance
from grader.slips.subject import Subject, Texts
from grader.suite.model import Case
from grader.tasks.results import CaseResult
from grader.workers.host import Host
from grader.workers.patches import OUT_OF_STEPS, Patch, Patching, steps_allowed

_STEPS_IF_IT_ENDED = 1_000_000
_STEPS_IF_IT_LOOPED = 20_000
_IMPATIENCE = 5
_LEAST_SECONDS = 0.5


@dataclass(frozen=True)
class Try:
    """What one version did on one case."""

    result: CaseResult
    is_right: bool

    @property
    def reached(self) -> frozenset[Line] | None:
        """None if the runtime does not tell."""
        return self.result.outcome.reached if self.result.outcome else None

    @property
    def looped(self) -> bool:
        fault = self.result.fault
        return bool(fault and (fault.verdict == "timeout" or OUT_OF_STEPS in fault.message))


class Bench:
    def __init__(self, subject: Subject, texts: Texts, allowance: Allowance) -> None:
        self._subject = subject
        self._texts = texts
        self._allowance = allowance
        self._task = subject.judge.task
        self._host = subject.host(texts)
        self._steps: dict[int, int] = {}
        """By case, those that the code took as it is."""
        self._costs: dict[int, float] = {}
        runtime = subject.runtime
        self._patches = runtime.patches and not self._task.is_dear
        self._for_a_worker = costs.FOR_AN_INTERPRETER if runtime.shares_process else costs.FOR_A_FORK
        if subject.question.run and subject.question.file_arguments:
            self._for_a_worker += costs.FOR_A_NOTEBOOK
        if self._patches:
            allowance.charge(self._for_a_worker)

    def observe(self, cases: Sequence[Case]) -> list[Try]:
        """The code as it is, with the lines that it reaches."""
        has_ended = self._subject.run.verdict != "timeout" and self._texts is self._subject.texts
        steps = _STEPS_IF_IT_ENDED if has_ended else _STEPS_IF_IT_LOOPED
        tries = self._run(self._host, cases, [None] * len(cases), steps, covers=True)
        for case, each in zip(cases, tries, strict=True):
            taken = each.result.outcome.steps if each.result.outcome else 0
            for_loading = self._for_a_worker if self._task.is_dear else 0
            self._allowance.charge(self._cost(case, taken) + for_loading)
            self._steps[id(case)] = 0 if each.looped else taken
            self._costs[id(case)] = self._cost(case, self._steps[id(case)])
        return tries

    def cost(self, edit: Edit, case: Case) -> float:
        in_place = self._patches and not edit.reloads
        for_loading = len(edit.piece.text) / costs.CHARACTERS_IN_A_UNIT if in_place else self._for_a_worker
        if id(case) not in self._costs:
            self._costs[id(case)] = self._cost(case, 0)
        return for_loading + self._costs[id(case)]

    def _cost(self, case: Case, steps: int) -> float:
        per_try = self._subject.runtime.patch_cost
        return per_try + steps / costs.STEPS_IN_A_UNIT + case.cost / costs.ENTRIES_IN_A_UNIT

    def try_edits(self, edits: Sequence[Edit], case: Case) -> list[Try]:
        steps = steps_allowed(self._steps.get(id(case), 0) + case.numbers)
        in_place = [edit for edit in edits if self._patches and not edit.reloads]
        patches = [Patch(edit.piece.file, edit.piece.line, edit.edited) for edit in in_place]
        patched = self._run(self._host, [case] * len(patches), patches, steps)
        done = dict(zip(map(id, in_place), patched, strict=True))
        tries = [done.get(id(edit)) or self._afresh(edit, case, steps) for edit in edits]
        self._allowance.charge(sum(self.cost(edit, case) for edit in edits))
        self._allowance.charge(sum(each.looped for each in tries) * steps / costs.STEPS_IN_A_UNIT)
        return tries

    def _afresh(self, edit: Edit, case: Case, steps: int) -> Try:
        host = self._subject.host(edit.applied(self._texts))
        try:
            return self._run(host, [case], [None], steps)[0]
        finally:
            host.close_all()

    def _run(
        self,
        host: Host,
        cases: Sequence[Case],
        patches: Sequence[Patch | None],
        steps: int,
        covers: bool = False,
    ) -> list[Try]:
        results: list[CaseResult] = []
        while len(results) < len(cases):
            done = len(results)
            results += self._until_fatal(host, cases[done:], Patching(patches[done:], steps, covers))
            fault = results[-1].fault
            if not (fault and fault.fatal):
                continue
            if fault.verdict in ("timeout", "memory") or not (fault.loading or fault.verdict == "missing"):
                self._allowance.charge(costs.FOR_A_DEATH)
            if fault.loading or fault.verdict == "missing" or self._allowance.left <= 0:
                results += [dataclasses.replace(results[-1], case=case) for case in cases[len(results) :]]
        return [Try(result, self._subject.judge.accepts(result)) for result in results]

    def _until_fatal(self, host: Host, cases: Sequence[Case], patching: Patching) -> list[CaseResult]:
        limits = self._task.terms.limits
        before = host.spent
        if not self._task.is_dear:
            host.start(limits)
            seconds = limits.cpu if patching.covers else limits.cpu / _IMPATIENCE
            # A loop must run out of steps well before it runs out of time, on a slow machine too.
            least = _LEAST_SECONDS * self._subject.runtime.patch_cost
            limits = dataclasses.replace(limits, cpu=max(seconds, least))
        batch = self._subject.judge.batch(cases, limits)
        if self._subject.runtime.patches:
            batch = batch.patched(patching, host)
        results = self._task.run(host, batch)
        self._allowance.charge_time(host.spent - before)
        return results

    def close(self) -> None:
        self._host.close_all()
