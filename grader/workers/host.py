"""Keeps one program available in a worker."""

import contextlib
import dataclasses
import functools
import posixpath
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from grader.files import digest_files
from grader.rubric.model import Limits
from grader.workers.budget import Budget, OutOfTime
from grader.workers.loading import Survey
from grader.workers.replies import Outcome
from grader.workers.runtime import Runtime, Source
from grader.workers.worker import Calls, Worker

_MOST_STOPPED = 8
_MOST_KEPT = 24

Files = Mapping[str, bytes]
Lender = Callable[[Files, str, list[Any], dict[str, Any]], tuple[str, Any]]
"""An `Answerer` that is first told which files the case has laid out."""


class Host:
    """A program in a worker, which starts when it is first needed and again whenever it has died.

    A program that fails to load is not tried again until `reset`.
    """

    def __init__(self, runtime: Runtime, source: Source, answer: Lender | None = None) -> None:
        self.runtime = runtime
        self.source = source
        self.loading = Outcome()
        """What came of loading the program."""
        self.spent = 0.0
        """Seconds that its calls have taken, in all its workers."""
        self._answer = answer
        self._files: Files = {}
        self._beside: dict[str, Host] = {}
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

    def beside(self, files: Files) -> "Host":
        """The same program with these files in place of any of their names, in a worker of its own.

        It is kept until `close_all`, so that the questions which lay out the same files share one run.
        """
        key = digest_files(files)
        if key not in self._beside:
            if len(self._beside) >= _MOST_KEPT:
                self._beside.pop(next(iter(self._beside))).close()
            source = dataclasses.replace(self.source, files=_with_files(self.source.files, files))
            other = Host(self.runtime, source, self._answer)
            other._files = files
            other._stopped = self._stopped
            self._beside[key] = other
        self._beside[key]._budget = self._budget
        return self._beside[key]

    def request(self, operation: str, body: dict[str, Any], limits: Limits) -> Outcome:
        """Any request with one reply, of the loaded program."""
        if self.start(limits).fault:
            return self.loading
        assert self._worker
        before = self._worker.spent
        outcome = self._worker.request(operation, body)
        self.spent += self._worker.spent - before
        return outcome

    def begin_sampling(self) -> None:
        """The calls that follow are as many as we choose, so running out of time on them proves nothing."""
        if self._budget:
            self._budget.begin_sampling()

    def start(self, limits: Limits) -> Outcome:
        while not self.running and not self.loading.fault:
            self.close()
            answer = functools.partial(self._answer, self._files) if self._answer else None
            self._worker = Worker(self.runtime, self.source, limits, answer)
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

    def close_all(self) -> None:
        self.close()
        while self._beside:
            self._beside.popitem()[1].close()


def _with_files(own: Files, laid: Files) -> dict[str, bytes]:
    """A student's own copy may lie in another folder, and must not be read in its place."""
    by_name = {posixpath.basename(path).casefold(): data for path, data in laid.items()}
    files = {path: by_name.get(posixpath.basename(path).casefold(), data) for path, data in own.items()}
    return files | dict(laid)
