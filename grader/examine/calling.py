"""Calls one question's function on cases."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from grader.judge.cases import Judge
from grader.judge.forms import Dialect, form_of, to_language
from grader.rubric.model import Limits, Question
from grader.rubric.types import type_of
from grader.suite.model import Assignment, Case
from grader.suite.scripts import Scripts
from grader.suite.size import numbers
from grader.workers.budget import Budget, OutOfTime
from grader.workers.replies import Outcome
from grader.workers.runtime import Program, Runtime, Source
from grader.workers.worker import Answerer, Calls, Worker

_SCRIPTS = (".py", ".m", ".r")
_REPLY_BYTES = 16 << 20


def program_of(assignment: Assignment, files: Mapping[str, bytes], entry: str) -> Program:
    rubric = assignment.rubric
    whole = rubric.load == "whole" and PurePosixPath(entry).suffix.lower() in _SCRIPTS
    functions = [question.function for question in rubric.questions.values()]
    return Program(
        {**files, **assignment.provided},
        entry,
        [*assignment.provided],
        share_provided=bool(rubric.file),
        definitions=None if whole else functions,
    )


class Host:
    """A program in a worker, which starts when it is first needed and again whenever it has died."""

    def __init__(self, runtime: Runtime, source: Source, answer: Answerer | None = None) -> None:
        self.runtime, self.source, self._answer = runtime, source, answer
        self.loading = Outcome()
        self.spent = 0.0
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

    def start(self, limits: Limits) -> Outcome:
        if not self.running and not self.loading.fault:
            self.close()
            self._worker = Worker(self.runtime, self.source, limits, self._answer)
            self._worker.budget = self._budget
            self.loading = self._worker.load()
        return self.loading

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
        worker, self._worker = self._worker, None
        if worker:
            worker.close()


class Caller:
    """One question in one language, with its arguments in one order."""

    def __init__(
        self, question: Question, runtime: Runtime, scripts: Scripts, order: Sequence[str] = ()
    ) -> None:
        self.question, self.runtime = question, runtime
        self.order = order or list(question.args)
        self.limits = question.limits or Limits()
        if question.random and question.random.draws:  # one call may do the work of thousands
            self.limits = dataclasses.replace(
                self.limits, output=self.limits.output * question.random.samples / 100
            )
        self.judge = Judge(question, Dialect(runtime.first_index, runtime.loose_shapes), scripts)
        self.argument_forms = {name: form_of(type_of(spec), {}) for name, spec in question.args.items()}

    def arguments(self, case: Case) -> dict[str, Any]:
        dialect = self.judge.dialect
        return {name: to_language(case.args[name], self.argument_forms[name], dialect) for name in self.order}

    def calls(self, cases: Sequence[Case], seeds: Sequence[int] = (), salt: bool = False) -> Calls:
        question = self.question
        packed = self.runtime.pack([list(self.arguments(case).values()) for case in cases])
        seeded = question.random or self.judge.by_property or question.bounds
        return Calls(
            question.function,
            len(cases),
            packed,
            outputs=len(question.returns),
            seeds=seeds or ([case.seed for case in cases] if seeded else None),
            salt=salt,
            echo=bool(question.unchanged),
            reply_bytes=_REPLY_BYTES + 4 * len(packed) + sum(map(_room_for_answer, cases)),
        )

    def run(
        self, host: Host, cases: Sequence[Case], seeds: Sequence[int] = (), salt: bool = False
    ) -> list[Outcome]:
        random, limits = self.question.random, self.limits
        if random and any(case.sizes.get(random.draws or "", 0) >= random.first_look for case in cases):
            limits = dataclasses.replace(limits, cpu=max(limits.cpu, limits.total_cpu))
        return host.call(self.calls(cases, seeds, salt), limits) if cases else []


def _room_for_answer(case: Case) -> int:
    """Enough for a wrong answer of a few times the size, and for what it prints. A reference is trusted."""
    return 80 * numbers(case.expected) + (1 << 15) if case.expected else 1 << 28
