"""Stops a worker that uses too much, in ways that its code cannot catch."""

import contextlib
import threading
import time

from grader.confinement.confine import LINUX
from grader.confinement.launcher import (
    INTERPRETER_BYTES,
    MEGABYTE,
    MOST_THREADS,
    SCRATCH_BYTES,
    SCRATCH_FILES,
)
from grader.confinement.process import Process
from grader.confinement.scratch import Scratch
from grader.confinement.usage import Activity, Nameless, Usage
from grader.rubric.model import Limits
from grader.workers.budget import Budget
from grader.workers.runtime import Fault

_TICK = 0.05
_WALL_SECONDS_PER_CPU_SECOND = 3
_MOST_IMPORTS = 2
_IMPORT_SECONDS = 15
_RECOUNTS = 50
_RECOUNT_PAUSE = 0.002


class Watchdog:
    """Counts CPU time and time asleep, never time spent waiting for a core, so load changes no mark.

    Where there is no /proc to tell these apart, it counts wall time generously.
    It first looks after a tick, so a worker that is done sooner costs it nothing.
    """

    def __init__(self, process: Process, scratch: Scratch, limits: Limits, files: int, size: int) -> None:
        """`files` and `size` are what the scratch folder held to begin with."""
        self.fault: Fault | None = None
        self.limits = limits
        self.budget = Budget(limits.total_cpu)
        self.serving = False
        """The worker has a request. Between requests, a budget that is used up is no reason to stop it."""
        self.waiting = False
        """The grader is waiting for the worker, and not the other way round."""
        self.spent = 0.0
        self._process = process
        self._scratch = scratch
        self._usage = Usage(process.pid)
        self._most_files = files + SCRATCH_FILES
        self._most_bytes = size + SCRATCH_BYTES
        self._cpu = self._call_cpu = self._asleep = 0.0
        self._imports = 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def next_call(self) -> None:
        self._call_cpu = self._asleep = 0.0

    def allow_for_import(self) -> None:
        """Gives this call more time. A worker can claim it falsely, so it is rationed, and `total_cpu` still holds."""
        self._imports += 1
        if self._imports <= _MOST_IMPORTS:
            self._call_cpu -= _IMPORT_SECONDS

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._stopped.wait(_TICK):
            with contextlib.suppress(OSError):  # the process or one of its threads has just gone
                self.fault = self._check() if LINUX else self._check_without_proc()
            if self.fault:
                self._process.kill()
                return

    def _check(self) -> Fault | None:
        activity = self._usage.activity()
        if activity.main_thread_ended:
            self._process.kill()  # /proc would no longer show what its other threads hold
            return None
        if activity.threads > MOST_THREADS:
            return Fault("error", f"ran more than {MOST_THREADS} threads at once")
        self._count_time(activity)
        if fault := self._time_fault():
            return fault
        nameless = Nameless()
        with contextlib.suppress(OSError):  # the other limits hold even where this cannot be read
            nameless = self._usage.nameless(self._scratch.places())
        return self._memory_fault(nameless) or self._disk_fault(nameless)

    def _check_without_proc(self) -> Fault | None:
        if self.waiting:
            self._charge(cpu=_TICK / _WALL_SECONDS_PER_CPU_SECOND)
        return self._time_fault() or self._disk_fault(Nameless())

    def _count_time(self, activity: Activity) -> None:
        cpu = activity.cpu - self._cpu
        self._cpu = activity.cpu
        if cpu:
            self._charge(cpu=cpu)
        elif self.waiting and self._usage.is_asleep():
            self._charge(asleep=_TICK)

    def _charge(self, cpu: float = 0.0, asleep: float = 0.0) -> None:
        self._call_cpu += cpu
        self._asleep += asleep
        self.spent += cpu + asleep
        self.budget.charge(cpu + asleep)

    def _time_fault(self) -> Fault | None:
        most = self.limits.cpu
        if self._call_cpu > most:
            message = f"still running after {most:g} s. Is there an endless loop?"
            return Fault("timeout", message, doubtful=not LINUX)
        if self._asleep > most:
            return Fault("timeout", f"asleep or waiting for input for {most:g} s")
        if self.serving and self.budget.used_up:
            return self.budget.fault()
        return None

    def _memory_fault(self, nameless: Nameless) -> Fault | None:
        allowed = self.limits.memory * MEGABYTE
        in_all = self._usage.private_memory() + nameless.shared_memory
        if nameless.shared_memory > allowed or in_all > allowed + INTERPRETER_BYTES:
            return Fault("memory", f"used more than {self.limits.memory:g} MB of memory")
        return None

    def _disk_fault(self, nameless: Nameless) -> Fault | None:
        if not self._scratch_is_full(nameless):
            return None
        message = f"wrote more than {SCRATCH_BYTES // MEGABYTE} MB or {SCRATCH_FILES} files"
        if nameless.deleted_files:
            message += ", counting deleted files that it still holds"
        return Fault("error", message)

    def _scratch_is_full(self, nameless: Nameless) -> bool:
        with contextlib.suppress(FileNotFoundError):
            return self._holds_too_much(nameless)
        if not LINUX:
            return False
        # Renaming things without end would spoil every count, so count again while it stands still.
        with self._process.paused():
            for _ in range(_RECOUNTS):
                with contextlib.suppress(FileNotFoundError):
                    return self._holds_too_much(nameless)
                time.sleep(_RECOUNT_PAUSE)
        return True

    def _holds_too_much(self, nameless: Nameless) -> bool:
        # By inode, since a file that was deleted a moment ago may have passed its inode on to a listed one.
        sizes = dict(nameless.deleted_files)
        try:
            for number, status in enumerate(self._scratch.entries(), 1):
                sizes[status.st_ino or -number] = status.st_size  # Windows gives no inode here
                if len(sizes) > self._most_files:
                    return True
        except (FileNotFoundError, NotADirectoryError) as error:
            raise FileNotFoundError from error
        except OSError:
            return True  # a folder made unreadable, or too deep to name, could hide anything
        return len(sizes) > self._most_files or sum(sizes.values()) > self._most_bytes
