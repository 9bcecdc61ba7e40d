"""The grader's end of a conversation with one program in one confined process.

Every message is a frame of `values.wire`. The worker first sends "confined". Then:

    ("load", {..., "seed", "output_limit", "stopped"})
                                                one reply; the runtime's `prepare` gives the other keys
    ("lend", {"operation", "target", "member", "arguments", "named"})
                                                one reply, from a reference; see `python/guest/lending.py`
    ("survey", {..., "function"})               one reply, with the fields of `Survey`; places are (file, line)
    ("call", {"function", "outputs", "seeds", "salt", "echo", "lines", "command", "may_raise", "calls"})
                                                a reply for each list of arguments in `calls`

With "lines" in a call request, these are run in place of a function, among the program's names: {"code",
"parameters", "names" (those that the program must have), "outputs" (variables; if none, the last expression)}. An
error then has the "line" of the code at which it arose, and a missing one its "name".

With "command", a list of what to read afterwards, the program has not been loaded and is run as a script. A call's
arguments are its command line and its standard input. The result is a list with each of "stdout", "stderr",
"status" or a file: text, a number for the status, or None for an absent file.

With "patching", {"steps", "covers", "patches"}, each call has a patch, or None. A patch is what the runtime's
`patch` makes of a top-level statement, by default (file, line, text). It takes the place of the program's own
statement for that call alone. A call that takes more than "steps" is an error whose message holds "OutOfSteps".
With "covers", the extras hold the "steps" that it took, and perhaps "reached": [(file, line)].

`outputs` is how many results to take; several come back as a tuple. `seeds` is None or a seed for each call.
With `salt`, seeds that the program sets itself should change too. A reply is one of:

    ("value", result, extras)
    ("error", {"kind", "message", "trace": [(file, line, function)], and perhaps "types"}, extras)
    ("ask", {"question", "arguments", "named"}, None)    the grader answers ("value", v) or ("error", text)
    ("importing", None, None)                            a slow library is loading; no answer is due
    ("step", (file, line), None)                         loading has come to this statement; no answer is due

The kinds of error are error, load (this function's code cannot be loaded), missing (the message lists the
functions that do exist), memory and output. The last four end a request at once. `extras` is None or
{"printed", "printers": [(file, line, function)]}, and with `echo` also holds the "arguments" after the call.
It may hold "doubts" too: errors that did not stop the call, but that might explain a wrong result.

With "figures": {"most", "pixels"} in a load request, a runtime that `draws` keeps each figure that is drawn from
then on, as a PNG of about that size at most. Past "most" it keeps only their places. Each of these has one reply:

    ("figures", {})             [file, line] for each so far: the top-level statement that began it; ["", 0] for a call
    ("figure", {"number"})      that PNG in hexadecimal, counting from 0; None if it was not kept
    ("failures", {})            [file, line, message] for each statement that failed; file "" for an absent package

A way of loading that goes past failures announces each step, which then has the time of one call. If a step ends
the worker, the next worker finds it among `stopped`, as (file, line, reason), and takes it to have failed.
"""

import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any

from grader.confinement.interrupts import held
from grader.confinement.launcher import MEGABYTE
from grader.confinement.lifeline import Lifeline
from grader.errors import WorkerError
from grader.marks.findings import Place
from grader.rubric.model import Limits
from grader.values import kind as values
from grader.values import wire
from grader.workers.budget import Budget
from grader.workers.loading import Survey
from grader.workers.replies import Outcome, Replies, death
from grader.workers.runtime import Fault, Runtime, Source
from grader.workers.watchdog import Watchdog

Answerer = Callable[[str, list[Any], dict[str, Any]], tuple[str, Any]]

_LOAD_SEED = 20_240_229
_STARTING = Limits(cpu=60)
_SMALL_REPLIES = 8 * MEGABYTE
_LONGEST_PAUSE = 0.02
_SMALL_REPLY = 1000
_MOST_PLACES = 20
_VALUE_REPLY = wire.tuple_start(3, "value")


@dataclass(frozen=True)
class Calls:
    function: str
    count: int
    packed: bytes
    outputs: int = 1
    seeds: Sequence[int] | None = None
    salt: bool = False
    echo: bool = False
    lines: dict[str, Any] | None = None
    command: Sequence[str] | None = None
    may_raise: bool = False
    """An error is the right answer to some of the question's inputs."""
    patching: dict[str, Any] | None = None
    reply_bytes: int = _SMALL_REPLIES
    """The most that the replies may hold, all together."""


