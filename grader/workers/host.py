"""Keeps one program available in a worker."""

import contextlib
from collections.abc import Iterator

from grader.rubric.model import Limits
from grader.workers.budget import Budget, OutOfTime
from grader.workers.loading import Survey
from grader.workers.replies import Outcome
from grader.workers.runtime import Runtime, Source
from grader.workers.worker import Answerer, Calls, Worker

_MOST_STOPPED = 8


class Host:
    """A program in a worker, which starts when it is first needed and again whenever it has died.

    A program that fails to load is not tried again until `reset`.
    """

    def __init__(self, runtime: Runtime, source: Source, answer: Answerer | None = None) -> None:
        self.runtime = runtime
        self.source = source
        self.loading = Outcome()
        """What came of loading the program."""
        self.spent = 0.0
        """Seconds that its calls have taken, in all its workers."""
        self._answer = answer
        self._stopped: list[tuple[str, int, str]] = []
        """The statements that have ended a worker, each with the reason."""
        self._worker: Worker | None = None
        self._budget: Budget | None = None

    @property
    def running(self) -> bool:
        return bool(self._worker and self._worker.alive)

    @contextlib.contextmanager
    def charging(self, budget: Budget) -> Iterator[None]:
        """Loading and calls within this block come out of `budget`, and may raise OutOfTime."""
        self._budget = budget
        try:
            yield
        finally:
            self._budget = None

    def begin_sampling(self) -> None:
        """The calls that follow are as many as we choose, so running out of time on them proves nothing."""
        if self._budget:
            self._budget.begin_sampling()

    def start(self, limits: Limits) -> Outcome:
        while not self.running and not self.loading.fault:
            self.close()
            self._worker = Worker(self.runtime, self.source, limits, self._answer)
            self._worker.budget = self._budget
            self.loading = self._worker.load(self._stopped)
            if not self._can_go_past(self._worker):
                break
            assert self._worker.step and self.loading.fault
            self._stopped.append((self._worker.step.file, self._worker.step.line, self.loading.fault.message))
            self.loading = Outcome()
        return self.loading

    def _can_go_past(self, worker: Worker) -> bool:
        """Whether one statement ended the worker as it loaded, and another try without it can be afforded."""
        if worker.alive or worker.step is None or len(self._stopped) >= _MOST_STOPPED:
            return False
        return not (self._budget and self._budget.used_up)

    def survey(self, function: str) -> Survey:
        """None of the code is run for it. A worker that is at hand answers sooner than a new one."""
        survey = self.runtime.survey(self.source, function)
        if survey:
            return survey
        if self._worker and self._worker.alive:
            self._worker.budget = None
            return self._worker.survey(function)
        with Worker(self.runtime, self.source, Limits()) as worker:
            return worker.survey(function)

    def call(self, calls: Calls, limits: Limits) -> list[Outcome]:
        """An outcome for each call, up to the first fatal one."""
        if self.loading.fault:
            return [self.loading]
        budget = self._budget
        if not budget:
            return self._call(calls, limits)
        had_whole_run = not budget.in_this_run
        outcomes = [Outcome(fault=budget.fault())] if budget.used_up else self._call(calls, limits)
        fault = outcomes[-1].fault
        if not (fault and fault.verdict == "timeout" and budget.used_up):
            return outcomes
        if not budget.too_slow:
            self.reset()
            raise OutOfTime
        if fault.loading and not had_whole_run:
            self.reset()  # the time went on calls, so the file may well load for the next question
            return [Outcome(fault=budget.fault())]
        return outcomes

    def _call(self, calls: Calls, limits: Limits) -> list[Outcome]:
        if self.start(limits).fault:
            return [self.loading]
        assert self._worker
        self._worker.limits = limits
        self._worker.budget = self._budget
        before = self._worker.spent
        outcomes = list(self._worker.call(calls))
        self.spent += self._worker.spent - before
        return outcomes

    def reset(self) -> None:
        """Make the next call the first of a new process."""
        self.close()
        self.loading = Outcome()

    def close(self) -> None:
        worker = self._worker
        self._worker = None
        if worker:
            worker.close()
