"""Runs the instructor's functions in a worker of their own, which stays warm and never holds a student's code.

The worker's program is a small entry file in the language. Every entry file has these functions:

    instructor_open(...)                            loads the instructor's file
    instructor_make(name, names, values)            what the function gives for these arguments
    instructor_examine(name, names, values, first)  {"value": what it gives}, or {"refusal": sentence} for a failed
                                                    assertion. With `first`, it first forgets all earlier calls
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from grader.errors import RubricError
from grader.marks.findings import Place
from grader.rubric.model import Limits
from grader.suite.assignment import Assignment, Files
from grader.suite.instructor.function import Failed, InstructorFunction, NoVerdict, Offered, Parameters, Reply
from grader.values.frame import Frame
from grader.values.kind import Kind, Misfit, describe, from_python, leaves, transform
from grader.values.other import Anything
from grader.values.sizes import Sizes
from grader.values.status import FIRST_WRONG, Status
from grader.values.wire import Provided, Unknown
from grader.workers.host import Host
from grader.workers.replies import Outcome
from grader.workers.runtime import Fault, Program, Runtime
from grader.workers.worker import Calls

_MEMORY = 4096
"""Megabytes. The rubric's limit is for students' code."""
_EVER = 10**7
"""Seconds for all of a worker's calls. Only each call is limited, or a large class would use them up."""
_REPLY_BYTES = 1 << 30
_LOADING_SECONDS = 120


class HostedFile(ABC):
    """One of the instructor's files, with a copy of the reference's folder around it.

    Its worker starts when it is first needed, and again after it has died or been closed.
    """

    runtime_name: ClassVar[str]

    def __init__(self, file: str, assignment: Assignment, runtime: Runtime) -> None:
        self.file = file
        self.assignment = assignment
        self.runtime = runtime
        self.files: Files = assignment.instructor_files
        self._host: Host | None = None
        self._is_open = False

    @abstractmethod
    def program(self) -> Program:
        """With the entry file."""

    @abstractmethod
    def opening(self) -> list[Any]:
        """The arguments of `instructor_open`."""

    @abstractmethod
    def parameters(self, function: str) -> Parameters | None:
        """None if the file has no such function."""

    def lacking(self, packages: Sequence[str]) -> list[str]:
        """Those that the interpreter does not have."""
        return []

    def origin(self, place: Place) -> Place | None:
        """The line of the instructor's that a line of the program stands for."""
        return place if place.file in self.files else None

    def passable(self, value: Any) -> Any:
        """A value in a form that the language has."""
        return value

    def ask(self, operation: str, *arguments: Any) -> Any:
        """Calls a function of the entry file that runs none of the instructor's code."""
        (outcome,) = self._send(operation, [arguments], None, _LOADING_SECONDS)
        if outcome.fault:
            raise RubricError(f"{self.file} cannot be read: {self.failure(outcome.fault)}")
        return outcome.value

    def open(self) -> None:
        if self._is_open and self._host and self._host.running:
            return
        (outcome,) = self._send("instructor_open", [self.opening()], None, _LOADING_SECONDS)
        if outcome.fault:
            self.close()
            cure = "Mend it, or install what it needs in the course's interpreter."
            raise RubricError(f"{self.file} cannot be loaded: {self.failure(outcome.fault)}\n{cure}")
        self._is_open = True

    def call(
        self, operation: str, calls: Sequence[Sequence[Any]], seeds: Sequence[int], seconds: float
    ) -> list[Outcome]:
        """An outcome for each call. One that ends the worker spoils no other, and none follows one that hangs."""
        outcomes: list[Outcome] = []
        while len(outcomes) < len(calls):
            start = len(outcomes)
            self.open()
            outcomes += self._send(operation, calls[start:], seeds[start:], seconds)
            if _has_crashed(outcomes[-1]):
                # Other calls may be to blame, by what they left in memory or on disk.
                last = len(outcomes) - 1
                self.open()
                outcomes[last:] = self._send(operation, [calls[last]], [seeds[last]], seconds)
            if _proves_nothing(outcomes[-1]):
                break
        return outcomes

    def _send(
        self, operation: str, calls: Sequence[Sequence[Any]], seeds: Sequence[int] | None, seconds: float
    ) -> list[Outcome]:
        if not self._host:
            self._host = Host(self.runtime, self.runtime.prepare(self.program()))
        request = Calls(
            operation, len(calls), self.runtime.pack(calls), seeds=seeds, reply_bytes=_REPLY_BYTES
        )
        try:
            outcomes = self._host.call(request, Limits(cpu=seconds, total_cpu=_EVER, memory=_MEMORY))
        except BaseException:
            self.close()  # replies that were not read would be taken for those of the next request
            raise
        if outcomes[-1].fault and outcomes[-1].fault.fatal:
            self.close()
        return outcomes

    def failure(self, fault: Fault) -> Failed:
        places = [place for place in map(self.origin, fault.trace) if place]
        return Failed(fault.message, f"{places[-1].file}, line {places[-1].line}" if places else "")

    def close(self) -> None:
        self._is_open = False
        if self._host:
            self._host.reset()