class _Ended(Exception):
    """The worker closed its pipe or was stopped."""


class _TooLarge(Exception):
    """A reply is larger than there is room for."""


class Worker:
    """One process that holds one program. It starts at once, and lives until it is closed or breaks a limit.

    Nothing that it sends is trusted: a reply that is too large or malformed ends it, with a fault.
    """

    def __init__(
        self, runtime: Runtime, source: Source, limits: Limits, answer: Answerer | None = None
    ) -> None:
        self.runtime = runtime
        self.source = source
        self.limits = limits
        self._answer = answer
        self.alive = False
        self.budget: Budget | None = None
        """What its requests are charged to. Without one, each request may take `total_cpu`."""
        self.step: Place | None = None
        """The last statement that it announced."""
        self._is_loading = False
        self._buffer = bytearray()
        self._room = _SMALL_REPLIES
        self._pause = 0.0
        self._replies = Replies(runtime, source)
        self._scratch = runtime.launcher.scratch()
        self._folder = self._scratch.path
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        files = self.source.files
        folders = {parent for name in files if "/" in name for parent in Path(name).parents[:-1]}
        for folder in sorted(folders):
            (self._folder / folder).mkdir()
        for name, data in files.items():
            with open(self._folder / name, "wb", buffering=0) as file:
                if file.write(data) != len(data):
                    raise WorkerError(
                        f"The disk that holds {tempfile.gettempdir()} is full. Free some space."
                    )
        self._process = self.runtime.launch(self.source, self.runtime.room(self._folder, self.limits))
        size = sum(map(len, files.values())) + 4096 * len(folders)
        with held():
            self._lifeline = Lifeline(self._process.pid)
            self._watchdog = Watchdog(
                self._process, self._scratch, _STARTING, len(files) + len(folders), size
            )
            self.alive = True
        try:
            started = self._receive() == "confined"
        except (_Ended, _TooLarge, wire.WireError):
            started = False
        if not started:
            raise WorkerError(
                f"A {self.runtime.name} worker ({self.runtime.interpreter}) died as it started."
            )

    @property
    def spent(self) -> float:
        """Seconds of CPU time and sleep since it started."""
        return self._watchdog.spent

    def load(self, stopped: Sequence[tuple[str, int, str]] = ()) -> Outcome:
        output_limit = int(self.limits.output * MEGABYTE)
        settings = {"seed": _LOAD_SEED, "output_limit": output_limit, "stopped": list(map(list, stopped))}
        self._is_loading = True
        outcome = self.request("load", self.source.request | settings)
        self._is_loading = False
        if outcome.fault:
            outcome.fault.fatal = outcome.fault.loading = True
        return outcome

    def request(self, operation: str, body: dict[str, Any]) -> Outcome:
        """Send a request that has one reply."""
        return next(self._exchange(self.runtime.encode((operation, body)), 1, _SMALL_REPLIES, ""))

    def scan(self, body: dict[str, Any], entry: str) -> list[tuple[str, Place]]:
        """The names that a function can reach. The reply lists each with its file and line."""
        found = self.request("scan", body)
        if found.fault:
            return [("eval", Place(entry, 1))]  # what cannot be read is as opaque as eval
        return [(name, place) for name, *at in found.value for place in self._replies.places([(*at, "")])]

    def survey(self, function: str) -> Survey:
        found = self.request("survey", self.source.request | {"function": function}).value
        try:
            definitions = self._replies.places([(*at, "") for at in found["definitions"][-_MOST_PLACES:]])
            moments = self._replies.places([(*at, "") for at in found["moments"][:_MOST_PLACES]])
            return Survey(
                found["self_contained"] is True, found["has_analysis"] is True, definitions, moments
            )
        except (TypeError, ValueError, KeyError, IndexError):
            return Survey()  # nothing is known, so no way is spared

    def call(self, calls: Calls) -> Iterator[Outcome]:
        """An outcome for each call, up to the first fatal one. To stop early, close the worker."""
        body = {
            "function": calls.function,
            "outputs": calls.outputs,
            "seeds": list(calls.seeds) if calls.seeds else None,
            "salt": calls.salt,
            "echo": calls.echo,
            "lines": calls.lines,
            "command": list(calls.command) if calls.command else None,
            "may_raise": calls.may_raise,
            "patching": calls.patching,
            "calls": wire.Encoded(calls.packed),
        }
        return self._exchange(wire.encode(("call", body)), calls.count, calls.reply_bytes, calls.function)

    def _exchange(self, request: bytes, replies: int, room: int, function: str) -> Iterator[Outcome]:
        self._room = room
        self._watchdog.limits = self.limits
        self._watchdog.budget = self.budget or Budget(self.limits.total_cpu)
        self._watchdog.serving = True
        start = time.monotonic()
        for number in range(replies):
            self._pause = 0.0
            are_small = room - self._room < number * _SMALL_REPLY
            if are_small and not self._answer:
                # Waking for each small reply costs more than its call, so sleep through half of what is left.
                share_left = (replies - 1 - number) / number
                self._pause = (time.monotonic() - start) * min(2, share_left / 2)
            outcome = self._next(b"" if number else request, function)
            fatal = bool(outcome.fault and outcome.fault.fatal)
            if fatal or number == replies - 1:
                self._watchdog.serving = False
            yield outcome
            if fatal:
                return

    def _next(self, request: bytes, function: str) -> Outcome:
        self._watchdog.next_call()
        try:
            if request:
                self._send(request)
            while True:
                kind, body, extras = self._receive()
                if kind == "step" and self._is_loading:
                    self.step = next(iter(self._replies.places([(*body, "")])), None)
                    self._watchdog.next_call()
                    continue
                if kind == "importing":
                    self._watchdog.allow_for_import()
                    continue
                if kind != "ask":
                    outcome = self._replies.outcome(kind, body, extras, function, self.limits)
                    if kind != "value" and body["kind"] in ("memory", "output"):
                        self._end()
                    return outcome
                self._send(self.runtime.encode(self._ask(**body)))
        except _Ended:
            fault = None
        except _TooLarge:
            fault = Fault(
                "error", "returned far more data than the answer holds, or wrote to the grader's pipe"
            )
        except (wire.WireError, TypeError, ValueError, KeyError, AttributeError):
            fault = Fault("error", "wrote to the grader's pipe, so its results cannot be read")
        status = self._end()
        fault = self._watchdog.fault or fault or death(status)
        fault.fatal = True
        return Outcome(fault=fault)

    def _ask(self, question: str, arguments: list[Any], named: dict[str, Any] | None) -> tuple[str, Any]:
        if not self._answer:
            raise ValueError("nothing may be asked")
        self._room = max(self._room, _SMALL_REPLIES)  # a question is not kept
        return self._answer(question, list(arguments), dict(named or {}))

    def _send(self, message: bytes) -> None:
        if not self.alive:
            raise _Ended
        self._watchdog.waiting = True
        try:
            self._process.write(wire.frame(message))
        except OSError as error:
            raise _Ended from error
        finally:
            self._watchdog.waiting = False

    def _receive(self) -> Any:
        self._fill(4)
        end = 4 + wire.COUNT.unpack_from(self._buffer)[0]
        self._room -= end
        if self._room < 0:
            raise _TooLarge
        self._fill(end)
        message = bytes(memoryview(self._buffer)[4:end])
        del self._buffer[:end]
        if message.startswith(_VALUE_REPLY):  # nearly every one, so its start is not decoded each time
            return "value", *wire.decode_rest(message, len(_VALUE_REPLY), 2, values.unpack)
        return values.decode(message)

    def _fill(self, size: int) -> None:
        while len(self._buffer) < size:
            if self._pause and not self._buffer:
                time.sleep(min(self._pause, _LONGEST_PAUSE))
            self._watchdog.waiting = True
            most = 1 << 16 if size < MEGABYTE else MEGABYTE
            data = self._process.read(most) if self.alive else b""
            self._watchdog.waiting = False
            if not data:
                raise _Ended
            self._buffer += data

    def _end(self) -> int:
        if not self.alive:
            return 0
        with held():
            self.alive = False
            self._watchdog.stop()
            try:
                return self._process.end()
            finally:
                self._lifeline.cut()

    def close(self) -> None:
        try:
            # That its fork server has died is of no interest now, and must not replace an error on its way up.
            with contextlib.suppress(WorkerError):
                self._end()
        finally:
            self._scratch.remove()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.close()
