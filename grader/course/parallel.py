"""Runs tasks on gradings: this process's own, or one in each of several processes."""

import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from grader.confinement import scratch
from grader.confinement.confine import LINUX, die_with_parent
from grader.confinement.interrupts import held
from grader.errors import GraderError
from grader.evaluation.grading import Grading, Setup

type Tasks[K] = Iterable[tuple[K, tuple[Any, ...]]]
"""A label for each task, and the arguments that follow the grading."""

_KILLED = "A grading process was killed. Run the command again to go on."


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_tasks[K, T](
    grading: Grading, work: Callable[..., T], tasks: Tasks[K], jobs: int
) -> Generator[tuple[K, T]]:
    """Each task's label and result, as they finish.

    Tasks are made just before they are needed, so memory does not grow with the class.
    """
    if jobs <= 1:
        for label, arguments in tasks:
            yield label, work(grading, *arguments)
        return
    pool: _Pool[K, T] = _Pool(grading.setup, work)
    with contextlib.closing(pool):
        for label, arguments in tasks:
            if len(pool.running) < jobs:
                pool.give(label, arguments)
                continue
            finished = pool.take()
            pool.give(label, arguments)  # first, so that no process waits for our caller
            yield finished
        while pool.running:
            yield pool.take()


@contextlib.contextmanager
def meanwhile[T](
    grading: Grading, work: Callable[..., T], arguments: tuple[Any, ...], jobs: int
) -> Iterator[Callable[[], T]]:
    """Starts one task beside the caller's own work, and gives a function that waits for its result."""
    if jobs <= 1:
        yield lambda: work(grading, *arguments)
        return
    pool: _Pool[None, T] = _Pool(grading.setup, work)
    with contextlib.closing(pool):
        pool.give(None, arguments)
        yield lambda: pool.take()[1]


class _Pool[K, T]:
    """Processes that each do one task at a time, and that may be killed at any moment.

    Each has a pipe of its own. ProcessPoolExecutor's processes share one, and it waits for ever for the rest
    of a result whose sender was killed.
    """

    def __init__(self, setup: Setup, work: Callable[..., T]) -> None:
        self.running: dict[Connection, K] = {}
        self._setup = setup
        self._work = work
        self._idle: list[Connection] = []
        self._processes: dict[Connection, BaseProcess] = {}

    def give(self, label: K, arguments: tuple[Any, ...]) -> None:
        pipe = self._idle.pop() if self._idle else self._start()
        self.running[pipe] = label
        with contextlib.suppress(ConnectionError):  # `take` reports a process that has died
            pipe.send(arguments)

    def take(self) -> tuple[K, T]:
        """Wait for a task to finish. If it raised an error, so does this."""
        ready = wait(list(self.running))
        pipe = next(pipe for pipe in self.running if pipe in ready)
        try:
            result, error = pipe.recv()
        except EOFError, OSError:
            raise GraderError(_KILLED) from None
        if error:
            raise error
        self._idle.append(pipe)
        return self.running.pop(pipe), result

    def _start(self) -> Connection:
        context: Any = multiprocessing.get_context("fork" if LINUX else "spawn")
        ours, theirs = multiprocessing.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._setup, self._work), daemon=True)
        with held(), theirs:
            process.start()
            self._processes[ours] = process
        return ours

    def close(self) -> None:
        """The processes get no chance to tidy up, which could be interrupted or hang. Their workers die with them."""
        with held():
            for process in self._processes.values():
                process.kill()
            for pipe, process in self._processes.items():
                process.join()
                pipe.close()
            scratch.sweep()


def _serve(pipe: Connection, setup: Setup, work: Callable[..., Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but the parent acts on it
    die_with_parent()
    gc.freeze()  # a collection would copy every page that it shares with the parent
    multiprocessing.current_process().daemon = False  # or the instructor's functions could start no process
    parent = multiprocessing.parent_process()
    assert parent
    grading = Grading(setup)
    with contextlib.suppress(EOFError, ConnectionError):  # the parent has died
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            arguments = pipe.recv()
            try:
                reply = pickle.dumps((work(grading, *arguments), None))
            except Exception as error:
                reply = pickle.dumps((None, _portable(error)))
            if sys.stdout:
                sys.stdout.flush()  # what the instructor's own functions have printed
            pipe.send_bytes(reply)


def _portable(error: Exception) -> Exception:
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(repr(error))
    return error