def _proves_nothing(outcome: Outcome) -> bool:
    return outcome.fault is not None and outcome.fault.verdict in ("timeout", "ungraded")


def _has_crashed(outcome: Outcome) -> bool:
    return outcome.fault is not None and outcome.fault.fatal and not _proves_nothing(outcome)


class HostedFunction(InstructorFunction):
    def __init__(self, name: str, function: str, home: HostedFile) -> None:
        parameters = home.parameters(function)
        if parameters is None:
            raise RubricError(f"{home.file} has no function named {function}")
        super().__init__(name, parameters)
        self.dialect = home.runtime.language.dialect
        self._function = function
        self._home = home
        if self.dialect.loose and "rng" in parameters.names:
            raise RubricError(
                f"{name} asks for rng. Take that out: the language's own random numbers are seeded for each case"
            )

    def present(self, value: Any, kind: Kind) -> Any:
        return kind.to_language(transform(value, self._harmless), self.dialect)

    def _harmless(self, leaf: Any) -> Any:
        """An unknown object equals nothing, as NaN does. A function's name may be any text that a student chose."""
        if isinstance(leaf, Unknown):
            return math.nan
        if isinstance(leaf, Provided):
            is_name = all(part.isidentifier() for part in leaf.name.split("."))
            return leaf if is_name and self._home.assignment.providers_of(leaf.name) else math.nan
        return leaf

    def _arguments(self, offered: Offered) -> list[Any]:
        taken = self.taken(offered)
        return [self._function, list(taken), [self._home.passable(value) for value in taken.values()]]

    def make(self, offered: Offered, rng: np.random.Generator, seconds: float) -> Any:
        seed = int(rng.integers(1 << 31))
        if not self.dialect.loose:
            offered = {**offered, "rng": seed}  # from which the entry file makes one
        # Data from a generator that ran in this process is still as that made it.
        arguments = from_python(self._arguments(offered))
        (outcome,) = self._home.call("instructor_make", [arguments], [seed], seconds)
        if outcome.fault:
            raise self._home.failure(outcome.fault)
        return outcome.value

    def adopt(self, made: Any, kind: Kind, sizes: Sizes) -> Any:
        _require_known(made)
        if not self.dialect.loose:
            return kind.at({}).adopt(made)
        # The sizes tell whether a vector is a row or a column. Where it contradicts them, the caller says how.
        value, status = kind.at(sizes).fit(made, self.dialect)
        if status is not Status.RIGHT:
            value, status = kind.at({}).fit(made, self.dialect)
        if status >= FIRST_WRONG:
            raise Misfit(f"{describe(made)}, which does not fit {kind.spell()}")
        return value

    def as_data(self, made: Any) -> Any:
        return self.adopt(made, Anything(), {})

    def as_record(self, made: Any) -> dict[Any, Any] | None:
        if self.dialect.loose and isinstance(made, Frame):  # in R, a named vector or a data frame
            return made.as_dict()
        return super().as_record(made)

    def examine(self, offers: Iterable[Offered], seeds: Sequence[int], seconds: float) -> list[Reply]:
        calls = [[*self._arguments(offered), number == 0] for number, offered in enumerate(offers)]
        outcomes = self._home.call("instructor_examine", calls, seeds, seconds)
        return [self._reply(outcome, seconds) for outcome in outcomes]

    def _reply(self, outcome: Outcome, seconds: float) -> Reply:
        fault = outcome.fault
        if not fault:
            return Reply(self._plain(outcome.value.get("value")), outcome.value.get("refusal"))
        if fault.verdict == "timeout":
            raise NoVerdict(f"{self.name} was still running after {seconds:g} s")
        if fault.verdict == "ungraded":
            raise NoVerdict(f"{self.name} cannot run here: {self._home.failure(fault)}")
        return Reply(failure=self._home.failure(fault))

    def _plain(self, said: Any) -> Any:
        return Anything().fit(said, self.dialect)[0]


def _require_known(made: Any) -> None:
    for leaf in leaves(made):
        if isinstance(leaf, Unknown):
            raise Misfit(
                f"{describe(leaf)}, or holds one, which cannot be passed as it is. "
                "Give numbers, text, arrays, lists, records or tables"
            )
